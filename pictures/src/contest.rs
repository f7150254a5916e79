//! Tries the likely grids, and picks the reading that makes most sense.

use alloc::vec::Vec;
use core::{cmp::Ordering, ops::Range};

use libm::{logf, roundf};

use super::candidate::{Candidate, Site};
use super::enclosure::{Enclosure, enclosures};
use super::fitted::FITTED;
use super::gauge::{Gauge, PHOTO_STRETCH, Proposal};
use super::grid::{Grid, Ruling};
use super::limits::{Limits, Watch};
use super::pixels::{Crop, Picture};
use super::shortlist::Shortlist;
use super::skin::{Lookup, Skin};
use super::swatch::{Swatch, swatches};
use super::weights::{self, Penalty, Weights};
use sokoscope_core::level::MAX_SIDE;

/// The grids of square cells, and of others, that are tried: on the whole picture, on each of its
/// parts, and on the best places so far.
const WHOLE_GRIDS: [usize; 2] = [6, 3];
const PART_GRIDS: [usize; 2] = [2, 0];
const PLACE_GRIDS: [usize; 2] = [3, 1];
/// The number of those places.
const PLACES: usize = 2;
/// The candidates that stay in the contest to its end, and those that may be marked boards.
const KEPT: usize = 5;
const MARKED: usize = 3;
/// The enclosures that are read in each grid.
const ENCLOSURES: usize = 6;
/// Grids whose lines are within this share of a cell give the same readings.
const SAME_GRID: f32 = 0.02;

/// A finer grid on a photo follows bricks or the screen's own pixels, and takes long to search.
const PHOTO_CELLS: usize = 4500;

/// The multiples of a photo's period that are tried as its cells, down to so many pixels, and how
/// well they are supposed to fit.
const PERIODS_A_CELL: [f32; 7] = [2.0, 3.0, 4.0, 0.5, 1.0 / 3.0, 0.25, 4.0 / 3.0];
const SMALLEST_CELL: f32 = 16.0;
const PERIOD_FIT: f32 = 0.7;

/// The cells that a board is supposed to span, in taking in half a cell around its outline.
const PLACED_CELLS: usize = 5;

/// How far the lines of an unconvincing leader are moved, in cells.
const NUDGES: [f32; 4] = [-0.34, -0.17, 0.17, 0.34];

/// The most memory that a cell takes while its grid is searched, and in a candidate.
const CELL_BYTES: usize = 1000;
/// And what the search for namings takes, whatever the board.
const NAMING_BYTES: usize = 1 << 20;

/// What a contest is held under.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) skins: &'a [Skin],
    pub(super) weights: &'a Weights,
    pub(super) watch: &'a Watch<'a>,
    /// The bytes in use elsewhere.
    pub(super) held: usize,
    /// A flattened photo has the proportions of its cells only roughly.
    pub(super) is_photo: bool,
    /// The width and height at which much of a photo repeats.
    pub(super) period: Option<[f32; 2]>,
}

impl<'a> Setting<'a> {
    pub(super) fn new(skins: &'a [Skin], watch: &'a Watch<'a>) -> Self {
        Self {
            skins,
            weights: &FITTED,
            watch,
            held: 0,
            is_photo: false,
            period: None,
        }
    }
}

/// The winner's readings.
pub(super) struct Outcome {
    pub(super) shortlist: Shortlist,
    pub(super) penalty: Penalty,
    /// Whether it is likelier a board than chance.
    pub(super) is_board: bool,
}

impl Outcome {
    pub(super) fn better(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        a.into_iter()
            .chain(b)
            .min_by(|a, b| a.penalty.total_cmp(&b.penalty))
    }
}

/// The best candidates under any `weights`.
pub(super) fn finalists(picture: &Picture, weights: &Weights) -> Vec<Candidate> {
    let watch = Watch::new(Limits::NONE);
    let mut contest = Contest::new(
        picture,
        Setting {
            weights,
            ..Setting::new(&[], &watch)
        },
    );
    contest.run();
    contest.candidates
}

