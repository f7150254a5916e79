//! The positions that an analysis is about, what is proved of each, and what follows from that.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::{Analysis, Loss, Steps, Value, Verdict};
use crate::level::{Direction, Level, Move, Moves, Position};
use crate::play::{Coach, Fate, Push, Router};
use crate::tablebase::Tablebase;

/// The positions are numbered: first those of the game from its start, of which the last is *here*,
/// and then those after each of the *tries* from here.
pub(super) struct Questions {
    /// The level at the start of the game, and here.
    pub(super) start: Level,
    pub(super) here: Level,
    pub(super) game: Moves,
    pub(super) has_review: bool,
    pub(super) tries: Vec<Try>,
    values: Vec<Value>,
    /// The best solutions known from earlier positions of the game.
    rests: BTreeMap<usize, Vec<Direction>>,
    /// From here.
    pub(super) solution: Option<Moves>,
    /// The first position that the tablebase has not answered, and its number.
    unread: (Position, usize),
}

/// A step, or a walk and the push that it leads to.
pub(super) struct Try {
    pub(super) moves: Vec<Move>,
    pub(super) push: Option<Push>,
    /// The fewest moves that are known to win after it.
    pub(super) to_go: Option<usize>,
}

/// What is tried from here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tries {
    None,
    Steps,
    Pushes,
}

impl Tries {
    fn on(self, here: &Level) -> Vec<Try> {
        let ways: Vec<Vec<Direction>> = match self {
            Self::None => Vec::new(),
            Self::Steps => Direction::ALL.map(|way| vec![way]).into(),
            Self::Pushes => {
                let router = Router::new(here, here.start());
                let pushes = router.pushes().into_iter();
                pushes.filter_map(|push| router.approach(push)).collect()
            }
        };
        let legal = ways.into_iter().filter_map(|way| here.replay(way).ok());
        let tries = legal.map(|replay| Try {
            push: Push::of(here, &replay.moves).pop(),
            moves: replay.moves.as_slice().into(),
            to_go: None,
        });
        tries.collect()
    }
}

impl Questions {
    /// `game` leads from `start` to `here`.
    pub(super) fn new(start: Level, game: Option<Moves>, here: Level, tries: Tries) -> Self {
        let (tries, has_review) = (tries.on(&here), game.is_some());
        let game = game.unwrap_or_default();
        let mut questions = Self {
            values: vec![Value::default(); game.len() + 1 + tries.len()],
            rests: BTreeMap::new(),
            unread: (start.start().clone(), 0),
            solution: None,
            start,
            here,
            game,
            has_review,
            tries,
        };
        questions.offer([], true);
        questions
    }

    /// The number of the position here.
    pub(super) fn last(&self) -> usize {
        self.game.len()
    }

    pub(super) fn value(&self) -> Value {
        self.values[self.last()]
    }

    pub(super) fn game_values(&self) -> &[Value] {
        &self.values[..=self.last()]
    }

    pub(super) fn has_unknown_verdict(&self) -> bool {
        // What is unknown in the game lies in one stretch, after the solvable positions.
        let game = self.game_values();
        let solvable = game.partition_point(|value| value.verdict == Verdict::Solvable);
        let mut values = game
            .get(solvable)
            .into_iter()
            .chain(&self.values[game.len()..]);
        values.any(|value| value.verdict == Verdict::Unknown)
    }

    /// The value after the try of this index.
    pub(super) fn value_after(&self, index: usize) -> Value {
        self.values[self.last() + 1 + index]
    }

    /// The last position of the game that is proved solvable, and the first that is proved dead.
    pub(super) fn turning_point(&self) -> (Option<usize>, Option<usize>) {
        let game = self.game_values();
        let solvable = game.partition_point(|value| value.verdict == Verdict::Solvable);
        let alive = game.partition_point(|value| value.verdict != Verdict::Dead);
        (
            solvable.checked_sub(1),
            (alive < game.len()).then_some(alive),
        )
    }

    pub(super) fn position(&self, number: usize) -> Position {
        let (mut position, moves) = match number.checked_sub(self.last() + 1) {
            Some(index) => (self.here.start().clone(), &self.tries[index].moves[..]),
            None => (self.start.start().clone(), &self.game.as_slice()[..number]),
        };
        moves.iter().for_each(|&step| position.apply(step));
        position
    }

    /// The level that starts at position `number`.
    pub(super) fn level(&self, number: usize) -> Option<Level> {
        self.start.with_position(&self.position(number)).ok()
    }

    /// The solution that is kept for the game's position `number`.
    pub(super) fn rest(&self, number: usize) -> Option<Vec<Direction>> {
        match number == self.last() {
            true => Some(self.solution.as_ref()?.directions().collect()),
            false => self.rests.get(&number).cloned(),
        }
    }

