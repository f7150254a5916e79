//! The pushes that every solution makes, however long: without any one the level is unsolvable.

use alloc::vec::Vec;

use crate::difficulty::{Outcome, Push, Trial, pushes};
use crate::level::{Level, Moves};

pub(super) struct SharedPushes {
    level: Level,
    pub(super) pushes: Vec<Push>,
    /// Whether no trial has given up.
    pub(super) is_exact: bool,
    /// Those that are in all solutions seen so far.
    untried: Vec<Push>,
    trial: Option<Trial>,
    limits: (u64, usize),
}

impl SharedPushes {
    /// Each trial gets `most_work` and `memory`.
    pub(super) fn new(level: &Level, solution: &Moves, most_work: u64, memory: usize) -> Self {
        let mut untried = Vec::new();
        for push in pushes(level.start().player(), solution) {
            if !untried.contains(&push) {
                untried.push(push);
            }
        }
        untried.reverse();
        Self {
            level: level.clone(),
            pushes: Vec::new(),
            is_exact: true,
            untried,
            trial: None,
            limits: (most_work, memory),
        }
    }

    /// Does a piece of work, adds it to `work`, and tells whether there is more.
    pub(super) fn advance(&mut self, work: &mut u64) -> bool {
        let (Some(&push), (most_work, memory)) = (self.untried.last(), self.limits) else {
            return false;
        };
        let start = || Trial::new(self.level.clone(), most_work, memory).without(push);
        match self.trial.get_or_insert_with(start).advance(work) {
            None => return true,
            Some(Outcome::Solved(other)) => {
                let player = self.level.start().player();
                (self.untried).retain(|&push| pushes(player, &other).any(|it| it == push));
            }
            Some(Outcome::Refuted) => self.pushes.extend(self.untried.pop()),
            Some(Outcome::Unknown) => {
                self.is_exact = false;
                self.untried.pop();
            }
        }
        self.trial = None;
        true
    }
}
