//! Runs jobs in Web Workers.
//!
//! [`use_job`] suits a job that follows from what is on the page; [`Task`], one that the user starts
//! or talks to.

mod pool;

use std::marker::PhantomData;
use std::rc::Rc;

use sokoscope_worker::Job;
use sokoscope_worker::protocol::{ToWorker, decode, encode};
use yew::prelude::*;

use pool::Lease;

/// What comes of a job: reports, then one of the other two.
pub enum Update<R> {
    Report(R),
    Done,
    /// The job gave an error or its worker crashed. The user has been told.
    Failed,
}

/// A job under way. Dropping this cancels it, and no update comes after that.
pub struct Task<J>(Lease, PhantomData<J>);

impl<J: Job> Task<J> {
    pub fn start(job: &J, on_update: impl Fn(Update<J::Report>) + 'static) -> Self {
        let lease = Lease::new(
            J::MODULE,
            Rc::new(move |update| {
                on_update(match update {
                    Update::Report(report) => Update::Report(decode(report)),
                    Update::Done => Update::Done,
                    Update::Failed => Update::Failed,
                });
            }),
        );
        lease.post(ToWorker::Start(J::NAME.into(), encode(job)));
        Self(lease, PhantomData)
    }

    pub fn send(&self, command: &J::Command) {
        self.0.post(ToWorker::Command(encode(command)));
    }

    /// Pauses or resumes the job and its clock.
    pub fn pause(&self, is_paused: bool) {
        self.0.post(ToWorker::Pause(is_paused));
    }
}

/// Runs `job`, anew whenever it changes, and gives its latest report.
#[hook]
pub fn use_job<J: Job + PartialEq>(job: Option<J>) -> Option<Rc<J::Report>> {
    let job = job.map(Rc::new);
    let latest = use_state(|| None::<(Rc<J>, Rc<J::Report>)>);
    let set_latest = latest.setter();
    use_effect_with(job.clone(), move |job| {
        let task = job.clone().map(|job| {
            Task::start(&*job.clone(), move |update| {
                if let Update::Report(report) = update {
                    set_latest.set(Some((job.clone(), Rc::new(report))));
                }
            })
        });
        move || drop(task)
    });
    let (reporter, report) = (*latest).clone()?;
    (Some(reporter) == job).then_some(report)
}
