//! Move strings.

use alloc::{string::String, vec::Vec};

use super::{MAX_MOVES, RunLengthError, run_length};
use crate::level::{Blocked, Direction, Level, Replay};

/// Why a move string cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A character that is no move, and its place in the text from 1.
    #[error("unexpected character {0:?} at place {1} of the moves: use l, u, r and d")]
    Character(char, usize),
    /// A `[`, which starts the jumps of a game played backwards.
    #[error("the moves are for reverse play ([), which is not supported")]
    Reverse,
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
pub(super) fn is_ignored(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '*'
}

pub(super) fn is_letter(symbol: char) -> bool {
    Direction::from_letter(symbol).is_some()
}

pub(super) fn is_allowed(symbol: char) -> bool {
    is_letter(symbol) || matches!(symbol, '0'..='9' | '(' | ')') || is_ignored(symbol)
}

/// The directions of a LURD string, which may be run-length coded, wrapped and in any case.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    match text
        .chars()
        .zip(1..)
        .find(|&(symbol, _)| !is_allowed(symbol))
    {
        Some(('[', _)) => return Err(MovesError::Reverse),
        Some((symbol, place)) => return Err(MovesError::Character(symbol, place)),
        None => {}
    }
    let code: String = text.chars().filter(|&symbol| !is_ignored(symbol)).collect();
    if run_length::measure(&code, |_| true)? > MAX_MOVES {
        return Err(MovesError::TooLarge);
    }
    let letters = run_length::expand(&code, |letter| letter);
    Ok(letters.chars().filter_map(Direction::from_letter).collect())
}

/// Plays a LURD string from the start of `level`. The replay, not the case, decides the pushes.
pub fn replay(level: &Level, text: &str) -> Result<Replay, MovesError> {
    Ok(level.replay(parse_moves(text)?)?)
}
