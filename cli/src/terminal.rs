//! Standard output, standard error and progress bars.

use std::borrow::Cow;
use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write as _};
use std::sync::{LazyLock, RwLock};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::stop;

/// Asked before the first write, since a terminal that has closed no longer says that it is one.
static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

/// Takes note of where the results go. Call it first.
pub fn open() {
    LazyLock::force(&IS_TERMINAL);
}

/// Among several files, the one that results and errors are about.
static FILE: RwLock<Option<String>> = RwLock::new(None);

/// Makes each line of JSON, and each error, name this file.
pub fn speak_of(file: String) {
    _ = FILE.write().map(|mut current| *current = Some(file));
}

fn file() -> Option<String> {
    FILE.read().ok()?.clone()
}

/// Writes a line of results, at once.
pub fn print(line: impl Display) -> io::Result<()> {
    write(&format!("{line}\n"))
}

/// A closed pipe or terminal is no error, so that the command still comes to its own exit status.
fn write(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe || *IS_TERMINAL => {
            stop::close_pipe();
            Ok(())
        }
        result => result,
    }
}

/// Writes `value` as one line of JSON.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_string(value)?;
    if let Some(file) = file() {
        line.insert_str(1, &format!("\"file\":{},", serde_json::to_string(&file)?));
    }
    // JSON has spelt out the controls below the space already.
    if line.bytes().max() > Some(b'~') {
        line = safe(&line);
    }
    line.push('\n');
    write(&line)
}

/// Writes a remark to standard error.
pub fn note(message: impl Display) {
    // There is nowhere left to report a failure to write this.
    _ = writeln!(io::stderr(), "{}", safe(&message.to_string()));
}

pub fn error(message: impl Display) {
    let message = message.to_string();
    match file().filter(|file| !message.starts_with(&format!("{file}: "))) {
        Some(file) => note(format_args!("error: {file}: {message}")),
        None => note(format_args!("error: {message}")),
    }
}

/// `text` with whatever would command a terminal, or reorder its line, spelt as JSON spells it.
pub fn safe(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if symbol.is_control()
            || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            _ = write!(shown, "\\u{:04x}", u32::from(symbol));
        } else {
            shown.push(symbol);
        }
    }
    shown
}

/// A bar of `length` steps on standard error, if that is a terminal. Dropping it clears it.
pub fn progress(label: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {wide_msg}")
        .expect("the template is valid")
        .progress_chars("=> ");
    ProgressBar::new(length)
        .with_style(style)
        .with_prefix(safe(label))
        .with_finish(ProgressFinish::AndClear)
}

/// A count with its noun: `1 push`, `2 pushes`.
pub fn count(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A file's content as it may be sent: [`safe`] for a terminal, and otherwise exact.
pub fn content(text: &str, is_for_terminal: bool) -> Cow<'_, str> {
    match is_for_terminal {
        true => text.lines().map(|line| safe(line) + "\n").collect(),
        false => text.into(),
    }
}

/// Writes a file's [`content`].
pub fn print_file(text: &str) -> io::Result<()> {
    write(&content(text, *IS_TERMINAL))
}
