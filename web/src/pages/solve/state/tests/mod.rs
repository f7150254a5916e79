mod coaching;

use std::collections::BTreeSet;

use sokoscope_core::format;
use sokoscope_core::level::{Cell, Direction, Level};
use sokoscope_core::optimize::Prefer;
use sokoscope_core::solve::{Goal, Method};
use sokoscope_worker::jobs::solve::Config;

use super::super::outcome::bounds;
use super::*;
use crate::settings::Settings;
use crate::store::{Bounds, Disk, KeptGame, Store};

const ROOM: [&str; 6] = [
    "###########",
    "#         #",
    "#@ $     .#",
    "#         #",
    "#         #",
    "###########",
];
const SOLUTION: &str = "rRRRRRR";

fn open(store: &Store) -> State {
    State::new(store.games(Rc::new(Level::from_rows(ROOM).unwrap()), Rc::default()))
}

fn fresh() -> State {
    open(&Disk::default().open("a"))
}

impl State {
    fn send(&mut self, event: Event) -> &mut Self {
        self.apply(event);
        self
    }

    fn keys(&mut self, lurd: &str) -> &mut Self {
        for direction in format::parse_moves(lurd).unwrap() {
            self.apply(Event::Play(Action::Move(direction)));
        }
        self
    }

    fn seek(&mut self, step: usize) -> &mut Self {
        self.send(Event::Play(Action::Seek(step)))
    }

    fn paste(&mut self, lurd: &str) -> &mut Self {
        let moves = format::replay(&self.sitting.game.level, lurd)
            .unwrap()
            .moves;
        self.send(Event::Paste(moves))
    }

    fn start(&mut self, order: Order) -> &mut Self {
        self.send(Event::Start(Plan {
            order,
            config: Config::default(),
            workers: 1,
            plays: true,
        }))
    }

    /// A report that is final if its status is: easing the solution gains nothing.
    fn report(&mut self, status: Status, lurd: Option<&str>) -> &mut Self {
        self.report_once(status, lurd).report_once(status, lurd)
    }

    /// A report of the run, with a solution of the position that it searches.
    fn report_once(&mut self, status: Status, lurd: Option<&str>) -> &mut Self {
        let run = self.run.clone().unwrap();
        let level = match run.step() {
            0 => Level::clone(&run.before.level),
            _ => run
                .before
                .level
                .with_position(&run.before.position)
                .unwrap(),
        };
        let progress = Progress {
            status,
            solution: lurd.map(|lurd| format::replay(&level, lurd).unwrap().moves),
            ..Progress::default()
        };
        self.send(Event::Report(run.serial, Box::new(progress)))
    }

    fn shown(&self) -> (&str, usize) {
        (&self.sitting.game.line.lurd, self.sitting.game.step)
    }

    fn listed(&self) -> Vec<String> {
        let games = self.sitting.games.list().into_iter();
        games
            .map(|game| format!("{} {}", game.origin.name(), game.lurd))
            .collect()
    }

    fn status(&self) -> Option<Status> {
        self.verdict().map(|run| run.progress.status)
    }
}

#[test]
fn a_game_comes_back_with_its_redo_tail_and_is_listed_once() {
    let mut disk = Disk::default();
    let store = disk.open("a");
    open(&store).keys("rRRu").seek(3).keys("dr").seek(2);
    disk.save(&store);
    let state = open(&disk.open("a"));
    assert_eq!(
        (state.shown(), state.listed()),
        (("rRRdr", 2), vec!["player rRRdr".into()])
    );
}

