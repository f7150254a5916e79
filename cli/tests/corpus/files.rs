//! Level files and solutions as people save them.

use std::fs;

use serde_json::Value;
use sokoscope_core::format;

use crate::run::{sokoban, sokoban_on};
use crate::{cavepacker, collection, corpus};

#[test]
#[ignore = "needs the corpus"]
fn every_sample_gives_its_expected_result_and_survives_export() {
    let expected = fs::read(corpus("files/expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    for (name, file) in expected.as_object().unwrap() {
        let path = corpus("files").join(name);
        let listed = sokoban_on("list --json", &path).json();
        let again = sokoban("list --json -", sokoban_on("export", &path).stdout).json();
        let levels = file["levels"].as_array().unwrap();
        assert_eq!(
            (listed.len(), again.len()),
            (levels.len(), levels.len()),
            "{name}"
        );
        for ((level, listed), again) in levels.iter().zip(&listed).zip(&again) {
            if let Some(word) = level["error"].as_str() {
                for found in [listed, again] {
                    assert!(
                        found["error"].as_str().unwrap().contains(word),
                        "{name}: {found}"
                    );
                }
            } else {
                assert_eq!(listed["title"], level["title"], "{name}");
                assert_eq!(listed["xsb"], level["xsb"], "{name}");
                assert_eq!(again, listed, "{name}");
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_benchmark_level_loads() {
    for (set, count) in [
        ("XSokoban", 90),
        ("Microban", 155),
        ("Microban_II", 135),
        ("Sasquatch", 50),
        ("Grigr2001", 100),
    ] {
        let collection = collection(&corpus(&format!("levels/{set}_{count}.xsb")));
        let valid = collection
            .entries()
            .iter()
            .map(|entry| entry.level().unwrap());
        assert_eq!(valid.count(), count, "{set}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_published_solution_replays() {
    let levels = cavepacker();
    assert!(levels.len() > 1000);
    for (path, solution) in levels {
        let level = collection(&path).entries()[0].level().unwrap();
        let replay = format::replay(&level, &solution);
        assert!(
            replay.is_ok_and(|replay| replay.solved),
            "{}",
            path.display()
        );
    }
}
