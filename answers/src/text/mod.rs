//! Reading a text, with a legend to propose where its symbols are unknown.

#[cfg(test)]
mod tests;

use alloc::string::{String, ToString};
use core::fmt;

use sokoscope_core::format::{BoardError, Collection, Entry, FileError, Legend};
use sokoscope_core::level::LevelError;

/// A legend that would read a text. It is a guess, and so is never applied unasked.
#[derive(Debug)]
pub struct Proposal {
    pub legend: Legend,
    /// One of the boards as it would be read, and its line from 1.
    pub xsb: String,
    pub line: usize,
}

impl fmt::Display for Proposal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let legend = self.legend.to_string();
        match legend.as_str() {
            "edge=wall" => write!(f, "To add one, give --legend '{legend}'"),
            _ => write!(
                f,
                "If this guess at the symbols is right, give --legend '{legend}'"
            ),
        }
    }
}

/// Why a text is refused as a whole.
#[derive(Debug, thiserror::Error)]
#[error("{cause}{advice}")]
pub struct Unread {
    pub cause: FileError,
    advice: String,
}

/// The levels of `text`. Where there is a proposal, the errors end with it.
pub fn read(text: &str, legend: Option<&Legend>) -> (Result<Collection, Unread>, Option<Proposal>) {
    let mut read = match legend {
        Some(legend) => Collection::parse_with(text, legend),
        None => Collection::parse(text),
    };
    let has_stray = |entry: &Entry| {
        let cause = entry.level().err().map(|error| error.cause);
        matches!(cause, Some(BoardError::Level(LevelError::Character(..))))
    };
    let is_foreign = match &read {
        Ok(it) => {
            !it.has_level()
                && it
                    .entries()
                    .iter()
                    .any(|it| it.seems_foreign() || has_stray(it))
        }
        Err(error) => matches!(error, FileError::NoLevel | FileError::OtherSymbols(_)),
    };
    let proposal = is_foreign.then(|| propose(text)).flatten();
    let mut advice = String::new();
    match (&mut read, &proposal) {
        (Ok(collection), Some(proposal)) => collection.advise(&proposal.to_string()),
        (Err(cause), Some(proposal)) => {
            *cause = FileError::OtherSymbols(proposal.line);
            advice = alloc::format!(". {proposal}");
        }
        (_, None) => {}
    }
    (read.map_err(|cause| Unread { cause, advice }), proposal)
}

fn propose(text: &str) -> Option<Proposal> {
    let (key, shortlist) = sokoscope_pictures::propose(text, &[])?;
    let reading = shortlist.settle();
    Some(Proposal {
        legend: key.legend(&reading),
        xsb: reading.xsb(),
        line: key.line,
    })
}
