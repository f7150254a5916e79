//! The verdict on goals that were filled in the wrong order: see [`Ending`](super::Ending).

use alloc::{format, vec::Vec};

use super::freeze::Freeze;
use super::peel::Peel;
use super::phrases::{boxes_at, cells, goals_at, one_or_more};
use super::squares::dead_squares;
use super::{Detector, Verdict};
use crate::geometry::{Board, Layout, LoneBox, Reach, Square};

/// With more frozen boxes times regions, no box is tried for being spare.
const MOST_TRIED: usize = 400;

struct Test<'a> {
    board: &'a Board,
    start: Layout,
    solved: Layout,
    /// A square of each region of the solved position.
    players: Vec<Square>,
    freeze: Freeze,
    peel: Peel,
}

/// Why the board's start is dead, if boxes that are frozen on goals leave no way to fill the others.
pub(super) fn spoilt_ending(board: &Board) -> Option<Verdict> {
    (!board.is_stranded()).then_some(())?;
    let dead = dead_squares(board, &mut LoneBox::new(board));
    let (solved, mut reach) = (Layout::of(board, board.goals()), Reach::new(board));
    let (mut players, mut is_met) = (Vec::new(), board.marks(board.goals()));
    for square in board.squares() {
        if !is_met[square] {
            players.push(reach.flood(board, &solved, square));
            reach.squares().iter().for_each(|&at| is_met[at] = true);
        }
    }
    let mut test = Test {
        board,
        start: Layout::of(board, board.starts()),
        peel: Peel::new(board, &board.map_with(|square| !dead[square])),
        freeze: Freeze::new(board, dead),
        solved,
        players,
    };
    let (mut frozen, mut goals) = test.with(board.starts())?;
    // A box that is frozen off goal is for the rules to tell.
    frozen
        .iter()
        .all(|&square| board.is_goal(square))
        .then_some(())?;
    if frozen.len() * test.players.len() <= MOST_TRIED {
        for spare in frozen.clone() {
            let rest: Vec<Square> = frozen.iter().copied().filter(|&at| at != spare).collect();
            (frozen, goals) = test.with(&rest).unwrap_or((frozen, goals));
        }
    }
    let (boxes, goals) = (cells(board, &frozen), cells(board, &goals));
    let trouble = format!(
        "no order of packing leaves the player room to finish the {}",
        goals_at(&goals)
    );
    let (boxes, why) = match boxes[..] {
        [] => (
            cells(board, board.starts()),
            format!("Wherever the boxes go, {trouble}."),
        ),
        _ => {
            let (named, has) = (boxes_at(&boxes), one_or_more(&boxes, "has", "have"));
            (
                boxes,
                format!(
                    "The {named} {has} been packed too early, and can never move again. Now {trouble}."
                ),
            )
        }
    };
    Some(Verdict {
        kind: Detector::Search,
        boxes,
        walls: Vec::new(),
        area: Vec::new(),
        goals,
        why,
    })
}

impl Test<'_> {
    /// Those of `boxes` that freeze each other, and empty goals of which they keep one from being
    /// filled, wherever the player ends.
    fn with(&mut self, boxes: &[Square]) -> Option<(Vec<Square>, Vec<Square>)> {
        let board = self.board;
        let frozen = self.freeze.all(board, &Layout::of(board, boxes)).to_vec();
        let is_frozen = board.marks(&frozen);
        let mut lost = Vec::<Vec<Square>>::new();
        for &player in &self.players {
            let is_loose = |square| !is_frozen[square];
            let opened =
                self.peel
                    .open(board, &self.solved, player, is_loose, Square::WALL, &mut 0);
            let mut goals = board.goals().to_vec();
            goals.retain(|&goal| !opened.contains(goal) && !self.start.has_box(goal));
            (!goals.is_empty()).then_some(())?;
            lost.push(goals);
        }
        // A few goals will do, as long as each region has one among them.
        let mut goals = lost.iter().min_by_key(|goals| goals.len())?.clone();
        for others in &lost {
            if !others.iter().any(|goal| goals.contains(goal)) {
                goals.push(others[0]);
            }
        }
        Some((frozen, goals))
    }
}
