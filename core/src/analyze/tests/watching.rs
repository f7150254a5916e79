use super::*;
use crate::play::{Fate, Router};

const ALL: Wants = Wants {
    to_go: true,
    every_push: true,
    hint: true,
};

#[test]
fn every_claim_about_a_watched_game_agrees_with_exhaustive_search() {
    let (mut lost_games, mut costs) = (0, 0);
    for seed in 0..120 {
        let (level, game) = (random_level(seed), random_game(&random_level(seed), seed));
        let (mut analyzer, truth) = (Analyzer::new(&level, &Options::default()), truth(&level));
        match seed % 3 {
            0 => analyzer.forgo_tablebase(),
            1 => analyzer.forgo_proofs(),
            _ => {}
        }
        let fatal = (0..=game.len()).find(|&made| truth[&after(&level, &game, made)].is_none());
        let pushes = |made| {
            game.as_slice()[..made]
                .iter()
                .filter(|it| it.is_push)
                .count()
        };
        lost_games += usize::from(fatal > Some(0));
        for made in [1, 2, game.len(), game.len() / 2].map(|made| made.min(game.len())) {
            analyzer.watch(&game, made, ALL).unwrap();
            // One look in four is cut short by the next.
            if (seed + made as u64).is_multiple_of(4) && analyzer.step(0) {
                continue;
            }
            while analyzer.step(100_000) {}
            let here = level.with_position(&after(&level, &game, made)).unwrap();
            let (fewest, review) = (truth[here.start()], analyzer.line_review());
            assert_eq!(review.dead_from, fatal.map(pushes), "seed {seed}");
            assert_eq!(matches!(analyzer.fate(), Fate::Safe(_)), fewest.is_some());
            let to_go = analyzer.to_go();
            let is_estimate = |it: Length| !it.is_exact && Some(it.moves) > fewest && seed % 3 == 1;
            assert!(to_go.map(|it| it.moves) == fewest || to_go.is_some_and(is_estimate));
            match analyzer.stages() {
                [] => assert_eq!(fewest, Some(0)),
                [only] => assert_eq!(only.back_to, fatal.unwrap().checked_sub(1)),
                all => assert!(all.len() == 4 && fewest.is_some()),
            }
            let router = Router::new(&here, here.start());
            assert_eq!(analyzer.choices().len(), router.pushes().len());
            for Choice { push, fate, cost } in analyzer.choices() {
                let tried = here.replay(router.approach(push).unwrap()).unwrap();
                let lost = truth[&tried.end].map(|it| tried.moves.len() + it - fewest.unwrap());
                assert_ne!(fate, Fate::Unknown);
                assert_eq!(cost.is_some(), lost.is_some(), "seed {seed}");
                assert!(cost.is_none_or(|it| Some(it.moves) == lost || !it.is_exact));
                assert!(cost.is_none_or(|it| it.is_exact || seed % 3 == 1));
                costs += usize::from(lost > Some(0));
            }
        }
    }
    assert!(lost_games > 10 && costs > 50, "{lost_games}, {costs}");
}

#[test]
fn a_known_solution_gives_the_hints_at_once_and_they_keep_to_it() {
    let yard: Level = "18#|#@15-#|#-7($-)-#|#16-#|#2-7($-)#|#16-#|#16-#|#-14.-#|#16-#|18#"
        .parse()
        .unwrap();
    let solution = crate::testing::solve(&yard, &Options::default())
        .solution()
        .unwrap()
        .clone();
    let (mut analyzer, mut game) = (Analyzer::new(&yard, &Options::default()), Moves::default());
    analyzer.know(&solution);
    for _ in 0..solution.trips() {
        analyzer
            .watch(
                &game,
                game.len(),
                Wants {
                    hint: true,
                    ..Wants::default()
                },
            )
            .unwrap();
        analyzer.step(0);
        let trip = analyzer.stages()[3].moves.clone().unwrap();
        game = yard
            .replay(game.directions().chain(trip.directions()))
            .unwrap()
            .moves;
    }
    assert_eq!(
        crate::play::Push::of(&yard, &game),
        crate::play::Push::of(&yard, &solution)
    );
}
