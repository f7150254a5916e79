//! Runs an [`Analyzer`] in the background of a game.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::analyze::{Analyzer, Choice, Length, Stage, Wants};
use sokoscope_core::level::{Level, Moves};
use sokoscope_core::play::{Fate, Review};
use sokoscope_core::solve::Options;

use super::solve::Config;
use crate::{Job, Link};

const MEGABYTES: u32 = 256;
/// The most seconds for which a new question, or an answer that is ready, has to wait.
const ATTENTION: f64 = 0.02;

/// The options of the searches that the user has not started.
pub(super) async fn background_options() -> Options {
    let config = Config {
        megabytes: MEGABYTES,
        ..Config::default()
    };
    config.load().await
}

/// Answers each [`Look`] with [`Advice`], again and again as it learns more.
#[derive(Serialize, Deserialize)]
pub struct Coaching {
    pub level: Rc<Level>,
}

/// What the user is looking at.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// Comes back with the advice.
    pub serial: u32,
    /// The whole game, if it has changed.
    pub line: Option<Moves>,
    /// How many of its moves are made.
    pub made: usize,
    /// Solutions from the level's start that the job has not been told yet.
    pub known: Vec<Moves>,
    pub wants: Wants,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub serial: u32,
    pub fate: Fate,
    pub review: Review,
    pub to_go: Option<Length>,
    pub choices: Vec<Choice>,
    /// Empty until the hint is ready, and from then on the same for this position.
    pub stages: Vec<Stage>,
    /// Whether the coach is still at work.
    pub is_thinking: bool,
}

impl Job for Coaching {
    const NAME: &'static str = "coach";
    type Report = Advice;
    type Command = Look;

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut analyzer = Analyzer::new(&self.level, &background_options().await);
        let mut told = None::<Advice>;
        let (mut serial, mut line) = (0, Moves::default());
        loop {
            let first = match told.as_ref().is_some_and(|advice| advice.is_thinking) {
                true => None,
                false => Some(link.command().await),
            };
            // Of the looks that have piled up, only the last is answered.
            let mut last = None;
            for look in first
                .into_iter()
                .chain(std::iter::from_fn(|| link.waiting_command()))
            {
                look.known.iter().for_each(|it| analyzer.know(it));
                line = look.line.unwrap_or(line);
                (serial, last) = (look.serial, Some((look.made, look.wants)));
            }
            if let Some((made, wants)) = last {
                let watched = analyzer.watch(&line, made, wants);
                watched.map_err(|error| format!("The coach cannot follow this game: {error}."))?;
            }
            let deadline = link.seconds() + ATTENTION;
            let is_thinking = link.burst(deadline, |work| analyzer.step(work)).await;
            let advice = Advice {
                serial,
                fate: analyzer.fate(),
                review: analyzer.line_review(),
                to_go: analyzer.to_go(),
                choices: analyzer.choices(),
                stages: analyzer.stages().into(),
                is_thinking,
            };
            if told.as_ref() != Some(&advice) {
                link.report(told.insert(advice));
            }
        }
    }
}
