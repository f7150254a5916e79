//! Whether each box can have a goal of its own.
//!
//! Boxes take free goals greedily. A box that finds none asks the owners of its goals to move, and
//! so on. If that fails, the boxes asked outnumber the goals that they can reach.

use alloc::{vec, vec::Vec};

use super::flaw::Flaw;
use super::routes::Routes;
use super::witness::{Reason, Witness};
use crate::geometry::{Board, Layout, Square};
use crate::kit::bits;
use crate::level::Direction;

/// The work after which a test gives up. Only levels with hundreds of boxes come near it.
const MOST_WORK: u64 = 1_000_000;

/// A box with the side that the player can get to.
type Claimant = (Square, Direction);

/// A box that was asked to find another goal.
#[derive(Clone, Copy, Debug)]
struct Request {
    claimant: Claimant,
    /// The goal that it holds, and the request that wants it. The first request has neither.
    goal: usize,
    asker: usize,
}

#[derive(Debug)]
pub(super) struct Matching {
    /// By place in [`Board::goals`]; valid for the goals that are `taken`.
    owners: Vec<Claimant>,
    taken: Vec<u32>,
    asked: Vec<u32>,
    requests: Vec<Request>,
}

impl Matching {
    pub(super) fn new(board: &Board) -> Self {
        let words = bits::words_for(board.goals().len());
        Self {
            owners: vec![(Square::WALL, Direction::Left); board.goals().len()],
            taken: vec![0; words],
            asked: vec![0; words],
            requests: Vec::new(),
        }
    }

    pub(super) fn is_dead(
        &mut self,
        board: &Board,
        layout: &Layout,
        player: Square,
        routes: &Routes,
        work: &mut u64,
    ) -> bool {
        let limit = *work + MOST_WORK;
        self.taken.fill(0);
        for &square in layout.boxes() {
            *work += 1 + self.taken.len() as u64 / 8;
            if !routes.covers(square) {
                if board.is_goal(square) {
                    continue;
                }
                self.begin((square, Direction::Left));
                return true;
            }
            let claimant = (square, routes.side_towards(board, square, player));
            if !self.take_free(claimant, routes) && !self.make_room(claimant, routes, work) {
                return true;
            }
            if *work > limit {
                break;
            }
        }
        false
    }

    /// After [`is_dead`](Self::is_dead): the crowded boxes, the frozen ones, and the goals.
    pub(super) fn witness(&self, board: &Board, frozen: &[Square]) -> Witness {
        let crowd = self.requests.iter().map(|request| request.claimant.0);
        Witness {
            goals: bits::members(&self.asked)
                .map(|goal| board.goals()[goal])
                .collect(),
            ..Witness::new(
                Reason::Crowded(crowd.len()),
                crowd.chain(frozen.iter().copied()).collect(),
            )
        }
    }

    #[inline]
    fn take_free(&mut self, claimant @ (square, side): Claimant, routes: &Routes) -> bool {
        let words = routes.goals(square, side).iter().zip(&mut self.taken);
        for (index, (reachable, taken)) in words.enumerate() {
            let free = reachable & !*taken;
            if free != 0 {
                *taken |= 1 << free.trailing_zeros();
                self.owners[32 * index + free.trailing_zeros() as usize] = claimant;
                return true;
            }
        }
        false
    }

    fn begin(&mut self, claimant: Claimant) {
        self.asked.fill(0);
        self.requests.clear();
        self.requests.push(Request {
            claimant,
            goal: 0,
            asker: 0,
        });
    }

    /// Searches breadth-first for a chain of owners that can each move on.
    fn make_room(&mut self, claimant: Claimant, routes: &Routes, work: &mut u64) -> bool {
        self.begin(claimant);
        if Flaw::MatchingIsGreedy.is_on() {
            return false;
        }
        let mut asker = 0;
        while let Some(&Request {
            claimant: (square, side),
            ..
        }) = self.requests.get(asker)
        {
            for (index, &reachable) in routes.goals(square, side).iter().enumerate() {
                let new = [reachable & !self.asked[index]];
                self.asked[index] |= reachable;
                for goal in bits::members(&new).map(|bit| 32 * index + bit) {
                    *work += 1 + self.taken.len() as u64 / 4;
                    let mut request = Request {
                        claimant: self.owners[goal],
                        goal,
                        asker,
                    };
                    if self.take_free(request.claimant, routes) {
                        loop {
                            let next = self.requests[request.asker];
                            self.owners[request.goal] = next.claimant;
                            if request.asker == 0 {
                                return true;
                            }
                            request = next;
                        }
                    }
                    self.requests.push(request);
                }
            }
            asker += 1;
        }
        false
    }
}
