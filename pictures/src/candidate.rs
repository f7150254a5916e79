//! One place where the board may lie, with the best ways to read it.

use alloc::{vec, vec::Vec};
use core::{mem::replace, ops::Range};

use super::cast::Cast;
use super::enclosure::{Enclosure, ring};
use super::grid::Grid;
use super::groups::{NOISE, groups};
use super::label::Label;
use super::limits::Watch;
use super::naming::{Memory, Naming, namings};
use super::reading::{Guess, Reading};
use super::sense::Floorplan;
use super::skin::Lookup;
use super::swatch::Swatch;
use super::weights::{self, Penalty, Weights};
use sokoscope_core::level::MAX_SIDE;

/// The widths of the search for namings: for every candidate, and for the best.
const NARROW_BEAM: usize = 48;
const WIDE_BEAM: usize = 600;
/// One in this many of those namings is judged as a level.
const FINALIST_SHARE: usize = 6;
/// For corrections: how many times the noise look-alikes may differ, and the most groups.
const ALIKE: f32 = 1.5;
const MAX_LOOKS: usize = 40;
/// The fewest cells that enclose a small level.
const FENCE: usize = 16;

/// What speaks against a place, whatever is seen in it. The amounts are those of [`Weights`].
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    pub(super) misfit: f32,
    pub(super) oblong: f32,
    pub(super) area: f32,
    pub(super) endless: f32,
    pub(super) lined: f32,
    /// A penalty of its own.
    pub(super) handicap: Penalty,
}

impl Site {
    fn penalty(&self, weights: &Weights) -> Penalty {
        weights.misfit * self.misfit
            + weights.oblong * self.oblong
            + weights.area * self.area
            + weights.endless * self.endless
            + weights.lined * self.lined
            + self.handicap
    }
}

/// A label for every cell of a candidate's grid.
pub(super) struct Variant {
    pub(super) naming: Naming,
    pub(super) labels: Vec<Label>,
    /// Whether some boxes are only supposed to stand on goals.
    supposes_goals: bool,
    pub(super) penalty: Penalty,
}

/// An enclosure with its walls.
pub(super) struct Candidate {
    pub(super) grid: Grid,
    swatches: Vec<Swatch>,
    /// Whether each cell is in the enclosure or touches it.
    is_read: Vec<bool>,
    cast: Cast,
    memories: Vec<Memory>,
    site: Site,
    /// What it pays for its place, its walls and its shape, whatever its groups may be.
    setting: Penalty,
    /// The best first.
    pub(super) variants: Vec<Variant>,
}

impl Candidate {
    /// Reads `enclosure`, a part of the grid `whole`, and keeps the cells in `window`.
    pub(super) fn new(
        whole: &Grid,
        swatches: &[Swatch],
        enclosure: &Enclosure,
        [columns, rows]: [Range<usize>; 2],
        tiles: Option<&Lookup>,
        site: Site,
        weights: &Weights,
    ) -> Option<Self> {
        if columns.len().max(rows.len()) > MAX_SIDE {
            return None;
        }
        let grid = Grid {
            columns: whole.columns.part(columns.clone()),
            rows: whole.rows.part(rows.clone()),
        };
        let moved = |&cell: &usize| {
            let [column, row] = whole.place(cell);
            (row - rows.start) * columns.len() + column - columns.start
        };
        let enclosure: Vec<usize> = enclosure.cells.iter().map(moved).collect();
        let lines = rows.map(|row| &swatches[row * whole.columns.count..][columns.clone()]);
        let swatches: Vec<Swatch> = lines.flatten().cloned().collect();

        let ring = ring(&grid, &enclosure);
        let mut is_read = vec![false; grid.size()];
        enclosure
            .iter()
            .chain(&ring)
            .for_each(|&cell| is_read[cell] = true);
        let cast = Cast::new(&grid, &swatches, &enclosure, &ring, weights);
        let memories = match tiles {
            Some(tiles) => tiles.recall_board(cast.groups.iter().map(|group| &group.swatch)),
            None => vec![None; cast.groups.len()],
        };

        let mut bare = Floorplan {
            grid: &grid,
            weights,
            labels: vec![Label::Wall; grid.size()],
        };
        let open = cast.open();
        open.iter()
            .for_each(|&cell| bare.labels[cell] = Label::Floor);
        let setting = site.penalty(weights) + cast.untidiness + bare.shape(&open);

        let mut candidate = Self {
            grid,
            swatches,
            is_read,
            cast,
            memories,
            site,
            setting,
            variants: Vec::new(),
        };
        candidate.name(NARROW_BEAM);
        (!candidate.variants.is_empty()).then_some(candidate)
    }

    /// Searches further for variants, which only the best candidates are worth.
    pub(super) fn deepen(&mut self, watch: &Watch) {
        if watch.goes_on() {
            self.name(WIDE_BEAM);
        }
    }

    fn name(&mut self, width: usize) {
        let mut finalists: Vec<Naming> = Vec::new();
        for naming in namings(&self.cast, &self.memories, width) {
            if finalists.len() < width / FINALIST_SHARE
                && finalists.iter().all(|other| other.labels != naming.labels)
            {
                finalists.push(naming);
            }
        }
        let variant = |naming| self.variant(naming, &self.cast.weights);
        self.variants = finalists.into_iter().map(variant).collect();
        self.variants
            .sort_by(|a, b| a.penalty.total_cmp(&b.penalty));
    }

