//! A reader's way through a deadlock: the pushes that they try, and the cases that they watch.

use std::rc::Rc;

use sokoscope_core::deadlock::proof::{Push, TripCase, reading_ms};
use sokoscope_core::deadlock::{Detector, Verdict};
use sokoscope_core::level::{Cell, Direction, Level, Position};
use sokoscope_core::play::Router;
use sokoscope_worker::jobs::prove::{Replied, Replying, Told};
use yew::Reducible;

/// The pause before the example of a case that the reader has chosen, and so has read the name of.
const START_MS: u32 = 500;

/// A position on the reader's way.
#[derive(Clone, Debug, PartialEq)]
pub struct Station {
    /// The boxes that still matter, and the player.
    pub position: Position,
    /// The boxes that have been taken off the board.
    pub faded: Vec<Cell>,
    /// The push or the trip that led here.
    pub trip: Vec<Push>,
    /// Why it is dead, once that has been answered.
    pub verdict: Option<Verdict>,
    pub empty_goal: Option<Cell>,
    /// The pushes on offer.
    pub pushes: Vec<Push>,
    pub shut_off: Vec<Cell>,
}

/// Why a push needs no more pushes after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A rule shows it, or no push is left.
    Plain,
    /// It leads back to a position on the way here.
    Circle,
    /// It leads to a position whose pushes have all failed.
    Repeat,
}

/// What is on the board.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// The last station of the path.
    Choosing,
    /// The same, after this push has failed further on or has been accepted.
    Back(Push),
    /// The reader is to name the rule that refutes a push. The later rules fit too, and the last
    /// is one that they have named in vain.
    Asked(Station, Vec<Detector>, Option<Detector>),
    Failed(Station, Failure),
    /// A case, after so many pushes of its example.
    Showing(usize, usize),
}

#[derive(Clone, Debug)]
pub enum TourAction {
    Push(Push),
    Move(Direction),
    WalkTo(Cell),
    /// Takes the box on the first cell to the second.
    Drag(Cell, Cell),
    /// The answer to the [`question`](Tour::question) about this position.
    Hear(Position, Rc<Replied>),
    Name(Detector),
    /// Takes back the last push.
    Back,
    /// Grants that the line fails, and goes back to the start.
    Accept,
    Show(usize),
    /// Shows the next push of the example, or else the next case.
    Tick,
    /// Goes to the end of the example, or else to the next case.
    Next,
    Restart,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    pub level: Rc<Level>,
    pub told: Rc<Told>,
    /// Whether the reader must refute each push, and is shown no case.
    pub is_exercise: bool,
    /// From the start to the station whose pushes are on offer. It is never empty.
    pub path: Vec<Station>,
    pub moment: Moment,
    /// The pushes that have failed, each with the station from which it was made.
    failed: Vec<(Rc<Station>, Push)>,
    /// For each case, whether it has been watched to its end.
    watched: Vec<bool>,
}

impl Station {
    fn new(level: &Level, position: Position, faded: Vec<Cell>, trip: Vec<Push>) -> Self {
        let router = Router::new(level, &position);
        let pushes = router.pushes().into_iter();
        let pushes = pushes.map(|push| Push {
            from: push.from,
            direction: push.direction,
        });
        Self {
            pushes: pushes.collect(),
            shut_off: router.shut_off(),
            verdict: None,
            empty_goal: None,
            position,
            faded,
            trip,
        }
    }

    /// Fades the boxes that `verdict` does not blame.
    fn focused(&self, level: &Level, verdict: &Verdict, empty_goal: Option<Cell>) -> Self {
        let innocent = self
            .position
            .boxes()
            .filter(|cell| !verdict.boxes.contains(cell));
        let faded = self.faded.iter().copied().chain(innocent).collect();
        let position = Position::new(self.position.player(), verdict.boxes.iter().copied());
        Self {
            verdict: Some(verdict.clone()),
            empty_goal,
            ..Self::new(level, position, faded, self.trip.clone())
        }
    }

    /// Whether only a walk is between the two.
    fn is_like(&self, other: &Self) -> bool {
        self.shut_off == other.shut_off && self.position.boxes().eq(other.position.boxes())
    }
}

