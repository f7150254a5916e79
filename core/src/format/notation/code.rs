//! Rows in JSON and source code, of any language: strings, and lists of cells.
//!
//! The rows of one board are parted from each other in the same way, and two boards by more.

use alloc::vec::Vec;
use core::mem;

use super::{Row, Run, declared, symbols};

/// The fewest cells in a row.
const FEWEST_CELLS: usize = 3;

/// What lies between two rows. It is ordered by how far apart it sets them.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Parting {
    /// A line with nothing on it, or only a comment.
    is_blank: bool,
    /// How many of the brackets around the first row are closed.
    closed: isize,
    has_words: bool,
}

#[derive(Clone, Copy)]
struct Atom<'a> {
    text: &'a str,
    is_quoted: bool,
    line: usize,
}

#[derive(Default)]
struct Scanner<'a> {
    runs: Vec<Run<'a>>,
    run: Run<'a>,
    /// The strings, numbers and names since the last bracket or operator.
    list: Vec<Atom<'a>>,
    commas: usize,
    depth: isize,
    /// The depth of the last row, and whether it was a string.
    last: (isize, bool),
    /// Since the last row, and between the first two of the run.
    parting: Parting,
    usual: Option<Parting>,
}

pub(super) fn runs(text: &str) -> Vec<Run<'_>> {
    let mut scanner = Scanner::default();
    for (text, line) in text.lines().zip(1..) {
        scanner.scan(text, line);
    }
    scanner.end_list();
    scanner.end_run();
    scanner.runs
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '.'
}

/// The inside of the string that starts `text`, and the rest.
fn string(text: &str) -> Option<(&str, &str)> {
    let (quote, inside) = (*text.as_bytes().first()?, text.get(1..)?);
    let mut is_escaped = false;
    let end = inside.bytes().position(|byte| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

impl<'a> Scanner<'a> {
    fn scan(&mut self, text: &'a str, line: usize) {
        let mut rest = text.trim();
        let is_comment = |rest: &str| {
            ["//", "#", "--", ";;"]
                .iter()
                .any(|it| rest.starts_with(it))
        };
        if rest.is_empty() || is_comment(rest) {
            self.end_list();
            self.parting.is_blank = true;
        }
        // A quote that is not closed would make each later one search the rest of the line.
        let mut unclosed = Vec::new();
        // How many atoms have come with only spaces between them.
        let mut spaced = 0;
        while let Some(letter) = rest.chars().next().filter(|_| !is_comment(rest)) {
            let mut after = &rest[letter.len_utf8()..];
            let mut atom = None;
            match letter {
                '"' | '\'' | '`' if !unclosed.contains(&letter) => match string(rest) {
                    Some((inside, tail)) => (atom, after) = (Some((inside, true)), tail),
                    None => unclosed.push(letter),
                },
                ',' | '+' | '\\' => {
                    // A keyword before a list with commas, as in `DATA 1,1,1`, is no cell.
                    let is_keyed = mem::take(&mut spaced) > 1 && letter == ',';
                    if is_keyed
                        && self
                            .list
                            .iter()
                            .rev()
                            .nth(1)
                            .is_some_and(|it| !it.is_quoted)
                    {
                        let first = self.list.pop();
                        self.list.retain(|atom| atom.line != line);
                        self.end_list();
                        self.parting.has_words = true;
                        self.list.extend(first);
                    }
                    self.commas += 1;
                }
                '/' if after.starts_with('*') => {
                    after = after.split_once("*/").map_or("", |(_, tail)| tail);
                }
                _ if is_word(letter) || letter == '-' && after.starts_with(char::is_numeric) => {
                    after = after.trim_start_matches(is_word);
                    while let Some(tail) = after.strip_prefix("::") {
                        after = tail.trim_start_matches(is_word);
                    }
                    atom = Some((&rest[..rest.len() - after.len()], false));
                }
                _ => self.punctuate(letter),
            }
            rest = after.trim_start();
            match atom {
                // A key.
                Some(_) if rest.starts_with([':', '=']) => {
                    self.end_list();
                    self.parting.has_words = true;
                }
                Some((text, is_quoted)) => {
                    spaced += 1;
                    self.list.push(Atom {
                        text,
                        is_quoted,
                        line,
                    });
                }
                None => {}
            }
        }
        // A list that has a line for each cell goes on to its bracket.
        if self
            .list
            .iter()
            .rev()
            .nth(1)
            .is_some_and(|atom| atom.line == line)
        {
            self.end_list();
        }
    }

    fn punctuate(&mut self, letter: char) {
        self.end_list();
        match letter {
            '[' | '{' | '(' => self.depth += 1,
            ']' | '}' | ')' => self.depth -= 1,
            _ => {}
        }
        self.parting.closed = self.parting.closed.max(self.last.0 - self.depth);
    }

    /// Makes a row of the list, or of each string in it.
    fn end_list(&mut self) {
        let list = mem::take(&mut self.list);
        // Without them, long words are a statement or a sentence.
        let has_commas = mem::take(&mut self.commas) + 1 >= list.len();
        let is_cell = |atom: &Atom<'_>| {
            let is_escape = atom.text.starts_with("\\u") && atom.text.rfind('\\') == Some(0);
            !atom.is_quoted && has_commas
                || atom.text.len() < FEWEST_CELLS
                || is_escape
                || symbols::is_single(atom.text)
                || declared::meaning(atom.text).is_some()
        };
        if list.len() >= FEWEST_CELLS && list.iter().all(is_cell) {
            let cell = |atom: &Atom<'a>| match symbols::first(atom.text) {
                None => " ",
                Some((single, "")) => single,
                _ => atom.text,
            };
            return self.add(list[0].line, list.iter().map(cell).collect(), false);
        }
        for atom in list {
            if !atom.is_quoted {
                self.parting.has_words = true;
                continue;
            }
            let has_bars = atom.text.matches('|').count() > 1 && !atom.text.starts_with('|');
            let lines = atom.text.strip_suffix("\\n").unwrap_or(atom.text);
            let lines = lines.split(if has_bars { "|" } else { "\\n" });
            let is_whole = lines.clone().nth(2).is_some();
            self.parting.is_blank |= is_whole;
            for row in lines.map(|row| row.trim_end_matches("\\r")) {
                match row.is_empty() {
                    true => self.parting.is_blank = true,
                    false => self.add(atom.line, symbols::split(row).collect(), true),
                }
            }
            self.parting.is_blank |= is_whole;
        }
    }

    fn add(&mut self, line: usize, symbols: Vec<&'a str>, is_string: bool) {
        let parting = mem::take(&mut self.parting);
        let is_alike = mem::replace(&mut self.last, (self.depth, is_string)) == self.last;
        match self.usual {
            _ if !is_alike || parting.is_blank => self.end_run(),
            Some(usual) if parting > usual => self.end_run(),
            // The rows before the last were something else, such as names.
            Some(usual) if parting < usual && self.run.len() < FEWEST_CELLS => {
                self.run.drain(..self.run.len() - 1);
                self.usual = Some(parting);
            }
            None if !self.run.is_empty() => self.usual = Some(parting),
            _ => {}
        }
        self.run.push(Row { line, symbols });
    }

    fn end_run(&mut self) {
        let run = mem::take(&mut self.run);
        self.runs.extend((!run.is_empty()).then_some(run));
        self.usual = None;
    }
}
