//! The table itself: building, encoding and look-ups.

use alloc::vec::Vec;
use core::fmt;

use super::build::{self, BuildOptions};
use super::encoding::{AnyEncoding, Byte, Encoding, Modular, Nibble};
use super::entries::{self, Entries};
use super::pattern::occupied;
use super::size::members;
use super::{BlankRule, Error, FileError, Pattern};

/// The distance to the goal of every placement of a pattern, encoded by `E`.
///
/// Only moves of the pattern's tiles count, so tables of disjoint patterns add up. The look-ups
/// take a placement, in which `placement[i]` is the cell of the pattern's `i`th tile, and panic
/// as [`Pattern::rank`] does if it is not one.
///
/// ```
/// use sokoscope_core::tiles::{encoding::{Mod3, Nibble}, *};
///
/// let pattern = Pattern::new(&Board::ordered(Size::new(3, 3)?), &[1, 2])?;
/// let table = PatternTable::build(&pattern, BlankRule::Ignored, Nibble, 0)?;
///
/// // . 2 1    Each tile is one cell from home,
/// // . . .    but one must step out of the other's way and back.
/// // . . .
/// assert_eq!(table.manhattan(&[2, 1]), 2);
/// assert_eq!(table.value(&[2, 1]), 4);
///
/// // Residues take less room, and still determine the distance.
/// let small = PatternTable::build(&pattern, BlankRule::Ignored, Mod3, 0)?;
/// assert_eq!((table.bytes(), small.bytes()), (36, 15));
/// assert_eq!((small.residue(&[2, 1]), small.exact(&[2, 1])), (1, 4));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct PatternTable<E = Nibble> {
    pattern: Pattern,
    rule: BlankRule,
    encoding: E,
    pub(super) entries: Entries,
    from_file: bool,
}

impl PatternTable {
    /// The distance of a placement that cannot reach the goal. There are such only under
    /// [`BlankRule::Minimized`] with two free cells, and no solvable board shows one.
    pub const UNREACHABLE: u8 = u8::MAX;

    /// The exact distance of every placement, by rank. `options` may be just a number of threads,
    /// 0 for all cores; the result does not depend on it.
    ///
    /// A table too large for memory is refused before any work is done.
    pub fn distances<'a>(
        pattern: &Pattern,
        rule: BlankRule,
        options: impl Into<BuildOptions<'a>>,
    ) -> Result<Vec<u8>, Error> {
        build::distances(pattern, rule, &options.into())
    }
}

impl<E: Encoding> PatternTable<E> {
    /// A table from entries that are already encoded, as [`entries`](Self::entries) gives them.
    pub fn new(
        pattern: &Pattern,
        rule: BlankRule,
        encoding: E,
        entries: Vec<u8>,
    ) -> Result<Self, Error> {
        encoding.any().check(rule)?;
        Ok(Self {
            entries: Entries::new(encoding.any(), build::count(pattern)?, entries)?,
            pattern: pattern.clone(),
            rule,
            encoding,
            from_file: false,
        })
    }

    /// A table from the result of [`distances`](PatternTable::distances).
    pub fn encode(
        pattern: &Pattern,
        rule: BlankRule,
        encoding: E,
        distances: &[u8],
    ) -> Result<Self, Error> {
        let (expected, found) = (build::count(pattern)?, distances.len());
        if found != expected {
            return Err(Error::DistanceCount { expected, found });
        }
        let entries = entries::pack(encoding.any(), pattern, distances);
        Self::new(pattern, rule, encoding, entries)
    }

