//! Levels side by side. The threads last only for the call, so the process may fork afterwards.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{sync::OnceLock, thread};

use pyo3::PyResult;
use sokoscope_answers::{Job, json::Call};

/// Between two looks for Ctrl-C. Each takes the GIL, for which it may have to wait 5 ms.
const SIGNAL_PERIOD: Duration = Duration::from_millis(100);

/// The answers of `count` calls, in order. `check_signals` runs on the calling thread, and its error
/// ends them all.
pub fn answer(
    count: usize,
    most_threads: Option<usize>,
    start: impl Fn(usize) -> Call + Sync,
    check_signals: impl Fn() -> PyResult<()>,
) -> PyResult<Vec<String>> {
    let answers = vec![OnceLock::new(); count];
    let (next, is_stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work = |goes_on: &mut dyn FnMut() -> bool| {
        while goes_on() {
            let index = next.fetch_add(1, Relaxed);
            let Some(answer) = answers.get(index) else {
                return;
            };
            let begun = Instant::now();
            _ = answer.set(start(index).run(|| begun.elapsed(), &mut *goes_on));
        }
    };
    let (mut signals, mut checked) = (Ok(()), Instant::now());
    let mut watch = || {
        if signals.is_ok() && checked.elapsed() >= SIGNAL_PERIOD {
            (signals, checked) = (check_signals(), Instant::now());
            is_stopped.store(signals.is_err(), Relaxed);
        }
        signals.is_ok()
    };
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last of the other threads has ended.
        let (alive, others) = mpsc::channel::<()>();
        for _ in 1..threads(most_threads, count) {
            let alive = alive.clone();
            scope.spawn(|| {
                work(&mut || !is_stopped.load(Relaxed));
                drop(alive);
            });
        }
        drop(alive);
        work(&mut watch);
        while others.recv_timeout(SIGNAL_PERIOD) == Err(RecvTimeoutError::Timeout) {
            watch();
        }
    });
    signals.map(|()| answers.into_iter().flat_map(OnceLock::into_inner).collect())
}

fn threads(most: Option<usize>, levels: usize) -> usize {
    match most.map_or(levels, |most| most.min(levels)) {
        // Counting the cores takes as long as a small level does.
        ..=1 => 1,
        most => thread::available_parallelism().map_or(1, |cores| most.min(cores.get())),
    }
}
