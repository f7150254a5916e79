//! The one board that every page draws.

mod coordinates;
mod input;
mod marks;
mod route;
mod scene;

use std::rc::Rc;

use sokoscope_core::level::{Cell, Direction};
use web_sys::Element;
use yew::prelude::*;

pub use input::{is_redo_key, is_undo_key, key_direction};
pub use marks::{Mark, Tone};
pub use scene::cell_path;

use crate::text;
use input::{Input, Point};
use marks::{box_sprite, sprite};
use scene::{Scene, Terrain, track};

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
    /// Draws the columns' letters and the rows' numbers. A board that takes input always has them.
    #[prop_or_default]
    pub coordinates: bool,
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
    let scene = use_memo(props.xsb.clone(), |xsb| Scene::new(xsb));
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
    html! {
        <div
            class={classes!("board", is_live.then_some("live"), (takes_gestures && !props.scrolls).then_some("gestures"))}
            style={format!("--columns:{width};--rows:{height}")}
            role={if is_live { "application" } else { "img" }}
            aria-label={describe(&props.label, &scene)}
            tabindex={is_live.then_some("0")}
            data-testid={&props.testid}
            data-xsb={&props.xsb}
            {onkeydown}
        >
            <svg
                ref={svg}
                viewBox={format!("0 0 {width} {height}")}
                aria-hidden="true"
                {onpointerdown} {onpointermove} {onpointerup} {onpointercancel} {oncontextmenu}
            >
                <Ground scene={scene.clone()} grid={props.grid} coordinates={props.coordinates || is_live} />
                <g>{for marks(true).map(|mark| mark.view(&scene.terrain))}</g>
                {dragged.view(&scene.terrain)}
                {pieces.borrow().view(&scene, traveller)}
                <g>{for marks(false).map(|mark| mark.view(&scene.terrain))}</g>
                {pointed.view(&scene.terrain)}
            </svg>
            if is_live {
                <span class="unseen" aria-live="polite">
                    {cursor.map(|cell| describe_cell(cell, &scene))}
                </span>
            }
        </div>
    }
}

#[derive(Properties)]
struct GroundProps {
    scene: Rc<Scene>,
    grid: bool,
    coordinates: bool,
}

/// The ground is drawn again only when the terrain changes.
impl PartialEq for GroundProps {
    fn eq(&self, other: &Self) -> bool {
        (self.grid, self.coordinates) == (other.grid, other.coordinates)
            && self.scene.terrain == other.scene.terrain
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
            <path class="floor" d={floor} />
            <path class="wall-shadow" d={&walls} />
            <path class="wall-side" d={&walls} />
            <path class="wall-rim" d={&walls} />
            <path class="wall" d={walls} />
            <g>{for goals.map(|cell| sprite("#sprite-goal", cell))}</g>
            if props.coordinates {
                {coordinates::view(terrain)}
            }
        </g>
    }
}

/// The boxes and the player as last drawn, so that a move can glide.
#[derive(Default)]
struct Pieces {
    boxes: Vec<Cell>,
    player: Cell,
    facing: Option<Direction>,
    /// The box that the last move has pushed.
    pushed: Option<Cell>,
}

impl Pieces {
    fn follow(&mut self, scene: &Scene) {
        let moved = track(&mut self.boxes, &scene.boxes);
        let player = scene.players.first().copied().unwrap_or_default();
        if moved > 0 || player != self.player {
            let step = Direction::ALL
                .into_iter()
                .find(|&way| self.player.step(way) == player);
            self.facing = step.filter(|_| moved <= 1);
            self.pushed = (self.facing.map(|way| player.step(way)))
                .filter(|cell| moved == 1 && scene.boxes.contains(cell));
            self.player = player;
        }
    }

    /// The box on `traveller` is framed.
    fn view(&self, scene: &Scene, traveller: Option<Cell>) -> Html {
        let piece = |href: &'static str, cell: Cell| {
            let style = format!("transform:translate({}px,{}px)", cell.column, cell.row);
            html! { <use {href} {style} /> }
        };
        let boxes = self
            .boxes
            .iter()
            .map(|&cell| piece(box_sprite(&scene.terrain, cell), cell));
        let players = scene.players.iter().map(|&cell| {
            piece(
                if scene.terrain.is_goal(cell) {
                    "#sprite-player-on-goal"
                } else {
                    "#sprite-player"
                },
                cell,
            )
        });
        let facing = self
            .facing
            .map(|way| format!("glide facing-{}", way.letter()));
        // The frame belongs to one box, and glides with it but never from one to another.
        let frame = traveller.and_then(|cell| {
            let key = self.boxes.iter().position(|&other| other == cell)?;
            Some(html! { <g {key}>{piece("#sprite-ring", cell)}</g> })
        });
        let packed = self.pushed.filter(|&cell| scene.terrain.is_goal(cell));
        let ripple = packed
            .map(|cell| html! { <g key={cell.to_string()}>{sprite("#sprite-ring", cell)}</g> });
        html! {
            <g class={facing}>
                <g class="ripple">{for ripple}</g>
                <g class="boxes">{for boxes}</g>
                <g class="traveller">{for frame}</g>
                <g>{for players}</g>
            </g>
        }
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
