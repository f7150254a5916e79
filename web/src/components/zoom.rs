//! A window on something that may be too small to work with: pinch to zoom, and drag to pan.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, TouchEvent, WheelEvent};
use yew::prelude::*;

/// At this the largest board has squares as wide as a finger on a phone.
const MOST_SCALE: f64 = 16.0;
/// How near, as a share of the window, the point that is followed may come to an edge.
const MARGIN: f64 = 0.25;
/// How many pixels of a wheel multiply the scale by e. A trackpad's pinch comes as a wheel.
const WHEEL_PIXELS: f64 = 150.0;

/// Across and down.
type Pair = [f64; 2];

/// The part of the content that shows.
#[derive(Clone, Copy, Debug, PartialEq)]
struct View {
    scale: f64,
    /// The point in the middle of the window, in shares of the content.
    centre: Pair,
}

#[derive(Clone, Copy)]
enum Change {
    /// The scale is multiplied, while what was at one place goes to another. The places are in
    /// shares of the unzoomed content, from the middle of the window.
    Pinch {
        from: Pair,
        to: Pair,
        factor: f64,
    },
    /// Keeps this point of the content well in view.
    Follow(Pair),
    Fit,
}

impl View {
    const WHOLE: Self = Self {
        scale: 1.0,
        centre: [0.5; 2],
    };

    /// `window` is the size of the window, in shares of the unzoomed content.
    fn changed(self, change: Change, window: Pair) -> Self {
        let scale = match change {
            Change::Pinch { factor, .. } => (self.scale * factor).clamp(1.0, MOST_SCALE),
            Change::Follow(_) => self.scale,
            Change::Fit => 1.0,
        };
        let centre = [0, 1].map(|axis| {
            let (old, shown) = (self.centre[axis], window[axis] / scale);
            let wanted = match change {
                Change::Pinch { from, to, .. } => old + from[axis] / self.scale - to[axis] / scale,
                Change::Follow(point) => {
                    let slack = shown * (0.5 - MARGIN);
                    old.max(point[axis] - slack).min(point[axis] + slack)
                }
                Change::Fit => 0.5,
            };
            let half = (shown / 2.0).min(0.5);
            wanted.max(half).min(1.0 - half)
        });
        Self { scale, centre }
    }
}

impl Reducible for View {
    type Action = (Change, Pair);

    fn reduce(self: Rc<Self>, (change, window): Self::Action) -> Rc<Self> {
        self.changed(change, window).into()
    }
}

/// Where the window is on the screen, and how large its content is unzoomed, in pixels.
struct Frame {
    middle: Pair,
    content: Pair,
    window: Pair,
}

impl Frame {
    fn of(window: &Element) -> Option<Self> {
        let outer = window.get_bounding_client_rect();
        let lens: HtmlElement = window.first_element_child()?.unchecked_into();
        let content = [lens.offset_width(), lens.offset_height()].map(|it| f64::from(it.max(1)));
        Some(Self {
            middle: [
                outer.left() + outer.width() / 2.0,
                outer.top() + outer.height() / 2.0,
            ],
            window: [outer.width() / content[0], outer.height() / content[1]],
            content,
        })
    }

    fn pinch(&self, from: Pair, to: Pair, factor: f64) -> (Change, Pair) {
        let [from, to] = [from, to]
            .map(|pixel| [0, 1].map(|axis| (pixel[axis] - self.middle[axis]) / self.content[axis]));
        (Change::Pinch { from, to, factor }, self.window)
    }
}

/// The middle of the first two fingers, and how far apart they are, which is 0 for one.
fn grip(event: &TouchEvent) -> Option<(Pair, f64)> {
    let place = |index| {
        let touch = event.touches().get(index)?;
        Some([touch.client_x(), touch.client_y()].map(f64::from))
    };
    let ([x, y], second) = (place(0)?, place(1));
    let [other_x, other_y] = second.unwrap_or([x, y]);
    let (across, down) = (other_x - x, other_y - y);
    Some((
        [x + across / 2.0, y + down / 2.0],
        (across * across + down * down).sqrt(),
    ))
}

#[derive(PartialEq, Properties)]
pub struct ZoomProps {
    pub children: Html,
    /// A point to keep in view as it moves, in shares of the content's width and height.
    #[prop_or_default]
    pub follows: Option<Pair>,
    /// Whether one finger pans too. The content may have another use for it.
    #[prop_or_default]
    pub pans: bool,
    /// Buttons that stay in the corner.
    #[prop_or_default]
    pub tools: Html,
}

