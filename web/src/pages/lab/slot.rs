//! Jobs that go on, and keep their results, while the Lab is off the screen.

use std::cell::RefCell;
use std::rc::Rc;
use std::thread::LocalKey;

use sokoscope_worker::Job;
use yew::prelude::*;

use crate::components::Button;
use crate::work::{Task, Update};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Running,
    Done,
    /// By the user, or by a failure of which the user has been told.
    Stopped,
}

struct Kept<J: Job> {
    job: J,
    report: Option<Rc<J::Report>>,
    stage: Stage,
    task: Option<Task<J>>,
}

/// The home of one job. Each tool has its own, as a thread-local.
pub struct Slot<J: Job> {
    kept: RefCell<Option<Kept<J>>>,
    redraw: RefCell<Callback<()>>,
}

impl<J: Job> Default for Slot<J> {
    fn default() -> Self {
        Self {
            kept: RefCell::new(None),
            redraw: RefCell::default(),
        }
    }
}

impl<J: Job> Slot<J> {
    fn change(&self, edit: impl FnOnce(&mut Option<Kept<J>>)) {
        edit(&mut self.kept.borrow_mut());
        let redraw = self.redraw.borrow().clone();
        redraw.emit(());
    }

    fn hear(&self, update: Update<J::Report>) {
        self.change(|kept| match (kept, update) {
            (Some(kept), Update::Report(report)) => kept.report = Some(Rc::new(report)),
            (Some(kept), Update::Done) => kept.stage = Stage::Done,
            (Some(kept), Update::Failed) => kept.stage = Stage::Stopped,
            (None, _) => {}
        });
    }
}

/// A slot's job as it stands.
pub struct Watch<J: Job> {
    pub report: Option<Rc<J::Report>>,
    pub stage: Stage,
    slot: &'static LocalKey<Slot<J>>,
}

impl<J: Job> Watch<J> {
    /// Stops the job, and keeps what it has reported.
    pub fn stop(&self) -> Callback<()> {
        self.on(|kept| {
            if let Some(kept) = kept {
                (kept.task, kept.stage) = (None, Stage::Stopped);
            }
        })
    }

    /// Starts the job afresh.
    pub fn restart(&self) -> Callback<()> {
        self.on(|kept| *kept = None)
    }

    fn on(&self, edit: fn(&mut Option<Kept<J>>)) -> Callback<()> {
        let slot = self.slot;
        Callback::from(move |()| slot.with(|slot| slot.change(edit)))
    }

    /// What stands in for a result that is not there: `doing`, or a way to try again.
    pub fn placeholder(&self, doing: &'static str) -> Html {
        placeholder(
            doing,
            (self.stage == Stage::Stopped).then(|| self.restart()),
        )
    }
}

pub fn placeholder(doing: &'static str, retry: Option<Callback<()>>) -> Html {
    match retry {
        Some(onclick) => html! {
            <p class="row" role="status">{"The work stopped before it had a result."}<Button label="Try again" {onclick} /></p>
        },
        None => html! { <p class="muted awaited" role="status">{doing}</p> },
    }
}

/// Keeps `job` running in `slot`, in place of any other. A job that is there already goes on.
#[hook]
pub fn use_slot<J: Job + PartialEq>(slot: &'static LocalKey<Slot<J>>, job: J) -> Watch<J> {
    let redraw = use_force_update();
    let known = slot.with(|slot| {
        slot.redraw
            .replace(Callback::from(move |()| redraw.force_update()));
        let kept = slot.kept.borrow();
        let kept = kept.as_ref().filter(|kept| kept.job == job)?;
        Some((kept.report.clone(), kept.stage))
    });
    let is_new = known.is_none();
    use_effect(move || {
        if is_new {
            // The old job goes first, so that its worker is the sooner free.
            slot.with(|slot| slot.kept.take());
            let task = Task::start(&job, move |update| slot.with(|slot| slot.hear(update)));
            let kept = Kept {
                job,
                report: None,
                stage: Stage::Running,
                task: Some(task),
            };
            slot.with(|slot| slot.kept.replace(Some(kept)));
        }
    });
    let (report, stage) = known.unwrap_or((None, Stage::Running));
    Watch {
        report,
        stage,
        slot,
    }
}
