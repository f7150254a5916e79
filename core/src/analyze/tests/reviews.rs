use super::*;
use crate::testing::{clumsy_solution, random_level_within};

/// Checks every claim of a review of `game` against exhaustive search.
fn review(level: &Level, game: &Moves, prepare: impl Fn(&mut Analyzer)) -> GameReview {
    let (mut analyzer, truth) = (Analyzer::new(level, &Options::default()), truth(level));
    let to_go = |made| truth[&after(level, game, made)];
    prepare(&mut analyzer);
    analyzer.follow(game).unwrap();
    let moments = finish(&mut analyzer).moments.unwrap();
    let review = analyzer.game_review();
    assert_eq!(
        (&review.moments, review.to_go.len()),
        (&moments, game.len() + 1)
    );
    for (made, length) in review.to_go.iter().enumerate() {
        if let Some(Length { moves, is_exact }) = *length {
            let fewest = to_go(made).unwrap();
            assert!(moves == fewest || moves > fewest && !is_exact);
        }
    }
    assert!(review.dead_from.is_none_or(|made| to_go(made).is_none()));
    assert!(moments.windows(2).all(|pair| pair[0].end <= pair[1].start));
    for moment in &moments {
        let (start, end, text) = (moment.start, moment.end, &moment.text);
        let lost = to_go(end).map(|rest| end - start + rest - to_go(start).unwrap());
        assert_eq!(lost.is_none(), text.ends_with("lost the game."));
        assert_eq!(
            lost.is_some() && !moment.is_exact,
            text.contains("at least")
        );
        assert!(
            moment.lost == lost || !moment.is_exact && moment.lost < lost,
            "{text}"
        );
        assert!(
            moment
                .lost
                .is_none_or(|lost| text.contains(&std::format!(" {lost} move")))
        );
        let there = level.with_position(&after(level, game, start)).unwrap();
        assert!(there.replay(moment.solution.directions()).unwrap().solved);
        if let Some(better) = moment.better.as_ref().filter(|_| review.is_exact) {
            let retry = format::replay(&there, &better.moves).unwrap();
            let (made, rest) = (start + retry.moves.len(), truth[&retry.end].unwrap());
            assert_eq!(moment.lost_by(made, rest), 0);
            assert_eq!(to_go(end).map(|rest| moment.lost_by(end, rest)), lost);
        }
    }
    review
}

fn total(review: &GameReview) -> usize {
    review.moments.iter().filter_map(|it| it.lost).sum()
}

#[test]
fn with_a_tablebase_the_losses_add_up_to_the_moves_less_par() {
    let mut wasted = 0;
    for seed in 0..150 {
        let level = random_level_within(seed, 5, 4);
        if let Some(game) = clumsy_solution(&level, seed) {
            let review = review(&level, &game, |_| ());
            let par = Oracle::new(&level).best(Goal::Moves).unwrap().0;
            assert_eq!(total(&review), game.len() - par, "seed {seed}");
            assert_eq!(review.shortened.unwrap().len(), par);
            assert!(review.is_exact);
            wasted += game.len() - par;
        }
    }
    assert!(wasted > 500, "{wasted}");
}

#[test]
fn a_lost_game_ends_with_the_trip_that_lost_it() {
    let mut deaths = 0;
    for seed in 0..150 {
        let (level, game) = (random_level(seed), random_game(&random_level(seed), seed));
        let review = review(&level, &game, |it| {
            if seed % 2 == 0 {
                it.forgo_tablebase();
            }
        });
        if let Some(fatal @ 1..) = review.dead_from {
            let last = review.moments.last().unwrap();
            assert!(last.lost.is_none() && (last.start + 1..=last.end).contains(&fatal));
            deaths += 1;
        }
    }
    assert!(deaths > 10, "{deaths}");
}

#[test]
fn without_exact_values_a_game_is_compared_with_its_shortening() {
    let (mut wasted, mut told, mut estimates) = (0, 0, 0);
    for seed in 0..100 {
        let level = random_level_within(seed, 5, 4);
        let Some(won) = clumsy_solution(&level, seed) else {
            continue;
        };
        let unfinished = level.replay(won.directions().take(won.len() * 2 / 3));
        review(&level, &unfinished.unwrap().moves, Analyzer::forgo_proofs);
        let review = review(&level, &won, Analyzer::forgo_proofs);
        wasted += won.len() - review.shortened.as_ref().unwrap().len();
        told += total(&review);
        estimates += review.moments.iter().filter(|it| !it.is_exact).count();
    }
    assert!(
        estimates > 20 && 10 * told > 8 * wasted,
        "{estimates}: {told} of {wasted}"
    );
}
