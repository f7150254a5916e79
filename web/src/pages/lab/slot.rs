//! The Lab's jobs, which go on and keep their results while another tool or page is open.

use std::any::Any;
use std::rc::Rc;

use sokoscope_worker::Job;
use sokoscope_worker::jobs::probe::{Auditing, Examining, Heating, Missing, Series, Tracing};
use yew::prelude::*;

use crate::components::Button;
use crate::work::{Task, Update};

/// Each holds one job at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Pair,
    Detectors,
    Trace,
    Heat,
    Audit,
    Verdicts,
    Savings,
    Misses,
}

impl Place {
    pub const ALL: [Self; 8] = [
        Self::Pair,
        Self::Detectors,
        Self::Trace,
        Self::Heat,
        Self::Audit,
        Self::Verdicts,
        Self::Savings,
        Self::Misses,
    ];
}

#[derive(PartialEq)]
pub enum Work {
    Series(Series),
    Tracing(Tracing),
    Heating(Heating),
    Auditing(Auditing),
    Examining(Examining),
    Missing(Missing),
}

/// An update whose report is of whatever type its job gives.
pub type News = Update<Rc<dyn Any>>;

impl Work {
    /// The job runs until what this returns is dropped.
    fn start(&self, tell: Callback<News>) -> Box<dyn Any> {
        fn task<J: Job>(job: &J, tell: Callback<News>) -> Box<dyn Any> {
            Box::new(Task::start(job, move |update| {
                tell.emit(match update {
                    Update::Report(report) => Update::Report(Rc::new(report)),
                    Update::Done => Update::Done,
                    Update::Failed => Update::Failed,
                });
            }))
        }
        match self {
            Self::Series(job) => task(job, tell),
            Self::Tracing(job) => task(job, tell),
            Self::Heating(job) => task(job, tell),
            Self::Auditing(job) => task(job, tell),
            Self::Examining(job) => task(job, tell),
            Self::Missing(job) => task(job, tell),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Running,
    Done,
    /// By the user, or by a failure of which the user has been told.
    Stopped,
}

impl Stage {
    pub const fn name(self) -> &'static str {
        ["running", "done", "stopped"][self as usize]
    }
}

#[derive(Clone, Default)]
pub struct Slot {
    work: Option<Rc<Work>>,
    /// Tells this job's news from an earlier one's.
    pub serial: u32,
    report: Option<Rc<dyn Any>>,
    pub stage: Stage,
}

impl Slot {
    /// Takes `work` in place of any other. If it is here already, it goes on.
    pub fn want(&mut self, work: Work) {
        if self.work.as_deref() != Some(&work) {
            self.work = Some(Rc::new(work));
            self.restart();
        }
    }

    pub fn restart(&mut self) {
        (self.serial, self.report, self.stage) = (self.serial + 1, None, Stage::Running);
    }

    pub fn hear(&mut self, serial: u32, news: News) {
        match news {
            _ if (serial, Stage::Running) != (self.serial, self.stage) => {}
            Update::Report(report) => self.report = Some(report),
            Update::Done => self.stage = Stage::Done,
            Update::Failed => self.stage = Stage::Stopped,
        }
    }

    /// The latest report, if the job is a `J`.
    pub fn report<J: Job>(&self) -> Option<Rc<J::Report>> {
        self.report.clone()?.downcast().ok()
    }

    /// The worker that follows this slot, for as long as its job runs.
    pub fn runner(&self, tell: Callback<News>) -> Html {
        let work = self.work.clone().filter(|_| self.stage == Stage::Running);
        html! { <Runner job={work.map(|work| (self.serial, work))} {tell} /> }
    }
}

#[derive(PartialEq, Properties)]
struct RunnerProps {
    job: Option<(u32, Rc<Work>)>,
    tell: Callback<News>,
}

#[component]
fn Runner(RunnerProps { job, tell }: &RunnerProps) -> Html {
    let (job, tell) = (job.clone(), tell.clone());
    use_effect_with(job.as_ref().map(|job| job.0), move |_| {
        let task = job.map(|(_, work)| work.start(tell));
        move || drop(task)
    });
    Html::default()
}

/// What stands in for a result that is not there: `doing`, or a way to try again.
pub fn placeholder(doing: &'static str, retry: Option<Callback<()>>) -> Html {
    match retry {
        Some(onclick) => html! {
            <p class="row" role="status">{"The work stopped before it had a result."}<Button label="Try again" {onclick} /></p>
        },
        None => html! { <p class="muted awaited" role="status">{doing}</p> },
    }
}
