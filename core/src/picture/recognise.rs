//! Tries the likely grids, and picks the reading that makes most sense.

use alloc::vec::Vec;

use libm::{logf, roundf};

use super::PictureError;
use super::candidate::Candidate;
use super::enclosure::{Enclosure, enclosures};
use super::gauge::{Gauge, Proposal};
use super::grid::{Grid, Ruling};
use super::pixels::{Crop, Picture};
use super::shortlist::Shortlist;
use super::skin::{Lookup, Skin};
use super::swatch::{Swatch, swatches};
use super::weights::{self, Penalty};
use crate::level::MAX_SIDE;

/// The grids of square cells, and of others, that are tried: on the whole picture, on each of its
/// parts, and on the best places so far.
const WHOLE_GRIDS: [usize; 2] = [6, 3];
const PART_GRIDS: [usize; 2] = [2, 0];
const PLACE_GRIDS: [usize; 2] = [3, 1];
/// The number of those places.
const PLACES: usize = 2;
/// The candidates that stay in the contest to its end.
const KEPT: usize = 5;
/// The enclosures that are read in each grid.
const ENCLOSURES: usize = 6;
/// Grids whose lines are within this share of a cell give the same readings.
const SAME_GRID: f32 = 0.02;

/// Finds a board in `picture` and reads it, with the help of any of `skins` that it is drawn in.
pub fn read(picture: &Picture, skins: &[Skin]) -> Result<Shortlist, PictureError> {
    let mut contest = Contest::new(picture, skins);
    contest.roam();
    contest.deepen();
    let best = contest.leader(weights::NO_BOARD);
    best.map(Candidate::shortlist).ok_or(PictureError::NoBoard)
}

/// Reads the cells of a grid that someone has laid over the board, outer walls included. Its lines
/// are moved to the picture's own if those are near. There is a reading however little sense it
/// makes, unless all cells look the same.
pub fn read_on(picture: &Picture, grid: &Grid, skins: &[Skin]) -> Result<Shortlist, PictureError> {
    let mut contest = Contest::new(picture, skins);
    let crop = contest.around(grid);
    let is_small = |ruling: Ruling| ruling.count <= MAX_SIDE;
    if !(grid.is_usable()
        && grid.over(&crop).is_usable()
        && is_small(grid.columns)
        && is_small(grid.rows))
    {
        return Err(PictureError::NoBoard);
    }
    let snap = |mine: Ruling, near: Ruling| Ruling {
        start: near.start + near.pitch * roundf((mine.start - near.start) / near.pitch),
        pitch: near.pitch,
        ..mine
    };
    for Proposal { grid: near, .. } in Gauge::new(picture, &crop).near(grid) {
        let (columns, rows) = (snap(grid.columns, near.columns), snap(grid.rows, near.rows));
        contest.insist(&Grid { columns, rows }, weights::NOTHING);
    }
    contest.insist(grid, weights::DOUBT);
    contest.deepen();
    contest
        .candidates
        .first()
        .map(Candidate::shortlist)
        .ok_or(PictureError::NoBoard)
}

/// The best candidates so far.
struct Contest<'a> {
    picture: &'a Picture<'a>,
    skins: Vec<(Grid, Lookup)>,
    candidates: Vec<Candidate>,
    tried: Vec<Proposal>,
}

impl<'a> Contest<'a> {
    fn new(picture: &'a Picture, skins: &[Skin]) -> Self {
        Self {
            picture,
            skins: skins
                .iter()
                .map(|skin| (skin.grid, Lookup::new(skin)))
                .collect(),
            candidates: Vec::new(),
            tried: Vec::new(),
        }
    }

    fn leader(&self, limit: Penalty) -> Option<&Candidate> {
        self.candidates
            .first()
            .filter(|best| best.penalty() < limit)
    }

    fn roam(&mut self) {
        let (picture, whole) = (self.picture, self.picture.whole());
        let gauge = Gauge::new(picture, &whole);
        for proposal in gauge.proposals(WHOLE_GRIDS) {
            self.consider(proposal);
        }
        // A game whose grid had to be placed by hand is likely to use it again.
        for at in 0..self.skins.len() {
            let (grid, _) = self.skins[at];
            if grid.is_usable()
                && grid.over(&whole).is_usable()
                && self.leader(weights::REMEMBERED).is_none()
            {
                let moved = gauge
                    .place([grid.columns.pitch, grid.rows.pitch])
                    .into_iter()
                    .take(1);
                for grid in moved
                    .map(|proposal| proposal.grid)
                    .chain([grid.over(&whole)])
                {
                    self.recall(&grid, &swatches(picture, &grid), weights::NOTHING);
                }
            }
        }
        // A small board can be lost among menus and text. The middle comes first.
        for part in [4, 1, 7, 3, 5, 0, 2, 6, 8] {
            if self.leader(weights::SURE).is_some() {
                break;
            }
            let half = |length: usize, at: usize| at * length / 4..(at + 2) * length / 4;
            let crop = [
                half(picture.width, part % 3),
                half(picture.height, part / 3),
            ];
            for Proposal { grid, fit } in Gauge::new(picture, &crop).proposals(PART_GRIDS) {
                self.consider(Proposal {
                    grid: grid.over(&whole),
                    fit: fit / 2.0,
                });
            }
        }
        // Without what surrounds it, a board gives its pitch more exactly.
        let places = self.candidates.iter().take(PLACES);
        let mut crops: Vec<Crop> = places
            .map(|candidate| self.around(&candidate.grid))
            .collect();
        crops.dedup();
        for crop in crops {
            for proposal in Gauge::new(picture, &crop).proposals(PLACE_GRIDS) {
                self.consider(proposal);
            }
        }
    }

