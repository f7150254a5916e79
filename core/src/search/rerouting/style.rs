//! How one attempt negotiates. No one style suits every level, so each attempt draws its own. None
//! of these numbers can make a result wrong, and most can be halved or doubled to little effect.

use super::floor::Cost;
use crate::kit::dice::Dice;
use crate::search::Prefer;

/// What a schedule pays for, besides its collisions. Every needless push is one more thing to
/// collide with, so even a search for any solution minds them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prices {
    pub(super) step: Cost,
    pub(super) push: Cost,
    pub(super) trip: Cost,
    /// What the router allows for a box that stands on a walk, even if there is a way round.
    pub(super) detour: Cost,
    /// In 1024ths, the part of a square's penalty that a push onto it pays even if it is free.
    pub(super) history: Cost,
    /// The least penalty for a goal with a box too many or too few.
    pub(super) ending: Cost,
    /// The most that chance adds to a push and to a slot, so that equal routes take turns.
    pub(super) noise: Cost,
}

/// The order in which the boxes join the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Admission {
    /// All at once, those that start on goals first.
    Together,
    /// One at a time as the collisions are settled, the most deeply buried first. That builds a
    /// solution from the inside out.
    Deepest,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) prices: Prices,
    pub(super) admission: Admission,
    /// If it starts from the best solution: how much dearer every collision is at first.
    pub(super) adoption: Option<Cost>,
    /// What a round adds to the penalty of its collision.
    pub(super) rise: Cost,
    /// The thousandths of their gains that the penalties lose at each decay.
    pub(super) decay: Cost,
    /// The most by which a round may raise the cost.
    pub(super) slack: Cost,
}

impl Style {
    /// For any solution. The attempts are numbered.
    pub(super) fn for_any(attempt: u64, dice: &mut Dice) -> Self {
        Self {
            prices: Prices {
                step: 1,
                push: dice.pick(&[25, 50, 100]),
                trip: 40,
                detour: 0,
                history: dice.pick(&[20, 40, 80]),
                ending: dice.pick(&[1000, 2000]),
                noise: 20,
            },
            admission: [Admission::Deepest, Admission::Together][(attempt % 2) as usize],
            adoption: None,
            rise: dice.pick(&[80, 150, 300]),
            decay: dice.pick(&[8, 20]),
            slack: 200,
        }
    }

    /// For a short solution. What counts is dear beside a fresh collision, so a new schedule is about
    /// as short as a lower bound, and grows only where the penalties force it to.
    pub(super) fn for_few(prefer: Prefer, dice: &mut Dice) -> Self {
        let (step, push, trip) = match prefer {
            Prefer::Pushes => (dice.pick(&[1, 20]), 1500, 0),
            Prefer::Moves => (300, 300, 0),
            Prefer::Trips => (5, 10, 2500),
        };
        // A new schedule pays best for pushes, whose cost the router knows exactly.
        let adopts = dice.below(if prefer == Prefer::Pushes { 2 } else { 4 }) > 0;
        Self {
            prices: Prices {
                step,
                push,
                trip,
                detour: if prefer == Prefer::Moves { step } else { 0 },
                history: 0,
                ending: dice.pick(&[4000, 20_000]),
                noise: dice.pick(&[20, 200]).min(2 * push),
            },
            admission: Admission::Together,
            adoption: adopts.then(|| dice.pick(&[1500, 3000, 6000])),
            rise: dice.pick(&[400, 800]),
            decay: dice.pick(&[3, 10]),
            slack: 400 + 2 * step,
        }
    }
}
