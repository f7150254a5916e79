//! What the coach shows: in its panel, on the board and on the timeline.

use std::rc::Rc;

use sokoscope_core::analyze::Choice;
use sokoscope_core::deadlock::Verdict;
use sokoscope_core::level::Level;
use sokoscope_core::play::{Fate, Push, Review};
use sokoscope_worker::jobs::coach::Advice;
use yew::prelude::*;

use super::state::{Counsel, Event, Hint, Searcher};
use super::{Desk, caption};
use crate::board::{Mark, Tone};
use crate::components::{Button, Checkbox};
use crate::escape::EscapeButton;
use crate::game::{Action, Game};
use crate::settings::{Settings, setter};
use crate::text;

const BY_SEARCH: &str =
    "No detector sees why, but a search of all that can follow found no solution.";

pub fn switches(desk: &Desk) -> Html {
    let settings = &desk.settings;
    let switch = |label: &'static str, about: &'static str, checked, set| {
        html! {
            <div>
                <Checkbox {label} {checked} onchange={setter(settings, set)} />
                <p class="muted small">{about}</p>
            </div>
        }
    };
    html! {
        <div class="switches stack">
            {switch("Judge my moves", "Says after each push whether the level can still be won.", settings.coach, |all, is_on| all.coach = is_on)}
            {switch("Shade dead squares", "Stripes the floor from which a box can reach no goal.", settings.dead_squares, |all, is_on| all.dead_squares = is_on)}
            {switch("Show every push", "Marks each push within reach as safe or dead.", settings.every_push, |all, is_on| all.every_push = is_on)}
            {choices(desk)}
        </div>
    }
}

/// Whether the position is dead, or the user has asked for a hint.
pub fn is_urgent(desk: &Desk) -> bool {
    let counsel = &desk.counsel;
    counsel.wants_hint || counsel.hint.is_some() || death(desk.game(), counsel).is_some()
}

/// Whether the position is proved dead, and if so, what a detector says of its boxes as they stand.
fn death<'a>(game: &Game, counsel: &'a Counsel) -> Option<Option<&'a Verdict>> {
    match (
        &counsel.verdict,
        counsel.advice.as_ref().map(|advice| &advice.fate),
    ) {
        (Some(verdict), _) => Some(Some(verdict)),
        // It may be about an earlier position.
        (None, Some(Fate::Dead(verdict))) => Some(
            (verdict.as_ref())
                .filter(|verdict| verdict.boxes.iter().all(|&at| game.position.has_box(at))),
        ),
        _ => None,
    }
}

/// The dead position on show, if it takes a proof to name its guilty boxes or explain its pushes.
pub fn to_prove(game: &Game, counsel: &Counsel, settings: &Settings) -> Option<Rc<Level>> {
    death(game, counsel).filter(|verdict| verdict.is_none() || settings.every_push)?;
    // Walking changes nothing, and should not start another search.
    let mut game = game.clone();
    game.apply(Action::Seek(game.line.step_after(game.pushes())));
    game.level.with_position(&game.position).ok().map(Rc::new)
}

