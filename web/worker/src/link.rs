//! What a running job has of the outside world: the page and a clock.

use std::cell::{Cell, RefCell};
use std::future::{pending, poll_fn};
use std::marker::PhantomData;
use std::rc::Rc;
use std::task::Poll;

use futures_channel::mpsc::UnboundedReceiver;
use futures_util::{FutureExt, StreamExt, task::AtomicWaker};
use js_sys::Promise;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageChannel, Performance};

use crate::Job;
use crate::protocol::{ToPage, decode, encode};
use crate::serve::{post, scope};

/// The work between two looks at the clock: about a millisecond's.
const SLICE: u64 = 100_000;
/// The seconds between two looks at the page's messages.
const BREATH: f64 = 0.025;
/// The seconds between two progress reports.
const BURST: f64 = 0.1;

/// A stopwatch that the page can pause.
pub(crate) struct Clock {
    performance: Performance,
    /// When it would have started, had it never been paused.
    origin: Cell<f64>,
    paused_at: Cell<Option<f64>>,
    sleeper: AtomicWaker,
}

impl Clock {
    pub(crate) fn start() -> Self {
        let performance = scope().performance().unwrap_throw();
        Self {
            origin: Cell::new(performance.now()),
            performance,
            paused_at: Cell::new(None),
            sleeper: AtomicWaker::new(),
        }
    }

    pub(crate) fn pause(&self, is_paused: bool) {
        let now = self.performance.now();
        if let Some(since) = self.paused_at.replace(is_paused.then_some(now)) {
            self.origin.set(self.origin.get() + now - since);
        }
        self.sleeper.wake();
    }

    fn seconds(&self) -> f64 {
        (self.performance.now() - self.origin.get()) / 1000.0
    }
}

/// The part of a [`Link`] that is the same for every job.
pub(crate) struct Line {
    inbox: RefCell<UnboundedReceiver<JsValue>>,
    clock: Rc<Clock>,
    /// A message to oneself lets others in first, without the least delay that a timer has.
    echo: MessageChannel,
    last_breath: Cell<f64>,
}

impl Line {
    pub(crate) fn new(inbox: UnboundedReceiver<JsValue>, clock: Rc<Clock>) -> Self {
        Self {
            inbox: RefCell::new(inbox),
            clock,
            echo: MessageChannel::new().unwrap_throw(),
            last_breath: Cell::new(0.0),
        }
    }

    async fn breathe(&self) {
        if self.clock.seconds() < self.last_breath.get() + BREATH {
            return;
        }
        let echo = Promise::new(&mut |resolve, _| self.echo.port1().set_onmessage(Some(&resolve)));
        self.echo
            .port2()
            .post_message(&JsValue::NULL)
            .unwrap_throw();
        JsFuture::from(echo).await.unwrap_throw();
        poll_fn(|context| {
            self.clock.sleeper.register(context.waker());
            self.clock
                .paused_at
                .get()
                .map_or(Poll::Ready(()), |_| Poll::Pending)
        })
        .await;
        self.last_breath.set(self.clock.seconds());
    }

    async fn burst(&self, deadline: f64, step: &mut dyn FnMut(u64) -> bool) -> bool {
        let end = deadline.min(self.clock.seconds() + BURST);
        while step(SLICE) {
            self.breathe().await;
            if self.clock.seconds() >= end {
                return true;
            }
        }
        false
    }
}

/// A job's way to the page.
pub struct Link<J>(Line, PhantomData<J>);

impl<J: Job> Link<J> {
    pub(crate) fn new(line: Line) -> Self {
        Self(line, PhantomData)
    }

    pub fn report(&self, report: &J::Report) {
        post(&ToPage::Report(encode(report)));
    }

    /// Waits for the page's next command.
    pub async fn command(&self) -> J::Command {
        match poll_fn(|context| self.0.inbox.borrow_mut().poll_next_unpin(context)).await {
            Some(command) => decode(command),
            None => pending().await,
        }
    }

    /// The page's next command, if one has come.
    pub fn waiting_command(&self) -> Option<J::Command> {
        self.command().now_or_never()
    }

    /// The time since the job began, pauses aside.
    pub fn seconds(&self) -> f64 {
        self.0.clock.seconds()
    }

    /// Lets the page pause or cancel the job, if it has not had the chance lately.
    pub async fn breathe(&self) {
        self.0.breathe().await;
    }

    /// Hands slices of work to `step` for as long as it returns true, but only until a report is
    /// due or [`seconds`](Self::seconds) reaches `deadline`. Returns whether work is left.
    pub async fn burst(&self, deadline: f64, mut step: impl FnMut(u64) -> bool) -> bool {
        self.0.burst(deadline, &mut step).await
    }
}
