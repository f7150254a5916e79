//! Which search answers which question, and for how long.

use alloc::{boxed::Box, vec::Vec};

use super::plan::rejoin;
use super::shortcuts::{Shortcut, Shortening};
use super::{Analyzer, Value, Verdict};
use crate::kit::budget::Budget;
use crate::level::{Level, Moves};
use crate::optimize::{Optimizer, Prefer};
use crate::play::{Coach, Push};
use crate::solve::{Goal, Options, Solver, Status};
use crate::tablebase::{LOOK_UP, Meeting, Tablebase};
use crate::work::MS;

/// The work of one turn of a search, and that of the tablebase, which stops once it has answered.
const TURN: u64 = MS / 2;
const TABLEBASE_TURN: u64 = MS / 100;
/// The look-ups in the tablebase that make a turn.
const LOOK_UPS: usize = 256;
/// A tablebase that costs no more is built before the solver is even prepared.
const QUICK_TABLEBASE: u64 = 50 * MS;
/// Before a dearer one, the prover gets one part in this many of its cost. That is enough for a few
/// boxes on a wide floor, where a tablebase is slow.
const FIRST_TRY: u64 = 16;
/// The work that the solver has to itself. From then on the coach has one turn in [`COACH_TURNS`],
/// since an earlier position of the game may be far easier to prove dead.
const HEAD_START: u64 = 200 * MS;
const COACH_TURNS: u64 = 6;
/// In the background of a game, the solver gives up after this, to spare the battery.
const MOST_WATCHING: u64 = 20_000 * MS;
/// The coach and the optimiser each get half of the patience, and the prover a third. But with more
/// conceivable placements of the boxes than this, the fewest moves are seldom proved, and get one
/// part in [`LONG_SHOT`].
const PROVABLE: u64 = 10_000_000_000;
const LONG_SHOT: u64 = 16;

/// The searches for one set of questions.
#[derive(Default)]
pub(super) struct Searches {
    /// Whether the solution is what is left of an earlier one, and whether it has been eased here.
    pub(super) is_on_plan: bool,
    is_eased: bool,
    /// For the verdict here. It searches the level beside it, which may be a walk away.
    solver: Job<(Level, Solver)>,
    /// For the other verdicts, and a plan of few trips. It has begun once it knows the questions.
    coach: Job<()>,
    /// Whether the coach has been told the verdict here.
    is_coach_informed: bool,
    /// For the fewest moves from the position of this number.
    prover: Job<(usize, Solver)>,
    /// For a shorter solution here, and for the shortcuts of the game.
    optimizer: Job<Optimizer>,
    shortening: Job<Shortening>,
    pub(super) shortcuts: Vec<Shortcut>,
    /// The length of a solution, and from how many of the tries a way back to it has been sought.
    rejoined: (usize, usize),
    tablebase_work: u64,
}

struct Job<T> {
    search: Option<Box<T>>,
    work: u64,
    is_over: bool,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self {
            search: None,
            work: 0,
            is_over: false,
        }
    }
}

impl<T> Job<T> {
    fn end(&mut self) {
        (self.search, self.is_over) = (None, true);
    }
}

impl Searches {
    pub(super) fn memory(&self) -> usize {
        let solver = self.solver.search.as_deref().map(|solver| &solver.1);
        let prover = self.prover.search.as_deref().map(|prover| &prover.1);
        solver.into_iter().chain(prover).map(Solver::memory).sum()
    }

    /// Goes on with what `earlier` had under way for the verdicts, which a walk does not change.
    pub(super) fn resume(&mut self, earlier: Self) {
        (self.solver, self.coach) = (earlier.solver, earlier.coach);
        self.wake_coach();
    }

    /// For when more is wanted of the coach than before.
    pub(super) fn wake_coach(&mut self) {
        (self.coach.work, self.coach.is_over) = (0, false);
    }
}

