//! Short searches from both ends by turns, each heading for the best position of the one before.
//!
//! A long search builds on its early mistakes. Here each *leg* keeps what the last one from its end
//! achieved, except around one square on which the two ends disagree, and tries that part afresh.

use alloc::{boxed::Box, vec::Vec};

use super::attempt::{Launch, draw_focus};
use super::strategies::{Homing, Opening, Spread};
use super::transpositions::{Link, Node, NodeId};
use super::tuning::{
    BLAME_HALF_LIFE, FIRST_PATIENCE, MOST_RUIN_RADIUS, OPENING_PERIOD, RALLY_ROOTS,
};
use super::workspace::Workspace;
use super::{AnyFess, Turn, Weighting};
use crate::geometry::{MacroMove, Motion, Square, SquareMap};
use crate::kit::budget::OutOfMemory;
use crate::kit::mix::mix;
use crate::search::Insight;

pub(super) struct Rally {
    /// The direction of the leg under way, or of the next.
    motion: Motion,
    leg: Option<Leg>,
    /// The number of legs begun.
    legs: u32,
    /// Where the last leg forward ended, and the last one backward.
    ends: [Option<NodeId>; 2],
    /// One more than how often, of late, the ends have disagreed on each square. Legs put the
    /// squares with most blame right first.
    blame: SquareMap<u8>,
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
        leg.idle = if leg.search.best() == best {
            leg.idle + 1
        } else {
            0
        };
        // Every second pair of legs waits twice as long, every fourth four times, and so on.
        let patience = FIRST_PATIENCE << self.legs.div_ceil(2).trailing_zeros();
        match turn {
            Turn::Going if leg.idle <= patience => {}
            Turn::Met(_) => return Ok(turn),
            Turn::Spent if !leg.is_focused => return Ok(turn),
            _ => {
                self.ends[self.motion as usize] = leg.search.best();
                (self.leg, self.motion) = (None, self.motion.reversed());
            }
        }
        Ok(Turn::Going)
    }

    fn best(&self) -> Option<NodeId> {
        self.ends[Motion::Push as usize]
    }

    fn insight(&self, shared: &Workspace) -> Insight {
        (self.leg.as_ref()).map_or_else(Insight::default, |leg| leg.search.insight(shared))
    }
}

impl Rally {
    /// The first leg goes by `motion`.
    pub(super) fn new(launch: &Launch, motion: Motion) -> Self {
        Self {
            motion,
            leg: None,
            legs: 0,
            ends: [None; 2],
            blame: launch.tables.board.map(1),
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
                let radius = self.draw(MOST_RUIN_RADIUS + 1);
                roots = replay_around(shared, end, centre, radius)?;
            }
        }
        let focus = draw_focus(&shared.tables.board, self.seed);
        let spread = [Spread::Matched, Spread::Summed][self.draw(2)];
        let launch = Launch {
            roots: &roots,
            focus,
            ..Launch::new(shared, aim, self.seed)
        };
        let search = if self.legs.is_multiple_of(OPENING_PERIOD) {
            launch.search(Weighting::Unadvised, |it| Opening::new(it, motion, spread))
        } else {
            let blame = self.blame.clone();
            launch.search(Weighting::Familiar, |it| Homing::blaming(it, motion, blame))
        };
        self.legs += 1;
        Ok(Leg {
            search,
            is_focused: focus.is_some(),
            idle: 0,
        })
    }

    fn lay_blame(&mut self, disputed: &[Square]) {
        if self.legs.is_multiple_of(BLAME_HALF_LIFE) {
            (self.blame.iter_mut()).for_each(|blame| *blame = blame.div_ceil(2));
        }
        // A leg that opened the position did not try to agree with the other end.
        if self.legs % OPENING_PERIOD != 1 {
            disputed.iter().for_each(|&square| self.blame[square] += 1);
        }
    }
}

/// Plays the moves to `end` again, without those that begin or end less than `radius` from `centre`
/// and those that then fail. Returns some of the positions on the way, the last one first.
fn replay_around(
    shared: &mut Workspace,
    end: NodeId,
    centre: Square,
    radius: usize,
) -> Result<Vec<NodeId>, OutOfMemory> {
    let links: Vec<Link> = shared.transpositions.path(end).collect();
    let mut node = links.last().map_or(end, |link| link.parent);
    let motion = shared.transpositions.node(node).motion;
    let (owner, mut nodes) = (shared.transpositions.new_owner(), Vec::new());
    for Link { step, .. } in links.into_iter().rev() {
        let is_far = |square| usize::from(shared.tables.board.apart(centre, square)) >= radius;
        if is_far(step.from)
            && is_far(step.to)
            && let Some(link) = retry(shared, node, step)
        {
            let replayed = Node {
                link: Some(link),
                ..shared.current.node(&shared.tables.board, motion, owner)
            };
            node = shared
                .transpositions
                .add(replayed, &shared.current.layout)?;
            nodes.push(node);
        }
    }
    let stride = (nodes.len() / RALLY_ROOTS).max(1);
    Ok(nodes.into_iter().rev().step_by(stride).collect())
}

/// Takes the same box to the same square as `step` did, from the position of `parent`, unless that
/// is impossible or dead. The position reached becomes the current one.
fn retry(shared: &mut Workspace, parent: NodeId, step: MacroMove) -> Option<Link> {
    let motion = shared.explore(parent, step.from)?;
    let (board, moves) = (&shared.tables.board, &shared.generator.macro_moves);
    let (step, _) = (moves.found().filter(|(other, _)| other.to == step.to))
        .min_by_key(|(_, stop)| !moves.reaches(board, stop, step.player(board)))?;
    let link = Link {
        parent,
        step,
        is_removal: false,
    };
    shared.set_up(parent, Some(link));
    let (board, layout) = (&shared.tables.board, &shared.current.layout);
    let verdict = (shared.knowledge).examine(board, motion, layout, step.to, step.player(board));
    verdict.is_none().then_some(link)
}
