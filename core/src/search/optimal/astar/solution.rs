//! Solutions on their way into and out of the tree.

use alloc::vec::Vec;

use super::AStar;
use crate::geometry::{Motion, Push, Walker};
use crate::kit::budget::OutOfMemory;
use crate::level::Direction;
use crate::search::Goal;
use crate::search::optimal::shortcut::Shortcut;
use crate::search::tree::{Cost, Edge, Shift};

impl AStar {
    /// Keeps the way to `node`, whose boxes are all in place, if it is the best so far.
    pub(super) fn conclude(&mut self, node: u32, cost: Cost) {
        let Some(walk) = self.finish.map_or(Some(0), |square| self.walk_to(square)) else {
            return;
        };
        let cost = cost + Cost::new(self.goal, 0, walk);
        if cost >= self.ceiling {
            return;
        }
        if let Some(Shortcut::Vanish(_)) = self.shortcut {
            (self.ceiling, self.is_complete) = (Cost::ZERO, false);
            return;
        }
        self.ceiling = if self.goal == Goal::Any {
            Cost::ZERO
        } else {
            cost
        };
        self.best = Some(node);
    }

    /// The pushes from the start to `node`, or for pulls, from `node` to the goals. A forward
    /// search is left in the position at `node`.
    pub(super) fn pushes_to(&mut self, node: u32) -> Option<Vec<Push>> {
        let shifts = self.tree.path(node);
        let push = |square, shift: &Shift| Push {
            square,
            direction: shift.side().opposite(),
        };
        if self.distances().motion() == Motion::Pull {
            return Some(shifts.iter().rev().map(|it| push(it.to(), it)).collect());
        }
        let mut pushes = Vec::new();
        self.layout
            .load(&self.board, self.board.starts().iter().copied());
        self.player = self.board.player();
        for shift in shifts {
            let mut route = None;
            if let Some(Shortcut::Pack(packer)) = &mut self.shortcut {
                let potential = self.estimator.potential()?;
                route = packer.pushes(&self.board, &self.layout, self.player, potential, shift);
            }
            match route {
                Some(route) => pushes.extend(route),
                None => pushes.push(push(shift.from(), &shift)),
            }
            self.play(shift);
        }
        Some(pushes)
    }

    /// The moves of the solution that ends at `node`.
    pub(super) fn moves_to(&mut self, node: u32) -> Option<Vec<Direction>> {
        let pushes = self.pushes_to(node)?;
        let mut moves = Walker::moves(&self.board, pushes)?;
        if let (Some(finish), Motion::Push) = (self.finish, self.distances().motion()) {
            let (board, layout) = (&self.board, &self.layout);
            Walker::new(board).walk(board, layout, self.player, finish, &mut moves)?;
        }
        Some(moves)
    }

    /// Lets a forward search for the fewest pushes branch off from every position that `pushes`
    /// pass through.
    pub(super) fn follow(&mut self, pushes: Vec<Push>) -> Result<(), OutOfMemory> {
        let (mut node, mut cost) = (0, Cost::ZERO);
        self.layout
            .load(&self.board, self.board.starts().iter().copied());
        for Push { square, direction } in pushes {
            let to = self.board.next(square, direction);
            self.layout.shift(&self.board, square, to);
            self.player = square;
            cost = cost + Cost::new(self.goal, 1, 0);
            let shift = Shift::new(square, to, direction.opposite());
            let visit = self.file(
                cost,
                Edge {
                    parent: node,
                    shift,
                },
            )?;
            (node, cost) = (visit.node, self.tree.cost(visit.node));
            if visit.is_cheaper
                && let Some(remaining) = self.estimate()
            {
                let rank = self.rank(Cost::ZERO, cost, remaining, self.packed());
                self.queue(rank, node, Shift::NONE)?;
            }
        }
        Ok(())
    }
}
