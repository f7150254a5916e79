//! The detectors on public levels: no false alarm, recall, and nodes saved. Add `--nocapture` to
//! see the figures.

use std::{env, sync::Arc};

use sokoscope_core::deadlock::proof::Conclusion;
use sokoscope_core::deadlock::{Detector, DetectorSet, Judge, LocalPatterns};
use sokoscope_core::format;
use sokoscope_core::inquest::{Inquest, Outcome};
use sokoscope_core::level::Level;
use sokoscope_core::solve::Options;

use crate::run::sokoban_on;
use crate::{cavepacker, collection, corpus};

/// One solution in this many is checked, unless `SOKOSCOPE_EVERY_SOLUTION` is set.
const SAMPLE: usize = 25;
/// One labelled position in this many is given to the prover.
const PROOF_SAMPLE: usize = 10;

#[test]
#[ignore = "needs the corpus"]
fn no_position_along_a_solution_is_called_dead() {
    let patterns = Arc::new(LocalPatterns::from_bytes(&LocalPatterns::generate()).unwrap());
    let step = env::var_os("SOKOSCOPE_EVERY_SOLUTION").map_or(SAMPLE, |_| 1);
    let (mut solutions, mut pushes) = (0, 0);
    for (path, solution) in cavepacker().into_iter().step_by(step) {
        let level = collection(&path).entries()[0].level().unwrap();
        let replay = format::replay(&level, &solution).unwrap();
        assert!(replay.solved, "{}", path.display());
        let mut judge = Judge::new(&level, DetectorSet::ALL, Some(patterns.clone()));
        assert_eq!(
            judge.first_deadlock(&replay.moves),
            None,
            "{}",
            path.display()
        );
        let mut position = level.start().clone();
        for &step in replay.moves.as_slice() {
            position.apply(step);
            if step.is_push {
                assert_eq!(judge.verdict(&position), None, "\n{}", level.xsb(&position));
            }
        }
        solutions += 1;
        pushes += replay.moves.pushes();
    }
    println!("{solutions} solutions, {pushes} pushes, no false alarm");
    assert!(solutions >= 1011 / step);
}

/// How many positions of a labelled file `check` calls dead, by kind, and how many there are.
fn caught(file: &str) -> (Vec<String>, usize) {
    let results = sokoban_on("check --json", &corpus(file)).json();
    let kinds = results
        .iter()
        .filter_map(|result| result["deadlock"]["kind"].as_str());
    (kinds.map(String::from).collect(), results.len())
}

#[test]
#[ignore = "needs the corpus"]
fn check_catches_95_percent_of_the_dead_positions_and_no_live_one() {
    assert_eq!(caught("deadlocks/live.xsb"), (Vec::new(), 600));
    let (kinds, positions) = caught("deadlocks/dead.xsb");
    for name in Detector::ALL.iter().map(|detector| detector.name()) {
        let first = kinds.iter().filter(|&kind| kind == name).count();
        println!("{name}: {first}");
    }
    println!("all: {} of {positions}", kinds.len());
    assert!(100 * kinds.len() >= 95 * positions);
}

#[test]
#[ignore = "needs the corpus"]
fn all_detectors_spare_classic_search_most_dead_positions() {
    for (map, least_percent) in [("test_map2", 28.0), ("test_map3", 70.0)] {
        let [before, after] = ["corner", "all"].map(|detectors| {
            let arguments = format!("solve --search classic --json --deadlocks {detectors}");
            sokoban_on(&arguments, &corpus("levels/report").join(map))
                .json()
                .remove(0)
        });
        let [old, new] = [&before, &after].map(|result| result["expanded"].as_f64().unwrap());
        let percent = 100.0 * (1.0 - new / old);
        println!("{map}: {old} -> {new} expanded, {percent:.1}% fewer");
        assert_eq!(before["moves"], after["moves"]);
        assert!(percent >= least_percent);
    }
}

/// Why the start of `level` is dead, if it is.
fn conclusion(level: &Level) -> Option<Conclusion> {
    let mut inquest = Inquest::new(level, Options::default());
    inquest.step(u64::MAX);
    match inquest.finish() {
        Outcome::Dead(conclusion) => Some(*conclusion),
        _ => None,
    }
}

/// The same for a sample of a labelled file's positions.
fn conclusions(file: &str) -> Vec<Conclusion> {
    let positions = collection(&corpus(file));
    let sample = positions.entries().iter().step_by(PROOF_SAMPLE);
    sample
        .filter_map(|entry| conclusion(&entry.level().unwrap()))
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn dead_positions_are_told_briefly_and_live_ones_have_no_proof() {
    assert_eq!(conclusions("deadlocks/live.xsb"), []);
    let dead = conclusions("deadlocks/dead.xsb");
    assert_eq!(dead.len(), 600 / PROOF_SAMPLE);
    let sizes: Vec<usize> = dead
        .iter()
        .map(|it| it.proof.as_ref().unwrap().size())
        .collect();
    let within = |most| sizes.iter().filter(|&&size| size <= most).count();
    assert!(within(5) >= 50 && within(20) >= 56, "{sizes:?}");
    for Conclusion { account, .. } in &dead {
        assert!(account.cases.len() <= 12 && account.seconds() <= 120);
    }
    let complete = dead.iter().filter(|it| it.account.is_complete).count();
    assert!(complete >= 55, "{complete}");
}

#[test]
#[ignore = "needs the corpus"]
fn lost_games_on_large_levels_have_a_few_guilty_boxes() {
    let xsokoban = collection(&corpus("levels/XSokoban_90.xsb"));
    let games = [
        (2, "rdrRdddrruL"),
        (3, "llDulllddR"),
        (4, "lullLLLulldRRRRRurDllllulluuluurRRRRRurRuRldlldddrruL"),
    ];
    let played = games.map(|(number, moves)| {
        let level = xsokoban.entries()[number - 1].level().unwrap();
        level
            .with_position(&format::replay(&level, moves).unwrap().end)
            .unwrap()
    });
    let half_played = collection(&corpus("half-played/positions.xsb"));
    let dead = (half_played.entries().iter())
        .filter(|entry| entry.title().is_some_and(|title| title.contains(", dead")));
    let sample = dead
        .skip(2)
        .step_by(3)
        .take(7)
        .map(|entry| entry.level().unwrap());
    for level in played.into_iter().chain(sample) {
        let Conclusion { account, .. } = conclusion(&level).unwrap();
        let guilty = account.verdict.boxes.len();
        println!(
            "{guilty} guilty, {} cases: {}",
            account.cases.len(),
            account.verdict.why
        );
        assert!(account.is_complete || !account.cases.is_empty());
        assert!(
            guilty < level.goals().count(),
            "\n{}",
            level.xsb(level.start())
        );
    }
}
