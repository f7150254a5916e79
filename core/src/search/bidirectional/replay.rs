//! Making macro moves again in another position, without a search.

use alloc::vec::Vec;

use crate::geometry::{MacroMove, Symmetry};
use crate::kit::budget::OutOfMemory;
use crate::search::fess::Workspace;
use crate::search::fess::transpositions::{Link, Node, NodeId, Owner};

/// Makes `steps` from the position of `node`, leaving out those that are impossible or dead.
/// Returns the positions on the way.
pub(super) fn replay(
    shared: &mut Workspace,
    mut node: NodeId,
    steps: impl IntoIterator<Item = MacroMove>,
) -> Result<Vec<NodeId>, OutOfMemory> {
    let mut nodes = Vec::new();
    for step in steps {
        if let Some(next) = retry(shared, node, step)? {
            node = next;
            nodes.push(next);
        }
    }
    Ok(nodes)
}

/// If `node` is an improvement that its search has just found, repeats the moves that made it in
/// the other parts of a symmetric level. Returns where that leads, unless no part allowed it.
pub(super) fn echo(
    shared: &mut Workspace,
    symmetry: &Symmetry,
    node: NodeId,
) -> Result<Option<NodeId>, OutOfMemory> {
    let mut steps = shared.transpositions.moves_since_best(node);
    let mut end = node;
    for _ in 1..symmetry.order() {
        let mut reached = Some(end);
        for step in &mut steps {
            *step = symmetry.macro_move(*step);
            if let Some(parent) = reached {
                reached = retry(shared, parent, *step)?;
            }
        }
        end = reached.unwrap_or(end);
    }
    Ok((end != node).then_some(end))
}

/// Takes a box between the same squares as `step` did, from the position of `parent`, and stores
/// the result, unless that is impossible or dead.
pub(super) fn retry(
    shared: &mut Workspace,
    parent: NodeId,
    step: MacroMove,
) -> Result<Option<NodeId>, OutOfMemory> {
    let Some(motion) = shared.explore(parent, step.from) else {
        return Ok(None);
    };
    let (board, moves) = (&shared.tables.board, &shared.generator.macro_moves);
    let Some((step, _)) = (moves.found().filter(|(other, _)| other.to == step.to))
        .min_by_key(|(_, stop)| !moves.reaches(board, stop, step.player(board)))
    else {
        return Ok(None);
    };
    let link = Some(Link {
        parent,
        step,
        is_removal: false,
    });
    shared.set_up(parent, link);
    let (board, layout) = (&shared.tables.board, &shared.current.layout);
    let verdict = (shared.knowledge).examine(board, motion, layout, step.to, step.player(board));
    let node = Node {
        link,
        ..shared.current.node(board, motion, Owner::Replay)
    };
    if verdict.is_none() {
        shared.current.stored_as = Some(shared.transpositions.add(node, layout)?);
    }
    Ok(shared.current.stored_as)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Motion::Push;
    use crate::search::fess::tests::{CROSS, outward, workspace};
    use crate::testing::level;

    fn placed(shared: &Workspace, node: NodeId) -> usize {
        let boxes = shared.transpositions.boxes(node);
        boxes.filter(|&at| shared.tables.board.is_goal(at)).count()
    }

    #[test]
    fn a_replay_leaves_out_what_has_become_impossible() {
        let mut shared = workspace(&level(CROSS));
        let (start, steps) = (
            shared.transpositions.origins(Push)[0],
            outward(&shared.tables.board),
        );
        let way = replay(&mut shared, start, [steps[0], steps[0], steps[1]]).unwrap();
        assert!(way.iter().map(|&node| placed(&shared, node)).eq([1, 2]));
    }

    #[test]
    fn an_echo_repeats_only_the_latest_improvement() {
        let mut shared = workspace(&level(CROSS));
        let (board, owner) = (
            shared.tables.board.clone(),
            shared.transpositions.new_owner(),
        );
        let mut parent = shared.transpositions.origins(Push)[0];
        let mut way = Vec::new();
        for (step, best_rank) in outward(&board).into_iter().zip([2, 1]) {
            let link = Some(Link {
                parent,
                step,
                is_removal: false,
            });
            shared.set_up(parent, link);
            let node = Node {
                link,
                best_rank,
                ..shared.current.node(&board, Push, owner)
            };
            parent = (shared.transpositions.add(node, &shared.current.layout)).unwrap();
            way.push(parent);
        }
        // The top box went first, and the left one is the improvement.
        let mut echoed = |node| -> Vec<_> {
            let after = |symmetry| {
                echo(&mut shared, &symmetry, node)
                    .unwrap()
                    .map(|end| placed(&shared, end))
            };
            Symmetry::all(&board).into_iter().map(after).collect()
        };
        assert_eq!(echoed(way[0]), [None; 7]);
        assert_eq!(
            echoed(way[1]),
            [None, Some(3), Some(3), None, Some(4), Some(4), Some(3)]
        );
    }
}
