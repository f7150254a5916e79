//! Breadth-first search over single moves, for all the player's squares of a placement at once.
//!
//! A layer has two halves. First the front of each placement *walks* one step, which is four shifts,
//! and lists the boxes that it can move. Then those moves *land* in their own placements.
//!
//! Distances are kept only for *entrances*: the positions that were first reached by moving a box.
//! Any other position is a walk away from one of them.

use alloc::vec::Vec;
use core::{hint::select_unpredictable, iter::successors, mem::take};

use super::floor::{Floor, Spot};
use super::patterns::Patterns;
use super::placements::{AHEAD, NONE, Placement, Placements, lengthen};
use crate::geometry::Motion;
use crate::kit::bitboard::Bitboard;
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::level::Direction;

/// The words of bitboard that one piece of work takes up.
const PIECE: usize = 128;

#[derive(Clone, Copy)]
struct Entrance {
    /// The number of the one before it in the same placement.
    older: u32,
    player: u16,
    /// The move that led here. The origin has none.
    way: Option<Direction>,
}

/// The moves of boxes in one direction from one front.
#[derive(Clone, Copy)]
struct Departures<const N: usize> {
    boxes: Bitboard<N>,
    middles: Bitboard<N>,
    way: Direction,
}

#[derive(Clone, Copy)]
struct Landing<const N: usize> {
    boxes: Bitboard<N>,
    player: u16,
    way: Option<Direction>,
}

/// What a wave has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Fronts taken up. Each is one placement with some of the player's squares.
    pub(crate) expanded: u64,
    /// Moves of a box tried.
    pub(crate) generated: u64,
    /// Those that led to a position already seen.
    pub(crate) duplicated: u64,
    /// Those that patterns ruled out.
    pub(crate) pruned: u64,
}

pub(super) struct Wave<const N: usize> {
    pub(super) floor: Floor<N>,
    motion: Motion,
    /// Whether walking is free, so that a layer is a push and not a move.
    is_by_pushes: bool,
    /// What prunes the moves of boxes.
    pub(super) patterns: Option<Patterns<N>>,
    /// The one move of a box that is not made, by its middle and its direction.
    pub(super) barred: Option<(usize, Direction)>,
    pub(super) placements: Placements<N>,
    /// The first `entered` are in use.
    entrances: Vec<Entrance>,
    entered: u32,
    /// For each whole layer, the number of entrances up to its end.
    layers: Vec<u32>,
    /// The first `kept` are the placements that have a front in the newest layer. From `walked` to
    /// `fronts` come those that have yet to walk.
    active: Vec<u32>,
    fronts: usize,
    walked: usize,
    kept: usize,
    departures: Vec<Departures<N>>,
    landings: Vec<Landing<N>>,
    /// Once all have walked, how many of the landings are done.
    landed: Option<usize>,
    pub(super) tally: Tally,
    lease: Lease,
}

impl<const N: usize> Wave<N> {
    /// The placements or landings in one piece of work.
    const PIECE: usize = PIECE.div_ceil(N);

    /// A wave whose layer 0 is each of `origins`, with the player on any free one of `players`.
    pub(super) fn new(
        floor: &Floor<N>,
        motion: Motion,
        origins: &[Bitboard<N>],
        players: Bitboard<N>,
        budget: &Budget,
    ) -> Result<Self, OutOfMemory> {
        let mut wave = Self {
            floor: floor.clone(),
            motion,
            is_by_pushes: false,
            patterns: None,
            barred: None,
            placements: Placements::new(budget),
            entrances: Vec::new(),
            entered: 0,
            layers: Vec::new(),
            active: Vec::new(),
            fronts: 0,
            walked: 0,
            kept: 0,
            departures: Vec::new(),
            landings: Vec::new(),
            landed: None,
            tally: Tally::default(),
            lease: budget.lease(),
        };
        let most = origins.len() * players.len() as usize;
        (wave.lease).reserve(&mut wave.landings, most.max(Self::PIECE))?;
        for &boxes in origins {
            (wave.landings).extend((players - boxes).bits().map(|player| Landing {
                boxes,
                player: player as u16,
                way: None,
            }));
        }
        wave.landed = Some(0);
        while wave.layers.is_empty() {
            wave.advance()?;
        }
        wave.tally = Tally::default();
        Ok(wave)
    }

    /// A new wave that counts only the moves of boxes.
    pub(super) fn by_pushes(mut self) -> Self {
        self.is_by_pushes = true;
        self
    }

    /// The moves from the origin to the newest whole layer.
    pub(super) fn depth(&self) -> u32 {
        self.layers.len() as u32 - 1
    }

