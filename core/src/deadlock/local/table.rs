//! The table of local patterns, and its file.
//!
//! All numbers are little-endian. The file holds [`MAGIC`], the version and the number of patterns
//! (4 bytes each), then each pattern's boxes, walls and range (2 bytes each), then the checksum of
//! everything before it (8 bytes).

use alloc::{vec, vec::Vec};
use core::fmt;

use super::Pattern;
use super::generate::minimal_patterns;
use super::window::{Cells, SETS, images};
use crate::kit::{checksum::checksum, sort};

const MAGIC: &[u8; 8] = b"SOKOPATS";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 8;
const PATTERN_BYTES: usize = 6;
const CHECKSUM_BYTES: usize = 8;
/// Eight images of each must be numbered in 16 bits.
const MOST_PATTERNS: usize = u16::MAX as usize / 8;

/// Why some bytes are no table of local patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// They start like another kind of file.
    #[error("this is not a table of deadlock patterns")]
    Foreign,
    /// They are in a later format.
    #[error("the pattern table has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// They end too soon.
    #[error("the pattern table is cut short")]
    Truncated,
    /// They are not what was written.
    #[error("the pattern table is damaged")]
    Damaged,
}

/// Local patterns that are dead on every level.
pub struct LocalPatterns {
    /// Every image of every pattern, in the order of their boxes.
    patterns: Vec<Pattern>,
    /// For each set of boxes, where its patterns start.
    starts: Vec<u16>,
}

impl LocalPatterns {
    /// Computes the table, in about a tenth of a second, and returns its file.
    pub fn generate() -> Vec<u8> {
        let patterns = minimal_patterns();
        let mut file = MAGIC.to_vec();
        file.extend(
            [VERSION, patterns.len() as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        for Pattern {
            boxes,
            walls,
            range,
        } in patterns
        {
            file.extend([boxes, walls, range].map(Cells::to_le_bytes).as_flattened());
        }
        file.extend(checksum(&file).to_le_bytes());
        file
    }

    /// Verifies and reads a file written by [`generate`](Self::generate).
    pub fn from_bytes(file: &[u8]) -> Result<Self, PatternError> {
        if file.iter().zip(MAGIC).any(|(byte, magic)| byte != magic) {
            return Err(PatternError::Foreign);
        }
        let number = |at: usize| {
            let bytes = file.get(at..).and_then(<[u8]>::first_chunk);
            bytes
                .map(|&bytes| u32::from_le_bytes(bytes))
                .ok_or(PatternError::Truncated)
        };
        let (version, count) = (number(MAGIC.len())?, number(MAGIC.len() + 4)? as usize);
        if version != VERSION {
            return Err(PatternError::Version(version));
        }
        if count > MOST_PATTERNS {
            return Err(PatternError::Damaged);
        }
        let (body, sum) = file
            .split_at_checked(HEADER_BYTES + count * PATTERN_BYTES)
            .filter(|(_, sum)| sum.len() >= CHECKSUM_BYTES)
            .ok_or(PatternError::Truncated)?;
        if sum != checksum(body).to_le_bytes() {
            return Err(PatternError::Damaged);
        }
        let (records, _) = body[HEADER_BYTES..].as_chunks::<PATTERN_BYTES>();
        Ok(Self::index(records.iter().flat_map(|record| {
            let [boxes, walls, range] =
                [0, 2, 4].map(|at| images(Cells::from_le_bytes([record[at], record[at + 1]])));
            (0..8).map(move |image| Pattern {
                boxes: boxes[image],
                walls: walls[image],
                range: range[image],
            })
        })))
    }

    fn index(patterns: impl Iterator<Item = Pattern>) -> Self {
        let mut patterns: Vec<_> = patterns.collect();
        sort::by_key(&mut patterns, |pattern| {
            sort::pair(pattern.boxes.into(), pattern.walls.into())
        });
        patterns.dedup();
        let mut starts = vec![0; SETS + 1];
        for pattern in &patterns {
            starts[usize::from(pattern.boxes) + 1] += 1;
        }
        for set in 0..SETS {
            starts[set + 1] += starts[set];
        }
        Self { patterns, starts }
    }

    /// The patterns with exactly these boxes.
    #[inline]
    pub(super) fn with_boxes(&self, boxes: Cells) -> &[Pattern] {
        let set = usize::from(boxes);
        &self.patterns[usize::from(self.starts[set])..usize::from(self.starts[set + 1])]
    }
}

impl fmt::Debug for LocalPatterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LocalPatterns({} patterns)", self.patterns.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_and_every_changed_byte_is_refused_by_name() {
        let file = LocalPatterns::generate();
        let error = |bytes: &[u8]| LocalPatterns::from_bytes(bytes).unwrap_err();
        assert!(file.len() <= 1 << 20 && LocalPatterns::from_bytes(&file).is_ok());
        for at in 0..file.len() {
            assert_eq!(error(&file[..at]), PatternError::Truncated);
            let mut changed = file.clone();
            changed[at] ^= 2;
            match (at, error(&changed)) {
                (0..8, PatternError::Foreign) | (8..12, PatternError::Version(_)) => {}
                (12..16, PatternError::Truncated) | (12.., PatternError::Damaged) => {}
                wrong => panic!("{wrong:?}"),
            }
        }
        assert_eq!(error(b"<!doctype html>"), PatternError::Foreign);
        assert_eq!(error(&[&file[..], b"\n"].concat()), PatternError::Damaged);
    }

    #[test]
    fn a_version_1_file_still_opens() {
        let file =
            b"SOKOPATS\x01\0\0\0\x01\0\0\0\x00\xCC\0\0\x00\xCC\x26\x3F\xC6\xFB\x2E\x52\x08\x55";
        let table = LocalPatterns::from_bytes(file).unwrap();
        assert_eq!(table.with_boxes(0x0033).len(), 1);
    }
}
