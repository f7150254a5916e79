//! A whole game: the moves to go through it, and the stretches that lost something.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::shortcuts::{Shortcut, stops};
use super::{Analyzer, Length, Moment};
use crate::kit::sort;
use crate::level::{Direction, Moves, Position};

/// A stretch of up to this many trips can be taken in at a glance. A longer one counts for less, so
/// that the small ones inside it are told in its place.
const FEW_TRIPS: usize = 4;
/// Each moment holds a solution, so those of a very long game are cut down to the costliest: to
/// about this many moves in all, but not to fewer than a page shows.
const MOST_MOVES_TOLD: usize = 2_000_000;
const FEWEST_MOMENTS: usize = 8;

/// What is known of a whole game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GameReview {
    /// After 0, 1, 2… moves, wherever a solution is known.
    pub to_go: Vec<Option<Length>>,
    /// The fewest moves after which it is proved dead.
    pub dead_from: Option<usize>,
    /// In the order of play, and without overlap.
    pub moments: Vec<Moment>,
    /// The best solution known from the start.
    pub shortened: Option<Moves>,
    /// Whether every position is exactly valued, so that the losses add up.
    pub is_exact: bool,
    /// Set by whoever steps the analyzer, once it has no more to try.
    pub is_finished: bool,
}

/// How the best solution known begins at a position of the game.
#[derive(Clone, Copy)]
enum Onward<'a> {
    AsPlayed,
    Shortcut(&'a Shortcut),
    /// With the solution that is kept for that very position.
    Rest,
}

/// A stretch that lost moves: exactly so many, or at least what its shortcut saves.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    start: usize,
    end: usize,
    lost: usize,
    shortcut: Option<&'a Shortcut>,
}

struct Reviewer<'a> {
    analyzer: &'a Analyzer,
    /// For each position, the length of the best solution that can be put together, and how.
    best: Vec<Option<(usize, Onward<'a>)>>,
}

impl Analyzer {
    /// All that is known so far of the game that is followed.
    #[doc(hidden)]
    pub fn game_review(&self) -> GameReview {
        let (reviewer, questions) = (Reviewer::new(self), &self.questions);
        let shortened = reviewer.solution(0, questions.start.start());
        let shortened = shortened.and_then(|moves| questions.start.replay(moves).ok());
        GameReview {
            to_go: reviewer.to_go(),
            dead_from: questions.turning_point().1,
            moments: reviewer.moments(),
            shortened: shortened.filter(|it| it.solved).map(|it| it.moves),
            is_exact: questions.game_values().iter().all(|value| value.is_final()),
            is_finished: false,
        }
    }
}

impl<'a> Reviewer<'a> {
    fn new(analyzer: &'a Analyzer) -> Self {
        let questions = &analyzer.questions;
        let mut shortcuts = BTreeMap::<usize, Vec<&Shortcut>>::new();
        for shortcut in &analyzer.searches.shortcuts {
            shortcuts.entry(shortcut.start).or_default().push(shortcut);
        }
        let mut best: Vec<Option<(usize, Onward)>> = vec![None; questions.last() + 2];
        for at in (0..=questions.last()).rev() {
            let by = |moves: usize, end: usize, onward| Some((moves + best[end]?.0, onward));
            let cuts = shortcuts.get(&at).into_iter().flatten();
            let cuts = cuts.map(|cut| by(cut.moves.len(), cut.end, Onward::Shortcut(cut)));
            let rest = questions.rest(at).map(|rest| (rest.len(), Onward::Rest));
            let ways = [by(1, at + 1, Onward::AsPlayed), rest]
                .into_iter()
                .chain(cuts);
            best[at] = ways.flatten().min_by_key(|way| way.0);
        }
        Self { analyzer, best }
    }

    fn to_go(&self) -> Vec<Option<Length>> {
        let questions = &self.analyzer.questions;
        let mut lengths = Vec::<Option<Length>>::new();
        for (at, value) in questions.game_values().iter().enumerate() {
            // A step that pushes nothing can be taken back.
            let is_walk = at > 0 && !questions.game.as_slice()[at - 1].is_push;
            let back = lengths.last().copied().flatten().filter(|_| is_walk);
            let known = [back.map(|it| it.moves + 1), self.best[at].map(|way| way.0)];
            let moves = value.fewest_moves.or(known.into_iter().flatten().min());
            let is_exact = value.fewest_moves.is_some();
            lengths.push(moves.map(|moves| Length { moves, is_exact }));
        }
        lengths
    }