#[test]
fn restart_solve_optimise_and_paste_can_be_undone_even_after_a_reload() {
    type Replace = fn(&mut State) -> &mut State;
    let replacements: [(Cause, Replace); 5] = [
        (Cause::Restart, |state| state.send(Event::Restart).keys("d")),
        (Cause::Restart, |state| {
            state
                .seek(0)
                .keys("d")
                .send(Event::Undo)
                .seek(2)
                .send(Event::Restart)
        }),
        (Cause::Paste, |state| state.paste("dd")),
        (Cause::Solve, |state| {
            state
                .start(Order::Solve)
                .report(Status::Solved, Some(SOLUTION))
        }),
        (Cause::Optimize, |state| {
            (state.start(Order::Optimize(Prefer::Moves))).report(Status::Solved, Some(SOLUTION))
        }),
    ];
    for (cause, replace) in replacements {
        let mut disk = Disk::default();
        let store = disk.open("a");
        replace(open(&store).keys("udrRRRRRR").seek(2));
        disk.save(&store);
        let mut state = open(&disk.open("a"));
        assert_eq!(state.sitting.undoable(), Some(cause));
        assert_eq!(state.send(Event::Undo).shown(), ("udrRRRRRR", 2));
    }
}

#[test]
fn the_undo_key_takes_back_a_replacement_only_straight_after_it() {
    let back = |state: &mut State| state.send(Event::Back).shown().0.to_owned();
    assert_eq!(back(fresh().keys("dd").paste(SOLUTION)), "dd");
    assert_eq!(
        back(fresh().keys("dd").paste(SOLUTION).seek(1).send(Event::Back)),
        SOLUTION
    );
}

#[test]
fn a_short_tail_is_overwritten_but_a_long_one_or_a_named_game_stays() {
    assert_eq!(
        fresh().keys("rRRRR").seek(2).keys("u").listed(),
        ["player rRu"]
    );
    let mut state = fresh();
    state.keys("rRRRRRurrd").keys("LL").seek(2).keys("u");
    assert_eq!(state.listed(), ["player rRu", "player rRRRRRurrdLL"]);
    let id = state.sitting.id.clone();
    assert_eq!(
        state
            .send(Event::Rename(id, "Idea".into()))
            .keys("l")
            .listed()
            .len(),
        3
    );
}

#[test]
fn a_solution_is_the_players_only_if_they_made_every_push() {
    let last = |state: &mut State| state.listed()[0].clone();
    assert_eq!(last(fresh().paste(SOLUTION).seek(7)), "pasted rRRRRRR");
    assert_eq!(
        last(fresh().paste(SOLUTION).seek(6).keys("r")),
        "pasted rRRRRRR"
    );
    assert_eq!(
        last(fresh().paste(SOLUTION).seek(6).keys("udr")),
        "helped rRRRRRudR"
    );
    assert_eq!(
        last(fresh().paste(SOLUTION).keys(SOLUTION)),
        "player rRRRRRR"
    );
    assert_eq!(
        last(fresh().paste(SOLUTION).keys("rRRudRRRR")),
        "player rRRudRRRR"
    );

    let mut state = fresh();
    state
        .keys("rRR")
        .start(Order::SolveFromHere)
        .report(Status::Solved, Some("RRRR"));
    assert_eq!(
        (state.shown(), last(&mut state.clone())),
        ((SOLUTION, 3), "solver rRRRRRR".into())
    );
    assert_eq!(last(state.keys("udRRRR")), "player rRRudRRRR");
}

#[test]
fn each_solution_is_kept_as_it_arrives_and_none_replaces_moves_made_meanwhile() {
    let mut state = fresh();
    state
        .start(Order::Solve)
        .report(Status::Running, Some("udrRRRRRR"));
    let first = state.run.clone().unwrap();
    state.send(Event::Pause(true)).start(Order::Solve);
    assert_eq!(state.listed(), ["solver udrRRRRRR"]);
    assert!(
        state
            .apply(Event::Report(first.serial, Box::default()))
            .is_none()
    );

    assert!(state.running().unwrap().is_watched);
    assert!(!state.keys("dd").running().unwrap().is_watched);
    state.report(Status::Solved, Some(SOLUTION));
    assert_eq!(state.shown(), ("dd", 2));
    assert_eq!(
        state.listed(),
        ["solver rRRRRRR", "player dd", "solver udrRRRRRR"]
    );
}

