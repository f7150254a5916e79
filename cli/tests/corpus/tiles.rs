//! The golden pattern tables, and Korf's 100 instances of the 15-puzzle.

use std::fs;

use sokoscope_core::tiles::encoding::{AnyEncoding, Byte};
use sokoscope_core::tiles::{Board, PatternTable};

use crate::{corpus, run::sokoban_on};

#[test]
#[ignore = "needs the corpus"]
fn tables_equal_the_golden_files_on_any_number_of_threads() {
    let files: Vec<_> = fs::read_dir(corpus("tiles/golden"))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert!(!files.is_empty());
    for file in files {
        let golden = PatternTable::load_any(file.path()).unwrap();
        let (pattern, rule, encoding) = (golden.pattern(), golden.rule(), golden.encoding());
        assert_eq!(
            *PatternTable::file_name(pattern, rule, encoding),
            file.file_name()
        );
        for threads in [1, 2, 5] {
            let built = PatternTable::build(pattern, rule, encoding, threads).unwrap();
            assert!(
                built.to_bytes() == fs::read(file.path()).unwrap(),
                "{built:?}"
            );
        }
        if let AnyEncoding::Mod3 | AnyEncoding::Bit = encoding {
            let bytes = file
                .path()
                .with_file_name(PatternTable::file_name(pattern, rule, Byte));
            let distances = PatternTable::load_any(bytes).unwrap();
            for (rank, &distance) in distances.entries().iter().enumerate() {
                assert_eq!(golden.value(&pattern.unrank(rank)), usize::from(distance));
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn korfs_instances_get_their_optimal_lengths() {
    let text = |name| fs::read_to_string(corpus(name)).unwrap();
    let (boards, lengths) = (text("tiles/korf100.txt"), text("tiles/korf100-lengths.txt"));
    let results = sokoban_on("tiles solve --json", &corpus("tiles/korf100.txt")).json();
    assert_eq!(results.len(), 100);
    for ((result, board), length) in results.iter().zip(boards.lines()).zip(lengths.lines()) {
        let moves: Vec<u8> = serde_json::from_value(result["moves"].clone()).unwrap();
        assert_eq!(moves.len().to_string(), length, "{board}");
        let board = Board::parse(board, None).unwrap();
        let end = moves
            .iter()
            .try_fold(board, |board, &tile| board.slide(tile));
        assert_eq!(end, Some(Board::ordered(board.size())));
    }
}
