use alloc::vec::Vec;

use super::cuts::Cuts;
use super::floor::{Cost, FIRST_PENALTY, Floor, NEVER};
use super::walks::Walks;
use super::*;
use crate::geometry::{Layout, Reach, Square};
use crate::search::Goal;
use crate::testing::{Oracle, clumsy_solution, level, random_level, random_level_within};

/// Steps a search until `is_done`, for at most `most` work, and tells how the last step ended.
fn run(
    shared: &mut Blackboard,
    aim: Option<Prefer>,
    most: u64,
    is_done: impl Fn(&Blackboard) -> bool,
) -> Step {
    let Ok(mut search) = start(&shared.level.clone(), aim, 0, &Budget::new(1 << 26)) else {
        return Step::GaveUp;
    };
    let mut step = Step::Running;
    while step == Step::Running && shared.work < most && !is_done(shared) {
        step = search.step(shared);
    }
    step
}

fn floor_at_start(board: &Board) -> Floor {
    let mut floor = Floor::new(board);
    floor.load(board.starts().iter().copied());
    floor
}

#[test]
fn a_walk_goes_through_as_few_boxes_as_it_can() {
    for seed in 0..200 {
        let board = Board::as_drawn(&random_level_within(seed, 7, 9));
        let (floor, mut walks) = (floor_at_start(&board), Walks::new(&board, 1));
        walks.spread(&board, &floor, (board.player(), Square::WALL), NEVER);
        let mut least = board.map(NEVER);
        least[board.player()] = 0;
        for square in board.squares().cycle().take(board.len().pow(2)) {
            let by = board
                .neighbours(square)
                .map(|next| least[next] + floor.charge(square));
            least[square] = by.into_iter().fold(least[square], Cost::min);
        }
        for square in board.squares() {
            let paid: Cost = walks.back_from(square).map(|at| floor.charge(at) + 1).sum();
            assert_eq!(walks.cost(square), paid, "{seed}");
            assert_eq!(
                paid / FIRST_PENALTY,
                least[square] / FIRST_PENALTY,
                "{seed}"
            );
        }
    }
}

#[test]
fn the_cuts_of_a_walk_are_where_a_box_would_shut_the_player_off() {
    let mut found = [0; 2];
    for seed in 0..200 {
        let board = Board::as_drawn(&random_level_within(seed, 7, 4));
        let (floor, mut walks, mut cuts) = (
            floor_at_start(&board),
            Walks::new(&board, 1),
            Cuts::new(&board),
        );
        let (mut layout, mut reach) = (Layout::of(&board, board.starts()), Reach::new(&board));
        walks.spread(&board, &floor, (board.player(), Square::WALL), NEVER);
        for end in board.squares().filter(|&at| walks.cost(at) < FIRST_PENALTY) {
            let mut walk: Vec<Square> = walks.back_from(end).collect();
            walk.reverse();
            let mut kept: Vec<usize> = (seed as usize % 2..walk.len())
                .step_by(1 + seed as usize % 3)
                .collect();
            let mut expected = kept.clone();
            expected.retain(|&place| {
                layout.add(&board, walk[place]);
                reach.flood(&board, &layout, board.player());
                layout.remove(&board, walk[place]);
                found[usize::from(reach.contains(end))] += 1;
                !reach.contains(end)
            });
            cuts.keep(&board, &floor, (board.player(), &walk), &mut kept);
            assert_eq!(kept, expected, "{seed}");
        }
    }
    assert!(found[0] > 500 && found[1] > 500, "{found:?}");
}

#[test]
fn it_solves_nearly_every_small_level_and_claims_nothing_of_the_unsolvable() {
    let (mut solvable, mut solved) = (0, 0);
    for seed in 0..400 {
        let level = random_level(seed);
        let shared = &mut Blackboard::plain(&level);
        let step = run(shared, None, 2 * MS, |_| false);
        assert!(step != Step::Unsolvable && !shared.is_faulty, "{seed}");
        assert_eq!(step == Step::Solved, shared.incumbent().is_some(), "{seed}");
        solvable += u32::from(!level.is_solved(level.start()) && Oracle::new(&level).is_solvable());
        solved += u32::from(step == Step::Solved);
    }
    assert!(
        solvable > 50 && solved * 20 >= solvable * 19,
        "{solved} of {solvable}"
    );
}

#[test]
fn a_placed_box_makes_way_and_a_corridor_is_filled_from_its_far_end() {
    let rows = "############|#      #####|# $ $  #####|# $ $ *....#|#@     #####|############";
    let shared = &mut Blackboard::plain(&level(rows));
    assert_eq!(run(shared, None, 20 * MS, |_| false), Step::Solved);
}

#[test]
fn from_a_clumsy_solution_it_nearly_always_gets_to_the_fewest_pushes() {
    let (mut tried, mut best) = (0, 0);
    for seed in 0..300 {
        let level = random_level(seed);
        let Some(clumsy) =
            clumsy_solution(&level, seed).filter(|_| !level.is_solved(level.start()))
        else {
            continue;
        };
        let fewest = Oracle::new(&level).best(Goal::Pushes).unwrap().0;
        let is_best = |it: &Blackboard| it.incumbent().unwrap().pushes() == fewest;
        for prefer in Prefer::ALL.iter().copied() {
            let shared = &mut Blackboard::plain(&level).preferring(prefer);
            shared.post(clumsy.directions());
            let is_tried = prefer == Prefer::Pushes && !is_best(shared);
            run(shared, Some(prefer), 5 * MS, is_best);
            assert!(!shared.is_faulty, "{seed}");
            tried += u32::from(is_tried);
            best += u32::from(is_tried && is_best(shared));
        }
    }
    assert!(tried > 10 && best * 10 >= tried * 9, "{best} of {tried}");
}
