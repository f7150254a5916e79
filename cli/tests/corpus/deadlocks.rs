//! The detectors on public levels: no false alarm, recall, and nodes saved. Add `--nocapture` to
//! see the figures.

use std::{env, sync::Arc};

use sokoscope_core::deadlock::proof::Prover;
use sokoscope_core::deadlock::{Detector, DetectorSet, Judge, LocalPatterns};
use sokoscope_core::format;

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

/// The sizes of the proofs for a sample of a labelled file's positions.
fn proof_sizes(file: &str) -> Vec<usize> {
    let size = |entry: &format::Entry| {
        let level = entry.level().unwrap();
        let mut prover = Prover::new(&level, level.start(), 1 << 30);
        prover.step(u64::MAX);
        Some(prover.finish()?.size())
    };
    let positions = collection(&corpus(file));
    positions
        .entries()
        .iter()
        .step_by(PROOF_SAMPLE)
        .filter_map(size)
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn dead_positions_have_short_proofs_and_live_ones_have_none() {
    assert_eq!(proof_sizes("deadlocks/live.xsb"), [0; 0]);
    let sizes = proof_sizes("deadlocks/dead.xsb");
    let within = |most| sizes.iter().filter(|&&size| size <= most).count();
    assert_eq!(sizes.len(), 600 / PROOF_SAMPLE);
    assert!(within(5) >= 50 && within(20) >= 56, "{sizes:?}");
}
