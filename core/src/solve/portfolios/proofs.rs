//! The portfolio that proves a solution the shortest, as soon as any lower bound meets it.

use core::ops::RangeInclusive;

use super::{Goal, Options, Portfolio, Row, Setup, Standing, started};
use crate::bound::ConflictFinder;
use crate::geometry::{Board, Motion};
use crate::kit::{budget::Budget, scheduler::ALONE};
use crate::search::optimal::variants::Optimal;
use crate::search::optimal::{AStar, GoalMacros, Layers, Meeting, Partition, Space, Vanishing};
use crate::search::{Blackboard, Started, Step};
use crate::work::MS;

/// Forward search runs alone for this long, which is all that most small levels need.
const HEAD_START: u64 = 5 * MS;
/// The search with the highest bound is the likeliest to finish the proof. Any other has one share.
const LEADER: u64 = 6;
/// A meeting is two searches, and where moves count first it is far stronger than one.
const MEETING: [u64; 2] = [6, 24];
/// Goal macros, the leader's conflicts and a partition that has yet to show its bound.
const HELPER: u64 = 4;
/// Breadth-first layers are the quickest way to the fewest moves up to the first number of
/// placements, and help up to the second. They run first of all, for as long as the smallest levels
/// need, and then with one of these shares.
const LAYERS_PLACEMENTS: [u64; 2] = [10_000_000_000, 1_000_000_000_000];
const LAYERS_HEAD_START: u64 = 2 * MS;
const LAYERS: [u64; 2] = [30, 3];
const LAYERS_MEMORY_PARTS: usize = 2;
/// The conflicts may take one part in this many of the memory.
const CONFLICT_PARTS: usize = 4;

const SEARCH: Row = Row {
    yields_memory: true,
    ..Row::PLAIN
};

const PROOFS: &[Row] = &[
    Row {
        share: |it| {
            on_moves(
                it,
                if it.member.work < LAYERS_HEAD_START {
                    ALONE
                } else {
                    LAYERS[0]
                },
            )
        },
        start: |it, shared| layers(it, shared, 0..=LAYERS_PLACEMENTS[0]),
        ..SEARCH
    },
    Row {
        share: |it| on_moves(it, LAYERS[1]),
        start: |it, shared| layers(it, shared, LAYERS_PLACEMENTS[0] + 1..=LAYERS_PLACEMENTS[1]),
        ..SEARCH
    },
    // These three know of the moves too, and can search the whole level to the end.
    Row {
        share: |it| {
            let is_new = it.member.work < HEAD_START;
            (it.options.role().searches_forward()).then(|| if is_new { ALONE } else { by_lead(it) })
        },
        start: forward,
        ..SEARCH
    },
    Row {
        share: |it| (it.options.role().searches_backward() && !meets(it)).then(|| by_lead(it)),
        start: |it, shared| started(AStar::new(backward(it, shared), Optimal, &it.budget)),
        motion: Motion::Pull,
        ..SEARCH
    },
    Row {
        share: |it| meets(it).then(|| MEETING[usize::from(it.leads())]),
        start: |it, shared| {
            let forward = it.forward(shared, it.options.goal, &it.budget);
            started(Meeting::new([forward, backward(it, shared)], &it.budget))
        },
        ..SEARCH
    },
    // The conflicts of pushes and of pulls.
    Row {
        share: |it| (it.options.role().searches_forward() || meets(it)).then(|| for_conflicts(it)),
        start: |it, shared| conflicts(it, shared, Motion::Push),
        ..Row::PLAIN
    },
    Row {
        share: |it| (it.options.role().searches_backward()).then(|| for_conflicts(it)),
        start: |it, shared| conflicts(it, shared, Motion::Pull),
        motion: Motion::Pull,
        ..Row::PLAIN
    },
    // Two bounds on the pushes, and a search for solutions with few.
    Row {
        share: |it| on_pushes(it, by_lead(it)),
        start: |it, shared| {
            let conflicts = shared.conflicts[Motion::Push as usize].as_ref();
            let potential = conflicts.ok_or(Step::GaveUp)?.potential();
            let space = it.forward(shared, Goal::Pushes, &it.budget);
            started(Vanishing::search(space, potential, 0, &it.budget))
        },
        ..SEARCH
    },
    Row {
        share: |it| {
            on_pushes(
                it,
                if it.member.bound > Some(0) {
                    by_lead(it)
                } else {
                    HELPER
                },
            )
        },
        start: |it, shared| {
            let conflicts = shared.conflicts[Motion::Push as usize].clone();
            let conflicts = conflicts.ok_or(Step::GaveUp)?;
            started(Partition::new(
                &shared.level,
                it.options.detectors,
                conflicts,
                &it.budget,
            ))
        },
        ..SEARCH
    },
    Row {
        share: |it| on_pushes(it, HELPER),
        start: |it, shared| {
            let space = it.forward(shared, Goal::Pushes, &it.budget);
            started(GoalMacros::search(space, &it.budget))
        },
        ..SEARCH
    },
];

