//! Boards in source code, and in other symbols.
//!
//! | Step | Module |
//! |---|---|
//! | Find runs of rows, and cut them into symbols | `code`, `drawn` |
//! | Say what each symbol is | `legend`, `declared` |
//! | Find the boards in the runs, and write them in the standard symbols | `transcript` |
//!
//! Nothing here guesses. The crate that reads pictures proposes a legend where none is known.

mod code;
mod declared;
mod drawn;
mod legend;
mod symbols;
mod transcript;

use alloc::vec::Vec;

use super::{BoardError, Collection, FileError, export};
pub use declared::declared_legend;
pub use drawn::close_up;
pub use legend::{Legend, LegendError};

/// The longest text that is searched for such boards. Each of its characters may become a symbol.
const MAX_BYTES: usize = 4 << 20;

/// A row of a grid, in whatever symbols.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// Its line of the text, from 1.
    pub line: usize,
    /// Its cells.
    pub symbols: Vec<&'a str>,
}

/// Rows that follow each other. They may hold any number of boards, and other text.
pub type Run<'a> = Vec<Row<'a>>;

/// The ways to see rows in a text. Where two of them see a level, the earlier one is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// Strings, and lists of strings, numbers or names.
    Code,
    /// Lines behind a comment's mark.
    Comment,
    /// Lines with a comma, a tab or the like between their cells.
    Table,
    /// Lines as they stand, less the quotes of a string that spans them.
    Bare,
}

impl View {
    /// Every view.
    pub const ALL: [Self; 4] = [Self::Code, Self::Comment, Self::Table, Self::Bare];

    /// The runs that it sees in `text`.
    pub fn runs(self, text: &str) -> Vec<Run<'_>> {
        match self {
            _ if text.len() > MAX_BYTES => Vec::new(),
            Self::Code => code::runs(text),
            Self::Comment => drawn::comments(text),
            Self::Table => drawn::tables(text),
            Self::Bare => drawn::paragraphs(text),
        }
    }
}

/// The best reading of `text`, given the `plain` one as XSB or SOK.
pub(super) fn read(
    text: &str,
    legend: Option<&Legend>,
    plain: Result<Collection, FileError>,
) -> Result<Collection, FileError> {
    let transcribe = |text, legend: &Legend| transcript::read(text, legend);
    let named = legend.and_then(|legend| transcribe(text, legend));
    if let Some(named) = named.as_ref().filter(|it| it.has_level()) {
        return Ok(named.clone());
    }
    let sound = plain.as_ref().ok().filter(|it| it.has_level());
    if sound.is_some_and(|it| !seems_embedded(text, it)) {
        return plain;
    }
    let least = sound.map_or(1, count_levels);
    let is_enough = |it: &Collection| count_levels(it) >= least;
    let declared = declared_legend(text);
    let declared = (!declared.is_standard()).then(|| transcribe(text, &declared));
    if let Some(declared) = declared.flatten().filter(is_enough) {
        return Ok(declared);
    }
    let standard = transcribe(text, &Legend::default());
    let lacks_wall = |it: &Collection| {
        let fault = it.entries[0].level().err();
        fault.is_some_and(|fault| fault.cause == BoardError::NoOuterWall)
    };
    match (standard, named) {
        (Some(standard), _) if is_enough(&standard) => Ok(standard),
        _ if sound.is_some() => plain,
        (_, Some(named)) => Ok(named),
        (Some(standard), _) if plain == Err(FileError::NoLevel) || lacks_wall(&standard) => {
            Ok(standard)
        }
        (Some(standard), _) if matches!(plain, Err(FileError::OtherSymbols(_))) => {
            let is_standard = |entry: &super::Entry| !entry.seems_foreign();
            match standard.entries.iter().any(is_standard) {
                true => Ok(standard),
                false => plain,
            }
        }
        _ => plain,
    }
}

fn count_levels(collection: &Collection) -> usize {
    let entries = collection.entries.iter();
    entries.filter(|entry| entry.level().is_ok()).count()
}

/// Whether a text that reads as SOK shows signs of being something else: a string that opens above
/// a board, a comment's mark before the first, or a header that gives the symbols other meanings.
fn seems_embedded(text: &str, plain: &Collection) -> bool {
    /// How far into a header a legend is looked for.
    const HEADER_LINES: usize = 100;
    let first = &plain.entries[0];
    let header = text
        .split_inclusive('\n')
        .take((first.line - 1).min(HEADER_LINES));
    let mut starts = plain.entries.iter().map(|entry| entry.line).peekable();
    let opens = |(line, number): (&str, usize)| {
        let is_above = starts.next_if(|&start| start <= number + 1).is_some();
        is_above && drawn::opens_string(line)
    };
    let mut rows = first.board.lines();
    let is_wrapped = rows.all(|row| drawn::uncommented(row).is_some())
        || text.contains(['`', '"', '\'']) && text.lines().zip(1..).any(opens);
    // What export writes is SOK, whatever its notes hold.
    let is_titled = |line: &str| line.starts_with("Title: ") || export::is_untitled(line);
    (is_wrapped || !declared_legend(&text[..header.map(str::len).sum()]).is_standard())
        && !text.lines().any(is_titled)
}

/// The line of the first list or strings that look like a board in other symbols.
pub(super) fn coded_board(text: &str) -> Option<usize> {
    /// Seven squares, and a few more for what lies outside.
    const MOST_SYMBOLS: usize = 12;
    let is_drawing = |run: &&Run<'_>| {
        let mut kinds = Vec::new();
        let is_few = run.iter().flat_map(|row| &row.symbols).all(|symbol| {
            if !kinds.contains(&symbol) {
                kinds.push(symbol);
            }
            kinds.len() <= MOST_SYMBOLS
        });
        is_few && kinds.len() > 3 && run.len() > 2
    };
    Some(View::Code.runs(text).iter().find(is_drawing)?[0].line)
}
