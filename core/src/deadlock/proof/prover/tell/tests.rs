//! Each kind of sentence, read as a person would, against exhaustive search.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{sync::Arc, vec, vec::Vec};
use fastrand::Rng;
use std::sync::LazyLock;

use super::{Idea, Survey, tries};
use crate::deadlock::proof::prover::pace::to_the_end;
use crate::deadlock::proof::prover::search::{Flight, attempt};
use crate::deadlock::proof::prover::{Bench, RULES};
use crate::deadlock::proof::{Account, MOST_CASES, Prover, Push, Reply, TripCase};
use crate::deadlock::spoilt::spoilt_ending;
use crate::deadlock::{DetectorSet, Judge, Verdict};
use crate::geometry::Board;
use crate::level::{Cell, Direction, Level, Position};
use crate::solve::Goal;
use crate::testing::{Oracle, can_settle, level, random_level_within};

const MEMORY: usize = 64 << 20;
/// Random levels seldom have passages, or the rarer ideas.
const DRAWN: [&str; 7] = [
    "##########|#   ######|#   ######|# $$ *.*.#|# @ ######|#   #|#####",
    "#######|#.. . #|#.## ##|#  $  #|# $$$ #|#  @  #|#######",
    "######|#@ # #|# $# #|#. $ #|# .# #|##   #|######",
    "#######|#. *  #|#$.  @#|#   $##|###   #|#   # #|#######",
    "########|###    #|#@# ##*#|#   #  #|#  *$  #|##  . ##|########",
    "#######|#    ##|# *$ @#|#. ## #|#  #  #|#######",
    "########|# ######|# ##   #|#* * . #|#  #   #|#  $@###|##     #|# ##  ##|########",
];

/// Levels that start where no rule fires, each with whether it is dead.
static SAMPLES: LazyLock<Vec<(Level, bool)>> = LazyLock::new(|| {
    let random = (0..250).map(|seed| (random_level_within(seed, 5, 4), 4));
    let mut samples = Vec::new();
    for (seed, (level, most)) in (0..).zip(random.chain(DRAWN.map(|rows| (level(rows), 20)))) {
        let mut all: Vec<_> = Oracle::new(&level).positions(Goal::Pushes).collect();
        Rng::with_seed(seed).shuffle(&mut all);
        let mut judge = Judge::new(&level, RULES, None);
        for is_dead in [true, false] {
            let kind = all.iter().filter(|(_, cost)| cost.is_none() == is_dead);
            let quiet = kind.filter(|(position, _)| judge.verdict(position).is_none());
            let levels = quiet.filter_map(|(position, _)| level.with_position(position).ok());
            samples.extend(levels.take(most).map(|level| (level, is_dead)));
        }
    }
    samples
});

fn dead() -> impl Iterator<Item = &'static Level> {
    SAMPLES
        .iter()
        .filter(|(_, is_dead)| *is_dead)
        .map(|(level, _)| level)
}

fn account(level: &Level) -> Account {
    let mut prover = Prover::new(level, level.start(), MEMORY);
    prover.step(u64::MAX);
    let conclusion = prover.conclude().unwrap();
    let (first, verdict) = (
        &conclusion.proof.unwrap().steps[0],
        &conclusion.account.verdict,
    );
    assert_eq!((&first.boxes, &first.why), (&verdict.boxes, &verdict.why));
    conclusion.account
}

/// The player, and the boxes in the order in which they began.
type State = (Cell, Vec<Cell>);

/// Every state that moves lead to from `start` without a rule firing. `may_push` takes the place of
/// a box, and whether no push has been made yet.
fn safe_play(
    level: &Level,
    start: &Position,
    may_push: impl Fn(usize, bool) -> bool,
) -> Vec<(State, bool)> {
    let mut judge = Judge::new(level, RULES, None);
    let mut states = vec![((start.player(), Vec::from_iter(start.boxes())), true)];
    let mut seen = BTreeSet::from_iter(states.clone());
    let mut head = 0;
    while let Some(((player, boxes), is_first)) = states.get(head).cloned() {
        head += 1;
        for way in Direction::ALL {
            let (mut position, mut boxes) = (Position::new(player, boxes.clone()), boxes.clone());
            let Some(step) = level.play(&mut position, way) else {
                continue;
            };
            if let Some(place) = boxes.iter().position(|&cell| cell == position.player()) {
                boxes[place] = boxes[place].step(way);
                if !may_push(place, is_first) || judge.verdict(&position).is_some() {
                    continue;
                }
            }
            let next = ((position.player(), boxes), is_first && !step.is_push);
            states.extend(seen.insert(next.clone()).then_some(next));
        }
    }
    states
}

