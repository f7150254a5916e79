//! `check --proof`: prints the cases of a deadlock as boards with sentences.

use std::fmt;

use sokoscope_answers::Telling;
use sokoscope_core::deadlock::proof::{Proof, Push};
use sokoscope_core::level::Level;

use crate::diagram::Diagram;

pub struct Told<'a> {
    pub telling: &'a Telling,
    pub proof: Option<&'a Proof>,
    pub level: &'a Level,
}

impl fmt::Display for Told<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cases = &self.telling.cases;
        match self.proof.map(|proof| proof.steps.len()) {
            Some(1) => write!(f, "  The checked proof is one step, which --json gives.")?,
            Some(steps) => write!(
                f,
                "  The checked proof has {steps} steps, which --json gives."
            )?,
            None => write!(
                f,
                "  That is proved, but the proof is too long to write out."
            )?,
        }
        if !cases.is_empty() {
            let what = match self.telling.complete {
                true => "These cases are the whole argument",
                false => "These cases are examples",
            };
            write!(f, "\n  {what}. Each board has only the boxes that matter.")?;
        }
        // The number of each case, as in "2.1".
        let mut numbers: Vec<usize> = Vec::new();
        for case in cases {
            numbers.resize(case.depth + 1, 0);
            numbers[case.depth] += 1;
            let number: Vec<String> = numbers.iter().map(usize::to_string).collect();
            writeln!(f, "\n\n  Case {}. {}", number.join("."), case.name)?;
            if !case.pushes.is_empty() {
                writeln!(f, "  After {}:", trips(&case.pushes))?;
            }
            let end = case.position(case.pushes.len());
            write!(f, "{}  {}", Diagram(self.level, &end), case.why)?;
        }
        Ok(())
    }
}

/// "C4 to C6, E4 to D4".
fn trips(pushes: &[Push]) -> String {
    let to = |push: &Push| push.from.step(push.direction);
    let trips = pushes.chunk_by(|one, next| to(one) == next.from);
    let trips = trips.map(|trip| format!("{} to {}", trip[0].from, to(&trip[trip.len() - 1])));
    trips.collect::<Vec<_>>().join(", ")
}
