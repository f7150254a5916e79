use alloc::{format, string::String};

use super::*;
use crate::geometry::{DistanceCache, Motion};
use crate::kit::assignment::Assignment;
use crate::level::Cell;
use crate::search::{bidirectional, finish};
use crate::solve::{Goal, Options, Solver, Status};
use crate::testing::{level, random_level_within};

fn run(level: &Level) -> (Step, Blackboard) {
    let mut shared = Blackboard::plain(level);
    let mut search = start(level, DetectorSet::ALL, Budget::new(1 << 26)).unwrap();
    (finish(&mut *search, &mut shared), shared)
}

/// The moves and the pushes of the solution, with the lower bound.
fn solve(level: &Level) -> [usize; 3] {
    let (step, shared) = run(level);
    assert_eq!(step, Step::Solved, "\n{}", level.xsb(level.start()));
    let (solution, bound) = (shared.incumbent().unwrap(), shared.lower_bound().unwrap());
    [solution.len(), solution.pushes(), bound as usize]
}

fn turned(level: Level) -> [Level; 3] {
    [level.rotated(), level.mirrored(), level]
}

/// `across` by `down` copies of `tile`, with an aisle all round.
fn tiled(tile: &[&str], across: usize, down: usize) -> Level {
    let width = tile[0].len() * across + 2;
    let (wall, aisle) = ("#".repeat(width + 2), " ".repeat(width - 1));
    let tiles = tile.iter().cycle().take(tile.len() * down);
    let mut rows: Vec<String> = vec![wall.clone(), format!("#@{aisle}#")];
    rows.extend(tiles.map(|row| format!("# {} #", row.repeat(across))));
    rows.extend([format!("# {aisle}#"), wall]);
    Level::from_rows(rows).unwrap()
}

/// A hall with 100 boxes that touch no other, and goals in a block from `corner`, or else strewn.
fn hall(seed: u64, corner: Option<usize>) -> Level {
    const SIDE: usize = 40;
    let mut random = fastrand::Rng::with_seed(seed);
    let mut cells = [['#'; SIDE]; SIDE];
    (cells[1..SIDE - 1].iter_mut()).for_each(|row| row[1..SIDE - 1].fill(' '));
    cells[1][1] = '@';
    if let Some(corner) = corner {
        (cells[corner..][..10].iter_mut()).for_each(|row| row[corner..][..10].fill('.'));
    }
    for symbol in ['$'].into_iter().chain(corner.is_none().then_some('.')) {
        let mut left = 100;
        while left > 0 {
            let (row, column) = (random.usize(2..SIDE - 2), random.usize(2..SIDE - 2));
            let mut near = cells[row - 1..][..3]
                .iter()
                .flat_map(|it| &it[column - 1..][..3]);
            if cells[row][column] == ' ' && !near.any(|&it| it == '$' && symbol == '$') {
                (cells[row][column], left) = (symbol, left - 1);
            }
        }
    }
    Level::from_rows(cells.iter().map(String::from_iter)).unwrap()
}

/// Rooms off a corridor. In each, a box must make way for the other and come back.
fn rooms(count: usize) -> Level {
    let room = [
        "#########",
        "#  .  ###",
        "# #*# ###",
        "#  $  ###",
        "#     ###",
        "### #####",
    ];
    let mut rows: Vec<String> = room.iter().map(|row| row.repeat(count)).collect();
    rows.extend([
        format!("#@{}#", " ".repeat(9 * count - 3)),
        "#".repeat(9 * count),
    ]);
    Level::from_rows(rows).unwrap()
}

