//! The options of a call, under the names of the command's flags.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{fmt::Display, num::NonZeroUsize, time::Duration};

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use sokoscope_core::deadlock::DetectorSet;
use sokoscope_core::format::Legend;
use sokoscope_core::generate::{Recipe, RecipeError};
use sokoscope_core::rules::{DrawnRule, RuleSet};
use sokoscope_core::solve::{self, GoalError};

use super::{Patterns, Refusal};
use crate::{Analyze, Check, Generate, Rate, Solve};

/// Half of the address space. WebAssembly has 4 GB in all, and a failed allocation would end it.
const MOST_MEGABYTES: usize = 1 << (usize::BITS - 21);

/// Those not yet taken.
pub(super) struct Options(Map<String, Value>);

pub(super) fn refuse(name: &str, cause: impl Display) -> Refusal {
    Refusal::Option {
        name: name.into(),
        cause: cause.to_string(),
    }
}

impl Options {
    pub fn read(json: &str) -> Result<Self, Refusal> {
        Ok(Self(serde_json::from_str(json)?))
    }

    pub fn check(&mut self, patterns: Patterns) -> Result<Check, Refusal> {
        let time = self.seconds("time")?.unwrap_or(Check::DEFAULT_PROOF_TIME);
        Ok(Check {
            detectors: self.detectors()?,
            patterns,
            proof: self.flag("proof")?.then_some(time),
            memory: Solve::DEFAULT_MEGABYTES << 20,
        })
    }

    pub fn solve(&mut self, patterns: Patterns) -> Result<Solve, Refusal> {
        let mut options = solve::Options::default();
        options.goal = self.take("goal")?.unwrap_or(options.goal);
        options.method = self.take("search")?.unwrap_or(options.method);
        options.heuristic = self.take("heuristic")?.unwrap_or(options.heuristic);
        match options.check_goal() {
            // As in the command, the answer then claims no proof.
            Err(GoalError::Heuristic(_)) => {}
            checked => checked?,
        }
        options.detectors = self.detectors()?;
        options.patterns = patterns;
        if let Some(text) = self.take::<String>("rules")? {
            let rules: Result<Vec<_>, _> = DrawnRule::read(&text).collect();
            options.rules = RuleSet::new(&rules.map_err(|error| refuse("rules", error))?);
        }
        options.memory = self.memory()?;
        options.optimize = self.seconds("optimize")?;
        options.prefer = self.take("prefer")?.unwrap_or_default();
        Ok(Solve {
            options,
            time: self.seconds("time")?.unwrap_or(Solve::DEFAULT_TIME),
            trips: self.flag("trips")?,
        })
    }

    pub fn analyze(&mut self, patterns: Patterns) -> Result<Analyze, Refusal> {
        let mut options = solve::Options::default();
        (options.patterns, options.memory) = (patterns, self.memory()?);
        let time = self.seconds("time")?;
        Ok(Analyze {
            options,
            time: time.unwrap_or(Solve::DEFAULT_TIME),
            patience: time,
            moves: self.take("moves")?,
            // The last answer's solution may be null.
            plan: self.take("plan")?.flatten(),
        })
    }

    pub fn rate(&mut self, patterns: Patterns) -> Result<Rate, Refusal> {
        let mut options = solve::Options::default();
        (options.patterns, options.memory) = (patterns, self.memory()?);
        let time = self.seconds("time")?.unwrap_or(Solve::DEFAULT_TIME);
        Ok(Rate { options, time })
    }

    /// Each library supplies a seed where its caller does not.
    pub fn generate(&mut self) -> Result<Generate, Refusal> {
        let size: Option<String> = self.take("size")?;
        let size = Generate::size(size.as_deref().unwrap_or(Generate::DEFAULT_SIZE));
        let (width, height) = size.map_err(|cause| refuse("size", cause))?;
        let boxes = self.take("boxes")?.unwrap_or(Generate::DEFAULT_BOXES);
        let grade = self.take("difficulty")?.unwrap_or_default();
        Ok(Generate {
            recipe: Recipe::new(width, height, boxes, grade).map_err(|error| match error {
                RecipeError::Size => refuse("size", error),
                _ => refuse("boxes", error),
            })?,
            seed: match self.0.remove("seed") {
                Some(Value::String(seed)) => seed,
                Some(Value::Number(seed)) => seed.to_string(),
                _ => return Err(refuse("seed", "expected a text or a number")),
            },
        })
    }

    pub fn moves(&mut self) -> Result<String, Refusal> {
        Ok(self.take("moves")?.unwrap_or_default())
    }

    pub fn legend(&mut self) -> Result<Option<Legend>, Refusal> {
        let legend = self.take::<String>("legend")?.map(|text| text.parse());
        legend.transpose().map_err(|error| refuse("legend", error))
    }

    pub fn threads(&mut self) -> Result<Option<usize>, Refusal> {
        Ok(self.take("threads")?.map(NonZeroUsize::get))
    }

    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Refusal> {
        let value = self.0.remove(name).map(serde_json::from_value);
        value.transpose().map_err(|error| refuse(name, error))
    }

    pub fn refuse_the_rest(self) -> Result<(), Refusal> {
        match self.0.keys().next() {
            Some(name) => Err(Refusal::UnknownOption(name.clone())),
            None => Ok(()),
        }
    }

    fn flag(&mut self, name: &str) -> Result<bool, Refusal> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    fn seconds(&mut self, name: &str) -> Result<Option<Duration>, Refusal> {
        match self.take(name) {
            Ok(None) => Ok(None),
            Ok(Some(seconds)) if seconds >= 0.0 => {
                let time = Duration::try_from_secs_f64(seconds);
                Ok(Some(time.unwrap_or(Duration::MAX)))
            }
            _ => Err(refuse(
                name,
                "expected a number of seconds, such as 10 or 0.5",
            )),
        }
    }

    fn detectors(&mut self) -> Result<DetectorSet, Refusal> {
        Ok(self.take("deadlocks")?.unwrap_or(DetectorSet::ALL))
    }

    /// In bytes.
    fn memory(&mut self) -> Result<usize, Refusal> {
        match self.take("memory")?.unwrap_or(Solve::DEFAULT_MEGABYTES) {
            megabytes @ 1..=MOST_MEGABYTES => Ok(megabytes << 20),
            _ => Err(refuse(
                "memory",
                format_args!("expected 1 to {MOST_MEGABYTES} MB"),
            )),
        }
    }
}
