//! The board and the tables that the guides consult.

use crate::geometry::{
    Blocks, Board, DistanceCache, FAR, Hotspots, LoneBox, Motion, Rooms, SquareMap,
};

#[derive(Debug)]
pub(crate) struct Terrain {
    pub(super) board: Board,
    pub(super) rows: DistanceCache,
    pub(super) rooms: Rooms,
    pub(super) hotspots: Hotspots,
    /// Scratch for distances among extra walls: set the walls before each use.
    pub(super) lone_box: LoneBox,
    pub(super) blocks: Blocks,
    /// The pushes from each square to the nearest goal.
    pub(super) to_goal: SquareMap<u16>,
    /// The squares that a box can get to from a start and leave for a goal.
    pub(super) live: SquareMap<bool>,
    /// The middle squares of tunnels, where stopping a box is rarely of use.
    pub(super) is_passage: SquareMap<bool>,
    pub(super) work: u64,
}

impl Terrain {
    pub(super) fn new(board: Board) -> Self {
        let mut rows = DistanceCache::new(&board);
        let to_goal = rows.nearest(&board, Motion::Pull, board.goals());
        let from_start = rows.nearest(&board, Motion::Push, board.starts());
        let is_start = board.marks(board.starts());
        let is_tunnel = board.map_with(|square| {
            let [left, right, up, down] = board.neighbours(square).map(|next| next.is_wall());
            left == right && up == down && left != up && !board.is_goal(square) && !is_start[square]
        });
        Self {
            rooms: Rooms::new(&board),
            hotspots: Hotspots::new(&board),
            lone_box: LoneBox::new(&board),
            blocks: Blocks::new(&board),
            live: board.map_with(|square| to_goal[square] != FAR && from_start[square] != FAR),
            is_passage: board.map_with(|square| {
                is_tunnel[square]
                    && board
                        .neighbours(square)
                        .iter()
                        .all(|&next| next.is_wall() || is_tunnel[next])
            }),
            work: 40 * board.len() as u64,
            to_goal,
            rows,
            board,
        }
    }

    /// Does a short piece of preparation, and tells whether all is done.
    pub(super) fn prepare(&mut self) -> bool {
        self.hotspots.prepare(
            &self.board,
            &mut self.lone_box,
            &mut self.blocks,
            &mut self.work,
        )
    }

    pub(super) fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.work) + self.rows.take_work() + self.rooms.take_work()
    }
}
