use super::*;
use crate::testing::clumsy_solution;

fn par_of(level: &Level, known: &[Moves]) -> Par {
    let mut search = ParSearch::new(level, Options::default(), known, [0, 0]);
    while search.step(100_000) {}
    search.par().clone()
}

#[test]
fn par_is_what_exhaustive_search_finds_whatever_is_known_before() {
    for seed in 0..80 {
        let level = random_level(seed);
        let foreign = random_game(&random_level(seed + 1), seed);
        let known = Vec::from_iter(clumsy_solution(&level, seed).into_iter().chain([foreign]));
        let (par, oracle) = (
            par_of(&level, &known[seed as usize % 2..]),
            Oracle::new(&level),
        );
        let [moves, pushes] = [Goal::Moves, Goal::Pushes].map(|it| oracle.best(it).map(|it| it.0));
        assert_eq!(par.by_moves.as_ref().map(Moves::len), moves, "seed {seed}");
        assert_eq!(par.by_pushes.as_ref().map(Moves::pushes), pushes);
        assert!(par.is_finished && par.is_unsolvable == moves.is_none());
        if !par.is_unsolvable {
            assert_eq!(moves.zip(pushes), Some((par.least_moves, par.least_pushes)));
            assert!(par.are_moves_proved() && par.are_pushes_proved());
        }
    }
}
