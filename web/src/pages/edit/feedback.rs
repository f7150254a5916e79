//! What a solvable level is like, in words and on the board, and the offers to make it harder.

use std::rc::Rc;

use sokoscope_core::design::{Change, Critique, Offer};
use sokoscope_core::level::Level;
use sokoscope_worker::jobs::design::{Criticising, Hardening};
use yew::prelude::*;

use super::draft::Action;
use crate::board::{Mark, Tone};
use crate::components::{Button, Checkbox};
use crate::text;
use crate::work::use_job;

const MOST_OFFERS: usize = 4;
const ESTIMATE: &str = "An estimate from the solution: how often it changes boxes, comes back to one, \
    and turns or pushes one away. Medium is from 20 points, hard from 40 and expert from 70.";

/// One kind of remark, which can be shown on the board.
struct Finding {
    words: String,
    tone: Tone,
    marks: Vec<Mark>,
}

/// The idle boxes, the spare floor and the shared pushes. That there are none is said only if proved.
fn findings(critique: &Critique) -> [Option<Finding>; 3] {
    let Critique {
        idle_boxes,
        spare_floor,
        shared_pushes,
        ..
    } = critique;
    let finding = |count: usize, noun, rest: &str, none: &str, tone, marks| match count {
        0 => critique.is_complete.then(|| Finding {
            words: none.into(),
            tone,
            marks: Vec::new(),
        }),
        _ => Some(Finding {
            words: format!("{} {rest}", text::count(count, noun)),
            tone,
            marks,
        }),
    };
    let spare = match critique.rating.is_shortest {
        true => "that the shortest solution can spare",
        false => "that a solution can spare",
    };
    let arrow = |&(cell, way)| {
        Mark::Arrow(
            cell,
            way,
            Tone::Good,
            "Every solution makes this push".into(),
        )
    };
    [
        finding(
            idle_boxes.len(),
            "box",
            "that need never move",
            "Every box has to move.",
            Tone::Warning,
            vec![Mark::Ring(idle_boxes.clone(), Tone::Warning)],
        ),
        finding(
            spare_floor.len(),
            "square",
            spare,
            "The shortest solution needs all the floor.",
            Tone::Warning,
            vec![Mark::Shade(spare_floor.clone(), Tone::Warning)],
        ),
        finding(
            shared_pushes.len(),
            "push",
            "that every solution makes",
            "No push is in every solution.",
            Tone::Good,
            shared_pushes.iter().map(arrow).collect(),
        ),
    ]
}

/// What an offer's button says, and the marks that show it beforehand.
fn describe(offer: &Offer) -> (String, Vec<Mark>) {
    let ring = |cells: &[_]| Mark::Ring(cells.into(), Tone::Accent);
    let start = offer.level.start();
    match offer.change {
        Change::Start => (
            "The hardest start found for these walls".into(),
            vec![
                ring(&Vec::from_iter(start.boxes())),
                Mark::Faded(start.boxes().collect()),
            ],
        ),
        Change::AddWall(at) => (format!("Add a wall at {at}"), vec![ring(&[at])]),
        Change::RemoveWall(at) => (format!("Remove the wall at {at}"), vec![ring(&[at])]),
        Change::MoveBox(from, to) => (
            format!("Move the box from {from} to {to}"),
            vec![ring(&[from, to]), Mark::Faded(vec![to])],
        ),
        Change::MoveGoal(from, to) => (
            format!("Move the goal from {from} to {to}"),
            vec![ring(&[from, to])],
        ),
        Change::MovePlayer(to) => (format!("Start the player at {to}"), vec![ring(&[to])]),
    }
}

