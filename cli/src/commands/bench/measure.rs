//! Solving one level in a process of its own, so that the system can say what it used.
//!
//! The level goes to the child's standard input as one line. That pipe then stays open, and the
//! child exits when it closes, so no way of ending the parent leaves a search running.
//!
//! Linux counts the parent's peak memory as the child's too, so there the child reports its own, on
//! a line after its result.

use std::io::{self, Read, Write};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{env, fs, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use sokoscope_core::format::{Collection, Entry};
use sokoscope_core::level::Level;
use wait4::Wait4;

use crate::race::Task;
use crate::record::Record;
use crate::{Exit, commands::solve::solve, stop, terminal};

const MEGABYTE: usize = 1 << 20;
/// How long the parent waits between two looks for an interrupt.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// User and system seconds, start-up included.
    pub cpu: f64,
    /// The peak resident size.
    pub mb: f64,
}

/// Runs `task` on `level`, which stands for `entry`. An interrupted run measures nothing.
pub fn run(task: &Task, entry: &Entry, level: &Level) -> Result<Option<(Record, Usage)>> {
    let options = &task.options;
    let rules = task.rules_file.as_deref();
    ensure!(
        rules.is_none_or(|path| path.is_file()),
        "bench reads --rules anew for each level, so it needs a plain file"
    );
    let mut child = Command::new(env::current_exe()?)
        .args(["solve", "-", "--for-bench"])
        .args(["--goal", options.goal.name()])
        .args(["--search", options.method.name()])
        .args(["--heuristic", options.heuristic.name()])
        .args(rules.iter().flat_map(|&path| ["--rules".as_ref(), path]))
        .args(["--deadlocks", &options.detectors.to_string()])
        .args(["--time", &task.time.as_secs_f64().to_string()])
        .args(task.counts_cpu.then_some("--cpu-time"))
        .args(["--memory", &(options.memory / MEGABYTE).to_string()])
        .args(["--threads", &task.threads.to_string()])
        .args([
            "--optimize",
            &options
                .optimize
                .unwrap_or_default()
                .as_secs_f64()
                .to_string(),
        ])
        .args(["--prefer", options.prefer.name()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("cannot start a solver process")?;

    let pipes = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .zip(child.stderr.take());
    let ((mut lifeline, stdout), stderr) = pipes.context("no pipe")?;
    // A child that has died already is reported below.
    _ = writeln!(lifeline, "{}", level.xsb(level.start()).replace('\n', "|"));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (output, errors) = (io::read_to_string(stdout), io::read_to_string(stderr));
        sender.send((output.unwrap_or_default(), errors.unwrap_or_default()))
    });
    let (output, errors) = loop {
        match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) if !stop::is_interrupted() => {}
            result => break result.unwrap_or_default(),
        }
    };
    drop(lifeline);
    let end = child.wait4()?;
    if stop::is_interrupted() {
        return Ok(None);
    }

    let (result, own_peak) = output.split_once('\n').unwrap_or_default();
    let peak = own_peak.trim().parse().unwrap_or(end.rusage.maxrss);
    let record = serde_json::from_str(result).ok().with_context(|| {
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
        mb: peak as f64 / MEGABYTE as f64,
    };
    Ok(Some((record, usage)))
}

/// The child's side of [`run`].
pub fn serve(task: &Task) -> Result<Exit> {
    let mut board = String::new();
    io::stdin().read_line(&mut board)?;
    thread::spawn(|| {
        _ = io::stdin().read(&mut [0]);
        process::exit(Exit::Unsolved as i32);
    });
    let collection = Collection::parse(&board)?;
    let record = solve(task, &collection.entries()[0], &[], Duration::ZERO);
    terminal::print_json(&record)?;
    own_peak().map_or(Ok(()), terminal::print)?;
    Ok(record.status.into())
}

/// The peak resident bytes of this program alone, where the system tells them.
fn own_peak() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let (_, kilobytes) = status.split_once("VmHWM:")?;
    Some(kilobytes.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
