//! What can go wrong, each with a message that names the cause.

use alloc::string::String;
use core::fmt;

use super::Size;
use super::text::MAX_BOARDS;

/// Why a board, a pattern or a table was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("{text:?} is not {expected}")]
    Unknown {
        text: String,
        expected: &'static str,
    },
    #[error("a {width}x{height} board is not supported: sides are at least 2, cells at most 100")]
    Size { width: usize, height: usize },
    #[error("a board has at most 100 numbers, as on 10x10, but this one has {found}")]
    TooManyCells { found: usize },
    #[error("a {size} board has no pattern tables: they are for boards of at most 32 cells")]
    TableSize { size: Size },
    #[error("a square board has 4, 9, 16, 25, ... or 100 numbers, but this one has {found}")]
    NotSquare { found: usize },
    #[error("a {size} board has {} numbers, but this one has {found}", size.cells())]
    CellCount { size: Size, found: usize },
    #[error("the grid is {found}, but the size given is {size} (width by height)")]
    Grid { size: Size, found: Size },
    #[error("the size line says {text}, but the board under it is {size}")]
    SizeLine { text: String, size: Size },
    #[error("there is no board")]
    NoBoard,
    #[error("a file may hold at most {MAX_BOARDS} boards")]
    TooManyBoards,
    #[error("{} is missing from the {size} board", Tile(*tile))]
    Missing { tile: usize, size: Size },
    #[error("{} is repeated, and {} is missing", Tile(*tile), Tile(*missing))]
    Repeated { tile: usize, missing: usize },
    #[error("a {size} board has no tile {tile}, and {} is missing", Tile(*missing))]
    Stray {
        tile: usize,
        missing: usize,
        size: Size,
    },
    #[error("a pattern cannot hold {}: a {size} board has tiles 1 to {}", Tile(*tile), size.cells() - 1)]
    PatternTile { tile: usize, size: Size },
    #[error("tile {tile} is repeated: it can be in only one pattern, once")]
    PatternRepeat { tile: usize },
    #[error("a pattern of a {size} board has 1 to {} tiles, not {found}", size.cells() - 2)]
    PatternLength { size: Size, found: usize },
    #[error("the tables {name} are for a 4x4 board, not {size}")]
    NamedTables { name: &'static str, size: Size },
    #[error("compress must be a power of two, not {0}")]
    Compress(u32),
    #[error("compress must be 1 for the {0} encoding; only min compresses")]
    Incompressible(&'static str),
    #[error("the {0} encoding needs the blank rule ignored, not minimized")]
    NeedsIgnored(&'static str),
    #[error("the pattern has {expected} placements, but there are {found} distances")]
    DistanceCount { expected: usize, found: usize },
    #[error(
        "the table is too large: its {placements} placements need {} of memory to build, and {}",
        Bytes(*needed), Obstacle(*placements, *available)
    )]
    TooLarge {
        placements: u128,
        needed: u128,
        /// The free bytes, if the system's figure for them was the obstacle.
        available: Option<u64>,
    },
    #[error("the tables and the board must share one goal and size")]
    OtherGoal,
    #[error(transparent)]
    File(#[from] FileError),
    #[cfg(feature = "std")]
    #[error("{}: {cause}", path.display())]
    Io {
        path: std::path::PathBuf,
        cause: std::io::Error,
    },
}

/// Why the bytes of a table were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FileError {
    #[error("wrong magic: this is not a pattern table")]
    Magic,
    #[error("unsupported version {0} of the table format")]
    Version(u32),
    #[error("wrong length: the file is truncated within its header")]
    Truncated,
    #[error("wrong length: expected {expected} {unit}, found {found}")]
    Length {
        unit: &'static str,
        expected: u128,
        found: u64,
    },
    #[error("wrong checksum: the file is damaged")]
    Checksum,
    #[error("invalid header: {0}")]
    Header(String),
    #[error("invalid entries: {0}")]
    Entries(&'static str),
    #[error("the table is for another board size, {0}")]
    OtherSize(Size),
    #[error("the table is for another pattern")]
    OtherPattern,
    #[error("the table is for another goal")]
    OtherGoal,
    #[error("the table is for another blank rule")]
    OtherRule,
    #[error("the table has another encoding")]
    OtherEncoding,
}

/// As much of a user's text as a message should quote.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

struct Tile(usize);

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.write_str("the blank (0)"),
            tile => write!(f, "tile {tile}"),
        }
    }
}

struct Bytes(u128);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog10() / 3).clamp(1, 5);
        let tenths = self.0.div_ceil(1000_u128.pow(power) / 10);
        let unit = ["KB", "MB", "GB", "TB", "PB"][power as usize - 1];
        write!(f, "{}.{} {unit}", tenths / 10, tenths % 10)
    }
}

struct Obstacle(u128, Option<u64>);

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            Some(bytes) => write!(f, "only {} is available", Bytes(bytes.into())),
            None if self.0 <= u32::MAX.into() => f.write_str("so much cannot be allocated"),
            None => write!(f, "the limit is {} placements", u32::MAX),
        }
    }
}
