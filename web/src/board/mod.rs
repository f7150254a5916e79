//! The one board that every page draws.

mod coordinates;
mod input;
mod marks;
mod pieces;
mod route;
mod scene;
mod turn;

use std::rc::Rc;

use sokoscope_core::level::{Cell, Direction};
use web_sys::Element;
use yew::prelude::*;

pub use input::{is_redo_key, is_undo_key, key_direction};
pub use marks::{Mark, Tone};
pub use scene::cell_path;
pub use turn::in_level;

use crate::components::{Button, Zoom};
use crate::text;
use coordinates::Coordinates;
use input::{Input, Point};
use marks::sprite;
use pieces::Pieces;
use scene::{Scene, Terrain};

/// One cell of a drawing gesture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub cell: Cell,
    /// Whether the gesture begins here.
    pub is_first: bool,
    /// Whether it is made with the right button or the Delete key.
    pub erases: bool,
}

#[derive(Clone, PartialEq, Properties)]
pub struct BoardProps {
    /// The position in standard XSB, rows joined by `\n`. It need not be a valid level.
    pub xsb: AttrValue,
    #[prop_or_default]
    pub marks: Vec<Mark>,
    /// What a screen reader calls it.
    #[prop_or(AttrValue::Static("Board"))]
    pub label: AttrValue,
    #[prop_or(AttrValue::Static("board"))]
    pub testid: AttrValue,
    /// Draws floor on every cell, and not only within walls.
    #[prop_or_default]
    pub grid: bool,
    /// Draws the columns' letters and the rows' numbers. By default a board that takes input has them.
    #[prop_or_default]
    pub coordinates: Option<bool>,
    /// For a board amid text: a finger that moves over it scrolls the page, and only taps play.
    #[prop_or_default]
    pub scrolls: bool,
    /// An arrow key, W, A, S, D or a swipe.
    #[prop_or_default]
    pub on_move: Option<Callback<Direction>>,
    /// A click on a cell. Without `on_move`, the keyboard can pick cells too.
    #[prop_or_default]
    pub on_pick: Option<Callback<Cell>>,
    /// A box and where it should go: by a drag, by two taps, or by a click on its arrow.
    #[prop_or_default]
    pub on_drag: Option<Callback<(Cell, Cell)>>,
    /// Each cell that a pressed pointer passes over.
    #[prop_or_default]
    pub on_paint: Option<Callback<Stroke>>,
}

