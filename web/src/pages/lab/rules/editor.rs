//! Drawing rules, and typing them.

use sokoscope_teaching::{Demand, DrawnRule, Soundness};
use yew::prelude::*;

use super::super::Bench;
use super::super::experiment::{MOST_RULES, read_rules, write_rules};
use super::super::rulebook::Choice;
use super::super::state::Event;
use super::tone;
use crate::browser::{download, value_of};
use crate::components::{Button, IconButton, Select};
use crate::library::sentence;
use crate::store::{History, KeptSign};
use crate::text;

/// Each demand's name and class, in the order of [`Demand::ALL`].
const LOOKS: [(&str, &str); 6] = [
    ("Wall", "wall"),
    ("Box off goal", "loose"),
    ("Box on goal", "packed"),
    ("Either box", "either"),
    ("Plain floor", "floor"),
    ("Anything", "anything"),
];

fn piece(demand: Demand) -> Html {
    let sprites: &[&'static str] = match demand {
        Demand::LooseBox => &["#sprite-box"],
        Demand::PackedBox => &["#sprite-packed"],
        Demand::AnyBox => &["#sprite-box", "#sprite-packed"],
        _ => &[],
    };
    html! {
        <svg class={classes!("piece", LOOKS[demand as usize].1)} viewBox="0 0 1 1" aria-hidden="true">
            {for sprites.iter().map(|&href| html! { <use {href} /> })}
        </svg>
    }
}

/// The menu of the sets of rules, once there is more than one.
pub(super) fn sets(bench: &Bench) -> Html {
    let choices = bench.rule_choices(&bench.state.store);
    if choices.len() < 2 {
        return Html::default();
    }
    let name = |Choice { name, text, .. }: &Choice| {
        let count = text::count(DrawnRule::read(text).count(), "rule");
        AttrValue::from(format!("{name} ({count})"))
    };
    let options: Vec<_> = choices.iter().map(name).collect();
    let selected = choices.iter().position(|it| it.id == bench.own_rules);
    let onchange = bench.on(move |index: usize| Event::OpenRules(choices[index].id.clone()));
    html! {
        <div class="row rule-sets">
            <Select label="Set of rules" {options} selected={selected.unwrap_or(0)} {onchange} />
            if bench.own_rules.is_none() {
                <p class="muted small">{"Your own rules are in this menu. A change to these keeps them as a new set."}</p>
            }
        </div>
    }
}

/// A button for each rule, with its verdict if that has come; and those that add, delete and undo.
pub(super) fn list(bench: &Bench, verdicts: &[Option<&Soundness>]) -> Html {
    let (rules, place) = (&bench.experiment.rules, bench.rule());
    let buttons = rules.iter().zip(verdicts).enumerate().map(|(index, (rule, verdict))| {
        let onclick = bench.on(move |_| Event::PickRule(index));
        html! {
            <button type="button" aria-pressed={(index == place).to_string()} data-testid="rule" {onclick}>
                <span class="window">{for rule.0.as_flattened().iter().copied().map(piece)}</span>
                <span>
                    {format!("Rule {}", index + 1)}
                    <b class={verdict.map(|it| tone(it).class())}>{verdict.map_or("…", Soundness::name)}</b>
                </span>
            </button>
        }
    });
    let History { past, future } = bench.rule_history(&bench.state.store);
    let is_full = rules.len() >= MOST_RULES || rules.contains(&DrawnRule::default());
    html! {
        <div class="row rule-list">
            <>{for buttons}</>
            <Button label="New rule" icon="plus" disabled={is_full} onclick={bench.on(|()| Event::AddRule)} />
            <IconButton label="Delete this rule" icon="trash" disabled={rules.is_empty()} onclick={bench.on(|()| Event::DeleteRule)} />
            <IconButton label="Undo" icon="undo" disabled={past.is_empty()} onclick={bench.on(|()| Event::Undo)} />
            <IconButton label="Redo" icon="redo" disabled={future.is_empty()} onclick={bench.on(|()| Event::Redo)} />
            if bench.own_rules.is_some() {
                <KeptSign />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct EditorProps {
    pub bench: Bench,
    pub rule: DrawnRule,
}

#[component]
pub(super) fn Editor(&EditorProps { ref bench, rule }: &EditorProps) -> Html {
    let brush = use_state(|| Demand::Wall);
    let cells = rule
        .0
        .as_flattened()
        .iter()
        .enumerate()
        .map(|(at, &demand)| {
            let (row, column) = (at / DrawnRule::SIDE, at % DrawnRule::SIDE);
            // A second click with the same piece takes it away.
            let painted = if demand == *brush {
                Demand::Anything
            } else {
                *brush
            };
            let onclick = bench.on(move |_| Event::Paint(row, column, painted));
            let label = format!(
                "Row {}, column {}: {}",
                row + 1,
                column + 1,
                LOOKS[demand as usize].0
            );
            html! { <button type="button" aria-label={label} {onclick}>{piece(demand)}</button> }
        });
    let brushes = Demand::ALL.map(|demand| {
        let (is_pressed, brush) = (demand == *brush, brush.setter());
        html! {
            <button type="button" aria-pressed={is_pressed.to_string()} onclick={move |_| brush.set(demand)}>
                {piece(demand)}{LOOKS[demand as usize].0}
            </button>
        }
    });
    html! {
        <div class="rule-editor">
            <div class="window" role="group" aria-label="The rule’s window" data-testid="window" data-rule={rule.to_string()}>{for cells}</div>
            <div class="brushes" role="group" aria-label="Pieces">{for brushes}</div>
        </div>
    }
}

/// The rules in the form of `sokoban rule`, to edit or save.
#[component]
pub(super) fn AsText(bench: &Bench) -> Html {
    let text = bench.experiment.rules_text();
    // What is being typed, for as long as the rules are those that it last gave.
    let draft = use_state(|| None::<(String, String)>);
    let typed = draft
        .as_ref()
        .filter(|draft| draft.1 == text)
        .map(|draft| draft.0.clone());
    let fault = typed.as_ref().and_then(|typed| read_rules(typed).err());
    let (send, last) = (bench.send.clone(), text.clone());
    let oninput = move |event: InputEvent| {
        let typed = value_of(&event);
        let rules = read_rules(&typed).ok();
        draft.set(Some((
            typed,
            rules.as_deref().map_or(last.clone(), write_rules),
        )));
        rules
            .into_iter()
            .for_each(|rules| send.emit(Event::TypeRules(rules)));
    };
    let file = format!("{text}\n");
    html! {
        <details>
            <summary>{"Rules as text"}</summary>
            <div class="stack">
                <label class="field">
                    <span>{"# wall, $ box off goal, * box on goal, b either box, - plain floor, ? anything. A blank line parts two rules."}</span>
                    <textarea rows="8" spellcheck="false" aria-label="Rules as text" value={typed.unwrap_or(text)} {oninput} />
                </label>
                if let Some(fault) = fault {
                    <p class="callout tone-bad" role="status" data-testid="rule-fault">{sentence(&fault)}</p>
                }
                <div class="row">
                    <Button label="Save for the command line" icon="download" onclick={move |()| download("rules.txt", file.as_bytes())} />
                </div>
            </div>
        </details>
    }
}
