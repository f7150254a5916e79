//! Works out a level's par.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_core::analyze::{Par, ParSearch};
use sokoscope_core::level::{Level, Moves};

use super::coach::background_options;
use crate::{Job, Link};

/// Reports the [`Par`] whenever it improves, and last when it is finished.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FindPar {
    pub level: Rc<Level>,
    pub known: Vec<Moves>,
    /// The lower bounds that are proved already.
    pub least_moves: usize,
    pub least_pushes: usize,
}

impl Job for FindPar {
    const NAME: &'static str = "par";
    type Report = Par;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let (options, least) = (
            background_options().await,
            [self.least_moves, self.least_pushes],
        );
        let mut search = ParSearch::new(&self.level, options, &self.known, least);
        let mut told = Par::default();
        while !told.is_finished {
            link.burst(f64::INFINITY, |work| search.step(work)).await;
            if told != *search.par() {
                told = search.par().clone();
                link.report(&told);
            }
        }
        Ok(())
    }
}