    /// Computes the [`distances`](PatternTable::distances) and encodes them.
    pub fn build<'a>(
        pattern: &Pattern,
        rule: BlankRule,
        encoding: E,
        options: impl Into<BuildOptions<'a>>,
    ) -> Result<Self, Error> {
        encoding.any().check(rule)?;
        let distances = PatternTable::distances(pattern, rule, options)?;
        Self::encode(pattern, rule, encoding, &distances)
    }

    /// The pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule of the blank.
    pub fn rule(&self) -> BlankRule {
        self.rule
    }

    /// The encoding.
    pub fn encoding(&self) -> E {
        self.encoding
    }

    /// The encoded entries, as in the payload of a file.
    pub fn entries(&self) -> &[u8] {
        self.entries.payload()
    }

    /// The size of the encoded entries.
    pub fn bytes(&self) -> usize {
        self.entries().len()
    }

    /// Whether the table was read from a file, or from the bytes of one.
    pub fn from_file(&self) -> bool {
        self.from_file
    }

    /// The Manhattan distance of a placement's tiles.
    pub fn manhattan(&self, placement: &[u8]) -> usize {
        let distance = |(i, &cell): (usize, &u8)| self.pattern.distance(i, cell.into());
        placement
            .iter()
            .enumerate()
            .map(distance)
            .map(usize::from)
            .sum()
    }

    /// A lower bound on the moves that a placement's tiles need. It is their distance, unless the
    /// encoding is `min` or the excess is past 15. A [`Modular`] encoding walks to the goal for
    /// it, as [`exact`](Self::exact) does.
    pub fn value(&self, placement: &[u8]) -> usize {
        let entry = self.entry(self.pattern.rank(placement));
        match self.encoding.any() {
            AnyEncoding::Mod3 | AnyEncoding::Bit => self.walk_home(placement),
            _ => self.decode(entry, self.manhattan(placement)),
        }
    }

    /// How many placements have each [`value`](Self::value), from 0 to the highest.
    ///
    /// Residues do not give values one by one, so a [`Modular`] table is built again to count
    /// them, which fails if it is too large for memory, or if its residues prove wrong.
    pub fn histogram<'a>(&self, options: impl Into<BuildOptions<'a>>) -> Result<Vec<u64>, Error> {
        if let AnyEncoding::Mod3 | AnyEncoding::Bit = self.encoding.any() {
            let distances = PatternTable::distances(&self.pattern, self.rule, options)?;
            if entries::pack(self.encoding.any(), &self.pattern, &distances) != self.entries() {
                return Err(FileError::Entries("the residues are not this pattern's").into());
            }
            return PatternTable::new(&self.pattern, self.rule, Byte, distances)?.histogram(1);
        }
        let (mut counts, mut rank) = (Vec::new(), 0);
        self.pattern.for_each_manhattan(|manhattan| {
            let value = self.decode(self.entry(rank), manhattan);
            if counts.len() <= value {
                counts.resize(value + 1, 0);
            }
            counts[value] += 1;
            rank += 1;
        });
        Ok(counts)
    }

    /// The same table with its encoding as a run-time value.
    pub fn into_any(self) -> PatternTable<AnyEncoding> {
        let encoding = self.encoding.any();
        self.with_encoding(encoding)
    }

    /// Changes the type that stands for the encoding, which must be the same one.
    pub(super) fn with_encoding<F>(self, encoding: F) -> PatternTable<F> {
        PatternTable {
            pattern: self.pattern,
            rule: self.rule,
            encoding,
            entries: self.entries,
            from_file: self.from_file,
        }
    }

    pub(super) fn marked_as_read(self) -> Self {
        Self {
            from_file: true,
            ..self
        }
    }

    #[inline]
    fn entry(&self, rank: usize) -> u8 {
        self.entries.get(self.encoding.any(), rank)
    }

    /// What a search remembers of a placement to [`follow`](entries::follow) a move from it: the
    /// excess if that is what the table holds, or else the value.
    pub(super) fn note(&self, placement: &[u8]) -> u8 {
        match self.encoding.any() {
            AnyEncoding::Byte | AnyEncoding::Mod3 | AnyEncoding::Bit => self.value(placement) as u8,
            _ => self.entry(self.pattern.rank(placement)),
        }
    }

    /// The value that an entry stands for, or its residue under a modular encoding.
    #[inline]
    fn decode(&self, entry: u8, manhattan: usize) -> usize {
        let entry = usize::from(entry);
        match self.encoding.any() {
            AnyEncoding::Byte | AnyEncoding::Mod3 => entry,
            AnyEncoding::Bit => 2 * entry + manhattan % 2,
            _ => manhattan + 2 * entry,
        }
    }

    fn read(&self, placement: &[u8]) -> usize {
        let entry = self.entry(self.pattern.rank(placement));
        self.decode(entry, self.manhattan(placement))
    }

    /// Counts the steps to the goal, each to a neighbour whose residue is one less. Entries that
    /// belong to no real table can lead in a circle, so the walk has a limit.
    fn walk_home(&self, placement: &[u8]) -> usize {
        let modulus = if self.encoding.any() == AnyEncoding::Bit {
            4
        } else {
            3
        };
        let (mut placement, mut steps) = (placement.to_vec(), 0);
        while steps < usize::from(u8::MAX) && self.manhattan(&placement) > 0 {
            let lower = (self.read(&placement) + modulus - 1) % modulus;
            if !self.step_to(&mut placement, lower) {
                break;
            }
            steps += 1;
        }
        steps
    }

    /// Moves one tile so that the residue becomes `residue`, if that can be done.
    fn step_to(&self, placement: &mut [u8], residue: usize) -> bool {
        let free = !occupied(&*placement);
        for i in 0..placement.len() {
            let from = placement[i];
            for to in members(self.pattern.size().neighbours(from.into()) & free) {
                placement[i] = to as u8;
                if self.read(placement) == residue {
                    return true;
                }
            }
            placement[i] = from;
        }
        false
    }
}

impl<E: Modular> PatternTable<E> {
    /// The distance of a placement modulo [`Modular::MODULUS`].
    pub fn residue(&self, placement: &[u8]) -> usize {
        self.read(placement)
    }

    /// The distance of a placement, from the residues alone: the number of steps to the goal when
    /// each goes to a neighbour whose residue is one less.
    pub fn exact(&self, placement: &[u8]) -> usize {
        self.value(placement)
    }
}

impl<E: Encoding> fmt::Debug for PatternTable<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = Self::file_name(&self.pattern, self.rule, self.encoding);
        f.debug_tuple("PatternTable").field(&name).finish()
    }
}
