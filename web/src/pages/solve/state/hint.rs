//! A hint that tells a little more with each press.

use std::rc::Rc;

use sokoscope_core::analyze::Stage;
use sokoscope_core::level::Direction;
use sokoscope_core::play::Push;

use super::Place;

/// Where a hint was last asked for, and how often.
#[derive(Clone)]
pub(super) struct Hinting {
    place: Place,
    presses: usize,
    /// Empty until the coach has answered.
    stages: Rc<[Stage]>,
}

/// As much of a hint as has been asked for.
pub struct Hint {
    /// At least one.
    pub told: Vec<Stage>,
    pub has_more: bool,
    /// What is left of the trip, once its route is told.
    pub pushes: Vec<Push>,
}

impl Hinting {
    /// What follows `last` when Hint is pressed at `place`.
    pub fn pressed(last: Option<Self>, place: Place) -> Self {
        match last.filter(|last| last.is_awaited(&place) || last.at(&place).is_some()) {
            // A press while the first stage is awaited is impatience, and gives nothing more away.
            Some(last) => Self {
                presses: (last.presses + 1).min(last.stages.len().max(1)),
                ..last
            },
            None => Self {
                place,
                presses: 1,
                stages: Rc::default(),
            },
        }
    }

    pub fn is_awaited(&self, place: &Place) -> bool {
        self.stages.is_empty() && self.place.pushes() == place.pushes()
    }

    pub fn hear(&mut self, place: &Place, stages: &[Stage]) {
        if self.is_awaited(place) {
            self.stages = stages.into();
        }
    }

    /// What holds at `place`. A route stays for as long as the game goes along it.
    pub fn at(&self, place: &Place) -> Option<Hint> {
        let told = self.stages.get(..self.presses)?;
        let route = told.last()?.route.windows(2).filter_map(|pair| {
            let mut ways = Direction::ALL.into_iter();
            let direction = ways.find(|&way| pair[0].step(way) == pair[1])?;
            let from = pair[0];
            Some(Push { from, direction })
        });
        let (route, made) = (
            Vec::from_iter(route),
            place.pushes().strip_prefix(self.place.pushes())?,
        );
        let pushes = route.strip_prefix(made)?.to_vec();
        // The earlier stages were about the position before those pushes.
        let first = if made.is_empty() { 0 } else { told.len() - 1 };
        (made.is_empty() || !pushes.is_empty()).then(|| Hint {
            told: told[first..].to_vec(),
            has_more: told.len() < self.stages.len(),
            pushes,
        })
    }
}
