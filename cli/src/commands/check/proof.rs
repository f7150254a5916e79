//! `check --proof`: prints a proof as boards with sentences.

use std::fmt;

use sokoscope_core::deadlock::proof::{Proof, Step};
use sokoscope_core::level::{Cell, Level};

pub struct Proved<'a> {
    pub proof: &'a Proof,
    pub level: &'a Level,
}

impl Proved<'_> {
    /// The step's board, under the columns' letters and beside the rows' numbers.
    fn board(&self, f: &mut fmt::Formatter<'_>, step: &Step) -> fmt::Result {
        let names = (0..self.level.width()).map(|column| Cell::new(0, column as u8).to_string());
        let names: Vec<String> = names.collect();
        // A name ends in the row's digit. One of two letters takes two lines.
        for place in (1..names.last().map_or(0, String::len)).rev() {
            let letters = names
                .iter()
                .map(|name| name.chars().nth_back(place).unwrap_or(' '));
            writeln!(f, "      {}", String::from_iter(letters))?;
        }
        let xsb = self.level.xsb(&step.position());
        (1..)
            .zip(xsb.lines())
            .try_for_each(|(number, row)| writeln!(f, "{number:5} {row}"))
    }
}

impl fmt::Display for Proved<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = &self.proof.steps;
        writeln!(
            f,
            "  Each step shows only the boxes that matter. It is dead whatever other boxes there are."
        )?;
        for (index, step) in steps.iter().enumerate() {
            let rule = step.rule.map(|rule| format!(" ({})", rule.name()));
            writeln!(f, "\n  Step {index}{}", rule.unwrap_or_default())?;
            self.board(f, step)?;
            writeln!(f, "  {}", step.why)?;
            for case in &step.cases {
                let (from, way, next) = (case.from, case.push.name(), case.step);
                match steps[next].rule {
                    Some(rule) => writeln!(f, "    {from} {way}: {}, step {next}", rule.name())?,
                    None => writeln!(f, "    {from} {way}: step {next}")?,
                }
            }
        }
        Ok(())
    }
}
