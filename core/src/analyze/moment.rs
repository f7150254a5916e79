//! A place where a game went wrong, and the words for it.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::Trip;
use super::questions::Questions;
use super::words::count;
use crate::level::{Direction, Moves, Position};

/// A trip that lost moves or the game. Where exact values are out of reach, it may be several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moment {
    /// The moves made before it.
    pub start: usize,
    /// The moves made after it.
    pub end: usize,
    /// How many moves longer it made the best possible game. `None` if it lost the game.
    pub lost: Option<usize>,
    /// If not, it lost at least that many, or lost the game in one of its trips.
    pub is_exact: bool,
    /// A sentence on what it cost.
    pub text: String,
    /// A sentence on what was better.
    pub advice: String,
    /// Its first trip. `None` for a walk that pushes nothing.
    pub played: Option<Trip>,
    /// The first trip of the `solution`. `None` if the level was solved already.
    pub better: Option<Trip>,
    /// A solution from its start that avoids the loss, replayed.
    pub solution: Moves,
}

impl Moment {
    /// `before` is the position at the start of `moves`. `None` unless `solution` solves it.
    pub(super) fn new(
        questions: &Questions,
        moves: Range<usize>,
        before: &Position,
        (lost, is_exact): (Option<usize>, bool),
        solution: Vec<Direction>,
    ) -> Option<Self> {
        let level = questions.start.with_position(before).ok()?;
        let solution = level.replay(solution).ok().filter(|it| it.solved)?.moves;
        let steps = questions.game.as_slice()[moves.clone()].iter();
        let stretch = level.replay(steps.map(|step| step.direction)).ok()?.moves;
        let (played, better) = (
            Trip::first(&level, &stretch),
            Trip::first(&level, &solution),
        );
        let (first, last, trips) = (moves.start + 1, moves.end, stretch.trips());
        let subject = match trips {
            0 => format!("The walk at move {first}"),
            1 => format!("The trip at move {first}"),
            _ if lost.is_none() => format!("One of the {trips} trips from move {first} to {last}"),
            _ => format!("The {trips} trips from move {first} to {last}"),
        };
        let text = match lost {
            None => format!("{subject} lost the game."),
            Some(lost) if is_exact => format!("{subject} cost {}.", count(lost, "move")),
            Some(lost) => format!("{subject} cost at least {}.", count(lost, "move")),
        };
        Some(Self {
            start: moves.start,
            end: moves.end,
            advice: advice(played.as_ref(), better.as_ref()),
            lost,
            is_exact,
            text,
            played,
            better,
            solution,
        })
    }

    /// What another try from its start has lost against its `solution`, when the game has `made`
    /// moves and `to_go` more will win it.
    pub fn lost_by(&self, made: usize, to_go: usize) -> usize {
        (made + to_go).saturating_sub(self.start + self.solution.len())
    }
}

fn advice(played: Option<&Trip>, better: Option<&Trip>) -> String {
    let Some(better @ Trip { from, to, .. }) = better else {
        return "The level was already solved.".into();
    };
    let place = if from == to {
        "round and back".into()
    } else {
        format!("to {to}")
    };
    match played {
        None => format!("Better: go straight to the box at {from}, and push it {place}."),
        Some(played) if played.from != *from => {
            format!("Better: first push the box at {from} {place}.")
        }
        Some(played) if played.route == better.route && better.moves.len() < played.moves.len() => {
            "The pushes were right, but there was a shorter walk.".into()
        }
        Some(played) if played.route == better.route => {
            format!(
                "Better: push the box at {from} {place} as you did, and then go on differently."
            )
        }
        Some(played) if played.route.starts_with(&better.route) => {
            format!("Better: push the box at {from} only as far as {to}.")
        }
        Some(played) if better.route.starts_with(&played.route) => {
            format!("Better: keep pushing the box at {from}, on to {to}.")
        }
        Some(played) if played.to == *to => {
            format!("Better: push the box at {from} {place} by another route.")
        }
        Some(_) => format!("The box was right, but it was better to push it {place}."),
    }
}
