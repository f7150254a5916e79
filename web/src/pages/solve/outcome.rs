//! Where a search stands, in words.

use sokoscope_core::level::Moves;
use sokoscope_core::solve::{Goal, Phase, Progress, Status};

use crate::board::Tone;
use crate::text;

pub const UNSOLVABLE: &str = "It is proved that this level has no solution.";

pub const fn goal_name(goal: Goal) -> &'static str {
    match goal {
        Goal::Pushes => "Fewest pushes",
        Goal::Moves => "Fewest moves",
        Goal::PushesMoves => "Fewest pushes, then moves",
        Goal::MovesPushes => "Fewest moves, then pushes",
        _ => "Any solution",
    }
}

pub const fn headline(progress: &Progress) -> (&'static str, Tone) {
    match (progress.status, progress.phase) {
        (Status::Running, Phase::Preparing) => ("Preparing", Tone::Accent),
        (Status::Running, Phase::Planning) => ("Planning the packing order", Tone::Accent),
        (Status::Running, Phase::Shortening) => ("Shortening the solution", Tone::Accent),
        (Status::Running, Phase::Proving) => ("Proving the shortest", Tone::Accent),
        (Status::Running, _) => ("Searching", Tone::Accent),
        (Status::Solved, _) => ("Solved", Tone::Good),
        (Status::Unsolvable, _) => ("Unsolvable", Tone::Bad),
        (Status::OutOfTime, _) => ("Out of time", Tone::Warning),
        (Status::OutOfMemory, _) => ("Out of memory", Tone::Warning),
        (Status::Exhausted, _) => ("Gave up", Tone::Warning),
        _ => ("Stopped", Tone::Neutral),
    }
}

/// The moves and the pushes of a solution.
pub fn lengths(solution: &Moves) -> (usize, usize) {
    (solution.len(), solution.pushes())
}

/// What is proved of the shortest solution: "between 97 and 103 pushes".
pub fn bounds(progress: &Progress, counts_moves: bool) -> Option<String> {
    let pick = |(moves, pushes)| if counts_moves { moves } else { pushes };
    let upper = progress.solution.as_ref().map(lengths).map(pick);
    between(progress.lower_bound?, upper, counts_moves)
}

fn between(lower: usize, upper: Option<usize>, counts_moves: bool) -> Option<String> {
    let unit = if counts_moves { "move" } else { "push" };
    Some(match upper {
        _ if lower == 0 => return None,
        Some(upper) if lower >= upper => format!("exactly {}", text::count(upper, unit)),
        Some(upper) => {
            let lower = text::number(lower as u64);
            format!("between {lower} and {}", text::count(upper, unit))
        }
        None => format!("at least {}", text::count(lower, unit)),
    })
}

#[cfg(test)]
mod tests {
    use sokoscope_core::{format, level::Level};

    use super::*;

    #[test]
    fn bounds_close_in() {
        let level = Level::from_rows(["#######", "#@ $ .#", "#######"]).unwrap();
        let said = |lower_bound, solution: Option<&str>, counts_moves| {
            let solution = solution.map(|lurd| format::replay(&level, lurd).unwrap().moves);
            bounds(
                &Progress {
                    lower_bound,
                    solution,
                    ..Progress::default()
                },
                counts_moves,
            )
        };
        assert_eq!(said(None, Some("rRR"), false), None);
        assert_eq!(said(Some(1), None, false).unwrap(), "at least 1 push");
        assert_eq!(
            said(Some(2), Some("rRR"), true).unwrap(),
            "between 2 and 3 moves"
        );
        assert_eq!(
            said(Some(2), Some("rRR"), false).unwrap(),
            "exactly 2 pushes"
        );
    }
}
