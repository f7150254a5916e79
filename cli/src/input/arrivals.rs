//! Levels from a pipe, as they arrive.
//!
//! A title may follow its board after a blank line, so the text alone cannot tell a writer who
//! awaits an answer from a file that goes on. A pause tells them apart.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Context, Result, ensure};
use encoding_rs::Decoder;
use same_file::Handle;
use sokoscope_core::format::{Entry, FileError, MAX_FILE_BYTES, Stream};

use super::Levels;
use crate::{picture, stop};

/// A silence that no copy of a file makes, and that a program has to sit through only once.
const PAUSE: Duration = Duration::from_millis(250);
/// How long a writer who never pauses is listened to before it gets answers.
const LONGEST_TURN: Duration = Duration::from_secs(1);
/// How much is read ahead of the answers once they have begun: too little for 100,000 levels.
const MOST_AHEAD: usize = 512 << 10;
/// What a pipe holds.
const CHUNK: usize = 64 << 10;

/// Calls `answer` with the chosen levels of `path`: once for a file, and for a pipe whenever some
/// have arrived.
pub fn as_they_arrive(
    path: &Path,
    levels: Option<Levels>,
    mut answer: impl FnMut(&[Entry]) -> Result<()>,
) -> Result<()> {
    let is_file = || Ok::<_, io::Error>(Handle::stdin()?.as_file().metadata()?.is_file());
    if path != Path::new("-") || is_file().unwrap_or(false) {
        return answer(super::select(&super::collection(path)?, levels)?);
    }
    let (mut pipe, mut count) = (Pipe::open(path), 0);
    let Levels { first, last } = levels.unwrap_or(Levels::ALL);
    while !pipe.has_ended && count < last {
        let mut entries = pipe.next()?;
        count += entries.len();
        entries.retain(|entry| (first..=last).contains(&entry.number()));
        if !entries.is_empty() {
            answer(&entries)?;
        }
        if !pipe.has_ended && count < last && !stop::may_go_on() {
            return Ok(());
        }
    }
    super::require_level(first, count)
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
            has_ended: false,
        }
    }

    /// The levels that the writer's next turn completes.
    fn next(&mut self) -> Result<Vec<Entry>> {
        let path = self.path;
        let name = || super::name(path);
        let has_paused = self.listen().with_context(name)?;
        match &self.opening {
            Some(bytes) if self.has_ended => {
                return Ok(super::parse(self.path, bytes)?.collection.entries().into());
            }
            Some(bytes) if picture::format(bytes).is_some() => return Ok(Vec::new()),
            _ => {}
        }
        let is_waiting = has_paused && self.stream.is_at_blank_line();
        let entries = match self.has_ended {
            true => self.stream.finish(),
            false => self.stream.arrived(is_waiting),
        };
        let entries = entries.with_context(name)?;
        if !entries.is_empty() {
            self.opening = None;
            if is_waiting {
                self.patience = Duration::ZERO;
            }
            if self.is_lossy && !mem::replace(&mut self.has_warned, true) {
                let encoding = self.decoder.encoding();
                super::warn_of_loss(path, encoding, encoding != super::undeclared_charset());
            }
        }
        Ok(entries)
    }

    /// Takes in one turn of the writer, and tells whether it ended in a pause.
    fn listen(&mut self) -> Result<bool> {
        let (mut start, mut length) = (None, 0);
        loop {
            let patience = if self.is_silent { PAUSE } else { self.patience };
            match self.chunks.recv_timeout(patience) {
                Ok(chunk) => {
                    let chunk = chunk?;
                    self.is_silent = false;
                    self.take_in(&chunk)?;
                    length += chunk.len();
                    let is_long = start.get_or_insert_with(Instant::now).elapsed() > LONGEST_TURN;
                    if is_long || self.opening.is_none() && length >= MOST_AHEAD {
                        return Ok(false);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {
                    if !mem::replace(&mut self.is_silent, true) || stop::is_interrupted() {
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
            ensure!(bytes.len() <= MAX_FILE_BYTES, FileError::TooLarge);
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
