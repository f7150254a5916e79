//! Who works on a level, and with what share: a table of members for each goal.
//!
//! To add a search, implement [`Search`] for it and give it a [`Row`].

mod any;
mod proofs;
mod shorten;
mod shortest;

use alloc::boxed::Box;
use core::cmp::Reverse;

use super::{Goal, Options};
use crate::geometry::Motion;
use crate::kit::{budget::Budget, scheduler::Scheduler};
use crate::search::fess::Surcharge;
use crate::search::optimal::Space;
use crate::search::{Blackboard, Prefer, Search, Started, Step, View, rerouting};

pub(super) use any::any;
pub(super) use shorten::shorten;
pub(super) use shortest::shortest;

/// Memory is nearly spent when only one part in this many is left.
const RESERVE_PARTS: usize = 16;

/// One member of a portfolio.
struct Row {
    /// Its share of the work at present, beside the others'. With zero it waits, and with none it
    /// retires.
    share: fn(&Standing) -> Option<u64>,
    /// Makes it, when it is first due.
    start: fn(&Setup, &Blackboard) -> Started,
    /// The direction in which it searches.
    motion: Motion,
    /// Whether, having given up, it goes on when there is a new incumbent.
    resumes: bool,
    /// Whether it may be dropped to leave its memory to the member with the best bound.
    yields_memory: bool,
}

impl Row {
    const PLAIN: Self = Self {
        share: |_| None,
        start: |_, _| Err(Step::GaveUp),
        motion: Motion::Push,
        resumes: false,
        yields_memory: false,
    };
}

/// What a portfolio makes its members from.
struct Setup {
    options: Options,
    budget: Budget,
    /// A part of the budget, to which some of the members keep together.
    part: Budget,
    surcharge: Option<Surcharge>,
}

impl Setup {
    fn new(options: Options, budget: &Budget, part: usize) -> Self {
        Self {
            options,
            budget: budget.clone(),
            part: budget.share(part),
            surcharge: None,
        }
    }

    fn options_for(&self, goal: Goal) -> Options {
        Options {
            goal,
            ..self.options.clone()
        }
    }

    fn rerouting(&self, shared: &Blackboard, aim: Option<Prefer>) -> Started {
        rerouting::start(&shared.level, aim, self.options.team as u64, &self.budget)
    }

    fn forward(&self, shared: &Blackboard, goal: Goal, budget: &Budget) -> Space {
        let (detectors, patterns) = (self.options.detectors, self.options.patterns.clone());
        Space::forward(&shared.level, goal, detectors, patterns, budget)
    }
}

/// What a member's share may depend on.
struct Standing<'a> {
    options: &'a Options,
    shared: &'a Blackboard,
    member: &'a Member,
    /// The member that has proved the most, or as much with the least work.
    leader: Option<&'static Row>,
    /// The work of all members, and what it was when the first ran out of memory.
    elapsed: u64,
    ran_out_at: Option<u64>,
    /// The level's squares.
    floor: u64,
    /// Whether no member would be due if delays were kept.
    is_idle: bool,
}

impl Standing<'_> {
    /// `share` once the portfolio has done `delay`, or has nothing else to do.
    fn after(&self, delay: u64, share: u64) -> u64 {
        share * u64::from(self.elapsed >= delay || self.is_idle)
    }

    fn leads(&self) -> bool {
        (self.leader).is_some_and(|row| core::ptr::eq(row, self.member.row))
    }

    /// Whether the pushes count first, and have yet to be proved the fewest.
    fn are_pushes_open(&self) -> bool {
        !self.shared.goal.counts_moves_first() && !self.shared.is_bound_met()
    }

    /// `share` in the first team alone, since the others would only repeat a search without a seed.
    fn in_first_team(&self, share: u64) -> Option<u64> {
        (self.options.team == 0).then_some(share)
    }
}

struct Member {
    row: &'static Row,
    search: Option<Box<dyn Search>>,
    is_over: bool,
    /// The revision of the incumbent on which it gave up, if it resumes.
    stuck_on: Option<u32>,
    work: u64,
    expanded: u64,
    /// What it has proved, and the work that it had done by then. That of a portfolio is the best
    /// of its members that are still at work.
    bound: Option<u32>,
    bound_work: u64,
}

