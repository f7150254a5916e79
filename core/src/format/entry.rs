//! One level of a collection, with what the file says about it.

use alloc::{
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::fmt;

use super::game::{Games, SavedGame};
use super::{BoardError, board, export, lurd};
use crate::level::{Level, LevelError, Moves};

const WEIGHTS: &str = "The numbers above the board are box weights. Weights are ignored here.";

/// A place in a [`Collection`](super::Collection). It holds its board as the file has it, so a
/// collection is never much larger than its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub(super) number: usize,
    /// The line of the file on which `board` starts, from 1.
    pub(super) line: usize,
    pub(super) board: String,
    pub(super) title: Option<String>,
    /// The lines above the board that introduce it, as written.
    pub(super) heading: String,
    /// The collection's own allocation, unless the level names its author.
    pub(super) author: Option<Arc<str>>,
    pub(super) notes: String,
    pub(super) written_notes: String,
    pub(super) games: Games,
    /// What its error ends with.
    pub(super) advice: Option<Arc<str>>,
}

/// Why an [`Entry`] is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("level {number}, line {line}: {cause}{}", Remedy(cause, advice))]
#[non_exhaustive]
pub struct EntryError {
    /// The level's place in its file, from 1.
    pub number: usize,
    /// The line at fault, or else the board's first, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: BoardError,
    advice: Option<Arc<str>>,
}

/// What to do about a fault, where its cause does not say.
struct Remedy<'a>(&'a BoardError, &'a Option<Arc<str>>);

impl fmt::Display for Remedy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let BoardError::Level(LevelError::Character(..)) = self.0 {
            write!(f, ": {}", board::LEGEND)?;
        }
        self.1.iter().try_for_each(|advice| write!(f, ". {advice}"))
    }
}

impl Entry {
    /// An entry for `level`, to be exported.
    pub fn new(level: &Level, title: Option<&str>, author: Option<&str>) -> Self {
        Self {
            number: 1,
            line: 1,
            board: export::board(level),
            title: title.and_then(label),
            author: author.and_then(label).map(Arc::from),
            ..Self::default()
        }
    }

    /// The place in the collection, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The title. It is the file's text, so escape it wherever it is shown.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Gives the level another title.
    #[doc(hidden)]
    pub fn set_title(&mut self, title: &str) {
        self.title = label(title);
    }

    /// The level's own author, or else the collection's.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The rest of the level's text, if any.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    /// The rows in the standard characters, valid or not, so that they can be repaired. Rows that
    /// cannot be expanded are given as the file has them.
    #[doc(hidden)]
    pub fn board_text(&self) -> String {
        let join = |rows: Vec<(usize, String)>| {
            let rows: Vec<String> = rows.into_iter().map(|(_, row)| row).collect();
            rows.join("\n")
        };
        board::rows(&self.board).map_or_else(|_| self.board.trim_matches('\n').into(), join)
    }

    /// Expands and validates the board. Each call does so anew.
    pub fn level(&self) -> Result<Level, EntryError> {
        board::build(&self.board).map_err(|(offset, cause)| EntryError {
            number: self.number,
            line: self.line + offset,
            cause,
            advice: self.advice.clone(),
        })
    }

    /// Whether an invalid board is likelier to be in another notation than to have a slip in it.
    #[doc(hidden)]
    pub fn seems_foreign(&self) -> bool {
        let board = self.board_text();
        let count = |squares: &str| board.chars().filter(|&it| squares.contains(it)).count();
        let strays = board.chars().count() - count("#@+$*. \t\n");
        let (boxes, goals) = (count("$*"), count(".*+"));
        let lacks_kind = ["@+", "$", "."].into_iter().any(|kind| count(kind) == 0);
        // `P` and `B` mostly stand for a player and a box off the goals, and `*` for a box.
        let is_misnamed = count("$") == 0 && boxes > 0 && goals > boxes;
        self.level()
            .is_err_and(|error| error.cause == BoardError::NoOuterWall)
            || strays > usize::from(!lacks_kind)
            || is_misnamed
            || count("*") > count("#")
            || goals > 2 * boxes + 1
    }

