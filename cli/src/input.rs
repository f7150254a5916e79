//! Reading files, and choosing levels from them.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs::File, str::FromStr};

use anyhow::{Context, Result, bail, ensure};
use sokoscope_core::format::{Collection, Entry, FileError, MAX_FILE_BYTES};

use crate::{Exit, terminal};

/// The bytes of a file, or of standard input for `-`. It stops reading at the limit.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        source
            .take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_FILE_BYTES, FileError::TooLarge);
        Ok(bytes)
    };
    read().with_context(|| name(path))
}

pub fn collection(path: &Path) -> Result<Collection> {
    Collection::from_bytes(&read(path)?).with_context(|| name(path))
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".into(),
        _ => path.display().to_string(),
    }
}

/// `Level 3`, and the title if it says more than that.
pub fn heading(entry: &Entry) -> String {
    let number = entry.number();
    match entry.title().filter(|title| title.parse() != Ok(number)) {
        Some(title) => format!("Level {number} ({})", terminal::safe(title)),
        None => format!("Level {number}"),
    }
}

/// The value of `--level`.
#[derive(Clone, Copy)]
pub struct Levels {
    first: usize,
    last: usize,
}

impl FromStr for Levels {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if 0 < first && first <= last => Ok(Self { first, last }),
            _ => Err("expected a number from 1, or a range such as 3-7"),
        }
    }
}

/// The chosen entries; all of them without a choice. A range may run past the end.
pub fn select(collection: &Collection, levels: Option<Levels>) -> Result<&[Entry]> {
    let entries = collection.entries();
    let Some(Levels { first, last }) = levels else {
        return Ok(entries);
    };
    ensure!(
        first <= entries.len(),
        "there is no level {first}: the file has {}",
        terminal::count(entries.len(), "level", "levels")
    );
    Ok(&entries[first - 1..last.min(entries.len())])
}

/// The one entry to which moves belong.
pub fn only(entries: &[Entry]) -> Result<&Entry> {
    match entries {
        [entry] => Ok(entry),
        _ => bail!(
            "the moves need one level, and there are {}: choose it with --level N",
            entries.len()
        ),
    }
}

/// The chosen entries of each file. A bad file is reported, marks `exit`, and stops no other.
pub fn select_each<'a>(
    paths: &'a [PathBuf],
    levels: Option<Levels>,
    exit: &mut Exit,
) -> Vec<(&'a Path, Vec<Entry>)> {
    let entries = |path| -> Result<Vec<Entry>> {
        Ok(select(&collection(path)?, levels)
            .with_context(|| name(path))?
            .to_vec())
    };
    let mut files = Vec::new();
    for path in paths.iter().map(PathBuf::as_path) {
        match entries(path) {
            Ok(entries) => files.push((path, entries)),
            Err(error) => {
                terminal::error(format_args!("{error:#}"));
                *exit = Exit::BadInput;
            }
        }
    }
    files
}

/// The text of a UTF-8 file, or of standard input for `-`.
pub fn text(path: &Path) -> Result<String> {
    let bytes = read(path)?;
    ensure!(
        !bytes.contains(&0),
        "{}: not UTF-8 text; save it as UTF-8",
        name(path)
    );
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_start_matches('\u{feff}').into())
}
