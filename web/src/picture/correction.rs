//! What the user has said of a picture. It is tied to places in the picture, and so outlasts the
//! reading and the grid on which it was said.

use std::ops::Range;

use sokoscope_pictures::{Label, Reading};

/// The ratios between two sizes that may be meant for the same cells.
const SAME_SIZE: Range<f32> = 0.8..1.25;

/// The cells that one tap or swap relabelled or confirmed.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    /// The width and height of a cell.
    size: [f32; 2],
    /// The middle of each.
    labels: Vec<([f32; 2], Label)>,
}

fn cell_size(reading: &Reading) -> [f32; 2] {
    let size = reading.outline().size();
    [0, 1].map(|axis| size[axis] / reading.counts()[axis] as f32)
}

impl Correction {
    /// What turned one reading into the other, if anything did.
    pub fn between(before: &Reading, after: &Reading) -> Option<Self> {
        let middle = |cell| after.point(after.grid.place(cell).map(|at| at as f32 + 0.5));
        let changed =
            (0..after.cells.len()).filter(|&cell| before.cells[cell] != after.cells[cell]);
        let labels: Vec<_> = changed
            .map(|cell| (middle(cell), after.cells[cell].label))
            .collect();
        let size = cell_size(after);
        (!labels.is_empty()).then_some(Self { size, labels })
    }

    /// It says nothing of cells of another size.
    pub fn apply(&self, reading: &mut Reading) {
        let size = cell_size(reading);
        let is_alike = (0..2).all(|axis| SAME_SIZE.contains(&(size[axis] / self.size[axis])));
        for &(point, label) in self.labels.iter().filter(|_| is_alike) {
            if let Some(cell) = reading.cell_at(point) {
                reading.relabel(cell, label);
            }
        }
    }
}
