//! The game playing by itself: to its end, or through one trip.

use super::State;
use crate::game::Action;

/// For how many ticks the player waits before each trip, so that its route can be taken in.
const REST: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replay {
    /// To the end, after waiting for this many ticks.
    All(u8),
    /// Up to this step.
    Trip(usize),
}

impl Replay {
    /// The replay of a solution that has only just appeared.
    pub(super) const FRESH: Self = Self::All(REST);
}

impl State {
    pub fn is_replaying_all(&self) -> bool {
        matches!(self.replay, Some(Replay::All(_)))
    }

    pub(super) fn start_replay(&mut self) {
        let game = &self.sitting.game;
        let (step, length) = (game.step, game.line.moves.len());
        if step == length {
            self.sitting.play(Action::Seek(0));
        }
        self.replay = (length > 0).then_some(Replay::All(0));
    }

    /// Makes up to `stride` moves. Only a replay that goes move by move rests.
    pub(super) fn tick(&mut self, stride: usize) -> Option<()> {
        let game = &self.sitting.game;
        let end = match self.replay? {
            Replay::All(rest @ 1..) if stride == 1 => {
                self.replay = Some(Replay::All(rest - 1));
                return Some(());
            }
            Replay::All(_) => game.line.moves.len(),
            Replay::Trip(end) => end,
        };
        let step = end.min(game.step + stride);
        let ends_trip = game.trip().is_some_and(|trip| trip.moves.end == step);
        self.sitting.play(Action::Seek(step));
        if step == end {
            self.replay = None;
        } else if ends_trip {
            self.replay = Some(Replay::All(REST));
        }
        Some(())
    }

    /// Plays the trip on show. One that is playing for that reason already is skipped instead.
    pub(super) fn next_trip(&mut self, was: Option<Replay>, is_instant: bool) {
        if let Some(Replay::Trip(end)) = was {
            self.sitting.play(Action::Seek(end));
        }
        match self.sitting.game.trip().map(|trip| trip.moves.end) {
            Some(end) if is_instant => _ = self.sitting.play(Action::Seek(end)),
            end => self.replay = end.map(Replay::Trip),
        }
    }

    /// Goes to the start of the trip that the last move belongs to.
    pub(super) fn previous_trip(&mut self) {
        let game = &self.sitting.game;
        let trips = &game.line.itinerary.trips;
        let begun = trips.partition_point(|trip| trip.moves.start < game.step);
        if let Some(trip) = trips[..begun].last() {
            self.sitting.play(Action::Seek(trip.moves.start));
        }
    }
}
