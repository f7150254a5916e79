//! The fewest moves of one position, by bidirectional breadth-first search.
//!
//! One wave pushes from the start and one pulls from the goals, a layer at a time, and the one with
//! the smaller front goes next. They first touch front to front, on a shortest solution.

use alloc::{boxed::Box, vec::Vec};

use super::floor::{Floor, Frame, Spot};
use super::patterns::{Patterns, subsets};
use super::placements::NONE;
use super::size::{choices, most_placements};
use super::wave::{Tally, Wave};
use crate::geometry::Motion;
use crate::kit::bitboard::Bitboard;
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::level::{Cell, Direction, Level};

/// A wave gets patterns once it has this many times the placements that they could have. Sooner,
/// they cost the smallest levels more than they save.
const PATTERN_DELAY: u64 = 6;
/// The boxes in the largest patterns.
const LARGEST_PATTERN: u32 = 3;

/// How a [`Meeting`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// By these moves, and by no fewer.
    Solved(Vec<Direction>),
    Unsolvable,
    OutOfMemory,
}

/// A search for the fewest moves from the start of a small level.
pub(crate) struct Meeting {
    waves: Result<Box<dyn AnyWaves>, Ending>,
    placements: u64,
}

impl Meeting {
    /// `None` if the floor takes more than 256 bits, where a bound saves more than bitboards do.
    /// It takes a few microseconds.
    pub(crate) fn new(level: &Level, budget: &Budget) -> Option<Self> {
        Self::with_pattern_delay(level, PATTERN_DELAY, budget)
    }

    pub(super) fn with_pattern_delay(level: &Level, delay: u64, budget: &Budget) -> Option<Self> {
        let frame = Frame::of(level);
        match frame.words {
            1 => Some(Self::on::<1>(level, frame, delay, budget)),
            2 => Some(Self::on::<2>(level, frame, delay, budget)),
            3..=4 => Some(Self::on::<4>(level, frame, delay, budget)),
            _ => None,
        }
    }

    fn on<const N: usize>(level: &Level, frame: Frame, delay: u64, budget: &Budget) -> Self {
        let mut floor = Floor::<N>::new(level, frame);
        let (player, count) = (level.start().player(), floor.goals.len());
        let start = floor.spot(level, player, &mut level.start().boxes(), count);
        let Some(start) = start.filter(|start| start.boxes.is_within(floor.live)) else {
            return Self {
                waves: Err(Ending::Unsolvable),
                placements: 0,
            };
        };
        floor.live = floor.range(start.boxes, Motion::Push);
        Self {
            placements: most_placements(&floor, count),
            waves: match Waves::new(&floor, start, delay, budget) {
                Ok(waves) => Ok(Box::new(waves)),
                Err(OutOfMemory) => Err(Ending::OutOfMemory),
            },
        }
    }

    /// Leaves out every solution that pushes a box from `cell`, which is inside, in direction
    /// `way`. Call it before the first advance.
    pub(crate) fn bar(&mut self, cell: Cell, way: Direction) {
        if let Ok(waves) = &mut self.waves {
            waves.bar(cell, way);
        }
    }

    /// The most placements of the boxes that either wave could meet.
    pub(crate) fn most_placements(&self) -> u64 {
        self.placements
    }

    /// Does a few microseconds of work, and tells how much, and the ending if it has come.
    pub(crate) fn advance(&mut self) -> (Option<Ending>, u64) {
        match self.waves.as_mut().map(|waves| waves.advance()) {
            Ok(Ok(progress)) => progress,
            Ok(Err(OutOfMemory)) => (Some(Ending::OutOfMemory), 1),
            Err(ending) => (Some(ending.clone()), 1),
        }
    }

    /// No solution has fewer moves.
    pub(crate) fn lower_bound(&self) -> u32 {
        self.waves.as_ref().map_or(0, |waves| waves.lower_bound())
    }

