//! The order in which a board is best finished: the rows and columns furthest from the blank's
//! home first, since the blank need never go back to them.

use alloc::vec::Vec;

use super::Board;
use super::conflicts::AXES;

/// An outer row or column of what is left of the board.
pub(super) struct Edge {
    pub(super) cells: Vec<usize>,
    /// What leads from one of its cells to the next cell of the rest.
    pub(super) inward: isize,
}

/// The edges to take off in turn, each beginning near the end of the one before; and the three
/// cells that then remain in a square with the blank's home.
pub(super) fn outside_in(goal: &Board) -> (Vec<Edge>, Vec<usize>) {
    let (size, strides) = (goal.size(), [1, goal.size().width()]);
    let home = size.coordinates(goal.blank());
    // The columns and the rows that are left.
    let mut spans = [0..size.width(), 0..size.height()];
    let mut edges: Vec<Edge> = Vec::new();
    loop {
        let longest = spans[0].len().max(spans[1].len());
        let end = edges.last().and_then(|edge| edge.cells.last().copied());
        let ways = (AXES.into_iter())
            .filter(|&axis| longest > 2 && spans[axis].len() == longest)
            .flat_map(|axis| [(axis, false), (axis, true)]);
        let edge = |(axis, is_reversed): (usize, bool)| {
            let (first, last) = (spans[axis].start, spans[axis].end - 1);
            let (index, sign) = match home[axis] - first > last - home[axis] {
                true => (first, 1),
                false => (last, -1),
            };
            let cell = |place| index * strides[axis] + place * strides[1 - axis];
            let mut cells: Vec<_> = spans[1 - axis].clone().map(cell).collect();
            if is_reversed {
                cells.reverse();
            }
            let inward = sign * strides[axis] as isize;
            (axis, Edge { cells, inward })
        };
        let gap = |(_, edge): &(_, Edge)| size.distance(edge.cells[0], end.unwrap_or(goal.blank()));
        let Some((axis, edge)) = ways.map(edge).min_by_key(gap) else {
            break;
        };
        match edge.inward {
            1.. => spans[axis].start += 1,
            _ => spans[axis].end -= 1,
        }
        edges.push(edge);
    }
    let is_left = |&cell: &usize| {
        let [column, row] = size.coordinates(cell);
        spans[0].contains(&column) && spans[1].contains(&row) && cell != goal.blank()
    };
    (edges, (0..size.cells()).filter(is_left).collect())
}
