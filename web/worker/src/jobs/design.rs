//! Rates, criticises and makes levels.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::design::{Critic, Critique, Harder, Offer};
use sokoscope_core::difficulty::{Difficulty, Grade, Rater};
use sokoscope_core::generate::{Generated, Generator, Recipe};
use sokoscope_core::level::Level;
use sokoscope_core::solve::Options;

use crate::{Job, Link, tables};

const MODULE: &str = "design";
/// Three times what the editor allows for finding a first solution.
const CRITIC_SECONDS: f64 = 30.0;
/// The work after which a level of a collection is left without an estimate: about two seconds'.
const RANKING_WORK: u64 = 200_000_000;
/// The most columns and rows of a level to play, which then fits a phone.
const SIDE: usize = 11;

async fn options() -> Options {
    let mut options = Options::default();
    options.patterns = tables::patterns().await;
    options
}

/// Reports what is known so far of a solvable level, and whether that is all.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Criticising {
    pub level: Rc<Level>,
}

impl Job for Criticising {
    const NAME: &'static str = "criticise";
    const MODULE: &'static str = MODULE;
    type Report = (Option<Critique>, bool);
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut critic = Critic::new(&self.level, &options().await);
        while link.burst(CRITIC_SECONDS, |work| critic.step(work)).await
            && link.seconds() < CRITIC_SECONDS
        {
            link.report(&(critic.critique(), false));
        }
        link.report(&(critic.critique(), true));
        Ok(())
    }
}

/// Reports once: the changes that make a level harder, the best first.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Hardening {
    pub level: Rc<Level>,
    pub difficulty: Difficulty,
}

impl Job for Hardening {
    const NAME: &'static str = "harden";
    const MODULE: &'static str = MODULE;
    type Report = Vec<Offer>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut harder = Harder::new(&self.level, self.difficulty, &Options::default());
        while link.burst(f64::MAX, |work| harder.step(work)).await {}
        link.report(&harder.offers().to_vec());
        Ok(())
    }
}

/// Reports once: a new level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Making {
    pub seed: String,
    pub boxes: usize,
    pub aim: Difficulty,
}

impl Job for Making {
    const NAME: &'static str = "make";
    const MODULE: &'static str = MODULE;
    type Report = Option<Generated>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let recipe = Recipe::new(SIDE, SIDE, self.boxes, Grade::default());
        let recipe = recipe.map_err(|error| format!("No level can be made: {error}."))?;
        let mut generator = Generator::new(&recipe.near(self.aim), &self.seed, 1);
        while link.burst(f64::MAX, |work| generator.step(work)).await {}
        link.report(&generator.finish());
        Ok(())
    }
}

/// Reports the estimates of the next few boards, in order. An invalid or unsolved one has none.
#[derive(Serialize, Deserialize)]
pub struct Ranking {
    pub boards: Vec<String>,
}

impl Job for Ranking {
    const NAME: &'static str = "rank";
    const MODULE: &'static str = MODULE;
    type Report = Vec<Option<Difficulty>>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let options = options().await;
        let (mut boards, mut current) = (self.boards.iter(), None::<(Rater, u64)>);
        loop {
            let mut found = Vec::new();
            let step = |work| {
                if let Some((rater, done)) = &mut current {
                    *done += work;
                    if !rater.step(work) || *done > RANKING_WORK && rater.rating().is_none() {
                        found.push(rater.rating().map(|rating| rating.difficulty));
                        current = None;
                    }
                    return true;
                }
                match boards
                    .next()
                    .map(|board| Level::from_rows(board.split('\n')))
                {
                    Some(Ok(level)) => current = Some((Rater::new(&level, &options), 0)),
                    Some(Err(_)) => found.push(None),
                    None => return false,
                }
                true
            };
            let has_more = link.burst(f64::MAX, step).await;
            if !found.is_empty() {
                link.report(&found);
            }
            if !has_more {
                return Ok(());
            }
        }
    }
}
