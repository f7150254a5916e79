//! The questions on each topic, with their answers and the reasons for them.
//!
//! A hand-in names choices by their places, so the order of the choices must last, as the boards do.

use alloc::{format, string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Serialize};
use sokoscope_core::level::{Cell, Direction, Level};

use super::{Topic, boards};
use crate::Task;
use crate::posing::{Dice, exercise};
use crate::puzzle::Puzzle;
use crate::study::classic_counts;

/// Something to tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// What it says.
    pub label: String,
    /// The box that it stands for, with the push if it stands for one.
    pub place: Option<(Cell, Option<Direction>)>,
}

/// A question about a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// What it is about.
    pub topic: Topic,
    /// The board.
    pub xsb: String,
    /// What is asked.
    pub ask: String,
    /// Empty if the answer is a number.
    pub choices: Vec<Choice>,
    /// The number, or a bit for each choice that is to be ticked, the lowest for the first.
    pub right: u32,
    /// How to come to that.
    pub why: String,
}

impl Question {
    /// Whether more than one choice may be ticked.
    pub const fn takes_several(&self) -> bool {
        matches!(self.topic, Topic::Guilty | Topic::Admissible)
    }

    /// The choices that `answer` ticks.
    pub fn ticked(&self, answer: u32) -> impl Iterator<Item = &Choice> {
        let choices = self.choices.iter().enumerate();
        choices.filter_map(move |(place, choice)| (answer >> place & 1 == 1).then_some(choice))
    }

    /// `answer` in a few words. A long choice has a letter in front, which stands for it.
    pub fn tell(&self, answer: u32) -> String {
        if self.choices.is_empty() {
            return answer.to_string();
        }
        let short = self
            .ticked(answer)
            .filter_map(|choice| choice.label.split(':').next());
        Vec::from_iter(short).join(", ")
    }

    fn new(topic: Topic, level: &Level, ask: String, right: usize, why: String) -> Self {
        Self {
            topic,
            xsb: level.xsb(level.start()),
            ask,
            choices: Vec::new(),
            right: right as u32,
            why,
        }
    }

    fn offer(&mut self, label: String, place: Option<(Cell, Option<Direction>)>, is_right: bool) {
        self.right |= u32::from(is_right) << self.choices.len();
        self.choices.push(Choice { label, place });
    }
}

