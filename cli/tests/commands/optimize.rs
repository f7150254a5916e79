use serde_json::json;

use crate::CORRIDOR;
use crate::run::{command, finish, sokoban, sokoban_on};

#[test]
fn a_detour_is_removed() {
    let run = sokoban("optimize - --moves rlrrlr1r --json", CORRIDOR);
    assert_eq!(
        (run.code, run.json()[0]["solution"].as_str()),
        (0, Some("rRR"))
    );
}

#[test]
fn a_shortening_that_gains_nothing_says_so() {
    for (options, note) in [
        ("--moves rRR", "no solution is shorter"),
        ("--moves rRR --prefer trips", "found no shorter solution"),
    ] {
        let run = sokoban(&format!("optimize - {options}"), CORRIDOR);
        assert!(run.code == 0 && run.stderr.contains(note), "{}", run.stderr);
    }
    assert_eq!(sokoban("optimize - --moves rlrRR", CORRIDOR).stderr, "");
}

#[test]
fn the_default_answer_is_shortened_repeatably_and_bench_times_the_first() {
    let run = |line: &str| {
        let level = "static/levels/sasquatch.sok --level 8 --threads 1 --json";
        sokoban(&format!("{line} {level}"), "").json().remove(0)
    };
    let [first, bench, short, again] = ["solve --optimize 0", "bench", "solve", "solve"].map(run);
    assert_eq!(bench["moves"], first["moves"]);
    assert_eq!(short["solution"], again["solution"]);
    assert_eq!(short["expanded"], first["expanded"]);
    assert!(short["moves"].as_u64() < first["moves"].as_u64());
}

#[test]
fn what_is_no_solution_names_its_move() {
    for (moves, cause) in [("ru", "move 2 (u) is blocked"), ("rr", "after move 2")] {
        let run = sokoban(&format!("optimize - --moves {moves} --json"), CORRIDOR);
        let result = &run.json()[0];
        assert_eq!((run.code, result["status"].as_str()), (2, Some("invalid")));
        assert!(
            result["error"].as_str().unwrap().contains(cause),
            "{result}"
        );
    }
}

#[test]
fn shortening_keeps_what_was_proved() {
    let solve = |options| {
        sokoban(
            &format!("solve test_maps/test_map3 --goal pushes --json {options}"),
            "",
        )
    };
    let [plain, short] =
        ["", "--optimize 0.2 --prefer moves"].map(|options| solve(options).json().remove(0));
    assert_eq!(
        (&short["pushes"], &short["optimal"]),
        (&plain["pushes"], &plain["optimal"])
    );
    assert!(short["moves"].as_u64() <= plain["moves"].as_u64());
}

/// Two boxes, each two pushes from its goal.
const PAIR: &str = "######\n#@$ .#\n# $ .#\n######\n";

#[test]
fn preferring_trips_lists_them() {
    let run = sokoban("optimize - --moves RldRuRldR --prefer trips", PAIR);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(lines[0].starts_with("Level 1: solved in 7 moves, 4 pushes, 2 trips"));
    assert_eq!(
        lines[1..],
        [
            "RRlldRR",
            "  Fill E2 and E3",
            "    1. C2 to E2: take it to its final goal (RR)",
            "    2. C3 to E3: take it to its final goal (lldRR)"
        ]
    );
    let run = sokoban("solve - --optimize 5 --prefer trips --json", PAIR);
    assert_eq!(run.json()[0]["trips"], 2);
}

#[test]
fn saved_solutions_are_shortened_and_kept() {
    let levels = [
        format!("{PAIR}Snapshot\nR\n\nSolution\nRldRuRldR\n"),
        format!("{CORRIDOR}\nSnapshot\nrR\n"),
        format!("{CORRIDOR}\nSolution\nuuu\n"),
        format!("{CORRIDOR}\nSolution\nrRR\n"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.sok");
    let mut optimize = command("optimize - --saved --prefer trips --json -o");
    let run = finish(optimize.arg(&path), levels.join("\n").as_bytes());
    let rows = run.json().into_iter();
    let rows: Vec<_> = rows
        .map(|row| json!([row["level"], row["trips"]]))
        .collect();
    assert_eq!(json!(rows), json!([[1, 2], [3, null], [4, 1]]));
    assert!(run.code == 2 && run.stderr.contains("1 level has no saved solution"));
    let saved = sokoban_on("list --json", &path).json().into_iter();
    assert_eq!(
        json!(
            saved
                .map(|row| row["solutions"].clone())
                .collect::<Vec<_>>()
        ),
        json!([["R", "RldRuRldR", "RRlldRR"], ["rR"], ["uuu"], ["rRR"]])
    );
    assert_eq!(sokoban("optimize - --saved", CORRIDOR).code, 2);
}
