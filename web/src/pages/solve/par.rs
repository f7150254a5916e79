//! Par beside the title: the search for it, and how a win compares with it.

use sokoscope_core::format;
use sokoscope_core::level::Moves;
use sokoscope_core::solve::Goal;
use sokoscope_worker::jobs::par::FindPar;
use yew::prelude::*;

use super::Desk;
use super::state::{Event, State};
use crate::components::{Button, Menu, icon};
use crate::store::{Best, Bounds, Origin, Scorebook, cost};
use crate::text;
use crate::work::{Task, Update};

/// The two counts of par, with their units.
const COUNTS: [(Goal, &str); 2] = [(Goal::Moves, "move"), (Goal::Pushes, "push")];

/// The best solutions known, for a worker to start from.
pub fn known(games: &Scorebook) -> Vec<Moves> {
    let best = COUNTS.into_iter().filter_map(|(goal, _)| games.par(goal));
    let mut known = Vec::from_iter(
        best.filter_map(|best| Some(format::replay(&games.level, &best.lurd).ok()?.moves)),
    );
    known.dedup();
    known
}

/// Works out par once for each board, whenever the cores are free.
#[hook]
pub fn use_par(games: &Scorebook, is_free: bool) {
    let (is_wanted, games) = (is_free && !games.has_par(), games.clone());
    use_effect_with(is_wanted, move |_| {
        let task = is_wanted.then(|| {
            let [least_moves, least_pushes] =
                COUNTS.map(|(goal, _)| games.all_bounds().least(goal).0);
            let job = FindPar {
                level: games.level.clone(),
                known: known(&games),
                least_moves,
                least_pushes,
            };
            Task::start(&job, move |update| {
                if let Update::Report(par) = update {
                    games.keep_par(&par);
                }
            })
        });
        move || drop(task)
    });
}

pub fn view(desk: &Desk) -> Html {
    let games = &desk.state.sitting.games;
    let state = if games.has_par() { "known" } else { "sought" };
    let [Some(moves), Some(pushes)] = COUNTS.map(|(goal, _)| games.par(goal)) else {
        let (says, title) = match games.has_par() {
            _ if games.all_bounds() == Bounds::UNSOLVABLE => ("No solution", "That is proved"),
            true => (
                "No par yet",
                "A short search found no solution. Solve tries for longer",
            ),
            false => ("", "Working out par"),
        };
        return html! { <span class="par muted" data-testid="par" data-state={state} {title}>{says}</span> };
    };
    let both = || COUNTS.into_iter().zip([&moves, &pushes]);
    let figures = both().map(|((_, unit), best)| {
        html! {
            <span data-testid={format!("par-{unit}")} data-proved={best.is_proved().to_string()}>
                {text::count(best.count, unit)}
                if best.is_proved() {
                    {icon("check")}<span class="unseen">{", proved"}</span>
                }
            </span>
        }
    });
    let face = html! { <><b>{"Par"}</b>{for figures}</> };
    html! {
        <div class="par" data-testid="par" data-state={state}>
            <Menu label="The best known moves and pushes" testid="par-menu" {face}>
                <p class="muted small">{"Par is the best that is known. A tick marks what is proved to be the fewest."}</p>
                {for both().map(|(count, best)| details(desk, count, best))}
            </Menu>
        </div>
    }
}

fn details(desk: &Desk, (goal, unit): (Goal, &'static str), best: &Best) -> Html {
    let count = text::count(best.count, unit);
    let proof = match best.least {
        _ if best.is_proved() => "No solution has fewer.".into(),
        0 => "There may be a shorter one.".into(),
        least => format!("None has fewer than {}.", text::number(least as u64)),
    };
    let solutions = desk.kept.iter();
    let mine = solutions.filter(|game| game.is_solution && game.origin <= Origin::Earlier);
    let mine = mine.map(|game| cost(goal, &game.lurd).0).min();
    html! {
        <>
            <hr />
            <p data-testid={format!("par-{unit}-details")}>
                <b>{&count}{". "}</b>{proof}
                {mine.map(|mine| format!(" Your best is {}.", text::number(mine as u64)))}
            </p>
            <Button label={format!("Show the solution in {count}")} icon="play" onclick={desk.on(Event::ShowPar(goal))} />
        </>
    }
}

/// How the user's win compares with par, in a sentence, and whether that is worth a star.
pub fn measure(state: &State) -> (String, bool) {
    let (games, game) = (&state.sitting.games, &state.sitting.game);
    if let Some((goal, old)) = state.beaten_par() {
        let old = text::count(old, COUNTS[usize::from(goal == Goal::Pushes)].1);
        return (format!("You beat par, which was {old}!"), true);
    }
    let [Some(moves), Some(pushes)] = COUNTS.map(|(goal, _)| games.par(goal)) else {
        return Default::default();
    };
    let over = text::count(game.step.saturating_sub(moves.count), "move");
    match (game.step <= moves.count, game.pushes() <= pushes.count) {
        _ if !games.has_par() => ("Working out par…".into(), false),
        (true, _) if moves.is_proved() => ("That is par: none is shorter.".into(), true),
        (true, _) => ("That is par, the best known.".into(), true),
        (false, true) => (format!("{over} over par."), false),
        (false, false) => {
            let pushes = text::count(game.pushes() - pushes.count, "push");
            (format!("{over} and {pushes} over par."), false)
        }
    }
}
