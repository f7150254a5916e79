//! The idea behind the first trip of a plan, told without naming its box.
//!
//! What a sentence calls impossible is checked on the board. The rest is true of the plan.

use alloc::{collections::BTreeSet, format, string::String, vec, vec::Vec};

use super::words::count;
use super::{Stage, StageKind};
use crate::itinerary::{Purpose, Trip};
use crate::level::{Cell, Direction, Level, Moves, Position};
use crate::play::Router;

/// The goals that may cut another off are sought within this many steps of it. Further ones seldom
/// do, and each costs a flood of the floor.
const NEARBY: u8 = 3;
/// More goals than this make no idea that a person can hold.
const MOST_BLOCKERS: usize = 3;
/// Shut-off floor of this many cells is called an area.
const AREA: usize = 3;

struct Scene<'a> {
    level: &'a Level,
    solution: &'a Moves,
    /// At least one.
    trips: &'a [Trip],
}

/// `trips` are those of `solution`, which solves `level` and pushes at least once.
pub(super) fn of(level: &Level, solution: &Moves, trips: &[Trip]) -> Stage {
    let scene = Scene {
        level,
        solution,
        trips,
    };
    let Purpose::Park { until } = trips[0].purpose else {
        let idea = (scene.packing_order().or_else(|| scene.doorway()))
            .or_else(|| scene.in_the_way(1).or_else(|| scene.detour()))
            .or_else(|| scene.entrance());
        let plain = "One box can go to a goal now and stay there, without spoiling anything.";
        return idea.unwrap_or_else(|| stage(plain.into(), &[]));
    };
    let idea = (scene
        .doorway()
        .or_else(|| scene.in_the_way(trips[0].opens?)))
    .or_else(|| scene.off_goal().or_else(|| scene.packing_order()));
    idea.unwrap_or_else(|| {
        let wait = count(until - 1, "other trip");
        let text =
            format!("Park a box: move it only part of the way, and come back to it after {wait}.");
        stage(text, &[])
    })
}

fn stage(text: String, squares: &[Cell]) -> Stage {
    Stage::new(StageKind::Idea, text, squares)
}

fn distance(one: Cell, other: Cell) -> u8 {
    one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
}

