//! Giving freed memory back to the operating system.
//!
//! A long search drops and regrows its stores many times. glibc keeps the freed pages, in pieces
//! that later stores may not fit, and the process would grow far past `--memory`.

use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A search allocates little in this time, and most levels are solved before the first trim.
const PERIOD: Duration = Duration::from_secs(1);

/// Trims the heap at intervals, whichever thread asks. One trim serves them all.
pub struct Trimmer {
    last: Mutex<Instant>,
}

impl Trimmer {
    pub fn start() -> Self {
        let last = Mutex::new(Instant::now());
        Self { last }
    }

    pub fn trim_if_due(&self) {
        if let Ok(mut last) = self.last.try_lock()
            && last.elapsed() >= PERIOD
        {
            trim();
            *last = Instant::now();
        }
    }
}

#[allow(unsafe_code, reason = "the standard library cannot trim the heap")]
fn trim() {
    // SAFETY: it takes no pointer, locks what it works on, and touches only free memory.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
