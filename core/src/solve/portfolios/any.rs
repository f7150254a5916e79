//! The portfolio for any solution: incomplete searches, beside some that can prove that there is
//! none. Shares are in thousandths of the work that nearly every level gets.

use super::{Goal, Options, Portfolio, Row, Setup, Standing, started};
use crate::kit::{budget::Budget, scheduler::ALONE};
use crate::search::bidirectional::{self, tuning::MANY_BOXES};
use crate::search::fess::Surcharge;
use crate::search::optimal::{AStar, Space, variants::Greedy};
use crate::search::{SLICE, bitboard, dead_start, decomposition};
use crate::work::MS;

/// For each box, decomposition runs alone for this long and this much more for each square, which is
/// about what an easy level needs.
const DECOMPOSITION_HEAD_START: [u64; 2] = [MS / 8, 15];
/// Its share after that rises with the boxes, up to the most.
const DECOMPOSITION_PER_BOX: u64 = 4;
const MOST_DECOMPOSITION: u64 = 1000;
const DECOMPOSITION_MEMORY_PARTS: usize = 4;
/// Rerouting solves hardly a hard level with fewer boxes.
const FEWEST_REROUTED: usize = 12;
/// Its share, which the easiest levels never pay for. It has only a token one on a floor that is
/// better left to bitboards, and where at most one box in so many is off its goal: that is a chain as
/// a rule, in which one collision is cheaper than the hundreds of pushes that avoid it.
const REROUTING: u64 = 520;
const REROUTING_DELAY: u64 = 50 * MS;
const REROUTING_TOKEN: u64 = 90;
const CHAIN_PARTS: usize = 6;
const BIDIRECTIONAL: u64 = 950;
/// A complete search runs alone for this long, which settles the smallest levels.
const HEAD_START: u64 = SLICE;
/// Its share after that, and that of each of the two once the level looks unsolvable.
const COMPLETE: u64 = 50;
const COMPLETE_IN_DOUBT: u64 = BIDIRECTIONAL / 2;
/// They leave one part in this many of the memory to the searches that can forget.
const SPARED_MEMORY_PARTS: usize = 4;
/// The thorough test of the start takes some 50 ms, so it waits until a level has proved hard.
const DETECTORS_DELAY: u64 = 150 * MS;
const DETECTORS: u64 = 1000;
/// The search for a few dead boxes spares the easiest levels. It finds most in its first
/// milliseconds, so after this much work it has only a token share.
const DEAD_BOXES_DELAY: u64 = 10 * MS;
const DEAD_BOXES: u64 = 50;
const DEAD_BOXES_HOPE: u64 = 15 * MS;
const DEAD_BOXES_TOKEN: u64 = 5;
const DEAD_START_MEMORY_PARTS: usize = 8;
/// On a floor of this many squares, the searches on bitboards solve as many hard levels as the rest.
const BITBOARD_EVEN_FLOOR: u64 = 70;
/// The least and the most that they get.
const BITBOARD_RANGE: [u64; 2] = [300, 1500];
/// The least on a level with many boxes or more than so many squares, which they solve early or not
/// at all.
const BITBOARD_TOKEN: u64 = 80;
const BITBOARD_WIDE_FLOOR: u64 = 130;
/// Their share starts late and rises slowly, since a level with a goal room usually falls sooner.
const BITBOARD_DELAY: u64 = 20 * MS;
const BITBOARD_RISE: u64 = 1400 * MS;
const BITBOARD_MEMORY_PARTS: usize = 2;

const BIDIRECTIONAL_SEARCH: Row = Row {
    share: |_| Some(BIDIRECTIONAL),
    start: |it, shared| {
        let (detectors, team) = (it.options.detectors, it.options.team);
        bidirectional::start(
            &shared.level,
            None,
            detectors,
            team,
            it.surcharge.clone(),
            &it.budget,
        )
    },
    ..Row::PLAIN
};

