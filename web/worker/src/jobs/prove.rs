//! Finds the proof that a reader walks through.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::deadlock::proof::{Proof, Prover};
use sokoscope_core::level::Level;

use crate::{Job, Link};

const MEMORY: usize = 512 << 20;
const SECONDS: f64 = 20.0;

/// Reports once: a proof that the level's start is dead, if one is found.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Proving {
    pub level: Rc<Level>,
}

impl Job for Proving {
    const NAME: &'static str = "prove";
    type Report = Option<Rc<Proof>>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut prover = Prover::by_cases(&self.level, MEMORY);
        while link.burst(SECONDS, |work| prover.step(work)).await && link.seconds() < SECONDS {}
        link.report(&prover.finish().map(Rc::new));
        Ok(())
    }
}
