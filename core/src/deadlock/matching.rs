//! Whether each box can have a goal of its own.

use super::flaw::Flaw;
use super::routes::Routes;
use super::witness::{Reason, Witness};
use crate::geometry::{Board, Layout, Square};
use crate::kit::bipartite::Bipartite;
use crate::kit::bits;
use crate::level::Direction;
use crate::work;

/// The work after which a test gives up. Only levels with hundreds of boxes come near it.
const MOST_WORK: u64 = 1_000_000;

/// Matches boxes, each with the side that the player can get to, to places in [`Board::goals`].
#[derive(Debug)]
pub(super) struct MatchingTest(Bipartite<(Square, Direction)>);

impl MatchingTest {
    pub(super) fn new(board: &Board) -> Self {
        let nobody = (Square::WALL, Direction::Left);
        Self(Bipartite::new(board.goals().len(), nobody))
    }

    pub(super) fn is_dead(
        &mut self,
        board: &Board,
        layout: &Layout,
        player: Square,
        routes: &Routes,
        work: &mut u64,
    ) -> bool {
        let (limit, words) = (*work + MOST_WORK, bits::words_for(board.goals().len()));
        self.0.clear();
        for &square in layout.boxes() {
            *work += work::CLAIM.of(words);
            let is_covered = routes.covers(square);
            let side = routes.floor.side_towards(board, square, player);
            let is_placed = match is_covered {
                true => self.0.take_free((square, side), routes.goals(square, side)),
                false => board.is_goal(square),
            };
            if !is_placed {
                let can_ask = is_covered && !Flaw::MatchingIsGreedy.is_on();
                let goals = |(at, side)| if can_ask { routes.goals(at, side) } else { &[] };
                let (has_room, asked) = self.0.make_room((square, side), goals);
                *work += asked as u64 * work::REQUEST.of(words);
                if !has_room {
                    return true;
                }
            }
            if is_covered && *work > limit {
                break;
            }
        }
        false
    }

    /// After [`is_dead`](Self::is_dead): the crowded boxes, the frozen ones, and the goals.
    pub(super) fn witness(&self, board: &Board, frozen: &[Square]) -> Witness {
        let (crowd, goals) = self.0.crowd();
        let reason = Reason::Crowded(crowd.len());
        let boxes = crowd
            .map(|(square, _)| square)
            .chain(frozen.iter().copied());
        Witness {
            goals: goals.map(|goal| board.goals()[goal]).collect(),
            ..Witness::new(reason, boxes.collect())
        }
    }
}