/// The verdict on the position on show. Screen readers announce it as it changes, even if it is
/// quiet and takes no room.
pub fn judgement(desk: &Desk, is_quiet: bool) -> Html {
    let (game, counsel, settings) = (desk.game(), &desk.counsel, &desk.settings);
    let say = |fate: &'static str, tone: Tone, title: &'static str, rest: String| {
        html! {
            <p class={classes!("callout", tone.class())} data-testid="fate" data-fate={fate}>
                <strong>{title}</strong>{" "}{rest}
            </p>
        }
    };
    let advice = counsel.advice.as_ref();
    let message = match (death(game, counsel), advice.map(|advice| &advice.fate)) {
        _ if game.is_solved() => say(
            "solved",
            Tone::Good,
            "Every box is on a goal.",
            text::length(game.step, game.pushes()) + ".",
        ),
        (Some(verdict), _) => deadlock(desk, verdict),
        _ if counsel.hint.is_some() => counsel.hint.iter().map(|trip| hint(desk, trip)).collect(),
        (None, Some(Fate::Safe(_))) if counsel.wants_hint => say(
            "solvable",
            Tone::Good,
            "Solvable.",
            "Working out the next trip…".into(),
        ),
        (None, Some(Fate::Safe(_))) => say(
            "solvable",
            Tone::Good,
            "Solvable.",
            "A solution is in hand.".into(),
        ),
        _ if game.line.is_solution => say(
            "solvable",
            Tone::Good,
            "Solvable.",
            "This line solves the level.".into(),
        ),
        _ if advice.is_some_and(|advice| !advice.is_thinking) => say(
            "unknown",
            Tone::Neutral,
            "Not known.",
            "Solve from here searches for longer.".into(),
        ),
        _ if counsel.searcher.is_some() => {
            let (title, rest) = match counsel.searcher.unwrap_or_default() {
                Searcher::Starting => ("Not known yet.", "The coach is starting…"),
                Searcher::Working => ("Not known yet.", "Searching…"),
                Searcher::Failed => (
                    "Not known.",
                    "The coach is not running. Hint starts it again.",
                ),
            };
            say("unknown", Tone::Neutral, title, rest.into())
        }
        _ if settings.coach => say(
            "unknown",
            Tone::Neutral,
            "",
            "Each push is judged as you make it.".into(),
        ),
        _ => Html::default(),
    };
    html! { <div class={classes!("judgement", is_quiet.then_some("unseen"))} role="status">{message}</div> }
}

fn hint(desk: &Desk, Hint { pushes }: &Hint) -> Html {
    let (from, to) = (pushes[0].from, pushes[pushes.len() - 1].to());
    let deed = match from == to {
        true => format!("Push the box at {from} round and back."),
        false => format!("Take the box at {from} to {to}."),
    };
    let onclick = match desk.game().trip() {
        Some(_) => caption::next_trip(desk),
        None => desk.on(Event::Play(Action::Follow(pushes.clone()))),
    };
    html! {
        <div class="callout hinted tone-accent" data-testid="fate" data-fate="solvable">
            <p><strong>{"Hint."}</strong>{" "}{deed}</p>
            <Button label="Do it" testid="take-hint" {onclick} />
        </div>
    }
}

fn deadlock(desk: &Desk, verdict: Option<&Verdict>) -> Html {
    let Review {
        safe_until,
        dead_from,
        is_settled,
        ..
    } = desk.counsel.review;
    let (game, line) = (desk.game(), &desk.game().line);
    let proved = desk.proof.as_ref().map(|proof| &proof.steps[0].why);
    let why = verdict.map(|verdict| &verdict.why).or(proved);
    let kind = verdict.map_or("search", |verdict| verdict.kind.name());
    // Just before the push that is not proved safe, the player stands where they can try another.
    let way_back = safe_until
        .and_then(|safe| Some(line.pushes.get(safe)? - 1))
        .filter(|_| is_settled);
    let rescue = match way_back {
        _ if dead_from == Some(0) || desk.game().pushes() == 0 => {
            html! { <p>{"The level is dead from its start."}</p> }
        }
        None if is_settled => html! { <p>{"No earlier position is proved solvable yet."}</p> },
        _ => html! {
            <Button
                label="Back to the last solvable position"
                icon="undo"
                testid="way-back"
                disabled={way_back.is_none()}
                onclick={desk.plays(move |()| Action::Seek(way_back.unwrap_or(0)))}
            />
        },
    };
    html! {
        <div class="callout stack tone-bad" data-testid="fate" data-fate="dead">
            <p data-testid="deadlock" data-kind={kind}>
                <strong>{format!("Deadlock: {}.", kind.replace('-', " "))}</strong>{" "}
                {why.map_or(BY_SEARCH, |why| why)}
            </p>
            <EscapeButton level={&game.level} position={game.position.clone()} />
            {rescue}
        </div>
    }
}

