//! Solving one level in a process of its own, so that the system can say what it used.

use std::env;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use sokoscope_core::format::{Collection, Entry};
use sokoscope_core::level::Level;
use wait4::Wait4;

use crate::race::Task;
use crate::record::Record;

const MEGABYTE: usize = 1 << 20;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// User and system seconds, start-up included.
    pub cpu: f64,
    /// The peak resident size.
    pub mb: f64,
}

/// Runs `task` on `level`, which stands for `entry`.
pub fn run(task: &Task, entry: &Entry, level: &Level) -> Result<(Record, Usage)> {
    let options = &task.options;
    let mut child = Command::new(env::current_exe()?)
        .args(["solve", "-", "--json"])
        .args(["--goal", options.goal.name()])
        .args(["--search", options.method.name()])
        .args(["--deadlocks", &options.detectors.to_string()])
        .args(["--time", &task.time.as_secs_f64().to_string()])
        .args(["--memory", &(options.memory / MEGABYTE).to_string()])
        .args(["--threads", &task.threads.to_string()])
        .args(["--optimize", &task.optimize.as_secs_f64().to_string()])
        .args(["--prefer", task.prefer.name()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("cannot start a solver process")?;

    let file = Collection::new(None, [Entry::new(level, None, None)]).to_sok();
    child
        .stdin
        .take()
        .context("no pipe")?
        .write_all(file.as_bytes())?;
    let (mut output, mut errors) = (String::new(), String::new());
    child
        .stdout
        .take()
        .context("no pipe")?
        .read_to_string(&mut output)?;
    child
        .stderr
        .take()
        .context("no pipe")?
        .read_to_string(&mut errors)?;
    let end = child.wait4()?;

    let record = serde_json::from_str(&output).ok().with_context(|| {
        format!(
            "level {}: the solver died ({}) {errors}",
            entry.number(),
            end.status
        )
    })?;
    let record = Record {
        level: entry.number(),
        title: entry.title().map(String::from),
        ..record
    };
    let usage = Usage {
        cpu: (end.rusage.utime + end.rusage.stime).as_secs_f64(),
        mb: end.rusage.maxrss as f64 / MEGABYTE as f64,
    };
    Ok((record, usage))
}