/// Questions on `topic` without end, and no two about one board.
pub(super) fn on(topic: Topic, is_hard: bool, seed: u64) -> impl Iterator<Item = Question> {
    let (mut dice, mut asked) = (Dice(seed), Vec::new());
    let attempts = core::iter::repeat_with(move || {
        let question = match topic {
            Topic::Dead => dead(&mut dice, is_hard),
            Topic::Guilty => guilty(&mut dice, is_hard),
            Topic::SafePush => safe_push(&mut dice, is_hard),
            Topic::DeadSquares => dead_squares(&mut dice, is_hard),
            Topic::Pushes => pushes(&mut dice, is_hard),
            Topic::Nodes => nodes(&mut dice, is_hard, asked.len()),
            Topic::Bound => bound(&mut dice, is_hard),
            Topic::Admissible => admissible(&mut dice, is_hard),
        };
        let question = question.filter(|question| !asked.contains(&question.xsb))?;
        asked.push(question.xsb.clone());
        Some(question)
    });
    attempts.flatten()
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

fn dead(dice: &mut Dice, is_hard: bool) -> Option<Question> {
    let level = exercise(dice, Task::Judge, is_hard);
    let mut puzzle = Puzzle::new(&level)?;
    let pushes = puzzle.fewest_pushes(level.start());
    let why = match pushes {
        Some(pushes) => format!("It can be solved in {pushes} pushes."),
        None => format!(
            "The guilty boxes: {}.",
            list(puzzle.guilty_sets(level.start()).first()?)
        ),
    };
    let ask = "Is this position dead, or can it still be solved?".into();
    let mut question = Question::new(Topic::Dead, &level, ask, 0, why);
    question.offer("Dead".into(), None, pushes.is_none());
    question.offer("Alive".into(), None, pushes.is_some());
    Some(question)
}

fn guilty(dice: &mut Dice, is_hard: bool) -> Option<Question> {
    let level = exercise(dice, Task::Guilty, is_hard);
    let guilty = Puzzle::new(&level)?.guilty_sets(level.start()).pop()?;
    let ask =
        "This is dead. Pick the fewest boxes that would still be dead with all the others gone.";
    let why = "They cannot all reach goals, even alone. Without any one of them, the rest can.";
    let mut question = Question::new(Topic::Guilty, &level, ask.into(), 0, why.into());
    for cell in level.cells().filter(|&cell| level.start().has_box(cell)) {
        question.offer(cell.to_string(), Some((cell, None)), guilty.contains(&cell));
    }
    Some(question)
}

fn safe_push(dice: &mut Dice, is_hard: bool) -> Option<Question> {
    let level = boards::with_safe_push(dice, is_hard)?;
    let mut puzzle = Puzzle::new(&level)?;
    let ask = "Only one push keeps this position alive. Which?".into();
    let left = puzzle.fewest_pushes(level.start())? - 1;
    let why =
        format!("After it, {left} more pushes solve the level. After any other, nothing does.");
    let mut question = Question::new(Topic::SafePush, &level, ask, 0, why);
    for (push, after) in puzzle.pushes(level.start()) {
        let label = format!("{} {}", push.from, push.direction.name());
        let is_safe = puzzle.fewest_pushes(&after).is_some();
        question.offer(label, Some((push.from, Some(push.direction))), is_safe);
    }
    Some(question)
}

fn dead_squares(dice: &mut Dice, is_hard: bool) -> Option<Question> {
    let (level, dead) = boards::with_dead_squares(dice, is_hard)?;
    let ask = "How many squares are dead? From a dead square a box can reach no goal, even with no \
        other box on the board.";
    let why = format!("They are {}.", list(&dead));
    Some(Question::new(
        Topic::DeadSquares,
        &level,
        ask.into(),
        dead.len(),
        why,
    ))
}

fn pushes(dice: &mut Dice, is_hard: bool) -> Option<Question> {
    let (level, pushes) = boards::solvable(dice, is_hard)?;
    // Otherwise it would be a matter of counting squares.
    (pushes > nearest(&level)).then_some(())?;
    let ask = "What is the fewest number of pushes that solves this level? Walking is free.";
    let solution = Puzzle::new(&level)?.solution(level.start())?;
    let why = format!(
        "One such solution is {}.",
        level.replay(solution).ok()?.moves
    );
    Some(Question::new(
        Topic::Pushes,
        &level,
        ask.into(),
        pushes,
        why,
    ))
}

/// The `nth` question on the topic asks for the next count in turn.
fn nodes(dice: &mut Dice, is_hard: bool, nth: usize) -> Option<Question> {
    let (level, moves) = boards::searchable(dice, is_hard)?;
    let counts = classic_counts(&level);
    let (wanted, right) = [
        (
            "nodes does it expand, the first and the solved one included",
            counts.expanded,
        ),
        ("duplicates does it drop", counts.duplicated),
        (
            "moves does it generate, the dropped ones included",
            counts.generated,
        ),
    ][nth % 3];
    let ask = format!(
        "Breadth-first search tries left, right, up and down. It drops a blocked move, a push into \
         a corner that is no goal, and a duplicate: a position that it has seen before. It stops \
         when it takes a solved node from its queue. How many {wanted}?"
    );
    let why = format!(
        "Expanded {}, generated {}, duplicated {}. The solution has {moves} moves.",
        counts.expanded, counts.generated, counts.duplicated
    );
    Some(Question::new(
        Topic::Nodes,
        &level,
        ask,
        right as usize,
        why,
    ))
}

fn bound(dice: &mut Dice, is_hard: bool) -> Option<Question> {
    let (level, pairings) = boards::with_matching(dice, is_hard)?;
    let total = boards::total(&pairings);
    (total > nearest(&level)).then_some(())?;
    let ask = "Give each box a goal of its own, and count its pushes as if the other boxes were not \
        there. What is the smallest total?";
    let told = |(from, to, pushes): &boards::Pairing| format!("{from} to {to} takes {pushes}");
    let why = format!("{}.", list(pairings.iter().map(told)));
    Some(Question::new(Topic::Bound, &level, ask.into(), total, why))
}

fn distance(from: Cell, to: Cell) -> usize {
    usize::from(from.row.abs_diff(to.row) + from.column.abs_diff(to.column))
}

/// The sum of each box's grid distance to its nearest goal.
fn nearest(level: &Level) -> usize {
    let least = |from| level.goals().map(|to| distance(from, to)).min();
    level.start().boxes().filter_map(least).sum()
}

fn admissible(dice: &mut Dice, is_hard: bool) -> Option<Question> {
    let (level, pushes) = boards::solvable(dice, is_hard)?;
    let boxes = || level.cells().filter(|&cell| level.start().has_box(cell));
    let goals = || level.cells().filter(|&cell| level.is_goal(cell));
    let walk = boxes()
        .map(|to| distance(level.start().player(), to))
        .min()?;
    let farthest = boxes().filter_map(|from| goals().map(|to| distance(from, to)).max());
    let in_order = boxes().zip(goals()).map(|(from, to)| distance(from, to));
    let heuristics = [
        (
            "A: from each box to its nearest goal, added up",
            nearest(&level),
        ),
        (
            "B: from each box to its farthest goal, added up",
            farthest.sum(),
        ),
        (
            "C: from the first box to the first goal, the second to the second and so on, in reading order, added up",
            in_order.sum(),
        ),
        (
            "D: A, plus from the player to the nearest box",
            nearest(&level) + walk,
        ),
        ("E: twice A", 2 * nearest(&level)),
    ];
    // One must be caught, and another that is not admissible must escape. Most boards catch
    // E, so the dice choose the one that escapes.
    let escapes = heuristics[1 + dice.below(heuristics.len() - 1)].1 <= pushes;
    (escapes && heuristics.iter().any(|guess| guess.1 > pushes)).then_some(())?;
    let ask = format!(
        "This level takes {pushes} pushes, and no fewer. Each heuristic guesses that number from \
         distances: rows plus columns, straight through walls. Tick every one that this board \
         proves not admissible."
    );
    let why = format!(
        "They guess {}, and a guess above {pushes} is an overestimate. Only A is admissible, but \
         it takes other boards to catch the rest.",
        list(heuristics.iter().map(|guess| guess.1))
    );
    let mut question = Question::new(Topic::Admissible, &level, ask, 0, why);
    for (label, guess) in heuristics {
        question.offer(label.into(), None, guess > pushes);
    }
    Some(question)
}