    pub(crate) fn tally(&self) -> Tally {
        let waves = self.waves.as_ref();
        waves.map_or(Tally::default(), |waves| waves.tally())
    }
}

/// [`Waves`] of any width.
trait AnyWaves: Send {
    fn advance(&mut self) -> Result<(Option<Ending>, u64), OutOfMemory>;
    fn bar(&mut self, cell: Cell, way: Direction);
    fn lower_bound(&self) -> u32;
    fn tally(&self) -> Tally;
}

struct Waves<const N: usize> {
    /// The forward wave, and the backward one.
    waves: [Wave<N>; 2],
    /// For each placement of a wave, the number that the other has for it.
    twins: [Vec<u32>; 2],
    /// The wave that moves, and how much of its whole newest layer has been compared with the other.
    turn: usize,
    compared: Option<usize>,
    lower_bound: u32,
    start: Spot<N>,
    /// For each wave, the boxes in its patterns.
    pattern_sizes: [u32; 2],
    pattern_delay: u64,
    /// The wave that lists larger patterns for the moving one.
    scout: Option<Box<Scout<N>>>,
    budget: Budget,
    lease: Lease,
}

struct Scout<const N: usize> {
    wave: Wave<N>,
    patterns: Patterns<N>,
    /// How many placements of the finished wave are in `patterns`.
    filed: u32,
}

impl<const N: usize> Waves<N> {
    /// The fronts compared in one piece of work.
    const PIECE: usize = 512;

    fn new(
        floor: &Floor<N>,
        start: Spot<N>,
        pattern_delay: u64,
        budget: &Budget,
    ) -> Result<Self, OutOfMemory> {
        let (player, mut lease) = (Bitboard::only(start.player), budget.lease());
        Ok(Self {
            waves: [
                Wave::new(floor, Motion::Push, &[start.boxes], player, budget)?,
                Wave::new(floor, Motion::Pull, &[floor.goals], floor.cells, budget)?,
            ],
            twins: [Vec::new(), lease.filled(1, NONE)?],
            turn: 0,
            compared: Some(0),
            lower_bound: 0,
            start,
            pattern_sizes: [1; 2],
            pattern_delay,
            scout: None,
            budget: budget.clone(),
            lease,
        })
    }

    /// A scout for the moving wave, once that has grown to several times the scout's size.
    fn due_scout(&mut self) -> Result<Option<Box<Scout<N>>>, OutOfMemory> {
        let (wave, size) = (&self.waves[self.turn], self.pattern_sizes[self.turn] + 1);
        let (floor, budget) = (&wave.floor, &self.budget);
        let due = self.pattern_delay * choices(floor.live.len(), size);
        if size > LARGEST_PATTERN
            || size >= floor.goals.len()
            || u64::from(wave.placements.len()) < due
        {
            return Ok(None);
        }
        self.pattern_sizes[self.turn] = size;
        let (motion, origins, players) = match self.turn {
            0 => (Motion::Pull, floor.goals, floor.cells),
            _ => (
                Motion::Push,
                self.start.boxes,
                Bitboard::only(self.start.player),
            ),
        };
        Ok(Some(Box::new(Scout {
            wave: Wave::new(floor, motion, &subsets(origins, size), players, budget)?.by_pushes(),
            patterns: Patterns::new(floor, motion.reversed(), size, budget)?,
            filed: 0,
        })))
    }

    /// Does a piece of the work of `scout`, and tells how much.
    fn advance_scout(&mut self, mut scout: Box<Scout<N>>) -> Result<u64, OutOfMemory> {
        let (wave, first) = (&mut scout.wave, scout.filed);
        let work = if wave.is_over() {
            scout.filed = wave.placements.len().min(first + Self::PIECE as u32);
            (first..scout.filed)
                .for_each(|id| scout.patterns.allow(&wave.floor, &wave.placements[id]));
            4 * u64::from(scout.filed - first)
        } else {
            wave.advance()?
        };
        if scout.filed == scout.wave.placements.len() {
            self.waves[self.turn].patterns = Some(scout.patterns);
        } else {
            self.scout = Some(scout);
        }
        Ok(work)
    }

