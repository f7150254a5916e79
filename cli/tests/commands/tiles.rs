//! `tiles solve`, `pdb build` and `pdb info`.

use std::{fs, path::Path, path::PathBuf};

use serde_json::json;
use sokoscope_core::tiles::Board;

use crate::run::{Run, command, finish, sokoban, sokoban_on};

const HARDEST_3X3: &str = "8 0 6 5 4 7 2 3 1";

fn assert_refused(run: &Run, cause: &str) {
    assert_eq!(run.code, 2, "{run:?}");
    assert!(run.stderr.contains(cause), "{cause:?} is not in {run:?}");
}

fn build(options: &str, cache: &Path) -> PathBuf {
    let run = sokoban_on(&format!("pdb build {options} --cache"), cache);
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout.lines().last().unwrap().into()
}

#[test]
fn each_line_gets_its_own_result_in_order() {
    let boards = format!(
        "\u{feff}# Four boards\r\n{HARDEST_3X3}\r\n\r\n1,4,2,3,0,5,6,7,8\n0 2 1 3\n0 1 1 3\n"
    );
    let run = sokoban("tiles solve - --json --threads 3", boards);
    let fields =
        |line: &serde_json::Value| json!([line["instance"], line["status"], line["length"]]);
    assert_eq!(
        json!(run.json().iter().map(fields).collect::<Vec<_>>()),
        json!([
            [1, "solved", 31],
            [2, "solved", 2],
            [3, "unsolvable", null],
            [4, "invalid", null]
        ])
    );
    assert_eq!(run.json()[1]["moves"], json!([4, 1]));
    assert_refused(&run, "line 6: tile 1 is repeated, and tile 2 is missing");
}

#[test]
fn a_board_may_be_a_grid_of_another_shape_with_another_goal() {
    let run = sokoban(
        "tiles solve - --size 3x2 --goal 1,2,3,4,5,0 --tables 1,2/3",
        "1 2 3\n0 4 5\n",
    );
    assert_eq!(run.code, 0);
    assert!(run.stdout.starts_with("Board 1: 2 moves") && run.stdout.ends_with("\n  4 5\n"));
}

#[test]
fn an_answer_names_its_goal_and_a_better_one() {
    let oblong = "2 3\n1 2 3\n4 _ 5\n";
    for goal in ["blank-last", "1,2,3,4,5,0"] {
        let result = &sokoban(&format!("tiles solve - --json --goal {goal}"), oblong).json()[0];
        assert_eq!(
            json!([result["goal"], result["moves"]]),
            json!(["blank-last", [5]])
        );
    }
    assert_refused(
        &sokoban("tiles solve - --size 2x3", oblong),
        "the grid is 3x2",
    );

    // On an odd width both goals can be reached, and on an even one only one.
    let run = sokoban("tiles solve -", "1 2 3 4 5 6 7 0 8");
    assert!(run.stdout.contains("to goal blank-first"), "{run:?}");
    assert!(run.stderr.contains("--goal blank-last"), "{run:?}");
    let run = sokoban("tiles solve -", "1 2 3 4\n5 6 0 7");
    assert!(
        run.code == 1 && run.stdout.contains("--goal blank-last"),
        "{run:?}"
    );
}

#[test]
fn an_easy_board_is_solved_without_tables() {
    let board = "1 2 7 3 4 5 6 12 8 9 10 16 11 13 14 15 17 22 18 19 20 21 23 24 0";
    let [default, manhattan] = ["", "--tables manhattan"].map(|tables| {
        let result = &sokoban(&format!("tiles solve - --json {tables}"), board).json()[0];
        json!([result["status"], result["moves"], result["generated"]])
    });
    assert!(default[0] == "solved" && default == manhattan, "{default}");
}

#[test]
fn an_unsolvable_board_waits_for_no_table() {
    let cache = tempfile::tempdir().unwrap();
    let mut solve = command("tiles solve - --json --tables 7-8 --cache");
    let run = finish(
        solve.arg(cache.path()),
        b"0 1 2 3 4 5 6 7 8 9 10 11 12 13 15 14",
    );
    assert_eq!(
        (run.code, &run.json()[0]["status"]),
        (1, &json!("unsolvable"))
    );
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 0);
}

#[test]
fn a_time_limit_leaves_the_best_moves_and_a_lower_bound() {
    for size in ["4x4", "6x6", "10x10", "3x20"] {
        let goal = Board::blank_last(size.parse().unwrap());
        let board = goal.shuffled(1);
        let options = format!("--size {size} --goal blank-last --tables manhattan --time 0");
        let run = sokoban(
            &format!("tiles solve - --json {options}"),
            board.to_string(),
        );
        let result = &run.json()[0];
        assert_eq!(
            json!([run.code, result["status"], result["optimal"]]),
            json!([1, "time", false])
        );
        let moves: Vec<u8> = serde_json::from_value(result["moves"].clone()).unwrap();
        assert_eq!(board.after(&moves), Some(goal));
        let bound = result["lower_bound"].as_u64().unwrap() as usize;
        assert!((board.manhattan(&goal)..moves.len()).contains(&bound));
    }
}

