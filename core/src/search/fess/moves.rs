//! Generating the macro moves of a position, with the features that each leads to.

use alloc::vec::Vec;

use super::features::Connectivity;
use super::strategies::Strategy;
use super::tables::Tables;
use super::transpositions::{NodeId, Owner, Transpositions};
use super::tuning::{DRAWN_BOXES, MOST_EXPANSION_WORK};
use super::workspace::{Current, Scratch, Workspace};
use crate::deadlock::Detector;
use crate::geometry::{Board, Layout, MacroMove, MacroMoves, Motion, PiCorrals, Push, Square};
use crate::kit::sort;
use crate::level::Direction;
use crate::search::Counts;
use crate::work;

/// What the quick deadlock tests say of a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Health {
    Untested,
    Passed,
    Dead,
}

/// A move, with what is known of the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child<F> {
    pub(crate) step: MacroMove,
    pub(crate) features: F,
    pub(crate) rank: u64,
    /// Counted only under a [`Surcharge`](super::Surcharge).
    pub(crate) reduced_cost: u16,
    pub(crate) health: Health,
    /// Whether this search has been there.
    pub(crate) is_known: bool,
    pub(crate) is_removal: bool,
    /// Whether the player gets somewhere new and can move another box from there.
    pub(crate) explores: bool,
    pub(crate) is_advised: bool,
}

/// A move that leads to a position of the opposite direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Junction {
    pub(crate) step: MacroMove,
    pub(crate) other: NodeId,
}

/// Scratch space for generating moves.
#[derive(Debug)]
pub(crate) struct MoveGenerator {
    pub(crate) macro_moves: MacroMoves,
    corrals: PiCorrals,
    movable: Vec<(Square, Direction)>,
    /// Squares that lifting the box opens up, each with the square that moving another box needs.
    openings: Vec<(Square, Square)>,
    /// The lifted box's moves: each one's length, the connectivity after it, whether it is known,
    /// and if it explores.
    found: Vec<(MacroMove, u16, Connectivity, bool, bool)>,
}

impl Workspace {
    /// Fills `children` with those of the current position, which `strategy` has just assessed as
    /// `parent`. Stops early at one that the opposite direction has reached.
    pub(crate) fn generate<S: Strategy>(
        &mut self,
        strategy: &mut S,
        owner: Owner,
        focus: Option<usize>,
        parent: S::Features,
        children: &mut Vec<Child<S::Features>>,
    ) -> Option<Junction> {
        let Self {
            tables,
            current,
            generator,
            scratch,
            ..
        } = self;
        let motion = strategy.motion();
        let opens_corrals = motion == Motion::Push && self.knowledge.allows(Detector::Corral);
        generator.list_movable(tables, current, motion, opens_corrals, &mut scratch.work);
        if let Some(focus) = focus {
            generator.narrow(&tables.board, current, scratch, focus, |at| {
                strategy.is_settled(at)
            });
        }
        children.clear();
        generator.macro_moves.reset();
        let most_work = scratch.work + MOST_EXPANSION_WORK;
        let toggle_rooms = |scratch: &mut Scratch, layout: &Layout, square| {
            if S::WATCHES_ROOMS {
                scratch.rooms.toggle(&tables.board, layout, square);
            }
        };
        for at in 0..generator.movable.len() {
            let (from, side) = generator.movable[at];
            current.layout.remove(&tables.board, from);
            toggle_rooms(scratch, &current.layout, from);
            generator.explore(tables, current, motion, (from, side), &mut scratch.work);
            let without = Connectivity {
                regions: current.regions.count() + 1 - u16::from(generator.macro_moves.parts()),
                cut_links: if S::WATCHES_ROOMS {
                    scratch.rooms.cut_links()
                } else {
                    0
                },
            };
            let (table, searcher) = (&self.transpositions, (owner, motion));
            let junction =
                generator.look_up(tables, table, current, searcher, without, &mut self.counts);
            if junction.is_none() {
                scratch.work += work::LOOK_UP_CHILDREN.of(generator.found.len());
                let on = scratch.scene(tables, &current.layout, without);
                let lifted = strategy.lift(on, from, parent);
                for &(step, length, mut with, is_known, explores) in &generator.found {
                    let reduced_cost = self.surcharge.as_ref().map_or(0, |surcharge| {
                        surcharge.reduced_cost(motion, side, step, length)
                    });
                    let layout = &mut current.layout;
                    if S::WATCHES_ROOMS {
                        with.cut_links = scratch.rooms.cut_links_with(
                            &tables.board,
                            layout,
                            step.to,
                            with.cut_links,
                        );
                    }
                    children.push(Child {
                        step,
                        features: strategy.place(
                            scratch.scene(tables, layout, with),
                            step.to,
                            lifted,
                        ),
                        rank: 0,
                        reduced_cost,
                        health: Health::Untested,
                        is_known,
                        is_removal: false,
                        explores,
                        is_advised: false,
                    });
                }
            }
            current.layout.add(&tables.board, from);
            toggle_rooms(scratch, &current.layout, from);
            if junction.is_some() || scratch.work > most_work {
                return junction;
            }
        }
        None
    }