    /// The pixels of `grid`, and half a cell more.
    fn around(&self, grid: &Grid) -> Crop {
        let span = |ruling: Ruling, limit: usize| {
            let pixel = |place: f32| limit.min(place as usize);
            pixel(ruling.start - ruling.pitch / 2.0)..pixel(ruling.end() + ruling.pitch / 2.0)
        };
        [
            span(grid.columns, self.picture.width),
            span(grid.rows, self.picture.height),
        ]
    }

    /// Reads the enclosures of a grid.
    fn consider(&mut self, Proposal { grid, fit }: Proposal) {
        let is_tried =
            |other: &Proposal| other.fit >= fit - 0.1 && grid.follows(&other.grid, SAME_GRID);
        if !grid.is_usable() || self.tried.iter().any(is_tried) {
            return;
        }
        self.tried.push(Proposal { grid, fit });
        let swatches = swatches(self.picture, &grid);
        // A picture that was resized a little is not drawn with oblong cells.
        let stretch = (logf(grid.columns.pitch / grid.rows.pitch).abs() / 0.05).min(1.0);
        let base = weights::MISFIT * (1.0 - fit) + weights::OBLONG * stretch;
        self.recall(&grid, &swatches, base);
        for enclosure in enclosures(&grid, &swatches, ENCLOSURES) {
            let base = base + self.smallness(&grid, &enclosure);
            let window = enclosure.window(&grid);
            self.enter(Candidate::new(
                &grid, &swatches, &enclosure, window, None, base,
            ));
        }
    }

    /// Reads what the walls of each remembered skin enclose.
    fn recall(&mut self, grid: &Grid, swatches: &[Swatch], base: Penalty) {
        for at in 0..self.skins.len() {
            let (_, tiles) = &self.skins[at];
            if let Some(enclosure) = tiles.enclosure(grid, swatches) {
                let (window, base) = (
                    enclosure.window(grid),
                    base + self.smallness(grid, &enclosure),
                );
                self.enter(Candidate::new(
                    grid,
                    swatches,
                    &enclosure,
                    window,
                    Some(tiles),
                    base,
                ));
            }
        }
    }

    /// Reads a grid whole, as if its border were wall where nothing else closes it.
    fn insist(&mut self, grid: &Grid, base: Penalty) {
        let swatches = swatches(self.picture, grid);
        let inner = Enclosure::given(
            (0..grid.size())
                .filter(|&cell| !grid.is_border(cell))
                .collect(),
        );
        let found = enclosures(grid, &swatches, ENCLOSURES)
            .into_iter()
            .chain([inner]);
        let recalled = self
            .skins
            .iter()
            .filter_map(|(_, tiles)| Some((tiles.enclosure(grid, &swatches)?, Some(tiles))));
        let read = |(enclosure, tiles): (Enclosure, Option<&Lookup>)| {
            let window = [0..grid.columns.count, 0..grid.rows.count];
            Candidate::new(
                grid,
                &swatches,
                &enclosure,
                window,
                tiles,
                base + self.smallness(grid, &enclosure),
            )
        };
        let candidates: Vec<_> = found
            .map(|enclosure| (enclosure, None))
            .chain(recalled)
            .map(read)
            .collect();
        candidates
            .into_iter()
            .for_each(|candidate| self.enter(candidate));
    }

    fn smallness(&self, grid: &Grid, enclosure: &Enclosure) -> Penalty {
        let area = grid.columns.pitch * grid.rows.pitch * enclosure.cells.len() as f32;
        weights::AREA * logf(area / (self.picture.width * self.picture.height) as f32)
    }

    fn enter(&mut self, candidate: Option<Candidate>) {
        self.candidates.extend(candidate);
        self.rank();
    }

    fn deepen(&mut self) {
        self.candidates
            .iter_mut()
            .take(KEPT)
            .for_each(Candidate::deepen);
        self.rank();
    }

    fn rank(&mut self) {
        self.candidates
            .sort_by(|a, b| a.penalty().total_cmp(&b.penalty()));
        self.candidates.truncate(KEPT);
    }
}
