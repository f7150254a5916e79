//! Answers the questions of a lesson's boards, and makes practice sets.

use serde::{Deserialize, Serialize};
use sokoscope_core::lab::{self, Measure, PRACTICE_SET, Study};
use sokoscope_core::level::{Cell, Direction, Level};

use super::judge::Verdict;
use crate::{Job, Link, tables, wire};

/// Answers each [`Query`] with its [`Key`].
#[derive(Serialize, Deserialize)]
pub struct Tutoring;

/// A small position in XSB, and the number wanted about it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query(pub String, #[serde(with = "wire")] pub Option<Measure>);

/// A [`lab::Outlook`] that can travel.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outlook {
    Alive(usize),
    Dead(Option<Verdict>),
}

impl From<lab::Outlook> for Outlook {
    fn from(outlook: lab::Outlook) -> Self {
        match outlook {
            lab::Outlook::Alive(pushes) => Self::Alive(pushes),
            lab::Outlook::Dead(verdict) => Self::Dead(verdict.map(Verdict::from)),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Choice(
    #[serde(with = "wire")] pub Cell,
    #[serde(with = "wire")] pub Direction,
    pub Outlook,
);

/// A number of pushes that belongs to a cell.
#[derive(Serialize, Deserialize)]
pub struct Distance(#[serde(with = "wire")] pub Cell, pub u16);

/// A [`Study`] that can travel.
#[derive(Serialize, Deserialize)]
pub struct Key {
    pub outlook: Outlook,
    #[serde(with = "wire")]
    pub solution: Vec<Direction>,
    pub choices: Vec<Choice>,
    #[serde(with = "wire")]
    pub guilty: Vec<Cell>,
    #[serde(with = "wire")]
    pub dead_squares: Vec<Cell>,
    /// From each square to the nearest goal, and from each box to a goal of its own.
    pub distances: Vec<Distance>,
    pub matching: Vec<Distance>,
    /// The number that was asked for.
    pub value: u64,
}

impl Key {
    fn new(level: &Level, study: Study, measure: Option<Measure>) -> Self {
        let distance = |(cell, pushes)| Distance(cell, pushes);
        let choice = |(cell, direction, outlook)| Choice(cell, direction, Outlook::from(outlook));
        Self {
            value: measure.map_or(0, |measure| measure.of(level, &study)),
            outlook: study.outlook.into(),
            solution: study.solution,
            choices: study.pushes.into_iter().map(choice).collect(),
            guilty: study.guilty,
            dead_squares: study.dead_squares,
            distances: study.distances.into_iter().map(distance).collect(),
            matching: study.matching.into_iter().map(distance).collect(),
        }
    }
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
            let key = Key::new(&level, study, query.1);
            link.report(&(query, key));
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
            let level = lab::practice(&self.seed, self.is_hard, index);
            boards.push(level.xsb(level.start()));
            link.report(&boards);
            link.breathe().await;
        }
        Ok(())
    }
}
