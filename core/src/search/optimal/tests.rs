use alloc::{string::String, sync::Arc, vec::Vec};

use super::variants::{Greedy, Optimal};
use super::*;
use crate::bound::Conflicts;
use crate::deadlock::DetectorSet;
use crate::geometry::{Board, Motion};
use crate::kit::budget::Budget;
use crate::level::Level;
use crate::search::{self, Goal, bidirectional};
use crate::testing::{Oracle, level, random_level, random_level_within};

/// The counts of a cost that `goal` promises to minimise.
fn promised(goal: Goal, (first, second): (usize, usize)) -> (usize, usize) {
    match goal {
        Goal::Any => (0, 0),
        Goal::Pushes | Goal::Moves => (first, 0),
        _ => (first, second),
    }
}

/// The promised counts of the solution, or `None` for a proof that there is none.
fn finish(level: &Level, goal: Goal, search: impl Search) -> Option<(usize, usize)> {
    finish_on(Blackboard::new(level, goal, &budget()), search)
}

fn finish_on(mut shared: Blackboard, mut search: impl Search) -> Option<(usize, usize)> {
    let step = search::finish(&mut search, &mut shared);
    let cost = shared.incumbent().map(|moves| shared.goal.cost(moves));
    assert_eq!(step, cost.map_or(Step::Unsolvable, |_| Step::Solved));
    assert!(shared.lower_bound().unwrap() as usize <= cost?.0);
    Some(promised(shared.goal, cost?))
}

fn budget() -> Budget {
    Budget::new(1 << 26)
}

fn forward(level: &Level, goal: Goal) -> Space {
    Space::forward(level, goal, DetectorSet::ALL, None, &budget())
}

fn both_ways(level: &Level, goal: Goal) -> [Space; 2] {
    [
        forward(level, goal),
        Space::backward(level, goal, &budget()),
    ]
}

/// The conflicts of up to `size` boxes.
fn conflicts(level: &Level, motion: Motion, size: usize) -> Option<Arc<Conflicts>> {
    let mut finder = ConflictFinder::new(&Board::reduced(level), motion, &Budget::new(1 << 26))?;
    let sizes = core::iter::from_fn(|| finder.run(u64::MAX));
    sizes.take(size).last()
}

#[test]
fn both_directions_agree_with_unpruned_search() {
    for seed in 0..2000 {
        let level = random_level(seed);
        let oracle = Oracle::new(&level);
        for &goal in Goal::ALL {
            let best = oracle.best(goal).map(|cost| promised(goal, cost));
            for space in both_ways(&level, goal) {
                let found = match goal {
                    Goal::Any => finish(&level, goal, AStar::new(space, Greedy, &budget())),
                    _ => finish(&level, goal, AStar::new(space, Optimal, &budget())),
                };
                assert_eq!(found, best, "{seed}");
            }
            if goal.counts_moves_first() {
                let meeting = astar::Meeting::new(both_ways(&level, goal), &budget());
                assert_eq!(finish(&level, goal, meeting), best, "{seed}");
            }
        }
    }
}

#[test]
fn walks_between_up_to_seven_boxes_are_not_overcounted() {
    for seed in 0..150 {
        let (level, goal) = (random_level_within(seed, 5, 7), Goal::MovesPushes);
        let best = Oracle::new(&level).best(goal);
        for space in both_ways(&level, goal) {
            let search = AStar::new(space, Optimal, &budget());
            assert_eq!(finish(&level, goal, search), best, "{seed}");
        }
    }
}

#[test]
fn dead_sets_from_feature_space_search_keep_the_optimum() {
    let mut taught = 0;
    for seed in 0..400 {
        let (level, goal) = (
            random_level_within(seed, 5, 7),
            Goal::ALL[1 + seed as usize % 4],
        );
        let taught_by = &mut Blackboard::plain(&level);
        for number in 0..4 {
            if let Ok(mut it) =
                bidirectional::start(&level, None, DetectorSet::ALL, number, None, &budget())
            {
                (0..50).all(|_| it.step(taught_by) == Step::Running);
            }
        }
        let sets = taught_by.dead_sets.exchange([]);
        if sets.is_empty() {
            continue;
        }
        taught += 1;
        let best = Oracle::new(&level)
            .best(goal)
            .map(|cost| promised(goal, cost));
        for mut space in both_ways(&level, goal) {
            space.make_learner();
            let mut search = AStar::new(space, Optimal, &budget());
            let mut shared = Blackboard::new(&level, goal, &budget());
            shared.dead_sets.join(&sets);
            search.report(Step::Running, &mut shared);
            assert_eq!(finish_on(shared, search), best, "{seed}");
        }
    }
    assert!(taught > 10, "{taught}");
}

