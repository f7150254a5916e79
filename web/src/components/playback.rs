//! The controls that move through a sequence of steps.

use std::rc::Rc;

use gloo_timers::callback::Interval;
use yew::prelude::*;

use super::{IconButton, choose};
use crate::browser::{came_from, root, use_shortcuts, value_of};
use crate::settings::{setter, use_settings};

/// Steps a second, and what each speed is called.
const SPEEDS: [u32; 7] = [2, 4, 8, 15, 30, 120, 1000];
const SPEED_NAMES: [&str; 7] = ["¼×", "½×", "1×", "2×", "4×", "15×", "125×"];
const MOST_FRAMES_A_SECOND: u32 = 40;
const OWN_KEYS: &str = "[data-own-keys]";
const SLOWEST_GLIDE_MS: u32 = 125;

#[derive(Clone, PartialEq, Properties)]
pub struct PlaybackProps {
    /// The number of steps.
    pub length: usize,
    /// How many of them are taken.
    pub step: usize,
    pub on_seek: Callback<usize>,
}

/// A [`Transport`] that knows by itself whether it is playing.
#[component]
pub fn Playback(props: &PlaybackProps) -> Html {
    let PlaybackProps { length, step, .. } = *props;
    // The length of the sequence that is playing, so that another one does not play on.
    let playing = use_state_eq(|| None);
    let is_playing = *playing == Some(length) && step < length;
    use_effect_with(is_playing, {
        let set_playing = playing.setter();
        move |&is_playing| set_playing.set(is_playing.then_some(length))
    });
    let (set_playing, seek) = (playing.setter(), props.on_seek.clone());
    let on_seek = move |to| {
        set_playing.set(None);
        seek.emit(to);
    };
    let (set_playing, seek) = (playing.setter(), props.on_seek.clone());
    let on_play = move |is_on: bool| {
        if step == length {
            seek.emit(0);
        }
        set_playing.set(is_on.then_some(length));
    };
    let on_tick = (props.on_seek).reform(move |stride: usize| length.min(step + stride));
    html! { <Transport {length} {step} {is_playing} {on_seek} {on_play} {on_tick} /> }
}

#[derive(Clone, PartialEq, Properties)]
pub struct TransportProps {
    pub length: usize,
    pub step: usize,
    pub is_playing: bool,
    pub on_seek: Callback<usize>,
    /// Play or pause was pressed.
    pub on_play: Callback<bool>,
    /// While it plays: it is time to take this many steps.
    pub on_tick: Callback<usize>,
    /// The fewest steps a second, whatever the user's speed.
    #[prop_or(1)]
    pub least_speed: u32,
    /// The step after each push, in order. It brings the keys that go by push.
    #[prop_or_default]
    pub pushes: Option<Rc<[usize]>>,
    /// What to draw in its place. The keys work all the same.
    #[prop_or_default]
    pub instead: Option<Html>,
    /// What the undo key does, if it may do more than step back.
    #[prop_or_default]
    pub on_undo: Option<Callback<()>>,
    /// The steps at which the timeline is notched.
    #[prop_or_default]
    pub notches: Vec<usize>,
}

/// Buttons, a timeline and a speed. It also takes the page's playback keys, so draw only one. Inside
/// an element marked `data-own-keys`, it takes only those that are pressed there.
#[component]
pub fn Transport(props: &TransportProps) -> Html {
    let TransportProps {
        length,
        step,
        is_playing,
        ..
    } = *props;
    let settings = use_settings();
    let speed = settings.speed.max(props.least_speed);

    let on_tick = use_mut_ref(Callback::noop);
    *on_tick.borrow_mut() = props.on_tick.clone();
    use_effect_with((is_playing, speed), move |_| {
        let glide = if is_playing { 1000 / speed } else { u32::MAX };
        let _ = root()
            .style()
            .set_property("--glide", &format!("{}ms", glide.min(SLOWEST_GLIDE_MS)));
        let stride = speed.div_ceil(MOST_FRAMES_A_SECOND);
        let timer = is_playing.then(|| {
            Interval::new(1000 * stride / speed, move || {
                let on_tick = on_tick.borrow().clone();
                on_tick.emit(stride as usize);
            })
        });
        move || drop(timer)
    });

    let seek = props.on_seek.reform(move |to: usize| to.min(length));
    let toggle = props.on_play.reform(move |()| !is_playing);
    let pushes = props.pushes.as_deref().unwrap_or_default();
    let previous_push = pushes[..pushes.partition_point(|&at| at < step)]
        .last()
        .map_or(0, |&at| at);
    let next_push = pushes
        .get(pushes.partition_point(|&at| at <= step))
        .map_or(length, |&at| at);
    let (back, forward) = (step.saturating_sub(1), step + 1);

    let group = use_node_ref();
    use_shortcuts(Callback::from({
        let group = group.clone();
        let (seek, toggle) = (seek.clone(), toggle.clone());
        let undo = props.on_undo.clone();
        move |event: KeyboardEvent| {
            let owner = group
                .cast::<web_sys::Element>()
                .and_then(|group| group.closest(OWN_KEYS).ok()?);
            if owner.is_some() && !came_from(&event, OWN_KEYS) {
                return false;
            }
            match (event.key().as_str(), event.ctrl_key() || event.meta_key()) {
                (" ", false) => toggle.emit(()),
                ("z", _) if undo.is_some() => undo.iter().for_each(|undo| undo.emit(())),
                ("," | "Backspace", false) | ("z", _) => seek.emit(back),
                (".", false) | ("y" | "Z", _) => seek.emit(forward),
                ("[", false) => seek.emit(previous_push),
                ("]", false) => seek.emit(next_push),
                ("Home", false) => seek.emit(0),
                ("End", false) => seek.emit(length),
                _ => return false,
            }
            true
        }
    }));

    if let Some(instead) = &props.instead {
        return instead.clone();
    }
    let name = |speed| SPEED_NAMES[SPEEDS.partition_point(|&other| other < speed)];
    let jump = |testid, icon, label: &'static str, to: usize| {
        let onclick = seek.reform(move |()| to);
        html! { <IconButton {testid} {icon} {label} {onclick} disabled={length == 0} /> }
    };
    let share = |at: usize| at as f32 * 100.0 / length.max(1) as f32;
    let notches =
        (props.notches.iter()).map(|&at| html! { <s style={format!("left:{}%", share(at))} /> });
    let set_speed = setter(&settings, |settings, speed| settings.speed = speed);
    html! {
        <div class="playback" ref={group} role="group" aria-label="Playback">
            <div class="buttons">
                {jump("to-start", "first", "To the start (Home)", 0)}
                {jump("step-back", "back", "Back one move (Z)", back)}
                <IconButton
                    testid="play"
                    class="play"
                    icon={if is_playing { "pause" } else { "play" }}
                    label={if is_playing { "Pause playback (Space)" } else { "Play (Space)" }}
                    disabled={length == 0}
                    onclick={toggle}
                />
                {jump("step-forward", "next", "Forward one move (Y)", forward)}
                {jump("to-end", "last", "To the end (End)", length)}
            </div>
            <div class="timeline">
                <div class="track"><b style={format!("width:{}%", share(step))} />{for notches}</div>
                <input
                    type="range"
                    aria-label="Step"
                    data-testid="scrubber"
                    max={length.to_string()}
                    value={step.to_string()}
                    disabled={length == 0}
                    oninput={seek.reform(|event: InputEvent| value_of(&event).parse().unwrap_or(0))}
                />
            </div>
            {choose("Speed", &SPEEDS, name, settings.speed, set_speed)}
        </div>
    }
}
