//! What has been proved about the games on one level.
//!
//! Two rules carry a proof to other positions: whatever leads to a solvable position is solvable,
//! and whatever follows a dead one is dead.

use alloc::{collections::VecDeque, vec::Vec};

use super::Push;
use crate::deadlock::Verdict;

/// The most pushes that all facts together may hold. The oldest are forgotten first.
const MOST_PUSHES: usize = 4_000_000;

/// What is known of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Fate {
    /// A solution is in hand, and this is its next push unless the level is solved.
    Safe(Option<Push>),
    /// There is no solution. The verdict is the account of this position once that is ready, and
    /// until then a detector's, if one has seen this position or one before it dead.
    Dead(Option<Verdict>),
    /// Neither is proved.
    Unknown,
}

#[derive(Debug)]
pub(super) enum Evidence {
    Solution,
    Dead(Option<Verdict>),
}

/// Proofs, each about the position after some pushes from the start.
#[derive(Debug, Default)]
pub(super) struct Facts {
    facts: VecDeque<(Vec<Push>, Evidence)>,
    pushes: usize,
}

impl Facts {
    pub(super) fn add(&mut self, pushes: Vec<Push>, proof: Evidence) {
        self.pushes += pushes.len();
        self.facts.push_back((pushes, proof));
        while self.pushes > MOST_PUSHES
            && let Some((oldest, _)) = self.facts.pop_front()
        {
            self.pushes -= oldest.len();
        }
    }

    /// The fate of the position after `line`.
    pub(super) fn fate(&self, line: &[Push]) -> Fate {
        if let Some(rest) = self.rest_after(line) {
            return Fate::Safe(rest.first().copied());
        }
        match self
            .deaths(line)
            .max_by_key(|&(made, verdict)| (verdict.is_some(), made))
        {
            Some((_, verdict)) => Fate::Dead(verdict.cloned()),
            None => Fate::Unknown,
        }
    }

    /// The fewest pushes that are known to solve the level after `line`.
    pub(super) fn rest_after(&self, line: &[Push]) -> Option<&[Push]> {
        let rests = self.solutions().filter_map(|all| all.strip_prefix(line));
        rests.min_by_key(|rest| rest.len())
    }

    /// The most pushes of `line` that are proved to leave the level solvable.
    pub(super) fn safe_until(&self, line: &[Push]) -> Option<usize> {
        self.solutions().map(|pushes| shared(pushes, line)).max()
    }

    /// Each number of pushes of `line` after which a proof of death was found.
    pub(super) fn deaths<'a>(
        &'a self,
        line: &[Push],
    ) -> impl Iterator<Item = (usize, Option<&'a Verdict>)> {
        self.facts.iter().filter_map(|(pushes, proof)| match proof {
            Evidence::Dead(verdict) if line.starts_with(pushes) => {
                Some((pushes.len(), verdict.as_ref()))
            }
            _ => None,
        })
    }

    fn solutions(&self) -> impl Iterator<Item = &[Push]> {
        let solutions = self
            .facts
            .iter()
            .filter(|(_, proof)| matches!(proof, Evidence::Solution));
        solutions.map(|(pushes, _)| &pushes[..])
    }
}

/// How many pushes two lines have in common at their start.
pub(super) fn shared(one: &[Push], other: &[Push]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}
