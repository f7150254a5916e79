//! Small inputs that fail as people's own files have.

use std::{fs, path::Path};

use serde_json::Value;

use crate::corpus;
use crate::run::{command, finish};

/// The faults of one entry of `expected.json`. Its bound on CPU time is for a benchmark.
fn faults(path: &Path, entry: &Value) -> Vec<String> {
    let mut sokoban = command("");
    for word in entry["run"].as_str().unwrap().split_whitespace() {
        match word {
            "FILE" => sokoban.arg(path),
            word => sokoban.arg(word),
        };
    }
    let mut run = finish(&mut sokoban, b"");
    if let Some((_, proposal)) = run.stderr.split_once("--legend '")
        && entry["may_propose"] == true
    {
        let legend = proposal.split('\'').next().unwrap();
        run = finish(sokoban.args(["--legend", legend]), b"");
    }
    let mut faults = Vec::new();
    if entry["exit"]
        .as_i64()
        .is_some_and(|exit| exit != i64::from(run.code))
    {
        faults.push(format!("exit status {}", run.code));
    }
    let output = format!("{}{}", run.stdout, run.stderr);
    let texts = entry["says"]
        .as_array()
        .into_iter()
        .flatten()
        .flat_map(Value::as_str);
    faults.extend(
        texts
            .filter(|text| !output.contains(text))
            .map(|text| format!("no {text:?}")),
    );
    if let Some(expected) = entry["rows"].as_array() {
        let rows = run.json();
        let agrees = |(expected, row): (&Value, &Value)| {
            expected
                .as_object()
                .unwrap()
                .iter()
                .all(|(key, value)| row.get(key) == Some(value))
        };
        if rows.len() != expected.len() || !expected.iter().zip(&rows).all(agrees) {
            faults.push(format!("rows {}", run.stdout));
        }
    }
    faults
}

#[test]
#[ignore = "needs the corpus"]
fn every_reported_input_gives_its_expected_result() {
    let mut failures = Vec::new();
    for folder in ["reported", "notations"].map(corpus) {
        let expected = fs::read(folder.join("expected.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        for (name, entries) in expected.as_object().unwrap() {
            for entry in entries.as_array().unwrap() {
                let describe = |fault| format!("{name}, {}: {fault}", entry["run"]);
                failures.extend(faults(&folder.join(name), entry).into_iter().map(describe));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
#[ignore = "needs the corpus"]
fn solve_proves_the_dead_starts_unsolvable() {
    let mut solve = command("solve --json --threads 1");
    let rows = finish(solve.arg(corpus("reported/dead-starts.xsb")), b"").json();
    assert!(!rows.is_empty());
    for row in rows {
        assert_eq!(row["status"], "unsolvable", "{row}");
    }
}
