//! Every detector against exhaustive search.

use alloc::{format, string::String, vec::Vec};

use super::flaw::{Flaw, SWITCHED_ON};
use super::{Detector, DetectorSet, Detectors, Effort, Judge, Verdict};
use crate::geometry::{Board, Layout};
use crate::kit::budget::Budget;
use crate::level::{Cell, Direction, Level};
use crate::solve::Goal;
use crate::testing::{Oracle, SOLVABLE, can_settle, level, levels, patterns};

fn judge(level: &Level, detectors: DetectorSet) -> Judge {
    Judge::new(level, detectors, Some(patterns()))
}

fn verdict(level: &Level, detectors: &str) -> Option<Verdict> {
    judge(level, detectors.parse().unwrap()).verdict(level.start())
}

/// The first solvable position that one of `which` calls dead, on either kind of board.
fn false_alarm(which: DetectorSet) -> Option<String> {
    let hasty = Effort {
        corral_states: (4, 64),
        ..Effort::QUICK
    };
    for (level, positions) in &*SOLVABLE {
        for (board, effort) in [
            (Board::as_drawn(level), Effort::THOROUGH),
            (Board::reduced(level), hasty),
        ] {
            let budget = Budget::new(16 << 20);
            let mut detectors =
                Detectors::new(&board, DetectorSet::ALL, Some(patterns()), effort, &budget);
            while !detectors.prepare(&board) {}
            let mut layout = Layout::new(&board);
            for position in positions {
                let player = board.square(position.player());
                let boxes = position.boxes().map(|cell| board.square(cell));
                layout.load(&board, boxes.filter(|square| !square.is_wall()));
                if !player.is_wall()
                    && let Some(kind) = detectors.position(&board, &layout, player, which)
                {
                    return Some(format!(
                        "{} on {}",
                        kind.name(),
                        level.xsb(position).replace('\n', "|")
                    ));
                }
            }
        }
    }
    None
}

#[test]
fn no_detector_calls_a_solvable_position_dead() {
    let positions: usize = SOLVABLE.iter().map(|(_, positions)| positions.len()).sum();
    std::println!("{} levels, {positions} solvable positions", SOLVABLE.len());
    assert!(positions > 30_000);
    assert_eq!(false_alarm(DetectorSet::ALL), None);
}

#[test]
fn leaving_out_any_soundness_condition_raises_a_false_alarm() {
    let flaws = [
        (Detector::Corner, Flaw::CornerIgnoresGoal),
        (Detector::DeadSquare, Flaw::DeadSquaresIgnoreAGoal),
        (Detector::Freeze, Flaw::FreezeTrustsMovableBoxes),
        (Detector::Freeze, Flaw::FreezeNeedsOneDeadSide),
        (Detector::Diagonal, Flaw::DiagonalIgnoresPlayer),
        (Detector::Diagonal, Flaw::DiagonalIgnoresGoal),
        (Detector::Diagonal, Flaw::DiagonalNeedsNoCaps),
        (Detector::Matching, Flaw::MatchingIsGreedy),
        (Detector::Corral, Flaw::CorralTakesCapAsProof),
        (Detector::Corral, Flaw::CorralMustFillItsGoals),
        (Detector::Pattern, Flaw::DeadSetIgnoresPlayer),
        (Detector::Pattern, Flaw::PatternIgnoresGoals),
        (Detector::Pattern, Flaw::PatternIgnoresPlayer),
    ];
    let unnoticed = flaws.into_iter().filter(|&(detector, flaw)| {
        SWITCHED_ON.set(Some(flaw));
        let alarm = false_alarm(DetectorSet::NONE.with(detector));
        SWITCHED_ON.set(None);
        std::println!("{flaw:?}: {alarm:?}");
        alarm.is_none()
    });
    assert_eq!(unnoticed.collect::<Vec<_>>(), []);
}

