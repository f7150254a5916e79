//! What the coach shows: in its panel, on the board and on the timeline.

use std::rc::Rc;

use sokoscope_core::deadlock::Verdict;
use sokoscope_core::level::Level;
use sokoscope_core::play::{Fate, Push, Review};
use sokoscope_worker::jobs::coach::Advice;
use yew::prelude::*;

use super::Desk;
use super::state::{Counsel, Event, Order, Run, Searcher};
use crate::board::{Mark, Tone};
use crate::components::{Button, Checkbox, Stretch};
use crate::escape::EscapeButton;
use crate::game::{Action, Game};
use crate::settings::{Settings, setter};
use crate::text;

const BRIEF_SECONDS: f64 = 0.3;
const BY_SEARCH: &str =
    "No detector sees why, but a search of all that can follow found no solution.";

pub fn view(desk: &Desk) -> Html {
    let (game, settings, running) = (desk.game(), &desk.settings, desk.state.running());
    // A search that lasts needs the room for its statistics; a brief one should not shake the page.
    let is_long = |run: &Run| run.is_watched && run.progress.seconds > BRIEF_SECONDS;
    if running.is_some_and(is_long) {
        return Html::default();
    }
    let is_over = game.is_solved() || running.is_some();
    html! {
        <section class="panel coach" aria-label="Coach">
            <div class="heading">
                <h2>{"Coach"}</h2>
                <Checkbox label="Judge my moves" checked={settings.coach} onchange={setter(settings, |all, is_on| all.coach = is_on)} />
            </div>
            {judgement(desk)}
            {review(desk)}
            <div class="row">
                <Button label="Hint" icon="hint" title="Show the next push (H)" testid="hint" disabled={is_over} onclick={desk.on(Event::Hint)} />
                <Button label="Solve from here" testid="solve-from-here" disabled={is_over} onclick={desk.starts(Order::SolveFromHere)} />
            </div>
            <div class="row switches">
                <Checkbox label="Show every push" checked={settings.every_push} onchange={setter(settings, |all, is_on| all.every_push = is_on)} />
                <Checkbox label="Shade dead squares" checked={settings.dead_squares} onchange={setter(settings, |all, is_on| all.dead_squares = is_on)} />
            </div>
            {choices(desk)}
        </section>
    }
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

/// The verdict on the position on show. Screen readers announce it as it changes.
pub fn judgement(desk: &Desk) -> Html {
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
        (None, Some(&Fate::Safe(Some(push)))) if counsel.wants_hint => say(
            "solvable",
            Tone::Accent,
            "Hint.",
            format!("Push {}.", describe(push)),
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
    html! { <div class="judgement" role="status">{message}</div> }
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
fn review(desk: &Desk) -> Html {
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

/// The review on the timeline: safe, unknown, lost but unnoticed, and detected.
pub fn stretches(desk: &Desk) -> Vec<Stretch> {
    let Review {
        safe_until,
        dead_from,
        detected,
        ..
    } = desk.counsel.review;
    let line = &desk.game().line;
    if line.is_solution || safe_until.or(dead_from).is_none() {
        return Vec::new();
    }
    // A stretch begins with the move that leads into it.
    let start = |pushes: Option<usize>| match pushes.filter(|&pushes| pushes <= line.pushes.len()) {
        Some(pushes) => line.step_after(pushes).saturating_sub(1),
        None => line.moves.len(),
    };
    let firsts = [
        Some(0),
        Some(desk.counsel.review.first_doubt()),
        dead_from,
        detected,
        None,
    ];
    let tones = [Tone::Good, Tone::Neutral, Tone::Warning, Tone::Bad];
    let stretch = |(ends, tone): (&[_], _)| Stretch {
        from: start(ends[0]),
        to: start(ends[1]),
        tone,
    };
    firsts.windows(2).zip(tones).map(stretch).collect()
}

/// Every push in words, for those who cannot hover over its arrow.
fn choices(desk: &Desk) -> Html {
    let choices = desk
        .counsel
        .advice
        .as_ref()
        .map_or(&[][..], |advice| &advice.choices);
    let items = choices.iter().map(|(push, fate)| {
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
            .filter(|(_, fate)| name(fate).0 == wanted)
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
    let Some(Advice { fate, choices, .. }) = &counsel.advice else {
        return marks;
    };
    marks.extend(choices.iter().map(|(push, fate)| {
        let ((name, tone), why) = (name(fate), explain(desk, *push, fate));
        Mark::Arrow(
            push.from,
            push.direction,
            tone,
            format!("This push is {name}. {why}").into(),
        )
    }));
    if let (&Fate::Safe(Some(push)), true) = (fate, counsel.wants_hint) {
        marks.push(Mark::Ring(vec![push.from], Tone::Accent));
        marks.push(Mark::Arrow(
            push.from,
            push.direction,
            Tone::Accent,
            "Hint".into(),
        ));
    }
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
