//! Boards as people write them: a line each or as grids, with or without a size line.

use alloc::{collections::BTreeSet, vec::Vec};

use super::error::{Error, excerpt};
use super::{Board, Size};

/// The most boards in a file.
pub(super) const MAX_BOARDS: usize = 100_000;

/// What stands for the blank, beside 0. A mark may be repeated to line up with the numbers.
const BLANK_MARKS: [char; 8] = ['_', '*', '-', '.', 'x', 'X', 'b', 'B'];

/// A board of a file, or why its text is none.
#[derive(Debug)]
pub struct Listed {
    /// Where it starts, from 1.
    pub line: usize,
    /// The board.
    pub board: Result<Board, Error>,
}

/// A line that has something to say.
#[derive(Clone, Copy)]
struct Row<'a> {
    text: &'a str,
    /// From 1.
    line: usize,
    follows_blank: bool,
}

/// The words of a list, however it is punctuated.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;/|[](){}\"'\u{feff}".contains(c))
        .filter(|word| !word.is_empty())
}

fn number(word: &str) -> Result<usize, Error> {
    word.parse().map_err(|_| Error::Unknown {
        text: excerpt(word),
        expected: "a tile number",
    })
}

/// The numbers in a list.
pub(super) fn numbers(text: &str) -> Result<Vec<usize>, Error> {
    words(text).map(number).collect()
}

fn tile(word: &str) -> Result<usize, Error> {
    match word.trim_matches(BLANK_MARKS) {
        "" => Ok(0),
        // Spreadsheets and NumPy write whole numbers with a point.
        _ => number(word.strip_suffix(".0").unwrap_or(word)),
    }
}

/// The lines of `text`, without `#` comments, rules such as `+---+`, fences, and labels such as
/// `Start:`.
fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let mut follows_blank = false;
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).filter_map(move |(whole, line)| {
        let text = whole.split('#').next().unwrap_or(whole).trim();
        let is_rule = text.len() > 2 && text.chars().all(|symbol| "+-=|".contains(symbol));
        if words(text).next().is_none() || text.ends_with(':') || text.starts_with("```") {
            follows_blank |= !whole.trim_start().starts_with('#');
        } else if !is_rule {
            let follows_blank = core::mem::take(&mut follows_blank);
            return Some(Row {
                text,
                line,
                follows_blank,
            });
        }
        None
    })
}

/// `rows` without the lines of prose that title a grid. In a list, such a line is a bad board.
fn without_titles<'a>(mut rows: Vec<Row<'a>>, size: Option<Size>) -> Vec<Row<'a>> {
    let (mut below, mut is_title) = (None::<Row<'a>>, false);
    rows.reverse();
    rows.retain(|row| {
        if !row.is_prose() {
            below = Some(*row);
        } else if let Some(below) = below.take() {
            is_title = !below.is_board(size);
        }
        !(row.is_prose() && is_title)
    });
    rows.reverse();
    rows
}

impl Row<'_> {
    fn is_prose(&self) -> bool {
        self.text
            .chars()
            .take_while(|symbol| symbol.is_alphabetic())
            .nth(1)
            .is_some()
    }

    /// Whether the row is a board by itself. `0 1 2 3` does not count: it starts larger grids too.
    fn is_board(&self, size: Option<Size>) -> bool {
        grid(&[*self], size).is_ok_and(|board| board.size().cells() > 4)
    }

    fn width(&self) -> usize {
        words(self.text).count()
    }

    /// The two sides that the row gives if it is `4`, `4 3` or `4x3`.
    fn sides(&self) -> Option<[usize; 2]> {
        let words = words(self.text).flat_map(|word| word.split(['x', 'X', '×']));
        let mut sides = words.filter(|word| !word.is_empty()).map(str::parse);
        let first = sides.next()?.ok()?;
        let second = sides.next().unwrap_or(Ok(first)).ok()?;
        sides.next().is_none().then_some([first, second])
    }

    /// Whether the row is a size line by its look, with `next` under it.
    fn heads(&self, next: &Self) -> bool {
        self.sides().is_some() && (self.width() < next.width() || self.text.contains(['x', '×']))
    }

    /// Whether the row, as a size line, fits `size`. Files give the sides in either order, or the
    /// number of tiles or of cells.
    fn describes(&self, size: Size) -> bool {
        let (width, height, cells) = (size.width(), size.height(), size.cells());
        let forms = [[width, height], [height, width], [cells; 2], [cells - 1; 2]];
        self.sides().is_some_and(|sides| forms.contains(&sides))
    }
}

