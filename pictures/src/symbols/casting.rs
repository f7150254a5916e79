//! The labellings of a text's symbols that the rules allow, and how likely each is.

use alloc::{vec, vec::Vec};
use core::{array, cmp::Reverse};

use super::customs::Hints;
use super::drawing::{ADDED_WALL, Drawing, Drawings, MAX_SYMBOLS};
use crate::fitted::FITTED;
use crate::label::Label;
use crate::sense::Floorplan;
use crate::weights::Penalty;

/// The most symbols within the walls, and the most of them that share a label with another.
const MAX_INNER: usize = 8;
const MAX_TWINS: usize = 2;
/// The labellings of one wall that are judged as levels, the boards on which they are, and those
/// that are kept.
const FINALISTS: usize = 60;
const JUDGED_BOARDS: usize = 5;
const KEPT: usize = 12;
/// The fewest cells that make a symbol worth trying as the wall.
const FEWEST_WALLS: usize = 8;

/// What the first symbol with each label pays: most boards start with nothing on a goal.
const FIRST: [Penalty; 7] = [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 2.5];
/// A box starts on a goal from which it can never move. The player, just as lone, often starts there.
const CORNERED: Penalty = 1.5;
/// What a second wall or floor pays.
const TWIN: Penalty = 5.0;
/// The boards lack their outer wall.
const UNWALLED: Penalty = 10.0;
/// The commonest symbol within the walls is not floor.
const RARE_FLOOR: Penalty = 2.0;
/// The share of the boards that break a rule, and each board that does not, up to a few.
const BROKEN: Penalty = 12.0;
const SOUND: Penalty = -2.0;
/// The log of their number, so that a view in which only some boards show does not win.
const WIDE_USE: Penalty = -6.0;

type Counts = [usize; MAX_SYMBOLS];

/// A label for each symbol that is in use.
pub(super) struct Casting {
    pub(super) labels: Vec<Option<Label>>,
    pub(super) penalty: Penalty,
    /// The drawings that it makes levels of.
    pub(super) boards: Vec<usize>,
    pub(super) is_remembered: bool,
}

/// A drawing, and what one choice of walls encloses in it.
struct Yard {
    drawing: usize,
    counts: Counts,
}

/// The likeliest castings, best first, if there is any.
pub(super) fn castings(drawings: &Drawings<'_>, hints: &Hints<'_>) -> Option<Vec<Casting>> {
    let mut castings: Vec<Casting> = Vec::new();
    for is_wall in walls(drawings) {
        let mut finalists = Search::new(drawings, hints, &is_wall).run();
        for casting in &mut finalists {
            let judged = casting.boards.iter().take(JUDGED_BOARDS);
            let senses = judged.map(|&at| sense(&drawings.all[at], &is_wall, &casting.labels));
            let count = senses.len() as f32;
            // Each further board says less, since the same errors recur.
            casting.penalty += senses.sum::<Penalty>() / libm::sqrtf(count)
                + SOUND * count
                + WIDE_USE * libm::logf(casting.boards.len() as f32);
        }
        castings.extend(finalists);
    }
    castings.sort_by(|a, b| a.penalty.total_cmp(&b.penalty));
    castings.truncate(KEPT);
    (!castings.is_empty()).then_some(castings)
}

/// The sets of symbols that may be the wall: a common one, or all those of an outline.
fn walls(drawings: &Drawings<'_>) -> Vec<[bool; MAX_SYMBOLS]> {
    let mut sets = Vec::new();
    for drawing in &drawings.all {
        let is_common = |&symbol: &u8| match drawing.cells[0] {
            ADDED_WALL => symbol == ADDED_WALL,
            _ => drawing.cells.iter().filter(|&&it| it == symbol).count() >= FEWEST_WALLS,
        };
        let singles = drawing.kinds().filter(is_common);
        let singles = singles.map(|wall| array::from_fn(|symbol| symbol == usize::from(wall)));
        for set in singles.chain([drawing.outline()]) {
            if sets.len() < MAX_SYMBOLS && !sets.contains(&set) {
                sets.push(set);
            }
        }
    }
    sets
}

fn sense(drawing: &Drawing, is_wall: &[bool; MAX_SYMBOLS], labels: &[Option<Label>]) -> Penalty {
    let mut plan = Floorplan {
        grid: &drawing.grid,
        weights: &FITTED,
        labels: vec![Label::Wall; drawing.cells.len()],
    };
    let enclosed = drawing.enclosed(is_wall);
    for &cell in &enclosed {
        plan.labels[cell] = labels[usize::from(drawing.cells[cell])].unwrap_or(Label::Floor);
    }
    let is_cornered = |&&cell: &&usize| {
        let [left, right, up, down] = drawing
            .grid
            .sides(cell)
            .map(|it| plan.labels[it] == Label::Wall);
        plan.labels[cell] == Label::BoxOnGoal && (left || right) && (up || down)
    };
    let cornered = enclosed.iter().filter(is_cornered).count().min(1) as f32;
    let is_on_goal = plan.labels.contains(&Label::PlayerOnGoal);
    plan.penalty()
        + FITTED.player_on_goal * f32::from(is_on_goal)
        + CORNERED * cornered
        + FITTED.lined * f32::from(drawing.is_lined(is_wall, &enclosed))
}