#[test]
fn the_flow_costs_what_the_cheapest_matching_does() {
    for seed in 0..10 {
        let board = Board::reduced(&hall(seed, None));
        let mut flow = Flow::new(&board, &board.map_with(|at| !at.is_wall()), board.starts());
        while !flow.advance(&board, &mut 0).unwrap() {}
        let mut distances = DistanceCache::new(&board);
        let row = |&start: &Square| {
            let distances = distances.by(&board, Motion::Push, start);
            board.goals().iter().map(|&goal| distances[goal]).collect()
        };
        let costs: Vec<Vec<u16>> = board.starts().iter().map(row).collect();
        let mut assignment = Assignment::new(costs.len());
        assert!((0..costs.len()).all(|row| assignment.assign(row, |row| &costs[row], &mut 0)));
        assert_eq!(flow.pushes(), assignment.total(), "seed {seed}");
    }
}

#[test]
fn the_flow_fails_only_where_there_is_no_solution_and_never_overrates_one() {
    let mut solved = 0;
    for seed in 0..400 {
        let level = random_level_within(seed, 7, 3);
        let options = Options {
            goal: Goal::Pushes,
            ..Options::default()
        };
        let mut solver = Solver::new(&level, &options);
        if solver.step(1000 * MS) == Status::Solved {
            let board = Board::reduced(&level);
            let mut flow = Flow::new(&board, &board.live_squares(&mut 0), board.starts());
            while !flow.advance(&board, &mut 0).unwrap() {}
            assert!(flow.pushes() as usize <= solver.solution().unwrap().pushes());
            solved += 1;
        }
    }
    assert!(solved > 20, "{solved}");
}

#[test]
fn a_thousand_boxes_near_their_goals_take_few_moves_in_any_orientation() {
    let tiles: [&[&str]; 5] = [
        &["$. ", "   "],
        &["$.", "  "],
        &[".$ ", "   ", "   "],
        &["$  . ", "     "],
        &["$  ", " . ", "   "],
    ];
    for tile in tiles {
        for level in turned(tiled(tile, 24, 41)) {
            let [moves, pushes, bound] = solve(&level);
            assert!(moves <= 12 * 24 * 41, "{tile:?} {moves}");
            assert!(10 * pushes <= 11 * bound, "{tile:?} {pushes}");
        }
    }
}

#[test]
fn halls_and_blocks_of_goals_take_nearly_the_fewest_pushes() {
    for (seed, corner) in (0..12).zip([None, Some(15), Some(29)].into_iter().cycle()) {
        let [_, pushes, bound] = solve(&hall(seed, corner));
        assert!(
            10 * pushes <= 12 * bound,
            "seed {seed}: {pushes} for {bound}"
        );
    }
}

#[test]
fn rooms_are_searched_one_by_one_and_copies_only_once() {
    let expanded = |level: &Level| {
        let (step, shared) = run(level);
        assert_eq!(step, Step::Solved);
        shared.counts.expanded
    };
    for (few, many) in turned(rooms(7)).iter().zip(&turned(rooms(14))) {
        assert!(2 * expanded(many) < 3 * expanded(few));
    }
}

#[test]
fn the_search_of_a_part_ends_where_the_player_can_get_to_the_exit() {
    // The box can be pushed into the door from either side, but from the right only by a detour.
    let level = level("#########|#   #   #|#@$ .   #|#   #   #|#########");
    for (exit, pushes) in [(Cell::new(1, 1), 2), (Cell::new(1, 7), 6)] {
        let (mut shared, budget) = (Blackboard::plain(&level), Budget::new(1 << 26));
        let search = bidirectional::start(&level, Some(exit), DetectorSet::ALL, 0, None, &budget);
        assert_eq!(finish(&mut *search.unwrap(), &mut shared), Step::Solved);
        assert_eq!(shared.incumbent().unwrap().pushes(), pushes);
    }
}

#[test]
fn it_gives_up_at_once_on_a_real_puzzle() {
    let rows =
        "#########|#       #|# .$.$. #|# $.$.$ #|# .$@$. #|# $.$.$ #|# .$.$. #|#       #|#########";
    let (step, shared) = run(&level(rows));
    assert_eq!(step, Step::GaveUp);
    assert!(shared.work < MS);
}
