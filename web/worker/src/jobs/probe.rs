//! Watches classic search from inside, for the Lab.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::Detector;
use sokoscope_core::lab::{self, Heat, Microscope};
use sokoscope_core::level::{Cell, Level};
use sokoscope_core::solve;

use super::judge::Verdict;
use super::solve::{Config, Counts, Status};
use crate::{Job, Link, wire};

/// Records the first `nodes` expansions, or as many as the limits allow, and reports once.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Tracing {
    #[serde(with = "wire")]
    pub level: Rc<Level>,
    pub config: Config,
    pub nodes: usize,
}

/// A [`lab::Child`] that can travel.
#[derive(Serialize, Deserialize)]
pub enum Child {
    New(u32),
    Duplicate(u32),
    Blocked,
    Pruned(#[serde(with = "wire")] Detector, Option<Box<Verdict>>),
}

impl From<lab::Child> for Child {
    fn from(child: lab::Child) -> Self {
        match child {
            lab::Child::New(node) => Self::New(node),
            lab::Child::Duplicate(node) => Self::Duplicate(node),
            lab::Child::Blocked => Self::Blocked,
            lab::Child::Pruned(kind, verdict) => {
                Self::Pruned(kind, verdict.map(|verdict| Box::new(verdict.into())))
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Trace {
    /// Four for each expanded node, but none for a solved one.
    pub children: Vec<Child>,
    /// `Running` if the search would go on.
    pub status: Status,
}

impl Job for Tracing {
    const NAME: &'static str = "trace";
    type Report = Trace;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut microscope = Microscope::new(&self.level, &self.config.load().await);
        let mut trace = Trace {
            children: Vec::new(),
            status: Status::Running,
        };
        while trace.status == Status::Running && trace.children.len() < 4 * self.nodes {
            match microscope.expand() {
                Ok(children) => trace.children.extend(children.map(Child::from)),
                Err(status) => trace.status = status.into(),
            }
            link.breathe().await;
            if trace.status == Status::Running && link.seconds() > f64::from(self.config.seconds) {
                trace.status = Status::Time;
            }
        }
        link.report(&trace);
        Ok(())
    }
}

/// Runs classic search and reports where it prunes, about ten times a second.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Heating {
    #[serde(with = "wire")]
    pub level: Rc<Level>,
    pub config: Config,
}

/// The pruned pushes onto a cell, in the order of [`Detector::ALL`].
#[derive(Serialize, Deserialize)]
pub struct Spot(
    #[serde(with = "wire")] pub Cell,
    pub [u64; Detector::ALL.len()],
);

#[derive(Serialize, Deserialize)]
pub struct HeatMap {
    pub status: Status,
    pub counts: Counts,
    pub spots: Vec<Spot>,
}

impl Job for Heating {
    const NAME: &'static str = "heat";
    type Report = HeatMap;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut heat = Heat::new(&self.level, &self.config.load().await);
        let deadline = link.seconds() + f64::from(self.config.seconds);
        let mut status = Status::Running;
        while status == Status::Running {
            let step = |work| {
                let now = heat.step(work);
                status = now.into();
                now == solve::Status::Running
            };
            if link.burst(deadline, step).await && link.seconds() >= deadline {
                status = Status::Time;
            }
            let spots = heat
                .cells()
                .map(|(cell, counts)| Spot(cell, counts))
                .collect();
            link.report(&HeatMap {
                status,
                counts: heat.counts().into(),
                spots,
            });
        }
        Ok(())
    }
}