/// Whether the fewest moves of `level` are likely to be proved.
pub(super) fn is_provable(level: &Level) -> bool {
    // Without memory, a meeting only measures the level.
    Meeting::new(level, &Budget::new(0)).is_some_and(|it| it.most_placements() <= PROVABLE)
}

impl Analyzer {
    /// Whether the solution is fit to give hints: a shortest one, an eased one, or the rest of such.
    pub(super) fn has_plan(&self) -> bool {
        let is_exact = self.questions.value().fewest_moves.is_some();
        self.searches.is_on_plan || self.searches.is_eased || is_exact
    }

    /// Whether the tablebase is about to answer.
    pub(super) fn awaits_tablebase(&self) -> bool {
        let is_quick = |tablebase: &Tablebase| tablebase.cost() <= QUICK_TABLEBASE;
        self.table().is_some_and(is_quick) && !self.questions.is_read()
    }

    /// Gives one search a turn, and tells its work. `None` when all are over.
    pub(super) fn advance(&mut self) -> Option<u64> {
        let (level, budget) = (&self.questions.here, &self.tablebase_budget);
        let tablebase = || Tablebase::new(level, self.patience, budget);
        let cost = (self.tablebase.get_or_insert_with(tablebase).as_ref()).map(Tablebase::cost);
        let (is_read, is_watched) = (self.questions.is_read(), self.watch.is_some());
        if is_read && !is_watched {
            return None;
        }
        if self.verdict() != Verdict::Unknown {
            self.searches.solver.end();
        }
        let (searches, cost) = (&self.searches, cost.filter(|_| !is_read));
        let (solver, coach, prover) = (&searches.solver, &searches.coach, &searches.prover);
        let is_prover_due = |cost| cost > QUICK_TABLEBASE && prover.work < cost / FIRST_TRY;
        if solver.is_over && !prover.is_over && cost.is_some_and(is_prover_due) {
            self.prove();
            return Some(TURN);
        }
        let is_due = |cost| cost <= QUICK_TABLEBASE || searches.tablebase_work < solver.work;
        if cost.is_some_and(|cost| solver.is_over || is_due(cost)) {
            return Some(self.build());
        }
        let is_coach_due = match solver.is_over {
            true => coach.work <= self.patience / 2,
            false => HEAD_START + COACH_TURNS * coach.work < solver.work,
        };
        let wants_length = (self.watch.as_ref()).is_none_or(|watch| watch.wants.lengths());
        if self.has_to_rejoin() {
            self.rejoin();
        } else if !coach.is_over && is_coach_due {
            self.coach();
        } else if !solver.is_over {
            self.solve();
        } else if !prover.is_over && wants_length {
            self.prove();
        } else if !searches.shortening.is_over && self.questions.has_review {
            return Some(self.shorten_game());
        } else if !searches.optimizer.is_over && is_watched && wants_length {
            self.shorten_solution();
        } else if !coach.is_over && is_watched {
            self.coach();
        } else {
            return None;
        }
        Some(TURN)
    }

    /// Reads the tablebase, or builds more of it if the next answer is not there yet.
    fn build(&mut self) -> u64 {
        let Some(Some(tablebase)) = &mut self.tablebase else {
            return 1;
        };
        let mut work = 1 + LOOK_UP * self.questions.read(tablebase, LOOK_UPS) as u64;
        let built = (work == 1).then(|| tablebase.step(TABLEBASE_TURN));
        self.questions.read_solution(tablebase);
        match built {
            Some(Ok(built)) => work += built,
            Some(Err(_)) => self.tablebase = Some(None),
            None => {}
        }
        self.searches.tablebase_work += work;
        work
    }

    /// The options for a search that gets `quarters` of the memory that the tablebase leaves.
    fn options(&self, goal: Goal, quarters: usize) -> Options {
        let taken = self.table().map_or(0, |_| self.tablebase_budget.limit());
        Options {
            goal,
            memory: (self.options.memory - taken) / 4 * quarters,
            ..self.options.clone()
        }
    }

