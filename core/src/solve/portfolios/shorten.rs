//! The portfolio that shortens a given solution.
//!
//! Searches that ignore the walking are much faster. So where pushes count first, the proofs are
//! about those alone until they are proved the fewest.

use super::proofs::proofs;
use super::{Goal, Options, Portfolio, Row, Setup, Standing, started};
use crate::kit::budget::Budget;
use crate::passes::Shortener;
use crate::search::{Prefer, Started};
use crate::solve::rivals::{Rivals, Source};
use crate::work::MS;

const SHORTENING: u64 = 16;
const PROVING: u64 = 11;
/// A proof of the moves comes early or, as a rule, never. After this much work it has a token share.
const PROVING_HOPE: u64 = 50 * MS;
const PROVING_TOKEN: u64 = 2;
/// Rerouting changes the plan, and the goals that the boxes go to, which no pass does. It waits until
/// the passes have taken the quick gains, and a quick proof has had its chance.
const REROUTING: u64 = 14;
const REROUTING_DELAY: u64 = 100 * MS;
/// The passes gain faster than other rivals for seconds, so their share rises by one in this long.
const RIVALS_RISE: u64 = 1500 * MS;
const RIVALS: u64 = 8;
/// Surcharged restarts save pushes that no pass does. They wait until a quick proof has had its chance.
const RESTARTS_FOR_PUSHES: u64 = 12;
const RESTARTS_DELAY: u64 = 200 * MS;

const SHORTEN: &[Row] = &[
    Row {
        share: |it| it.options.role().polishes().then_some(SHORTENING),
        start: |it, shared| {
            started(Shortener::new(
                &shared.level,
                shared.prefer(),
                0,
                &it.budget,
            ))
        },
        resumes: true,
        ..Row::PLAIN
    },
    // A solution with fewer pushes wins at once. By the other counts, it needs the passes first.
    Row {
        share: |it| {
            (it.shared.prefer() == Prefer::Pushes && it.are_pushes_open())
                .then(|| for_rerouting(it))
        },
        start: |it, shared| it.rerouting(shared, Some(Prefer::Pushes)),
        ..Row::PLAIN
    },
    Row {
        share: |it| (it.shared.prefer() != Prefer::Pushes).then(|| for_rerouting(it)),
        start: |it, _| rivals(it, Source::Rerouting),
        ..Row::PLAIN
    },
    Row {
        share: |it| match it.shared.prefer() {
            Prefer::Pushes if it.are_pushes_open() => {
                Some(it.after(RESTARTS_DELAY, RESTARTS_FOR_PUSHES))
            }
            _ => for_rivals(it),
        },
        start: |it, _| rivals(it, Source::Restart),
        ..Row::PLAIN
    },
    Row {
        share: for_rivals,
        start: |it, _| rivals(it, Source::Detour),
        ..Row::PLAIN
    },
    Row {
        share: |it| {
            (it.shared.prefer() == Prefer::Pushes && it.are_pushes_open()).then_some(PROVING)
        },
        start: |it, _| proofs(it.options_for(Goal::Pushes), &it.part),
        ..Row::PLAIN
    },
    Row {
        share: |it| match it.member.work {
            _ if it.shared.prefer() == Prefer::Trips => None,
            _ if it.are_pushes_open() => Some(0),
            ..PROVING_HOPE => Some(PROVING),
            _ => Some(PROVING_TOKEN),
        },
        start: |it, _| proofs(it.options.clone(), &it.part),
        ..Row::PLAIN
    },
];

/// The goal of `options` is that of the preference. The proofs leave half of the memory to the rest.
pub(in crate::solve) fn shorten(options: Options, budget: &Budget) -> Portfolio {
    Portfolio::new(SHORTEN, Setup::new(options, budget, budget.limit() / 2))
}

fn for_rerouting(it: &Standing) -> u64 {
    REROUTING * u64::from(it.elapsed >= REROUTING_DELAY)
}

/// If the passes have tried everything before any is due, no rival would do better.
fn for_rivals(it: &Standing) -> Option<u64> {
    Some(match it.options.role().polishes() {
        true => RIVALS.min(it.elapsed / RIVALS_RISE),
        false => RIVALS,
    })
}

fn rivals(it: &Setup, source: Source) -> Started {
    started(Rivals::new(source, it.options.role(), &it.budget))
}
