//! The coach's verdict on the position: in words, and on the board.

use sokoscope_core::analyze::StageKind;
use sokoscope_core::deadlock::Verdict;
use sokoscope_core::play::{Fate, Review};
use yew::prelude::*;

use super::state::{Event, Searcher};
use super::{Desk, hint};
use crate::board::{Mark, Tone};
use crate::components::Button;
use crate::escape::EscapeButton;
use crate::game::Action;
use crate::text;

pub const BY_SEARCH: &str = "A search of all that can follow found no solution.";

/// Whether the position is dead, or the user has asked for a hint.
pub fn is_urgent(desk: &Desk) -> bool {
    let counsel = &desk.counsel;
    counsel.wants.hint || counsel.hint.is_some() || counsel.is_dead()
}

/// What is said of a dead position's boxes as they stand. The coach's account agrees with the
/// proof, but may be about an earlier position.
fn account(desk: &Desk) -> Option<&Verdict> {
    let (counsel, position) = (&desk.counsel, &desk.game().position);
    match counsel.advice.as_ref().map(|advice| &advice.fate) {
        Some(Fate::Dead(Some(verdict))) if verdict.boxes.iter().all(|&at| position.has_box(at)) => {
            Some(verdict)
        }
        _ => counsel.verdict.as_ref(),
    }
}

/// The verdict on the position. Screen readers announce it as it changes, even if it is quiet and
/// takes no room.
pub fn judgement(desk: &Desk, is_quiet: bool) -> Html {
    let (game, counsel) = (desk.game(), &desk.counsel);
    let say = |fate: &'static str, title: &'static str, rest: &'static str| {
        let tone = if fate == "unknown" {
            Tone::Neutral
        } else {
            Tone::Good
        };
        html! {
            <p class={classes!("callout", tone.class())} data-testid="fate" data-fate={fate}>
                <strong>{title}</strong>{" "}{rest}
            </p>
        }
    };
    let is_safe = matches!(
        counsel.advice.as_ref().map(|it| &it.fate),
        Some(Fate::Safe(_))
    );
    let message = match (&counsel.hint, counsel.searcher) {
        _ if game.is_solved() => Html::default(),
        _ if counsel.is_dead() => deadlock(desk),
        (Some(hint), _) => hint::view(desk, hint),
        _ if is_safe && counsel.wants.hint => {
            say("solvable", "It can still be won.", "Working out a hint…")
        }
        _ if is_safe || desk.state.shows_trips() => say("solvable", "It can still be won.", ""),
        _ if !counsel.is_thinking() => say("unknown", "Not known.", "Solve searches for longer."),
        (_, Some(Searcher::Starting)) => say("unknown", "Not known yet.", "The coach is starting…"),
        (_, Some(Searcher::Working)) => say("unknown", "Not known yet.", "Searching…"),
        (_, Some(Searcher::Failed)) => say(
            "unknown",
            "Not known.",
            "The coach is not running. Hint starts it again.",
        ),
        (_, None) if desk.settings.coach => {
            say("unknown", "", "Each push is judged as you make it.")
        }
        (_, None) => Html::default(),
    };
    html! { <div class={classes!("judgement", is_quiet.then_some("unseen"))} role="status">{message}</div> }
}

fn deadlock(desk: &Desk) -> Html {
    let Review {
        safe_until,
        dead_from,
        is_settled,
        ..
    } = desk.counsel.review;
    let (game, verdict) = (desk.game(), account(desk));
    let kind = verdict.map_or("search", |verdict| verdict.kind.name());
    let hint = desk.counsel.hint.as_ref().and_then(|hint| hint.told.last());
    let hint = hint.filter(|stage| stage.kind == StageKind::GoBack);
    // Just before the push that is not proved safe, the player stands where they can try another.
    let last_safe = safe_until.and_then(|safe| Some(game.line.pushes.get(safe)? - 1));
    let way_back = hint.map_or(last_safe.filter(|_| is_settled), |stage| stage.back_to);
    let rescue = match way_back {
        None if hint.is_some() => Html::default(),
        _ if dead_from == Some(0) || game.pushes() == 0 => {
            html! { <p>{"The level is dead from its start."}</p> }
        }
        None if is_settled => html! { <p>{"No earlier position is proved solvable yet."}</p> },
        _ => html! {
            <Button label="Go back" icon="undo" testid="way-back" title="To the last position that can be won"
                disabled={way_back.is_none()} onclick={desk.plays(move |()| Action::Seek(way_back.unwrap_or(0)))} />
        },
    };
    html! {
        <div class="callout stack tone-bad" data-testid="fate" data-fate="dead">
            if let Some(stage) = hint {
                <p data-testid="hint-stage"><b>{&stage.text}</b></p>
            }
            <p data-testid="deadlock" data-kind={kind}>
                <strong>{format!("Deadlock: {}.", kind.replace('-', " "))}</strong>{" "}
                {verdict.map_or(BY_SEARCH, |verdict| &verdict.why)}
            </p>
            <div class="row">{rescue}<EscapeButton level={&game.level} position={game.position.clone()} /></div>
        </div>
    }
}

/// For the review: where a detector first saw that a lost game was lost, if that was later.
pub fn detection(desk: &Desk) -> Html {
    let Review {
        dead_from: Some(dead_from @ 1..),
        detected: Some(detected),
        ..
    } = desk.counsel.review
    else {
        return Html::default();
    };
    let step = desk.game().line.step_after(detected);
    html! {
        if detected > dead_from && desk.state.retry.is_none() {
            <p class="small">
                {"The deadlock shows only later, at "}
                <button type="button" class="inline" data-testid="detected" data-step={step.to_string()}
                    onclick={desk.on(Event::Revisit(step)).reform(drop)}>{format!("move {}", text::number(step as u64))}</button>
            </p>
        }
    }
}

/// The dead squares, and the guilty boxes.
pub fn marks(desk: &Desk) -> Vec<Mark> {
    let mut marks = vec![Mark::Hatch(desk.counsel.dead_squares.clone())];
    marks.extend(account(desk).into_iter().flat_map(Mark::of_verdict));
    marks
}
