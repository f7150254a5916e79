//! Time limits, and the bars that show them.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use indicatif::ProgressBar;

use crate::{stop, terminal};

/// A time limit, which Ctrl-C brings forward, and the bar that shows how much of it is spent.
pub struct Clock {
    start: Instant,
    /// Present if the limit is on CPU time.
    cpu_start: Option<ProcessTime>,
    limit: Duration,
    bar: ProgressBar,
}

impl Clock {
    const BAR_STEPS: f64 = 1000.0;

    pub fn start(label: &str, limit: Duration) -> Self {
        Self {
            start: Instant::now(),
            cpu_start: None,
            limit,
            bar: terminal::progress(label, Self::BAR_STEPS as u64),
        }
    }

    /// Makes the limit one on the CPU time of all threads.
    pub fn counting_cpu(self, counts_cpu: bool) -> Self {
        let cpu_start = counts_cpu.then(ProcessTime::now);
        Self { cpu_start, ..self }
    }

    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    pub fn is_over(&self) -> bool {
        let cpu = self.cpu_start.map(|start| start.elapsed());
        cpu.unwrap_or_else(|| self.start.elapsed()) >= self.limit || stop::is_interrupted()
    }

    pub fn show(&self, detail: impl FnOnce() -> String) {
        if !self.bar.is_hidden() {
            let elapsed = self.start.elapsed();
            let spent = elapsed.div_duration_f64(self.limit);
            self.bar.set_position((spent * Self::BAR_STEPS) as u64);
            self.bar
                .set_message(format!("{:.1} s, {}", elapsed.as_secs_f64(), detail()));
        }
    }
}
