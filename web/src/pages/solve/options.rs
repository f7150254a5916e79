//! What the coach shows, what to search for, and how.

use sokoscope_core::deadlock::Detector;
use sokoscope_core::solve::{Goal, Method};
use yew::prelude::*;

use super::outcome::goal_name;
use crate::components::{Checkbox, choose};
use crate::settings::{Settings, SettingsHandle, setter};

const GOALS: [Goal; 3] = [Goal::Any, Goal::Pushes, Goal::Moves];
/// The others are for the Lab.
const METHODS: [Method; 2] = [Method::Auto, Method::Classic];
const SECONDS: [u32; 7] = [1, 3, 10, 30, 60, 600, 3600];
const MEGABYTES: [u32; 6] = [16, 128, 256, 512, 1024, 2048];
const WORKERS: [u32; 5] = [0, 1, 2, 4, 8];

/// The menu of what to solve for. Its ties have a switch of their own.
fn goal(settings: &SettingsHandle) -> Html {
    let name = |goal| match goal {
        Goal::Any => "Easy to follow",
        _ => goal_name(goal),
    };
    let onchange = setter(settings, |all, goal| {
        set_goal(all, goal, breaks_ties(all.search.goal))
    });
    choose(
        "Solve for",
        &GOALS,
        name,
        with_ties(settings.search.goal, false),
        onchange,
    )
}

const fn breaks_ties(goal: Goal) -> bool {
    matches!(goal, Goal::PushesMoves | Goal::MovesPushes)
}

/// The goal with the same first count as `goal`, which breaks ties or not.
const fn with_ties(goal: Goal, breaks_ties: bool) -> Goal {
    match (goal, goal.counts_moves_first(), breaks_ties) {
        (Goal::Any, ..) => Goal::Any,
        (_, true, true) => Goal::MovesPushes,
        (_, true, false) => Goal::Moves,
        (_, false, true) => Goal::PushesMoves,
        (_, false, false) => Goal::Pushes,
    }
}

fn set_goal(Settings { search, .. }: &mut Settings, goal: Goal, breaks_ties: bool) {
    search.goal = with_ties(goal, breaks_ties);
    if !search.method.serves(search.goal) {
        search.method = Method::Auto;
    }
}

pub fn view(settings: &SettingsHandle) -> Html {
    let search = settings.search;
    let set_method = setter(settings, |settings, method: Method| {
        settings.search.method = method;
        if !method.serves(settings.search.goal) {
            settings.search.goal = Goal::Moves;
        }
    });
    let method = |method| {
        if method == Method::Classic {
            "Classic (breadth-first)"
        } else {
            "Fastest"
        }
    };
    let time = |seconds| {
        if seconds > 60 {
            format!("{} min", seconds / 60)
        } else {
            format!("{seconds} s")
        }
    };
    let memory = |megabytes| format!("{megabytes} MB");
    let workers = |count| {
        if count == 0 {
            "Every core".into()
        } else {
            format!("{count}")
        }
    };
    let tie = match search.goal.counts_moves_first() {
        true => "Break ties by the fewest pushes",
        false => "Break ties by the fewest moves",
    };
    let set_ties = setter(settings, |all, is_on| set_goal(all, all.search.goal, is_on));
    let set_detectors = setter(settings, |settings, set| settings.search.detectors = set);
    let detectors = Detector::ALL.iter().map(|&detector| {
        let set = search.detectors;
        let toggled = move |is_on| if is_on { set.with(detector) } else { set.without(detector) };
        html! { <Checkbox label={detector.name()} checked={set.contains(detector)} onchange={set_detectors.reform(toggled)} /> }
    });
    let switch = |label: &'static str, about: &'static str, checked, set| {
        html! {
            <div class="switch">
                <Checkbox {label} {checked} onchange={setter(settings, set)} />
                <p class="muted small">{about}</p>
            </div>
        }
    };
    html! {
        <div class="options">
            <h3>{"Coach"}</h3>
            {switch("Judge my moves", "Says after each push whether the level can still be won.", settings.coach, |all, is_on| all.coach = is_on)}
            {switch("Show the evaluation", "The moves to go, and what each push within reach would cost.", settings.every_push, |all, is_on| all.every_push = is_on)}
            {switch("Shade dead squares", "Stripes the floor from which a box can reach no goal.", settings.dead_squares, |all, is_on| all.dead_squares = is_on)}
            <h3>{"Solver"}</h3>
            {goal(settings)}
            {choose("Search", &METHODS, method, search.method, set_method)}
            {choose("Time limit", &SECONDS, time, search.seconds, setter(settings, |all, limit| all.search.seconds = limit))}
            {choose("Memory limit", &MEGABYTES, memory, search.megabytes, setter(settings, |all, limit| all.search.megabytes = limit))}
            {choose("Workers", &WORKERS, workers, settings.workers, setter(settings, |all, count| all.workers = count))}
            if search.goal != Goal::Any {
                <Checkbox label={tie} checked={breaks_ties(search.goal)} onchange={set_ties} />
            }
            <fieldset>
                <legend>{"Deadlock detectors"}</legend>
                <div>{for detectors}</div>
            </fieldset>
        </div>
    }
}
