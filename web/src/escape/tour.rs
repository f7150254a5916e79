//! A reader's way through a proof: where they are, and which pushes they have ticked off.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::BTreeSet;
use std::rc::Rc;

use sokoscope_core::deadlock::Detector;
use sokoscope_core::deadlock::proof::{Case, Proof, Step};
use sokoscope_core::level::{Cell, Direction, Level, Position};
use sokoscope_core::play::Router;
use yew::Reducible;

/// A case of a proof: the index of its step, and its own index there.
pub type CaseId = (usize, usize);

/// A position on the way, and the step that covers it.
#[derive(Clone, Debug, PartialEq)]
pub struct Station {
    pub step: usize,
    /// The boxes that still matter, and the player.
    pub position: Position,
    /// The boxes that have been taken off the board.
    pub faded: Vec<Cell>,
    /// The reader's push that led here, and then the pushes that were forced.
    pub pushes: Vec<CaseId>,
}

/// Why a push needs no more pushes after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Its step shows it by a rule, or allows no push.
    Plain,
    /// It leads back to a step on the way here.
    Circle,
    /// It leads to a step whose pushes are all ticked off.
    Repeat,
}

/// What has just happened.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// The reader has come to the last station of the path, or is back there.
    Choosing,
    /// The reader is to name the rule that refutes a push, and has perhaps named a wrong one.
    Asked(Station, Option<Detector>),
    /// A push has failed, and so have these others in the same way.
    Failed(Station, Failure, Vec<CaseId>),
    /// Every push after this one has failed, which has brought the reader back.
    Refuted(CaseId, Vec<CaseId>),
}

#[derive(Clone, Copy, Debug)]
pub enum TourAction {
    /// Makes the push of this case of the present step.
    Push(usize),
    Move(Direction),
    WalkTo(Cell),
    /// Pushes the box on the first cell towards the second.
    Drag(Cell, Cell),
    Name(Detector),
    /// Takes back the last push.
    Back,
    /// Does what a reader in a hurry would.
    Next,
    Restart,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    pub level: Rc<Level>,
    pub proof: Rc<Proof>,
    /// Whether the reader must refute each push, so that none is told along with another.
    pub is_exercise: bool,
    /// From the start to the step whose pushes are on offer. It is never empty.
    pub path: Vec<Station>,
    pub moment: Moment,
    pub ticked: BTreeSet<CaseId>,
}

impl Station {
    /// Fades the boxes that its step does not need.
    fn focused(mut self, step: &Step) -> Self {
        let innocent = self
            .position
            .boxes()
            .filter(|cell| !step.boxes.contains(cell));
        self.faded.extend(innocent);
        self.position = Position::new(self.position.player(), step.boxes.iter().copied());
        self
    }
}

impl Tour {
    /// `proof` is about the start of `level`.
    pub fn new(level: Rc<Level>, proof: Rc<Proof>, is_exercise: bool) -> Self {
        let start = Station {
            step: 0,
            position: level.start().clone(),
            faded: Vec::new(),
            pushes: Vec::new(),
        };
        Self {
            path: vec![start.focused(&proof.steps[0])],
            moment: Moment::Choosing,
            ticked: BTreeSet::new(),
            level,
            proof,
            is_exercise,
        }
    }

    /// The station whose pushes are on offer.
    pub fn here(&self) -> &Station {
        &self.path[self.path.len() - 1]
    }

    /// The position after a push, while that is on the board.
    pub fn outcome(&self) -> Option<&Station> {
        match &self.moment {
            Moment::Asked(station, _) | Moment::Failed(station, ..) => Some(station),
            _ => None,
        }
    }

    pub fn step(&self, station: &Station) -> &Step {
        &self.proof.steps[station.step]
    }

    pub fn case(&self, (step, case): CaseId) -> Case {
        self.proof.steps[step].cases[case]
    }

    pub fn cases(&self, step: usize) -> impl Iterator<Item = CaseId> + use<> {
        (0..self.proof.steps[step].cases.len()).map(move |case| (step, case))
    }

