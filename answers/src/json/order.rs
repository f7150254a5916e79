//! `generate`, which takes no level and gives several.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::time::Duration;

use sokoscope_core::format::MAX_LEVELS;

use super::options::{Options, refuse};
use super::{AnyJob, Call, Refusal};
use crate::Generate;

/// The levels that a caller wants.
pub struct Order {
    request: Generate,
    pub count: usize,
    /// The most threads to use, if the caller has said.
    pub threads: Option<usize>,
}

impl Order {
    pub fn new(options: &str) -> Result<Self, Refusal> {
        let mut options = Options::read(options)?;
        let order = Self {
            request: options.generate()?,
            count: options.take("count")?.unwrap_or(1),
            threads: options.threads()?,
        };
        if !(1..=MAX_LEVELS).contains(&order.count) {
            return Err(refuse("count", format_args!("expected 1 to {MAX_LEVELS}")));
        }
        options.refuse_the_rest().map(|()| order)
    }

    /// The call for one level, counted from 0.
    pub fn start(&self, index: usize) -> Call {
        Call(Box::new(self.request.start(index + 1)))
    }

    /// One call for all, whose answer is their list.
    pub fn start_all(self) -> Call {
        Call(Box::new(InTurn {
            call: self.start(0),
            order: self,
            answers: Vec::new(),
        }))
    }
}

struct InTurn {
    order: Order,
    call: Call,
    answers: Vec<String>,
}

impl AnyJob for InTurn {
    fn step(&mut self, elapsed: Duration) -> bool {
        if !self.call.0.step(elapsed) {
            let next = self.order.start(self.answers.len() + 1);
            let ended = core::mem::replace(&mut self.call, next);
            self.answers.push(ended.0.finish(elapsed));
        }
        self.answers.len() < self.order.count
    }

    fn finish(self: Box<Self>, _: Duration) -> String {
        format!("[{}]", self.answers.join(","))
    }

    fn progress(&self, _: Duration) -> Option<String> {
        let (made, count) = (self.answers.len(), self.order.count);
        Some(format!(r#"{{"made":{made},"count":{count}}}"#))
    }
}