    fn variant(&self, naming: Naming, weights: &Weights) -> Variant {
        let mut plan = Floorplan {
            grid: &self.grid,
            weights,
            labels: vec![Label::Wall; self.grid.size()],
        };
        let labels = naming.labels.into_iter().flatten();
        for (group, label) in self.cast.groups.iter().zip(labels) {
            (group.cells.iter()).for_each(|&cell| plan.labels[cell] = label);
        }
        let supposes_goals = plan.uncover_goals();
        Variant {
            naming,
            penalty: self.site.penalty(weights) + naming.penalty + plan.penalty(),
            labels: plan.labels,
            supposes_goals,
        }
    }

    /// What each variant would pay under other weights.
    pub(super) fn penalties(&self, weights: &Weights) -> impl Iterator<Item = Penalty> {
        let mut cast = self.cast.clone();
        cast.weights = *weights;
        cast.price(&self.grid, &self.swatches);
        (self.variants.iter())
            .map(move |old| self.variant(old.naming.repriced(&cast), weights).penalty)
    }

    /// The board of `variant`, walled in and with no look-alikes or doubts.
    pub(super) fn sketch(&self, variant: &Variant) -> Reading {
        let guess = |&label| Guess {
            label,
            group: 0,
            is_doubtful: false,
        };
        Reading {
            grid: self.grid,
            corners: None,
            cells: variant.labels.iter().map(guess).collect(),
        }
    }

    pub(super) fn penalty(&self) -> Penalty {
        self.variants[0].penalty
    }

    /// The penalty if the board is marked all over, so that no naming of it can be cheap.
    pub(super) fn marked_penalty(&self) -> Penalty {
        self.setting + weights::MARKED + weights::MARKED_SHARE * (self.penalty() - self.setting)
    }

    /// The readings of the first `count` variants, with the cells that their looks put in doubt.
    pub(super) fn readings(&self, count: usize) -> impl Iterator<Item = Reading> {
        let cells: Vec<usize> = (0..self.grid.size()).collect();
        let mut blank = self.sketch(&self.variants[0]);
        let looks = groups(&cells, &self.swatches, ALIKE * self.cast.noise, MAX_LOOKS);
        for (number, group) in looks.iter().enumerate() {
            (group.cells.iter()).for_each(|&cell| blank.cells[cell].group = number as u8);
        }
        for cell in self.cast.strays(&self.swatches) {
            blank.cells[cell].is_doubtful = true;
        }
        self.variants[..count].iter().map(move |variant| {
            let mut reading = blank.clone();
            // A goal that is not seen may lie under any box, or under the player.
            let lacks_goal =
                variant.supposes_goals || variant.naming.supposes_goal_under_player(&self.cast);
            for (cell, guess) in reading.cells.iter_mut().enumerate() {
                guess.label = if self.is_read[cell] {
                    variant.labels[cell]
                } else {
                    self.beyond(&self.swatches[cell], variant)
                };
                guess.is_doubtful |=
                    lacks_goal && (guess.label.is_box() || guess.label.is_player());
            }
            (self.lining(variant).into_iter())
                .for_each(|cell| reading.cells[cell].is_doubtful = true);
            reading
        })
    }

    /// The cells along the outer walls, if all are bare and those walls go on outwards. They may
    /// then be the true walls, within a background.
    fn lining(&self, Variant { labels, .. }: &Variant) -> Vec<usize> {
        let (mut is_seen, mut lining) = (vec![false; labels.len()], Vec::new());
        self.grid.flood([0], |cell| {
            let is_wall = labels[cell] == Label::Wall;
            lining.extend((!is_wall).then_some(cell));
            is_wall && !replace(&mut is_seen[cell], true)
        });
        // So many boxes on goals may be those true walls.
        let is_fenced = labels.iter().filter(|&&it| it == Label::BoxOnGoal).count() >= FENCE;
        let is_bare = |&cell: &usize| {
            labels[cell] == Label::Floor || is_fenced && labels[cell] == Label::BoxOnGoal
        };
        if self.site.endless == 0.0 || !lining.iter().all(is_bare) {
            lining.clear();
        }
        lining
    }

    /// Makes it pay if its best variant has such a lining. A photo blurs the other signs of a
    /// background.
    pub(super) fn suspect_lining(&mut self) {
        if !self.lining(&self.variants[0]).is_empty() {
            (self.variants.iter_mut()).for_each(|it| it.penalty += weights::BARE_LINING);
        }
    }

    /// Whether each look within the walls has the label of a remembered tile.
    pub(super) fn is_remembered(&self, Variant { naming, .. }: &Variant) -> bool {
        let mut groups = self.memories.iter().zip(naming.labels);
        groups.all(|(memory, label)| label == Some(Label::Wall) || memory.map(|it| it.0) == label)
    }

    /// The label of a cell beyond the walls: an outer corner, the background, or a part of the
    /// board that a correction may open up.
    fn beyond(&self, swatch: &Swatch, variant: &Variant) -> Label {
        let twin = self
            .cast
            .groups
            .iter()
            .find(|group| group.swatch.distance(swatch) < 2.0 * NOISE);
        match twin.map(|group| variant.labels[group.cells[0]]) {
            Some(label) if !label.is_player() => label,
            _ if self.cast.walls_like(swatch).next().is_some() => Label::Wall,
            _ => Label::Floor,
        }
    }
}
