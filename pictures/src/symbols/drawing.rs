//! Finds what is shaped like a board among rows of unknown symbols.

use alloc::{vec, vec::Vec};
use core::{iter, mem::replace};

use sokoscope_core::format::notation::{Row, Run, close_up};
use sokoscope_core::level::MAX_SIDE;

use crate::grid::{Grid, Ruling};
use crate::label::Label;
use crate::reading::{Guess, Reading};

/// The most symbols in a text's boards: seven squares, and a wall of line-drawing characters.
pub(super) const MAX_SYMBOLS: usize = 24;
/// A wall, a player, a box and a goal.
const FEWEST_KINDS: usize = 4;
/// The boards that are looked at. Their symbols stand for the rest.
const MAX_DRAWINGS: usize = 100;
/// The numbers of the blank that fills short rows, and of a wall that is added.
pub(super) const BLANK: u8 = 0;
pub(super) const ADDED_WALL: u8 = 1;
/// The side of a cell, in the units of a picture.
const PITCH: f32 = 32.0;

/// A rectangle of symbols, by their numbers.
pub(super) struct Drawing {
    pub(super) line: usize,
    pub(super) grid: Grid,
    pub(super) cells: Vec<u8>,
}

pub(super) struct Drawings<'a> {
    pub(super) symbols: Vec<&'a str>,
    pub(super) all: Vec<Drawing>,
}

impl<'a> Drawings<'a> {
    /// The boards that a wall may enclose, or else the rectangles, each within an added wall.
    pub(super) fn find(runs: &[Run<'a>], adds_wall: bool) -> Self {
        let mut drawings = Self {
            symbols: vec![" ", ""],
            all: Vec::new(),
        };
        for run in runs {
            let blocks = if adds_wall {
                rectangles(run)
            } else {
                walled(run)
            };
            for rows in blocks {
                if drawings.all.len() == MAX_DRAWINGS {
                    return drawings;
                }
                let known = drawings.symbols.len();
                match drawings.draw(rows, adds_wall) {
                    Some(drawing) => drawings.all.push(drawing),
                    None => drawings.symbols.truncate(known),
                }
            }
        }
        drawings
    }

    fn draw(&mut self, rows: &[Row<'a>], adds_wall: bool) -> Option<Drawing> {
        let mut rows = (rows.len() <= MAX_SIDE).then(|| rows.to_vec())?;
        close_up(&mut rows);
        let margin = |row: &Row<'_>| row.symbols.iter().position(|it| !is_blank(it));
        let indent = rows.iter().filter_map(margin).min()?;
        let width = rows.iter().map(|row| row.symbols.len()).max()? - indent;
        if width > MAX_SIDE {
            return None;
        }
        let rim = usize::from(adds_wall);
        let [columns, height] = [width, rows.len()].map(|count| Ruling {
            start: 0.0,
            pitch: PITCH,
            count: count + 2 * rim,
        });
        let grid = Grid {
            columns,
            rows: height,
        };
        let mut cells = vec![ADDED_WALL; grid.size()];
        for (y, row) in rows.iter().enumerate() {
            let symbols = row.symbols.iter().skip(indent).chain(iter::repeat(&" "));
            for (cell, symbol) in cells[(y + rim) * columns.count + rim..][..width]
                .iter_mut()
                .zip(symbols)
            {
                *cell = self.number(symbol)?;
            }
        }
        let line = rows[0].line;
        let drawing = Drawing { line, grid, cells };
        // The smallest boards without a wall have no patches, but neither have they words.
        let is_word =
            |symbol: u8| self.symbols[usize::from(symbol)].contains(char::is_alphanumeric);
        let is_sketch = adds_wall && rows.len() <= 3 && !drawing.kinds().any(is_word);
        let is_board =
            drawing.kinds().count() >= FEWEST_KINDS && (is_sketch || drawing.is_patchy());
        is_board.then_some(drawing)
    }

    fn number(&mut self, symbol: &'a str) -> Option<u8> {
        if is_blank(symbol) {
            return Some(BLANK);
        }
        let known = self.symbols.iter().position(|&other| other == symbol);
        let number = known.unwrap_or_else(|| {
            self.symbols.push(symbol);
            self.symbols.len() - 1
        });
        (number < MAX_SYMBOLS).then_some(number as u8)
    }
}

fn is_blank(symbol: &str) -> bool {
    symbol.trim().is_empty()
}

/// The symbols that `row` draws with. Those that frames are made of count as one.
fn inks<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> + Clone {
    let is_frame = |it: char| matches!(it, '+' | '-' | '|' | '\u{2500}'..='\u{257f}');
    let drawn = row.symbols.iter().filter(|symbol| !is_blank(symbol));
    drawn.map(move |&symbol| {
        if symbol.starts_with(is_frame) {
            "+"
        } else {
            symbol
        }
    })
}

/// The kinds of ink in `row` that are not `known`, up to `most`.
fn new_inks<'a>(row: &Row<'a>, known: &[&str], most: usize) -> Vec<&'a str> {
    let mut kinds = Vec::new();
    for ink in inks(row).filter(|ink| !known.contains(ink)) {
        if kinds.len() < most && !kinds.contains(&ink) {
            kinds.push(ink);
        }
    }
    kinds
}

