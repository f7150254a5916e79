//! What a tour says.

use sokoscope_core::deadlock::Detector;
use sokoscope_core::deadlock::proof::Push;
use sokoscope_worker::jobs::prove::Told;

use super::tour::{Failure, Moment, Station, Tour};
use crate::board::Tone;
use crate::text;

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
pub fn push(push: Push) -> String {
    format!("{} {}", push.from, push.direction.name())
}

/// "C4 down", or "C4 to E6".
fn trip(station: &Station) -> String {
    match station.trip[..] {
        [first, .., last] => format!("{} to {}", first.from, last.from.step(last.direction)),
        _ => station.trip.iter().copied().map(push).collect(),
    }
}

/// How long the account and the proof are.
pub fn length(Told { account, steps, .. }: &Told) -> String {
    let (cases, seconds) = (account.cases.len(), account.seconds());
    let whole = match steps {
        _ if account.is_complete => {
            return format!("{}, {seconds} s to watch.", text::count(cases, "case"));
        }
        Some(steps) => format!("The whole proof has {}", text::count(*steps, "step")),
        None => "The whole proof is too long to write out".into(),
    };
    match cases {
        0 => format!("{whole}."),
        _ => format!(
            "{whole}. {}, {seconds} s to watch.",
            text::count(cases, "example")
        ),
    }
}

/// The tone, the headline and the rest of what is said now.
pub fn message(tour: &Tour) -> (Tone, String, String) {
    let why =
        |station: &Station| (station.verdict.as_ref()).map_or(String::new(), |it| it.why.clone());
    let here = tour.here();
    match &tour.moment {
        &Moment::Showing(case, made) => {
            let case = &tour.cases()[case];
            let why = if made == case.pushes.len() {
                &case.why
            } else {
                ""
            };
            (Tone::Accent, format!("{}.", case.name), why.into())
        }
        Moment::Asked(station, _, None) => (
            Tone::Accent,
            format!("Why does {} fail?", trip(station)),
            "Choose the first rule in the list that fits.".into(),
        ),
        Moment::Asked(station, later, Some(wrong)) => {
            let (name, trip) = (rule(*wrong), trip(station));
            let fault = match later.contains(wrong) {
                true => format!(
                    "“{name}” fits too, but an earlier rule in the list comes first after {trip}."
                ),
                false => format!("“{name}” does not fit the position after {trip}."),
            };
            (Tone::Warning, "Not quite.".into(), fault)
        }
        Moment::Failed(station, failure) => {
            let mut rest = match failure {
                Failure::Plain => why(station),
                Failure::Circle => "The ringed boxes are back where they were earlier, with the player on the same side. Going round in circles frees nothing.".into(),
                Failure::Repeat => "Every push that the ringed boxes allow from this side has failed already.".into(),
            };
            if tour.is_done() {
                rest += " That was the last case, so there is no escape.";
            } else if tour.is_refuted(here) {
                rest += " No push is left to try here, so go back.";
            }
            (Tone::Bad, format!("{} fails.", trip(station)), rest)
        }
        _ if tour.path.len() == 1 && tour.is_done() => {
            (Tone::Bad, "There is no escape.".into(), why(here))
        }
        Moment::Back(last) => (Tone::Bad, format!("So {} fails.", push(*last)), why(here)),
        Moment::Choosing if tour.path.len() == 1 => {
            (Tone::Accent, "Try any push.".into(), why(here))
        }
        Moment::Choosing => (
            Tone::Accent,
            format!("Still dead after {}.", trip(here)),
            why(here),
        ),
    }
}