    /// The first push of `step` that is not ticked off.
    pub fn first_open(&self, step: usize) -> Option<CaseId> {
        self.cases(step).find(|id| !self.ticked.contains(id))
    }

    pub fn is_done(&self) -> bool {
        self.first_open(0).is_none()
    }

    pub fn take(&mut self, action: TourAction) {
        let is_after_push = self.outcome().is_some();
        match action {
            TourAction::Push(case) => self.push(case),
            TourAction::Name(rule) => self.name(rule),
            TourAction::Restart => {
                *self = Self::new(self.level.clone(), self.proof.clone(), self.is_exercise)
            }
            _ if is_after_push => self.go_back(),
            TourAction::Back => {
                self.path.truncate((self.path.len() - 1).max(1));
                self.go_back();
            }
            TourAction::Next => self
                .first_open(self.here().step)
                .into_iter()
                .for_each(|(_, case)| self.push(case)),
            TourAction::Move(way) => {
                let ahead = self.here().position.player().step(way);
                self.walk_to(ahead);
                self.push_box(ahead, way);
            }
            TourAction::WalkTo(cell) => self.walk_to(cell),
            TourAction::Drag(from, to) => {
                let way = match (to.row.cmp(&from.row), to.column.cmp(&from.column)) {
                    (Equal, Less) => Direction::Left,
                    (Equal, Greater) => Direction::Right,
                    (Less, Equal) => Direction::Up,
                    (Greater, Equal) => Direction::Down,
                    _ => return,
                };
                self.push_box(from, way);
            }
        }
    }

    fn walk_to(&mut self, cell: Cell) {
        if let Some(here) = self.path.last_mut()
            && Router::new(&self.level, &here.position)
                .walk(cell)
                .is_some()
        {
            here.position = Position::new(cell, here.position.boxes());
        }
    }

    fn push_box(&mut self, from: Cell, way: Direction) {
        let cases = &self.step(self.here()).cases;
        if let Some(case) = cases
            .iter()
            .position(|case| (case.from, case.push) == (from, way))
        {
            self.push(case);
        }
    }

    /// Makes a push, and then each that is the only one left.
    fn push(&mut self, mut case: usize) {
        let mut station = Station {
            pushes: Vec::new(),
            ..self.here().clone()
        };
        // A click may have been meant for the step before.
        while let Some(&Case {
            from, push, step, ..
        }) = self.step(&station).cases.get(case)
        {
            let moved = |cell: Cell| if cell == from { from.step(push) } else { cell };
            station.position = Position::new(from, station.position.boxes().map(moved));
            station.faded.retain(|&cell| cell != from.step(push));
            station.pushes.push((station.step, case));
            station.step = step;

            let next = &self.proof.steps[step];
            let way = self.path.iter().chain([&station]);
            let is_circle = way
                .flat_map(|station| &station.pushes)
                .any(|&(earlier, _)| earlier == step);
            if next.rule.is_some() && self.is_exercise && !self.ticked.contains(&station.pushes[0])
            {
                return self.moment = Moment::Asked(station, None);
            } else if next.cases.is_empty() {
                return self.fail(station, Failure::Plain);
            } else if is_circle {
                return self.fail(station, Failure::Circle);
            } else if self.first_open(step).is_none() {
                return self.fail(station, Failure::Repeat);
            }
            station = station.focused(next);
            if next.cases.len() > 1 || self.is_exercise {
                self.path.push(station);
                return self.moment = Moment::Choosing;
            }
            case = 0;
        }
    }

    fn name(&mut self, rule: Detector) {
        if let Moment::Asked(station, _) = self.moment.clone() {
            match self.step(&station).rule == Some(rule) {
                true => self.fail(station, Failure::Plain),
                false => self.moment = Moment::Asked(station, Some(rule)),
            }
        }
    }

    fn fail(&mut self, station: Station, failure: Failure) {
        let alike = self.tick(&station.pushes);
        self.moment = Moment::Failed(station, failure, alike);
    }

