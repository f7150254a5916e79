//! Keeping to one solution from hint to hint.
//!
//! Two searches from neighbouring positions may each start by undoing the other's first trip. So
//! what is left of a solution is kept, and only a shorter one replaces it.

use alloc::{collections::BTreeSet, vec::Vec};

use crate::level::{Cell, Direction, Level, Moves, Position};
use crate::play::{Push, Router};

/// The most moves tried in search of the end of an offered solution that fits.
const MOST_MOVES_TRIED: usize = 2_000_000;

/// How many plans are kept, of the solutions that were handed in and of those found on the way.
const MOST_PLANS: usize = 6;

/// The latest plans of one kind.
#[derive(Default)]
pub(super) struct Plans(Vec<Plan>);

impl Plans {
    pub(super) fn add(&mut self, level: &Level, solution: &Moves) {
        let plan = Plan::new(level, solution);
        self.0.retain(|old| *old != plan);
        self.0.truncate(MOST_PLANS - 1);
        self.0.insert(0, plan);
    }

    /// The latest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Plan> {
        self.0.iter()
    }
}

/// The pushes of a solution, and where the boxes stood before them.
#[derive(PartialEq)]
pub(super) struct Plan {
    boxes: BTreeSet<Cell>,
    pub(super) pushes: Vec<Push>,
}

impl Plan {
    pub(super) fn new(level: &Level, solution: &Moves) -> Self {
        Self {
            boxes: level.start().boxes().collect(),
            pushes: Push::of(level, solution),
        }
    }

    /// What is left of the plan, if it passes the boxes of `level` and the player can join it there.
    pub(super) fn rest(&self, level: &Level) -> Option<Vec<Direction>> {
        let mut differences = &self.boxes ^ &level.start().boxes().collect();
        let mut passes = Vec::from_iter(differences.is_empty().then_some(0));
        for (made, push) in (1..).zip(&self.pushes) {
            for cell in [push.from, push.to()] {
                if !differences.remove(&cell) {
                    differences.insert(cell);
                }
            }
            passes.extend(differences.is_empty().then_some(made));
        }
        let mut rests = passes.into_iter().rev().map(|made| &self.pushes[made..]);
        rests.find_map(|rest| Router::new(level, level.start()).follow(rest))
    }
}

/// The shortest of three ways back to `plan` from `position`, which is its start but for `push`: to
/// leave that push out where the plan makes it, to reroute the box's first trip, or to push it back.
pub(super) fn rejoin(
    level: &Level,
    position: &Position,
    push: Push,
    plan: &[Push],
) -> Option<Vec<Direction>> {
    let router = || Router::new(level, position);
    let first = plan.iter().position(|later| later.from == push.from);
    let (before, own) = plan.split_at(first.unwrap_or(0));
    let trip = own.chunk_by(|last, next| last.to() == next.from).next();
    let trip = trip.filter(|_| first.is_some()).unwrap_or_default();
    // The moves that make `before`, carry the box to `cell`, and make `after`.
    let by_way_of = |before: &[Push], cell: Cell, after: &[Push]| {
        let (mut moves, mut position) = (router().follow(before)?, position.clone());
        let play = |position: &mut Position, moves: &[Direction]| {
            (moves.iter()).for_each(|&way| _ = level.play(position, way));
        };
        play(&mut position, &moves);
        if cell != push.to() {
            let carried = Router::new(level, &position).carry(push.to(), cell)?;
            play(&mut position, &carried);
            moves.extend(carried);
        }
        moves.extend(Router::new(level, &position).follow(after)?);
        Some(moves)
    };
    let end = trip.last().map_or(push.from, |last| last.to());
    let ways = [
        (own.first() == Some(&push)).then(|| by_way_of(before, push.to(), &own[1..])),
        Some(by_way_of(before, end, &own[trip.len()..])),
        Some(by_way_of(&[], push.from, plan)),
    ];
    ways.into_iter().flatten().flatten().min_by_key(Vec::len)
}

/// The shortest end of `moves` that solves `level`, or failing that all of them.
pub(super) fn fitting_end<'a>(level: &Level, moves: &'a [Direction]) -> &'a [Direction] {
    let mut position = level.start().clone();
    let (mut made, mut tried) = (Vec::new(), 0);
    for end in (0..moves.len()).rev().map(|start| &moves[start..]) {
        made.extend(end.iter().map_while(|&way| level.play(&mut position, way)));
        if made.len() == end.len() && level.is_solved(&position) {
            return end;
        }
        tried += made.len();
        if tried > MOST_MOVES_TRIED {
            break;
        }
        made.drain(..).rev().for_each(|step| position.undo(step));
    }
    moves
}
