//! Proposes a legend for boards that are written in unknown symbols.
//!
//! Such a board is a picture whose cells are grouped already. `drawing` finds the boards by their
//! shape, and `casting` lists the labellings that the rules allow. From there on they are judged as
//! a picture's are, with `customs` in the place of looks.

mod casting;
mod customs;
mod drawing;

use alloc::{string::String, vec::Vec};

use sokoscope_core::format::notation::{View, declared_legend};
use sokoscope_core::format::{Collection, Legend};

use super::label::Label;
use super::reading::Reading;
use super::shortlist::Shortlist;
use casting::Casting;
use customs::Hints;
use drawing::Drawings;

/// What the symbols of a text may stand for.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Key {
    /// The line, from 1, of the board that is shown.
    pub line: usize,
    /// The symbol of each [group](super::Guess::group) of that board, and those of other boards.
    pub symbols: Vec<String>,
    /// Whether the boards lack an outer wall, which is shown all the same.
    pub adds_wall: bool,
    /// Whether the likeliest reading is by a legend that was confirmed before.
    pub is_remembered: bool,
    /// A label for each symbol that is in use, the likeliest labelling first.
    labellings: Vec<Vec<Option<Label>>>,
}

impl Key {
    /// The legend by which the board on show is `reading`.
    pub fn legend(&self, reading: &Reading) -> Legend {
        let shown = |symbol: usize| {
            let mut cells = reading.cells.iter();
            Some(cells.find(|cell| usize::from(cell.group) == symbol)?.label)
        };
        let clashes = |labels: &&Vec<Option<Label>>| {
            let differs = |&(symbol, label): &(usize, &Option<Label>)| {
                shown(symbol).is_some_and(|shown| Some(shown) != *label)
            };
            labels.iter().enumerate().filter(differs).count()
        };
        let closest = self.labellings.iter().min_by_key(clashes);
        let mut legend = Legend::default();
        for (at, symbol) in self.symbols.iter().enumerate() {
            let label = shown(at).or_else(|| closest?[at]).map(Label::symbol);
            let is_own = |&square: &char| Legend::default().square(symbol) != Some(square);
            if let Some(square) = label.filter(is_own).filter(|_| !symbol.is_empty()) {
                legend.set(symbol, square);
            }
        }
        if self.adds_wall {
            legend.add_wall();
        }
        legend
    }
}

/// The readings of one board of `text`, and the key to its symbols. `remembered` legends count for
/// much where they fit.
pub fn propose(text: &str, remembered: &[Legend]) -> Option<(Key, Shortlist)> {
    let text = Collection::tidy(text);
    let hints = Hints {
        declared: declared_legend(&text),
        remembered,
    };
    let runs = View::ALL.map(|view| view.runs(&text));
    let mut rivals = Vec::new();
    for (runs, adds_wall) in runs.iter().flat_map(|runs| [(runs, false), (runs, true)]) {
        let drawings = Drawings::find(runs, adds_wall);
        rivals.extend(casting::castings(&drawings, &hints).map(|it| (it, drawings, adds_wall)));
    }
    rivals.sort_by(|a, b| a.0[0].penalty.total_cmp(&b.0[0].penalty));
    rivals
        .into_iter()
        .find_map(|(castings, drawings, adds_wall)| {
            let (key, readings) = show(&castings, &drawings, adds_wall);
            let read = Collection::parse_with(&text, &key.legend(&readings[0].0));
            let shortlist = Shortlist::of(readings, key.is_remembered);
            read.is_ok_and(|it| it.has_level())
                .then_some((key, shortlist))
        })
}

/// The key, and how each casting reads the board that has the most kinds of symbol.
fn show(
    castings: &[Casting],
    drawings: &Drawings<'_>,
    adds_wall: bool,
) -> (Key, Vec<(Reading, f32)>) {
    let best = &castings[0];
    let boards = best.boards.iter().rev().map(|&at| &drawings.all[at]);
    let shown = boards.max_by_key(|drawing| drawing.kinds().count());
    let shown = shown.expect("a casting has a board");
    let mut readings: Vec<(Reading, f32)> = Vec::new();
    for casting in castings {
        let reading = shown.reading(&casting.labels);
        if readings.iter().all(|(other, _)| *other != reading) {
            readings.push((reading, casting.penalty - best.penalty));
        }
    }
    let key = Key {
        line: shown.line,
        symbols: drawings.symbols.iter().map(|&it| it.into()).collect(),
        adds_wall,
        is_remembered: best.is_remembered,
        labellings: castings.iter().map(|it| it.labels.clone()).collect(),
    };
    (key, readings)
}
