//! The workers: started when needed, reused while small, and replaced when they crash or hang.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use sokoscope_worker::protocol::{ToPage, ToWorker, decode, encode};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{Event, MessageEvent, Url, WorkerOptions, WorkerType};

use super::Update;
use crate::{browser, notice};

/// A worker's memory never shrinks, so one that has grown past this is let go.
const MOST_IDLE_BYTES: usize = 96 << 20;
const MOST_IDLE_WORKERS: usize = 8;
/// How long a cancelled job may take to end before its worker is stopped by force.
const GRACE_MS: u32 = 1000;
/// How long a worker may take to load. It doubles after each that took longer, for a slow network.
const FIRST_START_PATIENCE_MS: u32 = 15_000;
const CRASHED: &str = "A background worker crashed or could not start, perhaps for lack of memory \
    or of a network. A new one takes its place, so you can try again.";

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
    module: &'static str,
    state: RefCell<State>,
    /// The messages held back until the worker is ready for them.
    backlog: RefCell<Option<Vec<ToWorker>>>,
    _start_deadline: Timeout,
    _listeners: [EventListener; 2],
}

thread_local! {
    /// The only owner of each worker.
    static WORKERS: RefCell<Vec<Rc<Worker>>> = RefCell::default();
    static START_PATIENCE_MS: Cell<u32> = const { Cell::new(FIRST_START_PATIENCE_MS) };
}

impl Worker {
    fn spawn(module: &'static str) -> Result<Rc<Self>, JsValue> {
        let page = browser::window().location().href()?;
        let release = Url::new_with_base(&browser::asset_url(""), &page)?.href();
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(&format!("{release}js/{module}.js"));
        let mut script = release + "js/start-worker.js";
        // To a sandboxed frame every script is foreign, and a worker may only import such a one.
        if browser::window().origin() == "null" {
            let source = js_sys::encode_uri_component(&format!("import {script:?}"));
            script = format!("data:text/javascript,{}", String::from(source));
        }
        let thread = web_sys::Worker::new_with_options(&script, &options)?;
        Ok(Rc::new_cyclic(|weak: &Weak<Self>| {
            let (starter, patience) = (weak.clone(), START_PATIENCE_MS.get());
            let _start_deadline = Timeout::new(patience, move || {
                if let Some(worker) = starter.upgrade().filter(|worker| worker.is_loading()) {
                    START_PATIENCE_MS.set(patience.saturating_mul(2));
                    worker.fail();
                }
            });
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
                module,
                state: RefCell::new(State::Idle),
                backlog: RefCell::new(Some(Vec::new())),
                _start_deadline,
            }
        }))
    }

    fn is_loading(&self) -> bool {
        self.backlog.borrow().is_some()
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
            ToPage::Withdrawal(start) => notice::withdraw(&start),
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
        self.fail();
    }

    fn fail(&self) {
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
    /// Reports a worker that the browser refused, once the caller holds the lease.
    _refusal: Option<Timeout>,
}

impl Lease {
    pub(super) fn new(module: &'static str, listener: Listener) -> Self {
        let worker = WORKERS.with_borrow_mut(|all| {
            let suits = |worker: &&Rc<Worker>| worker.module == module && worker.is_idle();
            let idle = all.iter().find(suits).cloned();
            idle.or_else(|| {
                Worker::spawn(module)
                    .ok()
                    .inspect(|new| all.push(new.clone()))
            })
        });
        if let Some(worker) = &worker {
            worker.state.replace(State::Busy(listener.clone()));
        }
        let refused = listener.clone();
        let refuse = move || {
            notice::error(CRASHED);
            refused(Update::Failed);
        };
        Self {
            worker: worker.as_ref().map(Rc::downgrade).unwrap_or_default(),
            listener,
            _refusal: worker.is_none().then(|| Timeout::new(0, refuse)),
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
