//! Explains a dead position, and answers a reader who tries to escape from it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::proof::{Account, Proof, Reply};
use sokoscope_core::deadlock::{Detector, DetectorSet, Judge};
use sokoscope_core::inquest::{Inquest, Outcome};
use sokoscope_core::level::{Cell, Level, Moves, Position};
use sokoscope_core::solve::Options;

use crate::{Job, Link};

const MEMORY: usize = 512 << 20;
/// The time for a position that may be solvable.
pub const SECONDS: u32 = 20;
/// The most steps of a proof that the page keeps. A longer one seldom drops a box.
const MOST_STEPS: usize = 500;

/// Reports once, about the level's start.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Proving {
    pub level: Rc<Level>,
    /// Whether that has been proved already.
    pub is_dead: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Proved {
    Dead(Rc<Told>),
    Solvable(Rc<Moves>),
    Unknown,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    pub account: Account,
    /// The steps of the checked proof, if it could be written out.
    pub steps: Option<usize>,
    /// That proof, if it is short.
    pub proof: Option<Rc<Proof>>,
}

impl From<Outcome> for Proved {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Dead(conclusion) => {
                let steps = conclusion.proof.as_ref().map(|proof| proof.steps.len());
                let proof = conclusion.proof.filter(|_| steps <= Some(MOST_STEPS));
                Self::Dead(Rc::new(Told {
                    account: conclusion.account,
                    steps,
                    proof: proof.map(Rc::new),
                }))
            }
            Outcome::Solvable(moves) => Self::Solvable(Rc::new(moves)),
            Outcome::Unknown => Self::Unknown,
        }
    }
}

impl Job for Proving {
    const NAME: &'static str = "prove";
    type Report = Proved;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut options = Options::default();
        options.memory = MEMORY;
        // What is known to be dead is limited by work, so that a slow machine tells the same.
        let (mut inquest, end) = match self.is_dead {
            true => (Inquest::of_dead(&self.level, options), f64::INFINITY),
            false => (Inquest::new(&self.level, options), SECONDS.into()),
        };
        while link.burst(end, |work| inquest.step(work)).await && link.seconds() < end {}
        link.report(&inquest.finish().into());
        Ok(())
    }
}

/// Reports once: why `position`, which follows from the guilty boxes of the level's start, is dead.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Replying {
    pub level: Rc<Level>,
    pub proof: Option<Rc<Proof>>,
    pub position: Position,
    pub empty_goal: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replied {
    pub reply: Reply,
    /// The rules after the reply's own that show the position dead too.
    pub later_rules: Vec<Detector>,
}

impl Replying {
    pub fn answer(&self) -> Replied {
        let Self {
            level, position, ..
        } = self;
        let reply = Reply::to(level, position, self.empty_goal, self.proof.as_deref());
        let fits = |&rule: &Detector| {
            let mut judge = Judge::new(level, DetectorSet::NONE.with(rule), None);
            judge.verdict(position).is_some()
        };
        let later = (DetectorSet::ALL.iter())
            .filter(|&rule| reply.verdict.kind < rule && rule <= Detector::Matching);
        Replied {
            later_rules: later.filter(fits).collect(),
            reply,
        }
    }
}

impl Job for Replying {
    const NAME: &'static str = "reply";
    type Report = Replied;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        link.report(&self.answer());
        Ok(())
    }
}
