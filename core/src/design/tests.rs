//! Each claim, against exhaustive search.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::redraw::walled;
use super::*;
use crate::difficulty::Rater;
use crate::level::{Cell, Direction, Level};
use crate::solve::{Goal, Options};
use crate::testing::{Oracle, random_level};

fn fewest_moves(level: &Level) -> Option<usize> {
    Some(Oracle::new(level).best(Goal::Moves)?.0)
}

/// Whether the level can be won without a push, from a cell and in a direction, that `is_barred`.
fn is_solvable_without(level: &Level, is_barred: impl Fn(Cell, Direction) -> bool) -> bool {
    let (mut seen, mut open) = (BTreeSet::new(), vec![level.start().clone()]);
    while let Some(position) = open.pop() {
        if level.is_solved(&position) {
            return true;
        }
        for way in Direction::ALL {
            let mut next = position.clone();
            let step = level.play(&mut next, way);
            let is_allowed = step.is_some_and(|it| !(it.is_push && is_barred(next.player(), way)));
            if is_allowed && seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    false
}

fn critiques(count: u64) -> impl Iterator<Item = (Level, Critique)> {
    (0..count).map(random_level).filter_map(|level| {
        let mut critic = Critic::new(&level, &Options::default());
        while critic.step(1000) {}
        let critique = critic.critique();
        assert_eq!(critique.is_some(), fewest_moves(&level).is_some());
        Some((level, critique?))
    })
}

#[test]
fn the_idle_boxes_are_those_that_some_solution_leaves_alone() {
    let mut found = 0;
    for (level, critique) in critiques(300) {
        let is_idle = |&cell: &Cell| is_solvable_without(&level, |from, _| from == cell);
        let idle: BTreeSet<_> = level.start().boxes().filter(is_idle).collect();
        assert_eq!(BTreeSet::from_iter(critique.idle_boxes), idle);
        assert!(critique.is_complete);
        found += idle.len();
    }
    assert!(found > 50, "{found}");
}

#[test]
fn the_spare_floor_can_be_walled_up_together_and_then_no_more_can() {
    for (level, critique) in critiques(200) {
        let (shortest, trimmed) = (fewest_moves(&level), walled(&level, &critique.spare_floor));
        let trimmed = trimmed.unwrap();
        assert_eq!(shortest, Some(critique.rating.solution.len()));
        assert_eq!(fewest_moves(&trimmed), shortest);
        let is_bare = |&cell: &Cell| trimmed.is_inside(cell) && !trimmed.is_goal(cell);
        let tighter = (trimmed.cells().filter(is_bare)).filter_map(|it| walled(&trimmed, &[it]));
        tighter.for_each(|level| assert_ne!(fewest_moves(&level), shortest));
    }
}

#[test]
fn the_shared_pushes_are_those_that_no_solution_avoids() {
    let mut found = 0;
    for (level, critique) in critiques(120) {
        let inside = level.cells().filter(|&cell| level.is_inside(cell));
        let all = inside.flat_map(|cell| Direction::ALL.map(|way| (cell, way)));
        let shared: BTreeSet<_> = all
            .filter(|&push| !is_solvable_without(&level, |from, way| (from, way) == push))
            .collect();
        assert_eq!(BTreeSet::from_iter(critique.shared_pushes), shared);
        found += shared.len();
    }
    assert!(found > 50, "{found}");
}

#[test]
fn each_offer_is_solvable_as_hard_as_it_says_and_only_the_change_that_it_names() {
    let mut kinds = Vec::new();
    for (level, critique) in critiques(60) {
        let own = critique.rating.difficulty;
        let mut harder = Harder::new(&level, own, &Options::default());
        while harder.step(10_000) {}
        for offer in harder.offers() {
            let mut rater = Rater::new(&offer.level, &Options::default());
            while rater.step(10_000) {}
            let rating = rater.rating().unwrap();
            assert_eq!(fewest_moves(&offer.level), Some(rating.solution.len()));
            assert!(rating.difficulty == offer.difficulty && offer.difficulty > own);
            let differs = |&cell: &Cell| level.tile(cell) != offer.level.tile(cell);
            let named = match offer.change {
                Change::AddWall(cell) | Change::RemoveWall(cell) => vec![cell],
                Change::MoveGoal(from, to) => vec![from.min(to), from.max(to)],
                _ => Vec::new(),
            };
            assert_eq!(level.cells().filter(differs).collect::<Vec<_>>(), named);
            assert_eq!(offer.level.start() == level.start(), !named.is_empty());
            let kind = core::mem::discriminant(&offer.change);
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
    }
    assert!(kinds.len() >= 5, "{kinds:?}");
}
