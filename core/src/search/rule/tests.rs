//! Rules against exhaustive search.

use alloc::{string::ToString, vec::Vec};
use fastrand::Rng;

use super::{Demand, DrawnRule, RuleError, RuleSet, Soundness};
use crate::testing::{SOLVABLE, level};

fn rule(text: &str) -> DrawnRule {
    DrawnRule::read(text).next().unwrap().unwrap()
}

/// Every rule of up to 2 by 2 cells: a smaller one is one of these with a row or column of `?`.
fn small_rules() -> impl Iterator<Item = DrawnRule> {
    (0..6_usize.pow(4)).map(|code| {
        DrawnRule::from_fn(|row, column| match row.max(column) {
            0 | 1 => Demand::ALL[code / 6_usize.pow((2 * row + column) as u32) % 6],
            _ => Demand::Anything,
        })
    })
}

fn random_rule(side: usize, seed: u64) -> DrawnRule {
    let mut random = Rng::with_seed(seed);
    let symbols: Vec<Demand> = (0..25)
        .map(|_| Demand::ALL[[0, 0, 1, 1, 2, 3, 4, 4, 5, 5, 5, 5][random.usize(..12)]])
        .collect();
    DrawnRule::from_fn(|row, column| match row.max(column) < side {
        true => symbols[5 * row + column],
        false => Demand::Anything,
    })
}

/// The rule's soundness, with any counter-example checked.
fn checked(rule: &DrawnRule) -> Soundness {
    let soundness = rule.soundness();
    if let Soundness::Unsound(example) = &soundness {
        let (level, start) = (&example.level, example.level.start());
        let replay = level.replay(example.solution.directions()).unwrap();
        assert!(replay.solved && replay.moves.pushes() > 0, "{rule}");
        assert!(
            RuleSet::new(&[*rule]).fit_in(level, start).is_some(),
            "{rule}"
        );
        for (&cell, (.., demand)) in example.cells.iter().zip(rule.demands()) {
            assert!(
                demand.is_met(level.tile(cell), || start.has_box(cell)),
                "{rule}"
            );
        }
    }
    soundness
}

#[test]
fn every_rule_of_two_by_two_is_decided() {
    for rule in small_rules() {
        assert_ne!(checked(&rule), Soundness::Unknown, "{rule}");
    }
}

#[test]
fn no_sound_rule_fires_on_a_solvable_position() {
    let larger = (0..600).map(|seed| random_rule([3, 3, 3, 4][seed as usize % 4], seed));
    let canonical = small_rules().chain(larger).map(|rule| rule.canonical());
    let mut sound: Vec<_> = canonical
        .filter(|rule| checked(rule) == Soundness::Sound)
        .collect();
    sound.sort_unstable();
    sound.dedup();
    assert!(sound.len() > 150, "{}", sound.len());
    let rules = RuleSet::new(&sound);
    for (level, positions) in &*SOLVABLE {
        // Where the player stands makes no difference to a rule.
        let mut positions: Vec<_> = positions.iter().collect();
        positions.sort_by(|a, b| a.boxes().cmp(b.boxes()));
        positions.dedup_by(|a, b| a.boxes().eq(b.boxes()));
        for position in positions {
            let fired = rules
                .fit_in(level, position)
                .map(|fit| sound[fit.rule].to_string());
            assert_eq!(fired, None, "{}", level.xsb(position));
        }
    }
}

#[test]
fn well_known_rules_get_their_verdicts() {
    for (verdict, rules) in [
        ("sound", "?#|#$||$b|##||$b|bb||#$?|?b#||##|#$"),
        // A closed diagonal holds only with the player outside it, which a rule cannot say.
        ("unsound", "?#|#b||$$||#$||bb|##||?||#$?|$-$|?$#||$*|*?"),
        // No push takes this box out of its recess, although it can move.
        ("sound", "?###?|#-$-#"),
        ("sound", "?#$$$|#$-$-|$-$-$|-$-$-|$-$-$"),
    ] {
        for rule in DrawnRule::read(rules).map(Result::unwrap) {
            for turned in rule.orientations() {
                assert_eq!(checked(&turned).name(), verdict, "{turned}");
            }
        }
    }
}

#[test]
fn a_rule_fits_in_all_eight_orientations_and_nowhere_else() {
    let rules = RuleSet::new(&[rule("*b"), rule("#$-|??b")]);
    let mut fitting = level("#######|#$   .#|# $ @.#|#######");
    let mut other = level("#######|#$.   #|#.$ @ #|#######");
    assert_eq!(rule("#$-|??b").orientations().len(), 8);
    for turn in 0..8 {
        let fit = rules.fit_in(&fitting, fitting.start()).unwrap();
        assert_eq!((fit.rule, fit.cells.len()), (1, 4));
        assert_eq!(rules.fit_in(&other, other.start()), None);
        for level in [&mut fitting, &mut other] {
            *level = if turn == 3 {
                level.mirrored()
            } else {
                level.rotated()
            };
        }
    }
}

#[test]
fn files_are_read_as_people_save_them_and_faults_are_placed() {
    let read = |text| DrawnRule::read(text).collect::<Vec<_>>();
    let both = [Ok(rule("?#\n#$")), Ok(rule("$b\n##"))];
    for text in [
        "?#\n#$\n\n$b\n##\n",
        "\r\n; corner\r\n  ?# \r\n  #$\t; a box\r\n \r\n\r\n$B\r\n##",
        "?#\r#$\r\r$b\r##\r",
        " ?# | #$ || $b|##",
    ] {
        assert_eq!(read(text), both, "{text:?}");
    }
    assert_eq!(
        read(" #\n#$\n\n# $\n\n######\n\n#\n#\n#\n#\n#\n$\n\n$\n\n# \n $"),
        [
            Err(RuleError::Ragged(2)),
            Err(RuleError::Character(' ', 4)),
            Err(RuleError::TooLarge(6)),
            Err(RuleError::TooLarge(13)),
            Ok(rule("$")),
            Err(RuleError::Ragged(18)),
        ]
    );
    assert_eq!(rule("???|?$b|?##").centred().to_string(), "$b\n##");
}

#[test]
#[ignore = "takes a minute; it gives the figures in docs/lab.md"]
fn few_larger_rules_stay_unknown() {
    for side in 3..=5 {
        let is_unknown = |&seed: &u64| checked(&random_rule(side, seed)) == Soundness::Unknown;
        let unknown = (0..2000).filter(is_unknown).count();
        std::println!("{side} by {side}: {unknown} of 2000 unknown");
        assert!(unknown < 100);
    }
}
