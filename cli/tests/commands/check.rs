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
