mod par;
mod reviews;
mod stages;
mod watching;

use alloc::vec::Vec;
use std::collections::BTreeMap;

use super::*;
use crate::format::{self, Collection};
use crate::level::{Direction, Level, Moves, Position};
use crate::solve::{Goal, Options};
use crate::testing::{Oracle, in_checkout, level, random_level};

fn finish(analyzer: &mut Analyzer) -> Analysis {
    while analyzer.step(100_000) {}
    analyzer.analysis()
}

/// The bundled levels, unless the crate is packaged.
fn microban() -> Vec<Level> {
    let file = in_checkout("static/levels/microban.sok").map(|path| std::fs::read(path).unwrap());
    let all = file.map(|bytes| Collection::from_bytes(&bytes).unwrap());
    let entries = all.iter().flat_map(Collection::entries);
    entries.map(|entry| entry.level().unwrap()).collect()
}

/// The fewest moves from each position that can be reached, or `None` where it is dead.
fn truth(level: &Level) -> BTreeMap<Position, Option<usize>> {
    let oracle = Oracle::new(level);
    let positions = oracle.positions(Goal::Moves);
    positions
        .map(|(position, cost)| (position, cost.map(|cost| cost.0)))
        .collect()
}

fn after(level: &Level, game: &Moves, made: usize) -> Position {
    level.replay(game.directions().take(made)).unwrap().end
}

fn random_game(level: &Level, seed: u64) -> Moves {
    let (mut random, mut position) = (fastrand::Rng::with_seed(seed), level.start().clone());
    let tries = (0..16).map(|_| Direction::ALL[random.usize(..4)]);
    let moves = tries.filter(|&way| level.play(&mut position, way).is_some());
    level.replay(moves.collect::<Vec<_>>()).unwrap().moves
}

#[test]
fn random_games_are_judged_as_exhaustive_search_does_with_or_without_a_tablebase() {
    let (mut wastes, mut deaths) = (0, 0);
    for seed in 0..120 {
        let (level, mut position) = (random_level(seed), random_level(seed).start().clone());
        let truth = truth(&level);
        let value = |position: &Position| match truth[position] {
            Some(moves) => Value::exactly(moves),
            None => Value::of(Verdict::Dead),
        };
        let game = random_game(&level, seed);
        let mut values = Vec::from([value(&position)]);
        for &step in game.as_slice() {
            position.apply(step);
            values.push(value(&position));
        }
        let mut analyzer = Analyzer::new(&level, &Options::default());
        if seed % 3 == 0 {
            analyzer.forgo_tablebase();
        }
        analyzer.follow(&game).unwrap();
        let analysis = finish(&mut analyzer);
        assert_eq!(analyzer.values(), values, "seed {seed}");
        let fewest = value(&position).fewest_moves;
        assert_eq!(analysis.solution.as_ref().map(Moves::len), fewest);
        assert_eq!(analysis.hint.is_some(), fewest > Some(0));
        for way in Direction::ALL {
            let mut after = position.clone();
            let step = level.play(&mut after, way).map(|_| value(&after));
            assert_eq!(analysis.steps.get(way), step, "seed {seed}");
        }
        let review = analysis.review.unwrap();
        assert_eq!(analysis.review_complete, Some(true));
        let lost: Option<usize> = review.iter().map(|loss| loss.lost).sum();
        match (values[0].fewest_moves, fewest) {
            (Some(par), Some(rest)) => assert_eq!(lost, Some(game.len() + rest - par)),
            (Some(_), None) => {
                let fatal = values.iter().position(|it| it.verdict == Verdict::Dead);
                assert_eq!(
                    review.last().map(|it| (it.at_move, it.lost)),
                    fatal.zip(Some(None))
                );
                deaths += 1;
            }
            (None, _) => assert_eq!(review, []),
        }
        wastes += usize::from(lost > Some(0));
    }
    assert!(wastes > 10 && deaths > 10, "{wastes}, {deaths}");
}

