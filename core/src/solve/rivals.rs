//! Other plans than the best solution's, which no local pass would reach. Each is shortened for as
//! long as it may catch up, and one that overtakes the best takes its place.

use super::portfolios::any;
use super::role::Role;
use super::run::Run;
use super::{Goal, Options};
use crate::bound::{Distances, Potential};
use crate::geometry::{Board, Motion};
use crate::kit::budget::Budget;
use crate::level::Moves;
use crate::passes::Shortener;
use crate::search::fess::Surcharge;
use crate::search::{Blackboard, Prefer, Search, Step, rerouting};
use crate::work::MS;

/// The restarts take these [tolerances](Surcharge::tolerance) in turn. A low one finds much shorter
/// solutions, but on fewer levels, and a search without any is the surest.
const TOLERANCES: [Option<u16>; 5] = [None, Some(8), Some(4), Some(16), Some(6)];
/// A surcharged search that takes longer than this seldom succeeds. Any other gets as much at
/// first, and twice as much after each failure.
const FINDING: u64 = 300 * MS;
/// Rerouting gets this much work for each move, and so more on a worse start.
const REROUTING: u64 = 10_000;
/// A rival is first judged after this much work for each move, and then whenever that has doubled.
const FIRST_ROUND: u64 = 3_000;
/// It goes on if this many more rounds like its last would put it ahead.
const HOPE: usize = 2;
/// The rivals of a source end after this many in a row that did not win.
const MOST_LOSSES: usize = 64;

/// Where rivals come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// Solving the level afresh, with other seeds.
    Restart,
    /// Shortening the best solution by another count, which changes it where no gain would.
    Detour,
    /// Rip-up and reroute, from the best solution or afresh.
    Rerouting,
}

pub(super) struct Rivals {
    source: Source,
    role: Role,
    budget: Budget,
    rival: Option<Rival>,
    started: usize,
    losses: usize,
    /// The work allowed for a restart without a surcharge.
    finding: u64,
}

struct Rival {
    run: Run,
    /// The work left in this round.
    left: u64,
    /// Once it is being shortened: the work of this round, and its first count before that.
    round: Option<(u64, usize)>,
}

impl Rivals {
    pub(super) fn new(source: Source, role: Role, budget: &Budget) -> Self {
        Self {
            source,
            role,
            budget: budget.clone(),
            rival: None,
            started: 0,
            losses: 0,
            finding: FINDING,
        }
    }

    fn seed(&self) -> usize {
        self.started * self.role.teams + self.role.team
    }

    fn start(&mut self, shared: &mut Blackboard) -> Option<Rival> {
        self.started += 1;
        let (run, left) = match self.source {
            Source::Restart => {
                let options = Options {
                    team: self.seed(),
                    ..Options::default()
                };
                let surcharge = self.surcharge(shared);
                let left = surcharge.as_ref().map_or(self.finding, |_| FINDING);
                let own = Blackboard::new(&shared.level, Goal::Any, &self.budget);
                (Run::new(own, any(options, surcharge, &self.budget)), left)
            }
            Source::Detour => {
                let mut others = Prefer::ALL
                    .iter()
                    .rev()
                    .filter(|&&it| it != shared.prefer());
                let prefer = *others.nth((self.started + 1) % 2)?;
                let best = shared.incumbent()?;
                // Each loss sends the next one further.
                let left = FIRST_ROUND * (best.len() * (2 + self.losses / 2)) as u64;
                (self.shortening(shared, best, prefer), left)
            }
            Source::Rerouting => {
                let (best, prefer) = (shared.incumbent()?, shared.prefer());
                let search = rerouting::start(
                    &shared.level,
                    Some(prefer),
                    self.seed() as u64,
                    &self.budget,
                );
                let own = self.blackboard(shared, best, prefer);
                (Run::boxed(own, search.ok()?), REROUTING * best.len() as u64)
            }
        };
        Some(Rival {
            run,
            left,
            round: None,
        })
    }

