//! Moves as words and arrows: `Right, Down`, `["up", "push left"]`, `→→↑`.

use alloc::string::String;

use super::{MovesError, lurd};

/// The words for each move, and last those that say nothing of its direction.
const WORDS: [(&str, &str); 5] = [
    ("l", "left west ← ⬅ ⇐ ⇦ ◀"),
    ("u", "up north ↑ ⬆ ⇑ ⇧ ▲"),
    ("r", "right east → ➡ ⇒ ⇨ ▶"),
    ("d", "down south ↓ ⬇ ⇓ ⇩ ▼"),
    (
        "",
        "push move walk step then box go , ; -> - _ . : ' \" [ ] \u{fe0f}",
    ),
];

/// `text` in letters, unless it is in letters already or has no word, arrow or comma.
pub(super) fn letters(text: &str) -> Option<Result<String, MovesError>> {
    if text.chars().all(lurd::is_allowed) {
        return None;
    }
    let (mut letters, mut rest, mut is_worded) = (String::new(), text, text.contains(','));
    while let Some(symbol) = rest.chars().next() {
        let starts = |word: &&str| {
            let start = rest.get(..word.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let mut words = WORDS.iter();
        let word =
            words.find_map(|(letter, words)| Some((*letter, words.split(' ').find(starts)?)));
        let after_number = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let number = rest.len() - after_number.len();
        let (letter, length) = match word {
            Some((letter, word)) => {
                is_worded |= !letter.is_empty();
                (letter, word.len())
            }
            // The number of an item in a list.
            None if number > 0 && after_number.starts_with(['.', ')', ':']) => ("", number + 1),
            // A count, which would be ambiguous if it stood apart.
            None if number > 0 && !after_number.starts_with([' ', ',', '\n', '\r', '\t']) => {
                (&rest[..number], number)
            }
            None if lurd::is_letter(symbol) || matches!(symbol, '(' | ')') => (&rest[..1], 1),
            None if symbol.is_whitespace() => ("", symbol.len_utf8()),
            None => {
                let place = 1 + text[..text.len() - rest.len()].chars().count();
                return is_worded.then_some(Err(MovesError::Character(symbol, place)));
            }
        };
        letters += letter;
        rest = &rest[length..];
        if letters.len() > super::MAX_MOVES {
            return Some(Err(MovesError::TooLarge));
        }
    }
    (is_worded && !letters.is_empty()).then_some(Ok(letters))
}
