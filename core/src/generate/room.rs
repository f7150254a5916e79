//! Floor and goals: drawing them, and changing them a little.

use alloc::{string::String, vec::Vec};

use super::Recipe;
use super::shape::{self, Looks, SIDE, Shape, Symmetry};
use crate::kit::dice::Dice;
use crate::level::{Cell, Level, Position};

/// The floor of a new room: so many cells, and so many more for each box.
const LEAST_FLOOR: usize = 9;
const FLOOR_PER_BOX: usize = 3;
/// Beyond this aim, more floor only makes the tables larger.
const FULL_AIM: u32 = 100;
/// A room is made of rectangles with these sides. Larger ones leave the boxes too free.
const CHAMBER_SIDES: [usize; 6] = [2, 2, 3, 3, 3, 4];
/// One room in this many is symmetric.
const SYMMETRIC_ONE_IN: usize = 3;

/// What stays the same while a room changes.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Where floor may be, and its corners.
    plot: Shape,
    bounds: (Cell, Cell),
    pub(super) symmetry: Option<Symmetry>,
    /// The walls that should stand between floor and floor.
    pub(super) partitions: u32,
    /// The cells of floor at first. It may grow by a third.
    floor: usize,
    boxes: usize,
}

impl Style {
    /// Harder levels get more floor, and so do those that may be large.
    pub(super) fn draw(recipe: &Recipe, aim: u32, dice: &mut Dice) -> Self {
        let area = recipe.width * recipe.height;
        let extra = (aim.min(FULL_AIM) as usize * area.isqrt()).isqrt() * 3 / 5;
        let floor = LEAST_FLOOR + FLOOR_PER_BOX * recipe.boxes + dice.between(extra / 2, extra);
        let floor = floor.min(area * 5 / 6).max(3 * recipe.boxes + 2);
        let symmetry = (dice.below(SYMMETRIC_ONE_IN) == 0).then(|| dice.pick(&Symmetry::ALL));
        // Between one and a half and three times the floor keeps a room compact, and its outline free.
        let (mut width, mut height) = (recipe.width, recipe.height);
        let most = floor * dice.between(3, 6) / 2;
        loop {
            let is_narrowed = dice.below(width + height) < width;
            let next = (
                width - usize::from(is_narrowed),
                height - usize::from(!is_narrowed),
            );
            if next.0 * next.1 < most || next.0.min(next.1) < 4 {
                break;
            }
            (width, height) = next;
        }
        let plot = shape::rectangle(SIDE + 1, width, height);
        Self {
            plot,
            bounds: shape::bounds(plot),
            symmetry,
            partitions: dice.between(floor / 24, floor / 5) as u32,
            floor,
            boxes: recipe.boxes,
        }
    }