    /// Has the generator find every move of the box on `from` in the position of `node`, and tells
    /// their direction, unless there is no such box or it cannot be moved.
    pub(crate) fn explore(&mut self, node: NodeId, from: Square) -> Option<Motion> {
        self.set_up(node, None);
        let motion = self.transpositions.node(node).motion;
        self.generator.macro_moves.reset();
        self.explore_current(motion, from).map(|()| motion)
    }

    /// The same in the current position, to which the generator must have been reset.
    pub(crate) fn explore_current(&mut self, motion: Motion, from: Square) -> Option<()> {
        let (Tables { board, live, .. }, current) = (&self.tables, &self.current);
        current.layout.has_box(from).then_some(())?;
        let side = current.movable_side(board, motion, from, |_| true)?;
        let moves = &mut self.generator.macro_moves;
        let is_free = |at| at == from || current.layout.is_free(at);
        self.scratch.work +=
            moves.explore(board, is_free, motion, (from, side), |_, to, _| live[to]);
        Some(())
    }

    /// Whether forward search, which opens corrals first, would consider the push that undoes
    /// `pull`, which led to the current position.
    pub(crate) fn could_undo(&mut self, pull: MacroMove) -> bool {
        let (corrals, work) = (&mut self.generator.corrals, &mut self.scratch.work);
        let forced = (self.knowledge.allows(Detector::Corral))
            .then(|| forced_pushes(corrals, &self.tables, &self.current, work));
        may_move(forced.flatten(), pull.to)
    }
}

fn forced_pushes<'a>(
    corrals: &'a mut PiCorrals,
    Tables { board, live, .. }: &Tables,
    Current {
        layout, regions, ..
    }: &Current,
    work: &mut u64,
) -> Option<&'a [Push]> {
    corrals.forced_pushes(board, layout, regions.reach(), |square| !live[square], work)
}

/// A key that orders by `first`, and breaks ties by `lot`.
fn then_by_lot(first: u16, lot: u64) -> u64 {
    u64::from(first) << (u64::BITS - u16::BITS) | lot >> u16::BITS
}

fn may_move(forced: Option<&[Push]>, square: Square) -> bool {
    forced.is_none_or(|pushes| pushes.iter().any(|push| push.square == square))
}

