//! The known solution as a guide: how a position stands to it, stage by stage.
//!
//! Every measure is a sum over the boxes, so a trip changes it by two look-ups.

use alloc::vec::Vec;
use core::ops::{Add, Sub};

use super::style::Style;
use crate::bound::Potential;
use crate::geometry::{Board, FAR, Layout, Motion, Push, Square, SquareMap, Steps};
use crate::level::{Direction, Moves};
use crate::work;

/// The most that chance adds to a square, in moves, so that each search tries other ones.
const CHANCE: u32 = 250;
/// Beyond this many trips, early is just early.
const HORIZON: usize = 12;

/// What a position, or one box of it, adds to the guide's own position at the present stage.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    /// Boxes where the guide has none.
    pub(super) strays: i32,
    /// Squares still to be emptied or filled. Each is half a trip.
    changes: i32,
    /// An estimate of the moves still to make, up to a constant.
    pub(super) moves: i32,
}

impl Add for Standing {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            strays: self.strays + other.strays,
            changes: self.changes + other.changes,
            moves: self.moves + other.moves,
        }
    }
}

impl Sub for Standing {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            strays: self.strays - other.strays,
            changes: self.changes - other.changes,
            moves: self.moves - other.moves,
        }
    }
}

#[derive(Debug)]
pub(super) struct Guide {
    pub(super) style: Style,
    /// The two ends of each trip.
    trips: Vec<[Square; 2]>,
    /// How many of them are made. It may count on past the last.
    stage: usize,
    has_box: SquareMap<bool>,
    /// How often the later trips empty or fill each square.
    visits: SquareMap<u32>,
    /// How many trips come before the first of those, up to the horizon.
    waits: SquareMap<u8>,
    /// The part of [`Standing::moves`] that is the same at every stage.
    ground: SquareMap<i32>,
    boxes: SquareMap<Standing>,
    /// The changes of a board without boxes, less those that the trips made are worth.
    empty: i32,
    /// The walks from the box of the next trip, on the empty board.
    walks: Steps,
    bare: Layout,
}

impl Guide {
    /// A guide at stage 0. `moves` hold a push.
    pub(super) fn new(
        board: &Board,
        moves: &Moves,
        style: Style,
        potential: Option<&Potential>,
    ) -> Self {
        let mut trips: Vec<[Square; 2]> = Vec::new();
        for Push { square, direction } in Push::all_of(board, moves) {
            let to = board.next(square, direction);
            match trips.last_mut() {
                Some([_, end]) if *end == square => *end = to,
                _ => trips.push([square, to]),
            }
        }
        if style.motion == Motion::Pull {
            trips.as_flattened_mut().reverse();
        }
        let mut visits = board.map(0);
        trips
            .as_flattened()
            .iter()
            .for_each(|&square| visits[square] += 1);
        let ground = |square: Square| {
            let by_side = |side| potential.map_or(0, |it| it.of(square, side));
            let pushes = Direction::ALL
                .map(by_side)
                .into_iter()
                .fold(FAR.into(), u32::min) as i32;
            pushes * style.push
                + pushes * style.distance / 2
                + style.chance.moves(square.0.into(), CHANCE)
        };
        let mut guide = Self {
            style,
            trips,
            stage: 0,
            has_box: board.marks(style.motion.reversed().targets(board)),
            visits,
            waits: board.map(HORIZON as u8),
            ground: board.map_with(ground),
            boxes: board.map(Standing::default()),
            empty: 0,
            walks: Steps::new(board),
            bare: Layout::new(board),
        };
        board.squares().for_each(|square| guide.price(square));
        guide
    }

    pub(super) fn has_begun(&self) -> bool {
        self.stage > 0
    }

    /// How many stages have passed since the last trip.
    pub(super) fn overtime(&self) -> usize {
        self.stage.saturating_sub(self.trips.len())
    }

    /// Makes the next trip, if there is one. Returns the work.
    pub(super) fn advance(&mut self, board: &Board) -> u64 {
        self.stage += 1;
        let Some(&[from, to]) = self.trips.get(self.stage - 1) else {
            return 0;
        };
        self.empty -= 2;
        for (square, has_box) in [(from, false), (to, true)] {
            self.empty -= self.changes(square) * i32::from(self.has_box[square]);
            (self.has_box[square], self.waits[square]) = (has_box, HORIZON as u8);
            self.visits[square] -= 1;
            self.price(square);
        }
        for wait in (0..HORIZON.min(self.trips.len() - self.stage)).rev() {
            for square in self.trips[self.stage + wait] {
                self.empty -= self.changes(square) * i32::from(self.has_box[square]);
                self.waits[square] = wait as u8;
                self.price(square);
            }
        }
        let next = self.trips.get(self.stage).map_or(to, |trip| trip[0]);
        work::MEASURE_WALKS.of(self.walks.measure(board, &self.bare, next))
    }

    /// To differ from the guide is to have made one of its changes early, or to owe one.
    fn changes(&self, square: Square) -> i32 {
        if self.visits[square] > 0 { -1 } else { 1 }
    }

    /// Works out the standing of a box on `square`, and adds the square's part to `empty`.
    fn price(&mut self, square: Square) {
        let (changes, has_box) = (self.changes(square), self.has_box[square]);
        let price = match self.visits[square] {
            0 => self.style.overdue,
            _ => self.style.early * i32::from(self.waits[square]) / 2,
        };
        let sign = if has_box { -1 } else { 1 };
        self.empty += changes * i32::from(has_box);
        self.boxes[square] = Standing {
            strays: i32::from(!has_box),
            changes: sign * changes,
            moves: self.ground[square] + sign * price,
        };
    }

    /// Whether a box on `square` is a stray, or is moved soon.
    #[inline]
    pub(super) fn is_due(&self, square: Square) -> bool {
        !self.has_box[square] || self.waits[square] < self.style.leeway.soon
    }

    /// Whether the next trip starts or ends on `square`.
    #[inline]
    pub(super) fn is_next(&self, square: Square) -> bool {
        self.waits[square] == 0
    }

    /// The price of a player near `square`, who has to walk to the next trip.
    #[inline]
    pub(super) fn approach(&self, square: Square) -> i32 {
        self.style.approach * i32::from(self.walks.to(square).unwrap_or(0)) / 2
    }

    pub(super) fn standing(&self, boxes: impl Iterator<Item = Square>) -> Standing {
        boxes.fold(Standing::default(), |sum, square| sum + self.boxes[square])
    }

    /// The standing after a box has gone from one square to another.
    #[inline]
    pub(super) fn shifted(&self, standing: Standing, from: Square, to: Square) -> Standing {
        standing + self.boxes[to] - self.boxes[from]
    }

    /// How many more trips than the guide's a solution would have, if it went through a position
    /// of this `standing` after `trips`, and nothing were in the way from there on.
    #[inline]
    pub(super) fn excess(&self, standing: Standing, trips: u16) -> i32 {
        i32::from(trips) + (self.empty + standing.changes) / 2
    }
}
