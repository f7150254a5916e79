//! Whether a drawn rule ever calls a solvable position dead.
//!
//! A rule makes its claim for every level at once, so it is tried in the kindest surroundings:
//! open floor all round the window and wherever it asks for anything, no other box, a goal wherever
//! one is allowed and wanted, and the player starting anywhere. Two games are played there.
//!
//! - **The easy game** lets a box that leaves the window vanish, and is won when no box stands where
//!   the rule forbids a goal. Any solution of any level, watched through the window with the other
//!   boxes left out, wins it. So if it cannot be won, the rule is *sound*.
//! - **The real game** keeps every box, and wants the goals that the rule draws filled at the end.
//!   A win is a solvable level on which the rule fires, so the rule is *unsound*.
//!
//! A rule that gets through both, or outlasts their searches, is *unknown*.

use alloc::{collections::BinaryHeap, string::String, vec::Vec};
use core::cmp::Reverse;

use super::yard::{Cells, MARGIN, YARD, bounds, cell, each, first, reach, rectangle, step, walk};
use super::{Demand, DrawnRule};
use crate::kit::budget::Budget;
use crate::kit::index::HashIndex;
use crate::kit::mix::mix;
use crate::level::{Cell, Direction, Level, Moves};

/// What is known of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Soundness {
    /// Wherever it fits, in whatever level, the position is dead.
    Sound,
    /// It fires on a position that can be solved.
    Unsound(Counterexample),
    /// Neither could be shown.
    Unknown,
}

impl Soundness {
    /// The name used in results.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Unsound(_) => "unsound",
            Self::Unknown => "unknown",
        }
    }
}

/// A solvable level on whose start a rule fires.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counterexample {
    /// The level.
    pub level: Level,
    /// The cells of which the rule asks something.
    pub cells: Vec<Cell>,
    /// A solution, replayed.
    pub solution: Moves,
}

impl DrawnRule {
    /// Proves the rule sound, or refutes it.
    pub fn soundness(&self) -> Soundness {
        if self.is_proved_sound() {
            return Soundness::Sound;
        }
        let game = Game::real(self);
        match game.play() {
            Ending::Won(pushes) => {
                (game.counterexample(self, &pushes)).map_or(Soundness::Unknown, Soundness::Unsound)
            }
            Ending::Lost | Ending::Unfinished => Soundness::Unknown,
        }
    }

    /// Fewer boxes only make the game easier, so a loss with some of them is a loss with all. The
    /// boxes of each small block are tried first, as they have far fewer positions.
    pub(super) fn is_proved_sound(&self) -> bool {
        let game = Game::easy(self);
        let mut tried = Vec::new();
        let blocks = (1..DrawnRule::SIDE as i32).flat_map(|extent| {
            each(!game.exits).map(move |corner| {
                let [top, left, ..] = bounds(corner);
                rectangle([top, left, top + extent, left + extent])
            })
        });
        let mut choices = blocks.map(|block| game.boxes & block);
        choices.any(|boxes| {
            let is_new = !tried.contains(&boxes);
            tried.push(boxes);
            is_new && Game { boxes, ..game }.play() == Ending::Lost
        })
    }
}

/// The positions that one game may visit: about a tenth of a second's worth.
const MOST_POSITIONS: usize = 150_000;

/// The cell of a box, and the way it is pushed.
type Shove = (Cells, Direction);

#[derive(PartialEq)]
enum Ending {
    Won(Vec<Shove>),
    Lost,
    Unfinished,
}

#[derive(Clone, Copy)]
struct Game {
    floor: Cells,
    boxes: Cells,
    /// Where no box may end.
    bare: Cells,
    /// Where one must end.
    goals: Cells,
    /// Where a box vanishes.
    exits: Cells,
}

/// The cells of the yard of which `rule` asks one of `demands`.
fn asking(rule: &DrawnRule, demands: &[Demand]) -> Cells {
    let rule = rule.centred();
    let cells = rule
        .demands()
        .filter(|(.., demand)| demands.contains(demand));
    (cells.map(|(row, column, _)| cell(row as i32 + MARGIN, column as i32 + MARGIN))).sum()
}

/// The least rectangle that holds all that `rule` asks for, or else the middle cell.
fn window(rule: &DrawnRule) -> Cells {
    let middle = MARGIN + DrawnRule::SIDE as i32 / 2;
    rectangle(bounds(asking(rule, &Demand::ALL) | cell(middle, middle)))
}

impl Game {
    fn easy(rule: &DrawnRule) -> Self {
        use Demand::{AnyBox, Floor, LooseBox, PackedBox, Wall};
        Self {
            floor: YARD & !asking(rule, &[Wall]),
            boxes: asking(rule, &[LooseBox, PackedBox, AnyBox]),
            bare: asking(rule, &[LooseBox, Floor]),
            goals: 0,
            exits: !window(rule),
        }
    }

    fn real(rule: &DrawnRule) -> Self {
        let easy = Self::easy(rule);
        // With no loose box, the rule fires on a level that is already solved. One box beside the
        // window makes that a level worth the name.
        let spare = match easy.boxes & easy.bare {
            0 => step(first(window(rule)), Direction::Up),
            _ => 0,
        };
        Self {
            boxes: easy.boxes | spare,
            bare: easy.bare | spare,
            goals: asking(rule, &[Demand::PackedBox]),
            exits: 0,
            ..easy
        }
    }

