//! The middle of the page: the board, its caption and its controls.

use yew::prelude::*;

use super::dialogs::link;
use super::state::{Event, Replay};
use super::{Desk, caption, coach, evaluation, heading, hint, review, statistics, strip};
use crate::board::{Board, Mark};
use crate::components::{Button, Transport, icon};
use crate::game::Action;
use crate::route::Route;
use crate::store::Cause;

/// The fewest moves a second in a trip that was asked for by itself.
const TRIP_SPEED: u32 = 20;
/// More notches than this would only blur the timeline.
const MOST_NOTCHES: usize = 60;

pub fn view(desk: &Desk) -> Html {
    html! {
        <section class="stage" aria-label="Level">
            {heading::view(desk)}
            {board(desk)}
            {caption::view(desk)}
            {strip::view(desk)}
            {controls(desk)}
        </section>
    }
}

/// Only the board and its controls, for a frame in another site's page.
pub fn embedded(desk: &Desk) -> Html {
    html! {
        <section class="stage" aria-label="Level">
            {board(desk)}
            {coach::judgement(desk, !coach::is_urgent(desk))}
            {caption::view(desk)}
            {controls(desk)}
            <div class="row small">
                {way_back(desk)}
                <a class="button quiet" href={link(desk, Route::default()).href()} target="_blank">
                    {"Open in Sokoscope"}{icon("external")}
                </a>
            </div>
        </section>
    }
}

/// The button that brings back the game that this one replaced.
pub fn way_back(desk: &Desk) -> Html {
    let sitting = &desk.state.sitting;
    let (label, testid) = match sitting.undoable().filter(|_| sitting.has_replaced_moves()) {
        Some(Cause::Detour) => ("Back to the solution", "return"),
        Some(_) => ("Back to the earlier game", "undo"),
        None => return Html::default(),
    };
    html! { <Button {label} {testid} icon="left" class="quiet" onclick={desk.on(Event::Undo)} /> }
}

pub fn restart(desk: &Desk, class: &'static str) -> Html {
    html! { <Button label="Restart" icon="rotate" {class} testid="restart" title="Start a new game (R)" onclick={desk.on(Event::Restart)} /> }
}

fn marks(desk: &Desk) -> Vec<Mark> {
    let (state, game) = (&desk.state, desk.game());
    let mut marks = coach::marks(desk);
    match (&state.moment, &desk.counsel.hint) {
        (Some(moment), _) => marks.extend(review::marks(moment)),
        (_, Some(hint)) => marks.extend(hint::marks(hint)),
        _ if state.shows_trips() => marks.push(Mark::Route(game.way_ahead().to_vec())),
        _ => {}
    }
    marks.extend(evaluation::marks(desk));
    marks
}

/// Whether some text on the page names a square.
fn names_squares(desk: &Desk) -> bool {
    let (state, counsel) = (&desk.state, &desk.counsel);
    let has_trips = state.shows_trips() && !(desk.game().is_won() && state.sitting.is_mine());
    let hint = counsel.hint.as_ref().and_then(|hint| hint.told.last());
    let has_hint = hint.is_some_and(|stage| !stage.squares.is_empty() || !stage.route.is_empty());
    let has_remark = state.remark.is_some() || state.moment.is_some();
    has_trips || has_hint || has_remark || counsel.is_dead() || desk.settings.every_push
}

fn board(desk: &Desk) -> Html {
    let (game, watched) = (desk.game(), desk.state.watched());
    let searched =
        watched.and_then(|run| Some((run.progress.position.as_ref()?, &run.progress.insight)));
    let (xsb, marks, label) = match searched {
        Some((position, insight)) => (
            game.level.xsb(position).into(),
            statistics::plan_marks(insight),
            "The position being searched",
        ),
        None => (game.xsb(), marks(desk), "Board"),
    };
    // A click on the searched position would mean other squares than it shows.
    let is_game = searched.is_none();
    html! {
        <div class={classes!("frame", (is_game && game.is_solved()).then_some("won"))}>
            <Board {xsb} {marks} {label} coordinates={is_game && names_squares(desk)}
                on_move={desk.plays(Action::Move)}
                on_pick={is_game.then(|| desk.plays(Action::GoTo))}
                on_drag={is_game.then(|| desk.plays(|(from, to)| Action::Carry(from, to)))}
            />
        </div>
    }
}

/// What a player needs, which is nothing before the first move.
fn moves(desk: &Desk) -> Html {
    let (step, length) = (desk.game().step, desk.game().line.moves.len());
    html! {
        <div class="moves">
            if length > 0 {
                <Button label="Undo" icon="undo" testid="step-back" title="Take back a move (Z)"
                    disabled={step == 0} onclick={desk.on(Event::Back)} />
                <Button label="Redo" icon="redo" testid="step-forward" title="Make it again (Y)"
                    disabled={step == length} onclick={desk.plays(move |()| Action::Seek(step + 1))} />
                {restart(desk, "")}
            }
        </div>
    }
}

fn controls(desk: &Desk) -> Html {
    let (game, replay) = (desk.game(), desk.state.replay);
    let trips = &game.line.itinerary.trips;
    let notched = trips
        .iter()
        .skip(1)
        .take_while(|_| trips.len() <= MOST_NOTCHES);
    html! {
        <Transport
            length={game.line.moves.len()}
            step={game.step}
            is_playing={replay.is_some()}
            least_speed={if matches!(replay, Some(Replay::Trip(_))) { TRIP_SPEED } else { 1 }}
            pushes={game.line.pushes.clone()}
            instead={(!desk.state.has_playback()).then(|| moves(desk))}
            notches={notched.map(|trip| trip.moves.start).collect::<Vec<_>>()}
            on_seek={desk.plays(Action::Seek)}
            on_play={desk.send.reform(Event::Replay)}
            on_tick={desk.send.reform(Event::Tick)}
            on_undo={desk.on(Event::Back)}
        />
    }
}
