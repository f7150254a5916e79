//! The search for a dead subset of a position's boxes.
//!
//! It plays depth-first with single steps. A box that gets far enough from where it began is taken
//! to be innocent and is left out from then on, which is always sound. What remains is a core of
//! boxes that hold each other in place. If the core's positions run out before all its boxes stand
//! on targets, it is dead.

use alloc::{vec, vec::Vec};

use super::known::KnownSets;
use crate::geometry::{Board, Layout, Motion, Reach, Square, SquareMap};
use crate::kit::{bits, sort};
use crate::level::Direction;
use crate::work;

/// Larger positions are cut down to the boxes nearest the player.
const MOST_BOXES: usize = 48;
/// Of the dead positions that a proof passes through, this many are remembered.
const MOST_VARIANTS: usize = 4;
/// An attempt is abandoned after this much work, so that it never holds up a step for long.
const MOST_WORK: u64 = 1_500_000;
const BUCKETS: usize = 1 << 12;
const NONE: u32 = u32::MAX;

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    /// A box is innocent once it is this many rows and columns away.
    pub(crate) escape: u8,
    /// The most positions in one search; then the busiest box is left out.
    pub(crate) positions: usize,
}

/// A box under suspicion.
#[derive(Clone, Copy, Debug)]
struct Suspect {
    origin: Square,
    moves: u32,
}

/// A step still to be tried.
#[derive(Clone, Copy, Debug)]
struct Pending {
    position: u32,
    suspect: u16,
    side: Direction,
}

enum Outcome {
    /// All the boxes stand on targets, or the work is spent.
    Hopeless,
    Exhausted,
    /// Some boxes were left out, so the search must be made again from the start.
    Reduced,
}

/// What a search needs besides the search.
struct Context<'a> {
    board: &'a Board,
    player: Square,
    strength: Strength,
    known: &'a KnownSets,
    is_lost: &'a mut dyn FnMut(&Layout, Square, Square) -> bool,
}

#[derive(Debug)]
pub(super) struct CoreSearch {
    pub(super) motion: Motion,
    live: SquareMap<bool>,
    is_target: SquareMap<bool>,
    suspects: Vec<Suspect>,
    layout: Layout,
    reach: Reach,
    /// For each position met: its boxes in the order of the suspects, the player's region as a bit
    /// set, and its hash with the next position in the same bucket.
    boxes: Vec<Square>,
    regions: Vec<u32>,
    chain: Vec<(u64, u32)>,
    buckets: Vec<u32>,
    region_words: usize,
    stack: Vec<Pending>,
    work: u64,
}

impl CoreSearch {
    pub(super) fn new(board: &Board, motion: Motion, live: &SquareMap<bool>) -> Self {
        Self {
            motion,
            live: live.clone(),
            is_target: board.marks(motion.targets(board)),
            suspects: Vec::new(),
            layout: Layout::new(board),
            reach: Reach::new(board),
            boxes: Vec::new(),
            regions: Vec::new(),
            chain: Vec::new(),
            buckets: vec![NONE; BUCKETS],
            region_words: bits::words_for(board.len()),
            stack: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.work)
    }

    /// Whether some of `boxes` are dead. If so, a smallest such set that it can find joins `known`.
    pub(super) fn prove(
        &mut self,
        board: &Board,
        boxes: &[Square],
        player: Square,
        strength: Strength,
        known: &mut KnownSets,
        is_lost: &mut dyn FnMut(&Layout, Square, Square) -> bool,
    ) -> bool {
        let mut core = boxes.to_vec();
        if core.len() > MOST_BOXES {
            sort::by_key(&mut core, |&square| board.apart(square, player).into());
            core.truncate(MOST_BOXES);
        }
        let mut context = Context {
            board,
            player,
            strength,
            known,
            is_lost,
        };
        let mut proof = None;
        // The first round finds a dead core; each later one tries it without one box.
        let mut spared = core.len();
        loop {
            let kept = core
                .iter()
                .enumerate()
                .filter(|&(place, _)| place != spared);
            if self.is_dead(&mut context, kept.map(|(_, &square)| square)) {
                core = self.suspects.iter().map(|suspect| suspect.origin).collect();
                proof = Some((self.boxes.clone(), self.regions.clone()));
            }
            spared = spared.min(core.len());
            if proof.is_none() || spared == 0 {
                break;
            }
            spared -= 1;
        }
        let Some((boxes, regions)) = proof else {
            return false;
        };
        let mut variants = boxes
            .chunks(core.len())
            .zip(regions.chunks(self.region_words))
            .take(MOST_VARIANTS);
        // A full store forgets the set; the verdict stands.
        let _ = variants.try_for_each(|(boxes, region)| known.add(boxes, region));
        true
    }

    fn is_dead(&mut self, context: &mut Context, boxes: impl Iterator<Item = Square>) -> bool {
        self.suspects.clear();
        self.suspects
            .extend(boxes.map(|origin| Suspect { origin, moves: 0 }));
        loop {
            match self.search(context) {
                Outcome::Hopeless => return false,
                Outcome::Exhausted => return true,
                Outcome::Reduced => {}
            }
        }
    }

