//! The order in which the boxes join a schedule, each with a goal that then wants a box.

use alloc::vec::Vec;

use super::floor::{FIRST_PENALTY, Floor, NEVER};
use super::schedule::BoxId;
use super::style::Admission;
use super::walks::Walks;
use crate::bound::Flow;
use crate::geometry::{Board, Layout, Reach, Square};
use crate::kit::sort;
use crate::work;

/// Beside a box to be passed, the steps to a square count this little towards its depth.
const STEPS_A_BOX: i32 = 30;

#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    pub(super) id: BoxId,
    pub(super) goal: Square,
    /// Its pushes, if nothing were in the way.
    pushes: usize,
    /// How hard the box is to get to at the start, and the goal in the end.
    depth: i32,
}

/// Those of the cheapest matching, which `flow` has finished.
pub(super) fn errands(board: &Board, mut flow: Flow, work: &mut u64) -> Vec<Errand> {
    let (mut floor, mut walks) = (
        Floor::new(board),
        Walks::new(board, FIRST_PENALTY / STEPS_A_BOX),
    );
    let ends = [
        (board.starts(), board.player()),
        (board.goals(), widest(board, work)),
    ];
    let [at_start, at_end] = ends.map(|(boxes, player)| {
        floor.load(boxes.iter().copied());
        *work += walks.spread(board, &floor, (player, Square::WALL), NEVER);
        board.map_with(|at| walks.cost(at))
    });
    let has_box = board.marks(board.starts());
    let errand = |&goal: &Square| {
        let route = if has_box[goal] {
            [goal].into()
        } else {
            flow.take_route(board, goal)
        };
        let start = *route.last()?;
        Some(Errand {
            id: board.starts().binary_search(&start).ok()? as BoxId,
            goal,
            pushes: route.len() - 1,
            depth: at_start[start] + at_end[goal],
        })
    };
    board.goals().iter().filter_map(errand).collect()
}

/// The next one last.
pub(super) fn in_order(errands: &[Errand], admission: Admission) -> Vec<Errand> {
    let mut errands = errands.to_vec();
    sort::by_key(&mut errands, |it| match admission {
        Admission::Together => u64::MAX - it.pushes as u64,
        Admission::Deepest => it.depth as u64,
    });
    errands
}

/// A square of the largest region of the solved position.
fn widest(board: &Board, work: &mut u64) -> Square {
    *work += work::FLOOD.of(board.len());
    Reach::new(board).widest(board, &Layout::of(board, board.goals()))
}