    /// Takes a solution from position `number`.
    pub(super) fn offer_from(&mut self, number: usize, moves: Vec<Direction>, is_shortest: bool) {
        if is_shortest && number != self.last() {
            self.learn(number, Value::exactly(moves.len()));
        }
        if number < self.last() {
            self.learn(number, Value::of(Verdict::Solvable));
            if (self.rests.get(&number)).is_none_or(|old| moves.len() < old.len()) {
                self.rests.insert(number, moves);
            }
        } else if let Some(index) = number.checked_sub(self.last() + 1) {
            let tried = self.tries[index].moves.iter().map(|step| step.direction);
            self.offer(tried.chain(moves).collect::<Vec<_>>(), false);
        } else {
            self.offer(moves, is_shortest);
        }
    }

    /// Replays `moves` from here, and tells whether they are a solution. The shorter one is kept.
    pub(super) fn offer(
        &mut self,
        moves: impl IntoIterator<Item = Direction>,
        is_shortest: bool,
    ) -> bool {
        let Some(replay) = self.here.replay(moves).ok().filter(|replay| replay.solved) else {
            return false;
        };
        let (moves, last) = (replay.moves, self.last());
        let value = |moves| match is_shortest {
            true => Value::exactly(moves),
            false => Value::of(Verdict::Solvable),
        };
        self.learn(last, value(moves.len()));
        // Two ways to the same first push end in the same position.
        let walk = moves
            .as_slice()
            .iter()
            .take_while(|step| !step.is_push)
            .count();
        let push = Push::of(&self.here, &moves).first().copied();
        for index in 0..self.tries.len() {
            let tried = &mut self.tries[index];
            let to_go = match tried.push {
                Some(_) if tried.push == push => moves.len() - walk - 1,
                None if moves.as_slice().starts_with(&tried.moves) => moves.len() - 1,
                _ => continue,
            };
            tried.to_go = Some(to_go.min(tried.to_go.unwrap_or(to_go)));
            self.learn(last + 1 + index, value(to_go));
        }
        if (self.solution.as_ref()).is_none_or(|old| moves.len() < old.len()) {
            self.solution = Some(moves);
        }
        true
    }

    /// Takes what is proved of position `number`. Whatever leads to a solvable position is
    /// solvable, whatever follows a dead one is dead, and a step without a push changes neither.
    pub(super) fn learn(&mut self, number: usize, value: Value) {
        let (last, verdict) = (self.last(), value.verdict);
        let was = self.values[number];
        if verdict == Verdict::Unknown || was.is_final() {
            return;
        }
        self.values[number] = value;
        if was.verdict == verdict || number > last {
            return;
        }
        let is_open = |value: &Value| value.verdict == Verdict::Unknown;
        let goes_on = |step: &Move, verdict| !step.is_push || value.verdict == verdict;
        let (game, values) = (self.game.as_slice(), &mut self.values);
        let earlier = (0..number).rev();
        let earlier = earlier.take_while(|&at| goes_on(&game[at], Verdict::Solvable));
        let later = (number + 1..=last).take_while(|&at| goes_on(&game[at - 1], Verdict::Dead));
        let earlier = earlier.take_while(|&at| is_open(&values[at])).count();
        let later = later.take_while(|&at| is_open(&values[at])).count();
        values[number - earlier..=number + later].fill(Value::of(verdict));
        values[number] = value;
        if number + later == last {
            for (tried, after) in self.tries.iter().zip(&mut values[last + 1..]) {
                if (tried.push.is_none() || verdict == Verdict::Dead) && is_open(after) {
                    after.verdict = verdict;
                }
            }
        }
    }

    /// Whether the tablebase has answered everything.
    pub(super) fn is_read(&self) -> bool {
        self.unread.1 == self.values.len()
    }

    /// Looks up at most `count` positions, and tells how many. It waits at one that the tablebase
    /// does not know yet.
    pub(super) fn read(&mut self, tablebase: &Tablebase, count: usize) -> usize {
        let (last, first) = (self.last(), self.unread.1);
        for number in (first..self.values.len()).take(count) {
            if !self.values[number].is_final() {
                let value = Value::of_entry(tablebase.look_up(&self.unread.0));
                if !value.is_final() {
                    break;
                }
                self.learn(number, value);
            }
            let position = &mut self.unread.0;
            if let Some(index) = number.checked_sub(last + 1) {
                (self.tries[index].moves.iter().rev()).for_each(|&step| position.undo(step));
            }
            let next = self.game.as_slice().get(number..=number);
            let next = next.or_else(|| Some(&self.tries.get(number - last)?.moves));
            (next.into_iter().flatten()).for_each(|&step| position.apply(step));
            self.unread.1 += 1;
        }
        self.unread.1 - first
    }

