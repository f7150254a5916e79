//! Short searches from both ends by turns, each heading for the best position of the one before.
//!
//! A long search builds on its early mistakes. Here each *leg* keeps what the last one from its end
//! achieved, except around one square on which the two ends disagree, and tries that part afresh.
//! What it finds replaces that end unless the two are then further apart.

use alloc::{boxed::Box, vec, vec::Vec};

use super::attempt::{Launch, draw_focus};
use super::replay::echo;
use super::ruin::Ruin;
use super::strategies::{Homing, Opening, Spread};
use super::transpositions::{NodeId, Transpositions};
use super::tuning::{
    BLAME_HALF_LIFE, LEAST_ECHO_BOXES, LEAST_PATIENCE, LEG_FOCUS, LEG_LEARNING_PERCENT,
    LEG_WEIGHTINGS, MOST_PATIENCE, MOST_RUIN_RADIUS, PATIENCE_BY_BOXES, STALLED_LEGS,
};
use super::workspace::Workspace;
use super::{AnyFess, Turn};
use crate::geometry::{Board, Motion, Square, SquareMap, Symmetry};
use crate::kit::budget::OutOfMemory;
use crate::kit::mix::mix;
use crate::search::Insight;

pub(super) struct Rally {
    /// The direction of the leg under way, or of the next.
    motion: Motion,
    leg: Option<Leg>,
    /// The number of legs begun.
    legs: u32,
    /// The number of the latest leg that opened the position, and so did not head for the other end.
    opening: u32,
    /// The fewest squares on which the ends have disagreed since, and the first leg to get there.
    record: (usize, u32),
    /// How far the legs forward have got, and those backward.
    ends: [Option<NodeId>; 2],
    /// The position that the legs backward set out from, if not a solved one.
    base: Option<NodeId>,
    /// One more than how often, of late, the ends have disagreed on each square. Legs put the
    /// squares with most blame right first.
    blame: SquareMap<u8>,
    /// Drawn at each Opening. If there is one, improvements are echoed in the level's other parts.
    symmetry: Option<Symmetry>,
    seed: u64,
}

struct Leg {
    search: Box<dyn AnyFess>,
    /// Whether it may move any box and take back any move, so that running out ends the rally.
    is_free: bool,
    /// The steps since its best position last changed, and the most that it may take so.
    idle: u64,
    patience: u64,
}

impl AnyFess for Rally {
    fn step(&mut self, shared: &mut Workspace) -> Result<Turn, OutOfMemory> {
        let Some(leg) = &mut self.leg else {
            self.leg = Some(self.serve(shared)?);
            return Ok(Turn::Going);
        };
        let best = leg.search.best();
        let turn = leg.search.step(shared)?;
        let end = leg.search.best();
        let is_better = end != best;
        leg.idle = if is_better { 0 } else { leg.idle + 1 };
        match turn {
            Turn::Going if leg.idle <= leg.patience => {
                if let Some((symmetry, end)) = self.symmetry.as_ref().zip(end)
                    && is_better
                    && let Some(root) = echo(shared, symmetry, end)?
                {
                    self.graft(root);
                }
            }
            Turn::Met(_) => return Ok(turn),
            Turn::Spent if leg.is_free => return Ok(turn),
            _ => self.finish_leg(&shared.transpositions, end),
        }
        Ok(Turn::Going)
    }

    fn graft(&mut self, root: NodeId) {
        self.leg.iter_mut().for_each(|leg| leg.search.graft(root));
    }

    fn best(&self) -> Option<NodeId> {
        self.ends[Motion::Push as usize]
    }

    fn insight(&self, shared: &Workspace) -> Insight {
        (self.leg.as_ref()).map_or_else(Insight::default, |leg| leg.search.insight(shared))
    }
}

