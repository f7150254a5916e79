//! Reading XSB and SOK: find the boards, then share out the text between them.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::{iter, ops::Range};

use super::entry::label;
use super::gap::{self, Gap};
use super::lines::{Content, Key, Lines, count_ends, is_skipped};
use super::section::Section;
use super::{Collection, Entry, FileError, MAX_LEVELS, board, export, notes, paste, rows};

pub(super) fn read(text: &str) -> Result<Collection, FileError> {
    let mut collection = share_out(&paste::unfence(&paste::unquote(text)))?;
    collection.set_weights_aside();
    Ok(collection)
}

/// The same for text with nothing around its boards.
pub(super) fn share_out(text: &str) -> Result<Collection, FileError> {
    let lines = Lines::new(text);
    let boards = rows::find_boards(lines.clone());
    match boards.len() {
        0 => return Err(rows::diagnose(text)),
        1..=MAX_LEVELS => {}
        _ => return Err(FileError::TooManyLevels),
    }
    let starts = iter::once(0).chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([text.len()]);
    let gaps: Vec<Gap<'_>> = (starts.zip(ends).enumerate())
        .map(|(index, (start, end))| Gap::read(&lines, start..end, index > 0, index < boards.len()))
        .collect();
    let titles_lead = gap::titles_lead(&gaps);

    let mut collection = Collection::default();
    let (mut line, mut counted) = (1, 0);
    for (index, span) in boards.into_iter().enumerate() {
        let (above, below, is_first) = (&gaps[index], &gaps[index + 1], index == 0);
        let lead = above.lead(titles_lead, is_first);
        let mut section = Section::default();
        section.read(lines.within(lead.clone()), Key::Title, !is_first);
        let default_author = section.author.clone();

        // A `::` line among the rows is a note too.
        let among_rows = lines.within(span.clone());
        let skipped = among_rows.filter(|line| line.content == Content::Skipped);
        let own = lines.within(span.end..below.lead(titles_lead, false).start);
        let is_titled = section.title.is_some() || below.titles > 0 && has_title(own.clone());
        let mut name = above.heading.and_then(|heading| label(heading.text));
        let caption = below.caption.filter(|_| !is_titled && name.is_none());
        let caption_start = caption.map(|caption| caption.line_start);
        let own = own.filter(|line| Some(line.span.start) != caption_start);
        section.read(skipped.chain(own), Key::Title, true);

        let is_overruled = is_titled && section.title != name;
        let mut heading = lead.end..span.start;
        if is_first {
            // A last line of the header that names no level may well be the licence.
            let is_doubtful = above.heading.is_some_and(|heading| !heading.is_sure);
            let mut header = 0..lead.start;
            if is_overruled && is_doubtful && lead.is_empty() {
                (header.end, heading.start) = (span.start, span.start);
            }
            collection = read_header(lines.within(header), default_author);
        }
        let mut heading = written(&lines, heading);
        if !is_titled && export::is_untitled(&heading) {
            (name, heading) = (None, String::new());
        }
        let shown = if is_overruled { &heading } else { "" };

        line += count_ends(&text[counted..span.start]);
        counted = span.start;
        collection.push(Entry {
            line,
            board: board_lines(&text[span]),
            title: (section.title.or(name)).or_else(|| label(caption?.text)),
            author: section.author.map(Arc::from).or(collection.author.clone()),
            notes: notes::plain(&[shown, "\n", &section.notes].concat()),
            written_notes: section.notes,
            heading,
            games: section.games,
            ..Entry::default()
        })?;
    }
    Ok(collection)
}

/// An empty collection. The `first_author` above a board is the default if the header has none.
fn read_header(lines: Lines<'_>, first_author: Option<String>) -> Collection {
    let has_title_key = has_title(lines.clone());
    let key = if has_title_key {
        Key::Title
    } else {
        Key::Collection
    };
    let mut section = Section::default();
    section.read(lines, key, false);
    Collection {
        title: section.title,
        has_title_key,
        author: section.author.or(first_author).map(Arc::from),
        notes: notes::plain(&section.notes),
        written_notes: section.notes,
        ..Collection::default()
    }
}

fn has_title(mut lines: Lines<'_>) -> bool {
    lines.any(
        |line| matches!(line.content, Content::Field(Key::Title, title) if label(title).is_some()),
    )
}

fn written(lines: &Lines<'_>, span: Range<usize>) -> String {
    let mut text = String::new();
    lines
        .within(span)
        .for_each(|line| notes::push(&mut text, &line));
    text
}

/// The lines of a board without trailing whitespace. Skipped lines stay as empty ones, so that
/// errors can name their line.
fn board_lines(source: &str) -> String {
    if source.len() > board::MAX_SOURCE {
        return source.into();
    }
    let mut text = String::with_capacity(source.len() + 1);
    for line in source.lines() {
        let row = if is_skipped(line) { "" } else { line };
        text.extend([row.trim_end(), "\n"]);
    }
    text
}