    /// What its reader should be told of a valid level, which its notes say too.
    #[doc(hidden)]
    pub fn remark(&self) -> Option<&'static str> {
        self.notes.starts_with(WEIGHTS).then_some(WEIGHTS)
    }

    /// Drops a title that is only a line of one number for each box, and at least `fewest`.
    pub(super) fn set_weights_aside(&mut self, fewest: usize) {
        let heading = self.heading.trim();
        let numbers = heading.split_whitespace().map(str::parse::<usize>);
        if self.title.as_deref() != Some(heading) || !numbers.clone().all(|it| it.is_ok()) {
            return;
        }
        let numbers: Vec<usize> = numbers.flatten().collect();
        let is_weighed = |level: Level| {
            let size = [level.width(), level.height()];
            let is_size = numbers == size || numbers == [size[1], size[0]];
            numbers.len() == level.start().boxes().len() && !is_size
        };
        if numbers.len() >= fewest && self.level().is_ok_and(is_weighed) {
            self.notes = [WEIGHTS, "\n", &self.notes].concat().trim_end().into();
            self.title = None;
        }
    }

    /// The saved solutions and snapshots, in the file's order.
    pub fn games(&self) -> impl Iterator<Item = SavedGame<'_>> {
        self.games.iter()
    }

    /// The [moves](SavedGame::moves) of each saved game.
    pub fn solutions(&self) -> impl Iterator<Item = &str> {
        self.games().map(|game| game.moves())
    }

    /// Saves `moves` with the level, unless they are empty or saved already.
    pub fn add_solution(&mut self, moves: &Moves) {
        let is_same = |saved| {
            lurd::parse_moves(saved).is_ok_and(|saved| saved.into_iter().eq(moves.directions()))
        };
        if !self.solutions().any(is_same) {
            self.add_game("", moves, None);
        }
    }

    /// Saves `moves`, unless they are empty, as a game that stands after `position` of them.
    /// Without a `name` it is called `Solution` or `Snapshot`.
    pub fn add_game(&mut self, name: &str, moves: &Moves, position: Option<usize>) {
        let mut letters = moves.to_string();
        if let Some(position) = position.filter(|&position| position < moves.len()) {
            letters.insert(position, '*');
        }
        if !moves.is_empty() {
            let is_solution = self.is_solution(&letters);
            self.games.push_named(name, is_solution, &letters, "");
        }
    }

    /// Keeps only some of the saved games.
    #[doc(hidden)]
    pub fn retain_games(&mut self, mut keep: impl FnMut(&SavedGame<'_>) -> bool) {
        let mut games = Games::default();
        for game in self.games().filter(|game| keep(game)) {
            games.push(game.label, game.moves(), game.written_notes);
        }
        self.games = games;
    }

    /// Gives the saved game at `index` another name.
    #[doc(hidden)]
    pub fn rename_game(&mut self, index: usize, name: &str) {
        let mut games = Games::default();
        for (place, game) in self.games().enumerate() {
            let (moves, notes) = (game.moves(), game.written_notes);
            if place == index {
                games.push_named(name, self.is_solution(moves), moves, notes);
            } else {
                games.push(game.label, moves, notes);
            }
        }
        self.games = games;
    }

    /// Whether `moves` solve the level, with no saved position on the way.
    fn is_solution(&self, moves: &str) -> bool {
        let solves = |level| lurd::replay(&level, moves).is_ok_and(|replay| replay.solved);
        !moves.contains('*') && self.level().is_ok_and(solves)
    }
}

/// `text` as a title or a name: on one line, without surrounding whitespace or a leading `;`.
pub(super) fn label(text: &str) -> Option<String> {
    let text = strip_marker(text).trim_end();
    (!text.is_empty()).then(|| text.replace(['\n', '\r'], " "))
}

/// `text` without the whitespace and `;` that start it.
pub(super) fn strip_marker(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace())
}
