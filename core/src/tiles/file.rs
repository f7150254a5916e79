//! The bytes of a table file. All numbers are little-endian.
//!
//! | Bytes | Field |
//! |---|---|
//! | 8 | `PBeFSPDB` |
//! | 7 × 4 | Version, width, height, blank rule, encoding, `compress`, number of tiles |
//! | 1 each | The tiles, then the goal board |
//! | 2 × 8 | Number of placements, length of the payload |
//! | … | Payload |
//! | 8 | Checksum of all the above |

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::encoding::{AnyEncoding, Encoding};
use super::{BlankRule, Board, Error, FileError, Pattern, PatternTable, Size};
use crate::kit::checksum::checksum;

const MAGIC: &[u8; 8] = b"PBeFSPDB";
const CHECKSUM_BYTES: usize = 8;

/// The fields before the payload, as written: they are believed only once the checksum holds.
pub(super) struct Header<'a> {
    size: Size,
    rule: u32,
    encoding: u32,
    compress: u32,
    tiles: &'a [u8],
    goal: &'a [u8],
    placements: u64,
    /// The bytes that the header takes.
    length: usize,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], FileError> {
        self.0.split_off(..count).ok_or(FileError::Truncated)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], FileError> {
        self.bytes(N)?.try_into().map_err(|_| FileError::Truncated)
    }

    fn u32(&mut self) -> Result<u32, FileError> {
        self.array().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Result<u64, FileError> {
        self.array().map(u64::from_le_bytes)
    }
}

fn invalid(cause: impl ToString) -> FileError {
    FileError::Header(cause.to_string())
}

impl<'a> Header<'a> {
    /// No header is longer.
    pub(super) const MAX_BYTES: usize = MAGIC.len() + 7 * 4 + 2 * Size::MAX_TABLE_CELLS + 2 * 8;

    /// Reads the start of a file of `file_length` bytes, and checks that length against it.
    pub(super) fn read(start: &'a [u8], file_length: u64) -> Result<Self, FileError> {
        let mut reader = Reader(start);
        if start
            .iter()
            .zip(MAGIC)
            .any(|(found, expected)| found != expected)
        {
            return Err(FileError::Magic);
        }
        reader.bytes(MAGIC.len())?;
        let version = reader.u32()?;
        if version != PatternTable::FILE_VERSION {
            return Err(FileError::Version(version));
        }
        let size = Size::new(reader.u32()? as usize, reader.u32()? as usize).map_err(invalid)?;
        if !size.takes_tables() {
            return Err(invalid(Error::TableSize { size }));
        }
        let (rule, encoding, compress) = (reader.u32()?, reader.u32()?, reader.u32()?);
        let found = reader.u32()? as usize;
        if found > size.cells() {
            return Err(invalid(Error::PatternLength { size, found }));
        }
        let (tiles, goal) = (reader.bytes(found)?, reader.bytes(size.cells())?);
        let (placements, payload) = (reader.u64()?, reader.u64()?);
        let length = start.len() - reader.0.len();
        let expected = u128::from(payload) + (length + CHECKSUM_BYTES) as u128;
        check_length("bytes in the file", expected, file_length)?;
        Ok(Self {
            size,
            rule,
            encoding,
            compress,
            tiles,
            goal,
            placements,
            length,
        })
    }

    fn meaning(&self) -> Result<(Pattern, BlankRule, AnyEncoding), FileError> {
        let goal = Board::new(self.size, self.goal).map_err(invalid)?;
        let pattern = Pattern::new(&goal, self.tiles).map_err(invalid)?;
        let rule = *BlankRule::ALL
            .get(self.rule as usize)
            .ok_or_else(|| invalid(format!("no blank rule has the code {}", self.rule)))?;
        let name = AnyEncoding::NAMES
            .get(self.encoding.wrapping_sub(1) as usize)
            .ok_or_else(|| invalid(format!("no encoding has the code {}", self.encoding)))?;
        let encoding = AnyEncoding::new(name, self.compress).map_err(invalid)?;
        check_length("placements", pattern.placements(), self.placements)?;
        Ok((pattern, rule, encoding))
    }
}

fn check_length(unit: &'static str, expected: u128, found: u64) -> Result<(), FileError> {
    if expected != found.into() {
        return Err(FileError::Length {
            unit,
            expected,
            found,
        });
    }
    Ok(())
}

