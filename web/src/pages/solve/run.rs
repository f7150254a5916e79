//! The search or optimisation that the user started: its state, and the workers behind it.

use std::cell::RefCell;
use std::rc::Rc;

use sokoscope_core::format;
use sokoscope_core::optimize::Prefer;
use sokoscope_core::solve::{Goal, Method, Progress, Status};
use sokoscope_worker::jobs::optimize::Optimize;
use sokoscope_worker::jobs::solve::{Config, Solve};
use yew::prelude::*;

use super::teams;
use crate::game::{Action, Game};
use crate::notice;
use crate::settings::Settings;
use crate::work::{Task, Update};

/// The most points that the chart keeps. Past that, every other one is dropped.
const MOST_SAMPLES: usize = 240;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Solve,
    SolveFromHere,
    Optimize(Prefer),
    Pause(bool),
    Stop,
}

pub struct Run {
    /// One of the first three orders.
    pub order: Order,
    pub config: Config,
    /// The game when the run began.
    pub before: Game,
    pub progress: Progress,
    /// Seconds, and the nodes expanded, generated and duplicated by then.
    pub samples: Vec<(f64, [u64; 3])>,
    pub is_paused: bool,
    searches: Vec<Task<Solve>>,
    optimizer: Option<Task<Optimize>>,
}

impl Run {
    pub fn is_running(&self) -> bool {
        self.progress.status == Status::Running
    }

    /// Whether the length that matters most is in moves and not in pushes.
    pub fn counts_moves(&self) -> bool {
        match self.order {
            Order::Optimize(prefer) => prefer == Prefer::Moves,
            _ => self.config.method == Method::Classic || self.config.goal.counts_moves_first(),
        }
    }

    pub fn workers(&self) -> usize {
        self.searches.len().max(1)
    }

    /// Takes in a report. A final one ends the workers, and gives what to do with the game.
    fn hear(&mut self, mut progress: Progress) -> Option<Action> {
        if self.samples.len() >= MOST_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
        }
        let counts = &progress.counts;
        self.samples.push((
            progress.seconds,
            [counts.expanded, counts.generated, counts.duplicated],
        ));
        // The solver has nothing to show while it changes strategy, and the page should not blink.
        if progress.insight.best.is_none() {
            progress.insight = std::mem::take(&mut self.progress.insight);
        }
        self.progress = progress;
        if self.is_running() {
            return None;
        }
        (self.searches, self.optimizer, self.is_paused) = (Vec::new(), None, false);
        let made = if self.order == Order::SolveFromHere {
            self.before.step
        } else {
            0
        };
        let lurd = [
            &self.before.line.lurd[..made],
            &self.progress.solution.as_ref()?.to_string(),
        ]
        .concat();
        Some(Action::Load(
            format::replay(&self.before.level, &lurd).ok()?.moves,
            made,
        ))
    }
}

#[derive(Clone)]
pub struct Runner {
    pub run: Rc<RefCell<Option<Run>>>,
    game: Game,
    settings: Settings,
    act: Callback<Action>,
    redraw: UseForceUpdateHandle,
}

#[hook]
pub fn use_runner(game: &Game, settings: &Settings, act: &Callback<Action>) -> Runner {
    let run = use_mut_ref(|| None);
    // The workers' callbacks hold on to the run that holds them, so it is ended by hand.
    let last = run.clone();
    use_effect_with((), |()| move || drop(last.take()));
    Runner {
        run,
        game: game.clone(),
        settings: *settings,
        act: act.clone(),
        redraw: use_force_update(),
    }
}

impl Runner {
    pub fn is_running(&self) -> bool {
        self.run.borrow().as_ref().is_some_and(Run::is_running)
    }

    /// A callback that gives `order`.
    pub fn on(&self, order: Order) -> Callback<()> {
        let runner = self.clone();
        Callback::from(move |()| {
            match order {
                Order::Pause(is_paused) => runner.pause(is_paused),
                Order::Stop => runner.stop(),
                _ => drop(runner.run.replace(runner.start(order))),
            }
            runner.redraw.force_update();
        })
    }

    fn start(&self, order: Order) -> Option<Run> {
        notice::clear_error();
        let (game, config, runner) = (&self.game, self.settings.search, self.clone());
        let lurd = game.line.lurd.to_string();
        let (mut searches, mut optimizer) = (Vec::new(), None);
        if let Order::Optimize(prefer) = order {
            let job = Optimize {
                level: game.level.clone(),
                lurd,
                prefer,
                config,
            };
            optimizer = Some(Task::start(&job, move |update| match update {
                Update::Report(progress) => runner.hear(progress),
                Update::Failed => runner.stop(),
                Update::Done => {}
            }));
        } else {
            let (level, known) = if order == Order::SolveFromHere {
                (
                    Rc::new(game.level.with_position(&game.position).ok()?),
                    None,
                )
            } else {
                let is_bound = game.line.is_solution && config.goal != Goal::Any;
                (game.level.clone(), is_bound.then_some(lurd))
            };
            let on_progress = Callback::from(move |progress| runner.hear(progress));
            searches = teams::start(&level, &self.settings, known, on_progress);
        }
        Some(Run {
            order,
            config,
            before: game.clone(),
            progress: Progress::default(),
            samples: vec![(0.0, [0; 3])],
            is_paused: false,
            searches,
            optimizer,
        })
    }

    fn hear(&self, progress: Progress) {
        let action = self
            .run
            .borrow_mut()
            .as_mut()
            .and_then(|run| run.hear(progress));
        if let Some(action) = action {
            self.act.emit(action);
        }
        self.redraw.force_update();
    }

    /// Ends the run on its last report, without waiting for the workers.
    fn stop(&self) {
        let last = self.run.borrow().as_ref().map(|run| run.progress.clone());
        if let Some(last) = last.filter(|last| last.status == Status::Running) {
            self.hear(Progress {
                status: Status::Stopped,
                ..last
            });
        }
    }

    fn pause(&self, is_paused: bool) {
        if let Some(run) = &mut *self.run.borrow_mut() {
            run.is_paused = is_paused;
            run.searches.iter().for_each(|task| task.pause(is_paused));
            run.optimizer.iter().for_each(|task| task.pause(is_paused));
        }
    }
}