/// The marks for the board, and the section for the panel. `level` is there once it is solvable.
#[hook]
pub fn use_feedback(level: Option<Rc<Level>>, act: &Callback<Action>) -> (Vec<Mark>, Html) {
    let report = use_job(level.clone().map(|level| Criticising { level }));
    let (critique, is_finished) = report
        .as_deref()
        .map_or((None, false), |it| (it.0.as_ref(), it.1));
    let hidden = use_state(|| [false; 3]);
    // The level for which offers are wanted, and the one that is pointed at.
    let asked = use_state(|| None::<Rc<Level>>);
    let pointed = use_state_eq(|| None::<usize>);
    let hardening = level.clone().filter(|_| *asked == level).zip(critique);
    let is_asked = hardening.is_some();
    let offers = use_job(hardening.map(|(level, critique)| Hardening {
        level,
        difficulty: critique.rating.difficulty,
    }));

    let Some(critique) = critique else {
        let words = match (&level, is_finished) {
            (None, _) => {
                "Once the level is solvable, you see here how hard it is and what it does not need."
            }
            (_, false) => "Working out how hard it is…",
            (_, true) => "It takes too long to work out how hard this level is.",
        };
        return (Vec::new(), section(html! { <p class="muted">{words}</p> }));
    };

    let (mut marks, mut rows) = (Vec::new(), Vec::new());
    for (index, finding) in findings(critique).into_iter().enumerate() {
        let Some(Finding {
            words,
            tone,
            marks: own,
        }) = finding
        else {
            continue;
        };
        let switch = hidden.clone();
        let onchange = move |is_shown: bool| {
            let mut hidden = *switch;
            hidden[index] = !is_shown;
            switch.set(hidden);
        };
        let floor = critique.spare_floor.clone();
        rows.push(html! {
            <div class={classes!("finding", tone.class())} data-testid={["idle-boxes", "spare-floor", "shared-pushes"][index]}>
                if own.is_empty() {
                    <span class="muted">{words}</span>
                } else {
                    <Checkbox label={words} checked={!hidden[index]} {onchange} />
                    if index == 1 {
                        <Button label="Wall up" onclick={act.reform(move |()| Action::WallUp(floor.clone()))} />
                    }
                }
            </div>
        });
        marks.extend(own.into_iter().filter(|_| !hidden[index]));
    }

    let own = critique.rating.difficulty;
    let offers = offers
        .as_ref()
        .map(|all| &all[..all.len().min(MOST_OFFERS)]);
    if let Some(offer) = pointed.and_then(|index| offers?.get(index)) {
        marks = describe(offer).1;
    }
    let button = |(index, offer): (usize, &Offer)| {
        let (asked, pointer, next) = (asked.clone(), pointed.clone(), Rc::new(offer.level.clone()));
        let onclick = act.reform(move |_| {
            asked.set(Some(next.clone()));
            pointer.set(None);
            Action::Redraw(next.xsb(next.start()))
        });
        let point = |at| {
            let pointed = pointed.clone();
            Callback::from(move |()| pointed.set(at))
        };
        html! {
            <button type="button" {onclick} onpointerenter={point(Some(index)).reform(drop)} onpointerleave={point(None).reform(drop)}
                onfocus={point(Some(index)).reform(drop)} onblur={point(None).reform(drop)}>
                {describe(offer).0}<b>{format!(" +{}", offer.difficulty.points() - own.points())}</b>
            </button>
        }
    };
    let asker = asked.clone();
    let ask = move |()| asker.set(level.clone().filter(|_| !is_asked));
    let body = html! {
        <>
            <div class="heading">
                <p title={ESTIMATE} data-testid="difficulty" data-value={own.points().to_string()}>
                    <span class="muted">{"Estimate: "}</span><b>{text::difficulty(own)}</b>
                </p>
                if critique.rating.is_shortest {
                    <Button label={if is_asked { "Done" } else { "Make it harder" }} onclick={ask} />
                }
            </div>
            if !is_asked {
                {for rows}
                if is_finished && !critique.is_complete {
                    <p class="muted small">{"The level is too large to search in full, so there may be more to find."}</p>
                }
            } else if let Some(offers @ [_, ..]) = offers {
                <div class="offers stack" role="group" aria-label="Ways to make it harder">
                    {for offers.iter().enumerate().map(button)}
                </div>
            } else {
                <p class="muted" role="status">
                    {if offers.is_some() { "No small change was found that makes it harder. Try more floor, or another box." } else { "Trying small changes…" }}
                </p>
            }
        </>
    };
    if is_asked && pointed.is_none() {
        marks.clear();
    }
    (marks, section(body))
}

fn section(body: Html) -> Html {
    html! {
        <section class="feedback stack" aria-label="What the level is like">
            {body}
            <p class="muted small stripes">{"A box on a striped square can never reach a goal."}</p>
        </section>
    }
}
