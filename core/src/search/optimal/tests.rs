use super::*;
use crate::deadlock::DetectorSet;
use crate::kit::budget::Budget;
use crate::level::Level;
use crate::search::{Goal, Search, Step};
use crate::testing::{Oracle, random_level};

/// The counts of a cost that `goal` promises to minimise.
fn promised(goal: Goal, (first, second): (usize, usize)) -> (usize, usize) {
    match goal {
        Goal::Any => (0, 0),
        Goal::Pushes | Goal::Moves => (first, 0),
        _ => (first, second),
    }
}

fn finish(level: &Level, goal: Goal, mut search: AStar) -> Option<(usize, usize)> {
    let step = search.step(u64::MAX);
    let Some(directions) = search.take_solution() else {
        assert_eq!(step, Step::Unsolvable);
        return None;
    };
    let replay = level.replay(directions).unwrap();
    assert!(replay.solved && step == Step::Solved);
    assert!(search.lower_bound().unwrap() as usize <= goal.cost(&replay.moves).0);
    Some(promised(goal, goal.cost(&replay.moves)))
}

#[test]
fn both_directions_agree_with_unpruned_search() {
    let budget = Budget::new(1 << 26);
    for seed in 0..2000 {
        let level = random_level(seed);
        let oracle = Oracle::new(&level);
        for &goal in Goal::ALL {
            let best = oracle.best(goal).map(|cost| promised(goal, cost));
            let forward = AStar::new(&level, goal, DetectorSet::ALL, None, &budget);
            assert_eq!(finish(&level, goal, forward), best, "{seed} {goal:?}");
            let backward = AStar::backward(&level, goal, &budget);
            assert_eq!(finish(&level, goal, backward), best, "{seed} {goal:?}");
        }
    }
}