impl Tour {
    /// `told` is about the start of `level`.
    pub fn new(level: Rc<Level>, told: Rc<Told>, is_exercise: bool) -> Self {
        let start = Station::new(&level, level.start().clone(), Vec::new(), Vec::new());
        let account = &told.account;
        Self {
            path: vec![start.focused(&level, &account.verdict, account.empty_goal)],
            moment: Moment::Choosing,
            failed: Vec::new(),
            watched: vec![false; account.cases.len()],
            level,
            told,
            is_exercise,
        }
    }

    /// The station whose pushes are on offer.
    pub fn here(&self) -> &Station {
        &self.path[self.path.len() - 1]
    }

    pub fn cases(&self) -> &[TripCase] {
        &self.told.account.cases
    }

    /// Whether the board shows [`here`](Self::here).
    pub fn is_choosing(&self) -> bool {
        matches!(self.moment, Moment::Choosing | Moment::Back(_))
    }

    /// What a worker has yet to answer.
    pub fn question(&self) -> Option<Replying> {
        let here = self.here();
        here.verdict.is_none().then(|| Replying {
            level: self.level.clone(),
            proof: self.told.proof.clone(),
            position: Position::new(here.trip[here.trip.len() - 1].from, here.position.boxes()),
            empty_goal: here.empty_goal,
        })
    }

    pub fn has_failed(&self, station: &Station, push: Push) -> bool {
        (self.failed.iter()).any(|(from, failed)| *failed == push && from.is_like(station))
    }

    /// Whether every push from there has failed.
    pub fn is_refuted(&self, station: &Station) -> bool {
        station
            .pushes
            .iter()
            .all(|&push| self.has_failed(station, push))
    }

    /// Whether the case has been watched, or the pushes that it follows from have all failed.
    pub fn is_settled(&self, case: usize) -> bool {
        let (start, mut earlier) = (&self.path[0], self.cases()[..=case].iter());
        let has_failed = |first: &TripCase| {
            let mut own = start
                .pushes
                .iter()
                .filter(|push| first.movers.contains(&push.from));
            own.all(|&push| self.has_failed(start, push))
        };
        self.watched[case]
            || earlier
                .rfind(|case| case.depth == 0)
                .is_some_and(has_failed)
    }

    pub fn is_done(&self) -> bool {
        let cases = 0..self.cases().len();
        self.is_refuted(&self.path[0])
            || !self.is_exercise
                && !cases.is_empty()
                && cases.into_iter().all(|case| self.is_settled(case))
    }

    /// The time until the next [`Tick`](TourAction::Tick). An example runs to its end by itself.
    pub fn pause_ms(&self, is_playing: bool) -> Option<u32> {
        let Moment::Showing(case, made) = self.moment else {
            return is_playing.then(|| reading_ms(&self.told.account.verdict.why));
        };
        let case = &self.cases()[case];
        match made {
            _ if made == case.pushes.len() => is_playing.then(|| reading_ms(&case.why)),
            0 if is_playing => Some(reading_ms(&case.name)),
            0 => Some(START_MS),
            _ => Some(case.push_ms()),
        }
    }

