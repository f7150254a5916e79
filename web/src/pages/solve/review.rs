//! The review of a game: a graph of the moves to go, and the moments that mattered.

use std::fmt::Write;
use std::rc::Rc;

use sokoscope_core::analyze::{GameReview, Length, Moment, Par};
use sokoscope_worker::jobs::review::Reviewing;
use web_sys::Element;
use yew::prelude::*;

use super::state::{Event, State, Tab};
use super::{Desk, coach, par};
use crate::board::Mark;
use crate::browser::focus_board;
use crate::components::Button;
use crate::text;
use crate::work::{Task, Update};

/// A list of more would bury the lesson in small losses.
const MOST_MOMENTS: usize = 5;
/// The graph's width and height in its own units. It has at most one point to a unit.
const SIDE: usize = 1000;

/// The review of the game, while it is on show and once it has begun to come.
#[hook]
pub fn use_review(state: &State, has_tabs: bool) -> Option<Rc<GameReview>> {
    let line = (has_tabs && state.tab() == Some(Tab::Review)).then(|| state.reviewed().clone());
    let latest = use_state(|| None);
    let (games, set_latest) = (state.sitting.games.clone(), latest.setter());
    use_effect_with(line.clone(), move |line| {
        let task = line.clone().map(|line| {
            let job = Reviewing {
                level: games.level.clone(),
                game: line.moves.clone(),
                known: par::known(&games),
            };
            Task::start(&job, move |update| {
                if let Update::Report(review) = update {
                    if review.is_finished && review.shortened.is_some() {
                        games.keep_par(&Par {
                            by_moves: review.shortened.clone(),
                            ..Par::default()
                        });
                    }
                    set_latest.set(Some((line.clone(), Rc::new(review))));
                }
            })
        });
        move || drop(task)
    });
    let (about, review) = (*latest).clone()?;
    (Some(about) == line).then_some(review)
}

/// The costliest moments, in the game's order. One that lost the game costs the most.
fn costliest(moments: &[Moment]) -> Vec<&Moment> {
    let mut kept = Vec::new();
    for moment in moments {
        kept.push(moment);
        let places = (0..kept.len()).rev();
        let cheapest = places.min_by_key(|&at| kept[at].lost.unwrap_or(usize::MAX));
        if let Some(at) = cheapest.filter(|_| kept.len() > MOST_MOMENTS) {
            kept.remove(at);
        }
    }
    kept
}

/// What the whole game comes to.
fn summary(review: &GameReview) -> String {
    let mut lost = review.moments.iter().filter_map(|it| it.lost).sum();
    // A shorter solution may save more than can be laid to any moment of a won game.
    if let (Some(Some(Length { moves: 0, .. })), Some(shorter)) =
        (review.to_go.last(), &review.shortened)
    {
        lost = (review.to_go.len() - 1)
            .saturating_sub(shorter.len())
            .max(lost);
    }
    let hedge = if review.is_exact { "" } else { "at least " };
    let wasted = format!("{hedge}{}", text::count(lost, "move"));
    match (review.dead_from, lost) {
        (Some(0), _) => "The level cannot be won from its start.".into(),
        (Some(_), 0) => "This game can no longer be won.".into(),
        (Some(_), _) => format!("This game wasted {wasted}, and then was lost."),
        (None, 0) if review.is_exact => "Not a move was wasted.".into(),
        (None, 0) if review.is_finished => "No wasted move was found.".into(),
        (None, 0) => "Reviewing…".into(),
        (None, _) => format!("This game wasted {wasted}."),
    }
}

