//! Delivery: taking one box after another to its goal, while the others stay still.

use alloc::{vec, vec::Vec};

use super::order::{Errand, around};
use super::window::Window;
use super::yard::Yard;
use crate::geometry::{MacroMove, Motion, Square, SquareMap};
use crate::level::Direction::{self, Down, Left, Right, Up};
use crate::search::Counts;

/// Where a goal's own box cannot come, this many of the nearest are tried.
const STAND_INS: usize = 8;

/// It goes through the errands again and again, for as long as that delivers any.
pub(super) struct Delivery {
    /// Those not yet done, in order. The ones before `next` have failed in this pass.
    errands: Vec<Errand>,
    next: usize,
    has_progressed: bool,
    /// The place in the order of each goal that is still empty.
    places: SquareMap<Option<u16>>,
}

impl Delivery {
    /// It leaves out the first `stuck` errands, and those that begin or end on `reserved` squares.
    pub(super) fn new(
        yard: &mut Yard,
        order: &[Errand],
        stuck: usize,
        reserved: &SquareMap<bool>,
    ) -> Self {
        yard.restart();
        let mut places = yard.board.map(None);
        (order.iter().zip(0..)).for_each(|(errand, place)| places[errand.goal] = Some(place));
        let mut errands = order[stuck..].to_vec();
        errands.retain(|errand| !reserved[errand.start] && !reserved[errand.goal]);
        Self {
            errands,
            next: 0,
            has_progressed: false,
            places,
        }
    }

    /// Tries one errand, and tells whether there is more to try.
    pub(super) fn advance(&mut self, yard: &mut Yard, counts: &mut Counts) -> bool {
        let Some(&Errand { goal, .. }) = self.errands.get(self.next) else {
            self.next = 0;
            return core::mem::take(&mut self.has_progressed);
        };
        let is_earlier = |at| self.places[at].is_some() && self.places[at] < self.places[goal];
        if !around(&yard.board, goal).any(is_earlier) && self.fill(yard).is_some() {
            self.errands.remove(self.next);
            counts.expanded += 1;
            counts.generated += 1;
            (self.places[goal], self.has_progressed) = (None, true);
        } else {
            self.next += 1;
        }
        true
    }

    /// Fills the next goal with its own box, or else with another errand's in exchange.
    fn fill(&mut self, yard: &mut Yard) -> Option<()> {
        let (own, is_last) = (self.errands[self.next], self.errands.len() == 1);
        if deliver(yard, own, is_last).is_some() {
            return Some(());
        }
        let window = Window::WHOLE;
        for start in stand_ins(yard, own) {
            let other = self.errands.iter_mut().find(|it| it.start == start);
            if let Some(other) = other
                && deliver(
                    yard,
                    Errand {
                        start,
                        window,
                        ..own
                    },
                    is_last,
                )
                .is_some()
            {
                (other.start, other.window) = (own.start, own.window.with(other.window));
                return Some(());
            }
        }
        None
    }
}

/// The loose boxes that look as if they could be pushed to the goal: its own, and then the nearest.
fn stand_ins(yard: &mut Yard, Errand { start, goal, .. }: Errand) -> Vec<Square> {
    let (mut found, mut tried) = (Vec::new(), 0_u8);
    for side in Direction::ALL {
        let is_open = yard.layout.is_free(yard.board.next(goal, side));
        let mut squares = vec![goal];
        if is_open && tried >> side.index() & 1 == 0 {
            yard.explore(Motion::Pull, (goal, side), Window::WHOLE);
            tried |= yard.routes.first_sides();
            squares.extend(yard.routes.found().map(|(step, _)| step.to));
        }
        for (square, way) in squares
            .into_iter()
            .flat_map(|at| Direction::ALL.map(|way| (at, way)))
        {
            let (from, behind) = Motion::Pull.step(&yard.board, square, way);
            if yard.is_loose(from) && yard.layout.is_free(behind) && !found.contains(&from) {
                match from == start {
                    true => found.insert(0, from),
                    false => found.extend((found.len() < STAND_INS).then_some(from)),
                }
            }
        }
    }
    found
}

/// Takes the shortest safe route, if there is one.
fn deliver(yard: &mut Yard, errand: Errand, is_last: bool) -> Option<()> {
    let Errand { start, goal, .. } = errand;
    let mut tried = 0_u8;
    loop {
        let is_new = |_: &Yard, at, side: Direction| at == start && tried >> side.index() & 1 == 0;
        let (_, side) = yard.nearest(yard.player, is_new)?;
        yard.explore(Motion::Push, (start, side), errand.window);
        tried |= 1 << side.index() | yard.routes.first_sides();
        let arrivals = yard.routes.found().filter(|(step, _)| step.to == goal);
        let arrivals: Vec<_> = arrivals.map(|(step, stop)| (step, stop.parts)).collect();
        for (step, parts) in arrivals {
            if is_safe(yard, step, parts > 1 && !is_last) {
                return yard.play(yard.routes.pushes(Motion::Push, step)?);
            }
        }
    }
}

/// Whether `step` freezes no loose box and, if it `may_trap` the player, leaves most of the floor.
fn is_safe(yard: &mut Yard, step: MacroMove, may_trap: bool) -> bool {
    let before = may_trap.then(|| yard.flood(yard.player));
    yard.layout.shift(&yard.board, step.from, step.to);
    let corners = [(Left, Up), (Left, Down), (Right, Up), (Right, Down)].into_iter();
    let blocks = corners.filter_map(|ways| yard.layout.full_block(&yard.board, step.to, ways));
    let is_safe = !blocks.flatten().any(|at| yard.is_loose(at))
        && before.is_none_or(|before| 2 * yard.flood(step.player(&yard.board)) >= before);
    yard.layout.shift(&yard.board, step.to, step.from);
    is_safe
}