impl Rally {
    /// The first leg goes by `motion`. The pulls to a scout's position are never taken back.
    pub(super) fn new(launch: &Launch, motion: Motion) -> Self {
        Self {
            motion,
            leg: None,
            legs: 0,
            opening: 0,
            record: (usize::MAX, 0),
            ends: [None; 2],
            base: launch.basis,
            blame: launch.tables.board.map(1),
            symmetry: None,
            seed: launch.seed,
        }
    }

    fn draw(&mut self, below: usize) -> usize {
        self.seed = mix(self.seed.wrapping_add(1));
        (self.seed % below.max(1) as u64) as usize
    }

    /// Starts the next leg.
    fn serve(&mut self, shared: &mut Workspace) -> Result<Leg, OutOfMemory> {
        let (motion, aim) = (self.motion, self.ends[self.motion.reversed() as usize]);
        let mut roots = Vec::new();
        if let (Some(end), Some(aim)) = (self.ends[motion as usize], aim) {
            let disputed = shared.transpositions.difference(end, aim);
            self.take_stock(&disputed);
            if let Some(&centre) = disputed.get(self.draw(disputed.len())) {
                roots = self.draw_ruin(centre).roots(shared, self.base, end)?;
            }
        }
        let opens = self.is_stalled();
        self.legs += 1;
        if opens {
            (self.opening, self.record) = (self.legs, (usize::MAX, self.legs));
            self.symmetry = draw_symmetry(&shared.tables.board, self.seed);
        }
        let board = &shared.tables.board;
        let boxes = board.starts().len();
        let focus = draw_focus(board, self.seed).or((boxes > LEG_FOCUS).then_some(LEG_FOCUS));
        // An Opening may go all the way back, and another leg only to the earliest of its roots.
        let outset = self.base.filter(|_| motion == Motion::Pull);
        let base = roots.pop_if(|_| !opens).or(outset);
        let spread = [Spread::Matched, Spread::Summed][self.draw(2)];
        let weighting = LEG_WEIGHTINGS[self.draw(LEG_WEIGHTINGS.len())];
        let launch = Launch {
            base,
            roots: &roots,
            focus,
            learning_percent: LEG_LEARNING_PERCENT,
            ..Launch::new(shared, aim, self.seed)
        };
        let search = if opens {
            launch.search(weighting, |it| Opening::new(it, motion, spread))
        } else {
            let blame = self.blame.clone();
            launch.search(weighting, |it| Homing::blaming(it, motion, blame))
        };
        Ok(Leg {
            search,
            is_free: focus.is_none() && base == outset,
            idle: 0,
            patience: self.patience(boxes),
        })
    }

    /// The steps that the latest leg may take without progress.
    fn patience(&self, boxes: usize) -> u64 {
        let first = match PATIENCE_BY_BOXES.checked_div(boxes as u64) {
            Some(steps) if !self.has_just_opened() => steps.clamp(LEAST_PATIENCE, MOST_PATIENCE),
            _ => MOST_PATIENCE,
        };
        // Every second pair of legs waits twice as long. Beyond that, more legs gain more.
        first << u32::from(self.legs.div_ceil(2).is_multiple_of(2))
    }

    /// A ruin around `centre`, and half of the time around its images too.
    fn draw_ruin(&mut self, centre: Square) -> Ruin {
        let mut centres = vec![centre];
        if self.draw(2) == 0
            && let Some(symmetry) = &self.symmetry
        {
            (1..symmetry.order()).for_each(|at| centres.push(symmetry.square(centres[at - 1])));
            centres.retain(|centre| !centre.is_wall());
        }
        Ruin {
            centres,
            radius: 1 + self.draw(MOST_RUIN_RADIUS),
            lot: self.draw(u32::MAX as usize),
        }
    }

