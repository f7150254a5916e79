use alloc::{string::ToString, vec::Vec};

use super::ordered;
use crate::tiles::{Board, Size, default_partition, partition};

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
            "a square board has 4, 9, 16 or 25 numbers, but this one has 6",
        ),
        (
            "",
            None,
            "a square board has 4, 9, 16 or 25 numbers, but this one has 0",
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
    for size in sides.flat_map(|(width, height)| Size::new(width, height)) {
        let goal = Board::ordered(size).scrambled(99, 1);
        let patterns = default_partition(&goal);
        let mut tiles: Vec<u8> = patterns.iter().flat_map(|p| p.tiles()).copied().collect();
        tiles.sort_unstable();
        assert_eq!(tiles, Board::ordered(size).tiles()[1..], "{size}");
        assert!(goal.reaches(&Board::ordered(size)));
    }
}
