//! Answers the questions of a lesson's boards, and makes practice sets.

use serde::{Deserialize, Serialize};
use sokoscope_core::level::{Cell, Level};
use sokoscope_teaching::{PRACTICE_SET, Study, Task, packing_orders};

use crate::{Job, Link, tables};

/// Answers each [`Query`] with its [`Key`].
#[derive(Serialize, Deserialize)]
pub struct Tutoring;

/// A small position in XSB, and the task if that asks for more than the study.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query(pub String, pub Option<Task>);

/// The truth about a board, and the number or the packing order that was asked for.
#[derive(Serialize, Deserialize)]
pub struct Key {
    pub study: Study,
    pub value: u64,
    pub order: Vec<Cell>,
}

impl Job for Tutoring {
    const NAME: &'static str = "tutor";
    type Report = (Query, Key);
    type Command = Query;

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let patterns = tables::patterns().await;
        loop {
            let query = link.command().await;
            let level = Level::from_rows(query.0.split('\n')).map_err(|error| error.to_string())?;
            let study = Study::new(&level, patterns.clone())
                .ok_or("A board in this lesson is too large to search completely.")?;
            let (value, order) = match query.1 {
                Some(Task::Count(measure)) => (measure.of(&level, &study), None),
                Some(Task::Order) => (0, packing_orders(&level).and_then(|mut all| all.pop())),
                _ => (0, None),
            };
            let order = order.unwrap_or_default();
            link.report(&(
                query,
                Key {
                    study,
                    value,
                    order,
                },
            ));
        }
    }
}

/// Reports the boards of a practice set, in XSB, each time that another is ready.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Drill {
    pub seed: String,
    pub is_hard: bool,
}

impl Job for Drill {
    const NAME: &'static str = "drill";
    type Report = Vec<String>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut boards = Vec::new();
        for index in 0..PRACTICE_SET.len() {
            let level = sokoscope_teaching::practice(&self.seed, self.is_hard, index);
            boards.push(level.xsb(level.start()));
            link.report(&boards);
            link.breathe().await;
        }
        Ok(())
    }
}