/// The parts of `run` whose first and last rows have little but wall and what lies outside, and
/// whose other rows have some of that.
fn walled<'a, 'b>(mut run: &'b [Row<'a>]) -> Vec<&'b [Row<'a>]> {
    /// A line that brings in so many symbols, and does not start at a wall, is a heading.
    const PROSE: usize = 4;
    let is_edge = |row: &Row<'_>| new_inks(row, &[], 3).len() <= 2 && inks(row).nth(1).is_some();
    let mut blocks = Vec::new();
    while let Some(start) = run.iter().position(is_edge) {
        run = &run[start..];
        let outer = new_inks(&run[0], &[], 2);
        let mut known = outer.clone();
        let goes_on = |row: &&Row<'a>| {
            let mut is_outer = inks(row).map(|ink| outer.contains(&ink));
            let new = new_inks(row, &known, PROSE);
            let is_row =
                is_outer.next() == Some(true) || is_outer.any(|it| it) && new.len() < PROSE;
            known.extend(new);
            is_row && known.len() <= MAX_SYMBOLS
        };
        let rows = run.iter().take_while(goes_on).count();
        let end = run[..rows]
            .iter()
            .rposition(is_edge)
            .map_or(1, |last| last + 1);
        blocks.extend((end > 2).then(|| &run[..end]));
        run = &run[end..];
    }
    blocks
}

/// The parts of `run` whose rows are equally long. Where none is, all of it may be one board whose
/// rows have lost their last spaces, if it is no prose.
fn rectangles<'a, 'b>(run: &'b [Row<'a>]) -> Vec<&'b [Row<'a>]> {
    let parts = run.chunk_by(|a, b| a.symbols.len() == b.symbols.len());
    let mut parts: Vec<_> = parts.filter(|rows| rows.len() > 2).collect();
    let is_word = |symbol: &&str| symbol.contains(char::is_alphanumeric);
    if parts.is_empty() && !run.iter().any(|row| row.symbols.iter().any(is_word)) {
        parts.push(run);
    }
    parts
}

impl Drawing {
    pub(super) fn kinds(&self) -> impl Iterator<Item = u8> {
        (0..MAX_SYMBOLS as u8).filter(|symbol| self.cells.contains(symbol))
    }

    /// Whether many cells are like the one beside or below them, as in a board and not in prose.
    fn is_patchy(&self) -> bool {
        const FEWEST_PERCENT: usize = 25;
        let is_own = |cell: usize| self.cells[cell] != ADDED_WALL;
        // Short rows are filled with blanks, which would make any text patchy.
        let rows = self.cells.chunks(self.grid.columns.count);
        let is_ragged =
            self.cells[0] != ADDED_WALL && rows.into_iter().any(|row| row.ends_with(&[BLANK]));
        let is_counted = |&cell: &usize| is_own(cell) && !(is_ragged && self.cells[cell] == BLANK);
        let (mut pairs, mut alike) = (0, 0);
        for cell in (0..self.cells.len()).filter(is_counted) {
            for next in self.grid.neighbours(cell).filter(is_counted) {
                pairs += 1;
                alike += usize::from(self.cells[cell] == self.cells[next]);
            }
        }
        100 * alike >= FEWEST_PERCENT * pairs
    }

    /// Whether these walls are most of the drawing, and one symbol lines all that they enclose.
    /// Then that is likely the wall, and they the background.
    pub(super) fn is_lined(&self, is_wall: &[bool; MAX_SYMBOLS], enclosed: &[usize]) -> bool {
        let is_wall = |cell: usize| is_wall[usize::from(self.cells[cell])];
        let mut is_outer = vec![false; self.cells.len()];
        let border = (0..self.cells.len()).filter(|&cell| self.grid.is_border(cell));
        let outer = (self.grid).flood(border, |cell| {
            is_wall(cell) && !replace(&mut is_outer[cell], true)
        });
        let is_on_rim = |&&cell: &&usize| self.grid.sides(cell).into_iter().any(|it| is_outer[it]);
        let rim = enclosed.iter().filter(is_on_rim);
        let mut lining = rim.map(|&cell| self.cells[cell]);
        let first = lining.next();
        2 * outer.len() > self.cells.len() && lining.all(|symbol| Some(symbol) == first)
    }

    /// The first and the last symbol of each row, and all those of the first and the last row.
    pub(super) fn outline(&self) -> [bool; MAX_SYMBOLS] {
        let mut is_on = [false; MAX_SYMBOLS];
        let rows = self.cells.chunks(self.grid.columns.count);
        for (y, row) in rows.enumerate() {
            let drawn = row.iter().filter(|&&symbol| symbol != BLANK);
            let is_edge = y == 0 || y + 1 == self.grid.rows.count;
            let ends = drawn
                .clone()
                .next()
                .into_iter()
                .chain(drawn.clone().next_back());
            (ends.chain(drawn.filter(|_| is_edge))).for_each(|&it| is_on[usize::from(it)] = true);
        }
        is_on
    }

    /// The cells that these walls enclose.
    pub(super) fn enclosed(&self, is_wall: &[bool; MAX_SYMBOLS]) -> Vec<usize> {
        let mut is_out: Vec<bool> = (self.cells.iter())
            .map(|&it| is_wall[usize::from(it)])
            .collect();
        let border = (0..self.cells.len()).filter(|&cell| self.grid.is_border(cell));
        self.grid
            .flood(border, |cell| !replace(&mut is_out[cell], true));
        (0..self.cells.len())
            .filter(|&cell| !is_out[cell])
            .collect()
    }

    pub(super) fn reading(&self, labels: &[Option<Label>]) -> Reading {
        let guess = |&group: &u8| Guess {
            label: labels[usize::from(group)].unwrap_or(Label::Floor),
            group,
            is_doubtful: false,
        };
        Reading {
            grid: self.grid,
            corners: None,
            cells: self.cells.iter().map(guess).collect(),
        }
    }
}
