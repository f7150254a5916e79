//! Two ways to keep the boxes that are already free to go from multiplying the positions.
//!
//! Once a box can be pushed to a goal without [waste](crate::bound::Potential), the order in which
//! it makes those pushes hardly matters, yet a plain search tries every one.

use alloc::{vec, vec::Vec};

use super::box_paths::{BoxPaths, Delivery, Waypoint};
use crate::bound::{Estimator, Potential};
use crate::geometry::{Board, Layout, Motion, Push, Reach, Square, SquareMap};
use crate::level::Direction;
use crate::search::tree::Shift;
use crate::work;

/// The entries in the cache of [`Packer::detours`].
const CACHED: usize = 1 << 12;

/// The position that a search is about to expand.
pub(super) struct Expansion<'a> {
    pub(super) board: &'a Board,
    pub(super) layout: &'a mut Layout,
    pub(super) player: Square,
    pub(super) reach: &'a Reach,
    pub(super) estimator: &'a mut Estimator,
    pub(super) work: &'a mut u64,
}

/// A rule that may replace all the successors of a position by one.
#[derive(Debug)]
pub(super) enum Shortcut {
    /// Takes such a box off the board, at the cost of its height. Fewer boxes never need more
    /// waste, so the search proves lower bounds, but it finds no solution.
    Vanish(BoxPaths),
    /// Pushes such a box to a goal where it is not in the way. The search finds short solutions,
    /// but proves nothing.
    Pack(Packer),
}

impl Shortcut {
    /// The one successor, and its cost in pushes. A box that vanishes goes to the wall.
    pub(super) fn find(&mut self, node: &mut Expansion) -> Option<(Shift, u32)> {
        let (found, paths) = match self {
            Self::Vanish(paths) => (vanish(paths, node), paths),
            Self::Pack(packer) => (packer.find(node), &mut packer.paths),
        };
        *node.work += paths.take_work();
        found
    }
}

/// Pushes without waste that end on a goal.
fn downhill<'a>(
    board: &'a Board,
    layout: &'a Layout,
    potential: &'a Potential,
) -> Delivery<'a, impl Fn(Square, Square, Direction) -> bool, impl Fn(Square, Direction) -> bool> {
    Delivery {
        board,
        layout,
        motion: Motion::Push,
        allows: |from, to, side| potential.is_downhill(from, to, side),
        wants: |at, side| board.is_goal(at) && potential.height(at, side) == potential.toll(at),
    }
}

fn vanish(paths: &mut BoxPaths, node: &Expansion) -> Option<(Shift, u32)> {
    let potential = node.estimator.potential()?;
    let delivery = downhill(node.board, node.layout, potential);
    let from = node.layout.boxes().iter().copied().find(|&from| {
        let can_start = |square| node.reach.contains(square);
        node.board.is_goal(from)
            || paths
                .deliveries(&delivery, from, can_start)
                .next()
                .is_some()
    })?;
    let side = (node.estimator.distances()).side_towards(node.board, from, node.player);
    Some((
        Shift::new(from, Square::WALL, side),
        potential.height(from, side),
    ))
}

/// Chooses the goal for a box by emptying the others backward.
#[derive(Debug)]
pub(super) struct Packer {
    paths: BoxPaths,
    stops: Vec<Waypoint>,
    is_start: SquareMap<bool>,
    /// The goals that are not yet emptied.
    filled: Layout,
    reach: Reach,
    /// The hash of a set of goals, and its detours.
    cache: Vec<(u64, Option<u8>)>,
}

impl Packer {
    pub(super) fn new(board: &Board) -> Self {
        let mut is_start = board.map(false);
        board.starts().iter().for_each(|&at| is_start[at] = true);
        Self {
            paths: BoxPaths::new(board),
            stops: Vec::new(),
            is_start,
            filled: Layout::new(board),
            reach: Reach::new(board),
            cache: vec![(u64::MAX, None); CACHED],
        }
    }

