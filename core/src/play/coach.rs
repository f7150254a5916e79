//! Finds out, a little at a time, where a game stands and where it was lost.

use alloc::{collections::BTreeSet, vec::Vec};
use core::ops::Range;

use super::Push;
use super::easing::Easing;
use super::explanation::Explanation;
use super::facts::{Evidence, Facts, Fate, shared};
use crate::deadlock::{Detector, DetectorSet, Judge, Verdict};
use crate::level::{Level, Position};
use crate::solve::{Options, Solver, Status};
use crate::tablebase::{Entry, Tablebase};

/// The work that a search gets in each round. Every open question has its turn before any gets
/// more, so that one hard position does not hold up the easy ones.
const ROUNDS: [u64; 3] = [2_000_000, 20_000_000, 200_000_000];
/// From this round on, the bounds of a review are as good as they will soon get.
const PATIENT_ROUND: usize = 2;
/// About how many pushes can be replayed in the time of one verdict.
const PUSHES_A_VERDICT: usize = 256;

/// Where a game went wrong, in pushes made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Review {
    /// The last position that is proved solvable.
    pub safe_until: Option<usize>,
    /// The first position that is proved dead.
    pub dead_from: Option<usize>,
    /// The first position that a detector proves dead.
    pub detected: Option<usize>,
    /// Whether waiting is unlikely to move the first two.
    pub is_settled: bool,
}

impl Review {
    /// The first position that is not proved solvable.
    pub fn first_doubt(&self) -> usize {
        self.safe_until.map_or(0, |safe| safe + 1)
    }
}

/// A search from the position after some pushes.
struct Probe {
    pushes: Vec<Push>,
    level: Level,
    solver: Solver,
    work_left: u64,
}

/// Watches one game. Tell it the line and the place on it, step it, and read what it has proved.
/// The search of the position on show is left to its owner.
pub struct Coach {
    level: Level,
    options: Options,
    /// Made when it is first asked.
    judge: Option<Judge>,
    facts: Facts,
    line: Vec<Push>,
    /// How many pushes of the line lead to the position on show.
    made: usize,
    /// The pushes from there that are asked about, and how many of them the detectors have seen.
    choices: Vec<Push>,
    choices_judged: usize,
    /// How many positions of the line, the start included, the detectors have seen.
    judged: usize,
    round: usize,
    /// The positions searched in vain in this round.
    tried: Vec<Vec<Push>>,
    probe: Option<Probe>,
    wants_plan: bool,
    /// The solution that gives the hints, from the start. It changes only once the game has left
    /// it, so hints never go round in circles.
    plan: Vec<Push>,
    easing: Option<Easing>,
    wants_account: bool,
    /// Of the last dead position that was on show.
    explanation: Option<Explanation>,
}

impl Coach {
    /// A coach whose searches use `options`.
    pub fn new(level: &Level, options: Options) -> Self {
        Self {
            level: level.clone(),
            judge: None,
            options,
            facts: Facts::default(),
            line: Vec::new(),
            made: 0,
            choices: Vec::new(),
            choices_judged: 0,
            judged: 0,
            round: 0,
            tried: Vec::new(),
            probe: None,
            wants_plan: false,
            plan: Vec::new(),
            easing: None,
            wants_account: false,
            explanation: None,
        }
    }

    /// Turns to another line of legal pushes, at its start. What is proved is kept.
    pub fn follow(&mut self, line: Vec<Push>) {
        self.judged = self.judged.min(shared(&self.line, &line) + 1);
        if self.level.is_solved(&self.after(&line)) {
            self.add_fact(line.clone(), Some(&[]));
        }
        self.line = line;
        self.look(0, Vec::new());
    }

    /// Sets the bytes that each search from now on may use.
    pub fn set_memory(&mut self, memory: usize) {
        self.options.memory = memory;
    }

    /// Turns to the position after `made` pushes, and to these pushes from there.
    pub fn look(&mut self, made: usize, choices: Vec<Push>) {
        (self.made, self.choices) = (made.min(self.line.len()), choices);
        (self.choices_judged, self.round, self.probe) = (0, 0, None);
        (self.wants_plan, self.easing) = (false, None);
        self.tried.clear();
    }

    /// Takes the pushes that solve the position on show, or that none do.
    pub fn learn(&mut self, rest: Option<&[Push]>) {
        self.add_fact(self.here().to_vec(), rest);
    }

    fn add_fact(&mut self, pushes: Vec<Push>, rest: Option<&[Push]>) {
        let known = self.facts.rest_after(&pushes);
        match rest {
            Some(rest) if known.is_some_and(|known| known.len() <= rest.len()) => {}
            Some(rest) => (self.facts).add([&pushes, rest].concat(), Evidence::Solution),
            None if self.facts.fate(&pushes) != Fate::Unknown => {}
            None => self.facts.add(pushes, Evidence::Dead(None)),
        }
    }