    /// Ticks off a run of pushes, and the others that fail as its first does. Returns those.
    fn tick(&mut self, pushes: &[CaseId]) -> Vec<CaseId> {
        self.ticked.extend(pushes);
        let reason = |id| {
            let step = self.case(id).step;
            self.proof.steps[step].rule.ok_or(step)
        };
        let others = self
            .cases(pushes[0].0)
            .filter(|id| !self.is_exercise && !self.ticked.contains(id));
        let alike: Vec<CaseId> = others
            .filter(|&id| reason(id) == reason(pushes[0]))
            .collect();
        self.ticked.extend(&alike);
        alike
    }

    /// Takes back the push on show, and then each after which no push is left to try.
    fn go_back(&mut self) {
        self.moment = Moment::Choosing;
        while self.path.len() > 1
            && self.first_open(self.here().step).is_none()
            && let Some(station) = self.path.pop()
        {
            self.moment = Moment::Refuted(station.pushes[0], self.tick(&station.pushes));
        }
    }
}

impl Reducible for Tour {
    type Action = TourAction;

    fn reduce(self: Rc<Self>, action: TourAction) -> Rc<Self> {
        let mut tour = Rc::unwrap_or_clone(self);
        tour.take(action);
        Rc::new(tour)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use sokoscope_core::deadlock::proof::Prover;

    use super::*;

    pub const DOORS: &str = "########|#*    .#|# .@.$ #|##$#$###|#     ##|########";
    /// Boxes that can be pushed to and fro.
    const ROOMY: &str = "#######|#  @  #|# .$. #|##$# ##|#     #|#*#####|###";
    /// After one of its pushes there is only one.
    const FORCED: &str = "#######|####@ #|#.    #|# #   #|#$$ $.#|#. # ##|#######";

    pub fn tour(rows: &str, is_exercise: bool) -> Tour {
        let level = Level::from_rows(rows.split('|')).unwrap();
        let mut prover = Prover::by_cases(&level, 1 << 26);
        prover.step(u64::MAX);
        Tour::new(
            Rc::new(level),
            Rc::new(prover.finish().unwrap()),
            is_exercise,
        )
    }

    #[test]
    fn pushes_that_fail_alike_are_ticked_off_together() {
        let mut tour = tour(DOORS, false);
        assert_eq!(tour.here().faded, [Cell::new(1, 1), Cell::new(2, 5)]);
        tour.take(TourAction::Move(Direction::Left));
        assert!(!tour.is_done());
        tour.take(TourAction::Move(Direction::Down));
        assert!(
            matches!(&tour.moment, Moment::Failed(_, Failure::Plain, alike) if alike[..] == [(0, 1)])
        );
        assert!(tour.is_done());
    }

    #[test]
    fn an_exercise_wants_the_rule_for_each_push() {
        let mut tour = tour(DOORS, true);
        for case in 0..2 {
            tour.take(TourAction::Push(case));
            tour.take(TourAction::Name(Detector::Freeze));
            assert!(matches!(tour.moment, Moment::Asked(_, Some(_))) && !tour.is_done());
            tour.take(TourAction::Name(Detector::DeadSquare));
        }
        assert!(tour.is_done());
    }

    #[test]
    fn however_the_reader_wanders_the_end_means_that_every_push_has_failed() {
        let mut forced_runs = 0;
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut tour = tour([ROOMY, FORCED][seed as usize % 2], false);
            while !tour.is_done() {
                let way = Direction::ALL[random.usize(..4)];
                let actions = [
                    TourAction::Push(random.usize(..6)),
                    TourAction::Move(way),
                    TourAction::Back,
                    TourAction::Next,
                ];
                tour.take(actions[random.usize(..4)]);
                let station = tour.outcome().unwrap_or(tour.here());
                assert!(
                    tour.step(station)
                        .boxes
                        .iter()
                        .all(|&cell| station.position.has_box(cell))
                );
                forced_runs += usize::from(station.pushes.len() > 1);
            }
            assert!((0..tour.proof.steps.len()).all(|step| tour.first_open(step).is_none()));
        }
        assert!(forced_runs > 0);
    }
}
