//! Lessons as text. `docs/teaching.md` describes the format.

use alloc::{format, string::String, vec::Vec};

use sokoscope_core::level::{Direction, Level};

use crate::Measure;

const FENCE: &str = "~~~";

/// What the reader does with a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Task {
    /// Plays it, and is told after each push whether it can still be solved.
    Play,
    /// Steps through classic search on it.
    Microscope,
    /// Walks through the proof that it is dead.
    Escape,
    /// Says whether it is dead or alive.
    Judge,
    /// Picks the one smallest set of boxes that is dead by itself.
    Guilty,
    /// Finds the only push that keeps it solvable.
    SafePush,
    /// Makes each push of its proof, and names the rule that refutes it.
    Refute,
    /// Picks the goals in the only order in which they can get their boxes.
    Order,
    /// Works out a number.
    Count(Measure),
}

impl Task {
    /// Whether there is a right answer.
    pub const fn is_exercise(self) -> bool {
        !matches!(self, Self::Play | Self::Microscope | Self::Escape)
    }

    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "play" => Self::Play,
            "microscope" => Self::Microscope,
            "escape" => Self::Escape,
            "refute" => Self::Refute,
            "order" => Self::Order,
            "judge" => Self::Judge,
            "guilty" => Self::Guilty,
            "safe-push" => Self::SafePush,
            _ => {
                let name = name.strip_prefix("count ")?;
                Self::Count(*Measure::ALL.iter().find(|measure| measure.name() == name)?)
            }
        })
    }
}

/// A board in a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// What the reader does with it.
    pub task: Task,
    /// The board.
    pub level: Level,
    /// The lines below the board, each a name and a value.
    fields: Vec<(String, String)>,
}

impl Figure {
    /// A board without any text.
    pub const fn new(task: Task, level: Level) -> Self {
        Self {
            task,
            level,
            fields: Vec::new(),
        }
    }

    /// The values of the lines called `name`.
    pub fn fields<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let named = self.fields.iter().filter(move |field| field.0 == name);
        named.map(|field| field.1.as_str())
    }

    /// The value of the first line called `name`.
    pub fn field<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.fields(name).next()
    }

    /// The moves of the `demo` line.
    pub fn demo(&self) -> Vec<Direction> {
        self.fields("demo")
            .flat_map(str::chars)
            .filter_map(Direction::from_letter)
            .collect()
    }

    fn parse(task: &str, lines: &[&str]) -> Result<Self, String> {
        let task =
            Task::named(task).ok_or_else(|| format!("there is no task called \"{task}\""))?;
        let rows = lines.iter().filter(|line| !line.contains(':'));
        let fields = lines.iter().filter_map(|line| line.split_once(':'));
        Ok(Self {
            task,
            level: Level::from_rows(rows).map_err(|error| format!("{error}"))?,
            fields: fields
                .map(|(name, value)| (name.trim().into(), value.trim().into()))
                .collect(),
        })
    }
}

/// A lesson as the course lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The name of its file, its address and its record of progress.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// Its point, in a sentence.
    pub summary: String,
}

impl Entry {
    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.split('|').map(|part| part.trim().into());
        Some(Self {
            name: parts.next()?,
            title: parts.next()?,
            summary: parts.next()?,
        })
    }
}

/// A stretch of a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// HTML.
    Prose(String),
    /// Boards with no prose between them.
    Figures(Vec<Figure>),
    /// A list of other lessons.
    Lessons(Vec<Entry>),
}

/// A lesson's prose and boards, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson(pub Vec<Block>);

impl Lesson {
    /// Reads a lesson. The error names the line and the cause.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut blocks = Vec::new();
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            if let Some(task) = line.strip_prefix(FENCE) {
                let body = lines.by_ref().map(|(_, line)| line);
                let body: Vec<&str> = body.take_while(|line| !line.starts_with(FENCE)).collect();
                if task.trim() == "lessons" {
                    let entries: Option<_> = body.into_iter().map(Entry::parse).collect();
                    let fault = || format!("line {number}: a lesson needs name | title | summary");
                    blocks.push(Block::Lessons(entries.ok_or_else(fault)?));
                    continue;
                }
                let figure = Figure::parse(task.trim(), &body)
                    .map_err(|cause| format!("line {number}: {cause}"))?;
                match blocks.last_mut() {
                    Some(Block::Figures(figures)) => figures.push(figure),
                    _ => blocks.push(Block::Figures([figure].into())),
                }
            } else if let Some(Block::Prose(prose)) = blocks.last_mut() {
                prose.extend(["\n", line]);
            } else if !line.trim().is_empty() {
                blocks.push(Block::Prose(line.into()));
            }
        }
        Ok(Self(blocks))
    }

    /// Every board.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.0.iter().flat_map(|block| match block {
            Block::Figures(figures) => &figures[..],
            _ => &[],
        })
    }

    /// Every lesson that it lists.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().flat_map(|block| match block {
            Block::Lessons(entries) => &entries[..],
            _ => &[],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_boards_are_grouped_and_faults_are_placed() {
        let board = "#####\r\n#@$.#\r\n#####\r\nsay: Push: right.\r\n~~~\r\n\r\n";
        let lesson = Lesson::parse(&format!(
            "<p>A</p>\n~~~ play\n{board}~~~ count bound\n{board}<p>B</p>"
        ))
        .unwrap();
        let [Block::Prose(_), Block::Figures(figures), Block::Prose(_)] = &lesson.0[..] else {
            panic!("{lesson:?}");
        };
        assert_eq!(
            (figures[1].task, figures[1].field("say")),
            (Task::Count(Measure::Bound), Some("Push: right."))
        );
        assert_eq!(
            Lesson::parse("\n~~~ dance").unwrap_err(),
            "line 2: there is no task called \"dance\""
        );
        assert_eq!(
            Lesson::parse("~~~ play\n###").unwrap_err(),
            "line 1: there is no player (@)"
        );
    }
}
