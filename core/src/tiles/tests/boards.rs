use alloc::{format, string::String, string::ToString, vec::Vec};

use super::ordered;
use crate::tiles::{
    Board, Listed, Size, default_partition, partition, read_boards, small_partition,
};

#[test]
fn a_board_may_be_typed_in_many_ways() {
    for text in [
        "0 1 2 3",
        "0,1,2,3",
        " [0, 1],\r\n[2,\t3] ",
        "\u{feff}00;01/02;03,",
    ] {
        assert_eq!(
            Board::parse(text, None).unwrap(),
            ordered("2x2"),
            "{text:?}"
        );
    }
}

/// The size and tiles of each board of `text`, or its line and fault.
fn listed(text: &str, size: Option<&str>) -> Vec<String> {
    let boards = read_boards(text, size.map(|size| size.parse().unwrap())).unwrap();
    let describe = |listed: Listed| match listed.board {
        Ok(board) => format!("{} {board}", board.size()),
        Err(error) => format!("line {}: {error}", listed.line),
    };
    boards.into_iter().map(describe).collect()
}

#[test]
fn a_grid_gives_its_own_shape() {
    let square = "3x3 1 2 3 4 0 5 6 7 8";
    for (text, expected) in [
        (
            "# solvable\n3 # side\n\n1 2 3\n# middle\n4 0 5\n6 7 8\n",
            square,
        ),
        ("3 3\r\n1\t2\t3\r\n\r\n4\t_\t5\r\n\r\n6\t7\t8", square),
        ("8\n1 2 3 4 * 5 6 7 8", square),
        ("Start:\n+---+\n|1|2|3|\n+---+\n|4|x|5|\n|6|7|8|", square),
        ("1;2;3\n4;__;5\n6;7;8", square),
        ("123/4_5/678", square),
        ("Puzzle 1\n```csv\n1.0,2.0,3.0\n4,0,5\n6,7,8\n```", square),
        ("1 2 3 4 0\n5 6 7 8", square),
        ("0 1 2 3\n4 5 6 7", "4x2 0 1 2 3 4 5 6 7"),
        ("2 3\n1 2 3\n4 5 0", "3x2 1 2 3 4 5 0"),
        ("2 3\n1 2\n3 4\n5 0", "2x3 1 2 3 4 5 0"),
        ("2 3\n1 0", "2x2 2 3 1 0"),
        ("2x3\n1 2 3 4 5 0", "2x3 1 2 3 4 5 0"),
        ("[[1, 2, 3], [4, 5, 0]]", "3x2 1 2 3 4 5 0"),
    ] {
        assert_eq!(listed(text, None), [expected], "{text:?}");
        let board = Board::parse(text, None).unwrap();
        assert_eq!(format!("{} {board}", board.size()), expected);
    }
}

#[test]
fn a_file_may_hold_several_grids_or_a_numbered_list() {
    for text in [
        "1 2 3\n4 0 5\n6 7 8\n\n8 7 6\n5 4 3\n2 1 0",
        "1 2 3\n4 0 5\n6 7 8\n8 7 6\n5 4 3\n2 1 0",
        "3\n1 2 3\n4 0 5\n6 7 8\n3\n\n8 7 6\n5 4 3\n2 1 0",
        "3\n1 2 3 4 0 5 6 7 8\n8 7 6 5 4 3 2 1 0",
        "2\n1 2 3 4 0 5 6 7 8\n8 7 6 5 4 3 2 1 0",
        "1 1 2 3 4 0 5 6 7 8\n2 8 7 6 5 4 3 2 1 0",
        "9: 1 2 3 4 0 5 6 7 8\n10: 8 7 6 5 4 3 2 1 0",
        "123405678\n876543210",
    ] {
        let expected = ["3x3 1 2 3 4 0 5 6 7 8", "3x3 8 7 6 5 4 3 2 1 0"];
        assert_eq!(listed(text, None), expected, "{text:?}");
    }
}

