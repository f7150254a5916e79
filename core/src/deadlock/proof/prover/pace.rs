//! Lets the prover be written as plain nested loops and still be stepped: it is a future that
//! pauses after each slice of work.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::task::{Context, Poll, Waker};
use core::{future::poll_fn, pin::pin};

/// The work between two pauses.
pub(crate) const SLICE: u64 = 20_000;

#[derive(Debug)]
pub(super) struct Pace {
    /// The work done so far.
    pub(super) work: u64,
    pause_at: u64,
    /// The work at which the present phase must stop searching, if it has such a limit.
    end: Option<u64>,
    /// Set by the driver when it wants whatever there is.
    is_hurried: Arc<AtomicBool>,
}

impl Pace {
    pub(super) const fn new(is_hurried: Arc<AtomicBool>) -> Self {
        Self {
            work: 0,
            pause_at: 0,
            end: None,
            is_hurried,
        }
    }

    /// Begins a phase that may search for `work`.
    pub(super) fn allow(&mut self, work: u64) {
        self.end = Some(self.work + work);
    }

    /// Pauses once for each slice done, and tells whether to go on searching.
    pub(super) async fn breathe(&mut self) -> bool {
        poll_fn(|_| {
            if self.work < self.pause_at {
                let is_over = self.end.is_some_and(|end| self.work >= end);
                return Poll::Ready(!is_over && !self.is_hurried.load(Relaxed));
            }
            self.pause_at += SLICE;
            Poll::Pending
        })
        .await
    }
}

/// Does all of `work`, without its pauses.
pub(super) fn to_the_end<T>(work: impl Future<Output = T>) -> T {
    let (mut work, context) = (pin!(work), &mut Context::from_waker(Waker::noop()));
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(context) {
            return result;
        }
    }
}
