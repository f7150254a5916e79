//! Front-to-front search with retargeting: short searches from both ends by *turns*, each heading
//! for the best position of the one before.
//!
//! A long search builds on its early mistakes. So each turn [amends](super::amendment) or
//! [ruins](super::ruin) the path from its end around one square on which the two ends disagree, and
//! recreates that part. What it finds replaces that end unless the two are then further apart. As
//! in guided local search, a square that stays wrong gathers a *penalty*, and counts for more in
//! that distance.

use alloc::{boxed::Box, vec, vec::Vec};

use super::attempt::draw_focus;
use super::replay::echo;
use super::ruin::Ruin;
use super::tuning::{
    AMENDING_PERCENT, LEAST_ECHO_BOXES, LEAST_PATIENCE, MOST_PATIENCE, MOST_RUIN_RADIUS,
    PATIENCE_BY_BOXES, PENALTY_HALF_LIFE, STALLED_TURNS, TURN_FOCUS, TURN_LEARNING_PERCENT,
    TURN_WEIGHTINGS,
};
use crate::geometry::{Motion, Square, SquareMap, Symmetry};
use crate::kit::budget::OutOfMemory;
use crate::kit::mix::mix;
use crate::search::fess::Workspace;
use crate::search::fess::strategies::{Homing, Opening, Spread};
use crate::search::fess::tables::Tables;
use crate::search::fess::transpositions::{NodeId, Transpositions};
use crate::search::fess::{AnyFess, Launch};
use crate::search::{Insight, Search, Step};

pub(super) struct Retargeting {
    /// The direction of the turn under way, or of the next.
    motion: Motion,
    turn: Option<Turn>,
    /// The number of turns begun.
    turns: u32,
    /// The number of the latest turn that opened the position, and so did not head for the other
    /// end.
    opening: u32,
    /// The fewest squares on which the ends have disagreed since, and the first turn to get there.
    record: (usize, u32),
    /// How far the turns forward have got, and those backward.
    ends: [Option<NodeId>; 2],
    /// The position that the turns backward set out from, if not a solved one.
    base: Option<NodeId>,
    /// One more than how often, of late, the ends have disagreed on each square. Turns put the
    /// squares with the highest penalty right first.
    penalty: SquareMap<u8>,
    /// Drawn at each Opening. If there is one, improvements are echoed in the level's other parts.
    symmetry: Option<Symmetry>,
    seed: u64,
}

struct Turn {
    search: Box<dyn AnyFess>,
    /// Whether it may move any box and take back any move, so that running out ends the search.
    is_free: bool,
    /// The steps since its best position last changed, and the most that it may take so.
    idle: u64,
    patience: u64,
}

impl Search<Workspace> for Retargeting {
    fn step(&mut self, shared: &mut Workspace) -> Step {
        self.advance(shared).unwrap_or(Step::OutOfMemory)
    }
}

impl AnyFess for Retargeting {
    fn best(&self) -> Option<NodeId> {
        self.ends[Motion::Push as usize]
    }

    fn insight(&self, shared: &Workspace) -> Insight {
        (self.turn.as_ref()).map_or_else(Insight::default, |turn| turn.search.insight(shared))
    }
}

impl Retargeting {
    /// The first turn goes by `motion`. The pulls to a scout's position are never taken back.
    pub(super) fn new(launch: &Launch, motion: Motion) -> Self {
        Self {
            motion,
            turn: None,
            turns: 0,
            opening: 0,
            record: (usize::MAX, 0),
            ends: [None; 2],
            base: launch.target,
            penalty: launch.tables.board.map(1),
            symmetry: None,
            seed: launch.seed,
        }
    }

    fn advance(&mut self, shared: &mut Workspace) -> Result<Step, OutOfMemory> {
        let Some(turn) = &mut self.turn else {
            self.turn = Some(self.next_turn(shared)?);
            return Ok(Step::Running);
        };
        let best = turn.search.best();
        let step = turn.search.step(shared);
        let end = turn.search.best();
        turn.idle = if end == best { turn.idle + 1 } else { 0 };
        match step {
            _ if shared.meeting.is_some() => {}
            Step::Running if turn.idle <= turn.patience => {
                if let (0, Some(symmetry), Some(end)) = (turn.idle, &self.symmetry, end)
                    && let Some(root) = echo(shared, symmetry, end)?
                {
                    turn.search.graft(root);
                }
            }
            Step::OutOfMemory => return Ok(step),
            Step::GaveUp if turn.is_free => return Ok(step),
            _ => self.finish_turn(&shared.transpositions, end),
        }
        Ok(Step::Running)
    }

    fn draw(&mut self, below: usize) -> usize {
        self.seed = mix(self.seed.wrapping_add(1));
        (self.seed % below.max(1) as u64) as usize
    }