#[test]
fn a_large_square_needs_no_option_and_says_whether_it_is_proved() {
    let goal = Board::ordered("6x6".parse().unwrap());
    let boards = format!("{}\n{}", goal.scrambled(9, 1), goal.shuffled(1));
    let run = sokoban("tiles solve - --time 0", &boards);
    for text in [
        "9 moves to goal blank-first, the fewest",
        "not proved the fewest in time",
        "Solved 2 of 2",
    ] {
        assert!(run.stdout.contains(text), "{run:?}");
    }
    assert_refused(
        &sokoban("tiles solve - --tables 1,2", &boards),
        "at most 32 cells",
    );
}

#[test]
fn a_cache_that_cannot_be_written_stops_a_build_but_no_search() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut solve = command("tiles solve - --cache");
    let run = finish(solve.arg(file.path()), HARDEST_3X3.as_bytes());
    assert!(run.code == 0 && run.stdout.contains("31 moves"), "{run:?}");
    assert_eq!(run.stderr.matches("cannot be kept").count(), 1);
    assert_eq!(
        sokoban_on("pdb build --size 3x3 --tiles 1 --cache", file.path()).code,
        2
    );
}

#[test]
fn bad_options_name_their_fault() {
    for (options, cause) in [
        ("--encoding mod3", "needs the blank rule ignored"),
        ("--encoding min --compress 3", "power of two"),
        ("--compress 2", "only min compresses"),
        ("--tables 1,2/2,3", "--tables: tile 2 is repeated"),
        ("--tables 6-6-3", "for a 4x4 board"),
        ("--size 11x10", "cells at most 100"),
        ("--size 4x4", "has 16 numbers, but this one has 9"),
        ("--goal 0,1,2,2", "--goal: tile 2 is repeated"),
    ] {
        assert_refused(
            &sokoban(&format!("tiles solve - {options}"), HARDEST_3X3),
            cause,
        );
    }
    assert_refused(&sokoban("tiles solve -", "\n"), "there is no board");
    assert_refused(
        &sokoban("tiles solve -", "1\n".repeat(100_001)),
        "at most 100000 boards",
    );
    assert_refused(&sokoban("tiles solve -", b"0\0 \0"), "--charset utf-16le");
}

#[test]
fn a_table_too_large_is_refused_with_its_size() {
    let cache = tempfile::tempdir().unwrap();
    let run = sokoban_on(
        "pdb build --size 5x5 --tiles 1,2,3,4,5,6,7,8,9 --cache",
        cache.path(),
    );
    assert_refused(&run, "741354768000 placements need 2.0 TB");
}

#[test]
fn info_describes_a_table_and_build_repairs_it() {
    let cache = tempfile::tempdir().unwrap();
    let options = "--size 2x2 --tiles 3 --blank ignored --encoding bit";
    let path = build(options, cache.path());
    let whole = fs::read(&path).unwrap();
    assert_eq!(
        sokoban("pdb info - --json", &whole).json(),
        [json!({
            "version": 1, "width": 2, "height": 2, "blank": "ignored", "encoding": "bit",
            "compress": 1, "tiles": [3], "goal": [0, 1, 2, 3], "placements": 4, "bytes": 1,
            "histogram": [1, 2, 1],
        })]
    );
    assert!(
        sokoban_on("pdb info", &path)
            .stdout
            .contains("Mean value  1.000")
    );

    for (at, cause) in [
        (0, "magic"),
        (8, "version"),
        (56, "length"),
        (57, "checksum"),
    ] {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x40;
        fs::write(&path, damaged).unwrap();
        assert_refused(&sokoban_on("pdb info", &path), cause);
        assert_eq!(fs::read(build(options, cache.path())).unwrap(), whole);
    }
}

#[test]
fn two_builds_at_once_leave_only_sound_tables() {
    let cache = tempfile::tempdir().unwrap();
    let start = || {
        let mut build = command("pdb build --size 4x4 --tiles 1,2,3,4,5 --cache");
        build.arg(cache.path()).spawn().unwrap()
    };
    for build in [start(), start()] {
        assert!(build.wait_with_output().unwrap().status.success());
    }
    let files = fs::read_dir(&cache).unwrap();
    let codes: Vec<_> = files
        .map(|file| sokoban_on("pdb info", &file.unwrap().path()).code)
        .collect();
    assert_eq!(codes, [0, 0]);
}
