//! Reading XSB and SOK: find the boards, then share out the text between them.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::{mem, ops::Range};

use super::entry::label;
use super::gap::Gap;
use super::lines::{Content, Line, Lines, is_skipped};
use super::{Collection, Entry, FileError, MAX_LEVELS, board};

const MIN_ROWS: usize = 3;

/// Where a board lies in the text.
struct Found {
    line: usize,
    span: Range<usize>,
    rows: usize,
}

pub(super) fn read(text: &str) -> Result<Collection, FileError> {
    let boards = find_boards(text)?;
    let (Some(first), Some(last)) = (boards.first(), boards.last()) else {
        let oversized = Lines::new(text).find(|line| {
            matches!(line.content, Content::Text(row) if is_row(row) && board::is_oversized(row))
        });
        return Err(oversized.map_or(FileError::NoLevel, |line| {
            FileError::OversizedRow(line.number)
        }));
    };
    let mut above = Gap::read(&text[..first.span.start], false, true);
    let mut tail = Gap::read(&text[last.span.end..], true, false);
    let titles_lead = above.first_title.is_some() && tail.first_title.is_none();

    let names_collection = !titles_lead || above.later_title.is_some();
    let title = above.first_title.filter(|_| names_collection);
    let author = above.author_before_title.or(above.author_after_title);
    let mut collection = Collection {
        title: title.or(above.collection).and_then(label),
        author: author.and_then(label).map(Arc::from),
        notes: mem::take(&mut above.notes),
        entries: Vec::with_capacity(boards.len()),
    };

    for (index, found) in boards.iter().enumerate() {
        let mut below = match boards.get(index + 1) {
            Some(next) => Gap::read(&text[found.span.end..next.span.start], true, true),
            None => mem::take(&mut tail),
        };
        let (title, author) = if titles_lead {
            let title = above.later_title.or(above.first_title);
            (
                title,
                below.author_before_title.or(above.author_after_title),
            )
        } else {
            let author = below.author_before_title.or(below.author_after_title);
            (below.first_title, author)
        };
        let author = author.and_then(label).map(Arc::from);
        collection.push(Entry {
            line: found.line,
            board: board_lines(&text[found.span.clone()]),
            title: [title, above.heading, below.caption]
                .into_iter()
                .find_map(|title| label(title?)),
            author: author.or_else(|| collection.author.clone()),
            notes: mem::take(&mut below.notes),
            solutions: mem::take(&mut below.solutions),
            ..Entry::default()
        })?;
        above = below;
    }
    Ok(collection)
}

fn find_boards(text: &str) -> Result<Vec<Found>, FileError> {
    let mut boards = Vec::new();
    // The run of rows from its first possible edge to its last, and the rows seen since it began.
    let mut run: Option<Found> = None;
    let mut rows = 0_usize;
    for Line {
        content,
        number,
        span,
    } in Lines::new(text)
    {
        let (row, is_edge) = match content {
            Content::Text(row) if is_row(row) => (row, board::can_be_edge(row)),
            Content::Text(row) if is_damaged_row(row) => (row, is_wall_with_one_slip(row)),
            _ => {
                boards.extend(run.take().filter(|found| found.rows >= MIN_ROWS));
                if boards.len() > MAX_LEVELS {
                    return Err(FileError::TooManyLevels);
                }
                continue;
            }
        };
        if is_edge && run.is_none() {
            (rows, run) = (
                0,
                Some(Found {
                    line: number,
                    span: span.clone(),
                    rows: 0,
                }),
            );
        }
        rows = rows.saturating_add(board::count_rows(row));
        if let (true, Some(found)) = (is_edge, &mut run) {
            (found.span.end, found.rows) = (span.end, rows);
        }
    }
    boards.extend(run.filter(|found| found.rows >= MIN_ROWS));
    Ok(boards)
}

fn is_row(line: &str) -> bool {
    line.chars().all(board::is_allowed) && !line.ends_with(|symbol: char| symbol.is_ascii_digit())
}

fn is_damaged_row(line: &str) -> bool {
    line.ends_with('#')
        && line
            .trim_start_matches(board::is_indentation)
            .starts_with('#')
}

/// Tells an outer wall with a typing slip, `###x###`, from a heading, `### Intro ###`.
fn is_wall_with_one_slip(line: &str) -> bool {
    let walls = line.trim_start_matches(board::is_indentation);
    walls.trim_matches('#').chars().nth(1).is_none()
}

/// The lines of a board without trailing whitespace. Skipped lines stay as empty ones, so that
/// errors can name their line.
fn board_lines(source: &str) -> String {
    if source.len() > board::MAX_SOURCE {
        return source.into();
    }
    let mut text = String::with_capacity(source.len() + 1);
    for line in source.lines() {
        text.extend([
            if is_skipped(line) {
                ""
            } else {
                line.trim_end()
            },
            "\n",
        ]);
    }
    text
}
