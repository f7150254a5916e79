//! Reading files, and choosing levels from them.

mod arrivals;
mod several;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs::File, str::FromStr, sync::OnceLock, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use serde::Serialize;
use sokoscope_answers::Record;
use sokoscope_core::format::{
    Collection, Entry, FileError, Legend, MAX_FILE_BYTES, declared_charset,
};

use crate::output::Digest;
use crate::picture::{self, Refusal, Terms};
use crate::{Exit, terminal};
pub use arrivals::as_they_arrive;
pub use several::{each, require_one};

/// The value of `--charset`, which holds for every text that the command reads.
static NAMED_CHARSET: OnceLock<Option<&Encoding>> = OnceLock::new();

/// And that of `--legend`.
static LEGEND: OnceLock<Option<Legend>> = OnceLock::new();

/// A file of levels, or a picture of one.
pub struct Source {
    pub path: PathBuf,
    pub collection: Collection,
    /// Whether its export may take its place: it is SOK text, and no byte of it was lost.
    pub is_rewritable: bool,
    pub digest: Digest,
    pub picture: Option<picture::Board>,
}

impl Source {
    /// The time that its level has had already: that of reading a picture.
    pub fn spent(&self) -> Duration {
        self.picture.as_ref().map_or(Duration::ZERO, |it| it.spent)
    }
}

pub fn charset(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected an encoding such as windows-1252, utf-16le, shift_jis or gbk")
}

pub fn name_charset(charset: Option<&'static Encoding>) {
    NAMED_CHARSET.get_or_init(|| charset);
}

pub fn name_legend(legend: Option<Legend>) {
    LEGEND.get_or_init(|| legend);
}

fn legend() -> Option<&'static Legend> {
    LEGEND.get()?.as_ref()
}

/// The bytes of a file, or of standard input for `-`. It stops reading at the limit.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        let bytes = up_to_limit(source)?;
        ensure!(bytes.len() <= MAX_FILE_BYTES, FileError::TooLarge);
        Ok(bytes)
    };
    read().with_context(|| name(path))
}

/// The bytes that a file may have, and one more if there are so many.
pub fn up_to_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a file, or of standard input for `-`.
pub fn text(path: &Path) -> Result<String> {
    let bytes = read(path)?;
    let decoded = Decoded::new(&bytes);
    refuse_binary(&bytes, &decoded.text).with_context(|| name(path))?;
    decoded.warn(path);
    Ok(decoded.text)
}

struct Decoded {
    text: String,
    /// If bytes were replaced: the encoding, and whether the file declares it.
    loss: Option<(&'static Encoding, bool)>,
}

impl Decoded {
    /// `bytes` in the encoding that they declare, else the named one, else UTF-8.
    fn new(bytes: &[u8]) -> Self {
        let declared = declared_charset(bytes).and_then(|label| charset(label).ok());
        let (text, encoding, is_lossy) = declared.unwrap_or(undeclared_charset()).decode(bytes);
        Self {
            text: text.into(),
            loss: is_lossy.then_some((encoding, declared.is_some())),
        }
    }

    fn warn(&self, path: &Path) {
        if let Some((encoding, is_declared)) = self.loss {
            warn_of_loss(path, encoding, is_declared);
        }
    }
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

/// No `text` has a NUL. Unmarked UTF-16 seems to, with one in most pairs of its `bytes`.
fn refuse_binary(bytes: &[u8], text: &str) -> Result<()> {
    if !text.contains('\0') {
        return Ok(());
    }
    let pairs = bytes.chunks_exact(2);
    let wide = (pairs.clone()).filter(|pair| (pair[0] == 0) != (pair[1] == 0));
    match 2 * wide.count() > pairs.len() {
        true => {
            bail!("this is not plain text; if it is UTF-16, add --charset utf-16le or utf-16be")
        }
        false => bail!("this is not plain text: unpack an archive, and save a document as text"),
    }
}

/// The file at `path`. The `terms` hold if it is a picture.
pub fn source(path: &Path, terms: Terms) -> Result<Source> {
    parse(path, &read(path)?, terms)
}

/// The same for a file that holds `bytes`.
pub fn parse(path: &Path, bytes: &[u8], terms: Terms) -> Result<Source> {
    let parse = || {
        let picture = picture::is_picture(bytes).then(|| picture::board(&name(path), bytes, terms));
        let picture = picture.transpose()?;
        let (collection, is_rewritable) = match &picture {
            Some(board) => (Collection::parse(&board.xsb)?, false),
            None => parse_text(path, bytes)?,
        };
        anyhow::Ok(Source {
            path: path.into(),
            collection,
            is_rewritable,
            digest: Digest::of(bytes),
            picture,
        })
    };
    parse().with_context(|| name(path))
}

/// The levels, and whether their export may take the text's place.
fn parse_text(path: &Path, bytes: &[u8]) -> Result<(Collection, bool)> {
    let decoded = Decoded::new(bytes);
    let (collection, proposal) = sokoscope_answers::read(&decoded.text, legend());
    if collection.is_err() {
        refuse_binary(bytes, &decoded.text).context("no level found")?;
    }
    decoded.warn(path);
    if let Some(proposal) = proposal {
        let (name, line) = (name(path), proposal.line);
        terminal::note(format_args!("A guess at line {line} of {name}:"));
        proposal.xsb.lines().for_each(terminal::note);
    }
    let collection = collection?;
    remark_on(collection.entries());
    let is_sok = !decoded.text.trim_start().starts_with('<') && !collection.is_transcribed();
    Ok((collection, is_sok && decoded.loss.is_none()))
}

/// Says once what was left out in reading any of `entries`.
fn remark_on(entries: &[Entry]) {
    if let Some((entry, remark)) = entries.iter().find_map(|it| Some((it, it.remark()?))) {
        terminal::note(format_args!("note: level {}: {remark}", entry.number()));
    }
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

/// The name of the progress bar for `entry`, which is one of `batch`.
pub fn label(entry: &Entry, batch: &[Entry]) -> String {
    let last = batch.last().unwrap_or(entry).number();
    format!("Level {}/{last}", entry.number())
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

/// A line of JSON about one of several files.
#[derive(Serialize)]
struct InFile {
    file: String,
    #[serde(flatten)]
    record: Record,
}

/// The chosen entries of each file. A bad file is reported, marks `exit`, and stops no other.
pub fn select_each<'a>(
    paths: &'a [PathBuf],
    levels: Option<Levels>,
    terms: Terms,
    json: bool,
    exit: &mut Exit,
) -> Vec<(&'a Path, Vec<Entry>)> {
    let entries = |path| -> Result<Vec<Entry>> {
        Ok(select(&source(path, terms)?.collection, levels)
            .with_context(|| name(path))?
            .to_vec())
    };
    let mut files = Vec::new();
    for path in paths.iter().map(PathBuf::as_path) {
        match entries(path) {
            Ok(entries) => files.push((path, entries)),
            Err(error) => {
                let file = name(path);
                let reported = Refusal::report(error, json, |record| InFile { file, record });
                *exit = reported.unwrap_or_else(Exit::of_error).max(*exit);
            }
        }
    }
    files
}
