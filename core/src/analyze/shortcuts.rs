//! Where a game could have gone from one of its positions to a later one in fewer moves.
//!
//! The moves to go before such a stretch are at most the shortcut's plus those after it. So the
//! stretch lost at least what the shortcut saves, though no exact value is known.

use alloc::{collections::BTreeMap, vec::Vec};

use super::plan::Plans;
use super::questions::Questions;
use crate::kit::mix::mix;
use crate::level::{Cell, Direction, Level, Moves, Position};
use crate::optimize::{Optimizer, Prefer};
use crate::play::{Coach, Push, Router};
use crate::work::MS;

/// The cells of all the boards on which one comparison tries shortcuts: about 20 ms of work.
const MOST_CELLS_TRIED: usize = 1_000_000;
const CELL_WORK: u64 = 2;
/// The optimiser's solution is compared with the game after this much work, and after each doubling
/// of it. Its early gains are local, and later ones often blur them by changing the whole order.
const FIRST_COMPARISON: u64 = 2 * MS;

/// Moves that lead from the game's position after `start` moves to that after `end`, and are fewer.
#[derive(Clone, Debug)]
pub(super) struct Shortcut {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) moves: Vec<Direction>,
}

/// The moves made at the start of `game`, at the end of each trip, and at its end.
pub(super) fn stops(game: &Moves) -> Vec<usize> {
    let mut stops = Vec::from_iter([0].into_iter().chain(game.trip_ends()).chain([game.len()]));
    stops.dedup();
    stops
}

/// The optimiser at work on a game.
pub(super) struct Shortening {
    /// The game as far as it is proved solvable, and then the best solution known.
    line: Moves,
    played: usize,
    /// The [`stops`] of the line, by the hash of where the boxes stand there.
    stops: BTreeMap<u64, Vec<usize>>,
    /// The pushes of the solutions that have yet to be compared with it.
    pending: Vec<Vec<Push>>,
    optimizer: Option<Optimizer>,
    /// The optimiser's work, and the length of its solution when that was last taken.
    work: u64,
    taken: usize,
}

impl Shortening {
    /// `None` if the exact values tell it all, or no part of the game is proved solvable.
    pub(super) fn new(
        questions: &mut Questions,
        coach: Option<&Coach>,
        known: &Plans,
        memory: usize,
    ) -> Option<Self> {
        let played = questions.turning_point().0?;
        let steps = &questions.game.as_slice()[..played];
        let pushes = steps.iter().filter(|step| step.is_push).count();
        if played < questions.last() {
            questions.offer_pushes(played, coach.and_then(|coach| coach.solution_after(pushes)));
        }
        let is_exact = questions.game_values()[..=played]
            .iter()
            .all(|it| it.is_final());
        let rest = questions.rest(played).filter(|_| played > 0 && !is_exact)?;
        let (level, game) = (&questions.start, questions.game.directions().take(played));
        let line = level.replay(game.chain(rest)).ok()?.moves;
        let (own, mut by_boxes) = (Push::of(level, &line), BTreeMap::<_, Vec<_>>::new());
        let (hashes, mut pushes, mut made) = (hashes(&own), 0, 0);
        for stop in stops(&line) {
            pushes += line.as_slice()[made..stop]
                .iter()
                .filter(|it| it.is_push)
                .count();
            by_boxes.entry(hashes[pushes]).or_default().push(stop);
            made = stop;
        }
        Some(Self {
            pending: known
                .iter()
                .map(|plan| plan.pushes.clone())
                .chain([own])
                .collect(),
            optimizer: Optimizer::new(level, line.directions(), Prefer::Moves, memory).ok(),
            taken: line.len(),
            stops: by_boxes,
            work: 0,
            played,
            line,
        })
    }

    /// Does about `work`, and tells how much. `None` when it is over, as it soon is once `is_last`.
    pub(super) fn step(
        &mut self,
        work: u64,
        is_last: bool,
        questions: &mut Questions,
        shortcuts: &mut Vec<Shortcut>,
    ) -> Option<u64> {
        if let Some(pushes) = self.pending.pop() {
            questions.offer_pushes(0, Some(&pushes));
            return Some(work + self.compare(&pushes, questions, shortcuts));
        }
        let optimizer = self.optimizer.as_mut()?;
        let goes_on = optimizer.step(work) && !is_last;
        let doublings = |work: u64| (work / FIRST_COMPARISON).checked_ilog2();
        let is_due = !goes_on || doublings(self.work) != doublings(self.work + work);
        self.work += work;
        if is_due && optimizer.solution().len() < self.taken {
            self.taken = optimizer.solution().len();
            self.pending
                .push(Push::of(&questions.start, optimizer.solution()));
        }
        self.optimizer.take_if(|_| !goes_on);
        Some(work)
    }

    /// Tries each run of `pushes` between two placements of the boxes that the line stops at too.
    /// Tells the work.
    fn compare(
        &self,
        pushes: &[Push],
        questions: &mut Questions,
        found: &mut Vec<Shortcut>,
    ) -> u64 {
        let level = &questions.start.clone();
        let (cells, mut tried) = (level.width() * level.height(), 0);
        let (mut position, mut start, mut first) = (level.start().clone(), 0, 0);
        for (made, hash) in hashes(pushes).iter().enumerate() {
            for &end in self.stops.get(hash).into_iter().flatten() {
                if end <= start {
                    continue;
                }
                if tried > MOST_CELLS_TRIED || start >= self.played {
                    return tried as u64 * CELL_WORK;
                }
                let before = position.clone();
                (self.line.as_slice()[start..end].iter()).for_each(|&step| position.apply(step));
                let player = (end < self.line.len()).then(|| position.player());
                let moves = route(level, before, &pushes[first..made], player);
                match moves.filter(|moves| moves.len() < end - start) {
                    Some(moves) if end <= self.played => found.push(Shortcut { start, end, moves }),
                    Some(mut moves) => {
                        moves.extend(self.line.directions().skip(end));
                        questions.offer_from(start, moves, false);
                    }
                    None => {}
                }
                (start, first, tried) = (end, made, tried + cells);
            }
        }
        tried as u64 * CELL_WORK
    }
}

/// The fewest moves that make `pushes` from `position`, and then walk to `player`.
fn route(
    level: &Level,
    mut position: Position,
    pushes: &[Push],
    player: Option<Cell>,
) -> Option<Vec<Direction>> {
    let mut moves = Router::new(level, &position).follow(pushes)?;
    moves
        .iter()
        .for_each(|&way| _ = level.play(&mut position, way));
    if let Some(player) = player.filter(|&player| player != position.player()) {
        moves.extend(Router::new(level, &position).walk(player)?);
    }
    Some(moves)
}

/// A hash of where the boxes stand after 0, 1, 2… of `pushes`.
fn hashes(pushes: &[Push]) -> Vec<u64> {
    let key = |cell: Cell| mix(u16::from_le_bytes([cell.row, cell.column]).into());
    let later = pushes.iter().scan(0, |hash, push| {
        *hash ^= key(push.from) ^ key(push.to());
        Some(*hash)
    });
    [0].into_iter().chain(later).collect()
}