#[component]
pub fn Board(props: &BoardProps) -> Html {
    let (own, upright) = (props, use_memo(props.xsb.clone(), |xsb| Scene::new(xsb)));
    let (columns, rows) = (upright.terrain.width, upright.terrain.height);
    let (is_wide, wants_turn) = (turn::is_wide(columns, rows), use_state(|| false));
    let is_turned = is_wide && *wants_turn;
    let turned = is_turned.then(|| turn::turned(props, columns, rows));
    let props = turned.as_ref().unwrap_or(props);
    let scene = match &turned {
        Some(turned) => Rc::new(Scene::new(&turned.xsb)),
        None => upright.clone(),
    };
    let svg = use_node_ref();
    let input = use_mut_ref(Input::default);
    let redraw = use_force_update();
    let pieces = use_mut_ref(Pieces::default);
    pieces.borrow_mut().follow(&scene);

    // Runs a handler on a copy, because what it emits may draw the board again at once.
    let handle = {
        let (input, scene, props) = (input.clone(), scene.clone(), props.clone());
        Rc::new(move |handler: &dyn Fn(&mut Input, &Scene, &BoardProps)| {
            let mut copy = *input.borrow();
            handler(&mut copy, &scene, &props);
            if input.replace(copy) != copy {
                redraw.force_update();
            }
        })
    };
    let pointer = |handler: fn(&mut Input, &PointerEvent, Point, &Scene, &BoardProps)| {
        let (handle, svg) = (handle.clone(), svg.clone());
        Callback::from(move |event: PointerEvent| {
            let Some(svg) = svg.cast::<Element>() else {
                return;
            };
            if event.type_() == "pointerdown" {
                // Without the capture a drag merely ends at the board's edge.
                let _ = svg.set_pointer_capture(event.pointer_id());
            }
            handle(&|input, scene, props| {
                handler(input, &event, Point::new(&event, &svg, scene), scene, props);
            });
        })
    };
    let onpointerdown = pointer(Input::down);
    let onpointermove = pointer(Input::drag);
    let onpointerup = pointer(Input::up);
    let onpointercancel = pointer(|input, _, _, _, _| *input = Input::default());
    let onkeydown = move |event: KeyboardEvent| {
        handle(&|input, scene, props| {
            if input.key(&event, scene, props) {
                event.prevent_default();
            }
        });
    };
    let oncontextmenu = props
        .on_paint
        .as_ref()
        .map(|_| |event: MouseEvent| event.prevent_default());

    let Terrain { width, height, .. } = scene.terrain;
    let Input { held, cursor, .. } = *input.borrow();
    let held = held.filter(|cell| scene.boxes.contains(cell));
    let pointed = Mark::Ring(held.into_iter().chain(cursor).collect(), Tone::Accent);
    let dragged = Mark::Faded(Vec::from_iter(cursor.filter(|_| held.is_some())));
    let traveller = props.marks.iter().find_map(|mark| match mark {
        Mark::Route(cells) => cells.first().copied(),
        _ => None,
    });
    let marks = |below| {
        props
            .marks
            .iter()
            .filter(move |mark| mark.is_below() == below)
    };
    let takes_gestures = props.on_move.is_some() || props.on_paint.is_some();
    let is_live = takes_gestures || props.on_pick.is_some();
    let has_gestures = takes_gestures && !props.scrolls;
    // One whose coordinates come and go keeps their room.
    let has_margin = props.coordinates.map_or(is_live, |has| has || is_live);
    let follows = scene.players.first().map(|player| {
        [(player.column, width), (player.row, height)]
            .map(|(at, size)| (f64::from(at) + 0.5) / size as f64)
    });
    let tools = html! {
        if is_wide && is_live {
            <Button class="turn" testid="turn" onclick={move |()| wants_turn.set(!is_turned)}
                label={if is_turned { "Turn it back" } else { "Turn the board" }} />
        }
    };
    let named = cursor.map(|cell| match is_turned {
        true => turn::cell_back(cell, rows),
        false => cell,
    });
    html! {
        <div
            class={classes!("board", is_live.then_some("live"), has_gestures.then_some("gestures"),
                has_margin.then_some("named"), is_turned.then_some("turned"))}
            translate="no"
            style={format!("--columns:{width};--rows:{height}")}
            role={if is_live { "application" } else { "img" }}
            aria-label={describe(&props.label, &upright)}
            tabindex={is_live.then_some("0")}
            data-testid={&props.testid}
            data-xsb={&own.xsb}
            {onkeydown}
        >
            <Zoom {follows} {tools} pans={!has_gestures}>
                <svg
                    class="drawing"
                    ref={svg}
                    viewBox={format!("0 0 {width} {height}")}
                    aria-hidden="true"
                    {onpointerdown} {onpointermove} {onpointerup} {onpointercancel} {oncontextmenu}
                >
                    <Ground scene={scene.clone()} grid={props.grid} />
                    <g>{for marks(true).map(|mark| mark.view(&scene.terrain))}</g>
                    {dragged.view(&scene.terrain)}
                    {pieces.borrow().view(&scene, traveller)}
                    <g>{for marks(false).map(|mark| mark.view(&scene.terrain))}</g>
                    <g>{for props.marks.iter().filter_map(Mark::end)}</g>
                    {pointed.view(&scene.terrain)}
                </svg>
                if props.coordinates.unwrap_or(is_live) {
                    <Coordinates {width} {height} {is_turned} />
                }
            </Zoom>
            if is_live {
                <span class="unseen" aria-live="polite">
                    {named.map(|cell| describe_cell(cell, &upright))}
                </span>
            }
        </div>
    }
}

#[derive(Properties)]
struct GroundProps {
    scene: Rc<Scene>,
    grid: bool,
}

/// The ground is drawn again only when the terrain changes.
impl PartialEq for GroundProps {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.scene.terrain == other.scene.terrain
    }
}

#[component]
fn Ground(props: &GroundProps) -> Html {
    let terrain = &props.scene.terrain;
    let floor = if props.grid {
        cell_path(terrain.cells())
    } else {
        cell_path(terrain.floor())
    };
    let walls = AttrValue::from(terrain.wall_path());
    let goals = terrain.cells().filter(|&cell| terrain.is_goal(cell));
    html! {
        <g>
            <path class={classes!("floor", props.grid.then_some("grid"))} d={floor} />
            <path class="wall-side" d={&walls} />
            <path class="wall" d={&walls} />
            <path class="joints" d={walls} />
            <g>{for goals.map(|cell| sprite("#sprite-goal", cell))}</g>
        </g>
    }
}

fn describe(label: &str, scene: &Scene) -> String {
    let packed = scene
        .boxes
        .iter()
        .filter(|&&cell| scene.terrain.is_goal(cell))
        .count();
    let boxes = text::count(scene.boxes.len(), "box");
    let player = scene
        .players
        .first()
        .map(|&cell| describe_cell(cell, scene));
    format!(
        "{label}: {packed} of {boxes} on goals. {}",
        player.unwrap_or_default()
    )
}

fn describe_cell(cell: Cell, scene: &Scene) -> String {
    let what = match () {
        () if scene.terrain.is_wall(cell) => "Wall",
        () if scene.boxes.contains(&cell) => "Box",
        () if scene.players.contains(&cell) => "Player",
        () => "Floor",
    };
    let goal = if scene.terrain.is_goal(cell) {
        " on a goal"
    } else {
        ""
    };
    format!("{what}{goal} at {cell}.")
}
