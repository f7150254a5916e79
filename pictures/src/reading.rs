//! A board as it was read, and corrections to it.

use alloc::{string::String, vec, vec::Vec};
use core::mem::replace;

use super::grid::Grid;
use super::label::Label;
use super::quad::Quad;
use sokoscope_core::level::{Cell, Level, LevelError};

/// What was made of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Guess {
    /// What the cell shows.
    pub label: Label,
    /// A number that it shares with the cells that look like it.
    pub group: u8,
    /// Whether it may well show something else.
    pub is_doubtful: bool,
}

/// A label for every cell of a grid. It need not be a valid level.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Reading {
    /// Where the cells lie in the picture, or in a photo once it is flattened.
    pub grid: Grid,
    /// Where that grid lies in the photo.
    pub corners: Option<Quad>,
    /// The cells, in reading order.
    pub cells: Vec<Guess>,
}

impl Reading {
    /// Where the board lies in the picture.
    pub fn outline(&self) -> Quad {
        self.corners.unwrap_or(Quad::around(&self.grid))
    }

    /// The columns and the rows.
    pub fn counts(&self) -> [usize; 2] {
        [self.grid.columns.count, self.grid.rows.count]
    }

    /// The point of the picture that lies so many cells across and down.
    pub fn point(&self, cells: [f32; 2]) -> [f32; 2] {
        (self.outline()).at([0, 1].map(|axis| cells[axis] / self.counts()[axis] as f32))
    }

    /// The cell that holds a point of the picture.
    pub fn cell_at(&self, point: [f32; 2]) -> Option<usize> {
        self.grid
            .cell_at(Quad::around(&self.grid).at(self.outline().locate(point)))
    }

    /// Gives `cell` a label. There is only one player, so the old one leaves its ground behind.
    pub fn relabel(&mut self, cell: usize, label: Label) {
        for old in &mut self.cells {
            if label.is_player() && old.label.is_player() {
                old.label = if old.label.is_goal() {
                    Label::Goal
                } else {
                    Label::Floor
                };
            }
        }
        self.cells[cell].label = label;
        self.cells[cell].is_doubtful = false;
    }

    /// Gives a label to `cell` and to all that look like it.
    pub fn relabel_alike(&mut self, cell: usize, label: Label) {
        let Guess {
            group, label: old, ..
        } = self.cells[cell];
        for other in 0..self.cells.len() {
            if !label.is_player()
                && (self.cells[other].group, self.cells[other].label) == (group, old)
            {
                self.relabel(other, label);
            }
        }
        self.relabel(cell, label);
    }

    /// Makes boxes goals, and goals boxes.
    pub fn swap(&mut self) {
        for cell in &mut self.cells {
            cell.label = match cell.label {
                Label::Box => Label::Goal,
                Label::Goal => Label::Box,
                _ => continue,
            };
            cell.is_doubtful = false;
        }
    }

    /// Whether the player, if there is one, can reach each cell when boxes are ignored.
    pub(super) fn reach(&self) -> Option<Vec<bool>> {
        let player = self.cells.iter().position(|cell| cell.label.is_player())?;
        let mut is_inside = vec![false; self.cells.len()];
        self.grid.flood([player], |cell| {
            self.cells[cell].label != Label::Wall && !replace(&mut is_inside[cell], true)
        });
        Some(is_inside)
    }

    /// Whether each cell is part of the board: within the player's reach, or a wall around or
    /// amid it. While there is no player, all are.
    pub fn extent(&self) -> Vec<bool> {
        let (grid, size) = (&self.grid, self.cells.len());
        let is_wall = |cell: usize| self.cells[cell].label == Label::Wall;
        let Some(is_inside) = self.reach() else {
            return vec![true; size];
        };
        let mut is_near = is_inside.clone();
        for cell in (0..size).filter(|&cell| is_inside[cell]) {
            let [column, row] = grid.place(cell);
            for y in row.saturating_sub(1)..grid.rows.count.min(row + 2) {
                let columns = column.saturating_sub(1)..grid.columns.count.min(column + 2);
                is_near[y * grid.columns.count..][columns].fill(true);
            }
        }
        let mut is_outside = vec![false; size];
        let border = (0..size).filter(|&cell| grid.is_border(cell));
        grid.flood(border, |cell| {
            !is_near[cell] && !replace(&mut is_outside[cell], true)
        });
        (0..size)
            .map(|cell| is_inside[cell] || is_wall(cell) && !is_outside[cell])
            .collect()
    }

    /// The board in XSB. Its rows and columns are the grid's.
    pub fn xsb(&self) -> String {
        let mut text = String::new();
        for (cell, is_part) in self.extent().into_iter().enumerate() {
            text.push(if is_part {
                self.cells[cell].label.symbol()
            } else {
                ' '
            });
            if (cell + 1) % self.grid.columns.count == 0 {
                text.truncate(text.trim_end_matches(' ').len());
                text.push('\n');
            }
        }
        text.truncate(text.trim_end().len());
        text
    }

    /// The level, or what keeps the board from being one.
    pub fn level(&self) -> Result<Level, LevelError> {
        Level::from_rows(self.xsb().split('\n'))
    }

    /// The doubtful cells of the board, with their labels.
    pub fn doubts(&self) -> Vec<(Cell, Label)> {
        let cells = self.cells.iter().zip(self.extent()).enumerate();
        let doubtful = cells.filter(|(_, (guess, is_part))| guess.is_doubtful && *is_part);
        let name = |cell| {
            let [column, row] = self.grid.place(cell);
            Cell::new(row as u8, column as u8)
        };
        doubtful
            .map(|(cell, (guess, _))| (name(cell), guess.label))
            .collect()
    }
}