    /// The best solution known from `position`, which is that after `at` moves.
    fn solution(&self, mut at: usize, position: &Position) -> Option<Vec<Direction>> {
        let (questions, mut moves) = (&self.analyzer.questions, Vec::new());
        if let Some(shortest) = self.analyzer.table().and_then(|it| it.solution(position)) {
            return Some(shortest);
        }
        loop {
            match self.best[at]?.1 {
                Onward::AsPlayed => {
                    moves.push(questions.game.as_slice()[at].direction);
                    at += 1;
                }
                Onward::Shortcut(shortcut) => {
                    moves.extend(&shortcut.moves);
                    at = shortcut.end;
                }
                Onward::Rest => return Some([moves, questions.rest(at)?].concat()),
            }
        }
    }

    /// Of all stretches that are known to lose moves, those without overlap that tell the most.
    fn stretches(&self, stops: &[usize]) -> Vec<Stretch<'a>> {
        let values = self.analyzer.questions.game_values();
        let exact = stops
            .iter()
            .filter_map(|&at| Some((at, values[at].fewest_moves?)));
        let exact = exact
            .clone()
            .zip(exact.skip(1))
            .map(|((start, before), (end, after))| Stretch {
                lost: end - start + after - before,
                shortcut: None,
                start,
                end,
            });
        let shortcuts = self
            .analyzer
            .searches
            .shortcuts
            .iter()
            .map(|shortcut| Stretch {
                start: shortcut.start,
                end: shortcut.end,
                lost: shortcut.end - shortcut.start - shortcut.moves.len(),
                shortcut: Some(shortcut),
            });
        let mut all: Vec<Stretch> = exact.chain(shortcuts).filter(|it| it.lost > 0).collect();
        sort::by_key(&mut all, |stretch| stretch.end as u64);
        let trips = |at| stops.partition_point(|&stop| stop < at);
        // For the first 0, 1, 2… stretches, the most that they can tell, and the last one that takes.
        let mut most = vec![(0, None)];
        for (index, stretch) in all.iter().enumerate() {
            let span = (trips(stretch.end) - trips(stretch.start)).max(FEW_TRIPS);
            let earlier = all.partition_point(|other| other.end <= stretch.start);
            let told = most[earlier].0 + (stretch.lost * FEW_TRIPS * FEW_TRIPS).div_ceil(span);
            let with = (told, Some((index, earlier)));
            most.push(if told > most[index].0 {
                with
            } else {
                most[index]
            });
        }
        let chain = core::iter::successors(most[all.len()].1, |&(_, earlier)| most[earlier].1);
        let mut chosen: Vec<Stretch> = chain.map(|(index, _)| all[index]).collect();
        sort::by_key(&mut chosen, |stretch| !(stretch.lost as u64));
        chosen.truncate((MOST_MOVES_TOLD / values.len()).max(FEWEST_MOMENTS));
        sort::by_key(&mut chosen, |stretch| stretch.start as u64);
        chosen
    }

    fn moments(&self) -> Vec<Moment> {
        let questions = &self.analyzer.questions;
        let (stops, steps) = (stops(&questions.game), questions.game.as_slice());
        let (mut position, mut made) = (questions.start.start().clone(), 0);
        let mut reach = |at: usize| {
            steps[made..at]
                .iter()
                .for_each(|&step| position.apply(step));
            made = at;
            position.clone()
        };
        let mut moments = Vec::new();
        for Stretch {
            start,
            end,
            lost,
            shortcut,
        } in self.stretches(&stops)
        {
            let (before, after) = (reach(start), reach(end));
            let fewest = questions.game_values()[start].fewest_moves;
            let solution = match shortcut {
                Some(cut) => {
                    (self.solution(end, &after)).map(|rest| [&cut.moves[..], &rest].concat())
                }
                None => (self.solution(start, &before)).filter(|it| Some(it.len()) == fewest),
            };
            let loss = (Some(lost), shortcut.is_none());
            moments.extend(
                solution.and_then(|it| Moment::new(questions, start..end, &before, loss, it)),
            );
        }
        if let (Some(safe), Some(dead)) = questions.turning_point() {
            let first = stops.partition_point(|&stop| stop <= safe) - 1;
            let last = stops.partition_point(|&stop| stop < dead);
            let (start, end, before) = (stops[first], stops[last], reach(stops[first]));
            let (solution, loss) = (self.solution(start, &before), (None, last == first + 1));
            moments.extend(
                solution.and_then(|it| Moment::new(questions, start..end, &before, loss, it)),
            );
        }
        moments
    }
}
