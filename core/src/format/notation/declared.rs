//! The legend that a file gives in its own words: `@ = Crate and Target`, `'W' is a wall`,
//! `BOX_ON_GOAL = 5`.

use alloc::{string::String, vec::Vec};

use super::{Legend, symbols};

const WALL: u8 = 1;
const FLOOR: u8 = 2;
const GOAL: u8 = 4;
const BOX: u8 = 8;
const PLAYER: u8 = 16;
/// Without such a word, `box target` is no box on a goal.
const ON: u8 = 32;
const FILLER: u8 = 64;

const VOCABULARY: [(u8, &str); 7] = [
    (WALL, "wall brick"),
    (
        FLOOR,
        "floor empty space background ground void blank free open outside air nothing",
    ),
    (GOAL, "goal target storage destination dest dock"),
    (BOX, "box boxes crate stone boulder"),
    (
        PLAYER,
        "player man hero worker pusher keeper character sokoban agent robot",
    ),
    (ON, "on and in at over with"),
    (
        FILLER,
        "a an the is are it of for already initially start starting position location square cell \
         tile spot field type char const static final let var val int define represents means",
    ),
];
/// Longer lines are prose or data.
const LONGEST_LINE: usize = 200;

/// The symbols that `text` explains. One that it explains in two ways is left out.
pub fn declared_legend(text: &str) -> Legend {
    let mut found: Vec<(&str, Option<char>)> = Vec::new();
    let lines = text.lines().filter(|line| line.len() <= LONGEST_LINE);
    let has_word = |line: &&str| line.bytes().any(|byte| byte.is_ascii_alphabetic());
    for line in lines.filter(has_word).take(super::MAX_BYTES / LONGEST_LINE) {
        let tokens = tokens(line);
        for (symbol, square) in tokens.split(|&token| token == ",").filter_map(definition) {
            match found.iter_mut().find(|(own, _)| *own == symbol) {
                Some((_, known)) => *known = known.filter(|&known| known == square),
                None => found.push((symbol, Some(square))),
            }
        }
    }
    let mut legend = Legend::default();
    legend.ignores_case = true;
    for (symbol, square) in found {
        square.inspect(|&square| legend.set(symbol, square));
    }
    legend
}

/// Words, symbols in their quotes, and other symbols.
fn tokens(line: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), line.trim());
    while let Some((symbol, after)) = symbols::first(rest) {
        let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let closed = symbols::first(after).and_then(|(_, tail)| tail.strip_prefix(symbol));
        let (token, after) = match (closed, rest.find(|letter| !is_word(letter))) {
            (Some(tail), _) if "'\"`".contains(symbol) => rest.split_at(rest.len() - tail.len()),
            (_, Some(0 | 1)) => (symbol, after),
            (_, end) => rest.split_at(end.unwrap_or(rest.len())),
        };
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// A symbol and its square, if `tokens` are one after the other, in either order.
fn definition<'a>(tokens: &[&'a str]) -> Option<(&'a str, char)> {
    let is_sign = |token: &&&str| ["=", ":", "-", ">", "–", "—", "→", "|"].contains(token);
    let is_said = |token: &&&str| senses(token).is_some() || "/()'\"s".contains(**token);
    let end = tokens.iter().rposition(|token| !";.}|".contains(token))? + 1;

    // `X = wall`. Without a sign or quotes, `# wall` is a comment.
    let words = tokens[..end].iter().rev().take_while(is_said).count();
    let symbol_first = (end - words..end).find_map(|start| {
        let (head, said) = tokens[..end].split_at(start);
        let signs = head
            .iter()
            .skip(1)
            .rev()
            .take(2)
            .take_while(is_sign)
            .count();
        let signs = signs.min(1 + usize::from(head.last() == Some(&">")));
        let (&token, before) = head[..start - signs].split_last()?;
        let is_comment = signs == 0 && "#/*;-(){}[]\"'".contains(token);
        let is_alone = !before
            .last()
            .is_some_and(|it| it.ends_with(char::is_alphanumeric));
        Some((
            as_symbol(token).filter(|_| is_alone && !is_comment)?,
            describe(said)?,
        ))
    });
    // `WALL = 'X'`, perhaps with a comment after it.
    symbol_first.or_else(|| {
        let start = tokens.iter().position(|token| senses(token).is_some())?;
        let is_word = |token: &&&str| senses(token).is_some() && token.len() > 1;
        let words = tokens[start..].iter().take_while(is_word).count();
        let (said, rest) = tokens[start..].split_at(words);
        let (token, tail) = match rest {
            ["=" | ":", token, tail @ ..] | [token, tail @ ..] => (token, tail),
            [] => return None,
        };
        let is_ended = tail.first().is_none_or(|next| ";}/#".contains(next));
        let is_signed = rest.len() > tail.len() + 1;
        let is_code = !is_signed && (!tail.is_empty() || ";:=(){}[]".contains(token));
        Some((
            as_symbol(token).filter(|_| is_ended && !is_code)?,
            describe(said)?,
        ))
    })
}

fn as_symbol(token: &str) -> Option<&str> {
    let is_number = token.len() <= 2 && token.bytes().all(|byte| byte.is_ascii_digit());
    match symbols::first(token)? {
        ("'" | "\"" | "`", inside) if !inside.is_empty() => Some(symbols::first(inside)?.0),
        (symbol, "") => Some(symbol),
        _ => is_number.then_some(token),
    }
}

/// What the words of a name such as `BoxOnGoal` or `BOX_ON_GOAL` say, if all are known.
fn senses(name: &str) -> Option<u8> {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if last.is_ascii_lowercase() && letter.is_ascii_uppercase() {
            words.push('_');
        }
        words.push(letter.to_ascii_lowercase());
        last = letter;
    }
    words.split(['_', '-']).try_fold(0, |senses, word| {
        let is_it = |own| own == word || word.len() > 3 && Some(own) == word.strip_suffix('s');
        let (sense, _) = VOCABULARY.iter().find(|it| it.1.split(' ').any(is_it))?;
        Some(senses | sense)
    })
}

fn describe(words: &[&str]) -> Option<char> {
    let senses = words.iter().filter_map(|word| senses(word));
    let senses = senses.fold(0, |all, senses| all | senses) & !FILLER;
    Some(match (senses & !(ON | FLOOR), senses & ON > 0) {
        (0, _) if senses & FLOOR > 0 => ' ',
        (WALL, _) => '#',
        (GOAL, _) => '.',
        (BOX, _) => '$',
        (PLAYER, _) => '@',
        (both, true) if both == BOX | GOAL => '*',
        (both, true) if both == PLAYER | GOAL => '+',
        _ => return None,
    })
}

/// The square that a cell such as `Tile.Wall` names.
pub(super) fn meaning(name: &str) -> Option<char> {
    let word = name.rsplit(['.', ':']).next()?;
    describe(&[word][..usize::from(word.len() > 2)])
}
