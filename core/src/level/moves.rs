//! The rules of a move, and sequences of moves that obey them.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::{Cell, Direction, Level, Position};

/// One step of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where the player goes.
    pub direction: Direction,
    /// Whether a box moves too.
    pub is_push: bool,
}

impl Move {
    /// The LURD letter: upper case exactly for a push.
    pub const fn letter(self) -> char {
        let letter = self.direction.letter();
        if self.is_push {
            letter.to_ascii_uppercase()
        } else {
            letter
        }
    }
}

/// Moves that a replay found legal. They display as a LURD string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves {
    steps: Vec<Move>,
    pushes: usize,
}

impl Moves {
    /// Reads what `Display` wrote, trusting the case of each letter.
    #[cfg(feature = "serde")]
    pub(crate) fn from_letters(lurd: &str) -> Option<Self> {
        let step = |letter: char| {
            Direction::from_letter(letter).map(|direction| Move {
                direction,
                is_push: letter.is_ascii_uppercase(),
            })
        };
        let steps: Vec<Move> = lurd.chars().map(step).collect::<Option<_>>()?;
        let pushes = steps.iter().filter(|step| step.is_push).count();
        Some(Self { steps, pushes })
    }

    /// The number of moves, pushes included.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there is no move.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The number of pushes.
    pub fn pushes(&self) -> usize {
        self.pushes
    }

    /// The number of trips. A trip is a run of pushes of one box, with any walking between them.
    pub fn trips(&self) -> usize {
        self.trip_ends().count()
    }

    /// For each trip, the number of moves up to its last push.
    #[doc(hidden)]
    pub fn trip_ends(&self) -> impl Iterator<Item = usize> + '_ {
        // Cells wrap round, and a level is narrower than that, so any start tells boxes apart.
        let mut player = Cell::default();
        let pushes = (1..).zip(&self.steps).filter_map(move |(made, step)| {
            player = player.step(step.direction);
            (step.is_push).then(|| (made, player, player.step(step.direction)))
        });
        let mut pushes = pushes.peekable();
        core::iter::from_fn(move || {
            let (mut end, _, mut to) = pushes.next()?;
            while let Some(next) = pushes.next_if(|&(_, from, _)| from == to) {
                (end, _, to) = next;
            }
            Some(end)
        })
    }

    /// The moves in order.
    pub fn as_slice(&self) -> &[Move] {
        &self.steps
    }

    /// The direction of each move.
    pub fn directions(&self) -> impl ExactSizeIterator<Item = Direction> + Clone + '_ {
        self.steps.iter().map(|step| step.direction)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps
            .iter()
            .try_for_each(|step| f.write_char(step.letter()))
    }
}

/// The result of playing legal moves from the start of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The moves, with the pushes marked.
    pub moves: Moves,
    /// The position after the last move.
    pub end: Position,
    /// Whether every box ends on a goal.
    pub solved: bool,
}

/// A move into a wall or an immovable box.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({}) is blocked by {}", direction.letter(),
    if *by_box { "a box that cannot move" } else { "a wall" })]
#[non_exhaustive]
pub struct Blocked {
    /// The move at fault, counted from 1.
    pub number: usize,
    /// Its direction.
    pub direction: Direction,
    /// Whether the obstacle is a box and not a wall.
    pub by_box: bool,
    /// The legal moves before it.
    pub before: Moves,
}

impl Level {
    /// Moves the player if the rules allow it, and tells what kind of move that was.
    pub fn play(&self, position: &mut Position, direction: Direction) -> Option<Move> {
        let ahead = position.player().step(direction);
        let beyond = ahead.step(direction);
        let is_push = position.has_box(ahead);
        if self.is_wall(ahead) || is_push && (self.is_wall(beyond) || position.has_box(beyond)) {
            return None;
        }
        let step = Move { direction, is_push };
        position.apply(step);
        Some(step)
    }

    /// Whether every box of `position` is on a goal.
    pub fn is_solved(&self, position: &Position) -> bool {
        position.boxes().all(|cell| self.is_goal(cell))
    }

    /// Plays `directions` from the start.
    ///
    /// ```
    /// use sokoscope_core::level::{Direction::Right, Level};
    ///
    /// let level = Level::from_rows(["######", "#@ $.#", "######"])?;
    /// let replay = level.replay([Right, Right])?;
    /// assert!(replay.solved);
    /// assert_eq!(replay.moves.to_string(), "rR");
    /// assert_eq!(level.replay([Right; 3]).unwrap_err().number, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(
        &self,
        directions: impl IntoIterator<Item = Direction>,
    ) -> Result<Replay, Blocked> {
        self.replay_from(self.start().clone(), directions)
    }

    /// Plays `directions` from `end`, which is a position on this level.
    pub(crate) fn replay_from(
        &self,
        mut end: Position,
        directions: impl IntoIterator<Item = Direction>,
    ) -> Result<Replay, Blocked> {
        let mut moves = Moves::default();
        for direction in directions {
            let Some(step) = self.play(&mut end, direction) else {
                return Err(Blocked {
                    number: moves.len() + 1,
                    direction,
                    by_box: end.has_box(end.player().step(direction)),
                    before: moves,
                });
            };
            moves.steps.push(step);
            moves.pushes += usize::from(step.is_push);
        }
        let solved = self.is_solved(&end);
        Ok(Replay { moves, end, solved })
    }
}
