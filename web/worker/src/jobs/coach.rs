//! Runs a [`Coach`] in the background of a game.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::level::Level;
use sokoscope_core::play::{Coach, Fate, Hint, Push, Review};

use super::solve::Config;
use crate::{Job, Link};

const MEGABYTES: u32 = 256;

/// Answers each [`Look`] with [`Advice`], again and again as it learns more.
#[derive(Serialize, Deserialize)]
pub struct Coaching {
    pub level: Rc<Level>,
}

/// What the user is looking at.
#[derive(Serialize, Deserialize)]
pub struct Look {
    /// Comes back with the advice.
    pub serial: u32,
    /// The game's pushes, if they have changed.
    pub line: Option<Vec<Push>>,
    /// How many of them are made.
    pub made: usize,
    pub every_push: bool,
    pub wants_hint: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub serial: u32,
    pub fate: Fate,
    pub hint: Option<Hint>,
    pub choices: Vec<(Push, Fate)>,
    pub review: Review,
    /// Whether the coach is still at work.
    pub is_thinking: bool,
}

impl Job for Coaching {
    const NAME: &'static str = "coach";
    type Report = Advice;
    type Command = Look;

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let config = Config {
            megabytes: MEGABYTES,
            ..Config::default()
        };
        let mut coach = Coach::new(&self.level, config.load().await);
        let mut told = None::<Advice>;
        let mut serial = 0;
        loop {
            let is_thinking = told.as_ref().is_some_and(|advice| advice.is_thinking);
            let first = if is_thinking {
                None
            } else {
                Some(link.command().await)
            };
            for look in first
                .into_iter()
                .chain(std::iter::from_fn(|| link.waiting_command()))
            {
                if let Some(line) = look.line {
                    coach.follow(line);
                }
                coach.look(look.made, look.every_push);
                if look.wants_hint {
                    coach.want_hint();
                }
                serial = look.serial;
            }
            let is_thinking = link.burst(f64::INFINITY, |work| coach.step(work)).await;
            let advice = Advice {
                serial,
                fate: coach.fate(),
                hint: coach.hint(),
                choices: coach.choices().collect(),
                review: coach.review(),
                is_thinking,
            };
            if told.as_ref() != Some(&advice) {
                link.report(told.insert(advice));
            }
        }
    }
}
