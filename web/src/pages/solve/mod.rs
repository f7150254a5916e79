//! The Solve page.

use yew::prelude::*;

use crate::board::{Board, Mark};
use crate::components::Playback;
use crate::game::{Action, Game};
use crate::library::{LibraryPanel, use_library};
use crate::work::use_job;

#[component]
pub fn SolvePage() -> Html {
    let library = use_library();
    let game = use_reducer(|| Game::new(library.chosen.level.clone()));
    let act = {
        let game = game.dispatcher();
        Callback::from(move |action| game.dispatch(action))
    };
    use_effect_with(library.chosen.clone(), {
        let act = act.clone();
        move |chosen| {
            act.emit(Action::Restart(chosen.level.clone()));
            act.emit(Action::Load(chosen.moves.clone(), chosen.step));
        }
    });
    use sokoscope_worker::jobs::judge::{Answer, Judging};
    let answer = use_job(Some(Judging {
        level: game.level.clone(),
        detectors: sokoscope_core::deadlock::DetectorSet::ALL,
    }));
    let marks = match answer.as_deref() {
        Some(Answer::DeadSquares(cells)) => vec![Mark::Hatch(cells.clone())],
        _ => vec![],
    };
    html! {
        <main class="solve">
            <LibraryPanel />
            <section class="stage">
                <div class="frame"><Board xsb={game.xsb()} {marks} on_move={act.reform(Action::Move)} on_pick={act.reform(Action::GoTo)} on_drag={act.reform(|(from, to)| Action::Carry(from, to))} /></div>
                <Playback length={game.line.moves.len()} step={game.step} pushes={game.line.pushes.clone()} on_seek={act.reform(Action::Seek)} />
            </section>
        </main>
    }
}