impl PatternTable {
    /// The version of the file format.
    pub const FILE_VERSION: u32 = 1;

    /// The checksum that ends a file, of the bytes before it.
    pub fn checksum(bytes: &[u8]) -> u64 {
        checksum(bytes)
    }
}

impl PatternTable<AnyEncoding> {
    /// Verifies the bytes of a file and reads whichever table they hold.
    pub fn from_bytes_any(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let mut bytes = bytes.into();
        let header = Header::read(&bytes, bytes.len() as u64)?;
        let (body, sum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if checksum(body).to_le_bytes() != sum {
            return Err(FileError::Checksum.into());
        }
        let (pattern, rule, encoding) = header.meaning()?;
        let (start, end) = (header.length, body.len());
        bytes.truncate(end);
        bytes.drain(..start);
        Ok(Self::new(&pattern, rule, encoding, bytes)?.marked_as_read())
    }
}

impl<E: Encoding> PatternTable<E> {
    /// Verifies the bytes of a file, and that they hold the table asked for.
    ///
    /// ```
    /// use sokoscope_core::tiles::{encoding::Nibble, BlankRule::*, *};
    ///
    /// let pattern = Pattern::new(&Board::ordered(Size::new(3, 3)?), &[1, 2])?;
    /// let bytes = PatternTable::build(&pattern, Ignored, Nibble, 1)?.to_bytes();
    /// assert!(PatternTable::from_bytes(&bytes[..], &pattern, Ignored, Nibble)?.from_file());
    ///
    /// let other = PatternTable::from_bytes(bytes, &pattern, Minimized, Nibble);
    /// assert!(matches!(other, Err(Error::File(FileError::OtherRule))));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_bytes(
        bytes: impl Into<Vec<u8>>,
        pattern: &Pattern,
        rule: BlankRule,
        encoding: E,
    ) -> Result<Self, Error> {
        let table = PatternTable::from_bytes_any(bytes)?;
        let found = table.pattern();
        let mismatch = if found.size() != pattern.size() {
            FileError::OtherSize(found.size())
        } else if found.tiles() != pattern.tiles() {
            FileError::OtherPattern
        } else if found.goal() != pattern.goal() {
            FileError::OtherGoal
        } else if table.rule() != rule {
            FileError::OtherRule
        } else if table.encoding() != encoding.any() {
            FileError::OtherEncoding
        } else {
            return Ok(table.with_encoding(encoding));
        };
        Err(mismatch.into())
    }

    /// The bytes of the table's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (pattern, encoding) = (self.pattern(), self.encoding().any());
        let fields = [
            PatternTable::FILE_VERSION,
            pattern.size().width() as u32,
            pattern.size().height() as u32,
            self.rule() as u32,
            encoding.code(),
            encoding.compress(),
            pattern.tiles().len() as u32,
        ];
        let mut bytes = Vec::with_capacity(Header::MAX_BYTES + self.bytes() + CHECKSUM_BYTES);
        bytes.extend(MAGIC);
        bytes.extend(fields.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(pattern.tiles());
        bytes.extend(pattern.goal().tiles());
        bytes.extend((pattern.placements() as u64).to_le_bytes());
        bytes.extend((self.bytes() as u64).to_le_bytes());
        bytes.extend(self.entries());
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// The name of a table's file in a cache directory.
    ///
    /// ```
    /// use sokoscope_core::tiles::{encoding::Nibble, *};
    ///
    /// let pattern = Pattern::new(&Board::ordered(Size::new(4, 4)?), &[1, 2, 3])?;
    /// assert_eq!(
    ///     PatternTable::file_name(&pattern, BlankRule::Minimized, Nibble),
    ///     "pdb-4x4-minimized-nibble-1-t1.2.3-g4c907c0c7f51e79a.pdb"
    /// );
    /// # Ok::<(), Error>(())
    /// ```
    pub fn file_name(pattern: &Pattern, rule: BlankRule, encoding: E) -> String {
        let tiles: Vec<String> = pattern.tiles().iter().map(u8::to_string).collect();
        format!(
            "pdb-{}-{}-{}-{}-t{}-g{:016x}.pdb",
            pattern.size(),
            rule.name(),
            encoding.any().name(),
            encoding.any().compress(),
            tiles.join("."),
            checksum(pattern.goal().tiles()),
        )
    }
}
