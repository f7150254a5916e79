//! Taking back the moves in one part of the board, and keeping the rest.

use alloc::vec::Vec;

use super::amendment::Ends;
use super::replay::replay;
use super::tuning::{ROOT_REACH, TURN_ROOTS};
use crate::geometry::{Board, Square};
use crate::kit::budget::OutOfMemory;
use crate::search::fess::Workspace;
use crate::search::fess::transpositions::{Link, NodeId};

/// Which moves to take back: those that begin or end near a centre.
pub(super) struct Ruin {
    pub(super) centres: Vec<Square>,
    pub(super) radius: usize,
    /// Draws how many of the first such moves stay, since they often open the way for all the rest.
    pub(super) lot: usize,
}

impl Ruin {
    fn covers(&self, board: &Board, link: &Link) -> bool {
        let is_near = |square| {
            (self.centres.iter()).any(|&at| usize::from(board.apart(at, square)) < self.radius)
        };
        is_near(link.step.from) || is_near(link.step.to)
    }

    /// Plays the moves from `base` to `end` again: amended to suit the `other` end if there is one
    /// and that can be done, or else without those taken back and those that then fail. Returns
    /// some of the latest positions on the way, the last first.
    pub(super) fn roots(
        &self,
        shared: &mut Workspace,
        base: Option<NodeId>,
        end: NodeId,
        other: Option<NodeId>,
    ) -> Result<Vec<NodeId>, OutOfMemory> {
        let mut links: Vec<Link> = shared.transpositions.path_since(base, end).collect();
        links.reverse();
        if let Some(ends) = other.map(|other| Ends::new(shared, end, other))
            && let Some(way) = ends.amend(shared, &links, self.centres[0], self.lot)?
        {
            return Ok(latest(way));
        }
        let board = &shared.tables.board;
        let mut cuts: Vec<usize> = (0..links.len()).collect();
        cuts.retain(|&at| self.covers(board, &links[at]));
        cuts.push(links.len());
        let cut = cuts[self.lot % cuts.len()];
        let spared = (cut..links.len()).filter(|at| cuts.binary_search(at).is_err());
        let steps = spared.map(|at| links[at].step);
        let parents = links.iter().map(|link| link.parent);
        let mut way: Vec<NodeId> = parents.chain([end]).take(cut + 1).collect();
        way.extend(replay(shared, way[cut], steps)?);
        Ok(latest(way))
    }
}

fn latest(way: Vec<NodeId>) -> Vec<NodeId> {
    let latest = way.into_iter().rev().take(ROOT_REACH);
    let stride = (latest.len() / TURN_ROOTS).max(1);
    latest.step_by(stride).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Motion::Push;
    use crate::search::fess::tests::{CROSS, outward, workspace};
    use crate::testing::level;

    #[test]
    fn only_the_moves_near_a_centre_are_taken_back() {
        let mut shared = workspace(&level(CROSS));
        let start = shared.transpositions.origins(Push)[0];
        let steps = outward(&shared.tables.board);
        let way = replay(&mut shared, start, steps[..3].to_vec()).unwrap();
        let ruin = |lot| Ruin {
            centres: [steps[1].to].into(),
            radius: 1,
            lot,
        };
        let roots = ruin(0).roots(&mut shared, None, way[2], None).unwrap();
        assert_eq!(roots[1..], [way[0], start]);
        let mut undone = [steps[1].from, steps[1].to];
        undone.sort();
        assert_eq!(shared.transpositions.difference(roots[0], way[2]), undone);

        let roots = ruin(1)
            .roots(&mut shared, Some(way[0]), way[2], None)
            .unwrap();
        assert_eq!(roots, [way[2], way[1], way[0]]);
    }
}
