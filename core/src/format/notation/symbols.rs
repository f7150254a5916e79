//! Cutting text into symbols: what a reader sees as one character.

use core::iter;

/// Asks for a character's emoji form. It comes and goes in pasting, and so is no part of a symbol.
const EMOJI_FORM: char = '\u{fe0f}';
const JOINER: char = '\u{200d}';

/// The symbols of `text`.
pub(super) fn split(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        let (symbol, rest) = first(text)?;
        text = rest;
        Some(symbol)
    })
}

/// The first symbol of `text`, and the rest.
pub(super) fn first(text: &str) -> Option<(&str, &str)> {
    let mut last = text.chars().next()?;
    let mut end = shortcode(text).unwrap_or(last.len_utf8());
    for next in text[end..].chars() {
        // Accents, variation selectors, the keycap and skin tones.
        let is_mark = matches!(next, '\u{300}'..='\u{36f}' | '\u{fe0e}' | EMOJI_FORM | JOINER
            | '\u{20e3}' | '\u{1f3fb}'..='\u{1f3ff}');
        if !is_mark && last != JOINER {
            break;
        }
        (last, end) = (next, end + next.len_utf8());
    }
    Some((text[..end].trim_end_matches(EMOJI_FORM), &text[end..]))
}

/// The length of the emoji's name that starts `text`, as chats write it: `:red_square:`.
fn shortcode(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(':')?;
    let length = rest.find(|letter: char| !letter.is_ascii_lowercase() && letter != '_')?;
    (length > 0
        && (length > 2 || rest[length..].starts_with("::"))
        && rest[length..].starts_with(':'))
    .then_some(length + 2)
}

/// Whether `text` is one symbol, or none.
pub(super) fn is_single(text: &str) -> bool {
    first(text).is_none_or(|(_, rest)| rest.is_empty())
}

pub(super) fn is_blank(symbol: &str) -> bool {
    symbol.trim().is_empty()
}
