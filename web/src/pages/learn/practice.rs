//! A set of exercises made from a name, so that a link gives everyone the same one.

use sokoscope_core::level::Level;
use sokoscope_teaching::{Figure, PRACTICE_SET};
use sokoscope_worker::jobs::tutor::Drill;
use yew::prelude::*;

use super::exhibit::Exhibit;
use super::tutor::use_tutor;
use super::{PRACTICE, crumbs, difficulty};
use crate::browser::{copy, value_of, window};
use crate::components::Button;
use crate::route::{Page, Route};
use crate::store::use_store;
use crate::work::use_job;

const LONGEST_SEED: usize = 60;

fn seed_of(name: &str) -> String {
    match name.trim() {
        "" => "1".into(),
        name => name.chars().take(LONGEST_SEED).collect(),
    }
}

fn address(name: &str, is_hard: bool) -> Route {
    let route = Route::new(Page::Learn, PRACTICE).with("seed", &seed_of(name));
    if is_hard {
        route.with("hard", "1")
    } else {
        route
    }
}

fn random_seed() -> String {
    ((js_sys::Math::random() * 1e6) as u32).to_string()
}

#[derive(PartialEq, Properties)]
pub struct PracticeProps {
    pub route: Route,
}

#[component]
pub fn Practice(PracticeProps { route }: &PracticeProps) -> Html {
    let is_hard = route.parameter("hard").is_some_and(|value| value != "0");
    let seed = seed_of(route.parameter("seed").unwrap_or_default());
    // The name in the field, which is ahead of the address while it is being typed.
    let typed = use_state_eq(|| seed.clone());
    let set_typed = typed.setter();
    use_effect_with(seed.clone(), move |seed| set_typed.set(seed.clone()));
    let boards = use_job(Some(Drill {
        seed: seed.clone(),
        is_hard,
    }));
    let (store, tutor) = (use_store(), use_tutor());

    let id = |index| format!("{PRACTICE}/{}/{index}/{seed}", u8::from(is_hard));
    let levels = boards
        .iter()
        .flat_map(|boards| boards.iter())
        .flat_map(|xsb| Level::from_rows(xsb.split('\n')));
    let exhibits = levels.zip(PRACTICE_SET).enumerate().map(|(index, (level, task))| {
        let (key, is_done) = (id(index), store.is_done(&id(index)));
        let (store, id) = (store.clone(), id(index));
        let on_marked = move |is_right| {
            if is_right {
                store.mark_done(&id);
            }
        };
        let title = format!("Exercise {}", index + 1);
        html! { <Exhibit {key} figure={Figure::new(task, level)} {title} tutor={tutor.clone()} {is_done} {on_marked} /> }
    });
    let open = (0..PRACTICE_SET.len()).filter(|&index| !store.is_done(&id(index)));
    let open: Vec<String> = open.map(|index| (index + 1).to_string()).collect();
    let done = PRACTICE_SET.len() - open.len();

    let onchange = move |event: Event| address(&value_of(&event), is_hard).visit();
    let set_typed = typed.setter();
    let oninput = move |event: InputEvent| set_typed.set(value_of(&event));
    let on_difficulty = Callback::from({
        let typed = typed.clone();
        move |is_hard| address(&typed, is_hard).visit()
    });
    let url = address(&typed, is_hard).url();
    html! {
        <>
            <div class="welcome">
                {crumbs(None)}
                <h1 tabindex="-1">{"Practice"}</h1>
                <p>{"Nine new exercises for every name that you give the set. The same name gives everyone the same boards, so a class can share one by link."}</p>
                <div class="row fields">
                    <label class="field">
                        <span>{"Name of the set"}</span>
                        <input type="text" size="14" maxlength={LONGEST_SEED.to_string()} value={(*typed).clone()} {oninput} {onchange} />
                    </label>
                    {difficulty(is_hard, on_difficulty)}
                    <Button label="New set" class="primary" onclick={move |()| address(&random_seed(), is_hard).visit()} />
                    <Button label="Copy link" icon="link" onclick={move |()| copy(&url, "the link")} />
                </div>
                <p class="muted" role="status" data-testid="practice-progress">{format!("{done} of {} done", PRACTICE_SET.len())}</p>
            </div>
            <div class="exhibits drill">{for exhibits}</div>
            if boards.as_ref().is_some_and(|boards| boards.len() == PRACTICE_SET.len()) {
                {ending(&open, is_hard)}
            }
        </>
    }
}

/// What stands under the last board. `open` has the numbers of the exercises that are not done.
fn ending(open: &[String], is_hard: bool) -> Html {
    let another = |label: &'static str, class, is_hard| {
        let onclick = move |()| {
            address(&random_seed(), is_hard).visit();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        html! { <Button {label} {class} {onclick} /> }
    };
    let (tone, said) = match open {
        [] => (
            "tone-good",
            "Set finished: all nine exercises are done.".into(),
        ),
        _ => (
            "tone-neutral",
            format!(
                "That is the last exercise. Still to do: {}.",
                open.join(", ")
            ),
        ),
    };
    html! {
        <div class={classes!("callout", "row", "ending", tone)}>
            <strong role="status" data-testid="practice-end">{said}</strong>
            if open.is_empty() {
                {another("Another set", "primary", is_hard)}
                if !is_hard {
                    {another("A harder set", "", true)}
                }
            }
        </div>
    }
}
