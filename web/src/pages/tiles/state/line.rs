//! A line of moves and a place on it, told in steps as a hand makes them.

use std::rc::Rc;

use sokoscope_core::tiles::Board;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }
}

/// Tiles in one row or column that move together. A push on the last moves them all.
#[derive(Debug, PartialEq)]
pub struct Step {
    /// The moves before it.
    pub start: usize,
    pub tiles: Vec<u8>,
    pub direction: Direction,
}

impl Step {
    pub fn end(&self) -> usize {
        self.start + self.tiles.len()
    }

    /// The tile to push.
    pub fn tile(&self) -> u8 {
        self.tiles[self.tiles.len() - 1]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The start, and the board after each move.
    pub boards: Rc<Vec<Board>>,
    /// The tile of each move.
    pub moves: Rc<Vec<u8>>,
    /// How many of them lead to the board on show.
    pub made: usize,
}

impl Line {
    pub fn new(start: Board) -> Self {
        Self {
            boards: vec![start].into(),
            moves: Rc::default(),
            made: 0,
        }
    }

    pub fn board(&self) -> &Board {
        &self.boards[self.made]
    }

    pub fn seek(&mut self, made: usize) {
        self.made = made.min(self.moves.len());
    }

    /// Puts `tiles`, as far as they are legal, in place of all that follows the first `kept` moves.
    pub fn branch(&mut self, kept: usize, tiles: &[u8]) {
        let (boards, moves) = (
            Rc::make_mut(&mut self.boards),
            Rc::make_mut(&mut self.moves),
        );
        boards.truncate(kept + 1);
        moves.truncate(kept);
        for &tile in tiles {
            let Some(next) = boards[moves.len()].slide(tile) else {
                break;
            };
            boards.push(next);
            moves.push(tile);
        }
        self.seek(self.made);
    }

    /// The tiles that a push on `tile` slides, the blank's neighbour first.
    pub fn pushed(&self, tile: u8) -> Vec<u8> {
        let (tiles, blank) = (self.board().tiles(), self.board().blank());
        let width = self.board().size().width();
        let cell = tiles.iter().position(|&it| it == tile).unwrap_or(blank);
        let stride = match () {
            () if cell / width == blank / width => 1,
            () if cell % width == blank % width => width,
            () => return Vec::new(),
        };
        let nth = |n| {
            if cell < blank {
                blank - n * stride
            } else {
                blank + n * stride
            }
        };
        (1..=cell.abs_diff(blank) / stride)
            .map(|n| tiles[nth(n)])
            .collect()
    }

    /// The steps. None runs past the board on show, nor past `origin` moves.
    pub fn steps(&self, origin: usize) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        for (start, (pair, &tile)) in self.boards.windows(2).zip(&*self.moves).enumerate() {
            let direction = match pair[0].blank() as isize - pair[1].blank() as isize {
                -1 => Direction::Left,
                1 => Direction::Right,
                ..=0 => Direction::Up,
                _ => Direction::Down,
            };
            match steps
                .last_mut()
                .filter(|_| start != self.made && start != origin)
            {
                Some(step) if step.direction == direction => step.tiles.push(tile),
                _ => steps.push(Step {
                    start,
                    tiles: vec![tile],
                    direction,
                }),
            }
        }
        steps
    }
}
