//! The workers and the clock behind a sweep. They follow its state.

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

use gloo_timers::callback::{Interval, Timeout};
use sokoscope_core::solve::Progress;
use sokoscope_worker::jobs::optimize::Optimize;
use yew::prelude::*;

use super::super::known::Known;
use super::super::teams;
use super::sweep::{Attempt, Chore, Event, Sweep, nothing};

const PUBLISH_MS: u32 = 200;
/// How long one worker has a level to itself. Starting and stopping more costs more than that.
const HEAD_START_MS: u32 = 25;

#[hook]
pub fn use_runner(sweep: &Rc<Sweep>, send: &Callback<Event>) {
    use_effect_with(sweep.attempt.as_ref().map(|attempt| attempt.serial), {
        let (sweep, send) = (sweep.clone(), send.clone());
        move |_| {
            let workers = sweep.attempt.as_ref().map(|it| start(&sweep, it, &send));
            move || drop(workers)
        }
    });
    use_effect_with((sweep.is_running(), send.clone()), |(is_running, send)| {
        let send = send.clone();
        let clock =
            is_running.then(|| Interval::new(PUBLISH_MS, move || send.emit(Event::Publish)));
        move || drop(clock)
    });
    // What is done but not yet published would be lost with the table.
    let send = send.clone();
    use_effect_with((), |()| move || send.emit(Event::Stop));
}

/// The work goes on until what this returns is dropped.
fn start(sweep: &Sweep, attempt: &Attempt, send: &Callback<Event>) -> Box<dyn Any> {
    let (serial, level, settings) = (attempt.serial, attempt.level.clone(), &sweep.settings);
    let hear = send.reform(move |progress: Progress| Event::Report(serial, Box::new(progress)));
    match (sweep.chore, &attempt.original) {
        (Chore::Solve, _) => {
            let known = attempt.known.as_ref().and_then(Known::upper_bound);
            staggered(teams::start(
                level,
                settings.search,
                teams::count(settings),
                known,
                hear,
            ))
        }
        (Chore::Optimize(prefer, seconds), Some(original)) => {
            let job = Optimize {
                level,
                lurd: original.to_string(),
                prefer,
                seconds: seconds.into(),
                megabytes: settings.search.megabytes,
                team: 0,
                teams: teams::count_shortening(settings, prefer),
            };
            staggered(teams::shorten(job, hear))
        }
        (Chore::Optimize(..), None) => Box::new(Timeout::new(0, move || hear.emit(nothing()))),
    }
}

/// Starts the first of `teams` now, and the rest after its head start.
fn staggered<T: 'static>(mut teams: impl Iterator<Item = T> + 'static) -> Box<dyn Any> {
    let (first, rest) = (teams.next(), Rc::new(OnceCell::new()));
    let later = rest.clone();
    let wait = Timeout::new(HEAD_START_MS, move || _ = later.set(Vec::from_iter(teams)));
    Box::new((first, wait, rest))
}