    /// The fewest pushes that are known to solve the position on show.
    pub fn solution(&self) -> Option<&[Push]> {
        self.solution_after(self.made)
    }

    /// The same for the position after `made` pushes of the line.
    pub fn solution_after(&self, made: usize) -> Option<&[Push]> {
        self.facts.rest_after(&self.line[..made])
    }

    /// The same for the position after `push` from the one on show.
    pub fn solution_with(&self, push: Push) -> Option<&[Push]> {
        self.facts.rest_after(&self.then(push))
    }

    /// The pushes that the hints follow from the position on show.
    pub fn plan(&self) -> Option<&[Push]> {
        let rest = self.plan.strip_prefix(self.here());
        rest.filter(|rest| !rest.is_empty())
    }

    /// Asks for a [`plan`](Self::plan) from the position on show.
    pub fn want_plan(&mut self) {
        self.wants_plan = true;
    }

    /// From now on, the [`fate`](Self::fate) of a dead position comes to have the guilty boxes and
    /// the sentence of its proof.
    pub fn want_account(&mut self) {
        self.wants_account = true;
    }

    /// Does about `work` units of work, and tells whether there is more to try. What `tablebase`
    /// knows is not searched for.
    pub fn step(&mut self, work: u64, tablebase: Option<&Tablebase>) -> bool {
        let has_more = self.judge(work, tablebase);
        self.explain(work) || has_more
    }

    /// Works on the account of the position on show, and tells whether there was any such work.
    fn explain(&mut self, work: u64) -> bool {
        let here = &self.line[..self.made];
        self.explanation.take_if(|it| it.pushes != here);
        if self.explanation.is_none()
            && self.wants_account
            && matches!(self.fate(), Fate::Dead(_))
            && let Ok(level) = self.level.with_position(&self.after(self.here()))
        {
            let kind = self
                .verdict(level.start())
                .map_or(Detector::Search, |it| it.kind);
            self.explanation = Some(Explanation::new(
                self.here().to_vec(),
                &level,
                kind,
                &self.options,
            ));
        }
        self.explanation.as_mut().is_some_and(|it| it.step(work))
    }

    fn judge(&mut self, work: u64, tablebase: Option<&Tablebase>) -> bool {
        if let Some(mut easing) = self.easing.take().or_else(|| self.start_easing()) {
            match easing.step(work) {
                Some(rest) => {
                    self.plan = [self.here(), &rest].concat();
                    self.facts.add(self.plan.clone(), Evidence::Solution);
                    self.wants_plan = false;
                }
                None => self.easing = Some(easing),
            }
        } else if let Some(probe) = self.probe.take() {
            self.probe = self.search(probe, work);
        } else if let Some(stretch) = self.unjudged() {
            self.judge_line(stretch);
        } else if let Some(&push) = self.choices.get(self.choices_judged) {
            self.choices_judged += 1;
            let pushes = self.then(push);
            if let Some(verdict) = self.verdict(&self.after(&pushes)) {
                self.facts.add(pushes, Evidence::Dead(Some(verdict)));
            }
        } else if self.round == ROUNDS.len() {
            return false;
        } else if let Some(pushes) = self.next_to_search() {
            let Ok(level) = self.level.with_position(&self.after(&pushes)) else {
                return false;
            };
            if let Some(rest) = tablebase.and_then(|tablebase| look_up(tablebase, &level)) {
                self.add_fact(pushes, rest.as_deref());
                return true;
            }
            let solver = Solver::new(&level, &self.options);
            self.probe = Some(Probe {
                pushes,
                level,
                solver,
                work_left: ROUNDS[self.round],
            });
        } else {
            self.round += 1;
            self.tried.clear();
        }
        true
    }

    /// The fate of the position on show.
    pub fn fate(&self) -> Fate {
        let explanation = self
            .explanation
            .as_ref()
            .filter(|it| it.pushes == self.here());
        match explanation.and_then(|it| it.verdict.clone()) {
            Some(verdict) => Fate::Dead(Some(verdict)),
            None => self.facts.fate(self.here()),
        }
    }

    /// The fate of each push from the position on show, if those were asked about.
    pub fn choices(&self) -> impl Iterator<Item = (Push, Fate)> {
        self.choices
            .iter()
            .map(|&push| (push, self.facts.fate(&self.then(push))))
    }

    /// What is proved of the whole line.
    pub fn review(&self) -> Review {
        let deaths = || self.facts.deaths(&self.line);
        let mut review = Review {
            safe_until: self.facts.safe_until(&self.line),
            dead_from: deaths().map(|(made, _)| made).min(),
            detected: deaths()
                .filter_map(|(made, verdict)| verdict.and(Some(made)))
                .min(),
            is_settled: self.round >= PATIENT_ROUND,
        };
        review.is_settled |= review.dead_from == Some(review.first_doubt());
        review
    }

