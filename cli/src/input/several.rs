//! Several files, one after another.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::{Exit, stop, terminal};

/// Runs `work` on each file. Among several, the results say which file they are of, and a bad file
/// stops no other.
pub fn each(
    paths: &[PathBuf],
    json: bool,
    mut work: impl FnMut(&Path) -> Result<Exit>,
) -> Result<Exit> {
    if let [path] = paths {
        return work(path);
    }
    let mut exit = Exit::Success;
    for (index, path) in paths.iter().enumerate().take_while(|_| stop::may_go_on()) {
        let name = super::name(path);
        if !json {
            let gap = if index == 0 { "" } else { "\n" };
            terminal::print(format_args!("{gap}{}:", terminal::safe(&name)))?;
        }
        terminal::speak_of(name);
        exit = exit.max(work(path).unwrap_or_else(Exit::of_error));
    }
    Ok(exit)
}

/// Refuses several files where `-o` is to write the levels of one.
pub fn require_one(paths: &[PathBuf], output: Option<&Path>) -> Result<()> {
    ensure!(
        paths.len() == 1 || output.is_none(),
        "-o writes the levels of one file: join the files first, with sokoban export FILE... -o ALL"
    );
    Ok(())
}
