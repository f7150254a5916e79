//! Learns dead sets as [`crate::deadlock::Learner`] does, on bitboards.
//!
//! A depth-first search moves the boxes of a position. A box that gets far enough from where it
//! stood is taken away, as is the busiest one when the search grows long. What cannot be freed so
//! is dead.

use alloc::{vec, vec::Vec};

use super::bits::Bitboard;
use super::dead_sets::{DeadSet, LearntSets};
use super::floor::{BitFloor, BitPosition, BitPull};
use super::tuning::{LEARNING_A_NODE, SEEN_SLOTS};
use crate::deadlock::{Allowance, Strength};
use crate::kit::budget::Budget;
use crate::level::Direction;
use crate::work;

/// A pull that has yet to be tried.
#[derive(Clone, Copy, Debug)]
struct Pending<const N: usize> {
    before: BitPosition<N>,
    /// Where the row of that position begins in `places`.
    row: usize,
    pull: BitPull,
}

/// A box of the set under study.
#[derive(Clone, Copy, Debug)]
struct Suspect {
    origin: usize,
    pulls: u32,
}

enum Inquiry {
    Alive,
    Dead,
    /// Boxes were taken away, and the rest must be studied from where they stood.
    Smaller,
}

#[derive(Debug)]
pub(super) struct BitLearner<const N: usize> {
    pub(super) known: LearntSets<N>,
    allowance: Allowance,
    suspects: Vec<Suspect>,
    /// A row for each position reached: where each suspect is.
    places: Vec<u16>,
    stack: Vec<Pending<N>>,
    /// An open-addressed set of hashes, of which those with the current stamp count.
    seen: Vec<(u64, u32)>,
    stamp: u32,
    work: u64,
}

