use alloc::collections::BTreeSet;
use alloc::string::ToString;

use crate::kit::budget::Budget;
use crate::level::{Direction, Level, Moves};
use crate::optimize::{Optimizer, Prefer};
use crate::passes::Shortener;
use crate::search::{Blackboard, Goal, finish};
use crate::testing::{Oracle, clumsy_solution, level, random_level_within};

fn directions(lurd: &str) -> impl Iterator<Item = Direction> {
    lurd.chars().filter_map(Direction::from_letter)
}

/// What local improvement alone makes of `moves`, each result checked on the way.
fn shortened(level: &Level, moves: Moves, goal: Goal) -> Moves {
    let budget = Budget::new(1 << 26);
    let shared = &mut Blackboard::new(level, goal, &budget);
    shared.post(moves.directions());
    let shortener = Shortener::new(level, shared.prefer(), 0, &budget);
    finish(&mut shortener.within(300 * crate::work::MS), shared);
    shared.incumbent().unwrap().clone()
}

#[test]
fn clumsy_solutions_of_small_levels_become_optimal() {
    let (mut cases, mut met_locally) = (0, 0);
    for seed in 0..400 {
        let level = random_level_within(seed, 5, 4);
        let Some(moves) = clumsy_solution(&level, seed) else {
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

/// The fewest trips and then moves, by Dijkstra's search over single moves.
fn fewest_trips(level: &Level) -> Option<(usize, usize)> {
    let mut open = BTreeSet::from([((0, 0), level.start().clone(), None)]);
    let mut closed = BTreeSet::new();
    while let Some(((trips, moves), position, pushed)) = open.pop_first() {
        if level.is_solved(&position) {
            return Some((trips, moves));
        }
        if !closed.insert((position.clone(), pushed)) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = position.clone();
            let Some(step) = level.play(&mut next, direction) else {
                continue;
            };
            let is_new = step.is_push && pushed != Some(next.player());
            let to = step.is_push.then(|| next.player().step(direction));
            open.insert((
                (trips + usize::from(is_new), moves + 1),
                next,
                to.or(pushed),
            ));
        }
    }
    None
}

#[test]
fn clumsy_solutions_of_small_levels_get_the_fewest_trips() {
    let (mut cases, mut met) = (0, 0);
    for seed in 0..300 {
        let level = random_level_within(seed, 5, 3);
        let Some(moves) = clumsy_solution(&level, seed) else {
            continue;
        };
        let [whole, sliced] = [u64::MAX, 500].map(|work| {
            let moves = moves.directions();
            let mut optimizer = Optimizer::new(&level, moves, Prefer::Trips, 1 << 26).unwrap();
            while optimizer.step(work) {}
            assert_eq!(optimizer.optimal(), None);
            optimizer.solution().clone()
        });
        assert!(whole == sliced && level.replay(whole.directions()).unwrap().solved);
        cases += 1;
        // A box that the solution never moves is not tried.
        met += usize::from(Some(Prefer::Trips.cost(&whole)) == fewest_trips(&level));
    }
    assert!(cases > 50 && met * 50 >= cases * 49, "{met} of {cases}");
}

#[test]
fn trips_are_merged_across_more_boxes_than_a_stretch_holds() {
    let [wall, goals, gap, boxes] = ["#", ".", " ", "$"].map(|symbol| symbol.repeat(60));
    let level = level(&alloc::format!(
        "#{wall}#|#{goals}#|#{gap}#|#{boxes}#|#@{}#|#{wall}#",
        &gap[1..]
    ));
    // The boxes go in pairs, a push each in turn.
    let lurd = ["UdrUlUdrU"; 30].join("ddr");
    let mut optimizer = Optimizer::new(&level, directions(&lurd), Prefer::Trips, 1 << 26).unwrap();
    assert_eq!(optimizer.solution().trips(), 120);
    while optimizer.solution().trips() > 60 && optimizer.step(100_000) {}
    assert_eq!(optimizer.solution().trips(), 60);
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
    for prefer in [Prefer::Moves, Prefer::Trips] {
        let mut optimizer = Optimizer::new(&level, directions(&lurd), prefer, 1 << 17).unwrap();
        while optimizer.step(1_000_000) {}
        assert_eq!(optimizer.solution().to_string(), "RRR");
    }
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
