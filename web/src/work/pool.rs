//! The workers: started when needed, reused while small, and replaced when they crash or hang.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use sokoscope_worker::protocol::{ToPage, ToWorker, decode, encode};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{Event, MessageEvent, WorkerOptions, WorkerType};

use super::Update;
use crate::{browser, notice};

/// A worker's memory never shrinks, so one that has grown past this is let go.
const MOST_IDLE_BYTES: usize = 96 << 20;
const MOST_IDLE_WORKERS: usize = 8;
/// How long a cancelled job may take to end before its worker is stopped by force.
const GRACE_MS: u32 = 1000;
const CRASHED: &str = "A background worker crashed or could not start, perhaps for lack of memory. \
    A new one takes its place, so you can try again.";

type Listener = Rc<dyn Fn(Update<JsValue>)>;

enum State {
    Idle,
    Busy(Listener),
    /// Waiting for a cancelled job to end.
    Cancelled {
        _deadline: Timeout,
    },
}

struct Worker {
    thread: web_sys::Worker,
    state: RefCell<State>,
    /// The messages held back until the worker is ready for them.
    backlog: RefCell<Option<Vec<ToWorker>>>,
    _listeners: [EventListener; 2],
}

thread_local! {
    /// The only owner of each worker.
    static WORKERS: RefCell<Vec<Rc<Worker>>> = RefCell::default();
}

impl Worker {
    fn spawn() -> Rc<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let script = browser::asset_url("js/start-worker.js");
        let thread = web_sys::Worker::new_with_options(&script, &options).unwrap_throw();
        Rc::new_cyclic(|weak: &Weak<Self>| {
            let listen = |name, handle: fn(&Self, &Event)| {
                let (weak, options) =
                    (weak.clone(), EventListenerOptions::enable_prevent_default());
                EventListener::new_with_options(&thread, name, options, move |event| {
                    if let Some(worker) = weak.upgrade() {
                        handle(&worker, event);
                    }
                })
            };
            Self {
                _listeners: [
                    listen("message", Self::receive),
                    listen("error", Self::crash),
                ],
                thread: thread.clone(),
                state: RefCell::new(State::Idle),
                backlog: RefCell::new(Some(Vec::new())),
            }
        })
    }

    fn is_idle(&self) -> bool {
        matches!(*self.state.borrow(), State::Idle)
    }

    fn listener(&self) -> Option<Listener> {
        match &*self.state.borrow() {
            State::Busy(listener) => Some(listener.clone()),
            _ => None,
        }
    }

    fn post(&self, message: ToWorker) {
        match &mut *self.backlog.borrow_mut() {
            Some(backlog) => backlog.push(message),
            None => self.thread.post_message(&encode(&message)).unwrap_throw(),
        }
    }

    fn receive(&self, event: &Event) {
        match decode(event.unchecked_ref::<MessageEvent>().data()) {
            ToPage::Ready => {
                for message in self.backlog.take().unwrap_or_default() {
                    self.post(message);
                }
            }
            ToPage::Report(report) => {
                if let Some(listener) = self.listener() {
                    listener(Update::Report(report));
                }
            }
            ToPage::Warning(text) => notice::warn(text),
            ToPage::Ended(error, bytes) => {
                let idle = WORKERS.with_borrow(|all| all.iter().filter(|w| w.is_idle()).count());
                if bytes > MOST_IDLE_BYTES || idle >= MOST_IDLE_WORKERS {
                    self.retire();
                }
                self.finish(error);
            }
        }
    }

    fn crash(&self, event: &Event) {
        event.prevent_default();
        self.retire();
        self.finish(Some(CRASHED.into()));
    }

    fn finish(&self, error: Option<String>) {
        if let State::Busy(listener) = self.state.replace(State::Idle) {
            let update = error.map_or(Update::Done, |error| {
                notice::error(error);
                Update::Failed
            });
            listener(update);
        }
    }

    fn retire(&self) {
        self.thread.terminate();
        WORKERS.with_borrow_mut(|all| all.retain(|other| !std::ptr::eq(&**other, self)));
    }
}

/// The use of a worker for one job.
pub(super) struct Lease {
    worker: Weak<Worker>,
    listener: Listener,
}

impl Lease {
    pub(super) fn new(listener: Listener) -> Self {
        let worker = WORKERS.with_borrow_mut(|all| {
            all.iter()
                .find(|worker| worker.is_idle())
                .cloned()
                .unwrap_or_else(|| {
                    let worker = Worker::spawn();
                    all.push(worker.clone());
                    worker
                })
        });
        worker.state.replace(State::Busy(listener.clone()));
        Self {
            worker: Rc::downgrade(&worker),
            listener,
        }
    }

    /// The worker, for as long as it is on this job.
    fn worker(&self) -> Option<Rc<Worker>> {
        let worker = self.worker.upgrade()?;
        Rc::ptr_eq(&worker.listener()?, &self.listener).then_some(worker)
    }

    pub(super) fn post(&self, message: ToWorker) {
        if let Some(worker) = self.worker() {
            worker.post(message);
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(worker) = self.worker() else { return };
        // A worker that is still loading has not heard of the job, and is free for the next.
        if let Some(backlog) = &mut *worker.backlog.borrow_mut() {
            backlog.clear();
            worker.state.replace(State::Idle);
            return;
        }
        worker.post(ToWorker::Cancel);
        let stuck = self.worker.clone();
        let _deadline = Timeout::new(GRACE_MS, move || {
            if let Some(worker) = stuck.upgrade() {
                worker.retire();
            }
        });
        worker.state.replace(State::Cancelled { _deadline });
    }
}