impl<const N: usize> BitLearner<N> {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            known: LearntSets::new(budget),
            allowance: Allowance::default(),
            suspects: Vec::new(),
            places: Vec::new(),
            stack: Vec::new(),
            seen: vec![(0, 0); SEEN_SLOTS],
            stamp: 0,
            work: 0,
        }
    }

    /// Tries to prove `position` dead, if the allowance permits, and remembers a least dead set.
    pub(super) fn study(
        &mut self,
        floor: &BitFloor<N>,
        position: &BitPosition<N>,
        work: &mut u64,
    ) -> bool {
        self.allowance.fund(LEARNING_A_NODE);
        let Some(strength) = self.allowance.next_strength() else {
            return false;
        };
        let mut dead_among = |boxes| self.dead_among(floor, boxes, position.player, strength);
        let least = dead_among(position.boxes).map(|first| {
            first.bits().fold(first, |boxes, bit| match boxes.has(bit) {
                true => dead_among(boxes - Bitboard::only(bit)).unwrap_or(boxes),
                false => boxes,
            })
        });
        if let Some(boxes) = least {
            let reach = floor.reach(boxes, position.player);
            // A full store only learns no more.
            let _ = self.known.add(DeadSet { boxes, reach });
        }
        self.allowance.charge(self.work, least.is_some());
        *work += core::mem::take(&mut self.work);
        least.is_some()
    }

    fn dead_among(
        &mut self,
        floor: &BitFloor<N>,
        mut boxes: Bitboard<N>,
        player: usize,
        strength: Strength,
    ) -> Option<Bitboard<N>> {
        loop {
            match self.search(floor, &mut boxes, player, strength) {
                Inquiry::Alive => return None,
                Inquiry::Dead => return Some(boxes),
                Inquiry::Smaller => {}
            }
        }
    }

    #[inline(never)]
    fn search(
        &mut self,
        floor: &BitFloor<N>,
        set: &mut Bitboard<N>,
        player: usize,
        strength: Strength,
    ) -> Inquiry {
        self.suspects.clear();
        self.places.clear();
        for origin in set.bits() {
            self.suspects.push(Suspect { origin, pulls: 0 });
            self.places.push(origin as u16);
        }
        self.forget();
        let (boxes, hash) = (*set, 0);
        let mut position = BitPosition {
            boxes,
            hash,
            player,
        };
        let (mut reach, mut moved) = (floor.reach(boxes, player), player);
        let (mut positions, mut outcome) = (0, Inquiry::Dead);
        loop {
            if floor.is_home(position.boxes, reach) {
                return Inquiry::Alive;
            }
            positions += 1;
            if positions > strength.positions {
                let busiest = self.suspects.iter().max_by_key(|suspect| suspect.pulls);
                let Some(busiest) = busiest else {
                    return Inquiry::Alive;
                };
                *set = *set - Bitboard::only(busiest.origin);
                return Inquiry::Smaller;
            }
            self.branch(floor, &position, reach, moved);
            let Some(index) = self.take_next(floor, &mut position, &mut reach) else {
                return outcome;
            };
            let row = self.places.len() - self.suspects.len();
            moved = usize::from(self.places[row + index]);
            let origin = self.suspects[index].origin;
            let squares = &floor.squares;
            if floor.board.apart(squares[origin], squares[moved]) >= strength.escape {
                // Going on from here frees most boxes in one sweep, but proves nothing.
                *set = *set - Bitboard::only(origin);
                self.suspects.swap_remove(index);
                self.places.drain(..row);
                self.places.swap_remove(index);
                self.forget();
                position.boxes = position.boxes - Bitboard::only(moved);
                reach = floor.flood(reach, floor.cells - position.boxes);
                (positions, outcome) = (0, Inquiry::Smaller);
            }
        }
    }

    fn forget(&mut self) {
        self.stack.clear();
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            self.seen.fill((0, 0));
            self.stamp = 1;
        }
    }

    /// Stacks the pulls of the latest position, with one of the box on `moved` on top.
    #[inline(always)]
    fn branch(
        &mut self,
        floor: &BitFloor<N>,
        position: &BitPosition<N>,
        reach: Bitboard<N>,
        moved: usize,
    ) {
        self.work += work::BITBOARD_PULLS.of(N);
        let (row, mut onward) = (self.places.len() - self.suspects.len(), None);
        let landings = floor.landings(position.boxes, reach);
        for (way, landings) in Direction::ALL.into_iter().zip(landings) {
            for to in landings.bits() {
                let (before, pull) = (*position, BitPull::new(to, way));
                onward = onward.or((floor.source(pull) == moved).then_some(self.stack.len()));
                self.stack.push(Pending { before, row, pull });
            }
        }
        if let Some(onward) = onward {
            let top = self.stack.len() - 1;
            self.stack.swap(onward, top);
        }
    }

    /// Goes to the next position that is new and not known to be dead, and gives it a row. Tells
    /// which suspect has moved.
    #[inline(always)]
    fn take_next(
        &mut self,
        floor: &BitFloor<N>,
        position: &mut BitPosition<N>,
        reach: &mut Bitboard<N>,
    ) -> Option<usize> {
        loop {
            let Pending { before, row, pull } = self.stack.pop()?;
            *position = floor.after(&before, pull);
            self.work += work::BITBOARD_CHILD.of(N);
            if self.known.matches_at(position, pull.to(), &mut self.work) {
                continue;
            }
            *reach = floor.reach(position.boxes, position.player);
            self.work += work::BITBOARD_FLOOD.of(N);
            if !self.is_new(floor.hash(position, *reach)) {
                continue;
            }
            let (start, from) = (self.places.len(), floor.source(pull) as u16);
            self.places
                .extend_from_within(row..row + self.suspects.len());
            let index = self.places[start..].iter().position(|&at| at == from)?;
            self.places[start + index] = pull.to() as u16;
            self.suspects[index].pulls += 1;
            return Some(index);
        }
    }

    #[inline(always)]
    fn is_new(&mut self, hash: u64) -> bool {
        let mut slot = hash as usize % SEEN_SLOTS;
        while self.seen[slot].1 == self.stamp && self.seen[slot].0 != hash {
            slot = (slot + 1) % SEEN_SLOTS;
        }
        core::mem::replace(&mut self.seen[slot], (hash, self.stamp)).1 != self.stamp
    }
}
