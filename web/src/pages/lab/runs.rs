//! Searches that run one after another, so that their times compare.

use std::rc::Rc;

use sokoscope_core::solve::{Progress, Status};
use sokoscope_worker::jobs::solve::{Config, Solve};
use yew::prelude::*;

use super::Subject;
use crate::components::Button;
use crate::work::{Task, Update};

#[derive(Clone, PartialEq)]
pub struct Run {
    pub(super) subject: Subject,
    pub config: Config,
    /// `None` until it has begun.
    pub progress: Option<Progress>,
}

impl Run {
    pub(super) fn new(subject: &Subject, config: Config) -> Self {
        Self {
            subject: subject.clone(),
            config,
            progress: None,
        }
    }

    fn is_over(&self) -> bool {
        self.progress
            .as_ref()
            .is_some_and(|progress| progress.status != Status::Running)
    }

    /// The per cent of `measure` that this run saves over `base`, if both reached their end:
    /// counts that a limit cut short do not compare.
    pub fn saving(&self, base: &Self, measure: impl Fn(&Progress) -> f64) -> Option<f64> {
        let value = |run: &Self| {
            let is_finished = |progress: &&Progress| {
                matches!(progress.status, Status::Solved | Status::Unsolvable)
            };
            run.progress.as_ref().filter(is_finished).map(&measure)
        };
        let (whole, rest) = (value(base)?, value(self)?);
        Some(if whole == 0.0 {
            0.0
        } else {
            100.0 * (whole - rest) / whole
        })
    }
}

#[derive(Clone, Default)]
pub struct Batch {
    pub runs: Vec<Run>,
    /// Tells a batch from an equal one started again.
    serial: usize,
    is_stopped: bool,
}

impl Batch {
    /// The run that is under way.
    fn current(&self) -> Option<usize> {
        self.runs
            .iter()
            .position(|run| !run.is_over())
            .filter(|_| !self.is_stopped)
    }
}

pub enum Event {
    Start(Vec<Run>),
    /// From a run, named by the batch's serial and its place there.
    Report((usize, Option<usize>), Box<Progress>),
    Stop,
}

impl Reducible for Batch {
    type Action = Event;

    fn reduce(self: Rc<Self>, event: Event) -> Rc<Self> {
        let mut batch = Self::clone(&self);
        match event {
            Event::Start(runs) => {
                batch = Self {
                    runs,
                    serial: self.serial + 1,
                    is_stopped: false,
                }
            }
            // A report can overtake the cancelling of its run.
            Event::Report(from @ (_, Some(index)), progress)
                if from == (self.serial, self.current()) =>
            {
                batch.runs[index].progress = Some(*progress);
            }
            Event::Report(..) => return self,
            Event::Stop => {
                batch.is_stopped = true;
                if let Some(progress) = self
                    .current()
                    .and_then(|index| batch.runs[index].progress.as_mut())
                {
                    progress.status = Status::Stopped;
                }
            }
        }
        Rc::new(batch)
    }
}

pub type Runs = UseReducerHandle<Batch>;

#[hook]
pub fn use_runs() -> Runs {
    let batch = use_reducer(Batch::default);
    let handle = batch.clone();
    use_effect_with((batch.serial, batch.current()), move |&from| {
        let task = from.1.map(|index| {
            let Run {
                subject, config, ..
            } = &handle.runs[index];
            let dispatcher = handle.dispatcher();
            Task::start(
                &Solve::new(subject.level.clone(), *config),
                move |update| match update {
                    Update::Report(progress) => {
                        dispatcher.dispatch(Event::Report(from, Box::new(progress)))
                    }
                    Update::Failed => dispatcher.dispatch(Event::Stop),
                    Update::Done => {}
                },
            )
        });
        move || drop(task)
    });
    batch
}

/// A button that starts `runs` in place of the batch.
pub fn starter(batch: &Runs, label: &'static str, class: &'static str, runs: Vec<Run>) -> Html {
    let batch = batch.dispatcher();
    html! { <Button {label} {class} onclick={move |()| batch.dispatch(Event::Start(runs.clone()))} /> }
}

/// The button that stops the batch, and a line on how far it has got.
pub fn monitor(batch: &Runs) -> Html {
    let (status, line) = match batch.current() {
        Some(index) => (
            "running",
            format!("Run {} of {}…", index + 1, batch.runs.len()),
        ),
        None if batch.runs.is_empty() => ("idle", String::new()),
        None if batch.is_stopped => ("stopped", "Stopped.".into()),
        None => ("done", "Done.".into()),
    };
    let dispatcher = batch.dispatcher();
    html! {
        <>
            <Button label="Stop" icon="stop" testid="stop" disabled={batch.current().is_none()} onclick={move |()| dispatcher.dispatch(Event::Stop)} />
            <span class="muted" role="status" data-testid="lab-status" data-status={status}>{line}</span>
        </>
    }
}
