//! Each fast part against a slow twin that follows the definitions word for word.

mod anytime;
mod boards;
#[cfg(feature = "std")]
mod disk;
mod files;
mod search;
mod tables;

use alloc::vec::Vec;

use super::encoding::AnyEncoding;
use super::{BlankRule, Board, Pattern, Size};

fn ordered(size: &str) -> Board {
    Board::ordered(size.parse().unwrap())
}

fn pattern(size: &str, tiles: &[u8]) -> Pattern {
    Pattern::new(&ordered(size), tiles).unwrap()
}

fn random_board(size: Size, random: &mut fastrand::Rng) -> Board {
    let mut tiles = Board::ordered(size).tiles().to_vec();
    random.shuffle(&mut tiles);
    Board::new(size, &tiles).unwrap()
}

/// Every pair of a rule and an encoding that go together.
fn schemes() -> Vec<(BlankRule, AnyEncoding)> {
    let encoding = |&name| AnyEncoding::new(name, if name == "min" { 4 } else { 1 }).unwrap();
    let encodings = AnyEncoding::NAMES.iter().map(encoding);
    encodings
        .flat_map(|encoding| BlankRule::ALL.iter().map(move |&rule| (rule, encoding)))
        .filter(|&(rule, encoding)| encoding.check(rule).is_ok())
        .collect()
}
