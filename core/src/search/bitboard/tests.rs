//! The searches on bitboards against exhaustive search.

use super::*;
use crate::testing::{Oracle, level, random_level};

fn run(level: &Level, seed: u64, memory: usize) -> Option<Vec<Direction>> {
    let mut search = searches(level, DetectorSet::ALL, seed, &Budget::new(memory))?;
    while search.advance().0 == Step::Running {}
    search.take_solution()
}

fn solves(level: &Level, moves: Option<Vec<Direction>>) -> bool {
    moves.is_some_and(|moves| level.replay(moves).unwrap().solved)
}

#[test]
fn solves_exactly_the_solvable_levels() {
    let mut solved = 0;
    for seed in 0..1000 {
        let level = random_level(seed);
        if !level.is_solved(level.start()) {
            let is_solved = solves(&level, run(&level, seed % 3, 1 << 26));
            assert_eq!(is_solved, Oracle::new(&level).is_solvable(), "{seed}");
            solved += usize::from(is_solved);
        }
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn solves_across_words_in_every_orientation() {
    let mut rows = alloc::vec!["#                  #  #"; 14];
    (rows[0], rows[13]) = ("#######################", "#######################");
    rows[7] = "#     @   $ $$        #";
    rows[12] = "#            ...      #";
    let wide = level(&rows.join("|"));
    let turns = core::iter::successors(Some(wide), |level| Some(level.rotated()));
    for level in turns.take(4).flat_map(|level| [level.mirrored(), level]) {
        assert!(solves(&level, run(&level, 0, 1 << 26)));
        assert_eq!(run(&level, 0, 1 << 16), None);
    }
}
