//! An analysis, for people.

use std::fmt::{self, Formatter};

use sokoscope_core::analyze::{Analysis, Loss, StageKind, Value, Verdict};
use sokoscope_core::level::{Direction, Moves};

use crate::{diagram::Diagram, terminal::count};

pub struct Worded<'a> {
    pub analysis: &'a Analysis,
    /// The position after the `game`.
    pub diagram: Diagram<'a>,
    pub game: &'a Moves,
}

impl fmt::Display for Worded<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let analysis = self.analysis;
        write!(f, "{}\n{}", self.verdict(), self.diagram)?;
        if analysis.verdict != Verdict::Dead && analysis.fewest_moves != Some(0) {
            let step =
                |way: Direction| format!("{} {}", way.name(), value(analysis.steps.get(way)));
            writeln!(
                f,
                "  To go after a step: {}",
                Direction::ALL.map(step).join(", ")
            )?;
        }
        // The first stage of a hint says no more than the verdict has.
        let stages = analysis.stages.iter();
        for stage in stages.filter(|stage| stage.kind != StageKind::Winnable) {
            let label = if stage.kind == StageKind::Idea {
                "Idea"
            } else {
                "Hint"
            };
            let moves = stage.moves.as_ref().map(|moves| format!(" ({moves})"));
            writeln!(f, "  {label}: {}{}", stage.text, moves.unwrap_or_default())?;
        }
        if let Some(solution) = analysis.solution.as_ref().filter(|it| !it.is_empty()) {
            writeln!(f, "  Solution: {solution}")?;
        }
        (analysis.review.iter()).try_for_each(|losses| self.review(f, losses))
    }
}

impl Worded<'_> {
    fn verdict(&self) -> String {
        let analysis = self.analysis;
        match (analysis.verdict, analysis.fewest_moves, &analysis.solution) {
            (_, Some(0), _) => "solved".into(),
            (_, Some(fewest), _) => format!("solvable in {}, and no fewer", moves(fewest)),
            (_, None, Some(known)) => format!("solvable in {}, perhaps fewer", moves(known.len())),
            (Verdict::Unknown, ..) => "unknown; a larger --time or --memory may decide".into(),
            (verdict, ..) => verdict.name().into(),
        }
    }

    fn review(&self, f: &mut Formatter<'_>, losses: &[Loss]) -> fmt::Result {
        for loss in losses {
            let way = self.game.as_slice()[loss.at_move - 1].direction.name();
            let lost = loss.lost.map_or("the game".into(), moves);
            writeln!(f, "  Move {} ({way}) lost {lost}.", loss.at_move)?;
        }
        for moment in self.analysis.moments.iter().flatten() {
            let moves = moment.better.as_ref().map(|it| format!(" ({})", it.moves));
            writeln!(
                f,
                "  {} {}{}",
                moment.text,
                moment.advice,
                moves.unwrap_or_default()
            )?;
        }
        match (self.analysis.review_complete, losses) {
            (Some(false), _) => writeln!(f, "  Not every move could be judged."),
            (_, []) => writeln!(f, "  No move lost anything."),
            _ => Ok(()),
        }
    }
}

fn value(after: Option<Value>) -> String {
    match after.map(|value| (value.fewest_moves, value.verdict)) {
        None => "blocked".into(),
        Some((Some(fewest), _)) => fewest.to_string(),
        Some((None, verdict)) => verdict.name().into(),
    }
}

fn moves(number: usize) -> String {
    count(number, "move", "moves")
}