/// Reads the boards of a file: a line each, or grids. A `size` must agree with every grid.
///
/// ```
/// # use sokoscope_core::tiles::{read_boards, Error};
/// let boards = read_boards("3\n1 2 3\n4 _ 5\n6 7 8\n\n1 2 3\n4 5 0", None)?;
/// let cells = boards.into_iter().flat_map(|listed| listed.board).map(|board| board.size().cells());
/// assert!(cells.eq([9, 6]));
/// # Ok::<(), Error>(())
/// ```
pub fn read_boards(text: &str, size: Option<Size>) -> Result<Vec<Listed>, Error> {
    // Enough for grids of sixteen rows, each under a size line.
    const MOST_ROWS: usize = MAX_BOARDS * 17;
    let rows: Vec<Row<'_>> = rows(text).take(MOST_ROWS + 1).collect();
    if rows.len() > MOST_ROWS {
        return Err(Error::TooManyBoards);
    }
    let rows = without_titles(rows, size);
    let line = rows.first().ok_or(Error::NoBoard)?.line;
    // A lone board may be spaced or wrapped in any way.
    if rows.len() <= 1 + Size::MAX_CELLS
        && let board @ (Ok(_) | Err(Error::Grid { .. })) = headed(&rows, size)
        && (board.is_ok() || headed(&rows, None).is_ok())
    {
        return Ok([Listed { line, board }].into());
    }
    let mut boards = Vec::new();
    let mut start = 0;
    for end in 1..=rows.len() {
        let is_size_line = |at: usize| rows.get(at + 1).is_some_and(|next| rows[at].heads(next));
        let ends_block = rows.get(end).is_none_or(|next| {
            let is_apart = next.follows_blank || next.is_prose() || rows[end - 1].is_prose();
            !is_size_line(end - 1) && (is_apart || is_size_line(end))
        });
        if ends_block {
            read_block(&rows[start..end], size, &mut boards);
            start = end;
        }
        if boards.len() > MAX_BOARDS {
            return Err(Error::TooManyBoards);
        }
    }
    Ok(boards)
}

