//! Decomposition, for levels of many boxes that have little to do with each other.
//!
//! A [`Flow`] matches the boxes to the goals, and they are delivered in an [`order`] that buries no
//! goal. What remains falls into [`part`]s, each searched by itself with the other boxes as walls.
//! Around a part that fails, the next round takes the deliveries back and joins the parts. It gives
//! up when one part is most of the level, which is at once on a real puzzle.

mod delivery;
mod order;
mod part;
#[cfg(test)]
mod tests;
mod trial;
mod window;
mod yard;

use alloc::{boxed::Box, vec, vec::Vec};
use core::mem::take;

use super::{Blackboard, Search, Started, Step};
use crate::bound::Flow;
use crate::deadlock::DetectorSet;
use crate::geometry::{Board, Square, SquareMap};
use crate::kit::budget::Budget;
use crate::level::{Level, Moves};
use crate::work::{self, MS};
use delivery::Delivery;
use order::{Errand, Ordering};
use part::{Part, Puzzle, spread};
use trial::Trial;
use yard::Yard;

/// With fewer boxes the searches are as quick, and waste few pushes.
const FEWEST_BOXES: usize = 12;
/// A part takes in the squares this near its loose boxes and empty goals, and the routes between.
/// One that fails grows by as much again for each round so far.
const RADIUS: usize = 2;
/// The work that a part gets for the square of its boxes, and how that grows with each round.
const WORK_PER_PAIR: u64 = MS;
const WORK_GROWTH: u64 = 2;
/// A part with more of the level's boxes than this is no easier than the level.
const LARGEST_PART_PERCENT: usize = 70;

pub(crate) fn start(level: &Level, detectors: DetectorSet, budget: Budget) -> Started {
    let board = (level.start().boxes().len() >= FEWEST_BOXES).then(|| Board::reduced(level));
    let board = board.filter(|board| !board.is_stranded());
    let mut yard = Yard::new(board.ok_or(Step::GaveUp)?);
    let (board, live) = (&yard.board, yard.board.live_squares(&mut yard.work));
    Ok(Box::new(Decomposition {
        stage: Some(Stage::Matching(Flow::new(board, &live, board.starts()))),
        terms: Terms {
            detectors,
            budget,
            seed: 0,
        },
        live,
        order: (Vec::new(), 0),
        reserved: board.map(false),
        round: 0,
        known: Vec::new(),
        yard,
    }))
}

/// What the search of a part is given.
struct Terms {
    detectors: DetectorSet,
    budget: Budget,
    seed: usize,
}

enum Stage {
    Matching(Flow),
    Ordering(Ordering),
    Delivering(Delivery),
    /// Matching what is left after that.
    Dividing(Flow),
    Searching(Parts),
}

/// The parts of a round, which are tried nearest first, and again for as long as any is solved.
struct Parts {
    /// The squares of them all.
    area: SquareMap<bool>,
    is_tried: SquareMap<bool>,
    /// Those of the parts whose search has failed in this pass, and whether one ran out of time.
    failed: Vec<Square>,
    is_undecided: bool,
    has_progressed: bool,
    trial: Option<(Box<Trial>, Vec<Square>)>,
}

struct Decomposition {
    yard: Yard,
    stage: Option<Stage>,
    terms: Terms,
    live: SquareMap<bool>,
    /// Every errand, and how many of the first cannot be done alone.
    order: (Vec<Errand>, usize),
    /// The squares that are left to the searches.
    reserved: SquareMap<bool>,
    round: u32,
    /// The puzzles that have been solved, and those that have failed in this round.
    known: Vec<(Puzzle, Option<Moves>)>,
}

impl Decomposition {
    /// Does a piece of `stage`, and returns the stage to go on with, unless it gives up.
    fn advance(&mut self, mut stage: Stage, shared: &mut Blackboard) -> Option<Stage> {
        let yard = &mut self.yard;
        let is_over = match &mut stage {
            Stage::Matching(flow) => flow.advance(&yard.board, &mut yard.work)?,
            Stage::Ordering(ordering) => !ordering.advance(yard),
            Stage::Delivering(delivery) => !delivery.advance(yard, &mut shared.counts),
            Stage::Dividing(flow) => flow.advance(&yard.board, &mut yard.work) != Some(false),
            Stage::Searching(parts) => !self.search(parts, shared)?,
        };
        Some(match stage {
            _ if !is_over => stage,
            Stage::Matching(flow) => {
                shared.raise(Some(flow.pushes()));
                Stage::Ordering(Ordering::new(&mut self.yard, flow))
            }
            Stage::Ordering(mut ordering) => {
                self.order = ordering.finish(&self.yard.board);
                self.deliver()
            }
            Stage::Delivering(_) => {
                let Yard { board, layout, .. } = &self.yard;
                Stage::Dividing(Flow::new(board, &self.live, layout.boxes()))
            }
            Stage::Dividing(flow) => Stage::Searching(Parts {
                area: self.area(&flow),
                is_tried: self.yard.board.map(false),
                failed: Vec::new(),
                is_undecided: false,
                has_progressed: false,
                trial: None,
            }),
            Stage::Searching(parts) => {
                self.retreat(parts)?;
                self.deliver()
            }
        })
    }

