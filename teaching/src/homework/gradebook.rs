//! A class's hand-ins, marked against the questions that their names give.

use alloc::{collections::BTreeMap, format, string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Serialize};
use sokoscope_core::format::looks_like_formula;

use super::{HandIn, Homework, Question, student};

/// A spreadsheet shows a longer number rounded.
const LONGEST_NUMBER: usize = 11;
/// Without it, Excel reads a file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A marked hand-in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// The hand-in's [`id`](HandIn::id).
    pub id: String,
    /// The student's name.
    pub name: String,
    /// The right answers on each topic.
    pub scores: Vec<usize>,
    /// What the lecturer should know about it. Empty if nothing.
    pub note: String,
}

/// The table of a class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// In the order of the hand-ins.
    pub rows: Vec<Row>,
    /// How many hand-ins have yet to be marked.
    pub waiting: usize,
    /// A line for each row, once none is waiting.
    pub csv: String,
    /// A line for each question of each row, with its board and its answer.
    pub key_csv: String,
}

/// Makes each student's questions once, however often the hand-ins change.
pub struct Gradebook {
    homework: Homework,
    questions: BTreeMap<String, Vec<Question>>,
}

impl Gradebook {
    /// An empty one.
    pub const fn new(homework: Homework) -> Self {
        Self {
            homework,
            questions: BTreeMap::new(),
        }
    }

    /// Makes the questions of one more of the students. Returns whether there was one.
    pub fn step(&mut self, hand_ins: &[HandIn]) -> bool {
        let mut students = hand_ins.iter().map(|hand_in| student(&hand_in.name));
        let Some(name) = students.find(|name| !self.questions.contains_key(name)) else {
            return false;
        };
        let questions = self.homework.questions(&name).collect();
        self.questions.insert(name, questions);
        true
    }

    /// The marks so far. A hand-in that another continues gives way to it; those that disagree all
    /// stand, with a note.
    pub fn marks(&self, hand_ins: &[HandIn]) -> Marks {
        let mut standing: Vec<&HandIn> = Vec::new();
        for hand_in in hand_ins {
            if !standing.iter().any(|other| hand_in.is_part_of(other)) {
                standing.retain(|other| !other.is_part_of(hand_in));
                standing.push(hand_in);
            }
        }
        let students = Vec::from_iter(standing.iter().map(|hand_in| student(&hand_in.name)));
        let marked = Vec::from_iter(standing.iter().zip(&students).filter_map(
            |(&hand_in, name)| {
                let is_contested = students.iter().filter(|&other| other == name).count() > 1;
                let questions = &self.questions.get(name)?[..];
                Some((
                    self.row(hand_in, questions, is_contested),
                    hand_in,
                    questions,
                ))
            },
        ));
        let mut marks = Marks {
            waiting: standing.len() - marked.len(),
            ..Marks::default()
        };
        if marks.waiting == 0 {
            (marks.csv, marks.key_csv) = (self.csv(&marked), key_csv(&marked));
        }
        marks.rows = marked.into_iter().map(|(row, ..)| row).collect();
        marks
    }

    fn row(&self, hand_in: &HandIn, questions: &[Question], is_contested: bool) -> Row {
        let points = Vec::from_iter(points(hand_in, questions));
        let blanks = points.iter().filter(|point| point.is_none()).count();
        let contest = "Another hand-in has this name and other answers.";
        let notes = [
            is_contested.then(|| contest.into()),
            (blanks > 0).then(|| format!("{blanks} not answered.")),
        ];
        let topics = points.chunks(self.homework.each);
        Row {
            id: hand_in.id(),
            name: hand_in.name.clone(),
            scores: topics.map(|points| points.iter().flatten().sum()).collect(),
            note: Vec::from_iter(notes.into_iter().flatten()).join(" "),
        }
    }

    fn csv(&self, marked: &[Marked]) -> String {
        let size = self.homework.size();
        let mut csv = format!("{BYTE_ORDER_MARK}Name,Mark,Out of");
        csv.extend(
            self.homework
                .topics
                .iter()
                .map(|topic| format!(",{}", topic.title())),
        );
        csv.extend((1..=size).map(|number| format!(",Q{number}")));
        csv += ",Note\r\n";
        for (row, hand_in, questions) in marked {
            csv += &format!(
                "{},{},{size}",
                field(&row.name),
                row.scores.iter().sum::<usize>()
            );
            csv.extend(row.scores.iter().map(|score| format!(",{score}")));
            csv.extend(points(hand_in, questions).map(|point| format!(",{}", or_blank(point))));
            csv += &format!(",{}\r\n", field(&row.note));
        }
        csv
    }
}

type Marked<'a> = (Row, &'a HandIn, &'a [Question]);

/// For each question: 1 if it was answered rightly, 0 if wrongly, and `None` if not at all.
fn points(hand_in: &HandIn, questions: &[Question]) -> impl Iterator<Item = Option<usize>> {
    let pairs = hand_in.answers.iter().zip(questions);
    pairs.map(|(answer, question)| answer.map(|answer| usize::from(answer == question.right)))
}

fn or_blank(point: Option<usize>) -> String {
    point.map(|point| point.to_string()).unwrap_or_default()
}

fn key_csv(marked: &[Marked]) -> String {
    let mut csv = format!(
        "{BYTE_ORDER_MARK}Name,Question,Topic,Board,Asked,Right answer,Answer given,Mark,Why\r\n"
    );
    for (row, hand_in, questions) in marked {
        for (index, point) in points(hand_in, questions).enumerate() {
            let (question, answer) = (&questions[index], hand_in.answers[index]);
            let fields = [
                field(&row.name),
                (index + 1).to_string(),
                question.topic.title().into(),
                field(&question.xsb.replace('\n', "|")),
                field(&question.ask),
                field(&question.tell(question.right)),
                field(
                    &answer
                        .map(|answer| question.tell(answer))
                        .unwrap_or_default(),
                ),
                or_blank(point),
                field(&question.why),
            ];
            csv.extend([&fields.join(","), "\r\n"]);
        }
    }
    csv
}

/// `text` as a field that a spreadsheet neither runs as a formula nor changes as a number or date.
fn field(text: &str) -> String {
    let is_formula = looks_like_formula(text);
    let is_figure = text.starts_with(|first: char| first.is_ascii_digit())
        && text
            .chars()
            .all(|letter| !letter.is_alphabetic() || "eE".contains(letter));
    let is_plain = text.len() <= LONGEST_NUMBER
        && text
            .parse::<u64>()
            .is_ok_and(|number| number.to_string() == text);
    let guard = if is_formula || is_figure && !is_plain {
        "'"
    } else {
        ""
    };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}
