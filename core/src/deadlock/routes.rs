//! Which goals a lone box can reach, when the boxes frozen on goals count as walls.

use alloc::{vec, vec::Vec};

use crate::geometry::{Blocks, Board, LoneBox, Square, SquareMap};
use crate::kit::bits;
use crate::kit::budget::{Budget, Lease, OutOfMemory};
use crate::kit::components::{Components, NONE};
use crate::level::Direction;
use crate::work;

/// The reachable goals for every square and every side that the player may be on. It covers the
/// floor that the player can reach past these walls.
#[derive(Debug)]
pub(super) struct Routes {
    /// Tells this table from every other of its cache.
    pub(super) serial: u64,
    /// The frozen boxes, lowest first.
    pub(super) walls: Vec<Square>,
    /// The floor that the player can reach.
    pub(super) floor: Blocks,
    /// For each square and side, the number of its set of goals.
    sets: Vec<u32>,
    /// Sets of places in [`Board::goals`], `words` words each.
    goals: Vec<u32>,
    words: usize,
    _lease: Lease,
}

const fn node(square: Square, side: Direction) -> usize {
    4 * square.index() + side.index()
}

impl Routes {
    /// Whether `square` is floor that the player can get to past the walls.
    #[inline(always)]
    pub(super) fn covers(&self, square: Square) -> bool {
        self.floor.contains(square)
    }

    /// The goals of a box on `square` with the player on `side` of it, both covered.
    #[inline]
    pub(super) fn goals(&self, square: Square, side: Direction) -> &[u32] {
        &self.goals[self.sets[node(square, side)] as usize * self.words..][..self.words]
    }
}

/// Tables for the sets of frozen boxes met lately.
#[derive(Debug)]
pub(super) struct RouteCache {
    slots: Vec<Option<Routes>>,
    built: u64,
    budget: Budget,
    lone_box: LoneBox,
    blocks: Blocks,
    is_wall: SquareMap<bool>,
}

impl RouteCache {
    const SLOTS: usize = 1024;

    pub(super) fn new(board: &Board, lone_box: LoneBox, budget: Budget) -> Self {
        Self {
            slots: Vec::new(),
            built: 0,
            budget,
            lone_box,
            blocks: Blocks::new(board),
            is_wall: board.map(false),
        }
    }

    /// The table for `walls`, lowest first, that covers `player`; `None` if it does not fit.
    #[inline]
    pub(super) fn get(
        &mut self,
        board: &Board,
        walls: &[Square],
        player: Square,
        work: &mut u64,
    ) -> Option<&Routes> {
        self.slots.resize_with(Self::SLOTS, || None);
        let hash = walls
            .iter()
            .fold(0, |hash, &square| hash ^ board.box_key(square));
        let slot = hash as usize % Self::SLOTS;
        let fits = |routes: &Routes| routes.walls == walls && routes.covers(player);
        if !self.slots[slot].as_ref().is_some_and(fits) {
            self.slots[slot] = None;
            self.slots[slot] = self.build(board, walls, player, work).ok();
        }
        self.slots[slot].as_ref()
    }

    #[cold]
    fn build(
        &mut self,
        board: &Board,
        walls: &[Square],
        player: Square,
        work: &mut u64,
    ) -> Result<Routes, OutOfMemory> {
        self.is_wall.fill(false);
        for &square in walls.iter().chain([&Square::WALL]) {
            self.is_wall[square] = true;
        }
        self.lone_box
            .set_walls(board, &mut self.blocks, |square| self.is_wall[square]);
        self.blocks
            .label(board, player, |square| !self.is_wall[square]);
        let (lone_box, floor) = (&self.lone_box, self.blocks.squares());

        // Sides that the player can walk between are one node, named by the first of them.
        let name = |square, side| match lone_box.sides(square, side) {
            0 => NONE,
            sides => node(
                square,
                Direction::from_index(sides.trailing_zeros() as usize),
            ) as u32,
        };
        let pushes = |from: u32| {
            let square = Square::new(from as usize / 4);
            let sides = lone_box.sides(square, Direction::from_index(from as usize));
            Direction::ALL.map(|side| match sides >> side.index() & 1 {
                0 => NONE,
                _ => name(board.next(square, side.opposite()), side),
            })
        };
        let places = || {
            floor
                .iter()
                .flat_map(|&square| Direction::ALL.map(|side| (square, side)))
        };
        let names = places().map(|(square, side)| name(square, side));
        let Components {
            of: mut sets,
            order,
            count,
        } = Components::find(4 * board.len(), names.filter(|&name| name != NONE), pushes);

        let words = bits::words_for(board.goals().len());
        *work += work::BUILD_ROUTES.of(board.len()) + work::MERGE_WORDS.of(count * words);
        let mut lease = self.budget.lease();
        let bytes = 4 * (count * words + sets.len()) + Blocks::bytes(board) + size_of_val(walls);
        if bytes > self.budget.available() {
            self.slots.fill_with(|| None);
        }
        lease.grow(bytes)?;
        let mut goals = vec![0; count * words];
        for from in order {
            let set = sets[from as usize] as usize;
            let (earlier, own) = goals.split_at_mut(set * words);
            if let Ok(goal) = board.goals().binary_search(&Square::new(from as usize / 4)) {
                bits::insert(own, goal);
            }
            for to in pushes(from).into_iter().filter(|&to| to != NONE) {
                let onward = &earlier[sets[to as usize] as usize * words..];
                own.iter_mut()
                    .zip(onward.iter().take(words))
                    .for_each(|(own, onward)| *own |= onward);
            }
        }
        for (square, side) in places().filter(|&(square, side)| name(square, side) != NONE) {
            sets[node(square, side)] = sets[name(square, side) as usize];
        }
        self.built += 1;
        Ok(Routes {
            serial: self.built,
            walls: walls.to_vec(),
            floor: self.blocks.clone(),
            sets,
            goals,
            words,
            _lease: lease,
        })
    }
}
