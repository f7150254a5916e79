//! Finds every minimal dead pattern of the window by exhaustive search.

use alloc::{vec, vec::Vec};

use super::Pattern;
use super::escapes::Escapes;
use super::window::{Cells, OUTSIDE, SETS, each, edge, flood, images, shift};
use crate::level::Direction;

/// The patterns of two or more boxes that can never all leave the window when the player starts
/// outside it, and could with any wall or box fewer. One stands for all its eight images.
pub(super) fn minimal_patterns() -> Vec<Pattern> {
    // For each set of boxes, the least sets of walls known to make it dead.
    let mut known: Vec<Vec<Cells>> = vec![Vec::new(); SETS];
    let mut patterns = Vec::new();
    let mut wall_sets: Vec<Cells> = (0..=Cells::MAX)
        .filter(|&walls| images(walls).iter().all(|&image| image >= walls))
        .filter(|&walls| flood(0, !walls) as Cells == !walls)
        .collect();
    wall_sets.sort_by_key(|walls| walls.count_ones());
    for walls in wall_sets {
        for boxes in Escapes::solve(walls).minimal_dead_sets() {
            let is_new = |&fewer: &Cells| fewer & !walls != 0;
            if boxes.count_ones() > 1 && known[usize::from(boxes)].iter().all(is_new) {
                for (walls, boxes) in images(walls).into_iter().zip(images(boxes)) {
                    known[usize::from(boxes)].push(walls);
                }
                patterns.push(Pattern {
                    walls,
                    boxes,
                    range: range(walls, boxes),
                });
            }
        }
    }
    patterns
}

/// Every cell on which a box of a dead pattern can come to stand, and perhaps more.
fn range(walls: Cells, boxes: Cells) -> Cells {
    /// Boxes with more freedom than this get almost everywhere.
    const MOST_STATES: usize = 60;
    let mut states = vec![(boxes, flood(0, !walls & !boxes))];
    let mut head = 0;
    while let Some(&(boxes, region)) = states.get(head) {
        if states.len() > MOST_STATES {
            return !walls;
        }
        head += 1;
        for direction in Direction::ALL {
            let back = direction.opposite();
            let from_outside = if region & OUTSIDE != 0 { edge(back) } else { 0 };
            let within_reach = shift(region as Cells, direction) | from_outside;
            let has_room = shift(!walls & !boxes, back) | edge(direction);
            for pushed in each(boxes & within_reach & has_room) {
                let after = boxes ^ pushed | shift(pushed, direction);
                let state = (after, flood(pushed, !walls & !after));
                if !states.contains(&state) {
                    states.push(state);
                }
            }
        }
    }
    states.iter().fold(0, |range, &(boxes, _)| range | boxes)
}
