//! Levels that are turned or mirrored copies of each other.

use crate::kit::mix::mix;
use crate::level::{Cell, Direction, Level, Moves};

/// A number that is the same for turned or mirrored copies of a level, whatever is drawn where the
/// player cannot go, and that all but surely differs otherwise.
pub fn likeness(level: &Level) -> u64 {
    hashes(level).into_iter().fold(u64::MAX, u64::min)
}

/// `moves` of the level `from` as they are made on `to`, replayed. `None` unless the two are copies.
pub fn carry_over(moves: &Moves, from: &Level, to: &Level) -> Option<Moves> {
    let upright = hashes(to)[0];
    let orientation = hashes(from).iter().position(|&hash| hash == upright)?;
    // A step is turned as the middle of three by three cells sees it.
    let (middle, corner) = (Cell::new(1, 1), Cell::new(2, 2));
    let turned = Direction::ALL.map(|way| {
        let image = orient(orientation, middle.step(way), corner);
        Direction::ALL
            .into_iter()
            .find(|&way| middle.step(way) == image)
    });
    let directions = moves.directions().filter_map(|way| turned[way.index()]);
    Some(to.replay(directions).ok()?.moves)
}

/// A hash of the playable part in each orientation, the level's own first.
fn hashes(level: &Level) -> [u64; 8] {
    let (start, inside) = (
        level.start(),
        level.cells().filter(|&at| level.is_inside(at)),
    );
    let (mut first, mut last) = (start.player(), start.player());
    for Cell { row, column } in inside.clone() {
        first = Cell::new(first.row.min(row), first.column.min(column));
        last = Cell::new(last.row.max(row), last.column.max(column));
    }
    let within = |cell: Cell| Cell::new(cell.row - first.row, cell.column - first.column);
    // A box that is walled off from its goal is no decoration: it makes the level unsolvable.
    let is_stray = |at| !level.is_inside(at) && level.is_goal(at) != start.has_box(at);
    let mut hashes = [u64::from(level.cells().any(is_stray)); 8];
    for cell in inside {
        let contents = [
            level.is_goal(cell),
            start.has_box(cell),
            cell == start.player(),
        ];
        let [goal, loaded, player] = contents.map(u8::from);
        for (orientation, hash) in hashes.iter_mut().enumerate() {
            let Cell { row, column } = orient(orientation, within(cell), within(last));
            *hash ^= mix(u64::from_le_bytes([
                row, column, goal, loaded, player, 0, 0, 0,
            ]));
        }
    }
    hashes
}

/// The bits of `orientation` flip the rows, flip the columns, and then swap the two, in a rectangle
/// whose last cell is `corner`.
fn orient(orientation: usize, Cell { row, column }: Cell, corner: Cell) -> Cell {
    let row = [row, corner.row - row][orientation & 1];
    let column = [column, corner.column - column][orientation >> 1 & 1];
    [Cell::new(row, column), Cell::new(column, row)][orientation >> 2]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{clumsy_solution, level, random_level};

    #[test]
    fn every_copy_has_the_same_likeness_and_shares_the_solutions() {
        for seed in 0..60 {
            let original = random_level(seed);
            let (solution, mut copy) = (clumsy_solution(&original, seed), original.clone());
            for turn in 0..8 {
                copy = if turn == 4 {
                    copy.mirrored()
                } else {
                    copy.rotated()
                };
                assert_eq!(likeness(&copy), likeness(&original), "seed {seed}");
                if let Some(moves) = &solution {
                    let carried = carry_over(moves, &original, &copy).unwrap();
                    assert!(copy.replay(carried.directions()).unwrap().solved);
                    assert_eq!(carried.len(), moves.len());
                }
            }
        }
    }

    #[test]
    fn decoration_does_not_count_but_all_that_is_played_does() {
        let plain = level("######|#@ $.#|######");
        let decorated = level("  ###|  #*#|  ####| #.$ @#|  ####");
        assert_eq!(likeness(&decorated), likeness(&plain));
        for rows in [
            "######|# @$.#|######",
            "######|#@$ .#|######",
            "#######|#@ $. #|#######",
            "######|#@ $.#|######|#$#.#",
        ] {
            assert_ne!(likeness(&level(rows)), likeness(&plain), "{rows}");
            assert_eq!(carry_over(&Moves::default(), &plain, &level(rows)), None);
        }
    }
}
