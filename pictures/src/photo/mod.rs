//! Reads a photo of a screen, by making a screenshot of it.
//!
//! `tilt` finds the perspective, a `lens` undoes it, and `twins` measure what is left of the
//! camera: uneven light, glare and bent lines. The board that is found is then looked at closely,
//! without its surroundings.

mod busy;
mod lens;
mod tilt;
mod twins;

use super::contest::{Contest, Outcome, Setting};
use super::gauge::Gauge;
use super::grid::Grid;
use super::pixels::Picture;
use super::quad::Quad;
use super::swatch::swatches;
use super::weights;
use lens::Lens;

/// The longer side at which a whole photo is searched.
const SIDE: f32 = 1400.0;
/// The uprightness of a screenshot, and the least of one that has a tilted picture in it.
const UPRIGHT: f32 = 0.9;
const NEARLY_UPRIGHT: f32 = 0.5;
/// A part with this share of a photo is not searched by itself.
const MOST_OF_IT: f32 = 0.8;
/// The size of a cell in a close look, and how many cells it takes in around the board.
const CLOSE_PITCH: f32 = 36.0;
const CLOSE_MARGIN: f32 = 2.5;
/// What is taken in around corners that were placed, as a share of their distance.
const PLACED_MARGIN: f32 = 0.12;
/// The most cells among which twins are looked for.
const MOST_CELLS: usize = 6000;
/// The sizes of cell at which they are.
const PERIODS: usize = 10;
/// How often the drift is measured and undone.
const ROUNDS: usize = 2;

/// A photo's perspective.
pub(super) struct Photo<'a> {
    picture: &'a Picture,
    tilt: tilt::Tilt,
}

impl<'a> Photo<'a> {
    /// Nothing, if it has no pixels or a limit is passed.
    pub(super) fn new(picture: &'a Picture, setting: Setting<'_>) -> Option<Self> {
        let affords = setting
            .watch
            .affords(picture.bytes() + tilt::bytes(picture));
        (affords && picture.bytes() > 0).then(|| Self {
            picture,
            tilt: tilt::tilt(picture),
        })
    }

    /// Whether it is as upright as a screenshot.
    pub(super) fn is_upright(&self) -> bool {
        self.tilt.uprightness >= UPRIGHT
    }

    /// Whether it may be one all the same, with something tilted in it.
    pub(super) fn is_nearly_upright(&self) -> bool {
        self.tilt.uprightness >= NEARLY_UPRIGHT
    }

    /// The best reading anywhere in it.
    pub(super) fn read(&self, setting: Setting<'_>) -> Option<Outcome> {
        let whole = fitted(self.tilt.view);
        let glance = Lens::new(
            self.tilt.view,
            largest_scale(&self.tilt.view).min(1.0) / 2.0,
        );
        let [close, loose] =
            busy::places(&glance.show(self.picture)).map(|it| Some(fitted(glance.source(it?))));
        let loose = loose.filter(|it| it.area() < MOST_OF_IT * whole.area());
        let wider = loose.as_ref().unwrap_or(&whole).area();
        let close = close.filter(|it| it.area() < MOST_OF_IT * wider);
        let glimpse = |lens| self.search(lens, setting, |_, contest| contest.run_on(&[]));
        let is_below =
            |best: &Option<Outcome>, limit| best.as_ref().is_some_and(|it| it.penalty < limit);
        let mut best = close
            .and_then(glimpse)
            .map(|it| self.look_closer(it, setting));
        if is_below(&best, weights::SURE) {
            return best;
        }
        let mut wide = loose.into_iter().chain([whole]);
        let mut found = self.search(wide.next()?, setting, |_, contest| contest.run());
        if !is_below(&found, weights::NO_BOARD) && !is_below(&best, weights::BLURRED) {
            found = Outcome::better(found, wide.next().and_then(glimpse));
        }
        best.iter_mut()
            .for_each(|it| it.penalty += weights::CLOSE_LOOK);
        let found = found.filter(|it| !is_below(&best, it.penalty));
        found.map(|it| self.look_closer(it, setting)).or(best)
    }

