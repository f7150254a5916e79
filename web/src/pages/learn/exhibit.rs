//! A board in a lesson: one to play with, or an exercise.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use sokoscope_core::lab::{Figure, Outlook, Task};
use sokoscope_core::level::{Cell, Direction};
use sokoscope_worker::jobs::tutor::{Key, Query};
use yew::prelude::*;

use super::marking::{self, Marked};
use super::notes;
use super::tutor::Tutor;
use crate::board::{Board, Mark, Tone};
use crate::browser::value_of;
use crate::components::{Button, IconButton, icon};
use crate::game::{Action, Game};

/// The time between two moves of a demonstration.
const PACE_MS: u32 = 240;

#[derive(Clone)]
struct State {
    game: Game,
    /// Whether the rest of the game's line is being played by itself.
    is_running: bool,
    picked: Vec<Cell>,
    typed: String,
    marked: Option<Marked>,
    /// Whether the answer is out, which turns an exercise into a board to play with.
    is_open: bool,
}

enum Change {
    Play(Action),
    /// Plays these moves after the first so many of the game.
    Demonstrate(usize, Vec<Direction>),
    Tick,
    Pick(Cell),
    Type(String),
    Mark(Marked, bool),
    Open,
}

impl Reducible for State {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        let game = &mut state.game;
        match change {
            Change::Play(action) => {
                game.apply(action);
                state.is_running = false;
            }
            Change::Demonstrate(step, rest) => {
                if let Ok(replay) = game.level.replay(game.played().take(step).chain(rest)) {
                    state.is_running = game.apply(Action::Load(replay.moves, step)).is_some();
                }
            }
            Change::Tick => {
                game.apply(Action::Seek(game.step + 1));
                state.is_running = game.step < game.line.moves.len();
            }
            Change::Pick(cell) if state.picked.contains(&cell) => {
                state.picked.retain(|&other| other != cell)
            }
            Change::Pick(cell) => state
                .picked
                .extend(game.position.has_box(cell).then_some(cell)),
            Change::Type(text) => state.typed = text,
            Change::Mark(marked, opens) => {
                state.marked = Some(marked);
                state.is_open |= opens || marked.is_right;
            }
            Change::Open => (state.is_open, state.marked) = (true, None),
        }
        Rc::new(state)
    }
}

#[derive(PartialEq, Properties)]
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
    let ExhibitProps { figure, title, .. } = props;
    let task = figure.task;
    let state = use_reducer(|| State {
        game: Game::new(Rc::new(figure.level.clone())),
        is_running: false,
        picked: Vec::new(),
        typed: String::new(),
        marked: None,
        is_open: !task.is_exercise(),
    });
    let change = use_callback(state.dispatcher(), |change, state| state.dispatch(change));
    let game = &state.game;

    // Walking changes nothing, so the question is about the position after the last push.
    let settled = game.line.step_after(game.pushes());
    let ask = |step, measure| {
        let position = game.level.replay(game.played().take(step)).ok()?.end;
        props.tutor.key(Query(game.level.xsb(&position), measure))
    };
    let measure = if let Task::Count(measure) = task {
        Some(measure)
    } else {
        None
    };
    let (start, fresh) = (ask(0, measure), ask(settled, None));
    let last = use_mut_ref(|| None);
    let key = fresh.clone().or(last.take());
    last.replace(key.clone());

    let mark = {
        let (change, on_marked) = (change.clone(), props.on_marked.clone());
        Callback::from(move |marked: Marked| {
            change.emit(Change::Mark(marked, task == Task::Judge));
            on_marked.emit(marked.is_right);
        })
    };
    let has_pushed = task == Task::SafePush && game.pushes() > 0;
    let pushed = fresh.as_ref().filter(|_| has_pushed && !state.is_open);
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

    let sheet = Sheet {
        figure,
        state: &state,
        change,
        start,
        settled,
        fresh,
    };
    let told = key.as_deref().filter(|_| state.is_open || has_pushed);
    let shows = || sheet.overlays();
    html! {
        <section class="panel exhibit" aria-label={title} data-testid={if task.is_exercise() { "exercise" } else { "figure" }} data-done={props.is_done.to_string()}>
            <div class="heading">
                <h3>{title}</h3>
                if props.is_done {
                    <span class="done">{icon("check")}{"Done"}</span>
                }
            </div>
            <p>{question(figure)}</p>
            {sheet.board(title, told)}
            <div class="row">{sheet.answers(&mark)}{sheet.tools()}</div>
            <div class="stack small" role="status">
                {sheet.feedback()}
                {told.map(|key| notes::status(key, shows().any(|name| name == "bound")))}
            </div>
        </section>
    }
}

