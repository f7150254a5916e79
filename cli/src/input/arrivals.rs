//! Levels from a pipe, as they arrive.
//!
//! A title may follow its board after a blank line, so the text alone cannot tell a writer who
//! awaits an answer from a file that goes on. A pause tells them apart, and a longer one is
//! asked for where a title is to be expected.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Context, Result, bail};
use encoding_rs::Decoder;
use same_file::Handle;
use sokoscope_answers::Unread;
use sokoscope_core::format::{Entry, FileError, MAX_FILE_BYTES, Stream};

use super::Levels;
use crate::picture::{self, Terms};
use crate::{stop, terminal};

/// A silence that no copy of a file makes, and that a program has to sit through only once.
const PAUSE: Duration = Duration::from_millis(250);
/// The silence after which a level is answered without the title that was expected.
const TITLE_PAUSE: Duration = Duration::from_secs(10);
/// How long a writer who never pauses is listened to before it gets answers.
const LONGEST_TURN: Duration = Duration::from_secs(1);
/// How much is read ahead of the answers once they have begun.
const MOST_AHEAD: usize = 512 << 10;
/// What a pipe holds.
const CHUNK: usize = 64 << 10;

/// Calls `answer` with the chosen levels of `path`, and the time that each has had already: once for
/// a file, and for a pipe whenever some have arrived.
pub fn as_they_arrive(
    path: &Path,
    levels: Option<Levels>,
    terms: Terms,
    mut answer: impl FnMut(&[Entry], Duration) -> Result<()>,
) -> Result<()> {
    if path != Path::new("-") || is_file(Handle::stdin()) || super::legend().is_some() {
        let source = super::source(path, terms)?;
        return answer(super::select(&source.collection, levels)?, source.spent());
    }
    let (mut pipe, mut count) = (Pipe::open(path), 0);
    let Levels { first, last } = levels.unwrap_or(Levels::ALL);
    while !pipe.has_ended && count < last {
        let (mut entries, spent) = pipe.next(terms)?;
        count += entries.len();
        entries.retain(|entry| (first..=last).contains(&entry.number()));
        if !entries.is_empty() {
            answer(&entries, spent)?;
        }
        if !pipe.has_ended && count < last && !stop::may_go_on() {
            return Ok(());
        }
    }
    super::require_level(first, count)
}

fn has_too_many(unread: &Unread) -> bool {
    unread.cause == FileError::TooManyLevels
}

fn is_file(handle: io::Result<Handle>) -> bool {
    handle.is_ok_and(|handle| handle.as_file().metadata().is_ok_and(|it| it.is_file()))
}

struct Pipe<'a> {
    path: &'a Path,
    chunks: Receiver<io::Result<Vec<u8>>>,
    /// Every byte, until a level is given out. If the input ends first, it is read as a file is.
    opening: Option<Vec<u8>>,
    decoder: Decoder,
    is_lossy: bool,
    has_warned: bool,
    stream: Stream,
    /// [`PAUSE`], until the writer has been seen to wait for an answer.
    patience: Duration,
    /// Whether nothing has come since the last pause.
    is_silent: bool,
    /// When to give up on the last board's title, while one is expected.
    title_deadline: Option<Instant>,
    has_ended: bool,
}

