//! Standard output, standard error and progress bars.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write as _};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::stop;

/// Writes a line of results, at once.
pub fn print(line: impl Display) -> io::Result<()> {
    write(&format!("{line}\n"))
}

/// A closed pipe is no error, so that the command still comes to its own exit status.
fn write(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            stop::close_pipe();
            Ok(())
        }
        result => result,
    }
}

/// Writes `value` as one line of JSON.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(safe(&serde_json::to_string(value)?))
}

/// Writes a remark to standard error.
pub fn note(message: impl Display) {
    // There is nowhere left to report a failure to write this.
    _ = writeln!(io::stderr(), "{}", safe(&message.to_string()));
}

pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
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

/// Writes a file's content: exactly when redirected, and made [`safe`] on a terminal.
pub fn print_file(text: &str) -> io::Result<()> {
    if io::stdout().is_terminal() {
        text.lines().map(safe).try_for_each(print)
    } else {
        write(text)
    }
}
