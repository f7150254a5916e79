//! Watches classic search from inside, for the Lab.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::Detector;
use sokoscope_core::lab::{Child, Heat, Microscope};
use sokoscope_core::level::{Cell, Level};
use sokoscope_core::solve::{Counts, Status};

use super::solve::Config;
use crate::{Job, Link};

/// Records the first `nodes` expansions, or as many as the limits allow, and reports once.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Tracing {
    pub level: Rc<Level>,
    pub config: Config,
    pub nodes: usize,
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
                Ok(children) => trace.children.extend(children),
                Err(status) => trace.status = status,
            }
            link.breathe().await;
            if trace.status == Status::Running && link.seconds() > f64::from(self.config.seconds) {
                trace.status = Status::OutOfTime;
            }
        }
        link.report(&trace);
        Ok(())
    }
}

/// Runs classic search and reports where it prunes, about ten times a second.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Heating {
    pub level: Rc<Level>,
    pub config: Config,
}

/// The pruned pushes onto a cell, in the order of [`Detector::ALL`].
#[derive(Serialize, Deserialize)]
pub struct Spot(pub Cell, pub [u64; Detector::ALL.len()]);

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
                status = heat.step(work);
                status == Status::Running
            };
            if link.burst(deadline, step).await && link.seconds() >= deadline {
                status = Status::OutOfTime;
            }
            let spots = heat
                .cells()
                .map(|(cell, counts)| Spot(cell, counts))
                .collect();
            link.report(&HeatMap {
                status,
                counts: heat.counts(),
                spots,
            });
        }
        Ok(())
    }
}
