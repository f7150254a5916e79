//! The request of `check`: the detectors, and then the search for a proof if one is wanted.

use alloc::sync::Arc;
use core::time::Duration;

use sokoscope_core::deadlock::{DetectorSet, LocalPatterns};
use sokoscope_core::format::Entry;
use sokoscope_core::inquest::{Inquest, Outcome};
use sokoscope_core::solve::Options;

use crate::{Finding, Job, SLICE};

pub struct Check {
    pub detectors: DetectorSet,
    pub patterns: Option<Arc<LocalPatterns>>,
    /// The time for a proof, if one is wanted.
    pub proof: Option<Duration>,
    /// The bytes for the search for a proof.
    pub memory: usize,
}

impl Check {
    pub const DEFAULT_PROOF_TIME: Duration = Duration::from_secs(10);

    /// Replays `moves` under the eyes of the detectors. Only a proof needs any steps.
    pub fn start(&self, entry: &Entry, moves: &str) -> impl Job<Answer = Finding> + use<> {
        let finding = Finding::new(entry, moves, self.detectors, self.patterns.clone());
        let subject = self.proof.and(finding.subject.as_ref());
        let subject = subject.filter(|_| !finding.is_alive);
        let level = subject.and_then(|(level, position)| level.with_position(position).ok());
        let mut options = Options::default();
        (options.memory, options.patterns) = (self.memory, self.patterns.clone());
        Checking {
            inquest: level.map(|level| match finding.deadlock {
                Some(_) => Inquest::of_dead(&level, options),
                None => Inquest::new(&level, options),
            }),
            finding,
            proof: self.proof,
        }
    }
}

struct Checking {
    finding: Finding,
    inquest: Option<Inquest>,
    proof: Option<Duration>,
}

impl Job for Checking {
    type Answer = Finding;

    fn step(&mut self, elapsed: Duration) -> bool {
        (self.inquest.as_mut()).is_some_and(|inquest| inquest.step(SLICE))
            && self.proof.is_some_and(|time| elapsed < time)
    }

    fn finish(mut self, _: Duration) -> Finding {
        if self.proof.is_some() {
            self.finding
                .add(self.inquest.map_or(Outcome::Unknown, Inquest::finish));
        }
        self.finding
    }
}