impl<'a> Pipe<'a> {
    fn open(path: &'a Path) -> Self {
        // A read cannot time out, so a thread does the reading.
        let (sender, chunks) = mpsc::sync_channel(MOST_AHEAD / CHUNK);
        thread::spawn(move || {
            let mut buffer = vec![0; CHUNK];
            loop {
                let chunk = match io::stdin().read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Self {
            path,
            chunks,
            opening: Some(Vec::new()),
            decoder: super::undeclared_charset().new_decoder(),
            is_lossy: false,
            has_warned: false,
            stream: Stream::default(),
            patience: PAUSE,
            is_silent: true,
            title_deadline: None,
            has_ended: false,
        }
    }

    /// The levels that the writer's next turn completes, and the time that each has had.
    fn next(&mut self, terms: Terms) -> Result<(Vec<Entry>, Duration)> {
        let path = self.path;
        let name = || super::name(path);
        let has_paused = self.listen().with_context(name)?;
        match &self.opening {
            Some(bytes) if self.has_ended => match super::parse(path, bytes, terms) {
                Err(error) if error.downcast_ref().is_some_and(has_too_many) => {}
                file => return file.map(|it| (it.collection.entries().into(), it.spent())),
            },
            Some(bytes) if picture::is_picture(bytes) && !self.is_overfull() => {
                return Ok(Default::default());
            }
            _ => {}
        }
        let is_waiting = has_paused && self.stream.is_at_blank_line() && !self.awaits_title();
        let entries = match self.has_ended {
            true => self.stream.finish(),
            false => self.stream.arrived(is_waiting),
        };
        let entries = entries.with_context(name)?;
        if let Some((number, title)) = self.stream.take_late_title() {
            terminal::note(format_args!(
                "note: level {number} was answered before its title came: {title}"
            ));
        }
        if entries.is_empty() && self.is_overfull() {
            bail!("{}: {}", name(), FileError::TooLarge);
        }
        if !entries.is_empty() {
            super::remark_on(&entries);
            self.opening = None;
            if is_waiting {
                self.patience = Duration::ZERO;
            }
            if self.is_lossy && !mem::replace(&mut self.has_warned, true) {
                let encoding = self.decoder.encoding();
                super::warn_of_loss(path, encoding, encoding != super::undeclared_charset());
            }
        }
        Ok((entries, Duration::ZERO))
    }

    /// Whether more has come than a file may hold, and no level has been given out.
    fn is_overfull(&self) -> bool {
        (self.opening.as_ref()).is_some_and(|bytes| bytes.len() > MAX_FILE_BYTES)
    }

    /// Whether a pause at a blank line is no request for an answer, since a title should follow.
    fn awaits_title(&mut self) -> bool {
        if (self.title_deadline.take()).is_some_and(|deadline| deadline <= Instant::now()) {
            return false;
        }
        // No writer awaits an answer that goes into a file.
        let is_unread = self.opening.is_some() && is_file(Handle::stdout());
        let awaits = self.stream.awaits_title(is_unread);
        self.title_deadline = awaits.then(|| Instant::now() + TITLE_PAUSE);
        awaits
    }

    /// Takes in one turn of the writer, and tells whether it ended in a pause.
    fn listen(&mut self) -> Result<bool> {
        let (mut start, mut length) = (None, 0);
        // What cannot be given out is read again after each turn, so the turns grow with it.
        let most = MOST_AHEAD.max(self.stream.held());
        loop {
            let patience = if self.is_silent { PAUSE } else { self.patience };
            match self.chunks.recv_timeout(patience) {
                Ok(chunk) => {
                    let chunk = chunk?;
                    (self.is_silent, self.title_deadline) = (false, None);
                    self.take_in(&chunk)?;
                    length += chunk.len();
                    let is_long = start.get_or_insert_with(Instant::now).elapsed() > LONGEST_TURN;
                    if is_long || self.is_overfull() || self.opening.is_none() && length >= most {
                        return Ok(false);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {
                    let is_due = self.title_deadline.is_some_and(|it| it <= Instant::now());
                    if !mem::replace(&mut self.is_silent, true) || is_due || stop::is_interrupted()
                    {
                        return Ok(true);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => {
                    self.has_ended = true;
                    return self.take_in(&[]).map(|()| false);
                }
            }
        }
    }

    fn take_in(&mut self, chunk: &[u8]) -> Result<()> {
        if let Some(bytes) = &mut self.opening {
            bytes.extend(chunk);
        }
        let room = self.decoder.max_utf8_buffer_length(chunk.len());
        let mut text = String::with_capacity(room.ok_or(FileError::TooLarge)?);
        let (_, _, is_lossy) = self
            .decoder
            .decode_to_string(chunk, &mut text, self.has_ended);
        self.is_lossy |= is_lossy;
        self.stream.push(&text);
        Ok(())
    }
}