/// Where a lost game was lost, and where a detector noticed.
pub fn review(desk: &Desk) -> Html {
    let Review {
        dead_from: Some(dead_from @ 1..),
        detected,
        ..
    } = desk.counsel.review
    else {
        return Html::default();
    };
    let line = &desk.game().line;
    let first_doubt = desk.counsel.review.first_doubt();
    let mark = |testid: &'static str, tone: Tone, name: &str, pushes| {
        let step = line.step_after(pushes);
        html! {
            <button type="button" class={classes!("quiet", tone.class())} data-testid={testid}
                data-step={step.to_string()} onclick={desk.plays(move |_| Action::Seek(step))}>
                {format!("{name}: move {}", text::number(step as u64))}
            </button>
        }
    };
    html! {
        <div class="review">
            if first_doubt < dead_from {
                {mark("unknown-from", Tone::Neutral, "Not known from here", first_doubt)}
                {mark("lost", Tone::Warning, "Lost by here", dead_from)}
            } else {
                {mark("lost", Tone::Warning, "Lost here", dead_from)}
            }
            if let Some(pushes) = detected {
                {mark("detected", Tone::Bad, "Detected here", pushes)}
            }
        </div>
    }
}

/// Every push in words, for those who cannot hover over its arrow.
fn choices(desk: &Desk) -> Html {
    let choices = desk
        .counsel
        .advice
        .as_ref()
        .map_or(&[][..], |advice| &advice.choices);
    let items = choices.iter().map(|Choice { push, fate, .. }| {
        let ((name, tone), why) = (name(fate), explain(desk, *push, fate));
        html! {
            <li class={tone.class()} data-testid="choice" data-fate={name}>
                {format!("Push {}: ", describe(*push))}<strong>{name}</strong>{". "}{why}
            </li>
        }
    });
    let count = |wanted| {
        choices
            .iter()
            .filter(|choice| name(&choice.fate).0 == wanted)
            .count()
    };
    html! {
        if desk.settings.every_push {
            <details class="choices small">
                <summary>{format!("{} safe, {} dead, {} unknown", count("safe"), count("dead"), count("unknown"))}</summary>
                <ul>{for items}</ul>
            </details>
        }
    }
}

/// What the coach draws on the board.
pub fn marks(desk: &Desk) -> Vec<Mark> {
    let counsel = &desk.counsel;
    let mut marks = vec![Mark::Hatch(counsel.dead_squares.clone())];
    marks.extend(counsel.verdict.iter().flat_map(Mark::of_verdict));
    if let (None, Some(proof)) = (&counsel.verdict, &desk.proof) {
        marks.push(Mark::Ring(proof.steps[0].boxes.clone(), Tone::Bad));
    }
    if let Some(Hint { pushes }) = counsel
        .hint
        .as_ref()
        .filter(|_| desk.game().trip().is_none())
    {
        let cells = pushes.iter().map(|push| push.to());
        marks.push(Mark::Route(
            [pushes[0].from].into_iter().chain(cells).collect(),
        ));
    }
    let Some(Advice { choices, .. }) = &counsel.advice else {
        return marks;
    };
    marks.extend(choices.iter().map(|Choice { push, fate, .. }| {
        let ((name, tone), why) = (name(fate), explain(desk, *push, fate));
        Mark::Arrow(
            push.from,
            push.direction,
            tone,
            format!("This push is {name}. {why}").into(),
        )
    }));
    marks
}

const fn name(fate: &Fate) -> (&'static str, Tone) {
    match fate {
        Fate::Safe(_) => ("safe", Tone::Good),
        Fate::Dead(_) => ("dead", Tone::Bad),
        Fate::Unknown => ("unknown", Tone::Neutral),
    }
}

/// Why a push is dead, if it is. Where the position is dead already, its proof says what each
/// push comes to.
fn explain<'a>(desk: &'a Desk, push: Push, fate: &'a Fate) -> &'a str {
    match (fate, &desk.proof) {
        (Fate::Dead(_), Some(proof)) if !proof.steps[0].boxes.contains(&push.from) => {
            "It leaves the guilty boxes as they are."
        }
        (Fate::Dead(_), Some(proof)) => {
            let mut cases = proof.steps[0].cases.iter();
            let case = cases.find(|case| (case.from, case.push) == (push.from, push.direction));
            &proof.steps[case.map_or(0, |case| case.step)].why
        }
        (Fate::Dead(_), None) if death(desk.game(), &desk.counsel).is_some() => {
            "The position is dead already."
        }
        (Fate::Dead(verdict), None) => verdict.as_ref().map_or(BY_SEARCH, |verdict| &verdict.why),
        _ => "",
    }
}

fn describe(Push { from, direction }: Push) -> String {
    format!("the box at {from} {}", direction.name())
}
