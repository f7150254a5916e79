//! What a student hands in: the homework, a name and answers, but no marks.

use alloc::{string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Homework, JOINT, Parameters, digest, student, tidy};

const UNANSWERED: &str = "-";

/// One student's first answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    /// What was set.
    pub homework: Homework,
    /// The name as the student wrote it, [`tidy`].
    pub name: String,
    /// One for each question, in the form of [`Question::right`](super::Question::right).
    pub answers: Vec<Option<u32>>,
}

impl HandIn {
    /// Reads the parameters of a link. The error completes "This link …".
    pub fn read<'a>(parameter: &dyn Fn(&str) -> Option<&'a str>) -> Result<Self, &'static str> {
        let need = |name| parameter(name).unwrap_or_default();
        let answers = need("answers").split(JOINT);
        let hand_in = Self {
            homework: Homework::read(parameter)?,
            name: tidy(need("name")),
            answers: answers.map(|answer| answer.parse().ok()).collect(),
        };
        let is_whole = hand_in.answers.len() == hand_in.homework.size()
            && !hand_in.name.is_empty()
            && need("check").starts_with(&hand_in.id());
        is_whole
            .then_some(hand_in)
            .ok_or("is cut off or has been changed")
    }

    /// What [`read`](Self::read) reads.
    pub fn parameters(&self) -> Parameters {
        let mut parameters = self.contents();
        parameters.push(("check", digest(&parameters)));
        parameters
    }

    fn contents(&self) -> Parameters {
        let word = |answer: &Option<u32>| answer.map_or(UNANSWERED.into(), |it| it.to_string());
        let answers = Vec::from_iter(self.answers.iter().map(word));
        let mut parameters = self.homework.parameters();
        parameters.extend([
            ("name", self.name.clone()),
            ("answers", answers.join(JOINT)),
        ]);
        parameters
    }

    /// Tells it from every other hand-in, in every release.
    pub fn id(&self) -> String {
        digest(&self.contents())
    }

    /// Whether `other` is this student's, and has every answer that this has.
    pub fn is_part_of(&self, other: &Self) -> bool {
        let mut pairs = self.answers.iter().zip(&other.answers);
        pairs.all(|(ours, theirs)| ours.is_none() || ours == theirs)
            && student(&self.name) == student(&other.name)
    }
}