/// Reads rows that stand together, perhaps under a size line: one grid, several, or a list.
fn read_block(block: &[Row<'_>], size: Option<Size>, boards: &mut Vec<Listed>) {
    let (header, rows) = match block {
        [header, next, ..] if header.heads(next) => (Some(header), &block[1..]),
        _ => (None, block),
    };
    let height = rows_a_board(rows, size);
    let count = rows.len() / height;
    // A line above a list may count its boards.
    let header = header.filter(|header| count == 1 || header.sides() != Some([count; 2]));
    let is_numbered = height == 1 && count > 1 && are_numbered(rows);
    for board in rows.chunks(height).take(MAX_BOARDS + 1) {
        let line = board[0].line;
        let board = match is_numbered {
            true => described(header, &[without_first_word(board[0])], size),
            false => described(header, board, size),
        };
        boards.push(Listed { line, board });
    }
}

/// How many of `rows` make a board. A number comes once in a board, so repeats show several.
fn rows_a_board(rows: &[Row<'_>], size: Option<Size>) -> usize {
    let all = rows.iter().flat_map(|row| words(row.text));
    let distinct: BTreeSet<usize> = all.clone().flat_map(tile).take(MAX_BOARDS).collect();
    let width = rows[0].width();
    let height = distinct.len() / width;
    let is_even = rows.iter().all(|row| row.width() == width);
    // A row of a wide grid may look like a board, but the others then hold other numbers.
    let is_wide_grid = is_even && width > 4 && height > 1;
    if !is_wide_grid && rows.iter().any(|row| row.is_board(size)) {
        1
    } else if 3 * distinct.len() > 2 * all.count() {
        rows.len()
    } else if width > 1
        && height > 1
        && distinct.len() <= Size::MAX_CELLS
        && rows.len().is_multiple_of(height)
        && is_even
        && !are_numbered(rows)
    {
        height
    } else {
        1
    }
}

/// Whether each of `rows` is a board after a number that counts them, as in Korf's list.
fn are_numbered(rows: &[Row<'_>]) -> bool {
    let first = |row: &Row<'_>| number(words(row.text).next()?.trim_end_matches([':', '.'])).ok();
    let counts = |pair: &[Row<'_>]| first(&pair[0]).is_some_and(|at| first(&pair[1]) > Some(at));
    rows.windows(2).all(counts) && grid(&[without_first_word(rows[0])], None).is_ok()
}

fn without_first_word(row: Row<'_>) -> Row<'_> {
    let first = words(row.text).next().unwrap_or("");
    let text = row.text.split_once(first).map_or("", |(_, rest)| rest);
    Row { text, ..row }
}

/// The one board of `text`.
pub(super) fn board(text: &str, size: Option<Size>) -> Result<Board, Error> {
    headed(&without_titles(rows(text).collect(), size), size)
}

/// The board of `rows`, the first of which may be a size line.
fn headed(rows: &[Row<'_>], size: Option<Size>) -> Result<Board, Error> {
    match rows {
        [header, next, ..] if header.heads(next) => described(Some(header), &rows[1..], size),
        // Above a grid two wide, a size line looks like a row.
        [header, _, ..] if header.sides().is_some() => grid(rows, size)
            .or_else(|error| described(Some(header), &rows[1..], size).or(Err(error))),
        _ => grid(rows, size),
    }
}

fn described(
    header: Option<&Row<'_>>,
    rows: &[Row<'_>],
    size: Option<Size>,
) -> Result<Board, Error> {
    let Some(header) = header else {
        return grid(rows, size);
    };
    // Only `WxH` tells the shape of a board on one line: `4 3` may count the rows first.
    let stated = header.text.parse().ok().filter(|_| rows.len() == 1);
    let board = grid(rows, size.or(stated))?;
    header
        .describes(board.size())
        .then_some(board)
        .ok_or(Error::SizeLine {
            text: excerpt(header.text),
            size: board.size(),
        })
}

/// The board of `rows`. If they are as long as each other they give its shape; otherwise `size`
/// does, or it is square.
fn grid(rows: &[Row<'_>], size: Option<Size>) -> Result<Board, Error> {
    let texts: Vec<&str> = match rows {
        [row] => row.text.split(['/', '|', ';', ']', ')', '}']).collect(),
        _ => rows.iter().map(|row| row.text).collect(),
    };
    let all = texts.iter().flat_map(|text| words(text));
    // The 8-puzzle is often written without spaces: `123456780` or `123/456/780`.
    if all.clone().all(|word| word.len().is_multiple_of(3))
        && all.clone().map(str::len).sum::<usize>() == 9
    {
        let symbols = all.flat_map(|word| word.split_inclusive(|_| true));
        return Board::shaped(&symbols.map(tile).collect::<Result<Vec<_>, _>>()?, size);
    }
    let tiles = all.map(tile).collect::<Result<Vec<_>, _>>()?;
    let widths = texts.iter().map(|text| words(text).count());
    let widths = widths.filter(|&width| width > 0);
    let (width, height) = (widths.clone().max().unwrap_or(0), widths.count());
    // A grid that lacks one number keeps its shape, so that the message can name the number.
    let lacking = width * height - tiles.len();
    let is_grid = lacking == 0 || lacking == 1 && height > 2 && size.is_none();
    if width < 2 || height < 2 || !is_grid {
        return Board::shaped(&tiles, size);
    }
    match (Size::new(width, height)?, size) {
        (found, Some(size)) if found != size => Err(Error::Grid { size, found }),
        (found, _) => Board::shaped(&tiles, Some(found)),
    }
}