fn question(figure: &Figure) -> &str {
    figure.field("say").unwrap_or(match figure.task {
        Task::Judge => "Is this position dead or alive?",
        Task::Guilty => {
            "This is dead. Pick the fewest boxes that would still be dead with all the others gone."
        }
        Task::SafePush => "Only one push keeps this alive. Make it.",
        _ => "",
    })
}

/// What the parts of an exhibit draw from and act on.
struct Sheet<'a> {
    figure: &'a Figure,
    state: &'a State,
    change: Callback<Change>,
    /// The truth about the start, and about the position after `settled` moves, once they are known.
    start: Option<Rc<Key>>,
    fresh: Option<Rc<Key>>,
    settled: usize,
}

impl Sheet<'_> {
    fn is_playable(&self) -> bool {
        self.state.is_open || self.figure.task == Task::SafePush
    }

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
        let marks = match (told, &self.start) {
            (Some(key), _) => {
                let overlays = self
                    .overlays()
                    .flat_map(|name| notes::overlay(name, key, game.position.player()));
                match self.figure.task {
                    // The detector that fires first may blame more boxes than the question did.
                    Task::Guilty if self.settled == 0 => {
                        vec![Mark::Ring(key.study.guilty.clone(), Tone::Bad)]
                    }
                    _ => notes::blame(key).into_iter().chain(overlays).collect(),
                }
            }
            (None, Some(start)) if self.figure.task == Task::SafePush => {
                notes::arrows(start, false)
            }
            (None, _) => vec![Mark::Ring(self.state.picked.clone(), Tone::Bad)],
        };
        let play = self.is_playable().then(|| self.change.reform(Change::Play));
        let on_pick = match &play {
            Some(play) => Some(play.reform(Action::GoTo)),
            None => (self.figure.task == Task::Guilty).then(|| self.change.reform(Change::Pick)),
        };
        let on_move = play.as_ref().map(|play| play.reform(Action::Move));
        let on_drag = play.map(|play| play.reform(|(from, to)| Action::Carry(from, to)));
        html! { <Board xsb={game.xsb()} {label} {marks} {on_move} {on_pick} {on_drag} /> }
    }

    /// The controls that give an answer. They stay after a right one, so as to keep the focus.
    fn answers(&self, mark: &Callback<Marked>) -> Html {
        let Some(key) = &self.start else {
            return Html::default();
        };
        let button = |label: &'static str, marked: Marked| html! { <Button {label} onclick={mark.reform(move |()| marked)} /> };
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
        let State {
            game,
            is_open,
            marked,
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
                if !is_open && marked.is_some() {
                    <Button label="Give up" class="quiet" onclick={self.change.reform(|()| Change::Open)} />
                }
                if self.is_playable() {
                    <span class="tools">
                        {solution.map(|key| demonstrate("Solve it", "quiet", self.settled, key.study.solution.clone()))}
                        <IconButton icon="undo" label="Undo the last push" onclick={seek(before_push)} />
                        <IconButton icon="first" label="Restart" onclick={seek(0)} />
                    </span>
                }
            </>
        }
    }

    fn feedback(&self) -> Html {
        let State {
            game,
            is_open,
            marked,
            ..
        } = self.state;
        let is_stale = self.figure.task == Task::SafePush && game.pushes() == 0 && !is_open;
        let (tone, headline, comment) = match (marked, &self.start) {
            (Some(marked), _) if marked.is_right => (Tone::Good, "Right.".into(), marked.comment),
            (Some(marked), _) if !is_stale => (Tone::Warning, "Not quite.".into(), marked.comment),
            (None, Some(key)) if *is_open && self.figure.task.is_exercise() => {
                let answer = match self.figure.task {
                    Task::Count(_) => format!("The answer is {}.", key.value),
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
