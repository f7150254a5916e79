use serde_json::json;

use crate::run::sokoban;
use crate::{CORRIDOR, MIXED};

#[test]
fn moves_are_replayed_in_the_right_case() {
    let run = sokoban("check - --json --moves R2r", CORRIDOR);
    let expected = json!({
        "level": 1, "legal": true, "solved": true, "solution": "rRR", "moves": 3, "pushes": 2,
        "error": null, "deadlock": null,
    });
    assert_eq!((run.code, run.json()), (0, vec![expected]));
}

#[test]
fn the_first_dead_position_is_reported() {
    let run = sokoban("check - --json --moves rrrl", "7#|#.@$2-#|#5-#|7#");
    assert_eq!(run.code, 2, "the third push is into the wall");
    assert!(
        run.json()[0]["error"]
            .as_str()
            .unwrap()
            .contains("move 3 (r) is blocked")
    );

    let run = sokoban(
        "check - --json --moves rrl --deadlocks corner",
        "7#|#.@$2-#|#5-#|7#",
    );
    let deadlock = &run.json()[0]["deadlock"];
    assert_eq!(
        (&deadlock["kind"], &deadlock["at_move"]),
        (&json!("corner"), &json!(2))
    );
    assert_eq!((run.code, &deadlock["boxes"]), (1, &json!([[1, 5]])));
}

#[test]
fn the_exit_status_follows_what_was_asked() {
    for (arguments, code) in [
        ("--level 1", 0),
        ("--level 3", 1),
        ("--level 3 --deadlocks none", 0),
        ("--level 1 --moves rl", 0),
        ("--level 1 --moves=", 1),
        ("--level 1 --moves x", 2),
        ("--moves r", 2),
        ("--saved", 2),
        ("", 2),
    ] {
        assert_eq!(
            sokoban(&format!("check - {arguments}"), MIXED).code,
            code,
            "{arguments}"
        );
    }
}

#[test]
fn moves_come_from_files_too() {
    let run = sokoban(
        "check test_maps/test_map1 --moves-file -",
        "\u{feff}2r\r\n4R\r\n",
    );
    assert_eq!(run.stdout, "Level 1: solved in 6 moves, 4 pushes\n");

    let exported = sokoban("export - --moves 3r", CORRIDOR).stdout;
    assert_eq!(exported, format!("{CORRIDOR}\nSolution\nrRR\n"));
    assert_eq!(
        sokoban("check - --saved --json", exported).json()[0]["solved"],
        true
    );
}

/// Pushing the left box down blocks both doors.
const DOORS: &str = "7#|#-@3-#|#-$2.-#|2#-#$2#|#5-#|7#";

#[test]
fn a_proof_is_about_the_first_dead_position() {
    let run = sokoban("check - --json --proof --moves Dur", DOORS);
    let found = &run.json()[0];
    assert_eq!(
        (run.code, &found["deadlock"]["kind"]),
        (1, &json!("corral"))
    );
    let first = json!({
        "boxes": [[3, 2], [3, 4]], "player": [2, 2], "rule": null, "empty_goal": null,
        "cases": [
            {"box": [3, 2], "push": "D", "step": 1},
            {"box": [3, 4], "push": "D", "step": 2},
        ],
        "why": "The boxes at C4 and E4 block the doors to the area around C5. Every way of pushing through leaves a box that can never reach a goal.",
    });
    assert_eq!(found["proof"][0], first);
    assert_eq!(found["proof"][1]["rule"], "dead-square");

    assert_eq!(found["deadlock"]["why"], first["why"]);
    let case = &found["account"]["cases"][1];
    assert_eq!(
        (&case["name"], &case["pushes"]),
        (&json!("E4 down"), &json!([{"box": [3, 4], "push": "D"}]))
    );

    let text = sokoban("check - --proof --moves D", DOORS).stdout;
    for words in [
        "The checked proof has 3 steps",
        "  Case 2. E4 down\n  After E4 to E5:\n      ABCDEFG\n    1 #######\n",
    ] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn what_only_the_proof_shows_is_dead_by_search() {
    let run = sokoban("check - --json --proof --deadlocks none --moves Du", DOORS);
    let deadlock = &run.json()[0]["deadlock"];
    assert_eq!(
        (
            run.code,
            &deadlock["kind"],
            &deadlock["at_move"],
            &deadlock["boxes"]
        ),
        (1, &json!("search"), &json!(2), &json!([[3, 2], [3, 4]]))
    );

    let alive = sokoban("check - --json --proof", DOORS);
    assert_eq!(
        (alive.code, alive.json()[0].get("proof")),
        (0, Some(&json!(null)))
    );
    assert!(
        sokoban("check - --proof", DOORS)
            .stdout
            .contains(": solvable")
    );
}