    /// Looks up some new placements of the moving wave in the other, and tells how many.
    fn find_twins(&mut self) -> Result<usize, OutOfMemory> {
        let (own, other) = (self.turn, 1 - self.turn);
        let first = self.twins[own].len();
        let count = (self.waves[own].placements.len() as usize - first).min(Self::PIECE);
        self.lease.reserve(&mut self.twins[own], count)?;
        for id in first as u32..(first + count) as u32 {
            let boxes = &self.waves[own].placements[id].boxes;
            let twin = self.waves[other].placements.find(boxes);
            self.twins[own].push(twin.unwrap_or(NONE));
            if let Some(twin) = twin {
                self.twins[other][twin as usize] = id;
            }
        }
        Ok(count)
    }

    /// A solution through a position of `fronts`, which are the moving wave's, that is in the
    /// other's front too.
    fn solution(&self, fronts: &[u32]) -> Option<Vec<Direction>> {
        let (own, other) = (&self.waves[self.turn], &self.waves[1 - self.turn]);
        let spot = fronts.iter().find_map(|&id| {
            let twin = Some(self.twins[self.turn][id as usize]).filter(|&twin| twin != NONE)?;
            let player = (own.placements[id].front & other.placements[twin].front).first()?;
            let boxes = own.placements[id].boxes;
            Some(Spot { boxes, player })
        })?;
        let (before, after) = (self.waves[0].way_back(spot)?, self.waves[1].way_back(spot)?);
        let before = before.into_iter().rev().map(Direction::opposite);
        Some(before.chain(after).collect())
    }
}

impl<const N: usize> AnyWaves for Waves<N> {
    fn advance(&mut self) -> Result<(Option<Ending>, u64), OutOfMemory> {
        if let Some(scout) = self.scout.take() {
            return Ok((None, self.advance_scout(scout)?));
        }
        let Some(first) = self.compared else {
            let wave = &mut self.waves[self.turn];
            let work = wave.advance()?;
            self.compared = wave.is_between_layers().then_some(0);
            return Ok((None, work));
        };
        let looked_up = self.find_twins()?;
        if looked_up == Self::PIECE {
            return Ok((None, 2 * looked_up as u64));
        }
        let active = self.waves[self.turn].active();
        let end = active.len().min(first + Self::PIECE);
        let work = (1 + 2 * looked_up + (end - first) / 8) as u64;
        if let Some(moves) = self.solution(&active[first..end]) {
            return Ok((Some(Ending::Solved(moves)), work));
        }
        if active.is_empty() {
            return Ok((Some(Ending::Unsolvable), work));
        }
        self.compared = (end < active.len()).then_some(end);
        if self.compared.is_none() {
            let [forward, backward] = &self.waves;
            self.lower_bound = forward.depth() + backward.depth() + 1;
            self.turn = usize::from(backward.active().len() <= forward.active().len());
            self.scout = self.due_scout()?;
        }
        Ok((None, work))
    }

    fn bar(&mut self, cell: Cell, way: Direction) {
        let [forward, backward] = &mut self.waves;
        let frame = forward.floor.frame;
        let (middle, way) = (frame.bit(cell), frame.turned(way));
        (forward.barred, backward.barred) = (Some((middle, way)), Some((middle, way.opposite())));
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    fn tally(&self) -> Tally {
        let [forward, backward] = self.waves.each_ref().map(|wave| wave.tally);
        Tally {
            expanded: forward.expanded + backward.expanded,
            generated: forward.generated + backward.generated,
            duplicated: forward.duplicated + backward.duplicated,
            pruned: forward.pruned + backward.pruned,
        }
    }
}
