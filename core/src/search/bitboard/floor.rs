//! A board laid out on a bitboard, with the rule of a pull for all boxes at once.

use alloc::{vec, vec::Vec};

use crate::geometry::{Board, Square, SquareMap};
use crate::kit::bitboard::{Bitboard, WORD};
use crate::level::Direction::{self, Down, Left, Right, Up};

/// The rectangle around the floor, in reading order, with a wall between rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    top: usize,
    left: usize,
    stride: usize,
    pub(super) bits: usize,
}

impl Frame {
    /// There is none if a row is wider than a shift can go.
    pub(super) fn around(board: &Board) -> Option<Self> {
        let cells = board.squares().map(|square| board.cell(square));
        let rows = cells.clone().map(|cell| usize::from(cell.row));
        let columns = cells.map(|cell| usize::from(cell.column));
        let (top, left) = (rows.clone().min()?, columns.clone().min()?);
        let stride = columns.max()? - left + 2;
        (stride < WORD).then_some(Self {
            top,
            left,
            stride,
            bits: (rows.max()? - top + 1) * stride,
        })
    }
}

/// One box pulled one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct BitPull {
    to: u16,
    pub(super) direction: Direction,
}

impl BitPull {
    #[inline(always)]
    pub(super) fn new(to: usize, direction: Direction) -> Self {
        let to = to as u16;
        Self { to, direction }
    }

    #[inline(always)]
    pub(super) fn to(self) -> usize {
        usize::from(self.to)
    }
}

/// The boxes of a position, their Zobrist hash, and where the player is.
#[derive(Clone, Copy, Debug)]
pub(super) struct BitPosition<const N: usize> {
    pub(super) boxes: Bitboard<N>,
    pub(super) hash: u64,
    pub(super) player: usize,
}

#[derive(Debug)]
pub(super) struct BitFloor<const N: usize> {
    pub(super) board: Board,
    /// The square of each bit.
    pub(super) squares: Vec<Square>,
    pub(super) cells: Bitboard<N>,
    /// The cells that a box can get to from a start and leave for a goal.
    live: Bitboard<N>,
    pub(super) goals: Bitboard<N>,
    pub(super) starts: Bitboard<N>,
    player: usize,
    stride: u32,
    offsets: [isize; 4],
    keys: Vec<u64>,
}

impl<const N: usize> BitFloor<N> {
    pub(super) fn new(board: Board, frame: Frame) -> Self {
        let bit = |square: Square| {
            let cell = board.cell(square);
            (usize::from(cell.row) - frame.top) * frame.stride + usize::from(cell.column)
                - frame.left
        };
        let set = |squares: &mut dyn Iterator<Item = Square>| {
            squares.fold(Bitboard::EMPTY, |set, at| set | Bitboard::only(bit(at)))
        };
        let mut squares = vec![Square::WALL; frame.bits];
        board.squares().for_each(|at| squares[bit(at)] = at);
        let is_live = board.live_squares(&mut 0);
        let stride = frame.stride as isize;
        Self {
            cells: set(&mut board.squares()),
            live: set(&mut board.squares().filter(|&at| is_live[at])),
            goals: set(&mut board.goals().iter().copied()),
            starts: set(&mut board.starts().iter().copied()),
            player: bit(board.player()),
            stride: stride as u32,
            offsets: [-1, 1, -stride, stride],
            keys: squares.iter().map(|&at| board.box_key(at)).collect(),
            squares,
            board,
        }
    }

    pub(super) fn live_squares(&self) -> SquareMap<bool> {
        let live: Vec<Square> = self.live.bits().map(|bit| self.squares[bit]).collect();
        self.board.marks(&live)
    }

    /// The solved position, once for each region in which the player may be.
    pub(super) fn endings(&self) -> Vec<BitPosition<N>> {
        let boxes = self.goals;
        let hash = boxes.bits().fold(0, |hash, bit| hash ^ self.keys[bit]);
        let (mut rest, mut endings) = (self.cells - boxes, Vec::new());
        while let Some(player) = rest.first() {
            rest = rest - self.flood(Bitboard::only(player), rest);
            endings.push(BitPosition {
                boxes,
                hash,
                player,
            });
        }
        endings
    }

    /// Whether these boxes, which may be only some of them, and the player are back at the start.
    #[inline]
    pub(super) fn is_home(&self, boxes: Bitboard<N>, reach: Bitboard<N>) -> bool {
        boxes.is_within(self.starts) && reach.has(self.player)
    }

