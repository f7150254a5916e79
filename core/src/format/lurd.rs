//! Move strings.

use alloc::{string::String, vec::Vec};

use super::{MAX_MOVES, RunLengthError, move_words, reverse, run_length};
use crate::level::{Blocked, Direction, Level, Replay};

/// Why a move string cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A character that is no move, and its place in the text from 1.
    #[error(
        "unexpected character {0:?} at place {1} of the moves: use l, u, r and d, or words such as up"
    )]
    Character(char, usize),
    /// A game played backwards, which starts with `[`, that has no forward form: it is unfinished,
    /// or there is no level to play it on.
    #[error("the moves are for reverse play ([), and do not lead back to the level's start")]
    Reverse,
    /// A move of a game played backwards that the rules forbid, counted from 1.
    #[error("move {0} of the reverse play is blocked, or has no box to pull")]
    ReverseBlocked(usize),
    /// Bad counts or parentheses.
    #[error(transparent)]
    RunLength(#[from] RunLengthError),
    /// More than [`MAX_MOVES`] moves.
    #[error("the move string is too large: the limit is 1,000,000 moves")]
    TooLarge,
    /// A move that the rules forbid.
    #[error(transparent)]
    Blocked(#[from] Blocked),
}

/// Whether `symbol` means nothing in a move string. A `*` marks a saved position.
fn is_ignored(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '*'
}

pub(super) fn is_letter(symbol: char) -> bool {
    Direction::from_letter(symbol).is_some()
}

pub(super) fn is_allowed(symbol: char) -> bool {
    is_letter(symbol) || matches!(symbol, '0'..='9' | '(' | ')' | '[' | ']') || is_ignored(symbol)
}

/// The letters and brackets of a move string, expanded.
fn expand(text: &str) -> Result<String, MovesError> {
    let is_reverse = text.contains('[');
    let is_stray = |symbol| !is_allowed(symbol) || symbol == ']' && !is_reverse;
    if let Some((symbol, place)) = text.chars().zip(1..).find(|&(symbol, _)| is_stray(symbol)) {
        return Err(MovesError::Character(symbol, place));
    }
    let code: String = text.chars().filter(|&symbol| !is_ignored(symbol)).collect();
    if run_length::measure(&code, |_| true)? > MAX_MOVES {
        return Err(MovesError::TooLarge);
    }
    Ok(run_length::expand(&code, |letter| letter))
}

/// The directions of a LURD string, which may be run-length coded, wrapped and in any case.
/// Words such as `up` or `push left`, and arrows, are read too. Reverse play needs its level, so
/// only [`replay`] reads it.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    if let Some(letters) = move_words::letters(text) {
        return parse_moves(&letters?);
    }
    if text.contains('[') {
        return Err(expand(text).err().unwrap_or(MovesError::Reverse));
    }
    Ok(expand(text)?
        .chars()
        .filter_map(Direction::from_letter)
        .collect())
}

/// Plays a LURD string from the start of `level`. The replay, not the case, decides the pushes.
/// A complete game of reverse play gives the solution that undoes it.
pub fn replay(level: &Level, text: &str) -> Result<Replay, MovesError> {
    let directions = match parse_moves(text) {
        Err(MovesError::Reverse) => reverse::forwards(level, &expand(text)?),
        parsed => parsed,
    };
    Ok(level.replay(directions?)?)
}

/// How many moves of a forward game come before its `*`.
pub(super) fn position(code: &str) -> Option<usize> {
    let (made, _) = code.split_once('*').filter(|_| !code.contains('['))?;
    run_length::measure(made, |_| true).ok()
}
