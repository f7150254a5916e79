//! The libraries' functions. Options come in and answers go out as JSON text.

mod options;
mod order;
#[cfg(test)]
mod tests;

use alloc::string::String;
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::time::Duration;

use serde::Serialize;
use sokoscope_core::deadlock::LocalPatterns;
use sokoscope_core::format::{Entry, Legend};
use sokoscope_core::solve::GoalError;

use crate::{Analyze, Check, Job, Listing, Rate, Solve};
use options::Options;
pub use order::Order;

/// The table of local deadlock patterns, which each library loads once.
type Patterns = Option<Arc<LocalPatterns>>;

/// Why a call gets no answer. An invalid level or move is no such cause: its answer says so.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Text(#[from] crate::Unread),
    #[error("option {name}: {cause}")]
    Option { name: String, cause: String },
    #[error("option {0}: there is no such option")]
    UnknownOption(String),
    #[error(transparent)]
    Goal(#[from] GoalError),
    #[error("the options are not an object: {0}")]
    Options(#[from] serde_json::Error),
    #[error("there is no function {0}")]
    Function(String),
}

/// The answer of `parse`.
pub fn parse(text: &str, options: &str) -> Result<String, Refusal> {
    let mut options = Options::read(options)?;
    let legend = options.legend()?;
    options.refuse_the_rest()?;
    let collection = crate::read(text, legend.as_ref()).0?;
    let listings: Vec<_> = collection.entries().iter().map(Listing::new).collect();
    Ok(write(&listings))
}

/// A function with its options, ready for any number of levels.
pub struct Request {
    function: Function,
    level: Option<usize>,
    legend: Option<Legend>,
    /// The most threads to use, if the caller has said.
    pub threads: Option<usize>,
}

enum Function {
    Check(Check, String),
    Solve(Solve),
    Analyze(Analyze),
    Rate(Rate),
}

impl Request {
    pub fn new(name: &str, options: &str, patterns: Patterns) -> Result<Self, Refusal> {
        let mut options = Options::read(options)?;
        let request = Self {
            function: match name {
                "check" => Function::Check(options.check(patterns)?, options.moves()?),
                "solve" => Function::Solve(options.solve(patterns)?),
                "analyze" => Function::Analyze(options.analyze(patterns)?),
                "rate" => Function::Rate(options.rate(patterns)?),
                _ => return Err(Refusal::Function(name.into())),
            },
            level: options.take("level")?,
            legend: options.legend()?,
            threads: options.threads()?,
        };
        options.refuse_the_rest().map(|()| request)
    }

    /// The chosen level of `text`, or its only one.
    pub fn entry(&self, text: &str) -> Result<Entry, Refusal> {
        let collection = crate::read(text, self.legend.as_ref()).0?;
        let entries = collection.entries();
        let count = entries.len();
        let entry = match self.level {
            Some(level) => entries.iter().find(|entry| entry.number() == level),
            None => entries.first().filter(|_| count == 1),
        };
        entry.cloned().ok_or_else(|| {
            let cause = format_args!("choose one of the text's levels, 1 to {count}");
            options::refuse("level", cause)
        })
    }

    pub fn start(&self, entry: &Entry) -> Call {
        Call(match &self.function {
            Function::Check(check, moves) => Box::new(check.start(entry, moves)),
            Function::Solve(solve) => Box::new(solve.start(entry)),
            Function::Analyze(analyze) => Box::new(analyze.start(entry)),
            Function::Rate(rate) => Box::new(rate.start(entry)),
        })
    }
}

/// Any job, with its answer as JSON.
pub struct Call(Box<dyn AnyJob>);

impl Job for Call {
    type Answer = String;

    fn step(&mut self, elapsed: Duration) -> bool {
        self.0.step(elapsed)
    }

    fn finish(self, elapsed: Duration) -> String {
        self.0.finish(elapsed)
    }

    fn progress(&self, elapsed: Duration) -> Option<String> {
        self.0.progress(elapsed)
    }
}

/// [`Job`] in a form that can be boxed.
trait AnyJob {
    fn step(&mut self, elapsed: Duration) -> bool;
    fn finish(self: Box<Self>, elapsed: Duration) -> String;
    fn progress(&self, elapsed: Duration) -> Option<String>;
}

impl<J: Job<Answer: Serialize>> AnyJob for J {
    fn step(&mut self, elapsed: Duration) -> bool {
        Job::step(self, elapsed)
    }

    fn finish(self: Box<Self>, elapsed: Duration) -> String {
        write(&Job::finish(*self, elapsed))
    }

    fn progress(&self, elapsed: Duration) -> Option<String> {
        Job::progress(self, elapsed).as_ref().map(write)
    }
}

fn write(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer's keys are strings")
}
