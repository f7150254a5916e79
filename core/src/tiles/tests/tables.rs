use alloc::collections::{BTreeMap, VecDeque};
use alloc::{string::ToString, vec, vec::Vec};

use super::{pattern, random_board, schemes};
use crate::tiles::encoding::{AnyEncoding, Bit, Mod3, Nibble};
use crate::tiles::{BlankRule, BuildOptions, Error, Pattern, PatternTable};

/// A plain search over placements and the blank's cell.
fn slow_distances(pattern: &Pattern, rule: BlankRule) -> Vec<u8> {
    let size = pattern.size();
    let cells = || 0..size.cells() as u8;
    let touch = |a: u8, b: u8| size.distance(a.into(), b.into()) == 1;
    let home = pattern.placement(pattern.goal());
    let free = cells().filter(|cell| !home.contains(cell));
    let mut queue: VecDeque<_> = free.map(|blank| (home.clone(), blank, 0)).collect();
    let mut seen = BTreeMap::new();
    let mut distances = vec![PatternTable::UNREACHABLE; pattern.placements() as usize];
    while let Some((placement, blank, distance)) = queue.pop_front() {
        let rank = pattern.rank(&placement);
        if seen.insert((rank, blank), ()).is_some() {
            continue;
        }
        distances[rank] = distances[rank].min(distance);
        for cell in cells() {
            match placement.iter().position(|&taken| taken == cell) {
                Some(i) if touch(cell, blank) => {
                    let mut next = placement.clone();
                    next[i] = blank;
                    queue.push_back((next, cell, distance + 1));
                }
                None if rule == BlankRule::Ignored || touch(cell, blank) => {
                    queue.push_front((placement.clone(), cell, distance));
                }
                _ => {}
            }
        }
    }
    distances
}

/// Patterns of many shapes, with random goals and tiles.
fn samples() -> impl Iterator<Item = Pattern> {
    let mut random = fastrand::Rng::with_seed(6);
    let shapes = [
        ("2x2", 1),
        ("2x2", 2),
        ("3x2", 4),
        ("2x3", 4),
        ("3x3", 4),
        ("4x2", 6),
        ("2x5", 4),
        ("4x4", 3),
        ("5x5", 2),
        ("16x2", 2),
        ("4x8", 2),
        ("8x4", 1),
    ];
    shapes.into_iter().map(move |(size, k)| {
        let goal = random_board(size.parse().unwrap(), &mut random);
        let mut tiles: Vec<u8> = (1..goal.size().cells() as u8).collect();
        random.shuffle(&mut tiles);
        Pattern::new(&goal, &tiles[..k]).unwrap()
    })
}

#[test]
fn distances_equal_a_plain_search_on_any_number_of_threads() {
    for pattern in samples() {
        for &rule in BlankRule::ALL {
            let expected = slow_distances(&pattern, rule);
            for threads in [0, 1, 3] {
                let found = PatternTable::distances(&pattern, rule, threads).unwrap();
                assert!(
                    found == expected,
                    "{pattern:?} {rule:?} on {threads} threads"
                );
            }
        }
    }
}

#[test]
fn every_encoding_gives_the_value_that_it_promises() {
    for pattern in samples().filter(|pattern| pattern.placements() < 4000) {
        for (rule, encoding) in schemes() {
            let distances = PatternTable::distances(&pattern, rule, 1).unwrap();
            let table = PatternTable::encode(&pattern, rule, encoding, &distances).unwrap();
            let manhattan = |rank| table.manhattan(&pattern.unrank(rank));
            let excess =
                |rank: usize| ((usize::from(distances[rank]) - manhattan(rank)) / 2).min(15);
            let mut histogram = Vec::new();
            for (rank, &distance) in distances.iter().enumerate() {
                let expected = match encoding {
                    AnyEncoding::Nibble | AnyEncoding::Sparse => manhattan(rank) + 2 * excess(rank),
                    AnyEncoding::Min(_) => {
                        let run = rank / 4 * 4..distances.len().min(rank / 4 * 4 + 4);
                        manhattan(rank) + 2 * run.map(excess).min().unwrap()
                    }
                    _ => distance.into(),
                };
                assert_eq!(
                    table.value(&pattern.unrank(rank)),
                    expected,
                    "{table:?} at {rank}"
                );
                histogram.resize(histogram.len().max(expected + 1), 0);
                histogram[expected] += 1;
            }
            assert_eq!(table.histogram(1).unwrap(), histogram, "{table:?}");
        }
    }
}

#[test]
fn residues_determine_every_distance() {
    let (pattern, rule) = (pattern("3x3", &[1, 2, 3, 4]), BlankRule::Ignored);
    let mod3 = PatternTable::build(&pattern, rule, Mod3, 1).unwrap();
    let bit = PatternTable::build(&pattern, rule, Bit, 1).unwrap();
    for (rank, distance) in slow_distances(&pattern, rule).into_iter().enumerate() {
        let (placement, distance) = (pattern.unrank(rank), usize::from(distance));
        assert_eq!(
            (mod3.residue(&placement), mod3.exact(&placement)),
            (distance % 3, distance)
        );
        assert_eq!(
            (bit.residue(&placement), bit.exact(&placement)),
            (distance % 4, distance)
        );
    }
    let refusal = PatternTable::build(&pattern, BlankRule::Minimized, Bit, 1);
    assert!(matches!(refusal, Err(Error::NeedsIgnored("bit"))));
}

#[test]
fn residues_of_no_real_table_end_the_walk_and_fail_the_histogram() {
    let (pattern, mut random) = (pattern("3x3", &[1, 2]), fastrand::Rng::with_seed(2));
    let entries = (0..15).map(|_| random.u8(..243)).collect();
    let table = PatternTable::new(&pattern, BlankRule::Ignored, Mod3, entries).unwrap();
    assert!((0..72).all(|rank| table.exact(&pattern.unrank(rank)) <= 255));
    assert!(matches!(table.histogram(1), Err(Error::File(_))));
}

#[test]
fn a_table_too_large_is_refused_with_its_size() {
    let refusal = |pattern: Pattern, memory| {
        let options = BuildOptions {
            memory,
            ..BuildOptions::default()
        };
        PatternTable::build(&pattern, BlankRule::Ignored, Nibble, options)
            .unwrap_err()
            .to_string()
    };
    let tiles: Vec<u8> = (1..=30).collect();
    assert_eq!(
        refusal(pattern("4x4", &tiles[..8]), Some(1_000_000_000)),
        "the table is too large: its 518918400 placements need 1.4 GB of memory to build, \
         and only 1.0 GB is available"
    );
    assert!(refusal(pattern("8x4", &tiles), None).ends_with("the limit is 4294967295 placements"));
}
