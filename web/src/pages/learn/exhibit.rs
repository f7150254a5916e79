//! A board in a lesson: one to play with, or an exercise.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use sokoscope_core::level::Direction;
use sokoscope_teaching::{Figure, Outlook, Task};
use sokoscope_worker::jobs::tutor::{Key, Query};
use yew::prelude::*;

use super::answering::{Answering, Change};
use super::marking::{self, Marked};
use super::notes;
use super::tutor::Tutor;
use crate::board::{Board, Mark, Tone, is_redo_key, is_undo_key};
use crate::browser::{came_from, use_kept_focus, value_of};
use crate::components::{Button, icon};
use crate::escape::{Escape, EscapeButton};
use crate::game::Action;

/// The time between two moves of a demonstration.
const PACE_MS: u32 = 240;

#[derive(Clone, PartialEq, Properties)]
pub struct ExhibitProps {
    pub figure: Figure,
    pub title: AttrValue,
    pub tutor: Tutor,
    /// Whether it was answered rightly, now or on an earlier visit.
    pub is_done: bool,
    /// Hears whether each answer was right.
    pub on_marked: Callback<bool>,
}

#[component]
pub fn Exhibit(props: &ExhibitProps) -> Html {
    let ExhibitProps {
        figure,
        title,
        is_done,
        ..
    } = props;
    let level = Rc::new(figure.level.clone());
    let content = match figure.task {
        Task::Escape => html! { <Escape {level} /> },
        Task::Refute => html! { <Escape {level} on_refuted={props.on_marked.reform(|()| true)} /> },
        _ => html! { <PlayedBoard ..props.clone() /> },
    };
    let is_wide = matches!(figure.task, Task::Escape | Task::Refute);
    html! {
        <section
            class={classes!("panel", "exhibit", is_wide.then_some("wide"))}
            aria-label={title}
            data-testid={if figure.task.is_exercise() { "exercise" } else { "figure" }}
            data-done={is_done.to_string()}
        >
            <div class="heading">
                <h3>{title}</h3>
                if *is_done {
                    <span class="done">{icon("check")}{"Done"}</span>
                }
            </div>
            <p>{question(figure)}</p>
            {content}
        </section>
    }
}

/// The board of an exhibit, with its controls and what is said about it.
#[component]
fn PlayedBoard(props: &ExhibitProps) -> Html {
    let ExhibitProps { figure, title, .. } = props;
    let task = figure.task;
    let state = use_reducer(|| Answering::new(figure));
    let change = use_callback(state.dispatcher(), |change, state| state.dispatch(change));
    let game = &state.game;

    // Walking changes nothing, so the question is about the position after the last push.
    let settled = game.line.step_after(game.pushes());
    let ask = |step, task| {
        let position = game.level.replay(game.played().take(step)).ok()?.end;
        props.tutor.key(Query(game.level.xsb(&position), task))
    };
    let shows_order = figure.fields("show").any(|names| names.contains("order"));
    let asked = match task {
        Task::Count(_) | Task::Order => Some(task),
        _ => shows_order.then_some(Task::Order),
    };
    let (start, fresh) = (ask(0, asked), ask(settled, None));
    let last = use_mut_ref(|| None);
    let key = fresh.clone().or(last.take());
    last.replace(key.clone());

    let mark = {
        let (change, on_marked) = (change.clone(), props.on_marked.clone());
        Callback::from(move |marked: Marked| {
            change.emit(Change::Mark(marked));
            on_marked.emit(marked.is_right);
        })
    };
    let has_pushed = task == Task::SafePush && game.pushes() > 0;
    // A demonstration is no answer.
    let pushed = fresh
        .as_ref()
        .filter(|_| has_pushed && game.pushes() == 1 && !state.is_running);
    use_effect_with(pushed.map(|key| marking::push(&key.study.outlook)), {
        let mark = mark.clone();
        move |marked| marked.iter().for_each(|&marked| mark.emit(marked))
    });
    use_effect_with(state.is_running.then_some(game.step), {
        let change = change.clone();
        move |step| {
            let timer = step.map(|_| Timeout::new(PACE_MS, move || change.emit(Change::Tick)));
            move || drop(timer)
        }
    });

    let frame = use_kept_focus(&[".board"]);
    let (step, seek) = (
        game.step,
        change.reform(|to| Change::Play(Action::Seek(to))),
    );
    let onkeydown = move |event: KeyboardEvent| {
        let to = match () {
            () if came_from(&event, "input, dialog") => return,
            () if is_undo_key(&event) => step.saturating_sub(1),
            () if is_redo_key(&event) => step + 1,
            () => return,
        };
        event.prevent_default();
        seek.emit(to);
    };
    let is_told = state.is_open || has_pushed;
    let is_dead = fresh
        .as_ref()
        .is_some_and(|key| matches!(key.study.outlook, Outlook::Dead(_)));
    let sheet = Sheet {
        figure,
        state: &state,
        change,
        start,
        settled,
        fresh,
    };
    let told = key.as_deref().filter(|_| is_told);
    let shows_bound = sheet.overlays().any(|name| name == "bound");
    html! {
        <div class="played" ref={frame} {onkeydown}>
            {sheet.board(title, told)}
            <div class="row">{sheet.answers(&mark)}{sheet.tools()}</div>
            <div class="stack small">
                <div class="stack" role="status">
                    <>{sheet.feedback()}</>
                    {told.map(|key| notes::status(key, shows_bound))}
                </div>
                if is_told && is_dead {
                    <EscapeButton level={&game.level} position={game.position.clone()} />
                }
            </div>
        </div>
    }
}