#[test]
fn the_guilty_boxes_are_dead_by_themselves() {
    let mut verdicts = [0; Detector::ALL.len()];
    for level in levels(80) {
        let positions: Vec<_> = Oracle::new(&level).positions(Goal::Pushes).collect();
        for &kind in Detector::ALL {
            let mut judge = judge(&level, DetectorSet::NONE.with(kind));
            for (position, _) in positions.iter().step_by(1 + positions.len() / 10) {
                let Some(verdict) = judge.verdict(position) else {
                    continue;
                };
                verdicts[kind as usize] += 1;
                assert!(verdict.boxes.iter().all(|&cell| position.has_box(cell)));
                assert!(
                    !can_settle(&level, position.player(), &verdict.boxes),
                    "{verdict:?}\n{}",
                    level.xsb(position)
                );
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
}

#[test]
fn following_a_game_finds_the_first_position_that_is_judged_dead() {
    for (seed, level) in (0..).zip(levels(400)) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut judge = judge(&level, DetectorSet::ALL);
        let (mut position, mut directions) = (level.start().clone(), Vec::new());
        let mut expected = judge.verdict(&position).map(|verdict| (0, verdict));
        for direction in (0..60).map(|_| Direction::from_index(rng.usize(..))) {
            if level.play(&mut position, direction).is_some() {
                directions.push(direction);
                expected = expected.or_else(|| Some((directions.len(), judge.verdict(&position)?)));
            }
        }
        let moves = level.replay(directions).unwrap().moves;
        assert_eq!(
            judge.first_deadlock(&moves),
            expected,
            "{moves}\n{}",
            level.xsb(level.start())
        );
    }
}

/// Each detector's own kind of deadlock, with the number of guilty boxes, and a look-alike.
#[test]
fn each_detector_tells_its_deadlock_from_a_look_alike_in_every_orientation() {
    let cases = [
        (
            "corner",
            1,
            "#####|#$ .#|# @ #|#####",
            "#####|#*  #|# @ #|#####",
        ),
        (
            "dead-square",
            1,
            "#####|# $ #|#@ .#|#####",
            "#####|# $.#|#@  #|#####",
        ),
        (
            "freeze",
            2,
            "#######|# $*. #|#  @  #|#######",
            "#######|# **  #|#@ $. #|#######",
        ),
        (
            "diagonal",
            3,
            "#######|#  @  #|# #$  #|# $ # #|#  $# #|#     #|# ... #|#######",
            "#######|#     #|# #$  #|# $@# #|#  $# #|#     #|# ... #|#######",
        ),
        (
            "matching",
            2,
            "########|# $ $ .#|#@  .  #|########",
            "########|# $ $..#|#@     #|########",
        ),
        (
            "corral",
            2,
            "#######|# .@. #|##$#$##|#     #|#######",
            "#######|# . . #|##$#$##|#  @  #|#######",
        ),
    ];
    for (name, guilty, dead, alive) in cases {
        let (mut dead, mut alive) = (level(dead), level(alive));
        assert!(!Oracle::new(&dead).is_solvable(), "{name}");
        for turn in 0..8 {
            let found = verdict(&dead, name).unwrap_or_else(|| panic!("{name} missed"));
            assert_eq!((found.kind.name(), found.boxes.len()), (name, guilty));
            assert_eq!(verdict(&alive, name), None);
            let next = if turn == 3 {
                Level::mirrored
            } else {
                Level::rotated
            };
            (dead, alive) = (next(&dead), next(&alive));
        }
    }
}

#[test]
fn a_box_frozen_on_its_goal_is_a_wall_for_matching() {
    let blocked = level("########|#  ## .#|#  **  #|# $ ####|#@  #|#####");
    let found = verdict(&blocked, "matching").unwrap();
    assert_eq!(found.boxes.len(), 3);
    assert!(
        found.why.starts_with("2 boxes are stuck on their goals"),
        "{}",
        found.why
    );
}

#[test]
fn a_local_pattern_needs_the_table_and_yields_to_a_goal() {
    let ring = |inner| {
        level(&format!(
            "########|#@     #|#  $#  #|# #{inner}$  #|#  ##  #|#      #|#  .{}  #|########",
            if inner == '.' { ' ' } else { '.' }
        ))
    };
    let (dead, only) = (ring(' '), "pattern".parse().unwrap());
    assert_eq!(verdict(&dead, "pattern").unwrap().area, [Cell::new(3, 3)]);
    assert_eq!(Judge::new(&dead, only, None).verdict(dead.start()), None);
    assert_eq!(verdict(&ring('.'), "pattern"), None);
}

#[test]
fn a_box_or_a_goal_behind_walls_is_explained() {
    let kind = |rows| verdict(&level(rows), "all").map(|verdict| verdict.kind);
    assert_eq!(kind("#######|#@ .#$#|#######"), Some(Detector::Corner));
    assert_eq!(
        kind("#########|#@ .# $ #|#########"),
        Some(Detector::DeadSquare)
    );
    assert_eq!(
        kind("##########|#@$  $.#.#|##########"),
        Some(Detector::Matching)
    );
    assert_eq!(kind("########|#@$.#*##|########"), None);
}
