//! Putting a square right in the past: a move is slipped into the path at a time when it was still
//! possible, and the later moves are made again.
//!
//! A goal that was walled in fifty moves ago is out of a short search's reach. The box that fills it
//! is missed later on, where another stands in for it, so the fault moves to the end of the path.

use alloc::vec::Vec;

use super::replay::retry;
use super::tuning::{AMENDMENT_TRIES, STAND_INS};
use crate::geometry::{MacroMove, Square, SquareMap};
use crate::kit::{budget::OutOfMemory, mix::mix, sort};
use crate::search::fess::Workspace;
use crate::search::fess::transpositions::{Link, NodeId};

/// What the two ends have on each square.
pub(super) struct Ends {
    own: SquareMap<bool>,
    other: SquareMap<bool>,
}

impl Ends {
    pub(super) fn new(shared: &Workspace, own: NodeId, other: NodeId) -> Self {
        let boxes = |node| {
            let squares: Vec<Square> = shared.transpositions.boxes(node).collect();
            shared.tables.board.marks(&squares)
        };
        Self {
            own: boxes(own),
            other: boxes(other),
        }
    }

    /// The positions along `links`, with `fault` put right as late as it can be, if it can. Half of
    /// the lots look only before some earlier time.
    pub(super) fn amend(
        &self,
        shared: &mut Workspace,
        links: &[Link],
        fault: Square,
        lot: usize,
    ) -> Result<Option<Vec<NodeId>>, OutOfMemory> {
        let touches = |link: &Link| link.step.from == fault || link.step.to == fault;
        let first = links.iter().rposition(touches).map_or(0, |at| at + 1);
        let span = links.len() - first;
        let last = first + span.min(1 + lot % (2 * span).max(1));
        for at in (first..last).rev().step_by(1 + span / AMENDMENT_TRIES) {
            let parent = links[at].parent;
            let step = match self.own[fault] {
                true => self.removal(shared, parent, fault, lot),
                false => self.supply(shared, parent, fault),
            };
            if let Some(step) = step
                && let Some(node) = retry(shared, parent, step)?
            {
                let mut way: Vec<NodeId> = links[..=at].iter().map(|link| link.parent).collect();
                way.push(node);
                way.extend(self.replay(shared, node, links[at..].iter().map(|it| it.step))?);
                return Ok(Some(way));
            }
        }
        Ok(None)
    }

    /// Makes `steps` from the position of `node`, and returns the positions on the way. One that
    /// fails is left out, unless another box can go to a square where the other end has one.
    fn replay(
        &self,
        shared: &mut Workspace,
        mut node: NodeId,
        steps: impl IntoIterator<Item = MacroMove>,
    ) -> Result<Vec<NodeId>, OutOfMemory> {
        let mut nodes = Vec::new();
        for step in steps {
            let mut next = retry(shared, node, step)?;
            if next.is_none()
                && self.other[step.to]
                && let Some(step) = self.supply(shared, node, step.to)
            {
                next = retry(shared, node, step)?;
            }
            node = next.unwrap_or(node);
            nodes.extend(next);
        }
        Ok(nodes)
    }

    /// A move to `square` of a box that is not in place, if possible one that stays so to the end.
    fn supply(&self, shared: &mut Workspace, node: NodeId, square: Square) -> Option<MacroMove> {
        shared.set_up(node, None);
        let (board, current) = (&shared.tables.board, &shared.current);
        let motion = shared.transpositions.node(node).motion;
        let is_reached = |at| current.regions.reach().contains(at);
        let is_open = board.neighbours(square).into_iter().any(is_reached);
        (current.layout.is_free(square) && is_open).then_some(())?;
        let mut boxes = current.layout.boxes().to_vec();
        boxes.retain(|&at| {
            !self.other[at] && current.movable_side(board, motion, at, |_| true).is_some()
        });
        sort::by_key(&mut boxes, |&at| {
            sort::pair((!self.own[at]).into(), board.apart(at, square).into())
        });
        shared.generator.macro_moves.reset();
        boxes.into_iter().take(STAND_INS).find_map(|from| {
            shared.explore_current(motion, from)?;
            let mut steps = shared.generator.macro_moves.found().map(|(step, _)| step);
            steps.find(|step| step.to == square)
        })
    }

    /// A move of the box on `square`, if possible to where one is missing, or else will be wanted.
    fn removal(
        &self,
        shared: &mut Workspace,
        node: NodeId,
        square: Square,
        lot: usize,
    ) -> Option<MacroMove> {
        shared.explore(node, square)?;
        let moves = shared
            .generator
            .macro_moves
            .found()
            .filter(|(step, _)| step.to != square);
        let best = moves.min_by_key(|(MacroMove { to, .. }, stop)| {
            (
                !self.other[*to],
                self.own[*to],
                stop.parts,
                mix(lot as u64 ^ u64::from(to.0)),
            )
        });
        Some(best?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Motion::{Pull, Push};
    use crate::level::{Cell, Direction};
    use crate::search::bidirectional::replay::replay;
    use crate::search::fess::tests::workspace;
    use crate::testing::level;

    #[test]
    fn an_empty_goal_is_filled_before_the_later_moves_which_are_then_made_again() {
        let rows = "##########|####     #|#    $ $ #|#  .     #|# ##.    #|#   ## @ #|##########";
        let mut shared = workspace(&level(rows));
        let board = shared.tables.board.clone();
        let at = |row, column| board.square(Cell::new(row, column));
        let [start, solved] = [Push, Pull].map(|it| shared.transpositions.origins(it)[0]);
        let step = MacroMove {
            from: at(2, 5),
            to: at(4, 4),
            side: Direction::Up,
        };
        let end = replay(&mut shared, start, [step]).unwrap()[0];
        let links: Vec<Link> = shared.transpositions.path(end).collect();
        let way = Ends::new(&shared, end, solved).amend(&mut shared, &links, at(3, 3), 0);
        let way = way.unwrap().unwrap();
        assert!(shared.transpositions.boxes(way[1]).any(|it| it == at(3, 3)));
        assert_eq!(shared.transpositions.difference(way[2], solved), []);
    }
}