/// Follows hints to the end, with one analyzer or with a new one each time.
fn follow_hints(level: &Level, patience: u64, is_kept: bool) {
    let mut analyzer = Analyzer::new(level, &Options::default());
    let (mut position, mut plan) = (level.start().clone(), None::<Moves>);
    while !level.is_solved(&position) {
        if !is_kept {
            analyzer = Analyzer::new(level, &Options::default());
        }
        analyzer.set_patience(patience);
        analyzer.set_position(&position).unwrap();
        if let Some(plan) = plan.as_ref().filter(|_| !is_kept) {
            assert!(analyzer.offer(plan.directions()));
        }
        let analysis = finish(&mut analyzer);
        let Some(solution) = analysis.solution else {
            return assert_eq!((analysis.verdict, plan), (Verdict::Dead, None));
        };
        assert!(plan.is_none_or(|plan| solution.len() < plan.len()));
        let (hint, here) = (
            analysis.hint.unwrap(),
            level.with_position(&position).unwrap(),
        );
        assert!(position.has_box(hint.from));
        position = format::replay(&here, &hint.moves).unwrap().end;
        assert!(position.has_box(hint.to));
        plan = Some(solution);
    }
}

#[test]
fn following_hints_always_wins() {
    let designed = microban().into_iter().nth(35);
    for level in (0..30).map(random_level).chain(designed) {
        // Without patience there is no tablebase and no proof of length.
        for (patience, is_kept) in [(0, true), (0, false), (u64::MAX, false)] {
            follow_hints(&level, patience, is_kept);
        }
    }
}

#[test]
fn a_plan_survives_a_stroll_and_a_foreign_one_is_ignored() {
    let level = level("########|#      #|# $  . #|# $  . #|#@     #|########");
    let plan = format::replay(&level, "uuRRRllldRRR").unwrap().moves;
    let mut analyzer = Analyzer::new(&level, &Options::default());
    assert!(!analyzer.offer([Direction::Up; 9]));
    assert!(analyzer.offer(plan.directions()));
    (analyzer.follow(&format::replay(&level, "uuRul").unwrap().moves)).unwrap();
    let hint = analyzer.analysis().hint.unwrap();
    assert_eq!((hint.moves.len(), hint.route.len()), (4, 3));
    assert_eq!(hint.why, "Take the box at D3 to its final goal.");
}

#[test]
fn a_large_level_gets_a_verdict_but_no_unproved_number() {
    let yard = "18#|#@15-#|#-7($-)-#|#16-#|#2-7($-)#|#16-#|#16-#|#-14.-#|#16-#|18#";
    let level: Level = yard.parse().unwrap();
    let mut analyzer = Analyzer::new(&level, &Options::default());
    analyzer.set_patience(5_000_000);
    let analysis = finish(&mut analyzer);
    assert_eq!(
        (analysis.verdict, analysis.fewest_moves),
        (Verdict::Solvable, None)
    );
    assert_eq!(analysis.steps.right, Some(Value::of(Verdict::Solvable)));
    assert!(analysis.hint.is_some() && analysis.review.is_none());

    (analyzer.follow(&format::replay(&level, "ddrUl").unwrap().moves)).unwrap();
    let analysis = finish(&mut analyzer);
    let fatal = Loss {
        at_move: 4,
        lost: None,
    };
    assert_eq!(analysis.review, Some(Vec::from([fatal])));
    assert_eq!(analysis.review_complete, Some(false));
}

#[test]
fn a_position_in_another_room_gets_its_own_tablebase() {
    let level = level("#######|#@ *  #|#######|#  $. #|#######");
    let mut analyzer = Analyzer::new(&level, &Options::default());
    assert_eq!(finish(&mut analyzer).verdict, Verdict::Dead);
    let below = Position::new(crate::level::Cell::new(3, 1), level.start().boxes());
    assert_eq!(analyzer.value(&below), Value::default());
    analyzer.set_position(&below).unwrap();
    assert_eq!(finish(&mut analyzer).fewest_moves, Some(2));
}