#[component]
pub fn Zoom(props: &ZoomProps) -> Html {
    let (window, view) = (use_node_ref(), use_reducer_eq(|| View::WHOLE));
    let is_zoomed = view.scale > 1.0;
    let pans = use_mut_ref(|| false);
    pans.replace(props.pans && is_zoomed);

    // Yew's own listeners are passive, and could not keep the browser from zooming the page.
    let (target, send) = (window.clone(), view.dispatcher());
    use_effect_with((), move |()| {
        let held = Rc::new(Cell::new(None::<(Pair, f64)>));
        let listen = |name| {
            let (window, send) = (target.cast::<Element>()?, send.clone());
            let (held, pans, own) = (held.clone(), pans.clone(), window.clone());
            let hear = move |event: &Event| {
                let (from, to, factor) = if let Some(wheel) = event.dyn_ref::<WheelEvent>() {
                    let at = [wheel.client_x(), wheel.client_y()].map(f64::from);
                    let factor = js_sys::Math::exp(-wheel.delta_y() / WHEEL_PIXELS);
                    wheel.ctrl_key().then_some((at, at, factor))?
                } else {
                    let now = grip(event.unchecked_ref());
                    let ((from, was), (to, apart)) = (held.replace(now)?, now?);
                    let factor = if was > 0.0 { apart / was } else { 1.0 };
                    let is_ours = name == "touchmove" && (apart > 0.0 || *pans.borrow());
                    is_ours.then_some((from, to, factor))?
                };
                event.prevent_default();
                send.dispatch(Frame::of(&own)?.pinch(from, to, factor));
                Some(())
            };
            let options = EventListenerOptions::enable_prevent_default();
            let listener = move |event: &Event| _ = hear(event);
            Some(EventListener::new_with_options(
                &window, name, options, listener,
            ))
        };
        let listeners = ["touchstart", "touchmove", "touchend", "wheel"].map(listen);
        move || drop(listeners)
    });

    let (target, send) = (window.clone(), view.dispatcher());
    use_effect_with(props.follows, move |point| {
        if let Some(point) = point.filter(|_| is_zoomed)
            && let Some(frame) = target.cast().as_ref().and_then(Frame::of)
        {
            send.dispatch((Change::Follow(point), frame.window));
        }
    });

    let [scale, x, y] =
        [view.scale, 0.5 - view.centre[0], 0.5 - view.centre[1]].map(|share| (share * 1e4) as i32);
    let style = is_zoomed.then(|| format!("transform:scale({scale}e-4)translate({x}e-2%,{y}e-2%)"));
    let fit = move |_| view.dispatch((Change::Fit, [1.0; 2]));
    html! {
        <div class={classes!("zoom", is_zoomed.then_some("zoomed"))} ref={window}>
            <div class="lens" {style}>{props.children.clone()}</div>
            <div class="corner">
                if is_zoomed {
                    <button type="button" data-testid="fit" onclick={fit}>{"Show all"}</button>
                }
                {props.tools.clone()}
            </div>
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pinch(at: Pair, factor: f64) -> Change {
        let (from, to) = (at, at);
        Change::Pinch { from, to, factor }
    }

    #[test]
    fn a_pinch_keeps_its_point_under_the_fingers_and_the_content_in_the_window() {
        let view = View::WHOLE.changed(pinch([0.25, 0.0], 2.0), [1.0, 1.0]);
        assert_eq!((view.scale, view.centre), (2.0, [0.625, 0.5]));
        assert_eq!(view.changed(pinch([-0.5, 0.5], 0.1), [1.0; 2]), View::WHOLE);
        // A window three times as high as the content has nothing to pan to.
        let wide = View::WHOLE.changed(pinch([0.0, 0.4], 2.0), [1.0, 3.0]);
        assert_eq!(wide.centre, [0.5, 0.5]);
    }

    #[test]
    fn the_view_moves_only_when_what_it_follows_nears_an_edge() {
        let view = View::WHOLE.changed(pinch([0.0; 2], 4.0), [1.0; 2]);
        let follow = |point| view.changed(Change::Follow(point), [1.0; 2]).centre;
        assert_eq!(follow([0.55, 0.45]), [0.5, 0.5]);
        assert_eq!(follow([0.75, 1.0]), [0.6875, 0.875]);
    }
}