impl Scene<'_> {
    fn router(&self) -> Router {
        Router::new(self.level, self.level.start())
    }

    /// The goal that the plan fills first would be cut off by boxes on some others.
    fn packing_order(&self) -> Option<Stage> {
        let (level, start) = (self.level, self.level.start());
        let packing = self.trips.iter().find(|it| it.purpose == Purpose::Pack)?;
        let goal = Some(packing.to()).filter(|&goal| !start.has_box(goal))?;
        let is_near = |&other: &Cell| (1..=NEARBY).contains(&distance(goal, other));
        let mut blockers: Vec<Cell> = level.goals().filter(is_near).collect();
        blockers.retain(|&other| !start.has_box(other));
        self.is_cut_off(goal, &blockers).then_some(())?;
        // The furthest are dropped first, so that the nearest explain.
        for steps in (1..=NEARBY).rev() {
            for spared in blockers
                .clone()
                .into_iter()
                .filter(|&at| distance(goal, at) == steps)
            {
                let rest = Vec::from_iter(blockers.iter().copied().filter(|&at| at != spared));
                if self.is_cut_off(goal, &rest) {
                    blockers = rest;
                }
            }
        }
        let names: Vec<String> = blockers.iter().map(|cell| format!("{cell}")).collect();
        let (last, others) = names
            .split_last()
            .filter(|_| names.len() <= MOST_BLOCKERS)?;
        let order = match others {
            [] => format!("the one at {last}. With a box on that"),
            _ => format!(
                "those at {} and {last}. With boxes on those",
                others.join(", ")
            ),
        };
        let first = if packing.index > 0 {
            " Make room for it first."
        } else {
            ""
        };
        let text = format!(
            "Fill the goal at {goal} before {order}, no box could get to {goal} from where it is now.{first}"
        );
        Some(Stage {
            area: blockers,
            ..stage(text, &[goal])
        })
    }

    /// Whether no box could be pushed to `goal` past `blockers`, even if it were the only one and
    /// the player could jump.
    fn is_cut_off(&self, goal: Cell, blockers: &[Cell]) -> bool {
        let is_open = |cell| !self.level.is_wall(cell) && !blockers.contains(&cell);
        let (mut seen, mut pending) = (BTreeSet::from([goal]), vec![goal]);
        while let Some(cell) = pending.pop() {
            for way in Direction::ALL {
                let from = cell.step(way);
                if is_open(from) && is_open(from.step(way)) && seen.insert(from) {
                    if self.level.start().has_box(from) {
                        return false;
                    }
                    pending.push(from);
                }
            }
        }
        true
    }

    /// The first trip lets the player into floor that the second one needs.
    fn doorway(&self) -> Option<Stage> {
        let (first, next) = (&self.trips[0], self.trips.get(1)?);
        let mut area = self.router().shut_off();
        (!area.is_empty()).then_some(())?;
        let after = first.after(self.level.start());
        let still_shut = Router::new(self.level, &after).shut_off();
        area.retain(|cell| !after.has_box(*cell) && still_shut.binary_search(cell).is_err());
        let mut player = after.player();
        let mut stands = self.solution.as_slice()[next.moves.clone()]
            .iter()
            .filter_map(|step| {
                let stand = player;
                player = stand.step(step.direction);
                step.is_push.then_some(stand)
            });
        let needed = stands.find(|cell| area.contains(cell))?;
        let place = if area.len() < AREA {
            ""
        } else {
            "the area around "
        };
        let text = format!(
            "You cannot walk to {place}{needed} yet, and you will want to push from there. Clear a way in."
        );
        Some(Stage {
            area,
            ..stage(text, &[])
        })
    }

    /// The box of a later trip cannot make it now, but could on an empty board.
    fn in_the_way(&self, later: usize) -> Option<Stage> {
        let trip = self.trips.get(later).filter(|trip| !trip.has_moved)?;
        let (from, to) = (trip.from(), trip.to());
        (from != to && self.router().carry(from, to).is_none()).then_some(())?;
        let alone = Position::new(self.level.start().player(), [from]);
        Router::new(self.level, &alone).carry(from, to)?;
        let place = if self.level.is_goal(to) {
            "the goal at "
        } else {
            ""
        };
        let text = format!(
            "The box at {from} cannot get to {place}{to} yet: another box is in the way. Make room for it."
        );
        Some(stage(text, &[from, to]))
    }

    fn off_goal(&self) -> Option<Stage> {
        let first = &self.trips[0];
        let text = "A box on a goal need not stay there. Take one off for now, and refill that goal later.";
        (self.level.is_goal(first.from()) && first.from() != first.to())
            .then(|| stage(text.into(), &[]))
    }

    fn detour(&self) -> Option<Stage> {
        let (route, goal) = (&self.trips[0].route, self.trips[0].to());
        (distance(route[1], goal) > distance(route[0], goal) && route[0] != goal).then(|| {
            let text = format!(
                "The goal at {goal} can be filled now, by a box that first moves away from it."
            );
            stage(text, &[goal])
        })
    }

    /// The walls leave one way onto the goal that the first trip fills.
    fn entrance(&self) -> Option<Stage> {
        let (goal, is_open) = (self.trips[0].to(), |cell| !self.level.is_wall(cell));
        let is_entrance =
            |&side: &Direction| is_open(goal.step(side)) && is_open(goal.step(side).step(side));
        let mut sides = Direction::ALL.into_iter().filter(is_entrance);
        let side = sides.next().filter(|_| sides.next().is_none())?;
        let name = ["the left", "the right", "above", "below"][side.index()];
        let text = format!(
            "Work back from the goal at {goal}: a box can only be pushed onto it from {name}."
        );
        (self.trips[0].from() != goal).then(|| Stage {
            area: vec![goal.step(side)],
            ..stage(text, &[goal])
        })
    }
}