fn question(figure: &Figure) -> &str {
    figure.field("say").unwrap_or(match figure.task {
        Task::Judge => "Is this position dead or alive?",
        Task::Guilty => {
            "This is dead. Pick the fewest boxes that would still be dead with all the others gone."
        }
        Task::SafePush => "Only one push keeps this alive. Make it.",
        Task::Order => "The goals can be filled in only one order. Pick them, first to last.",
        Task::Refute => "This is dead. Make each push that is left, and say why it fails.",
        _ => "",
    })
}

/// What the parts of an exhibit draw from and act on.
struct Sheet<'a> {
    figure: &'a Figure,
    state: &'a Answering,
    change: Callback<Change>,
    /// The truth about the start, and about the position after `settled` moves, once they are known.
    start: Option<Rc<Key>>,
    fresh: Option<Rc<Key>>,
    settled: usize,
}

impl Sheet<'_> {
    /// A question about dead squares or the bound shows them once it is answered.
    fn overlays(&self) -> impl Iterator<Item = &str> {
        let asked = if let Task::Count(measure) = self.figure.task {
            Some(measure.name())
        } else {
            None
        };
        let listed = self.figure.fields("show").flat_map(str::split_whitespace);
        listed.chain(asked.filter(|&name| name != "pushes"))
    }

    /// `told` is the truth about the position, if the reader may see it.
    fn board(&self, label: &AttrValue, told: Option<&Key>) -> Html {
        let game = &self.state.game;
        let picked = Mark::Ring(self.state.picked.clone(), Tone::Bad);
        let is_picking = matches!(self.figure.task, Task::Guilty | Task::Order);
        let mut marks = match (told, &self.start) {
            _ if self.figure.task == Task::Order && !self.state.is_answered => {
                notes::turns(&self.state.picked)
            }
            (Some(key), _) => {
                let overlays = self
                    .overlays()
                    .flat_map(|name| notes::overlay(name, key, game.position.player()));
                match self.figure.task {
                    // The detector that fires first may blame more boxes than the question did.
                    Task::Guilty if self.settled == 0 => {
                        vec![Mark::Ring(key.study.guilty.clone(), Tone::Warning), picked]
                    }
                    _ => notes::blame(key).into_iter().chain(overlays).collect(),
                }
            }
            (None, Some(start)) if self.figure.task == Task::SafePush => {
                notes::arrows(start, false)
            }
            (None, _) => vec![picked],
        };
        if let Some(start) = self.start.as_ref().filter(|_| self.state.is_playable()) {
            marks.extend(notes::turns(&start.order));
        }
        let play = self
            .state
            .is_playable()
            .then(|| self.change.reform(Change::Play));
        let on_pick = match &play {
            Some(play) => Some(play.reform(Action::GoTo)),
            None => is_picking.then(|| self.change.reform(Change::Pick)),
        };
        let on_move = play.as_ref().map(|play| play.reform(Action::Move));
        let on_drag = play.map(|play| play.reform(|(from, to)| Action::Carry(from, to)));
        html! { <Board xsb={game.xsb()} {label} {marks} coordinates=true scrolls=true {on_move} {on_pick} {on_drag} /> }
    }

    /// The controls that give an answer. They stay after a right one, so as to keep the focus.
    fn answers(&self, mark: &Callback<Marked>) -> Html {
        let Some(key) = &self.start else {
            return Html::default();
        };
        let button = |label: &'static str, marked: Marked| html! { <Button {label} onclick={mark.reform(move |()| marked)} /> };
        let hint = |thing| {
            html! {
                <p class="hint muted small">
                    <span class="by-touch">{format!("Tap a {thing} to pick it, and again to let it go.")}</span>
                    <span class="by-keys">{format!("To pick a {thing}, click it, or go to it with the arrow keys and press Enter.")}</span>
                </p>
            }
        };
        match self.figure.task {
            Task::Judge => html! {
                <>
                    {button("Dead", marking::judgement(true, &key.study.outlook))}
                    {button("Alive", marking::judgement(false, &key.study.outlook))}
                </>
            },
            Task::Guilty => html! {
                <>
                    {button("Check", marking::accusation(&self.state.picked, &key.study.guilty))}
                    <span class="muted small" aria-live="polite">{format!("{} picked", self.state.picked.len())}</span>
                    if !self.state.is_answered {
                        {hint("box")}
                    }
                </>
            },
            Task::Order => html! {
                <>
                    {button("Check", marking::packing(&self.state.picked, &key.order))}
                    <span class="muted small" aria-live="polite">{notes::names(&self.state.picked)}</span>
                    if !self.state.is_answered {
                        {hint("goal")}
                    }
                </>
            },
            Task::Count(_) => {
                let marked = marking::count(&self.state.typed, key.value);
                let onsubmit = mark.reform(move |event: SubmitEvent| {
                    event.prevent_default();
                    marked
                });
                let oninput = self
                    .change
                    .reform(|event: InputEvent| Change::Type(value_of(&event)));
                html! {
                    <form class="row" {onsubmit}>
                        <input type="text" inputmode="numeric" size="4" aria-label="Your answer" {oninput} />
                        <button>{"Check"}</button>
                    </form>
                }
            }
            _ => Html::default(),
        }
    }

    fn tools(&self) -> Html {
        let Answering {
            game,
            is_open,
            has_tried,
            ..
        } = self.state;
        let demonstrate = |label: &'static str, class, step, moves: Vec<Direction>| {
            let onclick = self
                .change
                .reform(move |()| Change::Demonstrate(step, moves.clone()));
            html! { <Button {label} {class} {onclick} /> }
        };
        let demo = self.figure.demo();
        let solution = self
            .fresh
            .as_ref()
            .filter(|key| *is_open && matches!(key.study.outlook, Outlook::Alive(1..)));
        let seek = |step| {
            self.change
                .reform(move |()| Change::Play(Action::Seek(step)))
        };
        let before_push = game.line.step_after(game.pushes().saturating_sub(1));
        html! {
            <>
                if !demo.is_empty() {
                    {demonstrate("Show me", "", 0, demo)}
                }
                if !is_open && *has_tried {
                    <Button label="Give up" class="quiet" onclick={self.change.reform(|()| Change::GiveUp)} />
                }
                if self.state.is_playable() {
                    <span class="tools">
                        {solution.map(|key| demonstrate("Solve it", "quiet", self.settled, key.study.solution.clone()))}
                        <Button label="Undo" class="quiet" title="Undo the last push. Z undoes one move" onclick={seek(before_push)} />
                        <Button label="Restart" class="quiet" onclick={seek(0)} />
                    </span>
                }
            </>
        }
    }

    /// It is about the start, or the first push, and so is shown only beside that position.
    fn feedback(&self) -> Html {
        let Answering {
            game,
            is_open,
            is_answered,
            task,
            ..
        } = self.state;
        let has_given_up = *is_open && task.is_exercise() && !is_answered;
        let (tone, headline, comment) = match (self.state.mark_on_show(), &self.start) {
            (Some(marked), _) => (marked.tone(), marked.headline.into(), marked.comment),
            (None, Some(key)) if has_given_up && game.pushes() == 0 => {
                let answer = match task {
                    Task::Count(_) => format!("The answer is {}.", key.value),
                    Task::Order => format!("The order is {}.", notes::names(&key.order)),
                    Task::Guilty => "The guilty boxes are ringed.".into(),
                    _ => "“Solve it” begins with the safe push.".to_owned(),
                };
                (Tone::Accent, answer, "")
            }
            _ => return Html::default(),
        };
        let explanation = self.figure.field("then").filter(|_| *is_open);
        html! {
            <p class={classes!("callout", tone.class())} data-testid="feedback">
                <strong>{headline}</strong>{" "}{comment}{" "}{explanation}
            </p>
        }
    }
}
