//! Rules as text: a row a line, and a blank line between two rules.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::{Demand, DrawnRule, SIDE};

/// Why some lines are no rule. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// A character that is no demand, and its line.
    #[error(
        "unexpected character {0:?} in line {1}: a rule is drawn with # (wall), $ (box off goal), \
         * (box on goal), b (either box), - (plain floor) and ? (anything)"
    )]
    Character(char, usize),
    /// A row that starts or ends in another column than the first.
    #[error("the row in line {0} does not line up with the rule's first: fill rows up with ?")]
    Ragged(usize),
    /// The line that goes past the limit.
    #[error(
        "the rule is too large in line {0}: the limit is {SIDE} by {SIDE} cells, \
         and a blank line parts two rules"
    )]
    TooLarge(usize),
}

struct Row<'a> {
    line: usize,
    /// The spaces before the line's first row.
    indent: usize,
    text: &'a str,
}

impl DrawnRule {
    /// The rules of a text, each by itself. As in levels, `|` also ends a row, and `;` starts a
    /// comment.
    pub fn read(text: &str) -> impl Iterator<Item = Result<Self, RuleError>> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let rows = (1..).zip(lines).flat_map(|(line, whole)| {
            let drawn = whole.split(';').next().unwrap_or_default();
            let indent = drawn.chars().take_while(|it| it.is_whitespace()).count();
            let texts = drawn.split('|').map(str::trim);
            texts.map(move |text| Row { line, indent, text })
        });
        let mut rows = rows.peekable();
        core::iter::from_fn(move || {
            while rows.next_if(|row| row.text.is_empty()).is_some() {}
            rows.peek()?;
            let block = rows.by_ref().take_while(|row| !row.text.is_empty());
            Some(Self::from_rows(&block.collect::<Vec<_>>()))
        })
    }

    fn from_rows(rows: &[Row]) -> Result<Self, RuleError> {
        let mut rule = Self::default();
        for (row, &Row { line, indent, text }) in rows.iter().enumerate() {
            for (column, symbol) in text.chars().enumerate() {
                let is_it = |demand: &Demand| demand.symbol() == symbol.to_ascii_lowercase();
                let demand = Demand::ALL.into_iter().find(is_it);
                let demand = demand.ok_or(RuleError::Character(symbol, line))?;
                let cell = rule.0.get_mut(row).and_then(|row| row.get_mut(column));
                *cell.ok_or(RuleError::TooLarge(line))? = demand;
            }
            if (indent, text.len()) != (rows[0].indent, rows[0].text.len()) {
                return Err(RuleError::Ragged(line));
            }
        }
        Ok(rule)
    }
}

/// The rows that ask for something, joined by `\n`.
impl fmt::Display for DrawnRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = self.size();
        for (index, row) in self.moved_to(0, 0).0[..rows].iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            (row[..columns].iter()).try_for_each(|demand| f.write_char(demand.symbol()))?;
        }
        Ok(())
    }
}