impl MoveGenerator {
    pub(crate) fn new(board: &Board) -> Self {
        Self {
            macro_moves: MacroMoves::new(board),
            corrals: PiCorrals::new(board),
            movable: Vec::new(),
            openings: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Lists the boxes worth moving, those off target first.
    fn list_movable(
        &mut self,
        tables: &Tables,
        current: &Current,
        motion: Motion,
        opens_corrals: bool,
        work: &mut u64,
    ) {
        let Tables { board, live, .. } = tables;
        let corrals = &mut self.corrals;
        let forced = opens_corrals
            .then(|| forced_pushes(corrals, tables, current, work))
            .flatten();
        let boxes = current
            .layout
            .boxes()
            .iter()
            .filter(|&&at| may_move(forced, at));
        let with_side =
            |&at: &Square| Some((at, current.movable_side(board, motion, at, |to| live[to])?));
        self.movable.clear();
        self.movable.extend(boxes.filter_map(with_side));
        // Where not all boxes get their turn, each position starts with different ones.
        sort::by_key(&mut self.movable, |&(square, _)| {
            let is_on_target = board.is_goal(square) == (motion == Motion::Push);
            then_by_lot(
                is_on_target.into(),
                board.box_key(square) ^ current.layout.hash(),
            )
        });
    }

    /// Keeps `focus` of the boxes listed: a few by lot, unsettled ones if there are any, and then
    /// the nearest to the one that moved last.
    fn narrow(
        &mut self,
        board: &Board,
        current: &Current,
        scratch: &mut Scratch,
        focus: usize,
        is_settled: impl Fn(Square) -> bool,
    ) {
        if self.movable.len() <= focus || current.moved.is_wall() {
            return;
        }
        scratch.work += work::LIST_BOXES.of(self.movable.len());
        let lot = |square| {
            board
                .box_key(square)
                .wrapping_mul(current.layout.hash() | 1)
        };
        let steps = scratch.distances.on_foot(board, current.moved);
        sort::by_key(&mut self.movable, |&(at, _)| {
            then_by_lot(is_settled(at).into(), lot(at))
        });
        sort::by_key(&mut self.movable[DRAWN_BOXES..], |&(at, _)| {
            then_by_lot(steps[at], lot(at))
        });
        self.movable.truncate(focus);
    }

    /// Finds the moves of the box that has been lifted from `start`, and what lifting it opens up.
    fn explore(
        &mut self,
        tables: &Tables,
        current: &Current,
        motion: Motion,
        start: (Square, Direction),
        work: &mut u64,
    ) {
        let (board, layout) = (&tables.board, &current.layout);
        *work += self.macro_moves.explore(
            board,
            |at| layout.is_free(at),
            motion,
            start,
            |_, to, _| tables.live[to],
        );
        self.openings.clear();
        if self.macro_moves.parts() == 1 {
            return;
        }
        for square in self.macro_moves.opened() {
            for way in Direction::ALL {
                let other = board.next(square, way);
                let (_, needed) = motion.step(board, other, way.opposite());
                if layout.has_box(other) && layout.is_free(needed) {
                    self.openings.push((square, needed));
                }
            }
        }
    }

    /// Looks up where each of those moves leads, and keeps the ones not known to be dead.
    fn look_up(
        &mut self,
        Tables {
            board, is_passage, ..
        }: &Tables,
        transpositions: &Transpositions,
        current: &Current,
        (owner, motion): (Owner, Motion),
        without: Connectivity,
        counts: &mut Counts,
    ) -> Option<Junction> {
        let (moves, hash) = (&self.macro_moves, current.hash(board));
        self.found.clear();
        let steps = || moves.found().filter(|(step, _)| !is_passage[step.to]);
        steps().for_each(|(step, _)| transpositions.prefetch(hash ^ board.box_key(step.to)));
        for (step, stop) in steps() {
            let (mut is_known, mut is_dead) = (false, false);
            let other = transpositions.find(hash ^ board.box_key(step.to), |node| {
                moves.reaches(board, stop, node.player) && {
                    is_known |= node.owner == owner;
                    is_dead |= node.owner == Owner::Dead && node.motion == motion;
                    node.motion != motion && node.owner != Owner::Dead
                }
            });
            if let Some(other) = other {
                return Some(Junction { step, other });
            }
            counts.generated += 1;
            counts.duplicated += u64::from(is_known || is_dead);
            let is_open = |&(square, needed): &(Square, Square)| {
                needed != step.to && moves.reaches(board, stop, square)
            };
            if !is_dead {
                let regions = without.regions + u16::from(stop.parts) - 1;
                let (with, explores) = (
                    Connectivity { regions, ..without },
                    self.openings.iter().any(is_open),
                );
                self.found
                    .push((step, stop.length, with, is_known, explores));
            }
        }
        None
    }
}