fn by_marked(a: &Candidate, b: &Candidate) -> Ordering {
    a.marked_penalty().total_cmp(&b.marked_penalty())
}

/// The best candidates so far.
pub(super) struct Contest<'a> {
    picture: &'a Picture,
    weights: &'a Weights,
    watch: &'a Watch<'a>,
    held: usize,
    is_photo: bool,
    period: Option<[f32; 2]>,
    skins: Vec<(Grid, Lookup)>,
    candidates: Vec<Candidate>,
    tried: Vec<Proposal>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(picture: &'a Picture, setting: Setting<'a>) -> Self {
        let Setting {
            skins,
            weights,
            watch,
            held,
            is_photo,
            period,
        } = setting;
        Self {
            picture,
            weights,
            watch,
            held,
            is_photo,
            period,
            skins: skins
                .iter()
                .map(|skin| (skin.grid, Lookup::new(skin)))
                .collect(),
            candidates: Vec::new(),
            tried: Vec::new(),
        }
    }

    pub(super) fn run(&mut self) {
        // A small board can be lost among menus and text. The middle comes first.
        self.run_on(&[4, 1, 7, 3, 5, 0, 2, 6, 8]);
    }

    /// Searches the picture as a whole, and then these of its nine overlapping quarters.
    pub(super) fn run_on(&mut self, parts: &[usize]) {
        if self.affords(0) {
            self.roam(parts);
            self.nudge();
            self.deepen();
        }
    }

    /// Reads the board that someone has outlined, whose cells they may have counted too.
    pub(super) fn run_within(&mut self, outline: &Grid, is_counted: bool) {
        let mut crop = self.around(outline);
        if !is_counted {
            let Grid { columns, rows } = *outline;
            let [columns, rows] = [columns, rows].map(|it| Ruling {
                pitch: it.pitch / PLACED_CELLS as f32,
                count: PLACED_CELLS,
                ..it
            });
            crop = self.around(&Grid { columns, rows });
        }
        if crop.iter().any(|pixels| pixels.len() < 6) || !self.affords(outline.size()) {
            return;
        }
        let snap = |mine: Ruling, near: Ruling| {
            let line = |place: f32| roundf((place - near.start) / near.pitch);
            let count = (line(mine.end()) - line(mine.start)) as usize;
            Ruling {
                start: near.start + near.pitch * line(mine.start),
                pitch: near.pitch,
                count: if is_counted { mine.count } else { count },
            }
        };
        let proposals = match is_counted {
            true if outline.is_usable() => {
                Gauge::new(self.picture, &crop, self.watch).near(outline)
            }
            true => return,
            false => self.proposals(&crop, WHOLE_GRIDS),
        };
        for Proposal { grid: near, fit } in proposals {
            let (columns, rows) = (
                snap(outline.columns, near.columns),
                snap(outline.rows, near.rows),
            );
            let mut handicap = weights::NOTHING;
            if !is_counted {
                self.consider(Proposal { grid: near, fit });
                handicap = weights::UNSNAPPED + self.weights.misfit * (1.0 - fit);
            }
            self.insist(&Grid { columns, rows }, handicap);
        }
        match is_counted {
            true => self.insist(outline, weights::UNSNAPPED),
            false => self.nudge(),
        }
        self.deepen();
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let board = self.marked().or(self.leader(weights::NO_BOARD));
        let best = board.or(self.candidates.first())?;
        Some(Outcome {
            shortlist: Shortlist::new(best, &self.candidates, self.watch),
            penalty: best.penalty(),
            is_board: board.is_some(),
        })
    }

    /// Whether to go on to a grid of so many cells.
    fn affords(&self, cells: usize) -> bool {
        let kept = self
            .candidates
            .iter()
            .map(|candidate| candidate.grid.size());
        let cells = cells + cells.min(MAX_SIDE * MAX_SIDE) + kept.sum::<usize>();
        let fixed = self.held + self.picture.bytes() + Gauge::bytes(self.picture) + NAMING_BYTES;
        self.watch.affords(fixed + cells * CELL_BYTES)
    }

    fn proposals(&self, crop: &Crop, counts: [usize; 2]) -> Vec<Proposal> {
        self.propose(&Gauge::new(self.picture, crop, self.watch), counts)
    }

    fn propose(&self, gauge: &Gauge<'_>, counts: [usize; 2]) -> Vec<Proposal> {
        match self.is_photo {
            true => gauge.stretched(counts[0] + counts[1], self.period),
            false => gauge.proposals(counts),
        }
    }

    fn leader(&self, limit: Penalty) -> Option<&Candidate> {
        self.candidates
            .first()
            .filter(|best| best.penalty() < limit)
    }

    /// A board that is marked all over, if the leader is only some scrap of the picture.
    fn marked(&self) -> Option<&Candidate> {
        let leader = self.candidates.first()?;
        let marked = self.candidates.iter().min_by(|a, b| by_marked(a, b))?;
        let area = |Candidate { grid, .. }: &Candidate| grid.columns.length() * grid.rows.length();
        let limit = leader.penalty().min(weights::SURE);
        (area(marked) > 3.0 * area(leader) && marked.marked_penalty() < limit).then_some(marked)
    }

    fn roam(&mut self, parts: &[usize]) {
        let (picture, whole) = (self.picture, self.picture.whole());
        let gauge = Gauge::new(picture, &whole, self.watch);
        for proposal in self.propose(&gauge, WHOLE_GRIDS) {
            self.consider(proposal);
        }
        // Bricks repeat more often than the cells, and a row of buttons less often.
        for times in PERIODS_A_CELL {
            let pitches = self.period.map(|period| period.map(|pitch| pitch * times));
            let is_likely = |[_, height]: &[f32; 2]| {
                (SMALLEST_CELL..picture.height as f32 / 4.0).contains(height)
            };
            if let Some(pitches) = pitches
                .filter(is_likely)
                .filter(|_| self.leader(weights::SURE).is_none())
            {
                for Proposal { grid, .. } in gauge.place(pitches).into_iter().take(1) {
                    self.consider(Proposal {
                        grid,
                        fit: PERIOD_FIT,
                    });
                }
            }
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
                    let swatches = swatches(picture, &grid);
                    self.enter(
                        &grid,
                        &swatches,
                        Vec::new(),
                        Site::default(),
                        Enclosure::window,
                    );
                }
            }
        }
        drop(gauge);
        for part in parts {
            if self.leader(weights::SURE).is_some() || !self.watch.goes_on() {
                break;
            }
            let half = |length: usize, at: usize| at * length / 4..(at + 2) * length / 4;
            let crop = [
                half(picture.width, part % 3),
                half(picture.height, part / 3),
            ];
            for Proposal { grid, fit } in self.proposals(&crop, PART_GRIDS) {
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
            for proposal in self.proposals(&crop, PLACE_GRIDS) {
                self.consider(proposal);
            }
        }
    }

    /// Mortar, outlines and chequers can draw the lines away from the cells' true edges. So unless
    /// the leader is plainly right, the best grids of two sizes are moved along each axis in turn.
    fn nudge(&mut self) {
        let is_sized = |a: &Grid, b: &Grid| logf(a.rows.pitch / b.rows.pitch).abs() < 0.1;
        let mut sizes: Vec<Grid> = self.hopefuls().collect();
        sizes.dedup_by(|a, b| is_sized(a, b));
        for (size, axis) in sizes.iter().take(2).flat_map(|size| [(size, 0), (size, 1)]) {
            if self.leader(weights::PLAIN).is_some() {
                return;
            }
            let Some(grid) = self.hopefuls().find(|grid| is_sized(grid, size)) else {
                continue;
            };
            let is_source = |tried: &&Proposal| grid.follows(&tried.grid, SAME_GRID);
            let sources = self.tried.iter().filter(is_source);
            let fit = sources.fold(0.0, |best, tried| tried.fit.max(best));
            for nudge in NUDGES {
                let mut rulings = [grid.columns, grid.rows];
                rulings[axis].start += nudge * rulings[axis].pitch;
                let [columns, rows] = rulings;
                let grid = Grid { columns, rows }.over(&self.picture.whole());
                self.consider(Proposal { grid, fit });
            }
        }
    }

    fn hopefuls(&self) -> impl Iterator<Item = Grid> {
        let candidates = self.candidates.iter();
        let hopefuls = candidates.filter(|candidate| candidate.penalty() < weights::HOPELESS);
        hopefuls.map(|candidate| candidate.grid)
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
        let is_moire = self.is_photo && grid.size() > PHOTO_CELLS;
        if is_moire
            || !grid.is_usable()
            || self.tried.iter().any(is_tried)
            || !self.affords(grid.size())
        {
            return;
        }
        self.tried.push(Proposal { grid, fit });
        let swatches = swatches(self.picture, &grid);
        let stretch = logf(grid.columns.pitch / grid.rows.pitch).abs();
        let stretch = if self.is_photo {
            (stretch - PHOTO_STRETCH).max(0.0)
        } else {
            stretch
        };
        let site = Site {
            misfit: 1.0 - fit,
            // A picture that was resized a little is not drawn with oblong cells.
            oblong: (stretch / 0.05).min(1.0),
            ..Site::default()
        };
        let found = enclosures(&grid, &swatches, ENCLOSURES, self.watch);
        self.enter(&grid, &swatches, found, site, Enclosure::window);
    }

    /// Reads a grid whole, as if its border were wall where nothing else closes it.
    fn insist(&mut self, grid: &Grid, handicap: Penalty) {
        if !(grid.is_usable()
            && grid.over(&self.around(grid)).is_usable()
            && self.affords(grid.size()))
        {
            return;
        }
        let swatches = swatches(self.picture, grid);
        let mut found = enclosures(grid, &swatches, ENCLOSURES, self.watch);
        let inner = (0..grid.size()).filter(|&cell| !grid.is_border(cell));
        found.push(Enclosure::given(inner.collect()));
        let site = Site {
            handicap,
            ..Site::default()
        };
        self.enter(grid, &swatches, found, site, |_, grid| {
            [0..grid.columns.count, 0..grid.rows.count]
        });
    }

    /// Makes a candidate of what the walls of each remembered skin enclose, and of all `found`.
    fn enter(
        &mut self,
        grid: &Grid,
        swatches: &[Swatch],
        found: Vec<Enclosure>,
        site: Site,
        window: fn(&Enclosure, &Grid) -> [Range<usize>; 2],
    ) {
        let recalled = (self.skins.iter())
            .filter_map(|(_, tiles)| Some((tiles.enclosure(grid, swatches)?, Some(tiles))));
        let found = found.into_iter().map(|enclosure| (enclosure, None));
        let pixels = (self.picture.width * self.picture.height) as f32;
        for (enclosure, tiles) in recalled.chain(found) {
            if !self.affords(grid.size()) {
                return;
            }
            let area = grid.columns.pitch * grid.rows.pitch * enclosure.cells.len() as f32;
            let site = Site {
                area: logf(area / pixels),
                endless: enclosure.endless,
                lined: enclosure.lined,
                ..site
            };
            let window = window(&enclosure, grid);
            let candidate = Candidate::new(
                grid,
                swatches,
                &enclosure,
                window,
                tiles,
                site,
                self.weights,
            );
            self.candidates.extend(candidate);
            rank(&mut self.candidates);
        }
    }

    fn deepen(&mut self) {
        if self.leader(weights::PLAIN).is_some() {
            self.candidates.truncate(KEPT);
        }
        for candidate in &mut self.candidates {
            candidate.deepen(self.watch);
            if self.is_photo && self.watch.goes_on() {
                candidate.suspect_lining();
            }
        }
        rank(&mut self.candidates);
    }
}

fn rank(candidates: &mut Vec<Candidate>) {
    candidates.sort_by(|a, b| a.penalty().total_cmp(&b.penalty()));
    if let Some(rest) = candidates.get_mut(KEPT..) {
        rest.sort_by(by_marked);
    }
    candidates.truncate(KEPT + MARKED);
}
