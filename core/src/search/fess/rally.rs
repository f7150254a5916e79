//! Short searches from both ends by turns, each heading for the best position of the one before.
//!
//! A long search builds on its early mistakes. Here each *leg* keeps what the last one from its end
//! achieved, except around one square on which the two ends disagree, and tries that part afresh.
//! What it finds replaces that end only if the two are then nearer.

use alloc::{boxed::Box, vec, vec::Vec};

use super::attempt::{Launch, draw_focus};
use super::replay::{echo, replay};
use super::strategies::{Homing, Opening, Spread};
use super::transpositions::{Link, NodeId, Transpositions};
use super::tuning::{
    BLAME_HALF_LIFE, FIRST_PATIENCE, LEAST_ECHO_BOXES, MOST_PATIENCE_DOUBLINGS, MOST_RUIN_RADIUS,
    OPENING_PERIOD, RALLY_ROOTS,
};
use super::workspace::Workspace;
use super::{AnyFess, Turn, Weighting};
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
    /// How far the legs forward have got, and those backward.
    ends: [Option<NodeId>; 2],
    /// The position that the legs backward set out from, if not a solved one.
    base: Option<NodeId>,
    /// One more than how often, of late, the ends have disagreed on each square. Legs put the
    /// squares with most blame right first.
    blame: SquareMap<u8>,
    /// If there is one, each improvement is echoed in the other parts of the level.
    symmetry: Option<Symmetry>,
    seed: u64,
}

struct Leg {
    search: Box<dyn AnyFess>,
    is_focused: bool,
    /// The steps since its best position last changed.
    idle: u64,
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
        // Every second pair of legs waits twice as long, and every fourth twice that.
        let doublings = self
            .legs
            .div_ceil(2)
            .trailing_zeros()
            .min(MOST_PATIENCE_DOUBLINGS);
        match turn {
            Turn::Going if leg.idle <= FIRST_PATIENCE << doublings => {
                if let Some((symmetry, end)) = self.symmetry.as_ref().zip(end)
                    && is_better
                    && let Some(root) = echo(shared, symmetry, end)?
                {
                    self.graft(root);
                }
            }
            Turn::Met(_) => return Ok(turn),
            Turn::Spent if !leg.is_focused => return Ok(turn),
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
            ends: [None; 2],
            base: launch.basis,
            blame: launch.tables.board.map(1),
            symmetry: draw_symmetry(&launch.tables.board, launch.seed),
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
            self.lay_blame(&disputed);
            if let Some(&centre) = disputed.get(self.draw(disputed.len())) {
                roots = self.ruin(shared, end, centre)?;
            }
        }
        let focus = draw_focus(&shared.tables.board, self.seed);
        let spread = [Spread::Matched, Spread::Summed][self.draw(2)];
        let launch = Launch {
            base: self.base.filter(|_| motion == Motion::Pull),
            roots: &roots,
            focus,
            ..Launch::new(shared, aim, self.seed)
        };
        let search = if self.legs.is_multiple_of(OPENING_PERIOD) {
            launch.search(Weighting::Unadvised, |it| Opening::new(it, motion, spread))
        } else {
            let blame = self.blame.clone();
            launch.search(Weighting::Familiar, |it| {
                Homing::blaming(it, motion, blame).minding_blockers(it)
            })
        };
        self.legs += 1;
        Ok(Leg {
            search,
            is_focused: focus.is_some(),
            idle: 0,
        })
    }

    /// Plays the moves to `end` again. From some point on it leaves out those that begin or end near
    /// `centre`, and those that then fail. Returns some of the positions on the way, the last first.
    fn ruin(
        &mut self,
        shared: &mut Workspace,
        end: NodeId,
        centre: Square,
    ) -> Result<Vec<NodeId>, OutOfMemory> {
        let links: Vec<Link> = shared.transpositions.path_since(self.base, end).collect();
        // Early moves often open the way for all the rest.
        let (kept, radius) = (self.draw(links.len()), 1 + self.draw(MOST_RUIN_RADIUS));
        let mut centres = vec![centre];
        if self.draw(2) == 0
            && let Some(symmetry) = &self.symmetry
        {
            (1..symmetry.order()).for_each(|at| centres.push(symmetry.square(centres[at - 1])));
            centres.retain(|centre| !centre.is_wall());
        }
        let board = &shared.tables.board;
        let is_far = |square| {
            centres
                .iter()
                .all(|&centre| usize::from(board.apart(centre, square)) >= radius)
        };
        let steps: Vec<_> = (links.iter().rev().enumerate())
            .filter(|&(at, link)| at < kept || is_far(link.step.from) && is_far(link.step.to))
            .map(|(_, link)| link.step)
            .collect();
        let nodes = replay(shared, links.last().map_or(end, |link| link.parent), steps)?;
        let stride = (nodes.len() / RALLY_ROOTS).max(1);
        Ok(nodes.into_iter().rev().step_by(stride).collect())
    }

    /// Takes `end` in place of the last from its side if it is nearer to the other, by the blame.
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
        if self.has_just_opened() || gap(end) < gap(self.ends[own]) {
            self.ends[own] = end;
        }
        (self.leg, self.motion) = (None, self.motion.reversed());
    }

    /// Whether the latest leg opened the position, and so did not try to agree with the other end.
    fn has_just_opened(&self) -> bool {
        self.legs % OPENING_PERIOD == 1
    }

    fn lay_blame(&mut self, disputed: &[Square]) {
        if self.legs.is_multiple_of(BLAME_HALF_LIFE) {
            (self.blame.iter_mut()).for_each(|blame| *blame = blame.div_ceil(2));
        }
        if !self.has_just_opened() {
            disputed.iter().for_each(|&square| self.blame[square] += 1);
        }
    }
}

/// Draws a symmetry for half of the rallies on a level with many boxes. A quarter turn, which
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
    use crate::search::fess::tests::{CROSS, outward, workspace};
    use crate::testing::level;

    #[test]
    fn only_an_opening_may_take_an_end_further_from_the_other() {
        let mut shared = workspace(&level(CROSS));
        let [start, solved] =
            [Motion::Push, Motion::Pull].map(|it| shared.transpositions.origins(it)[0]);
        let steps = outward(&shared.tables.board);
        let way = replay(&mut shared, start, steps).unwrap();
        let mut rally = Rally::new(&Launch::new(&mut shared, None, 0), Motion::Push);
        for (legs, found, kept) in [(2, 0, 1), (2, 2, 2), (OPENING_PERIOD + 1, 0, 0)] {
            (rally.legs, rally.motion, rally.ends) =
                (legs, Motion::Push, [Some(way[1]), Some(solved)]);
            rally.finish_leg(&shared.transpositions, Some(way[found]));
            assert_eq!(rally.ends, [Some(way[kept]), Some(solved)]);
        }
    }
}