    fn solve(&mut self) {
        let options = self.options(Goal::Any, 3);
        let (job, questions) = (&mut self.searches.solver, &mut self.questions);
        let here = &questions.here;
        let start = || Box::new((here.clone(), Solver::new(here, &options)));
        let (level, solver) = &mut **job.search.get_or_insert_with(start);
        job.work += TURN;
        match (solver.step(TURN), solver.solution()) {
            (_, Some(moves)) => {
                questions.offer_pushes(questions.last(), Some(&Push::of(level, moves)))
            }
            (Status::Unsolvable, _) => questions.learn(questions.last(), Value::of(Verdict::Dead)),
            (Status::Running, _) if self.watch.is_none() || job.work < MOST_WATCHING => return,
            _ => {}
        }
        // The coach starts again, with this result and all the memory.
        job.end();
        self.searches.coach = Job::default();
    }

    /// The coach, once it knows the questions and the verdict here.
    pub(super) fn briefed_coach(&mut self) -> Box<Coach> {
        let options = self.options(Goal::Any, if self.searches.solver.is_over { 4 } else { 1 });
        let (questions, searches, memory) = (&self.questions, &mut self.searches, options.memory);
        let new = || Box::new(Coach::new(&questions.start, options));
        let mut coach = self.coach.take().unwrap_or_else(new);
        coach.set_memory(memory);
        if searches.coach.search.replace(Box::new(())).is_none() {
            let line = (self.watch.as_ref()).map_or(&questions.game, |watch| &watch.line);
            coach.follow(Push::of(&questions.start, line));
            let choices = questions.pushes().map(|(_, push)| push);
            coach.look(questions.game.pushes(), choices.collect());
        }
        let is_dead = questions.value().verdict == Verdict::Dead;
        if !searches.is_coach_informed && (is_dead || questions.solution.is_some()) {
            let rest = (questions.solution.as_ref()).map(|moves| Push::of(&questions.here, moves));
            coach.learn(rest.as_deref());
            searches.is_coach_informed = true;
        }
        coach
    }

    fn coach(&mut self) {
        let mut coach = self.briefed_coach();
        let wants = self.watch.as_ref().map(|watch| watch.wants);
        let wants_plan = wants.is_none_or(|wants| wants.hint || wants.lengths());
        let wants_plan = wants_plan && !self.has_plan() && self.questions.solution.is_some();
        if wants_plan {
            coach.want_plan();
        }
        if wants.is_some() {
            coach.want_account();
        }
        let is_wanted = wants_plan || wants.is_some() || self.questions.has_unknown_verdict();
        let has_more = is_wanted && coach.step(TURN, self.table());
        let (searches, questions) = (&mut self.searches, &mut self.questions);
        questions.consult(&coach);
        let plan = coach.plan().filter(|_| wants_plan);
        searches.is_eased |= plan.is_some();
        // The coach may also be first to find a solution, through one of the pushes from here.
        let first = coach.solution().filter(|_| questions.solution.is_none());
        questions.offer_pushes(questions.last(), plan.or(first));
        searches.coach.work += TURN;
        searches.coach.is_over = !has_more && first.is_none();
        self.coach = Some(coach);
    }

    /// Whether a try has yet to be measured against the solution, now that this has settled.
    fn has_to_rejoin(&self) -> bool {
        let (questions, searches) = (&self.questions, &self.searches);
        let all = |solution: &Moves| (solution.len(), questions.tries.len());
        let is_due = |solution| searches.rejoined != all(solution) && !questions.tries.is_empty();
        let is_settled = self.has_plan() && searches.optimizer.search.is_none();
        self.watch.is_some() && is_settled && questions.solution.as_ref().is_some_and(is_due)
    }

