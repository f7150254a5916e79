//! The tiles of a game whose picture someone has corrected.

use alloc::{vec, vec::Vec};
use core::mem::replace;

use super::enclosure::Enclosure;
use super::grid::Grid;
use super::groups::{NOISE, groups};
use super::label::Label;
use super::naming::Memory;
use super::photo::flatten;
use super::pixels::Picture;
use super::reading::Reading;
use super::swatch::{Swatch, swatches};

/// The most looks that are kept of one label.
const MAX_LOOKS: usize = 12;
/// The distance at which a cell is no longer taken for a remembered tile.
const REACH: f32 = 5.0 * NOISE;
/// That distance for a tile that a board in this skin would otherwise lack. A finely drawn one
/// changes this much with its size.
const LONG_REACH: f32 = 2.0 * REACH;

/// How one game draws each thing.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Skin {
    /// Where the board lay, which the game may repeat.
    pub(super) grid: Grid,
    /// Each tile as 8 by 8 samples of red, then green, then blue. The commonest of a label is first.
    tiles: Vec<(Label, Vec<u8>)>,
}

impl Skin {
    /// The tiles of `picture`, under the labels of `reading`.
    pub fn learn(picture: &Picture, reading: &Reading) -> Self {
        let flat = (reading.corners).map(|corners| flatten(picture, corners, &reading.grid));
        let swatches = match &flat {
            Some((flat, grid)) => swatches(flat, grid),
            None => swatches(picture, &reading.grid),
        };
        let extent = reading.extent();
        let mut looks = Vec::new();
        for label in Label::ALL {
            let has_label = |&cell: &usize| extent[cell] && reading.cells[cell].label == label;
            let cells: Vec<usize> = (0..swatches.len()).filter(has_label).collect();
            looks.extend(
                groups(&cells, &swatches, NOISE, MAX_LOOKS)
                    .into_iter()
                    .map(|group| (label, group)),
            );
        }
        // A look with two labels, as of a box that hides its goal, keeps the one that came first.
        let mut tiles: Vec<(Label, Swatch)> = Vec::new();
        for (label, group) in looks {
            if tiles
                .iter()
                .all(|(_, other)| other.distance(&group.swatch) >= NOISE)
            {
                tiles.push((label, group.swatch));
            }
        }
        Self {
            grid: reading.grid,
            tiles: tiles
                .into_iter()
                .map(|(label, swatch)| (label, swatch.values.to_vec()))
                .collect(),
        }
    }

    /// Takes over the tiles of `older` that this skin lacks, if both are of one game, and says
    /// whether they are.
    pub fn inherit(&mut self, older: &Self) -> bool {
        let (mine, theirs) = (Lookup::new(self), Lookup::new(older));
        let is_shared = |label| {
            theirs
                .commonest(label)
                .and_then(|tile| mine.recall(tile))
                .is_some()
        };
        if !(is_shared(Label::Wall) && is_shared(Label::Floor)) {
            return false;
        }
        for (label, swatch) in theirs
            .0
            .iter()
            .filter(|(_, swatch)| mine.recall(swatch).is_none())
        {
            if self.tiles.iter().filter(|tile| tile.0 == *label).count() < 2 * MAX_LOOKS {
                self.tiles.push((*label, swatch.values.to_vec()));
            }
        }
        true
    }
}

/// A skin, ready to compare cells with.
pub(super) struct Lookup(Vec<(Label, Swatch)>);

impl Lookup {
    pub(super) fn new(skin: &Skin) -> Self {
        // The most slack, since a tile may come back at another size.
        let tile = |(label, values): &(Label, Vec<u8>)| {
            Some((*label, Swatch::new(values[..].try_into().ok()?, 1.0)))
        };
        Self(skin.tiles.iter().filter_map(tile).collect())
    }

    fn commonest(&self, label: Label) -> Option<&Swatch> {
        self.0
            .iter()
            .find(|tile| tile.0 == label)
            .map(|tile| &tile.1)
    }

    /// The number of the closest tile, and its distance.
    fn closest(&self, swatch: &Swatch) -> Option<(usize, f32)> {
        let distances = self.0.iter().map(|(_, tile)| tile.distance(swatch));
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Its label, if it is within reach.
    fn recall(&self, swatch: &Swatch) -> Option<Label> {
        let (tile, distance) = self.closest(swatch)?;
        (distance < REACH).then_some(self.0[tile].0)
    }

    /// What is remembered of each look of a board that is drawn in this skin. A tile vouches only
    /// for the look that is closest to it. Any other is new, as a box on a goal is to a skin that
    /// knows only the box.
    pub(super) fn recall_board<'a>(&self, looks: impl Iterator<Item = &'a Swatch>) -> Vec<Memory> {
        let closest: Vec<_> = looks.map(|look| self.closest(look)).collect();
        let memory = |&nearest: &Option<(usize, f32)>| {
            let (tile, distance) = nearest?;
            let (label, mut all) = (self.0[tile].0, closest.iter().flatten());
            let is_shown = all
                .clone()
                .any(|&(other, gap)| self.0[other].0 == label && gap < REACH);
            let share = distance / if is_shown { REACH } else { LONG_REACH };
            let is_outdone = all.any(|&(other, gap)| other == tile && gap < distance);
            (share < 1.0 && !is_outdone).then_some((label, 1.0 - share * share))
        };
        closest.iter().map(memory).collect()
    }

    /// The largest part of `grid` that this skin's walls enclose, if most of it is in this skin.
    pub(super) fn enclosure(&self, grid: &Grid, swatches: &[Swatch]) -> Option<Enclosure> {
        // A quick look turns most games away.
        let floor = self.commonest(Label::Floor)?;
        swatches
            .iter()
            .filter(|swatch| swatch.distance(floor) < REACH)
            .nth(1)?;

        let labels: Vec<_> = swatches.iter().map(|swatch| self.recall(swatch)).collect();
        let mut is_seen = vec![false; labels.len()];
        let parts = (0..labels.len()).map(|start| {
            grid.flood([start], |cell| {
                labels[cell] != Some(Label::Wall) && !replace(&mut is_seen[cell], true)
            })
        });
        let is_board = |cells: &Vec<usize>| {
            let known = cells.iter().filter_map(|&cell| labels[cell]);
            !cells.iter().any(|&cell| grid.is_border(cell))
                && 4 * known.clone().count() >= 3 * cells.len()
                && known.into_iter().any(|label| label != Label::Floor)
        };
        parts
            .filter(is_board)
            .max_by_key(Vec::len)
            .map(Enclosure::given)
    }
}
