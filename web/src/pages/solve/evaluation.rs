//! For those who switch it on: the moves to go, and what each push within reach would cost.

use sokoscope_core::analyze::{Choice, Length};
use sokoscope_core::play::{Fate, Push};
use yew::prelude::*;

use super::Desk;
use super::coach::BY_SEARCH;
use crate::board::{Mark, Tone};
use crate::text;

fn choices(desk: &Desk) -> &[Choice] {
    let advice = desk.counsel.advice.as_ref();
    advice.map_or(&[], |advice| &advice.choices)
}

/// The moves to go, and every push in words for those who cannot hover over its arrow.
pub fn view(desk: &Desk) -> Html {
    let Some(advice) = (desk.counsel.advice.as_ref()).filter(|_| desk.settings.every_push) else {
        return Html::default();
    };
    let items = choices(desk).iter().map(|choice| {
        let (Push { from, direction }, (name, tone)) = (choice.push, name(choice));
        html! {
            <li class={tone.class()} data-testid="choice" data-fate={name}>
                {format!("Push the box at {from} {}: ", direction.name())}<strong>{name}</strong>{". "}{explain(desk, choice)}
            </li>
        }
    });
    let tally = ["safe", "dead", "unknown"]
        .into_iter()
        .filter_map(|wanted| {
            let all = choices(desk).iter();
            let count = all.filter(|choice| name(choice).0 == wanted).count();
            (count > 0).then(|| format!("{count} {wanted}"))
        });
    let to_go = advice.to_go.map(|Length { moves, is_exact }| {
        let hedge = if is_exact { "" } else { "At most " };
        format!("{hedge}{} to go", text::count(moves, "move"))
    });
    html! {
        <details class="choices" hidden={desk.game().is_solved()}>
            <summary>
                <b data-testid="to-go">{to_go.unwrap_or_else(|| "Pushes".into())}</b>
                <span class="small">{Vec::from_iter(tally).join(", ")}</span>
            </summary>
            <ul class="small">{for items}</ul>
        </details>
    }
}

pub fn marks(desk: &Desk) -> Vec<Mark> {
    let mut marks = Vec::new();
    for choice in choices(desk) {
        let (Push { from, direction }, (name, tone)) = (choice.push, name(choice));
        let title = format!("This push is {name}. {}", explain(desk, choice));
        marks.push(Mark::Arrow(from, direction, tone, title.into()));
        if let Some(Length { moves, is_exact }) = choice.cost.filter(|cost| cost.moves > 0) {
            let sign = if is_exact { '+' } else { '≈' };
            marks.push(Mark::Cost(from, direction, format!("{sign}{moves}").into()));
        }
    }
    marks
}

const fn name(choice: &Choice) -> (&'static str, Tone) {
    match (&choice.fate, choice.cost) {
        (Fate::Safe(_), Some(Length { moves: 1.., .. })) => ("safe", Tone::Warning),
        (Fate::Safe(_), _) => ("safe", Tone::Good),
        (Fate::Dead(_), _) => ("dead", Tone::Bad),
        (Fate::Unknown, _) => ("unknown", Tone::Neutral),
    }
}

/// What a push costs, or why it is dead.
fn explain(desk: &Desk, choice: &Choice) -> String {
    match (&choice.fate, choice.cost) {
        (Fate::Dead(_), _) if desk.counsel.is_dead() => "The position is dead already.".into(),
        (Fate::Dead(verdict), _) => verdict.as_ref().map_or(BY_SEARCH, |it| &it.why).into(),
        (_, Some(Length { moves: 0, is_exact })) => match is_exact {
            true => "It is a best push.".into(),
            false => "No better push is known.".into(),
        },
        (_, Some(Length { moves, is_exact })) => {
            let hedge = if is_exact { "" } else { "about " };
            format!("It costs {hedge}{}.", text::count(moves, "move"))
        }
        (_, None) => String::new(),
    }
}