    /// What of `cells` is on the plot, with its image.
    fn completed(&self, cells: Shape) -> Shape {
        let cells = cells & self.plot;
        self.symmetry
            .map_or(cells, |it| cells | it.image(cells, self.bounds))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Room {
    pub(super) floor: Shape,
    pub(super) goals: Shape,
}

impl Room {
    /// Rectangles that touch, a few walls that stand in them, and goals in a pattern.
    pub(super) fn draw(style: &Style, dice: &mut Dice) -> Option<Self> {
        let mut floor = Shape::EMPTY;
        let mut through = shape::bit(style.bounds.1) / 2 / SIDE * SIDE;
        through += SIDE + usize::from(style.bounds.1.column).div_ceil(2);
        while (floor.len() as usize) < style.floor + style.partitions as usize {
            let (width, height) = (dice.pick(&CHAMBER_SIDES), dice.pick(&CHAMBER_SIDES));
            let mut place = |at: usize, side: usize, last: u8| {
                let latest = (usize::from(last) + 1).saturating_sub(side);
                at.saturating_sub(dice.below(side)).min(latest).max(1)
            };
            let top = place(through / SIDE, height, style.bounds.1.row);
            let left = place(through % SIDE, width, style.bounds.1.column);
            floor = floor | style.completed(shape::rectangle(top * SIDE + left, width, height));
            let rim = (shape::beside(floor) - floor) & style.plot;
            let Some(next) = shape::any(rim, dice) else {
                break;
            };
            through = next;
        }
        let whole = floor;
        for _ in 0..2 * style.partitions {
            let [left, right, up, down] = shape::steps(floor);
            let wall = shape::of(shape::any(floor & (left & right | up & down), dice));
            let longer = wall | dice.pick(&shape::steps(wall));
            let rest = floor - style.completed(dice.pick(&[wall, longer]));
            let is_sound = shape::parts(rest) == 1 && shape::dead_ends(rest).is_empty();
            if is_sound && Looks::of(rest).pinches == 0 && (whole - floor).len() < style.partitions
            {
                floor = rest;
            }
        }
        let goals = draw_goals(floor, style.boxes, dice)?;
        Self { floor, goals }.tidied(style)
    }

    /// The room with a wall more or less, or with goals elsewhere. `None` if the change is no use.
    pub(super) fn varied(&self, style: &Style, dice: &mut Dice) -> Option<Self> {
        let Self { floor, goals } = *self;
        let rim = (shape::beside(floor) - floor) & style.plot;
        let patch = |among: Shape, dice: &mut Dice| {
            let sides = [
                (1, 1),
                (1, 1),
                (1, 1),
                (2, 1),
                (1, 2),
                (2, 2),
                (3, 1),
                (1, 3),
            ];
            let ((width, height), at) = (dice.pick(&sides), shape::any(among, dice)?);
            let back = (dice.below(height) * SIDE).min(at / SIDE * SIDE);
            let corner = at - back - dice.below(width).min(at % SIDE);
            Some(style.completed(shape::rectangle(corner, width, height)))
        };
        let (floor, goals) = match dice.below(10) {
            0..3 => (floor | patch(rim, dice)?, goals),
            3..5 => (floor - patch(floor - goals, dice)?, goals),
            5..7 => {
                let opened = patch(rim, dice)?;
                let near = shape::grown(opened) & (floor - goals);
                (
                    (floor | opened) - style.completed(shape::of(shape::any(near, dice))),
                    goals,
                )
            }
            7..9 => {
                let rest = goals - shape::of(shape::any(goals, dice));
                let near = shape::grown(shape::grown(goals));
                (
                    floor,
                    rest | shape::of(shape::any((near & floor) - goals, dice)),
                )
            }
            _ => (floor, dice.pick(&shape::steps(goals))),
        };
        Self { floor, goals }.tidied(style).filter(|it| it != self)
    }

    /// Without dead ends, and floor that is cut off.
    fn tidied(self, style: &Style) -> Option<Self> {
        let Self { mut floor, goals } = self;
        floor = shape::joined(floor, Shape::only(goals.first()?) & floor);
        while let ends = shape::dead_ends(floor) - goals
            && !ends.is_empty()
        {
            floor = floor - ends;
        }
        let sizes = 2 * style.boxes + 2..=style.floor * 4 / 3;
        let fits = goals.len() as usize == style.boxes && sizes.contains(&(floor.len() as usize));
        (fits && goals.is_within(pullable(floor))).then_some(Self { floor, goals })
    }

    /// The room with a wall all round, `corner` as its top left, and `start` on it.
    pub(super) fn level(&self, start: &Position, corner: Cell) -> Level {
        let (walls, boxes) = (
            shape::grown(self.floor),
            shape::of(start.boxes().map(shape::bit)),
        );
        let (player, (_, last)) = (shape::bit(start.player()), shape::bounds(self.floor));
        let symbol = |bit: usize| {
            let [on_floor, on_goal] = match () {
                () if bit == player => ['@', '+'],
                () if boxes.has(bit) => ['$', '*'],
                () if walls.has(bit) && !self.floor.has(bit) => ['#', '#'],
                () => [' ', '.'],
            };
            if self.goals.has(bit) {
                on_goal
            } else {
                on_floor
            }
        };
        let row = |row| {
            let cells = (corner.column..=last.column + 1).map(|column| Cell::new(row, column));
            cells.map(shape::bit).map(symbol).collect::<String>()
        };
        let rows: Vec<String> = (corner.row..=last.row + 1).map(row).collect();
        Level::from_rows(rows).expect("a room is closed, and has as many boxes as goals")
    }
}

/// The cells with two more in line, from which a box could thus have come.
fn pullable(floor: Shape) -> Shape {
    let way = |way: usize| shape::steps(shape::steps(floor)[way] & floor)[way];
    (0..4).map(way).fold(Shape::EMPTY, |all, it| all | it) & floor
}

/// Goals in a row, in a clump, or a step apart.
fn draw_goals(floor: Shape, count: usize, dice: &mut Dice) -> Option<Shape> {
    let (places, pattern) = (pullable(floor), dice.below(5));
    let mut goals = Shape::only(shape::any(places, dice)?);
    for _ in 1..count {
        let [left, right, up, down] = shape::steps(goals);
        let (beside, around) = (left | right | up | down, shape::grown(goals));
        let wanted = match pattern {
            0 => left | right,
            1 => up | down,
            2 => (left | right) & (up | down),
            3 => beside,
            _ => shape::beside(beside) - beside,
        };
        let choices = [wanted, beside, around, places].map(|it| (it & places) - goals);
        let choice = choices.into_iter().find(|it| !it.is_empty())?;
        goals = goals | Shape::only(shape::any(choice, dice)?);
    }
    Some(goals)
}