#[test]
fn large_grids_are_read_even_where_a_row_looks_like_a_board() {
    for size in ["9x9", "10x10", "16x6", "2x50"] {
        let board = ordered(size);
        let rows = board.tiles().chunks(board.size().width());
        let grid: String = rows.map(|row| format!("{row:?}\n")).collect();
        for text in [format!("{grid}\n{grid}"), grid.repeat(2)] {
            assert_eq!(
                listed(&text, None),
                [(); 2].map(|()| format!("{size} {board}"))
            );
        }
    }
    let line: String = (0..121).map(|tile| format!("{tile} ")).collect();
    assert!(listed(&line, None)[0].contains("at most 100 numbers"));
}

#[test]
fn a_bad_grid_is_one_error_that_names_its_fault() {
    for (text, size, message) in [
        ("1 2 3\n4 5 0", Some("2x3"), "line 1: the grid is 3x2, but"),
        ("4\n1 2 3\n4 0 5\n6 7 8", None, "the size line says 4"),
        ("0 1 2 3\n4 5 6 7\n8 9 9 11", None, "tile 9 is repeated"),
        (
            "0 1 2 3\n4 5 6\n8 9 10 11",
            None,
            "7 is missing from the 4x3",
        ),
        ("3\n1 2 3\n4 q 5\n6 7 8", None, "\"q\" is not a tile"),
    ] {
        let errors = listed(text, size);
        assert!(
            errors.len() == 1 && errors[0].contains(message),
            "{errors:?}"
        );
    }
}

#[test]
fn a_board_shows_which_goal_it_was_meant_for() {
    for size in ["3x3", "4x4", "4x3"] {
        let first = ordered(size);
        let last = Board::blank_last(first.size());
        for (goal, other) in [(first, last), (last, first)] {
            let board = goal.scrambled(3, 1);
            assert_eq!(board.better_goal(&other), Some(goal));
            assert_eq!(board.better_goal(&goal), None);
        }
    }
}

#[test]
fn a_bad_board_names_its_fault() {
    for (text, size, message) in [
        ("0 1 2 2", None, "tile 2 is repeated, and tile 3 is missing"),
        (
            "0 0 1 2",
            None,
            "the blank (0) is repeated, and tile 3 is missing",
        ),
        (
            "1 2 3 4",
            None,
            "a 2x2 board has no tile 4, and the blank (0) is missing",
        ),
        (
            "0 1 2 3 4 6 7 8",
            None,
            "tile 5 is missing from the 3x3 board",
        ),
        (
            "0 1 2 3 4 5",
            None,
            "a square board has 4, 9, 16, 25, ... or 100 numbers, but this one has 6",
        ),
        (
            "",
            None,
            "a square board has 4, 9, 16, 25, ... or 100 numbers, but this one has 0",
        ),
        (
            "0 1 2 3",
            Some("3x2"),
            "a 3x2 board has 6 numbers, but this one has 4",
        ),
        ("0 1 -2 3", None, "\"-2\" is not a tile number"),
    ] {
        let error = Board::parse(text, size.map(|size| size.parse().unwrap())).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn bad_groups_name_their_fault() {
    for (text, message) in [
        ("1,2/2,3", "tile 2 is repeated"),
        ("1,1", "tile 1 is repeated"),
        ("0,1", "cannot hold the blank"),
        ("1,300", "cannot hold tile 300"),
        ("1,2//3", "1 to 7 tiles, not 0"),
        ("1,2,3,4,5,6,7,8", "1 to 7 tiles, not 8"),
        ("7-8", "for a 4x4 board, not 3x3"),
        ("4-4", "is not manhattan, 5-5-5"),
    ] {
        let error = partition(text, &ordered("3x3")).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn default_groups_cover_every_tile_of_every_size_once() {
    let sides = (2..=16).flat_map(|width| (2..=16).map(move |height| (width, height)));
    let sizes = sides.flat_map(|(width, height)| Size::new(width, height));
    let choices = [default_partition, small_partition];
    let sizes = sizes.filter(|size| size.takes_tables());
    for (size, choice) in sizes.flat_map(|size| choices.map(|choice| (size, choice))) {
        let goal = Board::ordered(size).scrambled(99, 1);
        let patterns = choice(&goal);
        let mut tiles: Vec<u8> = patterns.iter().flat_map(|p| p.tiles()).copied().collect();
        tiles.sort_unstable();
        assert_eq!(tiles, Board::ordered(size).tiles()[1..], "{size}");
        assert!(goal.reaches(&Board::ordered(size)));
    }
}
