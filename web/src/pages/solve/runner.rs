//! The workers behind the run. They follow the state: they start, pause and end as it does.

use std::rc::Rc;

use sokoscope_core::solve::{Goal, Progress};
use sokoscope_worker::jobs::optimize::Optimize;
use sokoscope_worker::jobs::solve::Solve;
use yew::prelude::*;

use super::state::{Event, Order, Plan, Run, State};
use super::teams;
use crate::notice;
use crate::work::{Task, Update};

#[derive(Default)]
struct Workers {
    searches: Vec<Task<Solve>>,
    optimizer: Option<Task<Optimize>>,
}

#[hook]
pub fn use_runner(state: &State, send: &Callback<Event>) {
    let workers = use_mut_ref(Workers::default);
    let run = state.run.clone().filter(|run| run.is_running());
    let serial = run.as_ref().map(|run| run.serial);
    let is_paused = run.as_ref().is_some_and(|run| run.is_paused);
    use_effect_with(serial, {
        let (workers, send) = (workers.clone(), send.clone());
        move |_| {
            if let Some(run) = run {
                notice::clear_error();
                workers.replace(start(&run, send));
            }
            move || drop(workers.take())
        }
    });
    use_effect_with((serial, is_paused), move |_| {
        let Workers {
            searches,
            optimizer,
        } = &*workers.borrow();
        searches.iter().for_each(|task| task.pause(is_paused));
        optimizer.iter().for_each(|task| task.pause(is_paused));
    });
}

fn start(run: &Run, send: Callback<Event>) -> Workers {
    let Plan {
        order,
        config,
        workers,
    } = run.plan;
    let (game, serial) = (&run.before, run.serial);
    let report = send.reform(move |progress: Progress| Event::Report(serial, Box::new(progress)));
    let (mut level, lurd) = (game.level.clone(), game.line.lurd.to_string());
    let mut known = None;
    match order {
        Order::Optimize(prefer) => {
            let job = Optimize {
                level,
                lurd,
                prefer,
                config,
            };
            let optimizer = Task::start(&job, move |update| match update {
                Update::Report(progress) => report.emit(progress),
                Update::Failed => send.emit(Event::Stop),
                Update::Done => {}
            });
            return Workers {
                optimizer: Some(optimizer),
                ..Workers::default()
            };
        }
        Order::SolveFromHere => match level.with_position(&game.position) {
            Ok(here) => level = Rc::new(here),
            Err(_) => {
                send.emit(Event::Stop);
                return Workers::default();
            }
        },
        Order::Solve => known = (game.line.is_solution && config.goal != Goal::Any).then_some(lurd),
    }
    Workers {
        searches: teams::start(level, config, workers, known, report).collect(),
        ..Workers::default()
    }
}