    /// How many boxes are misplaced and goals empty. The game is won at 0.
    const fn faults(&self, boxes: Cells) -> u32 {
        (boxes & self.bare | self.goals & !boxes).count_ones()
    }

    /// Best-first search over pushes, from every area in which the player might start.
    fn play(&self) -> Ending {
        /// How many pushes a fault counts as. More finds wins sooner, and fewer shorter ones.
        const FAULT: u32 = 4;
        struct Visit {
            boxes: Cells,
            player: Cells,
            pushes: u32,
            origin: Option<(usize, Shove)>,
        }
        let (mut visits, mut open) = (Vec::<Visit>::new(), BinaryHeap::new());
        let mut seen = HashIndex::new(&Budget::new(usize::MAX));
        let starts = each(self.floor & !self.boxes).map(|player| Visit {
            boxes: self.boxes,
            player,
            pushes: 0,
            origin: None,
        });
        let mut found: Vec<Visit> = starts.collect();
        while visits.len() < MOST_POSITIONS {
            for mut visit in found.drain(..) {
                visit.player = reach(visit.player, self.floor & !visit.boxes);
                let key = (visit.boxes, visit.player);
                let halves = [key.0, key.0 >> 64, key.1, key.1 >> 64];
                let hash = halves.iter().fold(0, |hash, &half| mix(hash ^ half as u64));
                let is_same = |old: &Visit| (old.boxes, old.player) == key;
                if seen
                    .find(hash, |old| is_same(&visits[old as usize]))
                    .is_some()
                {
                    continue;
                }
                if seen.insert(hash, visits.len() as u32).is_err() {
                    return Ending::Unfinished;
                }
                let cost = visit.pushes + FAULT * self.faults(visit.boxes);
                open.push(Reverse((cost, visits.len())));
                visits.push(visit);
            }
            let Some(Reverse((_, number))) = open.pop() else {
                return Ending::Lost;
            };
            let visit = &visits[number];
            if self.faults(visit.boxes) == 0 {
                let trail = core::iter::successors(visit.origin, |&(from, _)| visits[from].origin);
                let mut pushes: Vec<Shove> = trail.map(|(_, push)| push).collect();
                pushes.reverse();
                return Ending::Won(pushes);
            }
            for way in Direction::ALL {
                let has_room = step(self.floor & !visit.boxes, way.opposite());
                let pushable = visit.boxes & step(visit.player, way) & has_room;
                found.extend(each(pushable).map(|from| Visit {
                    boxes: (visit.boxes ^ from | step(from, way)) & !self.exits,
                    player: from,
                    pushes: visit.pushes + 1,
                    origin: Some((number, (from, way))),
                }));
            }
        }
        Ending::Unfinished
    }

    /// The level that `pushes` solve: as much of the yard as they need, with walls round it and a
    /// goal wherever a box ends.
    fn counterexample(&self, rule: &DrawnRule, pushes: &[Shove]) -> Option<Counterexample> {
        let behind = |&(from, way): &Shove| step(from, way.opposite());
        // The player starts by the first push, and off the cells drawn as floor if that can be.
        let (first_stand, free) = (behind(pushes.first()?), self.floor & !self.boxes);
        let start = walk(first_stand, free & !self.bare, free).map_or(first_stand, |walk| walk.1);

        let (mut directions, mut boxes, mut player) = (Vec::new(), self.boxes, start);
        let mut used = self.boxes | self.bare | start;
        for push @ &(from, way) in pushes {
            let (steps, _) = walk(player, behind(push), self.floor & !boxes)?;
            for step_way in steps.into_iter().chain([way]) {
                player = step(player, step_way);
                used |= player;
                directions.push(step_way);
            }
            boxes = boxes ^ from | step(from, way);
            used |= boxes;
        }

        let asked = asking(rule, &Demand::ALL);
        let ([top, left, bottom, right], drawn) = (bounds(used), bounds(used | asked));
        let symbol = |row: i32, column: i32| {
            let in_room = (top..=bottom).contains(&row) && (left..=right).contains(&column);
            let here = if in_room {
                cell(row, column) & self.floor
            } else {
                0
            };
            let pair = match here {
                0 => ['#', '#'],
                _ if here == start => ['@', '+'],
                _ if here & self.boxes != 0 => ['$', '*'],
                _ => [' ', '.'],
            };
            pair[usize::from(here & boxes != 0)]
        };
        let rows = drawn[0].min(top - 1)..=drawn[2].max(bottom + 1);
        let columns = drawn[1].min(left - 1)..=drawn[3].max(right + 1);
        let text = |row| columns.clone().map(|column| symbol(row, column)).collect();
        let level = Level::from_rows::<String>(rows.clone().map(text)).ok()?;
        let on_level = |one| {
            let [row, column, ..] = bounds(one);
            Cell::new((row - rows.start()) as u8, (column - columns.start()) as u8)
        };
        let replay = level.replay(directions).ok()?;
        replay.solved.then(|| Counterexample {
            cells: each(asked).map(on_level).collect(),
            solution: replay.moves,
            level,
        })
    }
}
