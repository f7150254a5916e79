//! The worker's side of the protocol.

use std::cell::RefCell;
use std::rc::Rc;

use futures_channel::mpsc::{UnboundedSender, unbounded};
use futures_util::future::{AbortHandle, LocalBoxFuture, abortable};
use gloo_events::EventListener;
use js_sys::{ArrayBuffer, WebAssembly::Memory};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, console};

use crate::link::{Clock, Line};
use crate::protocol::{ToPage, ToWorker, decode, encode};
use crate::{Job, Link};

/// A kind of job that a module can run.
pub struct Runner {
    name: &'static str,
    run: fn(JsValue, Line) -> LocalBoxFuture<'static, Result<(), String>>,
}

impl Runner {
    pub fn of<J: Job>() -> Self {
        Self {
            name: J::NAME,
            run: |job, line| Box::pin(async { decode::<J>(job).run(&Link::new(line)).await }),
        }
    }
}

/// The handles on the latest job.
struct Controls {
    commands: UnboundedSender<JsValue>,
    clock: Rc<Clock>,
    abort: AbortHandle,
}

/// Runs the jobs that the page sends, for as long as the worker lives.
pub fn serve(runners: Vec<Runner>) {
    std::panic::set_hook(Box::new(|panic| {
        console::error_1(&panic.to_string().into())
    }));
    let controls = RefCell::new(None::<Controls>);
    EventListener::new(&scope(), "message", move |event| {
        let message = decode(event.unchecked_ref::<MessageEvent>().data());
        match (message, &mut *controls.borrow_mut()) {
            (ToWorker::Start(name, job), controls) => {
                let runner = runners.iter().find(|runner| runner.name == name);
                *controls = Some(start(runner.expect("a job is listed in its module"), job));
            }
            // A command may cross the job's end, and is then of no use.
            (ToWorker::Command(command), Some(job)) => drop(job.commands.unbounded_send(command)),
            (ToWorker::Pause(is_paused), Some(job)) => job.clock.pause(is_paused),
            (ToWorker::Cancel, Some(job)) => job.abort.abort(),
            (_, None) => {}
        }
    })
    .forget();
    post(&ToPage::Ready);
}

fn start(runner: &Runner, job: JsValue) -> Controls {
    let (commands, inbox) = unbounded();
    let clock = Rc::new(Clock::start());
    let line = Line::new(inbox, clock.clone());
    let (work, abort) = abortable((runner.run)(job, line));
    wasm_bindgen_futures::spawn_local(async move {
        let error = work.await.ok().and_then(Result::err);
        let memory = wasm_bindgen::memory().unchecked_into::<Memory>().buffer();
        let bytes = memory.unchecked_into::<ArrayBuffer>().byte_length();
        post(&ToPage::Ended(error, bytes as usize));
    });
    Controls {
        commands,
        clock,
        abort,
    }
}

pub(crate) fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub(crate) fn post(message: &ToPage) {
    scope().post_message(&encode(message)).unwrap_throw();
}
