use sokoscope_worker::jobs::tiles::Painting;

use super::line::Direction::{Down, Left, Right, Up};
use super::*;

const SOLVE: Action = Action::Start(Errand::Play);

fn after(board: &str, actions: impl IntoIterator<Item = Action>) -> State {
    let mut state = State::new(Board::parse(board, None).unwrap(), Choice::default());
    actions.into_iter().for_each(|action| state.apply(action));
    state
}

fn search(row: usize, tiles: &[u8], bound: usize) -> Update<Report> {
    Update::Report(Report::Search(Search {
        row,
        bound,
        solution: Some(tiles.into()),
        is_over: tiles.len() == bound,
        rounds: vec![(bound, 7)],
        ..Search::default()
    }))
}

fn found(ticket: usize, tiles: &[u8], bound: usize) -> Action {
    Action::Update(Errand::Play, search(ticket, tiles, bound))
}

#[test]
fn tiles_in_line_with_the_blank_move_as_one_step() {
    let mut state = after("1 2 0 3 4 5 6 7 8", [4, 1, 6, 7, 4].map(Action::Push));
    assert_eq!(*state.line.moves, [2, 1, 3, 6, 7, 4]);
    let steps = |state: &State| -> Vec<_> {
        let steps = state.line.steps(0).into_iter();
        steps.map(|it| (it.tile(), it.direction)).collect()
    };
    assert_eq!(steps(&state), [(1, Right), (6, Up), (7, Left), (4, Down)]);
    state.apply(Action::Seek(1));
    assert_eq!(steps(&state)[..2], [(2, Right), (1, Right)]);
}

#[test]
fn a_solution_follows_the_moves_played_until_the_player_leaves_it() {
    let actions = [
        Action::Push(4),
        SOLVE,
        Action::Seek(0),
        found(1, &[4, 1], 2),
    ];
    let mut state = after("1 0 2 3 4 5 6 7 8", actions);
    assert_eq!(*state.line.moves, [4, 4, 1]);
    assert_eq!((state.line.made, state.distance()), (1, Some(2)));
    state.apply(Action::Push(4));
    assert_eq!(state.distance(), Some(1));
    state.apply(Action::Push(2));
    assert_eq!((state.distance(), state.solving), (None, None));
}

#[test]
fn a_shorter_solution_replaces_the_line_only_until_it_is_followed() {
    let actions = [
        SOLVE,
        found(1, &[2, 2, 4, 4, 1], 1),
        found(1, &[4, 4, 1], 1),
        Action::Seek(1),
        found(1, &[1], 1),
    ];
    let mut state = after("1 0 2 3 4 5 6 7 8", actions);
    assert_eq!(*state.line.moves, [4, 4, 1]);
    assert_eq!((state.shorter(), state.distance()), (Some(1), None));
    state.apply(Action::TakeShorter);
    assert_eq!((state.shorter(), state.distance()), (None, Some(1)));
}

#[test]
fn searching_again_loses_nothing_and_hears_no_earlier_search() {
    let actions = [
        SOLVE,
        found(1, &[4, 4, 1], 1),
        SOLVE,
        found(1, &[1], 1),
        found(2, &[2, 2, 4, 4, 1], 1),
    ];
    let state = after("1 0 2 3 4 5 6 7 8", actions);
    assert_eq!(state.solution(), Some(&[4, 4, 1][..]));
}

#[test]
fn another_goal_keeps_the_board_and_the_players_own_moves() {
    let actions = [
        Action::Push(4),
        SOLVE,
        found(1, &[4, 1], 2),
        Action::Seek(3),
    ];
    let state = after("1 0 2 3 4 5 6 7 8", actions);
    let aimed = state.aimed(Choice {
        is_blank_last: true,
        ..state.choice
    });
    assert_eq!(
        (aimed.start(), &aimed.line.moves[..]),
        (state.start(), &[4][..])
    );
}

#[test]
fn a_record_gives_back_the_moves_and_the_results_and_refuses_false_ones() {
    let fresh = after("1 0 2 3 4 5 6 7 8", []);
    let contest = Errand::Contest(Painting::rows(&fresh.goal()), 0);
    let mut state = after(
        "1 0 2 3 4 5 6 7 8",
        [Action::Push(4), SOLVE, found(1, &[4, 1], 2)],
    );
    for errand in [Errand::Compare(0), contest] {
        state.apply(Action::Start(errand));
        state.apply(Action::Update(errand, search(0, &[4, 1], 2)));
        state.apply(Action::Stop(errand));
    }
    let resumed = fresh.resumed(&state.record()).unwrap();
    assert_eq!((&resumed.line, resumed.distance()), (&state.line, Some(2)));
    assert_eq!(
        (resumed.comparing, resumed.contest),
        (state.comparing.clone(), state.contest.clone())
    );
    assert_eq!(fresh.record(), "");
    for (sound, damaged) in [
        ("moves 4 1", "moves 4"),
        ("line 1 1", "line 1 9"),
        ("row", "x"),
    ] {
        assert_eq!(fresh.resumed(&state.record().replace(sound, damaged)), None);
    }
}