#[test]
fn conflicts_and_shortcuts_keep_the_optimum() {
    let (mut raised, mut packed) = (0, 0);
    for seed in 0..700 {
        let level = random_level_within(seed, 5, 4);
        let (goal, size) = (Goal::ALL[1 + seed as usize % 4], 2 + seed as usize % 3);
        let oracle = Oracle::new(&level);
        let best = oracle.best(goal).map(|cost| promised(goal, cost));
        for (motion, space) in [Motion::Push, Motion::Pull]
            .into_iter()
            .zip(both_ways(&level, goal))
        {
            let mut search = AStar::new(space, Optimal, &budget());
            conflicts(&level, motion, size)
                .into_iter()
                .for_each(|it| search.learn(&it));
            assert_eq!(finish(&level, goal, search), best, "{seed} {motion:?}");
        }

        let fewest = oracle.best(Goal::Pushes).map(|cost| cost.0 as u32);
        let (Some(fewest), Some(conflicts)) = (fewest, conflicts(&level, Motion::Push, size))
        else {
            continue;
        };
        let space = forward(&level, Goal::Pushes);
        let mut vanishing = Vanishing::search(space, conflicts.potential(), 0, &budget());
        vanishing.learn(&conflicts);
        assert_ne!(vanishing.run(u64::MAX), Step::Unsolvable, "{seed}");
        assert!(vanishing.lower_bound() <= Some(fewest), "{seed}");
        raised += usize::from(vanishing.lower_bound() > conflicts.potential().start());
        let mut packing = GoalMacros::search(forward(&level, Goal::Pushes), &budget());
        packing.learn(&conflicts);
        assert_eq!(packing.run(u64::MAX), Step::GaveUp);
        if let Some(moves) = packing.take_solution() {
            assert!(level.replay(moves).unwrap().solved, "{seed}");
            packed += 1;
        }
    }
    assert!(raised > 10 && packed > 150, "{raised} {packed}");
}

/// The bound with which a partition ends, if there is reduced cost inside the goal area.
fn partitioned(level: &Level) -> Option<u32> {
    let conflicts = conflicts(level, Motion::Push, 1)?;
    let shared = &mut Blackboard::new(level, Goal::Pushes, &budget());
    let mut partition = Partition::new(level, DetectorSet::ALL, conflicts, &budget());
    match search::finish(&mut partition, shared) {
        Step::Unsolvable => Some(u32::MAX),
        _ => shared.lower_bound(),
    }
}

/// A goal room with one door, whose goals are drawn by lot, below a hall with the boxes.
fn goal_room(seed: u64) -> Level {
    let mut random = fastrand::Rng::with_seed(seed);
    let boxes = random.usize(2..=3);
    let mut scatter = |symbols: &str, len: usize| {
        let mut cells: Vec<char> = alloc::format!("{symbols:len$}").chars().collect();
        random.shuffle(&mut cells);
        let rows = cells.chunks(len / 3).map(String::from_iter);
        <[String; 3]>::try_from(rows.collect::<Vec<_>>()).unwrap()
    };
    let [a, b, c] = scatter(&(".".repeat(boxes) + "#"), 12);
    let [d, e, f] = scatter(&"$".repeat(boxes), 6);
    level(&alloc::format!(
        "######|#@   #|# {d} #|# {e} #|# {f} #|#    #|## ###|#    #|#{a}#|#{b}#|#{c}#|######"
    ))
}

#[test]
fn reduced_costs_inside_and_outside_the_goal_area_never_add_up_to_more_than_the_optimum() {
    let (mut bounded, mut raised) = (0, 0);
    for level in (0..600).map(goal_room) {
        if let Some(bound) = partitioned(&level)
            && let Some((fewest, _)) = Oracle::new(&level).best(Goal::Pushes)
        {
            assert!(bound as usize <= fewest, "{}", level.xsb(level.start()));
            let matching = conflicts(&level, Motion::Push, 1)
                .unwrap()
                .potential()
                .start();
            bounded += 1;
            raised += usize::from(Some(bound) > matching);
        }
    }
    assert!(bounded > 30 && raised > 30, "{bounded} {raised}");
}
