//! What a tour says.

use sokoscope_core::deadlock::Detector;

use super::tour::{CaseId, Failure, Moment, Station, Tour};
use crate::board::Tone;
use crate::text;

/// The most pushes that a sentence names.
const MOST_NAMED: usize = 6;

/// A rule as a reader names it.
pub const fn rule(rule: Detector) -> &'static str {
    match rule {
        Detector::Corner => "Corner",
        Detector::DeadSquare => "Dead square",
        Detector::Freeze => "Frozen",
        Detector::Diagonal => "Closed diagonal",
        _ => "Too few goals",
    }
}

/// "C4 down".
pub fn push(tour: &Tour, id: CaseId) -> String {
    let case = tour.case(id);
    format!("{} {}", case.from, case.push.name())
}

/// "C4 down, C5 down, and 7 more", with `joint` between them.
pub fn pushes(tour: &Tour, ids: &[CaseId], joint: &str) -> String {
    let named: Vec<String> = ids
        .iter()
        .take(MOST_NAMED)
        .map(|&id| push(tour, id))
        .collect();
    match ids.len() - named.len() {
        0 => named.join(joint),
        more => format!("{}{joint}{more} more", named.join(joint)),
    }
}

/// The tone, the headline and the rest of what is said now.
pub fn message(tour: &Tour) -> (Tone, String, String) {
    let (here, first) = (tour.here(), |station: &Station| {
        push(tour, station.pushes[0])
    });
    let (tone, headline, mut parts) = match &tour.moment {
        Moment::Asked(station, None) => (
            Tone::Accent,
            format!("Why does {} fail?", first(station)),
            vec!["Choose the first rule in the list that fits.".into()],
        ),
        Moment::Asked(station, Some(wrong)) => (
            Tone::Warning,
            "Not quite.".into(),
            vec![format!(
                "“{}” is not the first rule in the list that fits after {}.",
                rule(*wrong),
                first(station)
            )],
        ),
        Moment::Failed(station, failure, alike) => {
            let why = match failure {
                Failure::Plain => tour.step(station).why.clone(),
                Failure::Circle => "The ringed boxes are back where they were earlier on this way, with the player on the same side. Going round in circles frees nothing.".into(),
                Failure::Repeat => "You have already ticked off every push that the ringed boxes allow from this side.".into(),
            };
            (
                Tone::Bad,
                format!("{} fails.", first(station)),
                vec![forced(tour, station), why, same(tour, alike)],
            )
        }
        _ if tour.is_done() && tour.path.len() == 1 => (
            Tone::Good,
            "There is no escape.".into(),
            vec![tour.step(here).why.clone()],
        ),
        Moment::Refuted(id, alike) => (
            Tone::Bad,
            format!("So {} fails.", push(tour, *id)),
            vec![
                "You have ticked off every push after it.".into(),
                same(tour, alike),
                left(tour),
            ],
        ),
        Moment::Choosing if tour.cases(here.step).any(|id| tour.ticked.contains(&id)) => {
            (Tone::Accent, "Try another push.".into(), vec![left(tour)])
        }
        Moment::Choosing if here.pushes.is_empty() => (
            Tone::Accent,
            "Try any push.".into(),
            vec![tour.step(here).why.clone()],
        ),
        Moment::Choosing => (
            Tone::Accent,
            format!("{} takes more pushes to refute.", first(here)),
            vec![forced(tour, here), tour.step(here).why.clone()],
        ),
    };
    if tour.outcome().is_some() && tour.first_open(here.step).is_none() {
        parts.push(match tour.is_done() {
            true => "No push is left to try, so there is no escape.".into(),
            false => "No push is left to try here, so go back.".into(),
        });
    }
    parts.retain(|part| !part.is_empty());
    (tone, headline, parts.join(" "))
}

fn forced(tour: &Tour, station: &Station) -> String {
    match &station.pushes[1..] {
        [] => String::new(),
        run => format!(
            "After it there is no choice but {}.",
            pushes(tour, run, ", then ")
        ),
    }
}

fn same(tour: &Tour, alike: &[CaseId]) -> String {
    match alike {
        [] => String::new(),
        [id] => format!("{} fails in the same way.", push(tour, *id)),
        _ => format!("These fail in the same way: {}.", pushes(tour, alike, ", ")),
    }
}

fn left(tour: &Tour) -> String {
    let open = tour
        .cases(tour.here().step)
        .filter(|id| !tour.ticked.contains(id));
    format!(
        "This position has {} left.",
        text::count(open.count(), "push")
    )
}

#[cfg(test)]
mod tests {
    use super::super::tour::TourAction;
    use super::super::tour::tests::{DOORS, tour};
    use super::*;

    #[test]
    fn a_push_is_answered_by_the_names_on_the_board() {
        let mut tour = tour(DOORS, false);
        tour.take(TourAction::Next);
        let (_, headline, rest) = message(&tour);
        assert_eq!(headline, "C4 down fails.");
        assert!(rest.contains("box at C5") && rest.contains("E4 down fails in the same way."));
        tour.take(TourAction::Next);
        assert_eq!(message(&tour).1, "There is no escape.");
    }
}
