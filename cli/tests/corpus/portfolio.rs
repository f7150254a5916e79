//! The search for any solution, on a fixed sample of public levels.

use sokoscope_core::level::Level;
use sokoscope_core::solve::{Options, Solver, Status};

use crate::{collection, corpus};

/// Many times what any level of the sample needs. It is work and not time, so load changes nothing.
const WORK: u64 = 500_000_000;

fn assert_solved(level: &Level, name: &str) {
    let mut solver = Solver::new(level, &Options::default());
    assert_eq!(solver.step(WORK), Status::Solved, "{name}");
    let directions = solver.solution().unwrap().directions();
    assert!(level.replay(directions).unwrap().solved, "{name}");
}

#[test]
#[ignore = "needs the corpus"]
fn every_sixth_xsokoban_level_is_solved_however_it_is_turned() {
    let collection = collection(&corpus("levels/XSokoban_90.xsb"));
    for entry in collection.entries().iter().skip(2).step_by(6) {
        let level = entry.level().unwrap();
        for level in [&level, &level.rotated().mirrored()] {
            assert_solved(level, &format!("XSokoban {}", entry.number()));
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_first_150_microban_levels_are_solved() {
    let collection = collection(&corpus("levels/Microban_155.xsb"));
    for entry in &collection.entries()[..150] {
        assert_solved(
            &entry.level().unwrap(),
            &format!("Microban {}", entry.number()),
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn easy_levels_of_great_size_take_nearly_the_fewest_pushes() {
    for name in ["chain64", "one-turn", "room1000", "warehouse200"] {
        let collection = collection(&corpus(&format!("large/{name}.xsb")));
        let level = collection.entries()[0].level().unwrap();
        for level in [&level, &level.rotated().mirrored()] {
            let mut solver = Solver::new(level, &Options::default());
            assert_eq!(solver.step(WORK / 10), Status::Solved, "{name}");
            let (pushes, bound) = (solver.solution().unwrap().pushes(), solver.lower_bound());
            assert!(2 * pushes <= 3 * bound.unwrap(), "{name}: {pushes}");
        }
    }
}
