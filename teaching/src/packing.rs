//! The orders in which the goals of a small level can be packed.

use alloc::{collections::BTreeSet, vec::Vec};

use sokoscope_core::level::{Cell, Level};

use crate::puzzle::Puzzle;

/// For every solution, the goals in the order in which they get the box that stays there. A box
/// that never moves is in no order. `None` if the level is too large to search completely.
pub fn packing_orders(level: &Level) -> Option<Vec<Vec<Cell>>> {
    let mut puzzle = Puzzle::new(level)?;
    let (mut seen, mut orders) = (BTreeSet::new(), Vec::new());
    // A position, the goals whose boxes stay for good, and the boxes that have not yet moved.
    let start = level.start();
    let mut open = Vec::from([(start.clone(), Vec::new(), Vec::from_iter(start.boxes()))]);
    while let Some((position, packed, unmoved)) = open.pop() {
        let is_whole = packed.len() + unmoved.len() == start.boxes().len();
        if is_whole && level.is_solved(&position) && !orders.contains(&packed) {
            orders.push(packed.clone());
        }
        for (push, after) in puzzle.pushes(&position) {
            if packed.contains(&push.from) || puzzle.fewest_pushes(&after).is_none() {
                continue;
            }
            let unmoved = Vec::from_iter(unmoved.iter().copied().filter(|&at| at != push.from));
            let stays = (level.is_goal(push.to())).then(|| [&packed[..], &[push.to()]].concat());
            for packed in stays.into_iter().chain([packed.clone()]) {
                if seen.insert((level.xsb(&after), packed.clone(), unmoved.clone())) {
                    open.push((after.clone(), packed, unmoved.clone()));
                }
            }
        }
    }
    (!puzzle.has_failed).then_some(orders)
}

#[cfg(test)]
mod tests {
    use alloc::{string::String, string::ToString};

    use super::*;
    use crate::testing::level;

    fn orders(rows: &str) -> BTreeSet<String> {
        let orders = packing_orders(&level(rows)).unwrap();
        let words = |order: &Vec<Cell>| Vec::from_iter(order.iter().map(Cell::to_string)).join(" ");
        orders.iter().map(words).collect()
    }

    #[test]
    fn every_order_of_every_solution_is_found_and_no_other() {
        for (rows, wanted) in [
            ("#######|#.$@$.#|#######", &["B2 F2", "F2 B2"][..]),
            ("########|#    ###|# $ $..#|#@   ###|########", &["G3 F3"]),
            ("######|#*@$.#|######", &["E2"]),
            ("######|#$@ .#|######", &[]),
        ] {
            assert_eq!(Vec::from_iter(orders(rows)), wanted, "{rows}");
        }
    }
}