fn walks(level: &Level, position: &Position) -> Vec<Cell> {
    let states = safe_play(level, position, |_, _| false).into_iter();
    states.map(|((player, _), _)| player).collect()
}

fn packed(level: &Level, boxes: &[Cell]) -> usize {
    boxes.iter().filter(|&&cell| level.is_goal(cell)).count()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric())
}

/// The squares that `text` names.
fn named(level: &Level, text: &str) -> Vec<Cell> {
    let find = |word| level.cells().find(|cell| std::format!("{cell}") == word);
    words(text).filter_map(find).collect()
}

fn number_after(text: &str, phrase: &str) -> Option<usize> {
    words(text.split_once(phrase)?.1).next()?.parse().ok()
}

/// How often each kind of sentence has been checked, by a phrase that only it has.
#[derive(Default)]
struct Checked(BTreeMap<&'static str, usize>);

impl Checked {
    fn says(&mut self, text: &str, phrase: &'static str) -> bool {
        *self.0.entry(phrase).or_default() += usize::from(text.contains(phrase));
        text.contains(phrase)
    }

    fn has_every_kind(&self) {
        assert!(self.0.values().all(|&count| count > 0), "{:#?}", self.0);
    }

    fn idea(&mut self, level: &Level, player: Cell, verdict: &Verdict) {
        let Verdict {
            boxes,
            why,
            area,
            goals,
            ..
        } = verdict;
        let start = Position::new(player, boxes.iter().copied());
        let context = std::format!("{why}\n{}", level.xsb(&start));
        let play = safe_play(level, &start, |_, _| true);
        let states = || play.iter().map(|(state, _)| state);
        let names = named(level, why);
        let is_whole = boxes.len() == level.goals().count();
        assert!(
            is_whole || !goals.is_empty() || !can_settle(level, player, boxes),
            "{context}"
        );

        if self.says(why, "can never get past") | self.says(why, "It is held up by") {
            let place = boxes.binary_search(&names[0]).unwrap();
            let is_confined = |at: Cell| !level.is_goal(at) && area.contains(&at);
            assert!(
                states().all(|(_, boxes)| is_confined(boxes[place])),
                "{context}"
            );
            assert!(can_settle(level, player, &names[..1]), "{context}");
        }
        if self.says(why, "can never be filled") {
            // Nor could a box that has been taken away fill it, since the player never gets there.
            let is_untouched = |(player, boxes): &State| {
                goals
                    .iter()
                    .all(|goal| !boxes.contains(goal) && (is_whole || goal != player))
            };
            assert!(
                names.starts_with(goals) && states().all(is_untouched),
                "{context}"
            );
        }
        if self.says(why, "Whichever") {
            let filled =
                |(_, boxes): &State| names.iter().filter(|goal| boxes.contains(goal)).count();
            assert_eq!(states().map(filled).max(), Some(1), "{context}");
            assert!(
                names
                    .iter()
                    .all(|goal| states().any(|(_, boxes)| boxes.contains(goal))),
                "{context}"
            );
        }
        if self.says(why, "never gets there") {
            assert!(
                states().all(|(player, _)| !area.contains(player)),
                "{context}"
            );
        }
        let most = states().map(|(_, boxes)| packed(level, boxes)).max();
        if self.says(why, "at most") {
            assert_eq!(number_after(why, "at most "), most, "{context}");
        }
        if self.says(why, "only one of") {
            assert_eq!(most, Some(1), "{context}");
        }
        if self.says(why, "the player out of") | self.says(why, "the door") {
            self.fence(level, player, verdict);
        }
    }

    /// The boxes that a sentence names shut the player out by themselves, and each is needed.
    fn fence(&mut self, level: &Level, player: Cell, Verdict { why, area, .. }: &Verdict) {
        let sentence = why.split('.').next().unwrap();
        let Some((boxes, place)) = [" shut", " block"]
            .iter()
            .find_map(|verb| sentence.split_once(verb))
        else {
            return;
        };
        let (boxes, mut place) = (named(level, boxes), named(level, place));
        if place.is_empty() {
            place.clone_from(area);
        }
        let gets_in = |spared: Option<Cell>| {
            let kept = boxes.iter().copied().filter(|&cell| Some(cell) != spared);
            let walks = walks(level, &Position::new(player, kept));
            place.iter().any(|cell| walks.contains(cell))
        };
        assert!(!gets_in(None), "{why}\n{}", level.xsb(level.start()));
        assert!(
            boxes.iter().all(|&cell| gets_in(Some(cell))),
            "{why}\n{}",
            level.xsb(level.start())
        );
    }

    fn case(&mut self, level: &Level, case: &TripCase) {
        let (start, end) = (case.position(0), case.position(case.pushes.len()));
        let TripCase {
            why, name, movers, ..
        } = case;
        let context = std::format!("{name}. {why}\n{}", level.xsb(&start));
        for (made, &push) in case.pushes.iter().enumerate() {
            assert!(
                legal_pushes(level, &case.position(made)).contains(&push),
                "{context}"
            );
        }
        let is_mover = |place: usize| movers.contains(&case.boxes[place]);
        let trips = safe_play(level, &start, |place, _| is_mover(place));
        let pushed = |play: Vec<(State, bool)>| play.into_iter().filter(|it| !it.1).map(|it| it.0);

        if self.says(why, "Each gets a box stuck") | why.starts_with("Then ") {
            assert_eq!(pushed(trips.clone()).count(), 0, "{context}");
        }
        if self.says(why, "no other box a safe push") {
            for (player, boxes) in pushed(trips).filter(|(_, boxes)| *boxes != case.boxes) {
                let position = Position::new(player, boxes.clone());
                let stays = |cell: Cell| case.boxes.contains(&cell) && !movers.contains(&cell);
                let order: Vec<Cell> = position.boxes().collect();
                let others = safe_play(level, &position, |place, _| stays(order[place]));
                assert_eq!(pushed(others).count(), 0, "{context}");
            }
        }
        if self.says(why, "The best try gets") {
            let play = safe_play(level, &start, |place, is_first| {
                !is_first || is_mover(place)
            });
            let most = pushed(play).map(|(_, boxes)| packed(level, &boxes)).max();
            assert_eq!(number_after(why, "gets "), most, "{context}");
        }
        if self.says(why, "no other gets safely") {
            let (goals, play) = (named(level, why), safe_play(level, &start, |_, _| true));
            assert!(
                pushed(play).all(|(_, boxes)| !goals[..2].iter().all(|goal| boxes.contains(goal)))
            );
        }
        let troubles = [
            "in a corner",
            "frozen",
            "a diagonal",
            "reach no goal",
            "a goal too few",
        ];
        if troubles
            .map(|phrase| self.says(why, phrase))
            .contains(&true)
        {
            assert!(
                case.at_fault.iter().all(|&cell| end.has_box(cell)),
                "{context}"
            );
            assert!(
                !can_settle(level, end.player(), &case.at_fault),
                "{context}"
            );
        }
    }
}

fn legal_pushes(level: &Level, position: &Position) -> Vec<Push> {
    let push = |(player, direction): (Cell, Direction)| {
        let step = level.play(&mut Position::new(player, position.boxes()), direction)?;
        step.is_push.then(|| Push {
            from: player.step(direction),
            direction,
        })
    };
    let walks = walks(level, position).into_iter();
    walks
        .flat_map(|cell| Direction::ALL.map(|way| (cell, way)))
        .filter_map(push)
        .collect()
}

#[test]
fn every_sentence_is_true() {
    let mut checked = Checked::default();
    for level in dead() {
        let (account, player) = (account(level), level.start().player());
        assert!(account.cases.len() <= MOST_CASES && account.seconds() <= 120);
        checked.idea(level, player, &account.verdict);
        account
            .cases
            .iter()
            .for_each(|case| checked.case(level, case));

        // Small levels need no tries, so here all the boxes are made to be told by them.
        let Bench { graph, judge, .. } = &mut Bench::new(level, MEMORY, &Arc::default());
        let root = graph.node(graph.board.starts().to_vec(), graph.board.player(), None);
        let survey = to_the_end(Survey::of(graph, root, None));
        let idea = Idea::of(graph, &survey);
        checked.idea(level, player, &idea.verdict(graph, root));
        let tries = to_the_end(tries::tell(graph, judge, &survey, &idea));
        tries.iter().for_each(|case| checked.case(level, case));

        let verdict = Judge::new(level, DetectorSet::ALL, None).verdict(level.start());
        if let Some(verdict) = verdict.filter(|verdict| verdict.goals.is_empty()) {
            checked.fence(level, player, &verdict);
        }
    }
    checked.has_every_kind();
}

#[test]
fn every_first_push_has_a_case_and_an_answer() {
    let mut checked = Checked::default();
    for level in dead().step_by(3) {
        let account = account(level);
        let start = Position::new(level.start().player(), account.verdict.boxes.clone());
        let first = || account.cases.iter().filter(|case| case.depth == 0);
        let may_wait = first().any(|case| case.why.contains("can wait"));
        for push in legal_pushes(level, &start) {
            let is_told = first().any(|case| case.movers.contains(&push.from));
            assert!(is_told || may_wait, "{push:?}\n{}", level.xsb(&start));
            let after = push.after(&start);
            let reply = Reply::to(level, &after, account.empty_goal, None);
            assert!(reply.verdict.boxes.iter().all(|&cell| after.has_box(cell)));
            checked.idea(level, after.player(), &reply.verdict);
        }
    }
}

#[test]
fn walking_changes_no_account() {
    for level in dead().step_by(5) {
        let far = *walks(level, level.start()).last().unwrap();
        let walked = level.with_position(&Position::new(far, level.start().boxes()));
        assert_eq!(account(level).verdict, account(&walked.unwrap()).verdict);
    }
}

#[test]
fn pushes_that_can_wait_hide_no_escape() {
    let mut pruned_nodes = 0;
    for (seed, (level, is_dead)) in (0..).zip(&*SAMPLES) {
        let Bench { graph, pruned, .. } = &mut Bench::new(level, MEMORY, &Arc::default());
        let root = graph.node(graph.board.starts().to_vec(), graph.board.player(), None);
        let mut rng = Rng::with_seed(seed);
        let (spare, goal) = (
            rng.choice(graph[root].boxes.to_vec()),
            rng.choice(graph.empty_goals(root)),
        );
        let part = graph.part(root, goal, |square| Some(square) != spare);
        for id in [part, root] {
            let twin = pruned.adopt(graph, id);
            let [plain, quick] = [(&mut *graph, id), (&mut *pruned, twin)].map(|(graph, id)| {
                matches!(to_the_end(attempt(graph, id, None, u64::MAX)), Flight::Dead)
            });
            assert!(
                plain == quick && (id != root || quick == *is_dead),
                "\n{}",
                level.xsb(level.start())
            );
            pruned_nodes += usize::from(pruned.expand(twin) < graph.expand(id));
        }
    }
    assert!(pruned_nodes > 20, "{pruned_nodes}");
}

#[test]
fn boxes_that_are_packed_too_early_never_move_and_the_position_is_dead() {
    let mut too_early = 0;
    // The player must stand on the left goal to fill the right one.
    let drawn = (level("#####|#. .#|#  ##|# $ #|#$  #|# @ #|#####"), 1);
    let random = (0..100).map(|seed| (random_level_within(seed, 5, 4), 29));
    for (level, stride) in random.chain([drawn]) {
        for (position, cost) in Oracle::new(&level).positions(Goal::Pushes).step_by(stride) {
            let level = level.with_position(&position).unwrap();
            let Some(verdict) = spoilt_ending(&Board::as_drawn(&level)) else {
                continue;
            };
            assert_eq!(cost, None, "\n{}", level.xsb(&position));
            if verdict.why.contains("too early") && too_early < 100 {
                too_early += 1;
                for ((_, boxes), _) in safe_play(&level, &position, |_, _| true) {
                    assert!(
                        verdict
                            .boxes
                            .iter()
                            .all(|&cell| boxes.contains(&cell) && level.is_goal(cell))
                    );
                }
            }
        }
    }
    assert!(too_early > 10, "{too_early}");
}
