//! Hints, par and retries, with the engine's own answers.

use sokoscope_core::analyze::{Analyzer, GameReview, Par, StageKind, Wants};
use sokoscope_core::solve::Options;
use sokoscope_worker::jobs::coach::Advice;

use super::super::super::par::measure;
use super::*;

fn advise(game: &Game, wants: Wants) -> Advice {
    let mut analyzer = Analyzer::new(&game.level, &Options::default());
    analyzer.watch(&game.line.moves, game.step, wants).unwrap();
    while analyzer.step(100_000) {}
    Advice {
        serial: 0,
        fate: analyzer.fate(),
        review: analyzer.line_review(),
        to_go: analyzer.to_go(),
        choices: analyzer.choices(),
        stages: analyzer.stages().into(),
        is_thinking: false,
    }
}

fn review(game: &Game) -> GameReview {
    let mut analyzer = Analyzer::new(&game.level, &Options::default());
    analyzer.follow(&game.line.moves).unwrap();
    while analyzer.step(100_000) {}
    analyzer.game_review()
}

impl State {
    fn advised(&mut self) -> Counsel {
        let counsel = |state: &Self| state.counsel(&Settings::default(), false, true);
        let (game, wants) = (self.sitting.game.clone(), counsel(self).wants);
        let advice = advise(&game, wants);
        counsel(self.send(Event::Heard(Heard::Advice(game, advice).into())))
    }

    fn told(&mut self) -> Vec<StageKind> {
        let told = self.advised().hint.map(|hint| hint.told);
        told.iter().flatten().map(|stage| stage.kind).collect()
    }

    fn attempt(&mut self) -> Attempt {
        let counsel = self.advised();
        (self.retry.as_ref().unwrap()).attempt(&self.sitting.game, &counsel)
    }

    fn with_par(&mut self, lurd: &str) -> &mut Self {
        let games = &self.sitting.games;
        games.keep_par(&Par {
            by_moves: Some(format::replay(&games.level, lurd).unwrap().moves),
            is_finished: true,
            ..Par::default()
        });
        self
    }
}

#[test]
fn each_press_tells_one_more_stage_and_a_route_stays_while_it_is_followed() {
    use StageKind::{Box, Idea, Route, Winnable};
    let mut state = fresh();
    assert_eq!(state.send(Event::Hint).send(Event::Hint).told(), [Winnable]);
    assert_eq!(state.keys("r").send(Event::Hint).told(), [Winnable, Idea]);
    assert_eq!(state.keys("R").told(), []);
    for _ in 0..5 {
        state.send(Event::Hint).advised();
    }
    assert_eq!(state.told(), [Winnable, Idea, Box, Route]);
    assert_eq!(state.keys("RR").advised().hint.unwrap().pushes.len(), 3);
    assert_eq!(state.keys("urD").told(), []);
}

#[test]
fn a_hint_gives_way_to_a_search_a_solution_and_a_restart() {
    let hinted = || {
        let mut state = fresh();
        assert_eq!(state.keys("r").send(Event::Hint).told().len(), 1);
        state
    };
    assert_eq!(hinted().start(Order::Solve).told(), []);
    assert_eq!(hinted().paste(SOLUTION).send(Event::Hint).told(), []);
    assert_eq!(hinted().send(Event::Restart).told(), []);
}

#[test]
fn a_win_is_measured_against_par_and_may_beat_it() {
    let said = |par, game| measure(fresh().with_par(par).keys(game)).0;
    assert_eq!(said(SOLUTION, "udrRRRRRR"), "2 moves over par.");
    assert_eq!(said(SOLUTION, DETOUR), "8 moves and 2 pushes over par.");
    assert_eq!(said(SOLUTION, SOLUTION), "That is par, the best known.");
    assert_eq!(said(DETOUR, SOLUTION), "You beat par, which was 15 moves!");
    assert_eq!(measure(fresh().keys(SOLUTION)).0, "Working out par…");
}

#[test]
fn a_retry_is_judged_leaves_the_reviewed_game_and_ends_in_a_win_of_ones_own() {
    for game in ["rRRudRRRR", "rRRudR"] {
        let mut state = fresh();
        let moment = Rc::new(review(&state.keys(game).sitting.game).moments.remove(0));
        let retry = Event::Retry(moment.clone());
        assert_eq!(state.send(retry.clone()).attempt(), Attempt::Open);
        assert_eq!(state.keys("durR").attempt(), Attempt::Longer(2, true));
        assert_eq!(state.send(retry).keys("rR").attempt(), Attempt::OnTrack);
        assert_eq!(&*state.reviewed().lurd, game);
        assert!(state.listed().contains(&format!("player {game}")));

        assert_eq!(
            state.clone().send(Event::Inspect(moment)).shown(),
            (game, 0)
        );
        assert!(state.keys("RRRRR").retry.is_none());
        assert_eq!(state.listed()[0], format!("player {SOLUTION}"));
        assert_eq!(state.tab(), Some(Tab::Review));
    }
}