    fn start_easing(&self) -> Option<Easing> {
        (self.wants_plan && self.plan().is_none()).then_some(())?;
        let rest = self.solution()?;
        let level = self.level.with_position(&self.after(self.here())).ok()?;
        Easing::new(level, rest, self.options.memory)
    }

    fn verdict(&mut self, position: &Position) -> Option<Verdict> {
        let patterns = &self.options.patterns;
        let judge = || Judge::new(&self.level, DetectorSet::ALL, patterns.clone());
        self.judge.get_or_insert_with(judge).verdict(position)
    }

    fn here(&self) -> &[Push] {
        &self.line[..self.made]
    }

    fn then(&self, push: Push) -> Vec<Push> {
        [self.here(), &[push]].concat()
    }

    fn after(&self, pushes: &[Push]) -> Position {
        advance(self.level.start(), pushes)
    }

    /// The part of the line, between its last safe position and its first verdict, that the
    /// detectors have not seen.
    fn unjudged(&self) -> Option<Range<usize>> {
        let review = self.review();
        let stretch =
            self.judged.max(review.first_doubt())..review.detected.unwrap_or(self.line.len() + 1);
        (!stretch.is_empty()).then_some(stretch)
    }

    /// Judges the start of `stretch`: the more of it, the longer it took to replay the way there.
    fn judge_line(&mut self, stretch: Range<usize>) {
        let mut position = self.after(&self.line[..stretch.start]);
        for made in stretch.clone().take(1 + stretch.start / PUSHES_A_VERDICT) {
            self.judged = made + 1;
            if let Some(verdict) = self.verdict(&position) {
                return self
                    .facts
                    .add(self.line[..made].to_vec(), Evidence::Dead(Some(verdict)));
            }
            position = advance(&position, self.line.get(made..=made).unwrap_or_default());
        }
    }

    /// The choices, then the place where the line was lost.
    fn next_to_search(&self) -> Option<Vec<Push>> {
        let choices = self.choices.iter().map(|&push| self.then(push));
        let on_line = self.bisect().map(|made| self.line[..made].to_vec());
        choices.chain(on_line).find(|pushes| {
            !(self.tried.contains(pushes) || pushes == self.here())
                && self.facts.fate(pushes) == Fate::Unknown
        })
    }

    /// Halves the unknown stretch of the line. Where a search in it failed, that leaves a part
    /// next to the safe end and a part next to the dead end.
    fn bisect(&self) -> impl Iterator<Item = usize> {
        let review = self.review();
        let first = review.first_doubt();
        let end = review.dead_from.unwrap_or(self.line.len() + 1);
        let failed = self
            .tried
            .iter()
            .filter(|pushes| self.line.starts_with(pushes));
        let failed = failed
            .map(Vec::len)
            .filter(move |made| (first..end).contains(made));
        let early = first..failed.clone().min().unwrap_or(end);
        let late = failed.max().map_or(first, |made| made + 1)..end;
        let parts = [early, late].into_iter().filter(|part| !part.is_empty());
        parts.map(|part| part.start.midpoint(part.end - 1))
    }

    /// Steps a probe, and returns it if it has more to do.
    fn search(&mut self, mut probe: Probe, work: u64) -> Option<Probe> {
        probe.work_left = probe.work_left.saturating_sub(work);
        let status = probe.solver.step(work);
        match (status, probe.solver.solution()) {
            (_, Some(rest)) => self.add_fact(probe.pushes, Some(&Push::of(&probe.level, rest))),
            (Status::Unsolvable, _) => self.add_fact(probe.pushes, None),
            (Status::Running, _) if probe.work_left > 0 => return Some(probe),
            _ => self.tried.push(probe.pushes),
        }
        None
    }
}

/// If `tablebase` knows the start of `level`, the pushes that solve it or that none do.
fn look_up(tablebase: &Tablebase, level: &Level) -> Option<Option<Vec<Push>>> {
    if tablebase.look_up(level.start()) == Entry::Dead {
        return Some(None);
    }
    let replay = level.replay(tablebase.solution(level.start())?).ok()?;
    Some(Some(Push::of(level, &replay.moves)))
}

/// `position` after `pushes`.
fn advance(position: &Position, pushes: &[Push]) -> Position {
    let mut boxes = BTreeSet::new();
    boxes.extend(position.boxes());
    for push in pushes {
        boxes.remove(&push.from);
        boxes.insert(push.to());
    }
    Position::new(
        pushes.last().map_or(position.player(), |push| push.from),
        boxes,
    )
}
