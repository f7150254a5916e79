//! Reviews a game.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::analyze::Analyzer;
pub use sokoscope_core::analyze::GameReview;
use sokoscope_core::level::{Level, Moves};

use super::coach::background_options;
use crate::{Job, Link};

/// The work for what is beyond the verdict: about two seconds', since a review is waited for once.
const PATIENCE: u64 = 200_000_000;
/// After this many seconds, a position that is neither solved nor proved dead stays so.
const MOST_SECONDS: f64 = 20.0;
/// The seconds between two reports, each of which is worded anew.
const PAUSE: f64 = 0.3;

/// Reports the review as it improves, and last when it is finished.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Reviewing {
    pub level: Rc<Level>,
    pub game: Moves,
    /// Solutions from the level's start, to compare the game with.
    pub known: Vec<Moves>,
}

impl Job for Reviewing {
    const NAME: &'static str = "review";
    type Report = GameReview;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut analyzer = Analyzer::new(&self.level, &background_options().await);
        analyzer.set_patience(PATIENCE);
        self.known.iter().for_each(|it| analyzer.know(it));
        let followed = analyzer.follow(&self.game);
        followed.map_err(|error| format!("This game cannot be reviewed: {error}."))?;
        let (mut told, mut due) = (GameReview::default(), PAUSE);
        while !told.is_finished {
            let has_more = link.burst(due, |work| analyzer.step(work)).await;
            let is_finished = !has_more || link.seconds() >= MOST_SECONDS;
            if is_finished || link.seconds() >= due {
                let review = GameReview {
                    is_finished,
                    ..analyzer.game_review()
                };
                if review != told {
                    link.report(&review);
                }
                (told, due) = (review, link.seconds() + PAUSE);
            }
        }
        Ok(())
    }
}