    /// Takes `end` in place of the last from its side unless it is further from the other, by blame.
    fn finish_leg(&mut self, table: &Transpositions, end: Option<NodeId>) {
        let (own, aim) = (
            self.motion as usize,
            self.ends[self.motion.reversed() as usize],
        );
        let gap = |end: Option<NodeId>| {
            end.zip(aim).map_or(u32::MAX, |(end, aim)| {
                let disputed = table.difference(end, aim);
                disputed.iter().map(|&at| u32::from(self.blame[at])).sum()
            })
        };
        if self.has_just_opened() || gap(end) <= gap(self.ends[own]) {
            self.ends[own] = end;
        }
        (self.leg, self.motion) = (None, self.motion.reversed());
    }

    fn has_just_opened(&self) -> bool {
        self.legs == self.opening
    }

    /// Whether it is time for an Opening.
    fn is_stalled(&self) -> bool {
        self.legs == 0 || self.legs >= self.record.1 + STALLED_LEGS
    }

    /// Notes the squares on which the ends disagree after a leg.
    fn take_stock(&mut self, disputed: &[Square]) {
        self.record = self.record.min((disputed.len(), self.legs));
        if self.legs.is_multiple_of(BLAME_HALF_LIFE) {
            (self.blame.iter_mut()).for_each(|blame| *blame = blame.div_ceil(2));
        }
        if !self.has_just_opened() {
            disputed.iter().for_each(|&square| self.blame[square] += 1);
        }
    }
}

/// Draws a symmetry half of the time on a level with many boxes. A quarter turn, which
/// solves four parts at once, has more than an even chance.
fn draw_symmetry(board: &Board, seed: u64) -> Option<Symmetry> {
    let lot = mix(mix(seed)) as u32 as usize;
    (lot & 1 == 0 && board.starts().len() >= LEAST_ECHO_BOXES).then_some(())?;
    let mut symmetries = Symmetry::all(board);
    let quarter_turn = symmetries.iter().position(|it| it.order() == 4);
    let drawn =
        (quarter_turn.filter(|_| lot & 2 == 0)).or((lot >> 2).checked_rem(symmetries.len()));
    Some(symmetries.swap_remove(drawn?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fess::replay::replay;
    use crate::search::fess::tests::{CROSS, outward, workspace};
    use crate::testing::level;

    #[test]
    fn a_legs_end_is_kept_if_it_is_no_further_from_the_other_or_is_an_openings() {
        let mut shared = workspace(&level(CROSS));
        let [start, solved] =
            [Motion::Push, Motion::Pull].map(|it| shared.transpositions.origins(it)[0]);
        let steps = outward(&shared.tables.board);
        let as_near = replay(&mut shared, start, [steps[1]]).unwrap()[0];
        let mut way = replay(&mut shared, start, steps[..3].to_vec()).unwrap();
        way.push(as_near);
        let mut rally = Rally::new(&Launch::new(&mut shared, None, 0), Motion::Push);
        rally.opening = 1;
        let (further, nearer, tied, opening) =
            ((2, 1, 0, 1), (2, 1, 2, 2), (2, 0, 3, 3), (1, 1, 0, 0));
        for (legs, last, found, kept) in [further, nearer, tied, opening] {
            (rally.legs, rally.motion, rally.ends) =
                (legs, Motion::Push, [Some(way[last]), Some(solved)]);
            rally.finish_leg(&shared.transpositions, Some(way[found]));
            assert_eq!(rally.ends, [Some(way[kept]), Some(solved)]);
        }
    }

    #[test]
    fn a_rally_opens_again_only_when_its_ends_have_long_come_no_nearer() {
        let mut shared = workspace(&level(CROSS));
        let squares = shared.tables.board.goals().to_vec();
        let mut rally = Rally::new(&Launch::new(&mut shared, None, 0), Motion::Push);
        let stalled = (1..100).find(|&legs| {
            rally.legs = legs;
            rally.take_stock(&squares[..if legs == 7 { 2 } else { 4 }]);
            rally.is_stalled()
        });
        assert_eq!(stalled, Some(7 + STALLED_LEGS));
    }
}