    /// Whether the newest layer is whole, and the next not begun.
    pub(super) fn is_between_layers(&self) -> bool {
        self.walked == 0
    }

    /// Between layers: the placements of the newest.
    pub(super) fn active(&self) -> &[u32] {
        &self.active[..self.fronts]
    }

    /// Whether every position has been reached that can be.
    pub(super) fn is_over(&self) -> bool {
        self.is_between_layers() && self.fronts == 0
    }

    /// Does a short piece of a layer, and tells how much work that was. After an error the whole
    /// layers can still be read.
    pub(super) fn advance(&mut self) -> Result<u64, OutOfMemory> {
        let is_cached = self.placements.is_cached();
        // In tenths of a unit, as measured. A table that outgrows the cache costs about three times as much.
        let tenths = match (self.landed, self.motion) {
            (None, Motion::Push) => self.walk(Motion::Push, is_cached)? * (2 + 3 * N),
            (None, Motion::Pull) => self.walk(Motion::Pull, is_cached)? * (2 + 3 * N),
            (Some(landed), _) => self.land(landed, is_cached)? * (15 + 3 * N),
        };
        Ok(1 + tenths as u64 / if is_cached { 10 } else { 4 })
    }

    /// Walks some fronts, and tells how many. Whether a front survives or can move a box is hard to
    /// predict, so each is written down in any case and the end of its list moves on or stays.
    #[inline(always)]
    fn walk(&mut self, motion: Motion, is_cached: bool) -> Result<usize, OutOfMemory> {
        let count = (self.fronts - self.walked).min(Self::PIECE);
        let blank = Departures {
            boxes: Bitboard::EMPTY,
            middles: Bitboard::EMPTY,
            way: Direction::Left,
        };
        lengthen(&mut self.departures, 4 * count, blank, &mut self.lease)?;
        let (floor, mut kept, mut listed) = (self.floor.clone(), self.kept, 0);
        let is_by_pushes = self.is_by_pushes;
        let (active, departures) = (&mut self.active[..], &mut self.departures[..]);
        for at in self.walked..self.walked + count {
            if !is_cached && let Some(&later) = active.get(at + 2 * AHEAD) {
                self.placements.prefetch(later);
            }
            let id = active[at];
            let placement = &mut self.placements[id];
            let (boxes, mut front, mut unseen) =
                (placement.boxes, placement.front, placement.unseen);
            let mut next = floor.beside(front) & unseen;
            while is_by_pushes && !next.is_empty() {
                (front, unseen) = (front | next, unseen ^ next);
                next = floor.beside(next) & unseen;
            }
            (placement.front, placement.unseen) = (next, unseen ^ next);
            active[kept] = id;
            kept += usize::from(!next.is_empty());
            for way in Direction::ALL {
                let middles = floor.box_moves(motion, boxes, front, way);
                departures[listed] = Departures {
                    boxes,
                    middles,
                    way,
                };
                listed += usize::from(!middles.is_empty());
            }
        }
        (self.walked, self.kept) = (self.walked + count, kept);
        self.tally.expanded += count as u64;
        for departures in &self.departures[..listed] {
            let way = departures.way;
            let middles = match self.barred {
                Some((middle, it)) if it == way => departures.middles - Bitboard::only(middle),
                _ => departures.middles,
            };
            for middle in middles.bits() {
                let spot = floor.after(motion, departures.boxes, middle, way);
                let is_wanted = (self.patterns.as_ref()).is_none_or(|it| it.admit(&spot, way));
                self.lease.reserve(&mut self.landings, 1)?;
                self.landings.push(Landing {
                    boxes: spot.boxes,
                    player: spot.player as u16,
                    way: Some(way),
                });
                (self.landings).truncate(self.landings.len() - usize::from(!is_wanted));
                self.tally.generated += 1;
                self.tally.pruned += u64::from(!is_wanted);
            }
        }
        if self.walked == self.fronts {
            self.landed = Some(0);
        }
        Ok(count)
    }