    #[inline(always)]
    pub(super) fn key(&self, bit: usize) -> u64 {
        self.keys[bit]
    }

    /// The hash of a position whose player can walk to `reach`.
    #[inline(always)]
    pub(super) fn hash(&self, position: &BitPosition<N>, reach: Bitboard<N>) -> u64 {
        let name = reach.first().unwrap_or(position.player);
        position.hash ^ self.board.player_key(self.squares[name])
    }

    #[inline(always)]
    fn next(&self, bit: usize, direction: Direction) -> usize {
        bit.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// Where the box of `pull` comes from.
    #[inline(always)]
    pub(super) fn source(&self, pull: BitPull) -> usize {
        self.next(pull.to(), pull.direction.opposite())
    }

    #[inline(always)]
    pub(super) fn after(&self, position: &BitPosition<N>, pull: BitPull) -> BitPosition<N> {
        let (from, to) = (self.source(pull), pull.to());
        BitPosition {
            boxes: position.boxes ^ Bitboard::only(from) ^ Bitboard::only(to),
            hash: position.hash ^ self.keys[from] ^ self.keys[to],
            player: self.next(to, pull.direction),
        }
    }

    #[inline(always)]
    pub(super) fn moved(&self, set: Bitboard<N>, direction: Direction) -> Bitboard<N> {
        match direction {
            Left => set.lowered(1),
            Right => set.raised(1),
            Up => set.lowered(self.stride),
            Down => set.raised(self.stride),
        }
    }

    #[inline(always)]
    fn beside(&self, set: Bitboard<N>) -> Bitboard<N> {
        self.moved(set, Left) | self.moved(set, Right) | self.moved(set, Up) | self.moved(set, Down)
    }

    /// The cells of `free` that connect to `seeds`, which are among them.
    #[inline(never)]
    pub(super) fn flood(&self, mut seeds: Bitboard<N>, free: Bitboard<N>) -> Bitboard<N> {
        loop {
            let mut grown = seeds | (self.moved(seeds, Up) | self.moved(seeds, Down)) & free;
            grown = grown.carried(free);
            grown = grown | self.moved(grown, Left) & free;
            grown = grown | self.beside(grown) & free;
            if grown == seeds {
                return grown;
            }
            seeds = grown;
        }
    }

    #[inline(always)]
    pub(super) fn reach(&self, boxes: Bitboard<N>, player: usize) -> Bitboard<N> {
        self.flood(Bitboard::only(player), self.cells - boxes)
    }

    /// How many regions the boxes cut the floor into.
    pub(super) fn regions(&self, boxes: Bitboard<N>, reach: Bitboard<N>) -> u32 {
        let sealed = self.cells - boxes - reach;
        let mut rest = sealed & self.beside(sealed);
        let mut regions = 1 + (sealed - rest).len();
        while let Some(bit) = rest.first() {
            rest = rest - self.flood(Bitboard::only(bit), rest);
            regions += 1;
        }
        regions
    }

    /// For each direction, the live cells to which a player within `reach` can pull a box.
    #[inline(never)]
    pub(super) fn landings(&self, boxes: Bitboard<N>, reach: Bitboard<N>) -> [Bitboard<N>; 4] {
        let mut landings = [Bitboard::EMPTY; 4];
        for way in Direction::ALL {
            landings[way as usize] =
                self.moved(boxes, way) & reach & self.moved(reach, way.opposite()) & self.live;
        }
        landings
    }

    /// Takes away every box that can move, again and again, and tells whether what stays is dead.
    /// It ends as soon as the box on `moved` goes, since the position before was tested.
    pub(super) fn is_dead_when_peeled(
        &self,
        mut boxes: Bitboard<N>,
        mut reach: Bitboard<N>,
        moved: usize,
    ) -> bool {
        loop {
            let (landings, mut loose) = (self.landings(boxes, reach), Bitboard::EMPTY);
            for way in Direction::ALL {
                loose = loose | self.moved(landings[way as usize], way.opposite());
            }
            if loose.has(moved) {
                return false;
            }
            if loose.is_empty() {
                return !self.is_home(boxes, reach);
            }
            boxes = boxes - loose;
            reach = self.flood(reach | loose, self.cells - boxes);
        }
    }
}
