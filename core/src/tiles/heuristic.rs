//! Tables added up into an estimate of a whole board.

use alloc::{sync::Arc, vec::Vec};
use core::iter;

use super::conflicts::Conflicts;
use super::encoding::{AnyEncoding, Encoding};
use super::partition::check_disjoint;
use super::routes::{Junction, junctions};
use super::{Board, Error, PatternTable};

/// A lower bound on the moves that a board needs: the sum of disjoint tables, plus the Manhattan
/// distance of the tiles in none of them. Making one takes some hundredths of a second,
/// so keep it for all boards; clones share the tables.
///
/// On a square board whose goal has the blank on the main diagonal, a board needs as many moves
/// as its mirror image in that diagonal. The image is then looked up too, and the larger sum counts.
///
/// A board that is too large for tables counts its linear conflicts in their place.
///
/// ```
/// use sokoscope_core::tiles::{encoding::Byte, *};
///
/// let goal = Board::ordered(Size::new(3, 3)?);
/// let table = PatternTable::build(&Pattern::new(&goal, &[1, 2])?, BlankRule::Ignored, Byte, 1)?;
/// let board = Board::parse("0 2 1  3 4 5  6 8 7", None)?;
/// assert_eq!(Heuristic::manhattan(&goal).estimate(&board)?.value(), 4);
/// assert_eq!(Heuristic::new(&goal, [table])?.estimate(&board)?.value(), 6);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Heuristic {
    goal: Board,
    tables: Arc<[PatternTable<AnyEncoding>]>,
    /// Prepared here, since they serve every search towards this goal.
    pub(super) junctions: Arc<[Junction]>,
}

/// What one table says of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// The Manhattan distance of the table's tiles.
    pub manhattan: usize,
    /// The table's value, which is at least that.
    pub value: usize,
}

/// The parts of a [`Heuristic`]'s estimate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The Manhattan distance of all tiles.
    pub manhattan: usize,
    /// On a board too large for tables, the moves that tiles need to pass each other within their
    /// own rows and columns; otherwise 0.
    pub conflicts: usize,
    /// Each table's share, for the board as it stands.
    pub direct: Vec<Share>,
    /// The same for the mirror image, where that may be looked up.
    pub mirrored: Option<Vec<Share>>,
}

impl Estimate {
    /// The estimate: no solution is shorter.
    pub fn value(&self) -> usize {
        let mirrored = self.mirrored.as_deref().unwrap_or_default();
        self.total(&self.direct).max(self.total(mirrored))
    }

    /// The estimate that [`direct`](Self::direct) or [`mirrored`](Self::mirrored) gives alone.
    pub fn total(&self, shares: &[Share]) -> usize {
        let gain = |share: &Share| share.value.saturating_sub(share.manhattan);
        self.manhattan + self.conflicts + shares.iter().map(gain).sum::<usize>()
    }
}

impl Heuristic {
    /// The estimate without tables.
    pub fn manhattan(goal: &Board) -> Self {
        Self {
            goal: *goal,
            tables: Arc::new([]),
            junctions: junctions(goal.size()).into(),
        }
    }

    /// The sum of `tables`, whose patterns must be disjoint and have `goal` as their goal.
    pub fn new<E: Encoding>(
        goal: &Board,
        tables: impl IntoIterator<Item = PatternTable<E>>,
    ) -> Result<Self, Error> {
        let tables: Arc<[_]> = tables.into_iter().map(PatternTable::into_any).collect();
        if tables.iter().any(|table| table.pattern().goal() != goal) {
            return Err(Error::OtherGoal);
        }
        check_disjoint(tables.iter().map(PatternTable::pattern))?;
        Ok(Self {
            tables,
            ..Self::manhattan(goal)
        })
    }

    /// The board that the estimates lead to.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The tables.
    pub fn tables(&self) -> &[PatternTable<AnyEncoding>] {
        &self.tables
    }

    /// Looks up a board of the goal's size.
    pub fn estimate(&self, board: &Board) -> Result<Estimate, Error> {
        if board.size() != self.goal.size() {
            return Err(Error::OtherGoal);
        }
        let shares = |board: Board| {
            let share = |table: &PatternTable<_>| {
                let placement = table.pattern().placement(&board);
                Share {
                    manhattan: table.manhattan(&placement),
                    value: table.value(&placement),
                }
            };
            self.tables.iter().map(share).collect()
        };
        Ok(Estimate {
            manhattan: board.manhattan(&self.goal),
            conflicts: match board.size().takes_tables() {
                true => 0,
                false => Conflicts::new(&self.goal).total(board.tiles()),
            },
            direct: shares(*board),
            mirrored: self.mirrored(board).map(shares),
        })
    }

    /// What a search starts from: each view and table, with `board`'s rank and its
    /// [note](PatternTable::note) there.
    pub(super) fn look_ups(&self, board: &Board) -> Vec<(usize, usize, u32, u8)> {
        let mut look_ups = Vec::new();
        for (view, board) in iter::once(*board).chain(self.mirrored(board)).enumerate() {
            for (slot, table) in self.tables.iter().enumerate() {
                let placement = table.pattern().placement(&board);
                let rank = table.pattern().rank(&placement) as u32;
                look_ups.push((view, slot, rank, table.note(&placement)));
            }
        }
        look_ups
    }

    /// The image of `board`, if looking it up is valid and can tell anything new.
    pub(super) fn mirrored(&self, board: &Board) -> Option<Board> {
        board
            .mirrored(&self.goal)
            .filter(|_| !self.tables.is_empty())
    }
}