    /// Starts the next turn.
    fn next_turn(&mut self, shared: &mut Workspace) -> Result<Turn, OutOfMemory> {
        let (motion, target) = (self.motion, self.ends[self.motion.reversed() as usize]);
        let mut roots = Vec::new();
        if let (Some(end), Some(target)) = (self.ends[motion as usize], target) {
            let disputed = shared.transpositions.difference(end, target);
            self.take_stock(&disputed);
            if let Some(&centre) = disputed.get(self.draw(disputed.len())) {
                let other = (self.draw(100) < AMENDING_PERCENT).then_some(target);
                roots = self
                    .draw_ruin(centre)
                    .roots(shared, self.base, end, other)?;
            }
        }
        let opens = self.is_stalled();
        self.turns += 1;
        if opens {
            (self.opening, self.record) = (self.turns, (usize::MAX, self.turns));
            self.symmetry = draw_symmetry(&shared.tables, self.seed);
        }
        let board = &shared.tables.board;
        let boxes = board.starts().len();
        let focus = draw_focus(board, self.seed).or((boxes > TURN_FOCUS).then_some(TURN_FOCUS));
        // An Opening may go all the way back, and another turn only to the earliest of its roots.
        let outset = self.base.filter(|_| motion == Motion::Pull);
        let base = roots.pop_if(|_| !opens).or(outset);
        let spread = [Spread::Matched, Spread::Summed][self.draw(2)];
        let weighting = TURN_WEIGHTINGS[self.draw(TURN_WEIGHTINGS.len())];
        let launch = Launch {
            base,
            roots: &roots,
            focus,
            learning_percent: TURN_LEARNING_PERCENT,
            ..Launch::new(shared, target, self.seed)
        };
        let search = if opens {
            launch.search(weighting, |it| Opening::new(it, motion, spread))
        } else {
            let penalty = self.penalty.clone();
            launch.search(weighting, |it| Homing::penalising(it, motion, penalty))
        };
        Ok(Turn {
            search,
            is_free: focus.is_none() && base == outset,
            idle: 0,
            patience: self.patience(boxes),
        })
    }

    /// The steps that the latest turn may take without progress.
    fn patience(&self, boxes: usize) -> u64 {
        let first = match PATIENCE_BY_BOXES.checked_div(boxes as u64) {
            Some(steps) if !self.has_just_opened() => steps.clamp(LEAST_PATIENCE, MOST_PATIENCE),
            _ => MOST_PATIENCE,
        };
        // Every second pair of turns waits twice as long. Beyond that, more turns gain more.
        first << u32::from(self.turns.div_ceil(2).is_multiple_of(2))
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

    /// Takes `end` in place of the last from its side unless it is further from the other, by the
    /// penalties.
    fn finish_turn(&mut self, table: &Transpositions, end: Option<NodeId>) {
        let (own, target) = (
            self.motion as usize,
            self.ends[self.motion.reversed() as usize],
        );
        let gap = |end: Option<NodeId>| {
            end.zip(target).map_or(u32::MAX, |(end, target)| {
                let disputed = table.difference(end, target);
                disputed.iter().map(|&at| u32::from(self.penalty[at])).sum()
            })
        };
        if self.has_just_opened() || gap(end) <= gap(self.ends[own]) {
            self.ends[own] = end;
        }
        (self.turn, self.motion) = (None, self.motion.reversed());
    }

    fn has_just_opened(&self) -> bool {
        self.turns == self.opening
    }

    /// Whether it is time for an Opening.
    fn is_stalled(&self) -> bool {
        self.turns == 0 || self.turns >= self.record.1 + STALLED_TURNS
    }

    /// Notes the squares on which the ends disagree after a turn.
    fn take_stock(&mut self, disputed: &[Square]) {
        self.record = self.record.min((disputed.len(), self.turns));
        if self.turns.is_multiple_of(PENALTY_HALF_LIFE) {
            (self.penalty.iter_mut()).for_each(|penalty| *penalty = penalty.div_ceil(2));
        }
        if !self.has_just_opened() {
            disputed
                .iter()
                .for_each(|&square| self.penalty[square] += 1);
        }
    }
}

/// Draws a symmetry half of the time on a level with many boxes. A quarter turn, which
/// solves four parts at once, has more than an even chance.
fn draw_symmetry(tables: &Tables, seed: u64) -> Option<Symmetry> {
    let lot = mix(mix(seed)) as u32 as usize;
    (lot & 1 == 0 && tables.board.starts().len() >= LEAST_ECHO_BOXES).then_some(())?;
    let symmetries = tables.symmetries();
    let quarter_turn = symmetries.iter().position(|it| it.order() == 4);
    let drawn =
        (quarter_turn.filter(|_| lot & 2 == 0)).or((lot >> 2).checked_rem(symmetries.len()));
    Some(symmetries[drawn?].clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::bidirectional::replay::replay;
    use crate::search::fess::tests::{CROSS, outward, workspace};
    use crate::testing::level;

    #[test]
    fn a_turns_end_is_kept_if_it_is_no_further_from_the_other_or_is_an_openings() {
        let mut shared = workspace(&level(CROSS));
        let [start, solved] =
            [Motion::Push, Motion::Pull].map(|it| shared.transpositions.origins(it)[0]);
        let steps = outward(&shared.tables.board);
        let as_near = replay(&mut shared, start, [steps[1]]).unwrap()[0];
        let mut way = replay(&mut shared, start, steps[..3].to_vec()).unwrap();
        way.push(as_near);
        let mut search = Retargeting::new(&Launch::new(&mut shared, None, 0), Motion::Push);
        search.opening = 1;
        let (further, nearer, tied, opening) =
            ((2, 1, 0, 1), (2, 1, 2, 2), (2, 0, 3, 3), (1, 1, 0, 0));
        for (turns, last, found, kept) in [further, nearer, tied, opening] {
            (search.turns, search.motion, search.ends) =
                (turns, Motion::Push, [Some(way[last]), Some(solved)]);
            search.finish_turn(&shared.transpositions, Some(way[found]));
            assert_eq!(search.ends, [Some(way[kept]), Some(solved)]);
        }
    }

    #[test]
    fn retargeting_opens_again_only_when_its_ends_have_long_come_no_nearer() {
        let mut shared = workspace(&level(CROSS));
        let squares = shared.tables.board.goals().to_vec();
        let mut search = Retargeting::new(&Launch::new(&mut shared, None, 0), Motion::Push);
        let stalled = (1..100).find(|&turns| {
            search.turns = turns;
            search.take_stock(&squares[..if turns == 7 { 2 } else { 4 }]);
            search.is_stalled()
        });
        assert_eq!(stalled, Some(7 + STALLED_TURNS));
    }
}
