//! What the fitter of the weights sees of a picture.

use alloc::vec::Vec;

use super::candidate::Candidate;
use super::contest::finalists;
use super::fitted::FITTED;
use super::pixels::Picture;
use super::reading::Reading;
use super::weights::{self, Penalty, Weights};

/// The readings that were weighed for a picture.
pub struct Field(Vec<Candidate>);

impl Field {
    /// The weights with which pictures are read.
    pub const WEIGHTS: Weights = FITTED;
    /// The penalty of finding no board, which every reading has to beat.
    pub const NO_BOARD: Penalty = weights::NO_BOARD;

    /// Searches `picture` under `weights`.
    pub fn new(picture: &Picture, weights: &Weights) -> Self {
        Self(finalists(picture, weights))
    }

    /// Each reading, with its penalty.
    pub fn readings(&self) -> impl Iterator<Item = (Reading, Penalty)> {
        self.0.iter().flat_map(|candidate| {
            (candidate.variants.iter()).map(|variant| (candidate.sketch(variant), variant.penalty))
        })
    }

    /// Keeps the readings for whose place in that list `is_kept` holds.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let mut places = 0..;
        self.0.retain_mut(|candidate| {
            (candidate.variants).retain(|_| places.next().is_some_and(&is_kept));
            !candidate.variants.is_empty()
        });
    }

    /// Their penalties under other weights.
    pub fn penalties(&self, weights: &Weights) -> Vec<Penalty> {
        let candidates = self.0.iter();
        candidates
            .flat_map(|candidate| candidate.penalties(weights))
            .collect()
    }
}
