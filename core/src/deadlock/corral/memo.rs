//! Remembers the outcomes of corral searches.

use alloc::vec::Vec;

use super::scope::Case;
use super::search::Outcome;
use crate::geometry::Board;
use crate::kit::budget::{Budget, Lease};

const FIRST_SLOTS: usize = 1 << 8;
const MOST_SLOTS: usize = 1 << 18;

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    case: Case,
    outcome: Outcome,
    /// How often the case has come up, up to a limit.
    asked: u16,
}

/// A table that compares whole cases, grows while the budget allows, and then overwrites.
#[derive(Debug)]
pub(super) struct Memo {
    slots: Vec<Slot>,
    misses: usize,
    lease: Lease,
}

impl Memo {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            slots: Vec::new(),
            misses: 0,
            lease: budget.lease(),
        }
    }

    /// The outcome of `case`, from memory or from `search`, which is given its cap. A case that
    /// reached the `first` cap is tried again with a larger one, up to the `last`, each time that
    /// it has come up four times as often.
    pub(super) fn recall(
        &mut self,
        board: &Board,
        case: &Case,
        (first, last): (u32, u32),
        search: impl FnOnce(u32) -> Outcome,
    ) -> Outcome {
        if 2 * self.misses >= self.slots.len() {
            self.grow(board);
        }
        let Some(mask) = self.slots.len().checked_sub(1) else {
            return search(first);
        };
        let slot = &mut self.slots[case.hash(board) as usize & mask];
        if slot.case != *case {
            self.misses += 1;
            *slot = Slot {
                case: *case,
                ..Slot::default()
            };
        }
        slot.asked = slot.asked.saturating_add(1);
        let is_due = slot.asked.is_power_of_two() && slot.asked.ilog2().is_multiple_of(2);
        let states = first.saturating_mul(u32::from(slot.asked));
        if slot.outcome == Outcome::Unknown && is_due && states <= last {
            slot.outcome = search(states);
        }
        slot.outcome
    }

    #[cold]
    fn grow(&mut self, board: &Board) {
        self.misses = 0;
        let len = (2 * self.slots.len()).max(FIRST_SLOTS);
        let Some(Ok(mut slots)) =
            (len <= MOST_SLOTS).then(|| self.lease.filled(len, Slot::default()))
        else {
            return;
        };
        for slot in self.slots.iter().filter(|slot| slot.asked > 0) {
            slots[slot.case.hash(board) as usize & (len - 1)] = *slot;
        }
        self.lease.shrink(size_of_val(&self.slots[..]));
        self.slots = slots;
    }
}
