use alloc::{string::ToString, vec::Vec};

use super::shortener::Shortener;
use super::*;
use crate::kit::budget::Budget;
use crate::level::{Direction, Level, Moves};
use crate::search::Goal;
use crate::solve::Options;
use crate::testing::{Oracle, level, random_level_within, solve};

fn directions(lurd: &str) -> impl Iterator<Item = Direction> {
    lurd.chars().filter_map(Direction::from_letter)
}

/// A solution that starts with a random walk, if that leaves the level solvable.
fn clumsy(level: &Level, seed: u64) -> Option<Moves> {
    let (mut random, mut position) = (fastrand::Rng::with_seed(seed), level.start().clone());
    let tries = (0..30).map(|_| Direction::ALL[random.usize(..4)]);
    let mut moves: Vec<_> = tries
        .filter(|&way| level.play(&mut position, way).is_some())
        .collect();
    let solver = solve(&level.with_position(&position).ok()?, &Options::default());
    moves.extend(solver.solution()?.directions());
    Some(level.replay(moves).unwrap().moves)
}

/// What local improvement alone makes of `moves`, each result checked on the way.
fn shortened(level: &Level, mut moves: Moves, goal: Goal) -> Moves {
    let mut shortener = Shortener::new(level, goal, &Budget::new(1 << 26));
    shortener.start(&moves);
    while !shortener.is_idle() {
        if let Some(found) = shortener.step(1000) {
            let replay = level.replay(found).unwrap();
            assert!(replay.solved && goal.cost(&replay.moves) < goal.cost(&moves));
            moves = replay.moves;
        }
    }
    moves
}

#[test]
fn clumsy_solutions_of_small_levels_become_optimal() {
    let (mut cases, mut met_locally) = (0, 0);
    for seed in 0..400 {
        let level = random_level_within(seed, 5, 4);
        let Some(moves) = clumsy(&level, seed) else {
            continue;
        };
        let prefer = Prefer::ALL[seed as usize % 2];
        let (goal, best) = (prefer.goal(), Oracle::new(&level).best(prefer.goal()));
        let mut optimizer = Optimizer::new(&level, moves.directions(), prefer, 1 << 26).unwrap();
        while optimizer.step(100_000) {}
        assert_eq!(Some(goal.cost(optimizer.solution())), best, "{seed}");
        assert_eq!(optimizer.optimal(), Some(goal));
        cases += 1;
        met_locally += usize::from(Some(goal.cost(&shortened(&level, moves, goal))) == best);
    }
    assert!(
        cases > 50 && met_locally * 10 >= cases * 9,
        "{met_locally} of {cases}"
    );
}

#[test]
fn pushes_are_reordered_across_many_boxes() {
    // More boxes than any exact pass takes, pushed from both ends of the row in turn.
    let (wall, goals, boxes) = ("#".repeat(14), ".".repeat(12), "$".repeat(12));
    let level = level(&alloc::format!(
        "{wall}|#{goals}#|#{boxes}#|#@           #|{wall}"
    ));
    let walk = |turn: usize| ["r", "l"][turn % 2].repeat(11 - turn) + "Ud";
    let lurd = (0..11)
        .map(walk)
        .fold("Ud".to_string(), |all, more| all + &more);
    let moves = level.replay(directions(&lurd)).unwrap().moves;
    let best = shortened(&level, moves, Goal::MovesPushes);
    assert_eq!(best.to_string(), "Udr".repeat(11) + "U");
}

#[test]
fn a_million_moves_are_tidied_in_little_memory() {
    let level = level("#######|#     #|#@$  .#|#     #|#######");
    let lurd = "RurrdLulld".repeat(99_999) + "RRR";
    let mut optimizer = Optimizer::new(&level, directions(&lurd), Prefer::Moves, 1 << 17).unwrap();
    while optimizer.step(1_000_000) {}
    assert_eq!(optimizer.solution().to_string(), "RRR");
}

#[test]
fn faults_name_their_move() {
    let level = level("######|#@ $.#|######");
    let fault = |lurd| Optimizer::new(&level, directions(lurd), Prefer::Pushes, 1 << 20).err();
    let message = |lurd| fault(lurd).unwrap().to_string();
    assert_eq!(message("ru"), "move 2 (u) is blocked by a wall");
    assert!(message("r").contains("after move 1 with 1 box off goal"));
    assert!(fault("rR").is_none());
}
