//! The controls that move through a sequence of steps.

use std::rc::Rc;

use gloo_timers::callback::Interval;
use yew::prelude::*;

use super::{IconButton, choose};
use crate::board::Tone;
use crate::browser::{came_from, root, use_shortcuts, value_of};
use crate::settings::{setter, use_settings};

/// Steps a second.
const SPEEDS: [u32; 7] = [2, 4, 8, 15, 30, 120, 1000];
const MOST_FRAMES_A_SECOND: u32 = 40;
const OWN_KEYS: &str = "[data-own-keys]";
const SLOWEST_GLIDE_MS: u32 = 125;

/// A coloured part of the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub from: usize,
    pub to: usize,
    pub tone: Tone,
}

#[derive(Clone, PartialEq, Properties)]
pub struct PlaybackProps {
    /// The number of steps.
    pub length: usize,
    /// How many of them are taken.
    pub step: usize,
    pub on_seek: Callback<usize>,
    /// The step after each push, in order. It brings the buttons that go by push.
    #[prop_or_default]
    pub pushes: Option<Rc<[usize]>>,
    #[prop_or_default]
    pub stretches: Vec<Stretch>,
    /// What the undo key does, if it may do more than step back.
    #[prop_or_default]
    pub on_undo: Option<Callback<()>>,
    /// Playing stops whenever this count changes.
    #[prop_or_default]
    pub interruptions: u32,
}

/// Buttons, a timeline and a speed. It also takes the page's playback keys, so draw only one. Inside
/// an element marked `data-own-keys`, it takes only those that are pressed there.
#[component]
pub fn Playback(props: &PlaybackProps) -> Html {
    let PlaybackProps { length, step, .. } = *props;
    let settings = use_settings();
    let speed = settings.speed.max(1);
    let wants_play = use_state_eq(|| false);
    let is_playing = *wants_play && step < length;

    let latest = use_mut_ref(|| props.clone());
    *latest.borrow_mut() = props.clone();
    use_effect_with((is_playing, speed), move |_| {
        let glide = if is_playing { 1000 / speed } else { u32::MAX };
        let _ = root()
            .style()
            .set_property("--glide", &format!("{}ms", glide.min(SLOWEST_GLIDE_MS)));
        let stride = speed.div_ceil(MOST_FRAMES_A_SECOND);
        let timer = is_playing.then(|| {
            Interval::new(1000 * stride / speed, move || {
                let PlaybackProps {
                    length,
                    step,
                    on_seek,
                    ..
                } = latest.borrow().clone();
                on_seek.emit(length.min(step + stride as usize));
            })
        });
        move || drop(timer)
    });
    // Playing ends at the end, and when the sequence is replaced.
    let set_playing = wants_play.setter();
    let sequence = (length, props.interruptions);
    let known = use_mut_ref(|| sequence);
    use_effect_with((sequence, step == length), {
        let set_playing = set_playing.clone();
        move |_| {
            if known.replace(sequence) != sequence || step == length {
                set_playing.set(false);
            }
        }
    });

    let seek = {
        let (on_seek, set_playing) = (props.on_seek.clone(), set_playing.clone());
        Callback::from(move |to: usize| {
            set_playing.set(false);
            on_seek.emit(to.min(length));
        })
    };
    let toggle = {
        let (on_seek, set_playing) = (props.on_seek.clone(), set_playing.clone());
        Callback::from(move |()| {
            if step == length {
                on_seek.emit(0);
            }
            set_playing.set(!is_playing && length > 0);
        })
    };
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
        let (undo, set_playing) = (props.on_undo.clone(), set_playing.clone());
        move |event: KeyboardEvent| {
            let owner = group
                .cast::<web_sys::Element>()
                .and_then(|group| group.closest(OWN_KEYS).ok()?);
            if owner.is_some() && !came_from(&event, OWN_KEYS) {
                return false;
            }
            match (event.key().as_str(), event.ctrl_key() || event.meta_key()) {
                (" ", false) => toggle.emit(()),
                ("z", _) if undo.is_some() => {
                    set_playing.set(false);
                    undo.iter().for_each(|undo| undo.emit(()));
                }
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

    let jump = |testid, icon, label: &'static str, to: usize| {
        let onclick = seek.reform(move |()| to);
        html! { <IconButton {testid} {icon} {label} {onclick} disabled={length == 0} /> }
    };
    let by_push = props.pushes.is_some();
    let share = |at: usize| at as f32 * 100.0 / length.max(1) as f32;
    let stretches = props.stretches.iter().map(|&Stretch { from, to, tone }| {
        let style = format!("left:{}%;right:{}%", share(from), 100.0 - share(to));
        html! { <i class={tone.class()} {style} /> }
    });
    let set_speed = setter(&settings, |settings, speed| settings.speed = speed);
    html! {
        <div class="playback" ref={group} role="group" aria-label="Playback">
            <div class="buttons">
                {jump("to-start", "first", "To the start (Home)", 0)}
                {by_push.then(|| jump("push-back", "rewind", "Back one push ([)", previous_push))}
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
                {by_push.then(|| jump("push-forward", "forward", "Forward one push (])", next_push))}
                {jump("to-end", "last", "To the end (End)", length)}
            </div>
            <div class="timeline">
                <div class="track"><b style={format!("width:{}%", share(step))} />{for stretches}</div>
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
            {choose("Speed", &SPEEDS, |speed| format!("{speed}/s"), speed, set_speed)}
        </div>
    }
}