    pub fn take(&mut self, action: TourAction) {
        match action {
            TourAction::Hear(position, replied) => {
                if self
                    .question()
                    .is_some_and(|asked| asked.position == position)
                {
                    self.hear(&replied);
                }
            }
            TourAction::Name(rule) => self.name(rule),
            TourAction::Push(push) => self.travel(vec![push]),
            TourAction::Restart => {
                *self = Self::new(self.level.clone(), self.told.clone(), self.is_exercise)
            }
            TourAction::Accept => self.accept(),
            TourAction::Show(case) => self.show(case, 0),
            TourAction::Tick => self.advance(1),
            TourAction::Next => self.advance(usize::MAX),
            _ if !self.is_choosing() => self.go_back(),
            TourAction::Back => {
                self.path.truncate((self.path.len() - 1).max(1));
                self.go_back();
            }
            TourAction::Move(direction) => {
                let from = self.here().position.player().step(direction);
                self.walk_to(from);
                self.travel(vec![Push { from, direction }]);
            }
            TourAction::WalkTo(cell) => self.walk_to(cell),
            TourAction::Drag(from, to) => self.drag(from, to),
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

    fn drag(&mut self, from: Cell, to: Cell) {
        let mut position = self.here().position.clone();
        let moves = Router::new(&self.level, &position).carry(from, to);
        let push = |direction| {
            let is_push = self.level.play(&mut position, direction)?.is_push;
            is_push.then(|| Push {
                from: position.player(),
                direction,
            })
        };
        let mut trip: Vec<Push> = moves.into_iter().flatten().filter_map(push).collect();
        if self.is_exercise {
            trip.truncate(1);
        }
        self.travel(trip);
    }

    /// Makes pushes of one box, if the first is on offer.
    fn travel(&mut self, trip: Vec<Push>) {
        let here = self.here();
        let is_early = self.is_exercise && here.verdict.is_none();
        if is_early || !trip.first().is_some_and(|push| here.pushes.contains(push)) {
            return;
        }
        let position = (trip.iter()).fold(here.position.clone(), |position, push| {
            push.after(&position)
        });
        let mut faded = here.faded.clone();
        faded.retain(|&cell| !position.has_box(cell));
        self.path.push(Station {
            empty_goal: here.empty_goal,
            ..Station::new(&self.level, position, faded, trip)
        });
        self.moment = Moment::Choosing;
    }

    fn hear(&mut self, Replied { reply, later_rules }: &Replied) {
        let Some(mut station) = self.path.pop() else {
            return;
        };
        let focused = station.focused(&self.level, &reply.verdict, reply.empty_goal);
        station.verdict = Some(reply.verdict.clone());
        if reply.verdict.kind != Detector::Search {
            match self.is_exercise && !self.has_failed(self.here(), station.trip[0]) {
                true => self.moment = Moment::Asked(station, later_rules.clone(), None),
                false => self.fail(station, Failure::Plain),
            }
        } else if focused.pushes.is_empty() {
            self.fail(station, Failure::Plain);
        } else if self.path.iter().any(|earlier| earlier.is_like(&focused)) {
            self.fail(station, Failure::Circle);
        } else if self.is_refuted(&focused) {
            self.fail(station, Failure::Repeat);
        } else {
            self.path.push(focused);
        }
    }

    fn name(&mut self, rule: Detector) {
        if let Moment::Asked(station, later, _) = self.moment.clone() {
            match station
                .verdict
                .as_ref()
                .is_some_and(|verdict| verdict.kind == rule)
            {
                true => self.fail(station, Failure::Plain),
                false => self.moment = Moment::Asked(station, later, Some(rule)),
            }
        }
    }

    fn fail(&mut self, station: Station, failure: Failure) {
        self.cross_out(&station.trip);
        self.moment = Moment::Failed(station, failure);
    }

    /// Records that a trip from here fails. A longer one says nothing of its first push.
    fn cross_out(&mut self, trip: &[Push]) {
        if let [push] = *trip {
            self.failed.push((Rc::new(self.here().clone()), push));
        }
    }

    fn accept(&mut self) {
        if let Some(push) = self.path.get(1).map(|station| station.trip[0]) {
            self.path.truncate(1);
            self.cross_out(&[push]);
            self.moment = Moment::Back(push);
        }
    }

    /// Takes back what is on show, and then each push after which none is left to try.
    fn go_back(&mut self) {
        self.moment = Moment::Choosing;
        while self.path.len() > 1
            && self.is_refuted(self.here())
            && let Some(station) = self.path.pop()
        {
            self.cross_out(&station.trip);
            if let [push] = station.trip[..] {
                self.moment = Moment::Back(push);
            }
        }
    }

    fn show(&mut self, case: usize, made: usize) {
        self.path.truncate(1);
        self.moment = Moment::Choosing;
        if let Some(length) = self.cases().get(case).map(|case| case.pushes.len()) {
            self.watched[case] |= made >= length;
            self.moment = Moment::Showing(case, made.min(length));
        }
    }

    fn advance(&mut self, pushes: usize) {
        match self.moment {
            Moment::Showing(case, made) if made < self.cases()[case].pushes.len() => {
                self.show(case, made.saturating_add(pushes))
            }
            Moment::Showing(case, _) => self.show(case + 1, 0),
            _ => {
                let open = (0..self.cases().len()).find(|&case| !self.is_settled(case));
                self.show(open.unwrap_or(0), 0);
            }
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
