//! Benchmark results as CSV.

use std::path::{Path, PathBuf};
use std::{collections::HashMap, fs, fs::File, io::Write, time::Duration};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sokoscope_core::format::Collection;

use super::measure::Usage;
use crate::output::Output;
use crate::record::{Ending, Record};
use crate::{input, terminal};

#[derive(Clone, Serialize, Deserialize)]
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

    /// Whether a run with the limit `time` has nothing to add.
    pub fn settles(&self, time: Duration) -> bool {
        self.is_solved() || self.cpu >= time.as_secs_f64()
    }
}

/// `text` as a cell that no spreadsheet takes for a formula.
fn cell(text: &str) -> String {
    let is_formula = sokoscope_core::format::looks_like_formula(text);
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
        let text = input::text(path)?;
        let mut reader = csv::ReaderBuilder::new()
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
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

/// The CSV of a run. Until the run is over, its rows are in a file beside it.
pub struct Writer {
    output: Output,
    text: String,
    partial_path: Option<PathBuf>,
    partial: Option<File>,
}

impl Writer {
    pub fn new(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let output = Output::new(path, inputs.iter().copied())?;
        // As after `bench --csv *.xsb`.
        let old = output.file().and_then(|path| input::read(path).ok());
        ensure!(
            old.is_none_or(|bytes| Collection::from_bytes(&bytes).is_err()),
            "{}: this file holds levels, which would be lost: name another output",
            path.display()
        );
        let partial_path = output.file().map(|path| {
            let mut name = path.as_os_str().to_owned();
            name.push(".partial");
            PathBuf::from(name)
        });
        if let Some(path) = &partial_path {
            Output::new(path, inputs.iter().copied())?;
        }
        Ok(Self {
            output,
            text: String::new(),
            partial_path,
            partial: None,
        })
    }

    /// Writes `row` at once, so that even a run that is killed keeps its results.
    pub fn write(&mut self, row: &Row) -> Result<()> {
        let mut csv = csv::WriterBuilder::new()
            .has_headers(self.text.is_empty())
            .from_writer(Vec::new());
        csv.serialize(row)?;
        let lines = String::from_utf8(csv.into_inner()?)?;
        self.text += &lines;
        if let Some(path) = &self.partial_path {
            let file = match &mut self.partial {
                Some(file) => file,
                none => none.insert(File::create(path).with_context(|| input::name(path))?),
            };
            file.write_all(lines.as_bytes())
                .with_context(|| input::name(path))?;
        }
        Ok(())
    }

    /// Puts the rows in place. Those of a run that is not whole replace no earlier results.
    pub fn finish(self, is_whole: bool) -> Result<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        drop(self.partial);
        match self.output.file().zip(self.partial_path) {
            Some((path, partial)) if !is_whole && path.exists() => {
                terminal::note(format_args!(
                    "the run is not whole, so {} is unchanged; its rows are in {}",
                    path.display(),
                    partial.display()
                ));
                Ok(())
            }
            Some((_, partial)) => {
                self.output.write(&self.text)?;
                Ok(fs::remove_file(partial)?)
            }
            None => self.output.write(&self.text),
        }
    }
}