    fn deliver(&mut self) -> Stage {
        let (order, stuck) = &self.order;
        Stage::Delivering(Delivery::new(&mut self.yard, order, *stuck, &self.reserved))
    }

    /// The reserved squares, and those of what is still to be done.
    fn area(&self, flow: &Flow) -> SquareMap<bool> {
        let board = &self.yard.board;
        let near = spread(board, &mut self.yard.faults(), RADIUS, |at| self.live[at]);
        board.map_with(|at| near[at] || flow.passes(at) || self.reserved[at])
    }

    /// Reserves the squares around the parts that have failed, or else around those that the player
    /// could not get to. `None` if another round would only do the same again.
    fn retreat(&mut self, parts: Parts) -> Option<()> {
        self.known.retain(|(_, solution)| solution.is_some());
        self.round += 1;
        self.terms.seed += 1;
        let (board, radius) = (&self.yard.board, RADIUS * self.round as usize);
        let trouble = match parts.failed.is_empty() {
            true => self.yard.faults(),
            false => parts.failed,
        };
        // Parts that share no square for a box are joined only if nothing else is left to try.
        for is_joining in [false, true] {
            let is_open = |at: Square| self.live[at] || is_joining && !at.is_wall();
            let near = spread(board, &mut trouble.clone(), radius, is_open);
            let reserved = board.map_with(|at| near[at] || self.reserved[at]);
            if core::mem::replace(&mut self.reserved, reserved) != self.reserved
                || parts.is_undecided
            {
                return Some(());
            }
        }
        None
    }

    /// Works on a part, and tells whether there is more to try. `None` if a part is too large.
    fn search(&mut self, parts: &mut Parts, shared: &mut Blackboard) -> Option<bool> {
        let yard = &mut self.yard;
        if let Some((trial, squares)) = &mut parts.trial {
            if !trial.advance(&self.terms, shared) {
                let solution = trial.solution().cloned();
                match &solution {
                    Some(solution) => trial.part.play(yard, solution)?,
                    None => parts.failed.append(squares),
                }
                parts.has_progressed |= solution.is_some();
                parts.is_undecided |= solution.is_none() && trial.is_undecided();
                self.known.push((trial.part.puzzle.clone(), solution));
                parts.trial = None;
            }
            return Some(true);
        }
        let is_due = |_: &Yard, at, _| parts.area[at] && !parts.is_tried[at];
        let Some((square, _)) = yard.nearest(yard.player, is_due) else {
            parts.is_tried.fill(false);
            parts.failed.retain(|_| !parts.has_progressed);
            return Some(take(&mut parts.has_progressed));
        };
        let mut squares = vec![square];
        spread(&yard.board, &mut squares, usize::MAX, |at| parts.area[at]);
        squares.iter().for_each(|&at| parts.is_tried[at] = true);
        yard.work += work::FLOOD.of(squares.len());
        if !squares.iter().any(|&at| yard.is_loose(at)) {
            return Some(true);
        }
        let boxes = (squares.iter().filter(|&&at| yard.layout.has_box(at))).count();
        (100 * boxes <= LARGEST_PART_PERCENT * yard.board.starts().len()).then_some(())?;
        let Some(part) = Part::cut(yard, &squares) else {
            return Some(true);
        };
        match self.known.iter().find(|(known, _)| *known == part.puzzle) {
            Some((_, Some(solution))) => {
                part.play(yard, solution)?;
                parts.has_progressed = true;
            }
            Some((_, None)) => parts.failed.extend(squares),
            None => {
                let growth = WORK_GROWTH.saturating_pow(self.round);
                let allowance = growth.saturating_mul(WORK_PER_PAIR * (boxes as u64).pow(2));
                parts.trial = Some((Box::new(Trial::new(part, allowance, &self.terms)), squares));
            }
        }
        Some(true)
    }
}

impl Search for Decomposition {
    fn step(&mut self, shared: &mut Blackboard) -> Step {
        let Some(stage) = self.stage.take().and_then(|it| self.advance(it, shared)) else {
            return Step::GaveUp;
        };
        shared.work += take(&mut self.yard.work);
        if matches!(
            stage,
            Stage::Dividing(_) | Stage::Searching(Parts { trial: None, .. })
        ) && self.yard.is_solved()
        {
            shared.post(self.yard.moves.drain(..));
            return Step::Solved;
        }
        self.stage = Some(stage);
        Step::Running
    }
}
