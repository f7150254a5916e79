//! Reading a level from a screenshot or a photo.

mod decode;
mod refusal;

use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use sokoscope_answers::Solve;
use sokoscope_core::level::Cell;
use sokoscope_pictures::{Limits, Picture, PictureError, Placement, Quad, Reading, read_within};

use crate::terminal;
pub use decode::is_picture;
pub use refusal::Refusal;

/// The value of `--corners`.
static CORNERS: OnceLock<Option<Quad>> = OnceLock::new();

pub fn corners(text: &str) -> Result<Quad, &'static str> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f32>> = words.map(|word| word.parse().ok()).collect();
    let points = numbers.as_deref().map(<[f32]>::as_chunks);
    let quad = points.and_then(|(points, rest)| points.try_into().ok().filter(|_| rest.is_empty()));
    (quad.map(Quad).filter(Quad::is_convex)).ok_or(
        "expected four points, clockwise from the top left, such as '90,80 700,60 720,500 70,520'",
    )
}

pub fn place_corners(corners: Option<Quad>) {
    CORNERS.get_or_init(|| corners);
}

/// What a command asks of a reading.
#[derive(Clone, Copy)]
pub struct Terms {
    pub time: Duration,
    pub memory: usize,
    /// Whether the board is to be judged, and so must be beyond doubt.
    pub is_for_verdict: bool,
}

impl Terms {
    /// For a command that only shows the board.
    pub const SHOWING: Self = Self {
        time: Solve::DEFAULT_TIME,
        memory: Solve::DEFAULT_MEGABYTES << 20,
        is_for_verdict: false,
    };
}

/// What was read.
#[derive(Debug)]
pub struct Board {
    pub xsb: String,
    pub doubtful: Vec<Cell>,
    /// Where it lies in the picture, in whole pixels.
    pub corners: [[i32; 2]; 4],
    /// The time that reading took.
    pub spent: Duration,
}

/// The board in a picture. It is also shown, with its doubtful cells, for checking.
pub fn board(name: &str, bytes: &[u8], terms: Terms) -> Result<Board> {
    let begun = Instant::now();
    let (reading, scale) =
        read(bytes, terms, begun).map_err(|error| match error.downcast_ref() {
            Some(PictureError::Stopped) => Refusal::Time(begun.elapsed()).into(),
            Some(PictureError::OutOfMemory) => Refusal::Memory.into(),
            _ => error,
        })?;

    // A level's cells count from its own corner, and the reading's from the grid's.
    let drawn = reading.xsb();
    let top = drawn.lines().take_while(|row| row.is_empty()).count();
    let indents = drawn
        .lines()
        .filter_map(|row| row.find(|symbol| symbol != ' '));
    let left = indents.min().unwrap_or(0);
    let rows = drawn.lines().skip(top);
    let rows: Vec<_> = rows.map(|row| row.get(left..).unwrap_or("")).collect();
    let (mut doubtful, mut names) = (Vec::new(), Vec::new());
    for (cell, label) in reading.doubts() {
        let cell = Cell::new(
            cell.row.saturating_sub(top as u8),
            cell.column.saturating_sub(left as u8),
        );
        doubtful.push(cell);
        names.push(format!("{cell} ({})", label.name()));
    }

    terminal::note(format_args!("Read from {name}:"));
    rows.iter().for_each(terminal::note);
    if !names.is_empty() {
        terminal::note(format_args!("Doubtful: {}", names.join(", ")));
    }
    let board = Board {
        xsb: rows.join("\n"),
        doubtful,
        corners: (reading.outline().0).map(|point| point.map(|at| (at / scale).round() as i32)),
        spent: begun.elapsed(),
    };
    match terms.is_for_verdict && !board.doubtful.is_empty() {
        true => Err(Refusal::Doubt(board).into()),
        false => Ok(board),
    }
}

/// The reading, and the share of the picture's size at which it was made.
fn read(bytes: &[u8], terms: Terms, begun: Instant) -> Result<(Reading, f32)> {
    // A decoder cannot be stopped, so it is left behind on a thread of its own.
    let ((sender, decoded), bytes) = (mpsc::channel(), bytes.to_vec());
    thread::Builder::new()
        .spawn(move || _ = sender.send(decode::pixels(&bytes, terms.memory)))
        .context("cannot start a thread")?;
    let (pixels, scale) = decoded
        .recv_timeout(terms.time)
        .map_err(|error| match error {
            mpsc::RecvTimeoutError::Timeout => PictureError::Stopped.into(),
            mpsc::RecvTimeoutError::Disconnected => anyhow!("the picture is damaged"),
        })??;
    let picture = Picture::owning(pixels.width(), pixels.height(), pixels.into_raw());
    let limits = Limits {
        memory: terms.memory,
        must_stop: &|| begun.elapsed() >= terms.time,
    };
    let placement = CORNERS
        .get()
        .copied()
        .flatten()
        .map(|Quad(corners)| Placement {
            corners: Quad(corners.map(|point| point.map(|at| at * scale))),
            counts: None,
        });
    Ok((read_within(&picture, placement.as_ref(), limits)?, scale))
}