impl Member {
    fn step(&mut self, setup: &Setup, shared: &mut Blackboard) -> Step {
        let (work, expanded) = (shared.work, shared.counts.expanded);
        shared.last_bound = None;
        let search = self.search.take();
        let step = match search.map_or_else(|| (self.row.start)(setup, shared), Ok) {
            Ok(search) => self.search.insert(search).step(shared),
            Err(step) => step,
        };
        shared.work += 1;
        self.work += shared.work - work;
        self.expanded += shared.counts.expanded - expanded;
        if shared.last_bound != self.bound {
            (self.bound, self.bound_work) = (shared.last_bound, self.work);
        }
        match step {
            Step::GaveUp if self.row.resumes => self.stuck_on = Some(shared.revision()),
            Step::GaveUp | Step::OutOfMemory => self.is_over = true,
            _ => {}
        }
        step
    }
}

/// Shares the work among the members of a table, until one decides the level or all have ended.
pub(super) struct Portfolio {
    setup: Setup,
    members: Scheduler<Member>,
    elapsed: u64,
    ran_out_at: Option<u64>,
    floor: Option<u64>,
}

impl Portfolio {
    fn new(table: &'static [Row], setup: Setup) -> Self {
        let member = |row| Member {
            row,
            search: None,
            is_over: false,
            stuck_on: None,
            work: 0,
            expanded: 0,
            bound: None,
            bound_work: 0,
        };
        Self {
            setup,
            members: Scheduler::new(table.iter().map(member)),
            elapsed: 0,
            ran_out_at: None,
            floor: None,
        }
    }

    fn leader(&self) -> Option<&Member> {
        let provers = (self.members.iter()).filter(|it| it.bound.is_some() && !it.is_over);
        provers.max_by_key(|it| (it.bound, Reverse(it.bound_work)))
    }

    /// When memory is nearly spent, drops the largest search that may go, before the leader is the
    /// one that happens to be refused.
    fn make_room(&mut self, leader: &Row) {
        if self.setup.budget.available() >= self.setup.budget.limit() / RESERVE_PARTS {
            return;
        }
        let may_go = |it: &&mut Member| {
            it.row.yields_memory && it.search.is_some() && !core::ptr::eq(it.row, leader)
        };
        let others = self.members.iter_mut().filter(may_go);
        if let Some(largest) = others.max_by_key(|it| it.expanded) {
            largest.is_over = true;
            self.ran_out_at.get_or_insert(self.elapsed);
        }
    }

    /// Chooses the member that is due, and tells whether there is one.
    fn choose(&mut self, shared: &Blackboard) -> bool {
        let leader = self.leader().map(|member| member.row);
        leader.into_iter().for_each(|row| self.make_room(row));
        let floor = *(self.floor).get_or_insert_with(|| shared.level.floor_size() as u64);
        [false, true].into_iter().any(|is_idle| {
            let share = |member: &Member| {
                let share = (member.row.share)(&Standing {
                    options: &self.setup.options,
                    shared,
                    member,
                    leader,
                    elapsed: self.elapsed,
                    ran_out_at: self.ran_out_at,
                    floor,
                    is_idle,
                });
                let is_stuck = member.stuck_on == Some(shared.revision());
                (share.filter(|_| !member.is_over)).map(|share| if is_stuck { 0 } else { share })
            };
            self.members.next(share).is_some()
        })
    }
}

impl Search for Portfolio {
    fn step(&mut self, shared: &mut Blackboard) -> Step {
        if matches!(shared.goal, Goal::Pushes | Goal::Moves) && shared.is_bound_met() {
            return Step::Solved;
        }
        let is_due = self.choose(shared);
        let Some(member) = self.members.current().filter(|_| is_due) else {
            return self.ran_out_at.map_or(Step::GaveUp, |_| Step::OutOfMemory);
        };
        let before = member.work;
        let step = member.step(&self.setup, shared);
        let work = member.work - before;
        self.members.charge(work);
        self.elapsed += work;
        shared.last_bound = self.leader().and_then(|member| member.bound);
        if step == Step::OutOfMemory {
            self.ran_out_at.get_or_insert(self.elapsed);
        }
        match step {
            Step::Solved | Step::Unsolvable => step,
            _ => Step::Running,
        }
    }

    /// That of the first member that has one.
    fn view(&self) -> Option<View> {
        (self.members.iter()).find_map(|member| member.search.as_ref()?.view())
    }
}

fn started(search: impl Search + 'static) -> Started {
    Ok(Box::new(search))
}
