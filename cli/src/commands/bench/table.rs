//! Benchmark results as CSV.

use std::{collections::HashMap, fs::File, path::Path};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::measure::Usage;
use crate::record::{Ending, Record};
use crate::{input, terminal};

#[derive(Serialize, Deserialize)]
pub struct Row {
    set: String,
    pub level: usize,
    /// 1 or 0.
    solved: u8,
    pub cpu: f64,
    pub mb: f64,
    pub moves: Option<usize>,
    pub pushes: Option<usize>,
}

impl Row {
    pub fn new(set: &str, record: &Record, usage: Usage) -> Self {
        Self {
            set: cell(set),
            level: record.level,
            solved: u8::from(record.status == Ending::Solved),
            cpu: (usage.cpu * 1e4).round() / 1e4,
            mb: usage.mb.ceil(),
            moves: record.moves,
            pushes: record.pushes,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.solved != 0
    }
}

/// `text` as a cell that no spreadsheet takes for a formula.
fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!(
        "{}{}",
        if is_formula { "'" } else { "" },
        terminal::safe(text)
    )
}

/// Earlier results, by set and level.
#[derive(Default)]
pub struct Baseline(HashMap<(String, usize), Row>);

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = input::read(path)?;
        let mut reader = csv::ReaderBuilder::new()
            .trim(csv::Trim::All)
            .from_reader(&bytes[..]);
        let rows = reader
            .deserialize()
            .map(|row| row.map(|row: Row| ((cell(&row.set), row.level), row)));
        rows.collect::<csv::Result<_>>().map(Self).with_context(|| {
            let columns = "set,level,solved,cpu,mb,moves,pushes";
            format!("{}: expected the columns {columns}", input::name(path))
        })
    }

    pub fn has_set(&self, set: &str) -> bool {
        let set = cell(set);
        self.0.keys().any(|(name, _)| *name == set)
    }

    pub fn row(&self, set: &str, level: usize) -> Option<&Row> {
        self.0.get(&(cell(set), level))
    }

    /// The least CPU time of any solved level.
    pub fn quickest(&self) -> f64 {
        let solved = self.0.values().filter(|row| row.is_solved());
        solved.map(|row| row.cpu).reduce(f64::min).unwrap_or(0.0)
    }
}

pub struct Writer(csv::Writer<File>);

impl Writer {
    pub fn create(path: &Path) -> Result<Self> {
        let writer = csv::Writer::from_path(path);
        writer.map(Self).with_context(|| input::name(path))
    }

    /// Writes `row` at once, so that an interrupted run keeps its results.
    pub fn write(&mut self, row: &Row) -> Result<()> {
        self.0.serialize(row)?;
        Ok(self.0.flush()?)
    }
}