pub fn view(desk: &Desk) -> Html {
    let Some(review) = &desk.review else {
        return html! { <p class="stack muted waiting">{"Reviewing…"}</p> };
    };
    let moments = costliest(&review.moments);
    let chosen = (desk.state.moment.as_ref()).or(desk.state.retry.as_ref().map(|it| &it.moment));
    let rows = moments.iter().map(|&moment| {
        let on = |event: fn(Rc<Moment>) -> Event| {
            let moment = Rc::new(moment.clone());
            desk.send.reform(move |()| {
                focus_board();
                event(moment.clone())
            })
        };
        let is_chosen = chosen.is_some_and(|it| it.start == moment.start);
        html! {
            <li data-testid="moment" data-start={moment.start.to_string()} aria-current={is_chosen.then_some("true")}
                class={if moment.lost.is_some() { "tone-warning" } else { "tone-bad" }}>
                <Button label={moment.text.clone()} class="quiet" testid="show-moment"
                    title="Draw the better trip beside it" onclick={on(Event::Inspect)} />
                <Button label="Retry" testid="retry" onclick={on(Event::Retry)} />
            </li>
        }
    });
    let more = review.moments.len() - moments.len();
    html! {
        <div class="stack review" data-testid="review" data-finished={review.is_finished.to_string()}>
            <p><strong>{summary(review)}</strong></p>
            {graph(desk, review, &moments)}
            {coach::detection(desk)}
            if !moments.is_empty() {
                <ul>{for rows}</ul>
                <p class="muted small">
                    {(more > 0).then(|| format!("And {}. ", text::count(more, "smaller one")))}
                    {"A trip takes one box somewhere. Press one to see the better trip, or Retry to find it yourself."}
                </p>
            }
        </div>
    }
}

/// The moves to go after each move. Perfect play falls in a straight line, and a loss is a step up.
fn graph(desk: &Desk, review: &GameReview, moments: &[&Moment]) -> Html {
    let last = review.to_go.len().saturating_sub(1).max(1);
    let to_go = |step: usize| Some(review.to_go.get(step).copied()??.moves);
    let Some(top) = (0..=last).filter_map(to_go).max() else {
        return Html::default();
    };
    let x = |step: usize| step as u64 * SIDE as u64 / last as u64;
    let y = |moves: usize| (top - moves) as u64 * SIDE as u64 / top.max(1) as u64;
    let (mut points, mut end) = (String::new(), 0);
    for step in (0..last).step_by(last.div_ceil(SIDE)).chain([last]) {
        if let Some(moves) = to_go(step) {
            end = x(step);
            _ = write!(points, "{end},{} ", y(moves));
        }
    }
    let band = |class: &'static str, from, to| {
        html! { <path {class} d={format!("M{} 0H{}V{SIDE}H{0}z", x(from), x(to))} /> }
    };
    let losses = moments.iter().filter(|moment| moment.lost.is_some());
    let step = desk.state.retry.as_ref().map(|retry| retry.moment.start);
    let here = x(step.unwrap_or(desk.game().step));
    let onclick = desk.send.reform(move |event: MouseEvent| {
        let frame = (event.target_unchecked_into::<Element>()).get_bounding_client_rect();
        let share = (f64::from(event.client_x()) - frame.left()) / frame.width();
        Event::Revisit((share * last as f64).round() as usize)
    });
    let name = match review.is_exact {
        true => "Moves to go",
        false => "Moves to go, at most",
    };
    html! {
        <figure class="graph" role="img" aria-label={format!("{name}, after each move of the game")} data-testid="graph">
            <figcaption><span>{name}</span><span>{format!("0 to {}", text::number(top as u64))}</span></figcaption>
            <svg viewBox={format!("0 0 {SIDE} {SIDE}")} preserveAspectRatio="none" {onclick}>
                {for losses.map(|moment| band("loss", moment.start, moment.end))}
                {review.dead_from.map(|from| band("dead", from.saturating_sub(1), last))}
                <polygon points={format!("0,{SIDE} {points}{end},{SIDE}")} />
                <polyline {points} />
                <path class="here" d={format!("M{here} 0V{SIDE}")} />
            </svg>
        </figure>
    }
}

/// The trip that was played, and the better one beside it.
pub fn marks(moment: &Moment) -> Vec<Mark> {
    let played = moment.played.iter().map(|it| Mark::Trail(it.route.clone()));
    let better = moment.better.iter().map(|it| Mark::Route(it.route.clone()));
    better.chain(played).collect()
}
