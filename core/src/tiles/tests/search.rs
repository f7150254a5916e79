use alloc::{vec, vec::Vec};
use std::collections::HashMap;

use super::{ordered, random_board, schemes};
use crate::tiles::encoding::AnyEncoding;
use crate::tiles::{BlankRule, Board, Error, Heuristic, PatternTable, Solver, Status, partition};

/// The distance of every board within `limit` moves of `goal`, by breadth-first search.
pub(super) fn distances(goal: &Board, limit: usize) -> HashMap<Board, usize> {
    let (mut known, mut layer) = (HashMap::from([(*goal, 0)]), vec![*goal]);
    for distance in 1..=limit {
        let mut next = Vec::new();
        for board in layer {
            for cell in board.size().exits(board.blank()) {
                let board = board.slide(board.tiles()[cell]).unwrap();
                if *known.entry(board).or_insert(usize::MAX) > distance {
                    known.insert(board, distance);
                    next.push(board);
                }
            }
        }
        layer = next;
    }
    known
}

pub(super) fn heuristic(
    goal: &Board,
    groups: &str,
    (rule, encoding): (BlankRule, AnyEncoding),
) -> Heuristic {
    let build = |pattern| PatternTable::build(&pattern, rule, encoding, 1).unwrap();
    Heuristic::new(
        goal,
        partition(groups, goal).unwrap().into_iter().map(build),
    )
    .unwrap()
}

fn solve(heuristic: &Heuristic, board: &Board, work: u64) -> Solver {
    let mut solver = Solver::new(heuristic, board).unwrap();
    while solver.step(work) == Status::Running {}
    solver
}

#[test]
fn small_boards_get_a_shortest_solution_or_are_unsolvable() {
    let mut random = fastrand::Rng::with_seed(3);
    for (goal, size, groups) in [
        ("0 1 2 3", "2x2", "1,2/3"),
        ("1 2 3 4 5 0", "3x2", "1,2,3,4"),
        ("5 3 0 1 2 4 7 6", "2x4", "7,1,4/2,3"),
        ("1 2 3 8 0 4 7 6 5", "3x3", "4,2,3,1/5,6,7,8"),
        ("1 0 2 3 4 5 6 7 8", "3x3", "1,2/3,4/5/8,6"),
    ] {
        let goal = Board::parse(goal, size.parse().ok()).unwrap();
        let distances = distances(&goal, 99);
        let mut heuristics = vec![Heuristic::manhattan(&goal)];
        heuristics.extend(
            schemes()
                .into_iter()
                .map(|scheme| heuristic(&goal, groups, scheme)),
        );
        for _ in 0..60 {
            let board = random_board(goal.size(), &mut random);
            let distance = distances.get(&board).copied();
            for heuristic in &heuristics {
                let solver = solve(heuristic, &board, 1000);
                assert_eq!(
                    solver.solution().map(<[u8]>::len),
                    distance,
                    "{board} to {goal}"
                );
                let estimate = heuristic.estimate(&board).unwrap().value();
                assert!(distance.is_none_or(|distance| estimate <= distance));
            }
        }
    }
}

#[test]
fn large_boards_get_a_shortest_solution() {
    for (size, groups, limit) in [
        ("4x4", "1,5,4,2/3,6,7/8,9,12", 14),
        ("5x5", "1,5,6/2,7,10/3,11/4", 13),
        ("4x8", "1,4,5/2,6,8", 13),
        ("16x2", "1,17,16/2,18,3", 17),
    ] {
        let goal = ordered(size);
        let distances = distances(&goal, limit);
        for scheme in [Default::default(), (BlankRule::Ignored, AnyEncoding::Mod3)] {
            let heuristic = heuristic(&goal, groups, scheme);
            for seed in 0..100 {
                let board = goal.scrambled(limit, seed);
                assert_eq!(
                    solve(&heuristic, &board, 1000).lower_bound(),
                    distances[&board]
                );
            }
        }
    }
}

#[test]
fn neither_slicing_nor_a_lossless_encoding_changes_the_search() {
    let goal = ordered("4x4");
    let board = goal.scrambled(50, 5);
    let run = |encoding, work| {
        let heuristic = heuristic(
            &goal,
            "1,2,3,7/4,8,12,13/5,6,9,10",
            (BlankRule::Ignored, encoding),
        );
        let solver = solve(&heuristic, &board, work);
        (
            solver.solution().unwrap().to_vec(),
            solver.expanded(),
            solver.generated(),
        )
    };
    let expected = run(AnyEncoding::Nibble, u64::MAX);
    assert!(expected.2 > 10_000);
    for encoding in [
        AnyEncoding::Byte,
        AnyEncoding::Mod3,
        AnyEncoding::Sparse,
        AnyEncoding::Bit,
    ] {
        assert_eq!(run(encoding, 1), expected, "{encoding:?}");
    }
}

#[test]
fn tables_that_do_not_add_up_are_refused() {
    let goal = ordered("3x3");
    let tables = heuristic(&goal, "1,2/3", Default::default())
        .tables()
        .to_vec();
    let twice = Heuristic::new(&goal, [tables.clone(), tables.clone()].concat());
    assert!(matches!(twice, Err(Error::PatternRepeat { tile: 1 })));
    assert!(matches!(
        Heuristic::new(&goal.scrambled(1, 0), tables),
        Err(Error::OtherGoal)
    ));
    let other_size = Solver::new(&Heuristic::manhattan(&goal), &ordered("2x2"));
    assert!(matches!(other_size, Err(Error::OtherGoal)));
}