    fn surcharge(&self, shared: &mut Blackboard) -> Option<Surcharge> {
        let tolerance = TOLERANCES[self.started % TOLERANCES.len()]?;
        let board = Board::reduced(&shared.level);
        let mut distances = Distances::new(&board, Motion::Push, &self.budget);
        Some(Surcharge {
            potential: Potential::of_start(
                &board,
                &mut distances,
                board.player(),
                &mut shared.work,
            )?,
            tolerance,
        })
    }

    /// One of a rival's own, with `moves` as the solution to beat.
    fn blackboard(&self, shared: &Blackboard, moves: &Moves, prefer: Prefer) -> Blackboard {
        let mut own =
            Blackboard::new(&shared.level, prefer.goal(), &self.budget).preferring(prefer);
        own.post(moves.directions());
        own
    }

    fn shortening(&self, shared: &Blackboard, moves: &Moves, prefer: Prefer) -> Run {
        let shortener = Shortener::new(&shared.level, prefer, self.seed() as u64, &self.budget);
        Run::new(self.blackboard(shared, moves, prefer), shortener)
    }

    /// What becomes of a rival at the end of a round, unless it is given up.
    fn next_round(&mut self, mut it: Rival, shared: &Blackboard) -> Option<Rival> {
        let Some(own) = it.run.shared.incumbent() else {
            if self.started.is_multiple_of(TOLERANCES.len()) {
                self.finding = self.finding.saturating_mul(2);
            }
            return None;
        };
        let [count, best] = [own, shared.incumbent()?].map(|it| shared.prefer().cost(it).0);
        it.left = match it.round {
            None => {
                let work = FIRST_ROUND * own.len() as u64;
                it.run = self.shortening(shared, own, shared.prefer());
                work
            }
            Some((work, before)) => {
                let hope = HOPE * before.saturating_sub(count);
                (it.run.step == Step::Running && count < best + hope).then_some(2 * work)?
            }
        };
        it.round = Some((it.left, count));
        Some(it)
    }
}

impl Search for Rivals {
    fn step(&mut self, shared: &mut Blackboard) -> Step {
        let Some(mut it) = self.rival.take().or_else(|| self.start(shared)) else {
            return Step::GaveUp;
        };
        let before = shared.work;
        let step = it.run.step_within(shared);
        it.left = it.left.saturating_sub(shared.work - before);
        let prefer = shared.prefer();
        if let Some(found) = it.run.shared.incumbent_since(&mut it.run.told)
            && (shared.incumbent()).is_none_or(|best| prefer.cost(found) < prefer.cost(best))
        {
            shared.post(found.directions());
            self.losses = 0;
            if it.round.is_some() || self.source != Source::Detour {
                return Step::Running;
            }
        }
        self.rival = match step == Step::Running && it.left > 0 {
            true => Some(it),
            false => self.next_round(it, shared),
        };
        self.losses += usize::from(self.rival.is_none());
        match self.losses {
            ..MOST_LOSSES => Step::Running,
            _ => Step::GaveUp,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::finish;
    use crate::testing::level;

    #[test]
    fn a_rival_is_posted_only_if_it_wins_and_the_rivals_come_to_an_end() {
        let level = level("#######|#     #|#@$  .#|#     #|#######");
        for source in [Source::Restart, Source::Detour, Source::Rerouting] {
            let budget = Budget::new(1 << 24);
            let shared = &mut Blackboard::new(&level, Goal::Moves, &budget);
            shared.post(crate::format::parse_moves("RRurrdLulldRR").unwrap());
            let mut rivals = Rivals::new(source, Role::new(0, 1), &budget);
            assert_eq!(finish(&mut rivals, shared), Step::GaveUp);
            let best = shared.incumbent().unwrap();
            assert_eq!((best.len(), shared.revision()), (3, 2), "{source:?}");
        }
    }
}