    /// The pushes of `shift` in this position, if it is one that packs a box.
    pub(super) fn pushes(
        &mut self,
        board: &Board,
        layout: &Layout,
        player: Square,
        potential: &Potential,
        shift: Shift,
    ) -> Option<Vec<Push>> {
        self.reach.flood(board, layout, player);
        let delivery = downhill(board, layout, potential);
        let can_start = |square| self.reach.contains(square);
        let stop = (self.paths.deliveries(&delivery, shift.from(), can_start))
            .find(|stop| (stop.square, stop.side) == (shift.to(), shift.side()))?;
        Some(self.paths.pushes_to(stop))
    }

    fn find(&mut self, node: &mut Expansion) -> Option<(Shift, u32)> {
        (0..node.layout.boxes().len()).find_map(|place| {
            let from = node.layout.boxes()[place];
            let stop = self.destination(node, from)?;
            Some((Shift::new(from, stop.square, stop.side), stop.steps.into()))
        })
    }

    /// The farthest goal on which the box on `from` would make nothing harder.
    fn destination(&mut self, node: &mut Expansion, from: Square) -> Option<Waypoint> {
        let (board, player) = (node.board, node.player);
        let delivery = downhill(board, node.layout, node.estimator.potential()?);
        let can_start = |square| node.reach.contains(square);
        self.stops.clear();
        (self.stops).extend(self.paths.deliveries(&delivery, from, can_start));
        drop(delivery);
        self.stops.first()?;
        let without = self.detours(node, from, Square::WALL)?;
        if board.is_goal(from) && self.detours(node, from, from) == Some(without) {
            return None;
        }
        let before = node
            .estimator
            .matching(board, node.layout, player, node.work)?;
        let mut found = None;
        while found.is_none()
            && let Some(stop) = self.stops.pop()
        {
            if self
                .detours(node, from, stop.square)
                .is_none_or(|with| with > without)
            {
                continue;
            }
            let (end, layout) = (board.next(stop.square, stop.side), &mut *node.layout);
            layout.shift(board, from, stop.square);
            self.reach.flood(board, layout, end);
            *node.work += work::FLOOD.of(self.reach.squares().len());
            let after = node.estimator.matching(board, layout, end, node.work);
            let is_back = self.reach.contains(from) && self.reach.contains(player);
            if after.is_some_and(|after| after + u32::from(stop.steps) == before) && is_back {
                found = Some(stop);
            }
            layout.shift(board, stop.square, from);
        }
        node.estimator
            .matching(board, node.layout, player, node.work);
        found
    }

    /// With the box on `from` moved to `to`, or to the wall: how many of the empty goals can only
    /// be filled with waste, or `None` if some cannot be filled at all.
    fn detours(&mut self, node: &Expansion, from: Square, to: Square) -> Option<u8> {
        let (board, potential) = (node.board, node.estimator.potential()?);
        let is_kept = |goal: Square| goal == to || goal != from && node.layout.has_box(goal);
        let kept = board.goals().iter().filter(|&&goal| is_kept(goal));
        let hash = kept.fold(0, |hash, &goal| hash ^ board.box_key(goal));
        let slot = hash as u32 as usize % CACHED;
        if self.cache[slot].0 == hash {
            return self.cache[slot].1;
        }
        self.filled.load(board, board.goals().iter().copied());
        let (mut detours, mut may_waste) = (0, false);
        let outcome = loop {
            let mut loose = board.goals().iter().copied().filter(|&goal| !is_kept(goal));
            if !loose.clone().any(|goal| self.filled.has_box(goal)) {
                break Some(detours);
            }
            let delivery = Delivery {
                board,
                layout: &self.filled,
                motion: Motion::Pull,
                allows: |from, to, side| may_waste || potential.is_downhill(to, from, side),
                wants: |square, _| self.is_start[square],
            };
            let can_start = |square| self.filled.is_free(square);
            let freed = loose.find(|&goal| {
                self.filled.has_box(goal)
                    && self
                        .paths
                        .deliveries(&delivery, goal, can_start)
                        .next()
                        .is_some()
            });
            match freed {
                Some(goal) => self.filled.remove(board, goal),
                None if may_waste => break None,
                None => detours += 1,
            }
            may_waste = freed.is_none();
        };
        self.cache[slot] = (hash, outcome);
        outcome
    }
}
