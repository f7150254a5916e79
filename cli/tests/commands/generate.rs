//! `generate` and `rate`.

use std::fs;

use serde_json::json;

use crate::run::{sokoban, sokoban_on};
use crate::{CORRIDOR, MIXED};

const ORDER: &str = "generate --size 9x8 --boxes 3 --difficulty easy --seed 7";

#[test]
fn a_seed_gives_the_same_levels_on_any_threads_and_in_either_form() {
    let made = sokoban(&format!("{ORDER} --count 9 --threads 1 --json"), "");
    assert_eq!((made.code, made.json().len()), (0, 9));
    let fewer = sokoban(&format!("{ORDER} --count 7 --threads 3 --json"), "");
    assert_eq!(fewer.json(), made.json()[..7]);

    let file = sokoban(&format!("{ORDER} --count 9"), "").stdout;
    let [listed, rated] =
        ["list", "rate"].map(|it| sokoban(&format!("{it} - --json"), &file).json());
    for (index, level) in made.json().iter().enumerate() {
        assert_eq!(listed[index]["xsb"], level["xsb"]);
        assert_eq!(listed[index]["solutions"], json!([level["solution"]]));
        for field in ["difficulty", "grade", "moves", "pushes", "trips"] {
            assert_eq!(rated[index][field], level[field]);
        }
    }
}

#[test]
fn without_a_seed_the_levels_are_new_and_name_theirs() {
    let make =
        |more: &str| sokoban(&format!("generate --difficulty easy --json {more}"), "").json();
    let made = make("");
    assert_ne!(made[0]["seed"], make("")[0]["seed"]);
    assert_eq!(
        made,
        make(&format!("--seed {}", made[0]["seed"].as_str().unwrap()))
    );
}

#[test]
fn what_cannot_be_made_is_named() {
    for (options, code, words) in [
        ("--size ten", 2, "such as 10x8"),
        ("--size 4x9", 2, "5 to 128"),
        ("--boxes 9", 2, "1 to 8"),
        ("--size 6x6 --boxes 5", 2, "at most 4"),
        ("--count 100001", 2, "100,000"),
        ("--json -o -", 2, "must name a file"),
        (
            "--size 5x5 --boxes 1 --difficulty medium",
            1,
            "1 level is not medium",
        ),
    ] {
        let run = sokoban(&format!("generate {options}"), "");
        assert!(run.code == code && run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn rate_sorts_a_file_in_place_and_loses_no_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("levels.sok");
    let turn = "7#|#5-#|#@$3-#|#3-.-#|7#";
    fs::write(&path, format!("{turn}\nTitle: Turn\n\n{MIXED}\n{CORRIDOR}")).unwrap();
    let before = sokoban_on("list --json", &path).json();
    let run = sokoban_on(&format!("rate --json -o {}", path.display()), &path);
    let rows = run.json();
    let found: Vec<_> = rows
        .iter()
        .map(|it| json!([it["status"], it["difficulty"]]))
        .collect();
    let expected = json!([
        ["solved", 2],
        ["solved", 1],
        ["invalid", null],
        ["unsolvable", null],
        ["solved", 1]
    ]);
    assert_eq!((run.code, json!(found)), (2, expected));
    let after = sokoban_on("list --json", &path).json();
    for (place, old) in [1, 4, 0, 2, 3].into_iter().enumerate() {
        assert_eq!(after[place]["xsb"], before[old]["xsb"]);
    }
    assert_eq!(after[2]["title"], "Turn");
}
