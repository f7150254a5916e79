//! The student's own deadlock rules: drawn, judged and measured.

mod editor;
mod savings;

use sokoscope_teaching::{Counterexample, DrawnRule, Soundness};
use sokoscope_worker::jobs::probe::Examining;
use yew::prelude::*;

use super::Bench;
use super::replay::{self, use_step};
use super::slot::Place;
use crate::board::{Mark, Tone};
use crate::text;

const fn tone(soundness: &Soundness) -> Tone {
    match soundness {
        Soundness::Sound => Tone::Good,
        Soundness::Unsound(_) => Tone::Bad,
        Soundness::Unknown => Tone::Warning,
    }
}

#[component]
pub(super) fn Rules(bench: &Bench) -> Html {
    let (rules, drawn) = (&bench.experiment.rules, bench.experiment.drawn_rules());
    let report = bench.state.slot(Place::Verdicts).report::<Examining>();
    let verdict = |rule: &DrawnRule| {
        report
            .as_ref()?
            .get(drawn.iter().position(|it| it == rule)?)
    };
    let verdicts: Vec<_> = rules.iter().map(verdict).collect();
    let rule = rules.get(bench.rule()).copied().unwrap_or_default();
    let cursor = use_step(rule);
    let judgement = match verdict(&rule) {
        Some(soundness) => judgement(soundness, cursor),
        None if drawn.contains(&rule) => bench.placeholder(Place::Verdicts, "Judging the rule…"),
        None => html! {
            <p class="callout">
                {"Pick a piece and click the window. The rule will call a position dead wherever it fits, turned or mirrored. "}
                <a href="#/learn/rules">{"A lesson"}</a>{" leads from the corner rule to freeze."}
            </p>
        },
    };
    let is_doubtful = verdicts.iter().flatten().any(|&it| *it != Soundness::Sound);
    html! {
        <>
            <section class="panel" aria-label="Your rules">
                {editor::sets(bench)}
                {editor::list(bench, &verdicts)}
                <div class="halves">
                    <editor::Editor bench={bench.clone()} {rule} />
                    <div class="stack judgement">{judgement}</div>
                </div>
                <editor::AsText ..bench.clone() />
            </section>
            {savings::view(bench, is_doubtful)}
        </>
    }
}

fn judgement(soundness: &Soundness, cursor: (usize, Callback<usize>)) -> Html {
    let (word, why, proof) = match soundness {
        Soundness::Sound => (
            "Sound. ",
            "Even with open floor all round, a goal wherever one is allowed and the player starting anywhere, \
             no pushes clear the squares that have no goal. So wherever this fits, in any level, the position is dead."
                .into(),
            Html::default(),
        ),
        Soundness::Unsound(Counterexample { level, cells, solution }) => {
            let marks = (cursor.0 == 0).then(|| Mark::Ring(cells.clone(), Tone::Bad));
            (
                "Unsound. ",
                format!("It fires on the marked squares of this level, which can be solved in {}. Play it to see how.",
                    text::count(solution.len(), "move")),
                replay::view(level, solution, cursor, marks.into_iter().collect()),
            )
        }
        Soundness::Unknown => (
            "Unknown. ",
            "The search found neither a proof nor a solvable level on which it fires. Try it with fewer boxes.".into(),
            Html::default(),
        ),
    };
    html! {
        <>
            <p class={classes!("callout", tone(soundness).class())} role="status" data-testid="verdict" data-verdict={soundness.name()}>
                <strong>{word}</strong>{why}
            </p>
            {proof}
        </>
    }
}
