//! The steps that a box may take in one search, and how freely.
//!
//! A box can go to most squares, by many detours of the player, and nearly all such trips are
//! useless. The steps of the known solution and the tight ones are free. A trip may take only a
//! few others, and the player may walk only so far from one side of its box to another.

use crate::bound::{Distances, Potential};
use crate::geometry::{Board, FAR, Motion, Push, Square, SquareMap};
use crate::level::{Direction, Moves};

/// A step of a box with the player on one of its sides.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Way {
    /// Where the box goes, and the square that must be free too. Walls if it cannot.
    pub(super) to: Square,
    pub(super) needed: Square,
    pub(super) is_free: bool,
    /// The longest walk that may lead to it within a trip.
    pub(super) detour: u16,
}

pub(super) type Ways = SquareMap<[Way; 4]>;

/// A `detour` is allowed before a free step, half of it before any other, and before a step of
/// `known` more than it takes there.
pub(super) fn ways(
    board: &Board,
    distances: &Distances,
    potential: Option<&Potential>,
    known: &Moves,
    detour: u16,
) -> Ways {
    let motion = distances.motion();
    let way = |square, side| {
        let (to, needed) = motion.step(board, square, side);
        if distances.nearest(distances.stance(to, side)) == FAR {
            return Way::default();
        }
        let is_free = potential.is_none_or(|it| it.is_tight(square, to, side));
        Way {
            to,
            needed,
            is_free,
            detour: if is_free { detour } else { detour / 2 },
        }
    };
    let mut ways = board.map_with(|square| Direction::ALL.map(|side| way(square, side)));
    let walks = known.as_slice().split(|step| step.is_push).map(<[_]>::len);
    let mut before: Option<(Square, usize)> = None;
    for (Push { square, direction }, walk) in Push::all_of(board, known).into_iter().zip(walks) {
        let (to, side) = (board.next(square, direction), direction.opposite().index());
        let own = (if motion == Motion::Push { square } else { to }, side);
        ways[own.0][own.1].is_free = true;
        ways[own.0][own.1].detour = detour.max(ways[own.0][own.1].detour);
        if let Some(pull) = before.filter(|before| before.0 == square) {
            let (square, side) = if motion == Motion::Push { own } else { pull };
            let way = &mut ways[square][side];
            way.detour = way.detour.max((walk as u16).saturating_add(detour / 2));
        }
        before = Some((to, side));
    }
    ways
}