#[test]
fn a_solution_is_announced_at_once_and_plays_once_it_is_eased() {
    let mut state = fresh();
    (state.start(Order::Solve)).report_once(Status::Solved, Some("udrRRRRRR"));
    assert!(state.running().unwrap().rough.is_some());
    assert_eq!((state.shown(), state.replay), (("", 0), None));
    assert_eq!(state.listed(), ["solver udrRRRRRR"]);

    state.report_once(Status::Solved, Some(SOLUTION));
    assert_eq!(state.listed(), ["solver rRRRRRR"]);
    assert_eq!(state.shown(), (SOLUTION, 0));
    while state.apply(Event::Tick(1)).is_some() {}
    assert_eq!((state.shown(), state.replay), ((SOLUTION, 7), None));
}

#[test]
fn stopping_the_easing_leaves_the_solution_in_hand() {
    let mut state = fresh();
    (state.start(Order::Solve)).report_once(Status::Solved, Some("udrRRRRRR"));
    state.send(Event::Stop);
    assert_eq!(state.status(), Some(Status::Solved));
    assert_eq!(state.shown(), ("udrRRRRRR", 0));
}

#[test]
fn no_solution_is_swapped_under_someone_who_is_following_it() {
    for follow in [Event::Replay(true), Event::NextTrip { is_instant: false }] {
        let mut state = fresh();
        (state.paste("udrRRRRRR")).start(Order::Optimize(Prefer::Trips));
        state.send(follow).report(Status::Solved, Some(SOLUTION));
        assert_eq!(state.shown(), ("udrRRRRRR", 0));
        assert_eq!(state.listed().len(), 2);
    }
}

#[test]
fn a_result_is_shown_only_where_it_holds() {
    let mut state = fresh();
    state
        .keys("drrU")
        .start(Order::SolveFromHere)
        .report(Status::Unsolvable, None);
    assert_eq!(state.keys("luR").status(), Some(Status::Unsolvable));
    assert_eq!(state.seek(3).status(), None);
    assert_eq!(state.seek(4).status(), Some(Status::Unsolvable));

    state
        .start(Order::Solve)
        .report(Status::Solved, Some(SOLUTION));
    assert_eq!(state.seek(1).status(), Some(Status::Solved));
    assert_eq!(state.keys("d").status(), None);
    assert_eq!(state.send(Event::Undo).status(), Some(Status::Solved));

    state
        .seek(2)
        .keys("udr")
        .seek(4)
        .start(Order::SolveFromHere)
        .report(Status::OutOfTime, None);
    assert_eq!(
        (state.status(), state.seek(5).status()),
        (Some(Status::OutOfTime), None)
    );
}

#[test]
fn the_coach_searches_only_once_its_worker_has_spoken() {
    let searcher = |state: &State| state.counsel(&Settings::default(), false, true).searcher;
    let mut state = fresh();
    assert_eq!(searcher(&state), None);
    let brought = state.counsel(&Settings::default(), false, false);
    assert_eq!(brought.searcher, Some(Searcher::Starting));
    assert_eq!(searcher(state.keys("rR")), Some(Searcher::Starting));
    state.send(Event::Heard(Heard::Searcher(Searcher::Failed).into()));
    assert_eq!(searcher(&state), Some(Searcher::Failed));
    assert_eq!(searcher(state.start(Order::Solve)), None);
}

#[test]
fn a_tab_follows_its_game_when_another_plays_it_on_and_keeps_one_of_its_own() {
    let mut disk = Disk::default();
    let here = disk.open("a");
    let mut first = open(&here);
    first.keys("rR");
    disk.save(&here);
    let there = disk.open("b");
    let mut second = open(&there);
    second.keys("R");
    disk.save(&there);
    disk.tell(&here);
    assert_eq!(first.send(Event::Stored).shown(), ("rRR", 3));

    first.keys("u");
    second.keys("d");
    disk.save(&here);
    disk.save(&there);
    assert_eq!(open(&disk.open("a")).shown(), ("rRRu", 4));
    assert_eq!(open(&disk.open("b")).shown(), ("rRRd", 4));
}