    /// Seeks a way back to the solution from the next try. A search's own way would be far longer.
    fn rejoin(&mut self) {
        let mut coach = self.briefed_coach();
        let (questions, (length, index)) = (&mut self.questions, &mut self.searches.rejoined);
        if let Some(solution) = &questions.solution {
            if core::mem::replace(length, solution.len()) != *length {
                *index = 0;
            }
            let (number, plan) = (
                questions.last() + 1 + *index,
                Push::of(&questions.here, solution),
            );
            if let Some(push) = questions.tries[*index].push
                && !questions.value_after(*index).is_final()
                && let Some(moves) =
                    rejoin(&questions.here, &questions.position(number), push, &plan)
                && let Some(level) = questions.level(number)
                && let Some(replay) = level
                    .replay(moves.iter().copied())
                    .ok()
                    .filter(|it| it.solved)
            {
                coach.learn(Some(
                    &[&[push], &Push::of(&level, &replay.moves)[..]].concat(),
                ));
                questions.offer_from(number, moves, false);
            }
            *index += 1;
        }
        self.coach = Some(coach);
    }

    fn prove(&mut self) {
        let options = self.options(Goal::Moves, 4);
        let (job, questions) = (&mut self.searches.prover, &mut self.questions);
        let parts = || {
            if is_provable(&questions.start) {
                3
            } else {
                LONG_SHOT
            }
        };
        let allowance = *self.proving.get_or_insert_with(|| self.patience / parts());
        if job.search.is_none() {
            job.search = questions.next_to_prove().and_then(|number| {
                let mut solver = Solver::new(&questions.level(number)?, &options);
                if let Some(moves) =
                    (questions.solution.as_ref()).filter(|_| number == questions.last())
                {
                    solver.offer(moves);
                }
                Some(Box::new((number, solver)))
            });
        }
        let Some((number, solver)) = job.search.as_deref_mut().filter(|_| job.work < allowance)
        else {
            return job.end();
        };
        job.work += TURN;
        let was = solver.solution().map(Moves::len);
        let (status, is_shortest) = (solver.step(TURN), solver.optimal().is_some());
        if let Some(moves) = (solver.solution()).filter(|it| is_shortest || Some(it.len()) != was) {
            questions.offer_from(*number, moves.directions().collect(), is_shortest);
        }
        match status {
            _ if is_shortest => job.search = None,
            Status::Running => {}
            _ => job.end(),
        }
    }

    /// Brings a new solution's length nearer to the true moves to go. A plan is left as it is.
    fn shorten_solution(&mut self) {
        let memory = self.options(Goal::Moves, 4).memory;
        let is_open = !self.searches.is_on_plan && !self.questions.value().is_final();
        let (job, questions) = (&mut self.searches.optimizer, &mut self.questions);
        if job.search.is_none() {
            let start = |moves: &Moves| {
                Optimizer::new(&questions.here, moves.directions(), Prefer::Moves, memory).ok()
            };
            let solution = questions.solution.as_ref().filter(|_| is_open);
            job.search = solution.and_then(start).map(Box::new);
        }
        job.work += TURN;
        if let Some(optimizer) = &mut job.search {
            if optimizer.step(TURN) && job.work < self.patience / 2 {
                return;
            }
            let is_shortest = optimizer.optimal().is_some_and(Goal::counts_moves_first);
            questions.offer(optimizer.solution().directions(), is_shortest);
        }
        job.end();
    }

    fn shorten_game(&mut self) -> u64 {
        let memory = self.options(Goal::Moves, 4).memory;
        let (job, questions) = (&mut self.searches.shortening, &mut self.questions);
        if job.search.is_none() {
            let (coach, known) = (self.coach.as_deref(), &self.known);
            job.search = Shortening::new(questions, coach, known, memory).map(Box::new);
        }
        let is_last = job.work >= self.patience / 2;
        let shortcuts = &mut self.searches.shortcuts;
        let step = |it: &mut Shortening| it.step(TURN, is_last, questions, shortcuts);
        let work = job.search.as_deref_mut().and_then(step);
        match work {
            Some(work) => job.work += work,
            None => job.end(),
        }
        work.unwrap_or(TURN)
    }
}
