//! What the symbols of another notation stand for.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use super::{declared, symbols};

/// The standard symbols, and their names in a legend.
const SQUARES: [(char, &str); 7] = [
    ('#', "wall"),
    (' ', "floor"),
    ('.', "goal"),
    ('$', "box"),
    ('*', "box-on-goal"),
    ('@', "player"),
    ('+', "player-on-goal"),
];
/// Stands for what lies around the board.
const EDGE: &str = "edge";
/// The symbols that a legend's text, or a shell, would not carry.
const SPELT: [(&str, &str); 2] = [(" ", "space"), ("'", "apostrophe")];

/// The squares that some symbols stand for. The standard symbols that it does not name keep their
/// meaning. `edge=wall` puts a wall around each board that is open.
///
/// ```
/// use sokoscope_core::format::{Collection, Legend};
///
/// let legend: Legend = "1=wall 2=player 3=box 4=goal".parse()?;
/// let collection = Collection::parse_with("[[1,1,1,1,1], [1,2,3,4,1], [1,1,1,1,1]]", &legend)?;
/// assert_eq!(collection.entries()[0].level()?, "5#|#@$.#|5#".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    squares: Vec<(String, char)>,
    pub(super) adds_wall: bool,
    /// Whether a letter that it does not name is read as its other case, as in PuzzleScript.
    pub(super) ignores_case: bool,
}

/// Why a text is no [`Legend`]. It holds the part at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "cannot read {0:?} in the legend: name each symbol once, as in X=wall, with wall, floor, goal, \
     box, box-on-goal, player or player-on-goal"
)]
pub struct LegendError(String);

impl Legend {
    /// Makes `symbol` stand for the standard `square`.
    #[doc(hidden)]
    pub fn set(&mut self, symbol: &str, square: char) {
        match self.squares.iter_mut().find(|(own, _)| own == symbol) {
            Some(known) => known.1 = square,
            None => self.squares.push((symbol.into(), square)),
        }
    }

    /// Makes it put a wall around each open board.
    #[doc(hidden)]
    pub fn add_wall(&mut self) {
        self.adds_wall = true;
    }

    /// Whether it does.
    #[doc(hidden)]
    pub fn adds_wall(&self) -> bool {
        self.adds_wall
    }

    /// The standard symbol that the legend itself gives `symbol`.
    #[doc(hidden)]
    pub fn named(&self, symbol: &str) -> Option<char> {
        let mut all = self.squares.iter();
        let exact = all.clone().find(|(own, _)| own == symbol);
        let alike = || all.find(|(own, _)| self.ignores_case && own.eq_ignore_ascii_case(symbol));
        Some(exact.or_else(alike)?.1)
    }

    /// The standard symbol for `symbol`, if the legend, the standard or its own name gives it one.
    #[doc(hidden)]
    pub fn square(&self, symbol: &str) -> Option<char> {
        self.named(symbol).or_else(|| standard(symbol))
    }

    /// Whether it changes nothing.
    pub(super) fn is_standard(&self) -> bool {
        let mut all = self.squares.iter();
        !self.adds_wall && all.all(|(symbol, square)| standard(symbol) == Some(*square))
    }
}

fn standard(symbol: &str) -> Option<char> {
    match *symbol.as_bytes() {
        // A tab stays, to be taken for indentation or refused.
        [square @ (b'#' | b'.' | b'$' | b'*' | b'@' | b'+' | b'\t')] => Some(square.into()),
        [b'-' | b'_'] => Some(' '),
        _ if symbols::is_blank(symbol) => Some(' '),
        _ => declared::meaning(symbol),
    }
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let by_name = |name: &str| {
            let mut all = SQUARES.into_iter();
            Some(all.find(|(_, own)| own.eq_ignore_ascii_case(name))?.0)
        };
        let mut legend = Self::default();
        let mut rest = text.trim();
        loop {
            let fault = || LegendError(rest.split(' ').next().unwrap_or(rest).into());
            // A symbol may itself be `=` or `,`.
            let second = |text: &str| text.chars().next().map_or(0, char::len_utf8);
            let sign = second(rest) + rest[second(rest)..].find('=').ok_or_else(fault)?;
            let (left, tail) = (rest[..sign].trim_end(), rest[sign + 1..].trim_start());
            let ends = |letter: char| letter == ',' || letter.is_whitespace();
            let end = (tail[second(tail)..].find(ends)).map_or(tail.len(), |at| second(tail) + at);
            let right = &tail[..end];
            let (symbol, square) = match (by_name(left), by_name(right)) {
                (_, Some(square)) => (left, square),
                (Some(square), None) => (right, square),
                _ => (left, standard(right).ok_or_else(fault)?),
            };
            let spelt = SPELT.into_iter().find(|(_, word)| *word == symbol);
            let symbol = match symbols::first(symbol) {
                Some((single, "")) => single,
                _ if right.is_empty() || symbol.contains(char::is_whitespace) => {
                    return Err(fault());
                }
                _ => spelt.map_or(symbol, |(symbol, _)| symbol),
            };
            match (symbol, legend.named(symbol)) {
                (EDGE, _) if square == '#' => legend.adds_wall = true,
                (_, None) if symbol != EDGE && !right.is_empty() => legend.set(symbol, square),
                _ => return Err(fault()),
            }
            rest = tail[end..].strip_prefix(',').unwrap_or(&tail[end..]);
            rest = rest.trim_start();
            if rest.is_empty() {
                return Ok(legend);
            }
        }
    }
}

/// The text that parses as it. It has no apostrophe, so a pair of them quotes it for a shell.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for (square, name) in SQUARES {
            for (symbol, _) in self.squares.iter().filter(|own| own.1 == square) {
                let spelt = SPELT.into_iter().find(|(own, _)| own == symbol);
                write!(f, "{gap}{}={name}", spelt.map_or(&**symbol, |it| it.1))?;
                gap = " ";
            }
        }
        match self.adds_wall {
            true => write!(f, "{gap}{EDGE}=wall"),
            false => Ok(()),
        }
    }
}
