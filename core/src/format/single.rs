//! Text that holds one level.

use core::str::FromStr;

use super::{Collection, EntryError, FileError};
use crate::level::Level;

/// Why a text is not one level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseLevelError {
    /// It has no board, or is refused as a whole.
    #[error(transparent)]
    File(#[from] FileError),
    /// Its board is invalid.
    #[error(transparent)]
    Entry(#[from] EntryError),
    /// It has this many boards.
    #[error("the text has {0} levels, not one: read it as a collection")]
    Several(usize),
}

/// Reads the one level of any text that a [`Collection`] reads.
///
/// ```
/// use sokoscope_core::level::Level;
///
/// let level: Level = "#####\n#@$.#\n#####\nTitle: Short".parse()?;
/// assert_eq!(level, "5#|#@$.#|5#".parse()?);
/// assert!("5#|#@$.#|5#\n\n5#|#.$@#|5#".parse::<Level>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Collection::parse(text)?.entries() {
            [entry] => Ok(entry.level()?),
            entries => Err(ParseLevelError::Several(entries.len())),
        }
    }
}
