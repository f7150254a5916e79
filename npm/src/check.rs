//! `check`: the detectors, and then the search for a proof if one is wanted.

use sokoscope_core::answer::Finding;
use sokoscope_core::deadlock::proof::Prover;
use wasm_bindgen::JsError;

use crate::{PATTERNS, Request, SLICE, Work};

const DEFAULT_SECONDS: f64 = 10.0;

pub struct Check {
    finding: Finding,
    wants_proof: bool,
    prover: Option<Prover>,
    time: f64,
}

impl Check {
    pub fn new(mut request: Request) -> Result<Self, JsError> {
        let moves: String = request.take("moves")?.unwrap_or_default();
        let wants_proof = request.take("proof")?.unwrap_or(false);
        let (time, detectors) = (
            request.seconds("time", DEFAULT_SECONDS)?,
            request.detectors()?,
        );
        let finding = Finding::new(
            &request.entry()?,
            &moves,
            detectors,
            PATTERNS.get().cloned(),
        );
        Ok(Self {
            prover: wants_proof.then(|| finding.prover()).flatten(),
            finding,
            wants_proof,
            time,
        })
    }
}

impl Work for Check {
    fn step(&mut self, seconds: f64) -> bool {
        let goes_on = self
            .prover
            .as_mut()
            .is_some_and(|prover| prover.step(SLICE))
            && seconds < self.time;
        if self.wants_proof && !goes_on {
            self.finding.add_proof(self.prover.take());
        }
        goes_on
    }

    fn answer(&self, _: f64) -> serde_json::Result<String> {
        serde_json::to_string(&self.finding)
    }
}
