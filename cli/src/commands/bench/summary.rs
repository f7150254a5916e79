//! Benchmark results for people: a line a level, and the totals of a set.

use std::fmt;

use super::table::Row;
use crate::terminal;

/// The CPU seconds within which solved levels are counted.
const MARKS: [f64; 3] = [1.0, 10.0, 60.0];

pub fn header(set: &str, has_baseline: bool) -> String {
    const COLUMNS: &str = "solved     CPU s     MB    moves  pushes";
    let baseline = if has_baseline {
        format!("  | baseline {COLUMNS}")
    } else {
        String::new()
    };
    format!("{}\n level  {COLUMNS}{baseline}", terminal::safe(set))
}

pub fn line(ours: &Row, theirs: Option<&Row>) -> String {
    let cells = |row: &Row| {
        let [moves, pushes] =
            [row.moves, row.pushes].map(|n| n.map_or("-".into(), |n| n.to_string()));
        let solved = if row.is_solved() { "yes" } else { "no" };
        format!(
            "{solved:>6}{:>10.3}{:>7.0}{moves:>9}{pushes:>8}",
            row.cpu, row.mb
        )
    };
    let baseline = theirs.map(|row| format!("  |          {}", cells(row)));
    format!(
        "{:>6}  {}{}",
        ours.level,
        cells(ours),
        baseline.unwrap_or_default()
    )
}

/// Sums over some levels, for one solver.
#[derive(Default)]
struct Totals {
    levels: usize,
    solved: usize,
    within: [usize; MARKS.len()],
    /// Of the solved levels, as are the moves and pushes.
    cpu: f64,
    moves: usize,
    pushes: usize,
    peak_mb: f64,
}

impl Totals {
    fn add(&mut self, row: &Row) {
        self.levels += 1;
        self.peak_mb = self.peak_mb.max(row.mb);
        if row.is_solved() {
            self.solved += 1;
            self.cpu += row.cpu;
            self.moves = self.moves.saturating_add(row.moves.unwrap_or(0));
            self.pushes = self.pushes.saturating_add(row.pushes.unwrap_or(0));
            for (count, mark) in self.within.iter_mut().zip(MARKS) {
                *count += usize::from(row.cpu <= mark);
            }
        }
    }
}

/// Each pair is ours and the baseline's.
#[derive(Default)]
pub struct Summary {
    all: [Totals; 2],
    /// Over the levels that both solve.
    common: [Totals; 2],
    /// The baseline's seconds of start-up for each level.
    startup: f64,
    /// The baseline's CPU time on the common levels, without its start-up.
    net_cpu: f64,
}

impl Summary {
    pub fn new(startup: f64) -> Self {
        Self {
            startup,
            ..Self::default()
        }
    }

    pub fn add(&mut self, ours: &Row, theirs: Option<&Row>) {
        self.all[0].add(ours);
        let Some(theirs) = theirs else { return };
        self.all[1].add(theirs);
        if ours.is_solved() && theirs.is_solved() {
            self.common[0].add(ours);
            self.common[1].add(theirs);
            self.net_cpu += (theirs.cpu - self.startup).max(0.0);
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = if self.all[1].levels > 0 { 2 } else { 1 };
        let mut row = |name: &str, cell: &dyn Fn(usize) -> String| {
            write!(f, "\n{name:<32}")?;
            (0..sides).try_for_each(|side| write!(f, "{:>12}", cell(side)))
        };
        let all = &self.all;
        row("", &|side| ["Sokoscope", "baseline"][side].into())?;
        row("Solved", &|side| {
            format!("{} of {}", all[side].solved, all[side].levels)
        })?;
        for (index, mark) in MARKS.iter().enumerate() {
            row(&format!("  within {mark} s"), &|side| {
                all[side].within[index].to_string()
            })?;
        }
        row("CPU s on those solved", &|side| {
            format!("{:.2}", all[side].cpu)
        })?;
        row("Pushes on those solved", &|side| {
            all[side].pushes.to_string()
        })?;
        row("Peak MB", &|side| format!("{:.0}", all[side].peak_mb))?;

        let [ours, theirs] = &self.common;
        if ours.levels > 0 {
            let title = format!("On the {} that both solve", ours.levels);
            write!(f, "\n\n{title:<56}{:>8}", "ratio")?;
            let net = format!("  less {:.2} s of its start-up", self.startup);
            for (name, ours, theirs, decimals) in [
                ("CPU s", ours.cpu, theirs.cpu, 2),
                (&net, ours.cpu, self.net_cpu, 2),
                ("Peak MB", ours.peak_mb, theirs.peak_mb, 0),
                ("Moves", ours.moves as f64, theirs.moves as f64, 0),
                ("Pushes", ours.pushes as f64, theirs.pushes as f64, 0),
            ] {
                write!(f, "\n{name:<32}{ours:>12.decimals$}{theirs:>12.decimals$}")?;
                if theirs > 0.0 {
                    write!(f, "{:>8.3}", ours / theirs)?;
                }
            }
        }
        writeln!(f)
    }
}
