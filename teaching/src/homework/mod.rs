//! Homework without a server. A link says what is set, a student's name chooses the boards, and a
//! hand-in holds only answers, which the lecturer's page marks against the same boards.

mod boards;
mod gradebook;
mod hand_in;
mod question;
#[cfg(test)]
mod tests;

use alloc::{format, string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Serialize};
use sokoscope_core::watch::checksum;

pub use gradebook::{Gradebook, Marks, Row};
pub use hand_in::HandIn;
pub use question::{Choice, Question};

/// The most questions on one topic.
pub const MOST_EACH: usize = 5;
/// The most characters of a title or a name that count.
pub const LONGEST_TEXT: usize = 80;
/// The characters in [`Homework::set`].
const SET_LENGTH: usize = 8;
/// Parts the items of a list in a link, where it needs no escape.
const JOINT: &str = "_";

/// The names and values of a link's parameters.
pub type Parameters = Vec<(&'static str, String)>;

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    /// Whether a position can be solved.
    Dead,
    /// The smallest set of boxes that is dead by itself.
    Guilty,
    /// The only push that keeps a position alive.
    SafePush,
    /// The number of squares from which a box can reach no goal.
    DeadSquares,
    /// The fewest pushes.
    Pushes,
    /// The node counts of breadth-first search.
    Nodes,
    /// The cheapest way to give each box a goal.
    Bound,
    /// The heuristics that a board shows to be too high.
    Admissible,
}

impl Topic {
    /// Every topic, in the order of the course.
    pub const ALL: [Self; 8] = [
        Self::Dead,
        Self::Guilty,
        Self::SafePush,
        Self::DeadSquares,
        Self::Pushes,
        Self::Nodes,
        Self::Bound,
        Self::Admissible,
    ];

    const fn names(self) -> [&'static str; 3] {
        match self {
            Self::Dead => ["dead", "Dead or alive", "dead"],
            Self::Guilty => ["guilty", "Guilty boxes", "freeze"],
            Self::SafePush => ["safe-push", "The safe push", "dead"],
            Self::DeadSquares => ["dead-squares", "Dead squares", "dead-square"],
            Self::Pushes => ["pushes", "Fewest pushes", "planning"],
            Self::Nodes => ["nodes", "Node counts", "search"],
            Self::Bound => ["bound", "Lower bounds", "bounds"],
            Self::Admissible => ["admissible", "Admissible heuristics", "bounds"],
        }
    }

    /// The name used in links.
    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The name shown to people.
    pub const fn title(self) -> &'static str {
        self.names()[1]
    }

    /// The name of the lesson that teaches it.
    pub const fn lesson(self) -> &'static str {
        self.names()[2]
    }
}

/// What a lecturer has set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Homework {
    /// Its heading, [`tidy`] and not empty.
    pub title: String,
    /// At least one, and none twice.
    pub topics: Vec<Topic>,
    /// The questions on each topic, from 1 to [`MOST_EACH`].
    pub each: usize,
    /// Whether the boards have more boxes, or the searches more nodes.
    pub is_hard: bool,
    /// Eight random letters and digits, so that the same choices give other boards next year.
    pub set: String,
}

impl Homework {
    /// Reads the parameters of a link. The error completes "This link …".
    pub fn read<'a>(parameter: &dyn Fn(&str) -> Option<&'a str>) -> Result<Self, &'static str> {
        const DAMAGED: &str = "is cut off or damaged";
        let need = |name| parameter(name).ok_or(DAMAGED);
        // It comes last, so a link that is cut off lacks it, and a sentence's full stop may follow.
        let set = need("set")?.get(..SET_LENGTH).ok_or(DAMAGED)?;
        let mut topics = Vec::new();
        for name in need("topics")?.split(JOINT) {
            let topic = Topic::ALL.into_iter().find(|topic| topic.name() == name);
            let topic = topic.ok_or("names a topic that this version of Sokoscope lacks")?;
            if !topics.contains(&topic) {
                topics.push(topic);
            }
        }
        let each = need("each")?.parse().ok();
        let each = each.filter(|each| (1..=MOST_EACH).contains(each));
        Ok(Self {
            title: Some(tidy(need("title")?))
                .filter(|title| !title.is_empty())
                .ok_or(DAMAGED)?,
            topics,
            each: each.ok_or("must ask for 1 to 5 questions a topic")?,
            is_hard: parameter("hard").is_some_and(|value| value != "0"),
            set: set.into(),
        })
    }

    /// What [`read`](Self::read) reads.
    pub fn parameters(&self) -> Parameters {
        let topics = Vec::from_iter(self.topics.iter().map(|topic| topic.name()));
        let mut parameters = Vec::from([
            ("title", self.title.clone()),
            ("topics", topics.join(JOINT)),
            ("each", self.each.to_string()),
        ]);
        parameters.extend(self.is_hard.then(|| ("hard", "1".into())));
        parameters.push(("set", self.set.clone()));
        parameters
    }

    /// Tells it from every other homework, in every release.
    pub fn id(&self) -> String {
        digest(&self.parameters())
    }

    /// The number of questions.
    pub fn size(&self) -> usize {
        self.topics.len() * self.each
    }

    /// The questions for the student called `name`, topic by topic. Each is made when it is taken.
    pub fn questions(&self, name: &str) -> impl Iterator<Item = Question> {
        let seed = format!("{}\n{}\n", self.id(), student(name));
        self.topics.iter().flat_map(move |&topic| {
            let seed = checksum([&seed, topic.name()].concat().as_bytes());
            question::on(topic, self.is_hard, seed).take(self.each)
        })
    }
}

/// A title or a name on one line, with single spaces, and no longer than [`LONGEST_TEXT`].
pub fn tidy(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let line = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    String::from_iter(line.chars().take(LONGEST_TEXT))
        .trim_end()
        .into()
}

/// What tells one student from another: the name, whatever its case and spacing.
pub fn student(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// Sixteen hexadecimal digits that change with any value. They show damage, not forgery.
fn digest(parameters: &Parameters) -> String {
    let line = |(name, value): &(&str, String)| format!("{name}={value}\n");
    let text = String::from_iter(parameters.iter().map(line));
    format!("{:016x}", checksum(text.as_bytes()))
}
