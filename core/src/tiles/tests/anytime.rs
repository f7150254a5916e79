use super::search::{distances, heuristic};
use super::{ordered, random_board};
use crate::tiles::encoding::AnyEncoding;
use crate::tiles::{Anytime, BlankRule, Board, Heuristic, Size, Solver, Status, placing};

fn run(heuristic: &Heuristic, board: &Board, work: u64) -> Anytime {
    let mut search = Anytime::new(heuristic, board).unwrap();
    search.step(work);
    search
}

#[test]
fn placing_solves_every_size_towards_any_goal() {
    let mut random = fastrand::Rng::with_seed(1);
    let sides = (2..=50).flat_map(|width| (2..=50).map(move |height| (width, height)));
    for size in sides.flat_map(|(width, height)| Size::new(width, height)) {
        for seed in 0..if size.cells() <= 25 { 30 } else { 1 } {
            let goal = random_board(size, &mut random);
            let board = goal.shuffled(seed);
            let moves = placing::finish(&board, &goal, &[]);
            assert_eq!(board.after(&moves), Some(goal), "{size}: {board}");
            assert_eq!(placing::finish(&board, &goal, &moves), moves);
        }
    }
}

#[test]
fn a_large_board_gets_moves_at_once_and_then_far_fewer() {
    let mut random = fastrand::Rng::with_seed(2);
    for size in ["5x5", "3x9", "6x6", "12x5", "10x10"] {
        let size = size.parse().unwrap();
        for goal in [Board::blank_last(size), random_board(size, &mut random)] {
            let mut search = run(&Heuristic::manhattan(&goal), &goal.shuffled(3), 21_000);
            let first = search.solution().unwrap().len();
            assert_eq!(search.step(1_500_000), Status::Running);
            let last = search.solution().unwrap().len();
            assert!(
                search.lower_bound() < last && 10 * last < 7 * first,
                "{size}: {first}, {last}"
            );
        }
    }
}

#[test]
fn what_is_called_solved_is_as_short_as_the_proof_alone_finds() {
    let goal = Board::blank_last("4x3".parse().unwrap());
    let heuristic = heuristic(&goal, "1,2/3,4", Default::default());
    let mut spared = 0;
    for seed in 0..40 {
        let search = run(&heuristic, &goal.shuffled(seed), u64::MAX);
        let mut solver = Solver::new(&heuristic, &goal.shuffled(seed)).unwrap();
        assert_eq!(
            [search.status(), solver.step(u64::MAX)],
            [Status::Solved; 2]
        );
        assert_eq!(search.solution().unwrap().len(), solver.lower_bound());
        assert_eq!(search.lower_bound(), solver.lower_bound());
        spared += usize::from(search.proof().solution().is_none());
    }
    assert!(spared > 0);
}

#[test]
fn boards_too_large_for_tables_are_proved_when_they_are_near() {
    for (size, limit) in [("6x6", 12), ("2x17", 18), ("10x10", 11)] {
        let goal = ordered(size).scrambled(200, 1);
        let (distances, heuristic) = (distances(&goal, limit), Heuristic::manhattan(&goal));
        for (board, &distance) in &distances {
            assert!(heuristic.estimate(board).unwrap().value() <= distance);
        }
        for seed in 0..100 {
            let board = goal.scrambled(limit, seed);
            let search = run(&heuristic, &board, u64::MAX);
            assert_eq!(search.solution().unwrap().len(), distances[&board]);
        }
    }
    // Of three tiles in reverse, two must leave the row.
    let goal = ordered("6x6");
    let mut tiles = goal.tiles().to_vec();
    tiles.swap(1, 3);
    let board = Board::new(goal.size(), &tiles).unwrap();
    let heuristic = Heuristic::manhattan(&goal);
    assert_eq!(heuristic.estimate(&board).unwrap().conflicts, 4);
    assert_eq!(run(&heuristic, &board, 1).status(), Status::Unsolvable);
}

#[test]
fn neither_slicing_nor_a_lossless_encoding_changes_the_beams() {
    let goal = ordered("4x4");
    let outcome = |encoding, work| {
        let groups = "1,2,3,7/4,8,12,13/5,6,9,10";
        let heuristic = heuristic(&goal, groups, (BlankRule::Ignored, encoding));
        let mut search = Anytime::new(&heuristic, &goal.shuffled(5)).unwrap();
        while search.step(work) == Status::Running {}
        assert!(search.width() > 0);
        (search.solution().unwrap().to_vec(), search.generated())
    };
    let expected = outcome(AnyEncoding::Nibble, u64::MAX);
    assert_eq!(outcome(AnyEncoding::Byte, 1), expected);
    assert_eq!(outcome(AnyEncoding::Mod3, 777), expected);
}
