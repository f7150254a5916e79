//! Reading files, and choosing levels from them.

mod arrivals;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs::File, str::FromStr, sync::OnceLock};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use sokoscope_core::format::{Collection, Entry, FileError, MAX_FILE_BYTES, declared_charset};

use crate::{Exit, picture, terminal};
pub use arrivals::as_they_arrive;

/// The value of `--charset`, which holds for every text that the command reads.
static NAMED_CHARSET: OnceLock<Option<&Encoding>> = OnceLock::new();

/// A file of levels, or a picture of one.
pub struct Source {
    pub path: PathBuf,
    pub collection: Collection,
    /// Whether its export may take its place: it is SOK text, and no byte of it was lost.
    pub is_rewritable: bool,
}

pub fn charset(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected an encoding such as windows-1252, utf-16le, shift_jis or gbk")
}

pub fn name_charset(charset: Option<&'static Encoding>) {
    NAMED_CHARSET.get_or_init(|| charset);
}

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

/// The text of a file, or of standard input for `-`.
pub fn text(path: &Path) -> Result<String> {
    let (text, _) = decode(path, &read(path)?);
    refuse_binary(path, &text)?;
    Ok(text)
}

/// `bytes` in the encoding that they declare, else the named one, else UTF-8; and whether any
/// were replaced, of which it warns.
fn decode(path: &Path, bytes: &[u8]) -> (String, bool) {
    let declared = declared_charset(bytes).and_then(|label| charset(label).ok());
    let (text, encoding, is_lossy) = declared.unwrap_or(undeclared_charset()).decode(bytes);
    if is_lossy {
        warn_of_loss(path, encoding, declared.is_some());
    }
    (text.into(), is_lossy)
}

fn undeclared_charset() -> &'static Encoding {
    NAMED_CHARSET.get().copied().flatten().unwrap_or(UTF_8)
}

fn warn_of_loss(path: &Path, encoding: &'static Encoding, is_declared: bool) {
    let remedy = match is_declared {
        true => "The file declares that encoding: correct it, or remove it and use --charset",
        false => "Name the file's encoding with --charset, such as windows-1252 or shift_jis",
    };
    terminal::note(format_args!(
        "warning: {}: bytes that are not {} were replaced by \u{fffd}. {remedy}",
        name(path),
        encoding.name()
    ));
}

/// Unmarked UTF-16 is valid UTF-8, with a NUL in every other place.
fn refuse_binary(path: &Path, text: &str) -> Result<()> {
    ensure!(
        !text.contains('\0'),
        "{}: this is not plain text; if it is UTF-16, add --charset utf-16le or utf-16be",
        name(path)
    );
    Ok(())
}

pub fn source(path: &Path) -> Result<Source> {
    parse(path, &read(path)?)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Source> {
    let (text, is_lossy) = match picture::format(bytes) {
        Some(format) => {
            let board = picture::board(&name(path), bytes, format);
            (board.with_context(|| name(path))?, true)
        }
        None => decode(path, bytes),
    };
    let collection = Collection::parse(&text).or_else(|error| {
        refuse_binary(path, &text).context("no level found")?;
        Err(error).with_context(|| name(path))
    })?;
    Ok(Source {
        path: path.into(),
        collection,
        is_rewritable: !is_lossy && !text.trim_start().starts_with('<'),
    })
}

pub fn collection(path: &Path) -> Result<Collection> {
    Ok(source(path)?.collection)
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

impl Levels {
    const ALL: Self = Self {
        first: 1,
        last: usize::MAX,
    };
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
    let Levels { first, last } = levels.unwrap_or(Levels::ALL);
    require_level(first, entries.len())?;
    Ok(&entries[first - 1..last.min(entries.len())])
}

fn require_level(number: usize, count: usize) -> Result<()> {
    let levels = terminal::count(count, "level", "levels");
    ensure!(
        number <= count,
        "there is no level {number}: the file has {levels}"
    );
    Ok(())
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
