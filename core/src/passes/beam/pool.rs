//! The trips that wait to be tried, in classes that take turns.
//!
//! A position that promises fewer trips often fails much later, and its many variants would crowd
//! out all others from a single queue. So positions compete only with those that have as many
//! strays and the same excess.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Ordering;

use super::guide::{Guide, Standing};
use crate::geometry::Square;
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::level::Direction;
use crate::search::tree::Cost;

/// More strays than this count as this many.
const MOST_STRAYS: i32 = 9;
/// For each excess from `-SAVED` up, how long a class waits between its turns.
const WAITS: [u64; 10] = [3, 3, 3, 3, 3, 3, 4, 8, 16, 32];
/// The same where trips do not count, and one more of them often saves a walk.
const EVEN_WAITS: [u64; 10] = [8, 8, 6, 4, 4, 3, 3, 3, 4, 6];
const SAVED: i32 = 6;
const CLASSES: usize = (MOST_STRAYS as usize + 1) * WAITS.len();
/// The most moves that chance adds to a rank, so that one position's children do not fill a class.
const CHANCE: u32 = 20;
/// A full class takes no trip whose rank is worse than its worst by more than this, unless the
/// guide's next trip will change its class.
const LENIENCE: i32 = 4;
/// Memory is charged for this many candidates at a time.
const BATCH: usize = 256;
/// A heap may be half empty, and sorting anew needs a second copy.
const COPIES: usize = 4;

/// A trip out of a position of the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) parent: u32,
    pub(super) from: Square,
    pub(super) to: Square,
    /// The side of the box on which the player ends.
    pub(super) side: Direction,
    /// From the start, with this trip.
    pub(super) trips: u16,
    pub(super) cost: Cost,
}

/// The least rank is the greatest.
#[derive(Clone, Copy, Debug)]
struct Ranked(i32, Candidate);

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Ranked {}

#[derive(Debug)]
pub(super) struct Pool {
    classes: Vec<BinaryHeap<Ranked>>,
    /// How many turns each class has had in this stage.
    turns: [u64; CLASSES],
    /// The classes that are not empty, as a mask.
    waiting: u128,
    /// For each class that was full at the start of the stage, the worst rank that it kept.
    cutoffs: [i32; CLASSES],
    /// Room for sorting.
    spare: Vec<Ranked>,
    len: usize,
    charged: usize,
    lease: Lease,
    /// Whether no candidate has ever been dropped.
    is_whole: bool,
    waits: [u64; WAITS.len()],
}

impl Pool {
    pub(super) fn new(is_patient: bool, budget: &Budget) -> Self {
        Self {
            classes: vec![BinaryHeap::new(); CLASSES],
            turns: [0; CLASSES],
            waiting: 0,
            cutoffs: [i32::MAX; CLASSES],
            spare: Vec::new(),
            len: 0,
            charged: 0,
            lease: budget.lease(),
            is_whole: true,
            waits: if is_patient { EVEN_WAITS } else { WAITS },
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Whether every candidate that ever came has been taken.
    pub(super) fn is_exhausted(&self) -> bool {
        self.is_whole && self.len == 0
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        guide: &Guide,
        candidate: Candidate,
        parent: Standing,
    ) -> Result<(), OutOfMemory> {
        if self.len == self.charged {
            self.lease.grow(BATCH * COPIES * size_of::<Ranked>())?;
            self.charged += BATCH;
        }
        let (class, ranked) = place(guide, candidate, parent);
        if ranked.0 > self.cutoffs[class]
            && !guide.is_next(candidate.from)
            && !guide.is_next(candidate.to)
        {
            return Ok(());
        }
        self.waiting |= 1 << class;
        self.classes[class].push(ranked);
        self.len += 1;
        Ok(())
    }

    /// The class whose turn it is. Those without strays come first, and the others wait in
    /// proportion to the square of their strays.
    pub(super) fn next_class(&self) -> Option<usize> {
        let due = |&class: &usize| {
            let strays = (class / WAITS.len()) as u64;
            (self.turns[class] + 1) * strays * strays * self.waits[class % WAITS.len()]
        };
        let rest = |&mask: &u128| Some(mask & mask.wrapping_sub(1));
        let masks = core::iter::successors(Some(self.waiting), rest).take_while(|&mask| mask != 0);
        masks
            .map(|mask| mask.trailing_zeros() as usize)
            .min_by_key(due)
    }

    pub(super) fn take(&mut self, class: usize) -> Option<Candidate> {
        let Ranked(_, candidate) = self.classes[class].pop()?;
        self.waiting ^= u128::from(self.classes[class].is_empty()) << class;
        self.len -= 1;
        Some(candidate)
    }

    pub(super) fn end_turn(&mut self, class: usize) {
        self.turns[class] += 1;
    }

    /// Sorts the candidates anew for the guide's present stage, and keeps the best of each class
    /// with strays: `most`, divided by their number.
    pub(super) fn sort(
        &mut self,
        guide: &Guide,
        most: usize,
        mut standing_of: impl FnMut(u32) -> Standing,
    ) {
        let mut classes: Vec<_> = self.classes.drain(..).map(BinaryHeap::into_vec).collect();
        classes
            .iter_mut()
            .for_each(|members| self.spare.append(members));
        self.waiting = 0;
        for Ranked(_, candidate) in self.spare.drain(..) {
            let (class, ranked) = place(guide, candidate, standing_of(candidate.parent));
            classes[class].push(ranked);
        }
        for (class, mut members) in classes.into_iter().enumerate() {
            let most = most.div_ceil((class / WAITS.len()).max(1));
            self.cutoffs[class] = i32::MAX;
            self.waiting |= u128::from(!members.is_empty()) << class;
            if has_strays(class) && members.len() > most {
                members.select_nth_unstable_by(most, |one, other| other.cmp(one));
                self.cutoffs[class] = members[most].0 + LENIENCE;
                self.len -= members.drain(most..).len();
                self.is_whole = false;
            }
            self.classes.push(members.into());
        }
        self.turns.fill(0);
    }
}

/// Whether the boxes of a class stand otherwise than the guide's.
pub(super) fn has_strays(class: usize) -> bool {
    class >= WAITS.len()
}

#[inline]
fn place(guide: &Guide, candidate: Candidate, parent: Standing) -> (usize, Ranked) {
    let Candidate { from, to, .. } = candidate;
    let standing = guide.shifted(parent, from, to);
    let excess = (guide.excess(standing, candidate.trips) + SAVED).clamp(0, WAITS.len() as i32 - 1);
    let class = standing.strays.min(MOST_STRAYS) as usize * WAITS.len() + excess as usize;
    let name = u64::from(candidate.parent) << 32 | u64::from(from.0) << 16 | u64::from(to.0);
    let noise = guide.style.chance.moves(name, CHANCE);
    let rank = guide.style.price(candidate.cost) + standing.moves + guide.approach(to) + noise;
    (class, Ranked(rank, candidate))
}
