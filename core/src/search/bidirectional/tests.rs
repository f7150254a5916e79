//! Bidirectional search against exhaustive search, and each of its tactics alone.

use alloc::{format, vec::Vec};

use super::retargeting::Retargeting;
use super::tracks::{ENDLESS, Tactic};
use super::*;
use crate::geometry::MacroMove;
use crate::geometry::Motion::{Pull, Push};
use crate::level::Direction;
use crate::search::fess::strategies::{Approach, Guide, Homing};
use crate::search::fess::tests::{ROOMS, chain, small_levels, surcharge, workspace};
use crate::search::fess::{Launch, Weighting};
use crate::search::finish;
use crate::testing::{Oracle, level};

#[test]
fn retargeting_alone_finds_legal_solutions() {
    let crowded = level(
        "###########|#@        #|# $.$.$.$ #|# .$.$.$. #|# $.$ $.$ #|# .$.$.$. #|# $.$.$.. #|#         #|###########",
    );
    let (wall, rows) = ("#".repeat(15), "# $. $. .$ .$ #|".repeat(8));
    let symmetric = level(&format!(
        "{wall}|#@            #|{rows}#             #|{wall}"
    ));
    for seed in 0..16 {
        let (level, motion) = (
            [&crowded, &symmetric][seed as usize / 8],
            [Push, Pull][seed as usize % 2],
        );
        let mut shared = workspace(level);
        let search = Retargeting::new(&Launch::new(&mut shared, None, seed), motion);
        let moves = solution(&mut shared, search);
        assert!(level.replay(moves).unwrap().solved, "seed {seed}");
    }
}

/// Steps until two searches meet, and returns the moves.
fn solution(shared: &mut Workspace, mut search: impl Search<Workspace>) -> Vec<Direction> {
    while shared.meeting.is_none() {
        assert_eq!(search.step(shared), Step::Running);
    }
    let mut unwinder = Unwinder::new(shared).unwrap();
    loop {
        unwinder.advance(shared).unwrap();
        if let Some(moves) = unwinder.finished() {
            return moves;
        }
    }
}

#[test]
fn digging_and_retargeting_from_there_find_legal_solutions() {
    let level = chain(8);
    for guide in [Guide::Blockers, Guide::Distance] {
        let (mut shared, tactic) = (workspace(&level), Tactic::Dig(guide, Weighting::Familiar));
        let attempt = Attempt::new(&mut shared, tactic, 0, ENDLESS);
        let moves = solution(&mut shared, attempt);
        assert!(level.replay(moves).unwrap().solved, "{guide:?}");
    }
}

#[test]
fn running_out_of_moves_from_a_base_says_nothing_about_the_level() {
    let mut shared = workspace(&level("#######|#@ $ .#|#######"));
    let (start, board) = (shared.transpositions.origins(Push)[0], &shared.tables.board);
    let (from, to, side) = (board.starts()[0], board.goals()[0], Direction::Left);
    let base = replay::replay(&mut shared, start, [MacroMove { from, to, side }])
        .unwrap()
        .pop();
    let launch = Launch {
        base,
        ..Launch::new(&mut shared, None, 0)
    };
    let mut search = launch.search(Weighting::Greedy, |it| {
        Homing::new(it, Push, Approach::Straight)
    });
    assert_eq!(search.step(&mut shared), Step::Running);
    assert_eq!(search.step(&mut shared), Step::GaveUp);
    assert!(!shared.has_run_dry);
}

#[test]
fn surcharged_searches_find_legal_solutions() {
    let (level, budget) = (level(ROOMS), Budget::new(64 << 20));
    for (number, tolerance) in [1, 4, 16].into_iter().enumerate() {
        let surcharge = Some(surcharge(&level, tolerance));
        let mut search = start(&level, None, DetectorSet::ALL, number, surcharge, &budget).unwrap();
        assert_eq!(
            finish(&mut *search, &mut Blackboard::plain(&level)),
            Step::Solved
        );
    }
}

/// The complete search wins the race on small levels, so this runs without it.
#[test]
fn feature_space_search_alone_agrees_with_unpruned_search() {
    let (mut solvable, mut solved) = (0, 0);
    for level in small_levels(300) {
        let (is_solvable, xsb) = (Oracle::new(&level).is_solvable(), level.xsb(level.start()));
        let shared = &mut Blackboard::plain(&level);
        let search = start(
            &level,
            None,
            DetectorSet::ALL,
            0,
            None,
            &Budget::new(1 << 28),
        );
        let step = search.map_or_else(|step| step, |mut search| finish(&mut *search, shared));
        assert_eq!(shared.incumbent().is_some(), step == Step::Solved, "{xsb}");
        assert!(!is_solvable || step != Step::Unsolvable, "{xsb}");
        solvable += usize::from(is_solvable && !level.is_solved(level.start()));
        solved += usize::from(step == Step::Solved);
    }
    assert!(
        solvable > 250 && solved * 100 >= solvable * 98,
        "{solved} of {solvable}"
    );
}