#[test]
fn a_game_named_in_one_tab_outlasts_being_played_on_in_another_that_has_not_heard() {
    let mut disk = Disk::default();
    let here = disk.open("a");
    let mut first = open(&here);
    let id = first.keys("rR").sitting.id.clone();
    disk.save(&here);
    let there = disk.open("b");
    open(&there).send(Event::Rename(id, "Idea".into()));
    disk.save(&there);
    first.seek(1).keys("u");
    disk.save(&here);
    assert_eq!(open(&disk.open("c")).listed(), ["player ru", "player rR"]);
}

/// Two tabs act at random, save and hear of each other when they happen to, and reload.
#[test]
fn no_order_of_events_loses_a_solution_or_the_game_on_the_board() {
    let mut lasting = 0;
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut disk = Disk::default();
        let mut tabs = ["a", "b"].map(|name| {
            let store = disk.open(name);
            (name, open(&store), store)
        });
        let mut promised = BTreeSet::new();
        for _ in 0..150 {
            let (name, state, store) = &mut tabs[random.usize(..2)];
            let solution = "ud".repeat(random.usize(..4)) + SOLUTION;
            let is_searching = state.running().is_some_and(|run| run.step() == 0);
            match random.u8(..20) {
                0 => _ = state.send(Event::Restart),
                1 => _ = state.paste(&solution[..random.usize(1..=solution.len())]),
                2 => _ = state.start(Order::Solve),
                3 if is_searching => _ = state.report(Status::Solved, Some(&solution)),
                4 => _ = state.send(Event::Undo),
                5 | 6 => _ = state.seek(random.usize(..12)),
                7 => _ = state.send(Event::Rename(state.sitting.id.clone(), "Named".into())),
                8 | 9 => disk.tell(store),
                10 => {
                    let Sitting { id, .. } = state.seek(0).seek(1).sitting.clone();
                    disk.save(store);
                    *store = disk.open(name);
                    *state = open(store);
                    // Unless the other tab has played it on.
                    if id != KeptGame::blank().id && state.sitting.games.get(&id).is_some() {
                        assert_eq!(
                            (&state.sitting.id, state.shown().1),
                            (&id, 1),
                            "seed {seed}"
                        );
                    }
                }
                11..=13 => disk.save(store),
                _ => _ = state.send(Event::Play(Action::Move(Direction::ALL[random.usize(..4)]))),
            }
            state.send(Event::Stored);
            let Sitting {
                games, game, id, ..
            } = &state.sitting;
            assert_eq!(*games.get(id).unwrap().lurd, *game.line.lurd, "seed {seed}");
            let solutions = games.list().into_iter().filter(|game| game.is_solution);
            promised.extend(solutions.map(|game| game.id));
        }
        tabs.iter().for_each(|(_, _, store)| disk.save(store));
        let games = open(&disk.open("c")).sitting.games;
        assert!(
            promised.iter().all(|id| games.get(id).is_some()),
            "seed {seed}"
        );
        lasting += promised.len();
    }
    assert!(lasting > 100);
}

#[test]
fn a_key_after_a_win_changes_nothing() {
    let mut state = fresh();
    state.keys(SOLUTION).keys("u");
    state.send(Event::Play(Action::GoTo(Cell::new(1, 1))));
    assert_eq!((state.shown(), &state.remark), ((SOLUTION, 7), &None));
    assert_eq!(state.listed(), ["player rRRRRRR"]);
}

#[test]
fn a_hint_that_is_made_for_the_player_is_help() {
    let pushes = fresh().keys(SOLUTION).sitting.game.line.route.to_vec();
    for made in [1, pushes.len()] {
        let mut state = fresh();
        state.send(Event::Play(Action::Follow(pushes[..made].to_vec())));
        assert_eq!(state.keys("rrrrr").listed(), ["helped rRRRRRR"]);
    }
}

#[test]
fn a_link_without_moves_shows_the_start_and_my_game_can_be_brought_back() {
    let store = Disk::default().open("a");
    let games = open(&store).keys(SOLUTION).sitting.games.clone();
    games.follow_link(&Moves::default(), 0);
    let mut state = open(&store);
    assert_eq!(state.shown(), ("", 0));
    assert_eq!(state.send(Event::Undo).shown(), (SOLUTION, 7));
}