/// Tries every labelling of the symbols within one wall.
struct Search<'a> {
    yards: Vec<Yard>,
    /// The symbols within, the commonest first.
    inner: Vec<usize>,
    labels: Vec<Option<Label>>,
    symbols: &'a [&'a str],
    hints: &'a Hints<'a>,
    has_added_wall: bool,
    found: Vec<Casting>,
}

impl<'a> Search<'a> {
    fn new(
        drawings: &'a Drawings<'a>,
        hints: &'a Hints<'a>,
        is_wall: &[bool; MAX_SYMBOLS],
    ) -> Self {
        let mut labels = vec![None; drawings.symbols.len()];
        let (mut yards, mut totals) = (Vec::new(), [0; MAX_SYMBOLS]);
        for (at, drawing) in drawings.all.iter().enumerate() {
            let (cells, mut counts) = (drawing.enclosed(is_wall), [0; MAX_SYMBOLS]);
            (cells.iter()).for_each(|&cell| counts[usize::from(drawing.cells[cell])] += 1);
            let kinds = |counts: &Counts| counts.iter().filter(|&&count| count > 0).count();
            let together = array::from_fn(|symbol| totals[symbol] + counts[symbol]);
            if kinds(&counts) < 3 || kinds(&together) > MAX_INNER {
                continue;
            }
            totals = together;
            for symbol in drawing.kinds().map(usize::from) {
                labels[symbol] = Some(if is_wall[symbol] {
                    Label::Wall
                } else {
                    Label::Floor
                });
            }
            yards.push(Yard {
                drawing: at,
                counts,
            });
        }
        let mut inner: Vec<usize> = (0..MAX_SYMBOLS).filter(|&it| totals[it] > 0).collect();
        inner.sort_by_key(|&symbol| Reverse(totals[symbol]));
        Self {
            yards,
            inner,
            labels,
            symbols: &drawings.symbols,
            hints,
            has_added_wall: is_wall[usize::from(ADDED_WALL)],
            found: Vec::new(),
        }
    }

    fn run(mut self) -> Vec<Casting> {
        let walls = self.labels.iter().filter(|&&it| it == Some(Label::Wall));
        let start = TWIN * f32::from(walls.count() > 1) + UNWALLED * f32::from(self.has_added_wall);
        let mut is_taken = [false; 7];
        is_taken[Label::Wall as usize] = !self.has_added_wall;
        self.label(0, is_taken, 0, start);
        self.prune();
        self.found
    }

    fn prune(&mut self) {
        self.found.sort_by(|a, b| a.penalty.total_cmp(&b.penalty));
        self.found.truncate(FINALISTS);
    }

    /// Labels the inner symbols from the `next` on.
    fn label(&mut self, next: usize, is_taken: [bool; 7], twins: usize, penalty: Penalty) {
        let Some(&symbol) = self.inner.get(next) else {
            return self.judge(penalty);
        };
        for label in Label::ALL {
            let is_twin = is_taken[label as usize];
            let is_once = |yard: &Yard| yard.counts[symbol] == 1;
            if is_twin && (twins == MAX_TWINS || !matches!(label, Label::Wall | Label::Floor))
                || label.is_player() && !self.yards.iter().any(is_once)
            {
                continue;
            }
            let mut is_taken = is_taken;
            is_taken[label as usize] = true;
            self.labels[symbol] = Some(label);
            let price = if is_twin { TWIN } else { FIRST[label as usize] }
                + RARE_FLOOR * f32::from(next == 0 && label != Label::Floor);
            self.label(
                next + 1,
                is_taken,
                twins + usize::from(is_twin),
                penalty + price,
            );
        }
    }

    /// Keeps the labelling if it makes levels of half of the boards: one player, and as many boxes
    /// as goals, not all of them placed.
    fn judge(&mut self, penalty: Penalty) {
        let is_level = |yard: &&Yard| {
            let mut census = [0; 7];
            for &symbol in &self.inner {
                census[self.labels[symbol].map_or(0, |label| label as usize)] +=
                    yard.counts[symbol];
            }
            let [_, _, goals, boxes, _, player, player_on_goal] = census;
            player + player_on_goal == 1 && boxes > 0 && boxes == goals + player_on_goal
        };
        let boards: Vec<usize> = self
            .yards
            .iter()
            .filter(is_level)
            .map(|it| it.drawing)
            .collect();
        if boards.is_empty() || 2 * boards.len() < self.yards.len() {
            return;
        }
        let broken = 1.0 - boards.len() as f32 / self.yards.len() as f32;
        let (custom, is_remembered) = self.hints.price(self.symbols, &self.labels);
        self.found.push(Casting {
            labels: self.labels.clone(),
            penalty: penalty + BROKEN * broken + custom,
            boards,
            is_remembered,
        });
        if self.found.len() > 4 * FINALISTS {
            self.prune();
        }
    }
}
