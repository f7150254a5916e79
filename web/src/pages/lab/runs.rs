//! The searches that each tool makes of an experiment.

use sokoscope_core::deadlock::{Detector, DetectorSet};
use sokoscope_core::solve::Goal;
use sokoscope_teaching::fair_goal;
use sokoscope_worker::jobs::probe::{Run, Series};

use super::experiment::{AFTER, BEFORE, Experiment, Setup, Subject, WATCHED, maps};
use super::tool::Tool;

/// `run` with every dead position pruned, and no need of any detector.
fn perfected(run: &Run) -> Run {
    let mut run = run.clone();
    (run.config.detectors, run.rules, run.prunes_perfectly) = (DetectorSet::NONE, Vec::new(), true);
    run
}

impl Experiment {
    /// The levels that Compare runs. The last map leads, since the first is too small for any
    /// detector to matter and the second takes longest.
    pub fn compared(&self) -> Vec<Subject> {
        match self.is_on_maps {
            true => maps().rev().collect(),
            false => vec![self.subject.clone()],
        }
    }

    /// As many runs for each of those levels.
    pub fn comparison(&self, tool: Tool) -> Series {
        let runs = |subject| match tool {
            Tool::Detectors => self.detector_by_detector(subject),
            _ => self.pair(subject),
        };
        Series(self.compared().iter().flat_map(runs).collect())
    }

    fn pair(&self, subject: &Subject) -> Vec<Run> {
        let [before, after, _] = self.setups;
        let run = |own: Setup, other: Setup| {
            self.run(&subject.level, own, fair_goal(own.method, other.method))
        };
        let (before, after) = (run(before, after), run(after, before));
        let limit = (!after.rules.is_empty()).then(|| perfected(&after));
        [before, after].into_iter().chain(limit).collect()
    }

    fn detector_by_detector(&self, subject: &Subject) -> Vec<Run> {
        let with_first = |count: usize| {
            let setup = Setup {
                detectors: Detector::ALL[..count].iter().copied().collect(),
                uses_rules: false,
                ..self.setups[AFTER].textbook()
            };
            self.run(&subject.level, setup, Goal::Any)
        };
        (0..=Detector::ALL.len()).map(with_first).collect()
    }

    /// The search under the microscope and behind the heat map.
    pub fn watched(&self) -> Run {
        self.unasked(self.setups[WATCHED])
    }

    /// The search by which drawn rules are measured.
    pub fn with_rules(&self, uses_rules: bool) -> Run {
        self.unasked(Setup {
            uses_rules,
            ..self.setups[BEFORE]
        })
    }

    /// That search without the rules, with them, and with perfect pruning.
    pub fn savings(&self) -> Series {
        let after = self.with_rules(true);
        Series(vec![
            self.with_rules(false),
            after.clone(),
            perfected(&after),
        ])
    }
}