    /// Lands some moves, starting with number `first`, and tells how many.
    fn land(&mut self, first: usize, is_cached: bool) -> Result<usize, OutOfMemory> {
        let count = (self.landings.len() - first).min(Self::PIECE);
        let most = self.entered.checked_add(count as u32).ok_or(OutOfMemory)?;
        let blank = Entrance {
            older: NONE,
            player: 0,
            way: None,
        };
        lengthen(&mut self.entrances, most as usize, blank, &mut self.lease)?;
        lengthen(&mut self.active, self.kept + count, NONE, &mut self.lease)?;
        self.placements.reserve(count)?;
        let (mut entered, mut kept) = (self.entered, self.kept);
        let (entrances, active) = (&mut self.entrances[..], &mut self.active[..]);
        for at in first..first + count {
            if !is_cached && let Some(later) = self.landings.get(at + 2 * AHEAD) {
                self.placements.prefetch_slot(&later.boxes);
                (self.placements).prefetch_record(&self.landings[at + AHEAD].boxes);
            }
            let Landing { boxes, player, way } = self.landings[at];
            let id = self.placements.number(&boxes, &self.floor.cells);
            let placement = &mut self.placements[id];
            let fresh = placement.unseen & Bitboard::only(player.into());
            let (is_new, older) = (!fresh.is_empty(), placement.entrance);
            entrances[entered as usize] = Entrance { older, player, way };
            placement.entrance = select_unpredictable(is_new, entered, older);
            entered += u32::from(is_new);
            active[kept] = id;
            kept += usize::from(is_new & placement.front.is_empty());
            placement.unseen = placement.unseen ^ fresh;
            placement.front = placement.front | fresh;
        }
        self.tally.duplicated += u64::from(most - entered);
        (self.entered, self.kept, self.landed) = (entered, kept, Some(first + count));
        if first + count == self.landings.len() {
            self.lease.reserve(&mut self.layers, 1)?;
            self.layers.push(entered);
            self.landings.clear();
            (self.fronts, self.walked, self.landed) = (take(&mut self.kept), 0, None);
        }
        Ok(count)
    }

    /// The last position in which a box has moved into `placement`.
    pub(super) fn newest_entrance(&self, placement: &Placement<N>) -> Spot<N> {
        Spot {
            boxes: placement.boxes,
            player: self.entrances[placement.entrance as usize].player.into(),
        }
    }

    /// The placement of `spot`, if the wave has reached that position.
    #[inline]
    fn reached(&self, spot: &Spot<N>) -> Option<&Placement<N>> {
        let placement = &self.placements[self.placements.find(&spot.boxes)?];
        (!placement.unseen.has(spot.player) && !spot.boxes.has(spot.player)).then_some(placement)
    }

    /// The fewest moves, or pushes, between the origin and `spot`, if it has been reached.
    pub(super) fn distance(&self, spot: &Spot<N>) -> Option<u32> {
        Some(self.best_entrance(spot, &mut Vec::new())?.0)
    }

    /// The distance of `spot`, with the nearest entrance on a shortest way from the origin and the
    /// steps between the two. `rings` gets the squares at each number of steps from the player.
    fn best_entrance(
        &self,
        spot: &Spot<N>,
        rings: &mut Vec<Bitboard<N>>,
    ) -> Option<(u32, Entrance, usize)> {
        let known = |id: u32| (id != NONE).then(|| (id, self.entrances[id as usize]));
        let newest = known(self.reached(spot)?.entrance);
        let entrances = successors(newest, |(_, entrance)| known(entrance.older));
        let mut ring = Bitboard::only(spot.player);
        let mut rest = self.floor.cells - spot.boxes;
        rings.clear();
        while !ring.is_empty() {
            rings.push(ring);
            rest = rest - ring;
            ring = self.floor.beside(ring) & rest;
        }
        let ways = entrances.filter_map(|(id, entrance)| {
            let steps = (rings.iter()).position(|ring| ring.has(entrance.player.into()))?;
            let layer = self.layers.partition_point(|&end| end <= id);
            let walk = if self.is_by_pushes { 0 } else { steps };
            Some(((layer + walk) as u32, entrance, steps))
        });
        ways.min_by_key(|&(distance, _, steps)| (distance, steps))
    }

    /// The player's steps, on the level, along a shortest way from `spot` back to the origin.
    pub(super) fn way_back(&self, mut spot: Spot<N>) -> Option<Vec<Direction>> {
        let (floor, mut rings, mut moves) = (&self.floor, Vec::new(), Vec::new());
        loop {
            let (_, entrance, steps) = self.best_entrance(&spot, &mut rings)?;
            let (player, start) = (usize::from(entrance.player), moves.len());
            let mut at = player;
            for &ring in rings[..steps].iter().rev() {
                let leads_here = |&way: &Direction| floor.moved(ring, way).has(at);
                let way = Direction::ALL.into_iter().find(leads_here)?;
                moves.push(floor.frame.turned(way));
                at = floor.next(at, way.opposite());
            }
            moves[start..].reverse();
            let Some(back) = entrance.way.map(Direction::opposite) else {
                return Some(moves);
            };
            moves.push(floor.frame.turned(back));
            let middle = match self.motion {
                Motion::Push => player,
                Motion::Pull => floor.next(player, back),
            };
            spot = floor.after(self.motion.reversed(), spot.boxes, middle, back);
        }
    }
}
