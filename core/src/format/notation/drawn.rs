//! Rows that are lines of the text.

use alloc::vec::Vec;
use core::{iter, mem};

use super::symbols::{self, is_blank};
use super::{Row, Run};

/// No row of a board is longer, even in the names of emoji.
const LONGEST_LINE: usize = 4096;
const QUOTES: [&str; 4] = ["\"\"\"", "'''", "`", "\""];

/// Gathers what `cut` makes of each line. A line of which it makes nothing ends a run.
fn gather<'a>(text: &'a str, cut: impl Fn(&'a str) -> Option<Vec<&'a str>>) -> Vec<Run<'a>> {
    let (mut runs, mut run) = (Vec::new(), Run::new());
    for (text, line) in text.lines().chain([""]).zip(1..) {
        let text = Some(text).filter(|text| !is_blank(text) && text.len() <= LONGEST_LINE);
        match text.and_then(&cut) {
            Some(symbols) => run.push(Row { line, symbols }),
            None if run.is_empty() => {}
            None => runs.push(mem::take(&mut run)),
        }
    }
    runs
}

/// `line` without the mark that makes it a comment. A mark that could be a square needs a space
/// after it.
pub(super) fn uncommented(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let rest = match line.chars().next()? {
        ';' => return Some(line.trim_start_matches(';')),
        '/' if line.starts_with("//") => return Some(line.trim_start_matches(['/', '!'])),
        mark @ ('%' | '-' | '>') => line.trim_start_matches(mark),
        '#' | '*' | '\'' | '!' => &line[1..],
        _ => return None,
    };
    (rest.is_empty() || rest.starts_with([' ', '\t'])).then_some(rest)
}

pub(super) fn comments(text: &str) -> Vec<Run<'_>> {
    gather(text, |line| {
        let row = uncommented(line).filter(|row| !is_blank(row))?;
        cells(row, &[',']).or_else(|| Some(symbols::split(row.trim_end()).collect()))
    })
}

pub(super) fn tables(text: &str) -> Vec<Run<'_>> {
    gather(text, |line| cells(line, &[',', '\t', '|', ';']))
}

/// The symbols of `line`, if one of the `separators` stands between each two.
fn cells<'a>(line: &'a str, separators: &[char]) -> Option<Vec<&'a str>> {
    let line = line.trim_matches([' ', '[', ']', '{', '}']);
    let line = line.strip_suffix([',', ';']).unwrap_or(line);
    separators.iter().find_map(|&separator| {
        let cells = line
            .trim_end_matches([']', '}'])
            .split(separator)
            .map(str::trim);
        let symbol = |cell| symbols::first(cell).map_or(" ", |(symbol, _)| symbol);
        (cells.clone().nth(2).is_some() && cells.clone().all(symbols::is_single))
            .then(|| cells.map(symbol).collect())
    })
}

/// What stands before and after the quote that `line` leaves open, or that it only closes.
fn around_quote(line: &str) -> Option<(&str, &str, &str)> {
    let is_odd = |quote: &&str| line.matches(quote).count() % 2 == 1;
    let quote = QUOTES.into_iter().find(is_odd)?;
    let (before, after) = line.rsplit_once(quote)?;
    Some((before, quote, after))
}

/// The part of `line` that is within a string, if it opens one that goes on below.
fn opened(line: &str) -> Option<&str> {
    let (before, _, after) = around_quote(line)?;
    let is_raw = before.ends_with('R');
    let after = after.strip_prefix('(').filter(|_| is_raw).unwrap_or(after);
    (is_blank(before) || before.contains(['=', ':', '(', '[', '{', ','])).then_some(after)
}

/// Whether `line` opens a string, and holds at most a row of it.
pub(super) fn opens_string(line: &str) -> bool {
    let is_code = !line.trim_start().starts_with("```") && !line.trim().ends_with("```");
    is_code && opened(line).is_some_and(|row| row.trim().chars().all(|it| "# \\n".contains(it)))
}

pub(super) fn paragraphs(text: &str) -> Vec<Run<'_>> {
    let continued = |row| {
        let row = str::strip_suffix(row, '\\').unwrap_or(row);
        row.strip_suffix("\\n").unwrap_or(row).trim_end()
    };
    let mut runs = Vec::new();
    for lines in gather(text, |line| Some(alloc::vec![line.trim_end()])) {
        let (mut run, mut is_opened) = (Run::new(), false);
        for Row { line, symbols } in lines {
            let text = symbols[0];
            let row = |text| Row {
                line,
                symbols: symbols::split(continued(text)).collect(),
            };
            match (opened(text), around_quote(text)) {
                (Some(after), _) => {
                    runs.extend(finish(&mut run, is_opened));
                    is_opened = !is_blank(continued(after));
                    run.extend(is_opened.then(|| row(after)));
                }
                (None, Some((before, quote, _))) => {
                    let is_raw = quote == "\"" && before.ends_with(')');
                    run.push(row(&before[..before.len() - usize::from(is_raw)]));
                    runs.extend(finish(&mut run, mem::take(&mut is_opened)));
                }
                (None, None) => run.push(row(text)),
            }
        }
        runs.extend(finish(&mut run, is_opened));
    }
    runs
}

/// Takes `run`. A first row that `follows_quote` lacks the indentation that the others share.
fn finish<'a>(run: &mut Run<'a>, follows_quote: bool) -> Option<Run<'a>> {
    let (first, rest) = run.split_first_mut()?;
    let margin = |row: &Row<'_>| row.symbols.iter().position(|symbol| !is_blank(symbol));
    let least = rest.iter().filter_map(|row| Some((margin(row)?, row)));
    if let Some((width, row)) = least.min_by_key(|it| it.0).filter(|_| follows_quote) {
        let indented = row.symbols[..width].iter().chain(&first.symbols);
        first.symbols = indented.copied().collect();
    }
    Some(mem::take(run))
}

/// Takes out every other column of `rows`, if all of those are blank, and says whether they are.
pub fn close_up(rows: &mut [Row<'_>]) -> bool {
    let columns = |parity| {
        let cells = rows.iter().flat_map(|row| iter::zip(0.., &row.symbols));
        cells.filter(move |(at, _)| at % 2 == parity)
    };
    let Some(parity) = (0..2).find(|&parity| columns(parity).all(|(_, it)| is_blank(it))) else {
        return false;
    };
    for row in rows {
        row.symbols = (row.symbols.iter().copied().skip(1 - parity).step_by(2)).collect();
    }
    true
}
