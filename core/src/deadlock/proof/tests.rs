//! The prover and the checker against exhaustive search.

use alloc::{string::String, vec, vec::Vec};
use fastrand::Rng;
use std::sync::LazyLock;

use super::{Case, Proof, Prover, Step};
use crate::deadlock::Detector;
use crate::level::{Cell, Direction, Level, Position};
use crate::solve::Goal;
use crate::testing::{Oracle, can_settle, level, random_level_within};

const MEMORY: usize = 64 << 20;
const CORRAL: &str = "#######|#     #|# .@. #|##$#$##|#     #|#     #|#######";
/// The boxes in the passage are on goals, and keep all others from its end.
const SEALED: &str = "##########|#   ######|#   ######|# $$ *.*.#|# @ ######|#   #|#####";

fn prove(level: &Level, position: &Position) -> Option<Proof> {
    let mut prover = Prover::new(level, position, MEMORY);
    while prover.step(100_000) {}
    prover.finish()
}

/// A position, whether it is dead, and its proof.
type Sample = (Level, Position, bool, Option<Proof>);

/// From small random levels. Most dead positions are lost in a corner, so those are left out.
static POSITIONS: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let sample = |(seed, level): (u64, Level)| {
        let is_cornered = |cell: Cell| {
            let [left, right, up, down] = Direction::ALL.map(|way| level.is_wall(cell.step(way)));
            (left || right) && (up || down) && !level.is_goal(cell)
        };
        let mut all: Vec<_> = Oracle::new(&level).positions(Goal::Pushes).collect();
        all.retain(|(position, _)| !position.boxes().any(is_cornered));
        Rng::with_seed(seed).shuffle(&mut all);
        all.truncate(30);
        all.into_iter().map(move |(position, cost)| {
            let proof = prove(&level, &position);
            (level.clone(), position, cost.is_none(), proof)
        })
    };
    let levels = (0..400).map(|seed| random_level_within(seed, 5, 4));
    (0..)
        .zip(levels.chain([level(SEALED)]))
        .flat_map(sample)
        .collect()
});

#[test]
fn exactly_the_dead_positions_have_a_proof_and_each_step_is_true() {
    let (mut by_cases, mut with_goals) = (0, 0);
    for (level, position, is_dead, proof) in &*POSITIONS {
        assert_eq!(proof.is_some(), *is_dead, "\n{}", level.xsb(position));
        let Some(proof) = proof.as_ref().filter(|proof| proof.size() > 0) else {
            continue;
        };
        by_cases += 1;
        with_goals += usize::from(proof.steps.iter().any(|step| step.empty_goal.is_some()));
        for step in proof
            .steps
            .iter()
            .filter(|step| step.empty_goal.is_none())
            .take(8)
        {
            let is_whole = step.boxes.len() == position.boxes().len();
            assert!(
                is_whole || !can_settle(level, step.player, &step.boxes),
                "{step:?}"
            );
        }
    }
    assert!(by_cases > 100 && with_goals > 3, "{by_cases}, {with_goals}");
}

fn by_rule(rule: Detector, position: &Position) -> Step {
    Step {
        boxes: position.boxes().collect(),
        player: position.player(),
        rule: Some(rule),
        cases: Vec::new(),
        empty_goal: None,
        why: String::new(),
    }
}

#[test]
fn the_checker_accepts_no_rule_for_a_solvable_position() {
    for (level, position, ..) in POSITIONS.iter().filter(|(.., is_dead, _)| !is_dead) {
        for &rule in Detector::ALL {
            let steps = vec![by_rule(rule, position)];
            let checked = Proof { steps }.check(level, position);
            assert!(checked.is_err(), "{rule:?}\n{}", level.xsb(position));
        }
    }
}

/// Changes that make any proof invalid, or `None` where one does not apply.
fn corrupt(proof: &Proof, level: &Level, kind: usize, rng: &mut Rng) -> Option<Proof> {
    let mut steps = proof.steps.clone();
    let (count, at) = (steps.len(), rng.usize(..proof.size().max(1)));
    let step = &mut steps[at];
    let case = rng.choice(0..step.cases.len());
    let floor = level.cells().filter(|&cell| level.is_inside(cell));
    let free = rng.choice(
        floor
            .filter(|cell| !step.boxes.contains(cell))
            .collect::<Vec<_>>(),
    )?;
    match kind {
        0 => _ = step.cases.remove(case?),
        1 => step.cases.push(step.cases[case?]),
        2 => step.cases[case?].step = count,
        3 => step.cases[case?].from = free,
        4 => step.cases[case?].push = step.cases[case?].push.across()[0],
        // The pushed box is no longer where its own step has it.
        5 => step.cases[case?].step = at,
        6 => step.player = step.boxes[0],
        7 => step.boxes.push(step.boxes[0]),
        8 => step.boxes.push(Cell::new(200, 200)),
        9 => step.boxes.clear(),
        10 => step.rule = Some(Detector::Corral),
        11 => {
            step.rule.is_none().then_some(())?;
            step.rule = rng.choice(Detector::ALL).copied();
            step.cases.clear();
        }
        12 => step.empty_goal = Some(step.boxes[0]),
        13 => step.empty_goal = step.rule.is_none().then_some(Some(step.player))?,
        14 => {
            let needs_it =
                step.empty_goal.take().is_some() && step.boxes.len() < level.goals().count();
            let hands_it_on = step
                .cases
                .iter()
                .any(|case| proof.steps[case.step].empty_goal.is_some());
            let needs_it = needs_it && (hands_it_on || level.is_solved(&step.position()));
            needs_it.then_some(())?;
        }
        15 => _ = steps.pop(),
        _ => {
            // A step by rule has no box to spare.
            let end = steps.iter_mut().rfind(|step| step.rule.is_some())?;
            end.boxes.remove(rng.usize(..end.boxes.len()));
        }
    }
    Some(Proof { steps })
}

