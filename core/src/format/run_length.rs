//! Counts and groups, as boards and move strings share them: `2(u2R)` is `uRRuRR`.

use alloc::{string::String, vec::Vec};
use core::iter;

use super::MAX_DEPTH;

/// Why counts and parentheses make no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunLengthError {
    /// A parenthesis without its partner.
    #[error("unbalanced parentheses in the run-length code")]
    Unbalanced,
    /// A count that no square, move or group follows.
    #[error("a run-length count has nothing to repeat")]
    NothingToRepeat,
    /// Groups nested more than [`MAX_DEPTH`] deep.
    #[error("the run-length code is too large: the limit is brackets {MAX_DEPTH} deep")]
    TooDeep,
}

enum Token {
    Symbol(usize, char),
    Open(usize),
    Close,
}

fn tokens(text: &str) -> impl Iterator<Item = Result<Token, RunLengthError>> {
    let mut symbols = text.chars();
    iter::from_fn(move || {
        let mut count = None::<usize>;
        loop {
            let symbol = symbols.next();
            if let Some(digit) = symbol.and_then(|symbol| symbol.to_digit(10)) {
                let tens = count.unwrap_or(0).saturating_mul(10);
                count = Some(tens.saturating_add(digit as usize));
                continue;
            }
            return Some(match (symbol, count) {
                (None | Some(')' | '|'), Some(_)) => Err(RunLengthError::NothingToRepeat),
                (None, None) => return None,
                (Some(')'), None) => Ok(Token::Close),
                (Some('('), _) => Ok(Token::Open(count.unwrap_or(1))),
                (Some(symbol), _) => Ok(Token::Symbol(count.unwrap_or(1), symbol)),
            });
        }
    })
}

/// How many symbols of the expansion satisfy `counts`, found without expanding. It saturates.
pub(super) fn measure(text: &str, counts: impl Fn(char) -> bool) -> Result<usize, RunLengthError> {
    // How often a symbol repeats at each depth of nesting.
    let mut repeats = [1_usize; MAX_DEPTH + 1];
    let (mut depth, mut total) = (0, 0_usize);
    for token in tokens(text) {
        match token? {
            Token::Symbol(count, symbol) if counts(symbol) => {
                total = total.saturating_add(count.saturating_mul(repeats[depth]));
            }
            Token::Symbol(..) => {}
            Token::Open(_) if depth == MAX_DEPTH => return Err(RunLengthError::TooDeep),
            Token::Open(count) => {
                repeats[depth + 1] = count.saturating_mul(repeats[depth]);
                depth += 1;
            }
            Token::Close => depth = depth.checked_sub(1).ok_or(RunLengthError::Unbalanced)?,
        }
    }
    if depth == 0 {
        Ok(total)
    } else {
        Err(RunLengthError::Unbalanced)
    }
}

/// The expansion of a text whose [`measure`] was found acceptable, each symbol passed through `map`.
pub(super) fn expand(text: &str, map: impl Fn(char) -> char) -> String {
    let mut output = String::with_capacity(text.len());
    // For each open group: where it starts in the output, and its count. Within a group that
    // repeats no times every count is 0, so that nothing unmeasured is ever built.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    for token in tokens(text).flatten() {
        let scale = usize::from(groups.last().is_none_or(|&(_, count)| count > 0));
        match token {
            Token::Symbol(count, symbol) => {
                output.extend(iter::repeat_n(map(symbol), count * scale));
            }
            Token::Open(count) => groups.push((output.len(), count * scale)),
            Token::Close => {
                if let Some((start, count @ 2..)) = groups.pop() {
                    output += &output[start..].repeat(count - 1);
                }
            }
        }
    }
    output
}
