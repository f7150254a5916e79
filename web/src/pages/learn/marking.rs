//! Compares a reader's answer with the engine's, and words the result.

use std::cmp::Ordering;

use sokoscope_core::level::Cell;
use sokoscope_teaching::Outlook;

use crate::board::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marked {
    pub is_right: bool,
    pub headline: &'static str,
    pub comment: &'static str,
}

impl Marked {
    pub const fn tone(self) -> Tone {
        if self.is_right {
            Tone::Good
        } else {
            Tone::Warning
        }
    }
}

const fn right(comment: &'static str) -> Marked {
    Marked {
        is_right: true,
        headline: "Right.",
        comment,
    }
}

const fn wrong(comment: &'static str) -> Marked {
    Marked {
        is_right: false,
        headline: "Not quite.",
        comment,
    }
}

const fn unanswered(comment: &'static str) -> Marked {
    Marked {
        headline: "No answer yet.",
        ..wrong(comment)
    }
}

pub const fn judgement(says_dead: bool, truth: &Outlook) -> Marked {
    match (says_dead, truth) {
        (true, Outlook::Dead(_)) => right("It is dead."),
        (false, Outlook::Alive(_)) => right("It is alive."),
        (true, Outlook::Alive(_)) => wrong("It can still be solved. Try it on the board."),
        (false, Outlook::Dead(_)) => wrong("It is dead. Try it on the board."),
    }
}

/// `guilty` is the only set of boxes that is dead by itself and has none to spare.
pub fn accusation(picked: &[Cell], guilty: &[Cell]) -> Marked {
    if picked.is_empty() {
        unanswered("Pick the boxes on the board first.")
    } else if !guilty.iter().all(|cell| picked.contains(cell)) {
        wrong("With the other boxes gone, what you picked could still be put on goals.")
    } else if picked.len() > guilty.len() {
        wrong("Those are dead together, but it takes fewer. Let the innocent go.")
    } else {
        right("That is dead even with the other boxes gone.")
    }
}

/// `order` is the only one in which the goals can get their boxes.
pub fn packing(picked: &[Cell], order: &[Cell]) -> Marked {
    if picked.len() < order.len() {
        unanswered("Pick every goal on the board, the first to be filled first.")
    } else if picked == order {
        right("No other order works.")
    } else if picked.last() == order.last() {
        wrong("The last goal is right. Take its box away, and ask which could be last of the rest.")
    } else {
        wrong("Start from the end: with the other goals full, which can still get its box?")
    }
}

/// `after` is the truth about the position that the reader pushed into.
pub const fn push(after: &Outlook) -> Marked {
    match after {
        Outlook::Alive(_) => right("That was the only safe push."),
        Outlook::Dead(_) => wrong("Undo it and try another."),
    }
}

pub fn count(typed: &str, value: u64) -> Marked {
    match typed.trim().parse::<u64>().map(|number| number.cmp(&value)) {
        Ok(Ordering::Equal) => right(""),
        Ok(Ordering::Less) => wrong("It is more than that."),
        Ok(Ordering::Greater) => wrong("It is less than that."),
        Err(_) => unanswered("Give a whole number."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_answer_is_right() {
        let [a, b, c] = [1, 2, 3].map(|column| Cell::new(1, column));
        let picks: [&[Cell]; 4] = [&[b, a], &[a], &[a, c], &[a, b, c]];
        assert_eq!(
            picks.map(|picked| accusation(picked, &[a, b]).is_right),
            [true, false, false, false]
        );
        let orders: [&[Cell]; 3] = [&[a, b, c], &[b, a, c], &[a, b]];
        assert_eq!(
            orders.map(|picked| packing(picked, &[a, b, c]).is_right),
            [true, false, false]
        );
        assert_eq!(
            [" 7 ", "6", "8", "", "7.5"].map(|typed| count(typed, 7).is_right),
            [true, false, false, false, false]
        );
    }
}