#[test]
fn the_checker_rejects_each_seeded_corruption() {
    let (mut rng, mut rejected) = (Rng::with_seed(1), [0; 17]);
    for (level, position, _, proof) in &*POSITIONS {
        let proof = proof.as_ref().filter(|proof| proof.size() > 0);
        for (proof, kind) in proof
            .iter()
            .flat_map(|proof| (0..17).map(move |kind| (proof, kind)))
        {
            if let Some(corrupted) = corrupt(proof, level, kind, &mut rng) {
                let checked = corrupted.check(level, position);
                assert!(
                    checked.is_err(),
                    "{kind}: {corrupted:?}\n{}",
                    level.xsb(position)
                );
                rejected[kind] += 1;
            }
        }
    }
    assert!(rejected.iter().all(|&count| count > 0), "{rejected:?}");
}

#[test]
fn no_proof_passes_for_a_solvable_position_of_its_level() {
    for same in POSITIONS.chunk_by(|one, other| one.0 == other.0) {
        for proof in same.iter().filter_map(|(.., proof)| proof.as_ref()) {
            for (level, position, ..) in same.iter().filter(|(.., is_dead, _)| !is_dead) {
                assert!(
                    proof.check(level, position).is_err(),
                    "\n{}",
                    level.xsb(position)
                );
            }
        }
    }
}

#[test]
fn a_goal_is_known_empty_only_from_the_step_before() {
    // The first box can go to its goal and out of the proof while the second fills the other.
    let level = level("#########|#@$ . $.#|#       #|#########");
    let [first, second] = [2, 3].map(|column| Cell::new(1, column));
    let step = |cell: Cell, empty_goal| Step {
        rule: None,
        empty_goal,
        ..by_rule(Detector::Corner, &Position::new(Cell::new(1, 1), [cell]))
    };
    let case = |push| Case {
        from: first,
        push,
        step: 1,
    };
    let mut steps = vec![step(first, None), step(second, Some(Cell::new(1, 7)))];
    steps[0].cases = vec![case(Direction::Left), case(Direction::Right)];
    steps[1].boxes.clear();
    let fault = Proof { steps }.check(&level, level.start()).unwrap_err();
    assert_eq!(
        std::format!("{fault}"),
        "step 1 assumes a goal that may be filled"
    );
}

#[test]
fn a_proof_is_as_short_in_every_orientation() {
    let mut level = level(CORRAL);
    for turn in 0..8 {
        assert_eq!(prove(&level, level.start()).unwrap().size(), 4);
        level = if turn == 3 {
            level.mirrored()
        } else {
            level.rotated()
        };
    }
}

#[test]
fn slicing_changes_nothing_and_finishing_early_claims_nothing_false() {
    let level = level(CORRAL);
    let mut prover = Prover::new(&level, level.start(), MEMORY);
    while prover.step(1) {}
    assert_eq!(prover.finish(), prove(&level, level.start()));
    assert_eq!(Prover::new(&level, level.start(), MEMORY).finish(), None);
    assert_eq!(
        prove(
            &level,
            &Position::new(Cell::new(0, 0), level.start().boxes())
        ),
        None
    );
}

#[test]
fn boxes_and_goals_behind_walls_are_proved() {
    for rows in [
        "#######|#@ .#$#|#######",
        "#########|#@ .# $ #|#########",
        "##########|#@$  $.#.#|##########",
    ] {
        let level = level(rows);
        assert_eq!(
            prove(&level, level.start()).unwrap().steps.len(),
            1,
            "{rows}"
        );
    }
}

#[test]
fn a_few_guilty_boxes_are_found_among_1922() {
    let hall = (0..96).map(|row| std::format!("#{}  #", ["   ", " $."][row % 2].repeat(40)));
    let corral = ["###$#$", "##     ", "##     ", ""].map(|row| std::format!("{row:#<124}"));
    let rows = ["#".repeat(124)].into_iter().chain(hall);
    let rows = rows
        .chain([std::format!("{:123}#", "#  .@.")])
        .chain(corral);
    let level = Level::from_rows(rows).unwrap();
    assert_eq!(Prover::new(&level, level.start(), MEMORY).finish(), None);
    let proof = prove(&level, level.start()).unwrap();
    assert_eq!(proof.steps[0].boxes, [Cell::new(98, 3), Cell::new(98, 5)]);
}
