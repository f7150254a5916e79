//! The three maps of the deadlock report.

use crate::corpus;
use crate::run::sokoban_on;

/// The map, the fewest moves, and the counts of classic search with `corner`.
const MAPS: [(&str, u64, [u64; 3]); 3] = [
    ("levels/report/test_map1", 6, [15, 56, 10]),
    (
        "levels/report/test_map2",
        43,
        [1_006_275, 4_025_096, 2_355_122],
    ),
    ("levels/report/test_map3", 292, [63_736, 254_940, 90_603]),
];

#[test]
#[ignore = "needs the corpus"]
fn classic_search_gives_the_exact_counts() {
    for (map, moves, counts) in MAPS {
        let run = sokoban_on(
            "solve --search classic --deadlocks corner --json",
            &corpus(map),
        );
        let result = &run.json()[0];
        assert_eq!(result["moves"], moves);
        let found = ["expanded", "generated", "duplicated"].map(|count| result[count].clone());
        assert_eq!(found, counts, "{map}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_default_search_finds_the_fewest_moves() {
    for (map, moves, _) in MAPS {
        let run = sokoban_on("-s", &corpus(map));
        assert!(
            run.stdout
                .contains(&format!("\tSolution Length: {moves}\n")),
            "{run:?}"
        );
    }
}