/// The goal of `options` is any but [`Goal::Any`].
pub(super) fn proofs(options: Options, budget: &Budget) -> Started {
    let setup = Setup::new(options, budget, budget.limit() / CONFLICT_PARTS);
    started(Portfolio::new(PROOFS, setup))
}

fn by_lead(it: &Standing) -> u64 {
    if it.leads() { LEADER } else { 1 }
}

/// A meeting takes the place of backward search where moves count first.
fn meets(it: &Standing) -> bool {
    it.options.role().searches_backward() && it.options.goal.counts_moves_first()
}

fn for_conflicts(it: &Standing) -> u64 {
    let leading = it.leader.map_or(Motion::Push, |row| row.motion);
    match leading == it.member.row.motion && !it.options.goal.counts_moves_first() {
        true => HELPER,
        false => 1,
    }
}

/// `share` from the first conflicts of pushes on, for as long as the pushes are in question.
fn on_pushes(it: &Standing, share: u64) -> Option<u64> {
    let has_conflicts = it.shared.conflicts[Motion::Push as usize].is_some();
    it.are_pushes_open()
        .then(|| share * u64::from(has_conflicts))
}

/// `share` in the first team, for as long as the moves count first and are in question.
fn on_moves(it: &Standing, share: u64) -> Option<u64> {
    let is_open = it.options.goal.counts_moves_first() && !it.shared.is_bound_met();
    it.in_first_team(share).filter(|_| is_open)
}

fn forward(it: &Setup, shared: &Blackboard) -> Started {
    let space = it.forward(shared, it.options.goal, &it.budget);
    started(AStar::new(space, Optimal, &it.budget))
}

fn backward(it: &Setup, shared: &Blackboard) -> Space {
    Space::backward(&shared.level, it.options.goal, &it.budget)
}

fn layers(it: &Setup, shared: &Blackboard, placements: RangeInclusive<u64>) -> Started {
    let budget = it.budget.part(LAYERS_MEMORY_PARTS);
    Layers::start(&shared.level, placements, it.options.detectors, &budget)
}

fn conflicts(it: &Setup, shared: &Blackboard, motion: Motion) -> Started {
    let finder = ConflictFinder::new(&Board::reduced(&shared.level), motion, &it.part);
    started(finder.ok_or(Step::GaveUp)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::finish;
    use crate::testing::{Oracle, random_level_within};

    #[test]
    fn every_role_agrees_with_unpruned_search_once_the_head_start_is_over() {
        for seed in 0..150 {
            let (level, budget) = (random_level_within(seed, 6, 3), Budget::new(1 << 26));
            let (goal, (team, teams)) = (
                Goal::ALL[1 + seed as usize % 4],
                [(0, 1), (0, 2), (1, 2)][seed as usize % 3],
            );
            let options = Options {
                goal,
                team,
                teams,
                ..Options::default()
            };
            let mut portfolio = Portfolio::new(PROOFS, Setup::new(options, &budget, 1 << 24));
            portfolio
                .members
                .iter_mut()
                .for_each(|it| it.work = HEAD_START);
            let shared = &mut Blackboard::new(&level, goal, &budget);
            let step = finish(&mut portfolio, shared);
            let [found, best] = [
                shared.incumbent().map(|it| goal.cost(it)),
                Oracle::new(&level).best(goal),
            ];
            assert_eq!(
                step,
                best.map_or(Step::Unsolvable, |_| Step::Solved),
                "{seed}"
            );
            assert_eq!(found.map(|it| it.0), best.map(|it| it.0), "{seed}");
            assert!(
                found == best || matches!(goal, Goal::Pushes | Goal::Moves),
                "{seed}"
            );
        }
    }
}
