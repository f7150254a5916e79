//! Where cells lie in a picture.

use alloc::vec::Vec;
use core::ops::Range;

use libm::{ceilf, roundf};

use super::pixels::Crop;
use super::quad::Quad;

/// Equal cells along one axis, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Ruling {
    /// Where the first cell starts, which may be a little outside the picture.
    pub start: f32,
    /// The size of a cell.
    pub pitch: f32,
    /// The number of cells.
    pub count: usize,
}

impl Ruling {
    /// The cells of which a third or more lies in `pixels`, if one of them starts at `line`.
    pub(super) fn filling(pixels: &Range<usize>, line: f32, pitch: f32) -> Self {
        let first = ceilf((pixels.start as f32 - line) / pitch - 2.0 / 3.0);
        let start = line + first * pitch;
        let count = ((pixels.end as f32 - start) / pitch + 2.0 / 3.0) as usize;
        Self {
            start,
            pitch,
            count,
        }
    }

    /// Where the last cell ends.
    pub fn end(self) -> f32 {
        self.start + self.length()
    }

    /// The size of all cells together.
    pub fn length(self) -> f32 {
        self.pitch * self.count as f32
    }

    pub(super) fn part(self, cells: Range<usize>) -> Self {
        Self {
            start: self.start + self.pitch * cells.start as f32,
            count: cells.len(),
            ..self
        }
    }
}

/// The cells of a board. They are numbered in reading order, and need not be square.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Grid {
    /// From left to right.
    pub columns: Ruling,
    /// From top to bottom.
    pub rows: Ruling,
}

impl Grid {
    /// The upright grid of so many columns and rows that is nearest to `outline`.
    pub(super) fn within(Quad([a, b, c, d]): &Quad, counts: [usize; 2]) -> Self {
        let ruling = |start: f32, end: f32, count: usize| Ruling {
            start: start / 2.0,
            pitch: (end - start) / 2.0 / count as f32,
            count,
        };
        Self {
            columns: ruling(a[0] + d[0], b[0] + c[0], counts[0]),
            rows: ruling(a[1] + b[1], c[1] + d[1], counts[1]),
        }
    }

    /// The number of cells.
    pub fn size(&self) -> usize {
        self.columns.count * self.rows.count
    }

    /// The column and the row of a cell.
    pub fn place(&self, cell: usize) -> [usize; 2] {
        [cell % self.columns.count, cell / self.columns.count]
    }

    /// The cell that holds a point of the picture.
    pub fn cell_at(&self, [x, y]: [f32; 2]) -> Option<usize> {
        let along = |ruling: Ruling, at: f32| {
            let cells = (at - ruling.start) / ruling.pitch;
            (0.0..ruling.count as f32)
                .contains(&cells)
                .then_some(cells as usize)
        };
        Some(along(self.rows, y)? * self.columns.count + along(self.columns, x)?)
    }

    /// The point in the middle of a cell.
    pub fn middle(&self, cell: usize) -> [f32; 2] {
        let [column, row] = self.place(cell);
        [(self.columns, column), (self.rows, row)]
            .map(|(ruling, at)| ruling.start + ruling.pitch * (at as f32 + 0.5))
    }

    pub(super) fn is_border(&self, cell: usize) -> bool {
        let [column, row] = self.place(cell);
        column == 0 || row == 0 || column + 1 == self.columns.count || row + 1 == self.rows.count
    }

    /// The cells to the left, to the right, above and below one that is not on the border.
    pub(super) fn sides(&self, cell: usize) -> [usize; 4] {
        let width = self.columns.count;
        [cell - 1, cell + 1, cell - width, cell + width]
    }

    /// The cells that share a side with any cell.
    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let ([column, row], width) = (self.place(cell), self.columns.count);
        [
            (column > 0).then(|| cell - 1),
            (column + 1 < width).then(|| cell + 1),
            (row > 0).then(|| cell - width),
            (row + 1 < self.rows.count).then(|| cell + width),
        ]
        .into_iter()
        .flatten()
    }

    /// The cells that can be reached from `from` through those for which `enter` holds. It is
    /// asked about a cell again and again, so it should mark the cells that it lets in.
    pub(super) fn flood(
        &self,
        from: impl IntoIterator<Item = usize>,
        mut enter: impl FnMut(usize) -> bool,
    ) -> Vec<usize> {
        let mut cells: Vec<usize> = from.into_iter().filter(|&cell| enter(cell)).collect();
        let mut head = 0;
        while let Some(&cell) = cells.get(head) {
            cells.extend(self.neighbours(cell).filter(|&next| enter(next)));
            head += 1;
        }
        cells
    }

    /// The same lines, continued over all of `crop`.
    pub(super) fn over(&self, [columns, rows]: &Crop) -> Self {
        Self {
            columns: Ruling::filling(columns, self.columns.start, self.columns.pitch),
            rows: Ruling::filling(rows, self.rows.start, self.rows.pitch),
        }
    }

    /// Whether every line of this grid is within `share` of a cell from a line of `other`.
    pub(super) fn follows(&self, other: &Self, share: f32) -> bool {
        [(self.columns, other.columns), (self.rows, other.rows)]
            .into_iter()
            .all(|(mine, theirs)| {
                let first = roundf((mine.start - theirs.start) / theirs.pitch);
                let is_near = |line: f32, number: f32| {
                    ((line - theirs.start) / theirs.pitch - number).abs() < share
                };
                is_near(mine.start, first) && is_near(mine.end(), first + mine.count as f32)
            })
    }

    /// Whether it has room for a board, and cells that are large enough to see.
    pub(super) fn is_usable(&self) -> bool {
        let is_usable =
            |ruling: Ruling| ruling.count >= 3 && ruling.pitch >= 2.0 && ruling.end().is_finite();
        is_usable(self.columns) && is_usable(self.rows)
    }
}
