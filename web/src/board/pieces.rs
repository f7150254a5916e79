//! The boxes and the player.

use sokoscope_core::level::{Cell, Direction};
use yew::prelude::*;

use super::marks::{box_sprite, sprite};
use super::scene::{Scene, track};

/// The boxes and the player as last drawn, so that a move can glide.
#[derive(Default)]
pub struct Pieces {
    boxes: Vec<Cell>,
    player: Cell,
    facing: Option<Direction>,
    /// The box that the last move has pushed.
    pushed: Option<Cell>,
}

impl Pieces {
    pub fn follow(&mut self, scene: &Scene) {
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
    pub fn view(&self, scene: &Scene, traveller: Option<Cell>) -> Html {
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