    /// Takes the tablebase's solution from here, if it has one by now.
    pub(super) fn read_solution(&mut self, tablebase: &Tablebase) {
        let fewest = self.value().fewest_moves;
        if (fewest.is_none() || fewest != self.solution.as_ref().map(Moves::len))
            && let Some(moves) = tablebase.solution(self.here.start())
        {
            self.offer(moves, true);
        }
    }

    /// The tries that push, with the numbers of the positions after them.
    pub(super) fn pushes(&self) -> impl Iterator<Item = (usize, Push)> + '_ {
        let tries = (self.last() + 1..).zip(&self.tries);
        tries.filter_map(|(number, tried)| Some((number, tried.push?)))
    }

    /// Takes the verdicts of a coach who follows the game and is asked about the [`pushes`](Self::pushes).
    pub(super) fn consult(&mut self, coach: &Coach) {
        let review = coach.review();
        for (pushes, verdict) in [
            (review.safe_until, Verdict::Solvable),
            (review.dead_from, Verdict::Dead),
        ] {
            let ends = (1..).zip(self.game.as_slice());
            let ends = ends.filter_map(|(made, step)| step.is_push.then_some(made));
            // The coach's line may go on beyond here.
            let most = [usize::MAX, self.game.pushes()][usize::from(verdict == Verdict::Solvable)];
            let pushes = pushes.map(|pushes| pushes.min(most));
            if let Some(number) = pushes.and_then(|pushes| [0].into_iter().chain(ends).nth(pushes))
            {
                self.learn(number, Value::of(verdict));
            }
        }
        let numbers: Vec<usize> = self.pushes().map(|(number, _)| number).collect();
        for (number, (push, fate)) in numbers.into_iter().zip(coach.choices()) {
            match fate {
                _ if self.values[number].verdict != Verdict::Unknown => {}
                Fate::Safe(_) => self.offer_pushes(number, coach.solution_with(push)),
                Fate::Dead(_) => self.learn(number, Value::of(Verdict::Dead)),
                Fate::Unknown => {}
            }
        }
    }

    /// Takes a solution from position `number` that makes `pushes`, if there are any such.
    pub(super) fn offer_pushes(&mut self, number: usize, pushes: Option<&[Push]>) {
        let follow = |pushes| Router::new(&self.start, &self.position(number)).follow(pushes);
        if let Some(moves) = pushes.and_then(follow) {
            self.offer_from(number, moves, false);
        }
    }

    /// The next solvable position whose moves to go are worth a search: here, then the tries, then
    /// the game from its end, where searches are short. A stretch of the game that loses nothing
    /// between two known values needs none.
    pub(super) fn next_to_prove(&mut self) -> Option<usize> {
        let is_open = |value: &Value| value.verdict == Verdict::Solvable && !value.is_final();
        let mut near = self.last()..self.values.len();
        if let Some(number) = near.find(|&number| is_open(&self.values[number])) {
            return Some(number);
        }
        let last = self.has_review.then(|| self.last())?;
        loop {
            let end = self.values[..last].iter().rposition(is_open)? + 1;
            let Some(to_go) = self.values[end].fewest_moves else {
                return Some(end - 1);
            };
            let mut known = (0..end).rev().map(|at| (at, self.values[at].fewest_moves));
            match known.find_map(|(at, moves)| Some((at, moves?))) {
                Some((start, moves)) if moves == to_go + end - start => {
                    (start..end).for_each(|at| self.values[at] = Value::exactly(to_go + end - at));
                }
                Some((start, _)) => return Some(start.midpoint(end)),
                None => return Some(end.saturating_sub(to_go.max(1))),
            }
        }
    }

    /// All but the hint and the moments.
    pub(super) fn analysis(&self) -> Analysis {
        let [left, right, up, down] = Direction::ALL.map(|way| {
            let is_step = |tried: &Try| tried.moves.len() == 1 && tried.moves[0].direction == way;
            Some(self.value_after(self.tries.iter().position(is_step)?))
        });
        let losses = (1..).zip(self.game_values().windows(2));
        let losses = losses.filter_map(|(at_move, pair)| {
            let lost = match (pair[0].verdict, pair[1].verdict) {
                (Verdict::Solvable, Verdict::Dead) => None,
                _ => Some(pair[1].fewest_moves? + 1 - pair[0].fewest_moves?),
            };
            (lost != Some(0)).then_some(Loss { at_move, lost })
        });
        let is_complete = self.game.is_empty() || self.game_values().iter().all(|it| it.is_final());
        Analysis {
            verdict: self.value().verdict,
            fewest_moves: self.value().fewest_moves,
            solution: self.solution.clone(),
            steps: Steps {
                left,
                up,
                right,
                down,
            },
            review: self.has_review.then(|| losses.collect()),
            review_complete: self.has_review.then_some(is_complete),
            ..Analysis::default()
        }
    }
}
