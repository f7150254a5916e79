//! The arrow along which a box will go.

use std::collections::BTreeSet;
use std::fmt::Write;

use sokoscope_core::level::Cell;

/// A route that comes back over itself keeps this far to its right, in cells, like traffic.
const LANE: f32 = 0.13;
/// The arrowhead's length and half of its width, and how far its tip reaches past the last centre.
const HEAD: (f32, f32, f32) = (0.34, 0.22, 0.2);

/// The paths of the line and of the arrowhead, unless `cells` are fewer than two.
pub fn paths(cells: &[Cell]) -> Option<[String; 2]> {
    let is_retraced = BTreeSet::from_iter(cells).len() < cells.len();
    let lane = if is_retraced { LANE } else { 0.0 };
    let centre = |cell: Cell| (f32::from(cell.column) + 0.5, f32::from(cell.row) + 0.5);
    let heading = |pair: &[Cell]| {
        let (from, to) = (centre(pair[0]), centre(pair[1]));
        (to.0 - from.0, to.1 - from.1)
    };
    // The point `ahead` of a cell's centre and to the `right` of it.
    let point = |cell: Cell, (dx, dy): (f32, f32), ahead: f32, right: f32| {
        let (x, y) = centre(cell);
        let hundredths = |value: f32| (value * 100.0).round() as i32;
        let (x, y) = (x + dx * ahead - dy * right, y + dy * ahead + dx * right);
        format!("{} {}", hundredths(x), hundredths(y))
    };
    let mut way = heading(cells.get(..2)?);
    let mut line = format!("M{}", point(cells[0], way, 0.0, lane));
    for pair in cells.windows(2) {
        let next = heading(pair);
        let turn = way.0 * next.1 - way.1 * next.0;
        if next != way {
            _ = write!(line, "L{}", point(pair[0], way, -turn * lane, lane));
        }
        if next != way && turn == 0.0 {
            _ = write!(line, "L{}", point(pair[0], next, 0.0, lane));
        }
        way = next;
    }
    let (length, half, tip) = HEAD;
    let end = |ahead, right| point(cells[cells.len() - 1], way, ahead, lane + right);
    let base = tip - length;
    _ = write!(line, "L{}", end(base, 0.0));
    let head = format!(
        "M{}L{}L{}z",
        end(tip, 0.0),
        end(base, half),
        end(base, -half)
    );
    Some([line, head])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(cells: &[(u8, u8)]) -> Option<String> {
        let cells: Vec<_> = cells.iter().map(|&(row, at)| Cell::new(row, at)).collect();
        paths(&cells).map(|[line, _]| line)
    }

    #[test]
    fn a_route_bends_at_its_corners_and_comes_back_in_another_lane() {
        assert_eq!(line(&[(1, 1)]), None);
        let bent = line(&[(1, 1), (1, 2), (1, 3), (2, 3)]);
        assert_eq!(bent.unwrap(), "M150 150L350 150L350 236");
        let back = line(&[(1, 1), (1, 2), (1, 1)]);
        assert_eq!(back.unwrap(), "M150 163L250 163L250 137L164 137");
    }
}