    /// The best reading of a board with about these corners, and perhaps these counts of cells.
    pub(super) fn read_within(
        &self,
        corners: &Quad,
        counts: Option<[usize; 2]>,
        setting: Setting<'_>,
    ) -> Option<Outcome> {
        let rough = fitted(corners.part([-PLACED_MARGIN; 2], [1.0 + PLACED_MARGIN; 2]));
        // No hand is as exact as the picture's own lines.
        let exact = fitted(rough.source(tilt::tilt(&rough.show(self.picture)).view));
        let run = |lens: &Lens, contest: &mut Contest<'_>| {
            let outline = lens.grid(corners, counts.unwrap_or([1; 2]));
            contest.run_within(&outline, counts.is_some());
        };
        let mut best = self.search(exact, setting, run);
        if best.as_ref().is_none_or(|it| it.penalty >= weights::SURE) {
            best = Outcome::better(best, self.search(rough, setting, run));
        }
        best.map(|best| {
            if counts.is_some() {
                best
            } else {
                self.look_closer(best, setting)
            }
        })
    }

    /// Unless `first` is plainly right, reads its board again with only that in view.
    fn look_closer(&self, first: Outcome, setting: Setting<'_>) -> Outcome {
        let reading = first.shortlist.leader();
        if first.penalty < weights::PLAIN || first.penalty >= weights::BLURRED {
            return first;
        }
        let counts = [reading.grid.columns.count, reading.grid.rows.count].map(|it| it as f32);
        let margins = counts.map(|count| CLOSE_MARGIN / count);
        let view = reading
            .outline()
            .part(margins.map(|it| -it), margins.map(|it| 1.0 + it));
        let scale = CLOSE_PITCH * (counts[0] + 2.0 * CLOSE_MARGIN) / view.size()[0];
        let lens = Lens::new(view, scale.min(largest_scale(&view)));
        let mut second = self.search(lens, setting, |_, contest| contest.run_on(&[]));
        // Any board is a large part of a close look.
        (second.iter_mut()).for_each(|it| it.penalty += weights::CLOSE_LOOK);
        match second {
            Some(second) if second.penalty < first.penalty => second,
            _ => first,
        }
    }

    /// Evens out what `lens` shows, and lets `run` search that.
    fn search(
        &self,
        mut lens: Lens,
        setting: Setting<'_>,
        run: impl Fn(&Lens, &mut Contest<'_>),
    ) -> Option<Outcome> {
        let setting = Setting {
            held: self.picture.bytes() * 5 / 4 + lens.bytes(),
            is_photo: true,
            ..setting
        };
        let affords = || {
            setting
                .watch
                .affords(setting.held + 3 * lens.bytes() + 500 * MOST_CELLS)
        };
        let mut flat = affords().then(|| lens.show(self.picture))?;
        let period = period(&flat, setting);
        let setting = Setting {
            period: period.map(|it| [it.columns.pitch, it.rows.pitch]),
            ..setting
        };
        if let Some(grid) = period {
            for round in (0..ROUNDS).take_while(|_| setting.watch.goes_on()) {
                let swatches = swatches(&flat, &grid);
                if round == 0 {
                    lens.field = twins::field(&grid, &swatches).unwrap_or(lens.field);
                }
                twins::even_out(&mut lens, &grid, &swatches);
                flat = lens.show(self.picture);
            }
        }
        let mut contest = Contest::new(&flat, setting);
        run(&lens, &mut contest);
        let mut outcome = contest.outcome()?;
        let corners = lens.source(outcome.shortlist.leader().outline());
        outcome.shortlist.set_corners(corners);
        Some(outcome)
    }
}

fn largest_scale(view: &Quad) -> f32 {
    let [width, height] = view.size();
    SIDE / width.max(height)
}

/// Shows `view` at its own size, or as large as is searched.
fn fitted(view: Quad) -> Lens {
    Lens::new(view, largest_scale(&view).min(1.0))
}

/// The grid on which most of `flat` repeats. Its cells are most likely of the board's size.
fn period(flat: &Picture, setting: Setting<'_>) -> Option<Grid> {
    let grids = Gauge::new(flat, &flat.whole(), setting.watch).periods(PERIODS);
    let weigh = |mut grid: Grid| {
        // A plain tile shows nothing, and the corners between four of them do.
        grid.columns.start += grid.columns.pitch / 2.0;
        grid.rows.start += grid.rows.pitch / 2.0;
        let grid = grid.over(&flat.whole());
        let is_fit = grid.is_usable() && grid.size() <= MOST_CELLS && setting.watch.goes_on();
        is_fit.then(|| (grid, twins::evidence(&grid, &swatches(flat, &grid))))
    };
    let weighed = grids.into_iter().filter_map(weigh).filter(|it| it.1 > 0.0);
    Some(weighed.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

/// The board of a photo, flat, at the size of `grid` and with its corner at the picture's.
pub(super) fn flatten(picture: &Picture, corners: Quad, grid: &Grid) -> (Picture, Grid) {
    let lens = Lens::new(
        corners,
        (grid.columns.length() / corners.size()[0]).min(largest_scale(&corners)),
    );
    let counts = [grid.columns.count, grid.rows.count];
    (lens.show(picture), lens.grid(&corners, counts))
}