    fn search(&mut self, context: &mut Context) -> Outcome {
        let board = context.board;
        self.layout
            .load(board, self.suspects.iter().map(|suspect| suspect.origin));
        self.forget();
        let mut outcome = Outcome::Exhausted;
        let mut arrival = (context.player, None);
        loop {
            if self.enter(board, arrival) || self.work > MOST_WORK {
                return Outcome::Hopeless;
            }
            if self.chain.len() > context.strength.positions {
                let busiest = (0..self.suspects.len()).max_by_key(|&at| self.suspects[at].moves);
                self.suspects.swap_remove(busiest.unwrap_or(0));
                return Outcome::Reduced;
            }
            let Some((suspect, side)) = self.next_new_position(context) else {
                return outcome;
            };
            let square = self.layout.boxes()[suspect];
            arrival = (board.next(square, side), Some((suspect, side)));
            self.suspects[suspect].moves += 1;
            if board.apart(square, self.suspects[suspect].origin) >= context.strength.escape {
                // Playing on from here finds other innocent boxes sooner than starting again.
                self.layout.remove(board, square);
                self.suspects.swap_remove(suspect);
                self.forget();
                (outcome, arrival.1) = (Outcome::Reduced, None);
            }
        }
    }

    fn forget(&mut self) {
        for (hash, _) in self.chain.drain(..) {
            self.buckets[hash as usize % BUCKETS] = NONE;
        }
        self.boxes.clear();
        self.regions.clear();
        self.stack.clear();
        self.suspects
            .iter_mut()
            .for_each(|suspect| suspect.moves = 0);
    }

    /// Records the position in the layout and stacks its steps, those of the box just moved on
    /// top. Tells whether the position is finished.
    fn enter(
        &mut self,
        board: &Board,
        (player, last): (Square, Option<(usize, Direction)>),
    ) -> bool {
        self.reach.flood(board, &self.layout, player);
        let boxes = self.layout.boxes();
        self.work +=
            work::RECORD_REGION.of(self.reach.squares().len()) + work::LIST_BOXES.of(boxes.len());
        let is_home = self.motion == Motion::Push || self.reach.contains(board.player());
        if is_home && boxes.iter().all(|&square| self.is_target[square]) {
            return true;
        }

        let position = self.chain.len() as u32;
        let bucket = &mut self.buckets[self.layout.hash() as usize % BUCKETS];
        self.chain
            .push((self.layout.hash(), core::mem::replace(bucket, position)));
        self.boxes.extend(boxes);
        let start = self.regions.len();
        self.regions.resize(start + self.region_words, 0);
        for square in self.reach.squares() {
            bits::insert(&mut self.regions[start..], square.index());
        }

        let (moved, ahead) = last.unwrap_or((0, Direction::Left));
        for suspect in (moved + 1..boxes.len()).chain(0..=moved) {
            for turn in [1, 2, 3, 0] {
                let side = Direction::from_index(ahead.index() ^ turn);
                let (to, needed) = self.motion.step(board, boxes[suspect], side);
                if self.reach.contains(board.next(boxes[suspect], side))
                    && self.live[to]
                    && self.layout.is_free(needed)
                {
                    self.stack.push(Pending {
                        position,
                        suspect: suspect as u16,
                        side,
                    });
                }
            }
        }
        false
    }

    /// Takes stacked steps until one leads somewhere new and not known to be dead, and leaves that
    /// position in the layout.
    fn next_new_position(&mut self, context: &mut Context) -> Option<(usize, Direction)> {
        let (board, len) = (context.board, self.suspects.len());
        loop {
            let Pending {
                position,
                suspect,
                side,
            } = self.stack.pop()?;
            let boxes = &self.boxes[position as usize * len..][..len];
            let from = boxes[usize::from(suspect)];
            let (to, _) = self.motion.step(board, from, side);
            let player = board.next(to, side);
            self.layout.load(board, boxes.iter().copied());
            self.layout.shift(board, from, to);
            self.work += work::TRY_STEP.of(len);
            if !self.has_met(player)
                && !(context.is_lost)(&self.layout, to, player)
                && !context
                    .known
                    .matches_at(&self.layout, to, player, &mut self.work)
            {
                return Some((usize::from(suspect), side));
            }
        }
    }

    fn has_met(&self, player: Square) -> bool {
        let (hash, len) = (self.layout.hash(), self.suspects.len());
        let mut position = self.buckets[hash as usize % BUCKETS] as usize;
        while let Some(&(other, next)) = self.chain.get(position) {
            if other == hash
                && bits::contains(
                    &self.regions[position * self.region_words..],
                    player.index(),
                )
                && self.boxes[position * len..][..len]
                    .iter()
                    .all(|&square| self.layout.has_box(square))
            {
                return true;
            }
            position = next as usize;
        }
        false
    }
}
