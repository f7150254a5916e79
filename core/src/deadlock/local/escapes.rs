//! Solves the window for every set of boxes at once.
//!
//! With the walls fixed, a set of boxes is a number with one bit for each cell that a box can use.
//! A table with one bit for each such number tells, for one place of the player, whether all the
//! boxes can leave. A move changes the number by a constant, so it carries a whole word of answers
//! from one table to another with a mask and a shift. That keeps the generator under a second even
//! in a build script, which runs unoptimised.

use alloc::{vec, vec::Vec};

use super::window::{Cells, each, shift};
use crate::level::Direction;

type Word = u128;

/// How many of a set's lowest bits choose its place within a word.
const LOW_BITS: usize = Word::BITS.ilog2() as usize;
/// The player's places: a cell's number, or the last for outside.
const PLACES: usize = Cells::BITS as usize + 1;
const OUTSIDE: usize = PLACES - 1;

/// How a box on one cell shows in the number of a set.
#[derive(Clone, Copy)]
struct Digit {
    /// What it adds to the number of the word, and to the place within the word.
    word: usize,
    bit: u32,
    /// The places in a word that can have the box, and those that can lack it.
    with: Word,
    without: Word,
}

impl Digit {
    /// The digit of a place that never holds a box.
    const NONE: Self = Self {
        word: 0,
        bit: 0,
        with: Word::MAX,
        without: Word::MAX,
    };

    fn nth(index: usize) -> Self {
        if index >= LOW_BITS {
            return Self {
                word: 1 << (index - LOW_BITS),
                ..Self::NONE
            };
        }
        let bit = 1 << index;
        let without = Word::MAX / ((1 << bit) + 1);
        Self {
            word: 0,
            bit,
            with: !without,
            without,
        }
    }
}

/// A move, read backward: answers in the table `after` hold in the table `before` too.
struct Rule {
    before: usize,
    after: usize,
    /// The bits of the word's number that matter, and their values before and after.
    fixed: usize,
    word_before: usize,
    word_after: usize,
    /// The sets that can result from the move, and the shifts that take it back.
    mask: Word,
    down: u32,
    up: u32,
}

pub(super) struct Escapes {
    /// The cells that a box can use, with their digits.
    digits: Vec<(Cells, Digit)>,
    /// The words of each table.
    words: usize,
    tables: Vec<Word>,
}

impl Escapes {
    pub(super) fn solve(walls: Cells) -> Self {
        let [left, right, up, down] = Direction::ALL.map(|way| shift(walls, way));
        let corners = (left | right) & (up | down);
        let usable = each(!walls & !corners).enumerate();
        let digits: Vec<_> = usable
            .map(|(index, cell)| (cell, Digit::nth(index)))
            .collect();
        let words = 1 << digits.len().saturating_sub(LOW_BITS);
        let mut escapes = Self {
            digits,
            words,
            tables: vec![0; PLACES * words],
        };
        escapes.tables[OUTSIDE * words] = 1;
        let rules = escapes.rules(walls, corners);
        while escapes.apply(&rules) {}
        escapes
    }

    /// Every step and push. The empty set of cells stands for the outside.
    fn rules(&self, walls: Cells, corners: Cells) -> Vec<Rule> {
        let mut digits = [Digit::NONE; PLACES];
        let place = |cell: Cells| cell.trailing_zeros() as usize;
        for &(cell, digit) in &self.digits {
            digits[place(cell)] = digit;
        }
        let mut rules = Vec::new();
        for direction in Direction::ALL {
            for ahead in each(!walls) {
                let (player, beyond) =
                    (shift(ahead, direction.opposite()), shift(ahead, direction));
                if player & walls != 0 {
                    continue;
                }
                let [start, from, to] = [player, ahead, beyond].map(|cell| digits[place(cell)]);
                let step = Rule {
                    before: place(player),
                    after: place(ahead),
                    fixed: start.word | from.word,
                    word_before: 0,
                    word_after: 0,
                    mask: start.without & from.without,
                    down: 0,
                    up: 0,
                };
                if (ahead | beyond) & (walls | corners) == 0 {
                    rules.push(Rule {
                        fixed: step.fixed | to.word,
                        word_before: from.word,
                        word_after: to.word,
                        mask: step.mask & to.with,
                        down: to.bit,
                        up: from.bit,
                        ..step
                    });
                }
                if player == 0 {
                    rules.push(Rule {
                        before: step.after,
                        after: OUTSIDE,
                        ..step
                    });
                }
                rules.push(step);
            }
        }
        rules
    }

    /// Applies each rule once, and tells whether that found anything new.
    fn apply(&mut self, rules: &[Rule]) -> bool {
        let (tables, words) = (&mut self.tables[..], self.words);
        let mut news = 0;
        for rule in rules {
            let before = rule.before * words + rule.word_before;
            let after = rule.after * words + rule.word_after;
            let mut word = 0;
            while word < words {
                let found = (tables[after + word] & rule.mask) >> rule.down << rule.up;
                news |= found & !tables[before + word];
                tables[before + word] |= found;
                // The next number without any fixed bit.
                word = ((word | rule.fixed) + 1) & !rule.fixed;
            }
        }
        news != 0
    }

    /// The sets that cannot leave with the player outside, but can with any one box fewer.
    pub(super) fn minimal_dead_sets(&self) -> Vec<Cells> {
        let alive = &self.tables[OUTSIDE * self.words..];
        let in_use = Word::MAX >> (Word::BITS - (1 << self.digits.len().min(LOW_BITS)));
        let mut sets = Vec::new();
        for word in 0..self.words {
            let mut minimal = !alive[word] & in_use;
            for (_, digit) in &self.digits {
                if digit.word == 0 {
                    minimal &= digit.without | alive[word] << digit.bit;
                } else if word & digit.word != 0 {
                    minimal &= alive[word ^ digit.word];
                }
            }
            while minimal != 0 {
                let bit = minimal.trailing_zeros();
                minimal &= minimal - 1;
                let members = self
                    .digits
                    .iter()
                    .filter(|(_, digit)| word & digit.word != 0 || bit & digit.bit != 0);
                sets.push(members.map(|(cell, _)| cell).sum());
            }
        }
        sets
    }
}