/// Eight pushes, where six are the fewest.
const DETOUR: &str = "rRurDldRRRRRdrU";

impl State {
    fn prove(&mut self, goal: Goal, method: Method) -> &mut Self {
        self.send(Event::Start(Plan {
            order: Order::Solve,
            config: Config {
                goal,
                method,
                ..Config::default()
            },
            workers: 1,
            plays: false,
        }))
    }

    fn bound(&mut self, least: usize) -> &mut Self {
        let progress = Progress {
            lower_bound: Some(least),
            ..Progress::default()
        };
        self.send(Event::Report(
            self.run.as_ref().unwrap().serial,
            progress.into(),
        ))
    }

    /// The least pushes and the least moves that are proved.
    fn proofs(&self) -> [usize; 2] {
        [Goal::Pushes, Goal::Moves].map(|goal| self.sitting.games.bounds().least(goal).0)
    }
}

#[test]
fn bounds_outlast_a_reload_and_the_next_search_starts_from_them_and_the_best_solution() {
    let mut disk = Disk::default();
    let store = disk.open("a");
    let mut state = open(&store);
    state.paste(DETOUR).send(Event::Restart);
    state.prove(Goal::Pushes, Method::Auto).bound(5);
    assert_eq!(
        state.send(Event::Stop).listed(),
        [format!("pasted {DETOUR}")]
    );
    disk.save(&store);

    let mut state = open(&disk.open("a"));
    assert_eq!(state.proofs(), [5, 0]);
    state.send(Event::Restart).prove(Goal::Pushes, Method::Auto);
    let run = state.bound(2).running().unwrap();
    assert_eq!(run.known.as_ref().unwrap().upper_bound().unwrap(), DETOUR);
    assert_eq!(
        bounds(&run.progress, false).unwrap(),
        "between 5 and 8 pushes"
    );
}

#[test]
fn a_proof_is_kept_and_is_not_waited_for_again_except_by_classic_search() {
    let mut state = fresh();
    let level = state.sitting.game.level.clone();
    for goal in [Goal::Pushes, Goal::MovesPushes] {
        let proof = Progress {
            status: Status::Solved,
            solution: Some(format::replay(&level, SOLUTION).unwrap().moves),
            optimal: Some(goal),
            ..Progress::default()
        };
        let serial = state.prove(goal, Method::Auto).running().unwrap().serial;
        state.send(Event::Report(serial, proof.into()));
    }
    assert_eq!(state.proofs(), [6, 7]);
    for (goal, method, status) in [
        (Goal::Pushes, Method::Auto, Status::Solved),
        (Goal::Moves, Method::Auto, Status::Solved),
        (Goal::PushesMoves, Method::Auto, Status::Running),
        (Goal::Moves, Method::Classic, Status::Running),
    ] {
        assert_eq!(state.prove(goal, method).bound(1).status(), Some(status));
    }
}

#[test]
fn only_what_is_proved_of_the_start_is_kept_with_the_board() {
    let mut state = fresh();
    state.keys("drrU").start(Order::SolveFromHere);
    assert_eq!(state.report(Status::Unsolvable, None).proofs(), [0, 0]);
    state.start(Order::Solve).report(Status::Unsolvable, None);
    assert_eq!(state.sitting.games.bounds(), Bounds::UNSOLVABLE);
    // A solution is replayed, and is believed before any bound.
    let par = state.paste(SOLUTION).sitting.games.par(Goal::Moves);
    assert_eq!(par.map(|par| (par.count, par.least)), Some((7, 0)));
}

#[test]
fn no_search_ends_with_a_worse_solution_than_one_that_is_kept() {
    let mut state = fresh();
    state
        .paste(SOLUTION)
        .send(Event::Restart)
        .start(Order::Solve);
    state.report_once(Status::Solved, Some(DETOUR));
    assert_eq!(state.send(Event::Stop).shown(), (SOLUTION, 0));

    state.seek(2).start(Order::SolveFromHere);
    let run = state.report(Status::OutOfTime, None).verdict().unwrap();
    assert_eq!(run.progress.solution.as_ref().unwrap().to_string(), "RRRRR");
}
