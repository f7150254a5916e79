//! The shortest solutions against an independent solver's, and the bounds against known solutions.

use std::fs;

use sokoscope_core::format::replay;
use sokoscope_core::level::Level;
use sokoscope_core::optimize::{Optimizer, Prefer};
use sokoscope_core::solve::{Goal, Options, Solver, Status};

use crate::{cavepacker, collection, corpus};

const SLICE: u64 = 100_000;

/// A solver that has ended, or has been stepped `slices` times.
fn run(level: &Level, goal: Goal, slices: usize) -> Solver {
    let mut options = Options::default();
    options.goal = goal;
    let mut solver = Solver::new(level, &options);
    (0..slices).find(|_| solver.step(SLICE) != Status::Running);
    solver
}

fn levels(set: &str) -> Vec<Level> {
    let collection = collection(&corpus(&format!("levels/{set}.xsb")));
    let entries = collection.entries().iter();
    entries.map(|entry| entry.level().unwrap()).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn push_optima_equal_the_baseline() {
    let baseline = fs::read_to_string(corpus("baselines/optimal.csv")).unwrap();
    let (mut rows, mut proved) = (0, 0);
    for set in ["Microban_155", "Microban_II_135"] {
        let levels = levels(set);
        for line in baseline.lines() {
            let Some(row) = line.strip_prefix(&format!("{set},")) else {
                continue;
            };
            let (number, pushes) = row.split_once(',').unwrap();
            let pushes: usize = pushes.parse().unwrap();
            let level = &levels[number.parse::<usize>().unwrap() - 1];
            let solver = run(level, Goal::Pushes, 60);
            assert!(solver.lower_bound().unwrap() <= pushes, "{line}");
            if solver.status() == Status::Solved {
                assert_eq!(solver.solution().unwrap().pushes(), pushes, "{line}");
                proved += 1;
            }
            rows += 1;
        }
    }
    assert!(proved * 10 > rows * 9, "{proved} of {rows}");
}

#[test]
#[ignore = "needs the corpus"]
fn xsokoban_optima_do_not_depend_on_the_way_the_board_faces() {
    let levels = levels("XSokoban_90");
    for number in [2, 3, 4, 6, 17, 38, 57, 60, 65, 80] {
        let level = &levels[number - 1];
        let pushes = [level.clone(), level.rotated().mirrored()].map(|level| {
            let solver = run(&level, Goal::Pushes, 1000);
            assert_eq!(solver.optimal(), Some(Goal::Pushes), "{number}");
            solver.lower_bound()
        });
        assert_eq!(pushes[0], pushes[1], "{number}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn bounds_meet_the_known_solutions_where_the_goal_area_wastes_pushes() {
    let known = cavepacker();
    for number in [14, 44, 47, 71, 86] {
        let name = format!("xsokoban{number:04}.sok");
        let (path, lurd) = known.iter().find(|it| it.0.ends_with(&name)).unwrap();
        let level = collection(path).entries()[0].level().unwrap();
        let pushes = replay(&level, lurd).unwrap().moves.pushes();
        let solver = run(&level, Goal::Pushes, 5000);
        assert_eq!(solver.optimal(), Some(Goal::Pushes), "{number}");
        assert_eq!(solver.lower_bound(), Some(pushes), "{number}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_slices_change_neither_the_solution_nor_the_counts() {
    let level = &levels("XSokoban_90")[4];
    let sliced = run(level, Goal::Pushes, usize::MAX);
    let mut whole = run(level, Goal::Pushes, 0);
    assert_eq!(whole.step(u64::MAX), Status::Solved);
    assert_eq!(whole.solution(), sliced.solution());
    assert_eq!(whole.counts(), sliced.counts());
}

#[test]
#[ignore = "needs the corpus"]
fn known_solutions_stay_above_the_bounds_and_only_get_shorter() {
    for (at, (path, lurd)) in cavepacker().iter().step_by(41).enumerate() {
        let level = collection(path).entries()[0].level().unwrap();
        let known = replay(&level, lurd).unwrap().moves;
        let prefer = Prefer::ALL[at % 2];
        let mut optimizer = Optimizer::new(&level, known.directions(), prefer, 1 << 26).unwrap();
        (0..30).find(|_| !optimizer.step(SLICE));
        let (goal, best) = (prefer.goal(), optimizer.solution());
        assert!(level.replay(best.directions()).unwrap().solved);
        assert!(goal.cost(best) <= goal.cost(&known), "{}", path.display());
        let bound = run(&level, goal, 30).lower_bound();
        assert!(bound <= Some(goal.cost(best).0), "{}", path.display());
    }
}