const ANY: &[Row] = &[
    Row {
        share: |it| it.in_first_team(decomposition_share(it)),
        start: |it, shared| {
            let budget = it.budget.part(DECOMPOSITION_MEMORY_PARTS);
            decomposition::start(&shared.level, it.options.detectors, budget)
        },
        ..Row::PLAIN
    },
    Row {
        share: rerouting_share,
        start: |it, shared| it.rerouting(shared, None),
        ..Row::PLAIN
    },
    BIDIRECTIONAL_SEARCH,
    // Complete search forward, and backward.
    Row {
        share: |it| match it.member.work {
            ..HEAD_START => it.in_first_team(ALONE),
            _ if it.shared.looks_unsolvable => Some(COMPLETE_IN_DOUBT),
            _ => Some(COMPLETE),
        },
        start: |it, shared| {
            started(AStar::new(
                it.forward(shared, Goal::Any, &it.part),
                Greedy,
                &it.part,
            ))
        },
        ..Row::PLAIN
    },
    Row {
        share: |it| it.in_first_team(COMPLETE_IN_DOUBT * u64::from(it.shared.looks_unsolvable)),
        start: |it, shared| {
            let space = Space::backward(&shared.level, Goal::Any, &it.part);
            started(AStar::new(space, Greedy, &it.part))
        },
        ..Row::PLAIN
    },
    // Two proofs that the start is dead: by the detectors, and by a search for a few dead boxes.
    Row {
        share: |it| it.in_first_team(it.after(DETECTORS_DELAY, DETECTORS)),
        start: |it, shared| {
            let (options, budget) = (&it.options, it.budget.part(DEAD_START_MEMORY_PARTS));
            dead_start::by_detectors(
                &shared.level,
                options.detectors,
                options.patterns.clone(),
                &budget,
            )
        },
        ..Row::PLAIN
    },
    Row {
        share: |it| match it.member.work {
            ..DEAD_BOXES_HOPE => it.in_first_team(it.after(DEAD_BOXES_DELAY, DEAD_BOXES)),
            _ => Some(DEAD_BOXES_TOKEN),
        },
        start: |it, shared| {
            let budget = it.budget.part(DEAD_START_MEMORY_PARTS);
            dead_start::by_search(&shared.level, it.options.detectors, &budget)
        },
        ..Row::PLAIN
    },
    Row {
        share: |it| Some(bitboard_share(it)),
        start: |it, shared| {
            let (options, budget) = (&it.options, it.budget.part(BITBOARD_MEMORY_PARTS));
            bitboard::start(
                &shared.level,
                options.detectors,
                options.team as u64,
                &budget,
            )
        },
        ..Row::PLAIN
    },
];

/// With a `surcharge`, it leaves the level to the searches that weigh reduced costs.
pub(in crate::solve) fn any(
    options: Options,
    surcharge: Option<Surcharge>,
    budget: &Budget,
) -> Portfolio {
    let table = if surcharge.is_some() {
        &[BIDIRECTIONAL_SEARCH]
    } else {
        ANY
    };
    let complete = budget.limit() - budget.limit() / SPARED_MEMORY_PARTS;
    let setup = Setup::new(options, budget, complete);
    Portfolio::new(table, Setup { surcharge, ..setup })
}

fn decomposition_share(it: &Standing) -> u64 {
    let boxes = it.shared.level.start().boxes().len() as u64;
    let [fixed, per_square] = DECOMPOSITION_HEAD_START;
    match it.member.work < boxes * (fixed + per_square * it.floor) {
        true => ALONE,
        false => (boxes * DECOMPOSITION_PER_BOX).min(MOST_DECOMPOSITION),
    }
}

fn rerouting_share(it: &Standing) -> Option<u64> {
    let level = &it.shared.level;
    let boxes = level.start().boxes().len();
    (boxes >= FEWEST_REROUTED && !it.shared.looks_unsolvable).then_some(())?;
    let loose = level
        .start()
        .boxes()
        .filter(|&at| !level.is_goal(at))
        .count();
    let is_promising = it.floor > BITBOARD_EVEN_FLOOR && loose * CHAIN_PARTS > boxes;
    let share = if is_promising {
        REROUTING
    } else {
        REROUTING_TOKEN
    };
    Some(it.after(REROUTING_DELAY, share))
}

/// The smaller the floor, the more the searches on bitboards get.
fn bitboard_share(it: &Standing) -> u64 {
    let rise = it.elapsed.saturating_sub(BITBOARD_DELAY).min(BITBOARD_RISE);
    if rise == 0 {
        return it.after(BITBOARD_DELAY, 1);
    }
    let (level, [mut least, most]) = (&it.shared.level, BITBOARD_RANGE);
    if level.start().boxes().len() as u64 >= MANY_BOXES || it.floor > BITBOARD_WIDE_FLOOR {
        least = BITBOARD_TOKEN;
    }
    let by_floor = 1000 * BITBOARD_EVEN_FLOOR.pow(2) / it.floor.pow(2).max(1);
    (by_floor.clamp(least, most) * rise).div_ceil(BITBOARD_RISE)
}
