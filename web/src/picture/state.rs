//! The review of one picture or text, as a reducer.

use std::rc::Rc;

use sokoscope_core::level::{Direction, MAX_SIDE};
use sokoscope_pictures::{
    Grid, Key, Label, Placement, Quad, Reading, Ruling, Shortlist, working_size,
};
use yew::Reducible;

use super::correction::Correction;
use crate::library::sentence;

/// The fewest cells along a side of the board.
pub const FEWEST_CELLS: usize = 3;
/// The share of the picture that the corners leave on each side, when no board was found.
const FIRST_MARGIN: f32 = 0.2;
/// How far a corner may go beyond the picture, and how far a key moves it, as shares of its size.
const OVERHANG: f32 = 0.04;
const NUDGE: f32 = 0.005;

/// The corners while they are being placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub corners: Quad,
    /// The columns and the rows, where the user has counted them.
    pub counts: [Option<usize>; 2],
    /// The corner that is held, or else all; where it was taken hold of; and the corners then.
    drag: Option<(Option<usize>, [f32; 2], Quad)>,
    is_changed: bool,
}

impl Placing {
    pub fn held_corner(&self) -> Option<usize> {
        self.drag?.0
    }

    /// Moves one corner of `from`, or all, unless that would leave the picture or fold the board.
    fn shift(&mut self, from: Quad, corner: Option<usize>, mut shift: [f32; 2], size: [u32; 2]) {
        let moved = || (0..4).filter(|&at| corner.is_none_or(|corner| corner == at));
        for (at, axis) in moved().flat_map(|at| [(at, 0), (at, 1)]) {
            let (place, side) = (from.0[at][axis], size[axis] as f32);
            let [lowest, highest] = [-OVERHANG, 1.0 + OVERHANG].map(|it| it * side - place);
            shift[axis] = shift[axis].max(lowest.min(0.0)).min(highest.max(0.0));
        }
        let mut corners = from;
        moved().for_each(|at| corners.0[at] = [0, 1].map(|axis| from.0[at][axis] + shift[axis]));
        if corners.is_convex() && corners != self.corners {
            (self.corners, self.is_changed) = (corners, true);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Readout {
    #[default]
    Waiting,
    Failed(String),
    /// The solver has yet to choose.
    Found(Shortlist),
    /// The reading as it came, and with the corrections.
    Read {
        read: Rc<Reading>,
        shown: Rc<Reading>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The size at which the picture is read, once it has loaded.
    pub size: Option<[u32; 2]>,
    /// The symbols, if it is a text.
    pub key: Option<Rc<Key>>,
    /// Where the user last said that the board lies.
    pub placed: Option<Placement>,
    /// Counts the readings that were asked for.
    pub attempt: u32,
    pub readout: Readout,
    /// The oldest first.
    corrections: Vec<Rc<Correction>>,
    pub placing: Option<Placing>,
    pub brush: Label,
    /// Whether a tap changes all cells that look the same.
    pub paints_alike: bool,
    /// The cell that the keyboard is on.
    pub cursor: usize,
}

impl Default for State {
    fn default() -> Self {
        Self {
            size: None,
            key: None,
            placed: None,
            attempt: 0,
            readout: Readout::Waiting,
            corrections: Vec::new(),
            placing: None,
            brush: Label::Box,
            paints_alike: true,
            cursor: 0,
        }
    }
}

#[derive(Clone)]
pub enum Event {
    /// The picture's own width and height.
    Loaded(u32, u32),
    Found(Shortlist),
    Proposed((Key, Shortlist)),
    Settled(Reading),
    Failed(String),
    Retry,
    Brush(Label),
    PaintAlike(bool),
    /// A tap, at these shares of the way across and down the board.
    Tap([f32; 2]),
    Step(Direction),
    PaintCursor,
    Swap,
    Undo,
    TogglePlacing,
    /// A corner, or the whole board, at a point of the picture.
    Grab(Option<usize>, [f32; 2]),
    Drag([f32; 2]),
    Release,
    /// The number of columns (0) or of rows (1).
    Count(usize, Option<usize>),
    Nudge(usize, Direction),
}

impl State {
    pub fn reading(&self) -> Option<&Reading> {
        match &self.readout {
            Readout::Read { shown, .. } => Some(shown),
            _ => None,
        }
    }

    pub fn shortlist(&self) -> Option<&Shortlist> {
        match &self.readout {
            Readout::Found(shortlist) => Some(shortlist),
            _ => None,
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.corrections.is_empty()
    }

    /// Whether the user had to help, so that the tiles are worth remembering.
    pub fn is_corrected(&self) -> bool {
        self.can_undo() || self.placed.is_some()
    }

    /// Shows `read` with every correction.
    fn show(&mut self, read: Rc<Reading>) {
        let mut shown = Reading::clone(&read);
        (self.corrections.iter()).for_each(|correction| correction.apply(&mut shown));
        let shown = Rc::new(shown);
        self.readout = Readout::Read { read, shown };
    }

    fn correct(&mut self, change: impl FnOnce(&mut Reading)) {
        if let Readout::Read { shown, .. } = &mut self.readout {
            let before = shown.clone();
            change(Rc::make_mut(shown));
            self.corrections
                .extend(Correction::between(&before, shown).map(Rc::new));
        }
    }

    fn paint(&mut self) {
        let (cell, brush) = (self.cursor, self.brush);
        // A symbol means the same wherever it stands, and so only a lone one can be the player.
        let is_player = matches!(brush, Label::Player | Label::PlayerOnGoal);
        let has_twin = |it: &Reading| {
            it.cells
                .iter()
                .filter(|other| other.group == it.cells[cell].group)
                .count()
                > 1
        };
        if self.key.is_some() && is_player && self.reading().is_some_and(has_twin) {
            return;
        }
        let relabel = if self.paints_alike {
            Reading::relabel_alike
        } else {
            Reading::relabel
        };
        self.correct(|reading| relabel(reading, cell, brush));
    }

    /// Puts the cursor on a column and a row, if the grid has them.
    fn point_at(&mut self, [column, row]: [isize; 2]) -> Option<()> {
        let Grid { columns, rows } = self.reading()?.grid;
        let within =
            |at: isize, ruling: Ruling| usize::try_from(at).ok().filter(|&at| at < ruling.count);
        self.cursor = within(row, rows)? * columns.count + within(column, columns)?;
        Some(())
    }

    fn ask(&mut self, placement: Option<Placement>) {
        (self.placed, self.readout) = (placement, Readout::Waiting);
        self.attempt += 1;
    }

    /// Returns `None` for an event that has no meaning now.
    fn apply(&mut self, event: Event) -> Option<()> {
        match event {
            Event::Loaded(width, height) => match working_size(width, height) {
                Ok(size) => self.size = Some(size),
                Err(error) => self.readout = Readout::Failed(sentence(&error)),
            },
            Event::Found(shortlist) => self.readout = Readout::Found(shortlist),
            Event::Proposed((key, shortlist)) => {
                (self.key, self.readout) = (Some(Rc::new(key)), Readout::Found(shortlist));
            }
            Event::Settled(reading) => {
                self.cursor = 0;
                self.show(Rc::new(reading));
            }
            Event::Failed(error) => self.readout = Readout::Failed(sentence(&error)),
            Event::Retry => self.ask(self.placed),
            Event::Brush(label) => self.brush = label,
            Event::PaintAlike(is_on) => self.paints_alike = is_on,
            Event::Tap(shares) => {
                let grid = self.reading()?.grid;
                self.cursor = grid.cell_at(Quad::around(&grid).at(shares))?;
                self.paint();
            }
            Event::Step(direction) => {
                let place = self.reading()?.grid.place(self.cursor);
                self.point_at([0, 1].map(|axis| place[axis] as isize + step(direction)[axis]))?;
            }
            Event::PaintCursor => self.paint(),
            Event::Swap => self.correct(Reading::swap),
            Event::Undo => {
                if let Readout::Read { read, .. } = &self.readout {
                    self.corrections.pop();
                    self.show(read.clone());
                }
            }
            Event::TogglePlacing => match self.placing.take() {
                Some(Placing {
                    corners,
                    counts,
                    is_changed,
                    ..
                }) => {
                    if is_changed || self.reading().is_none() {
                        let counts = whole_counts(&corners, counts);
                        self.ask(Some(Placement { corners, counts }));
                    }
                }
                None => {
                    let whole = Quad::upright([0.0; 2], self.size?.map(|side| side as f32));
                    let placed = self.placed.map(|it| it.corners);
                    let known = placed.or(self.reading().map(Reading::outline));
                    let counts = self.placed.and_then(|it| it.counts);
                    self.placing = Some(Placing {
                        corners: known
                            .unwrap_or(whole.part([FIRST_MARGIN; 2], [1.0 - FIRST_MARGIN; 2])),
                        counts: counts.map_or([None; 2], |counts| counts.map(Some)),
                        drag: None,
                        is_changed: false,
                    });
                }
            },
            Event::Grab(corner, point) => {
                let placing = self.placing.as_mut()?;
                placing.drag = Some((corner, point, placing.corners));
            }
            Event::Drag([x, y]) => {
                let placing = self.placing.as_mut()?;
                let (corner, start, from) = placing.drag?;
                placing.shift(from, corner, [x - start[0], y - start[1]], self.size?);
            }
            Event::Release => _ = self.placing.as_mut()?.drag.take()?,
            Event::Nudge(corner, direction) => {
                let (placing, size) = (self.placing.as_mut()?, self.size?);
                let shift =
                    step(direction).map(|way| way as f32 * NUDGE * size[0].max(size[1]) as f32);
                placing.shift(placing.corners, Some(corner), shift, size);
            }
            Event::Count(axis, count) => {
                let placing = self.placing.as_mut()?;
                placing.counts[axis] = count.map(|count| count.clamp(FEWEST_CELLS, MAX_SIDE));
                placing.is_changed = true;
            }
        }
        Some(())
    }
}

impl Reducible for State {
    type Action = Event;

    fn reduce(self: Rc<Self>, event: Event) -> Rc<Self> {
        let mut next = Self::clone(&self);
        next.apply(event).map_or(self, |()| Rc::new(next))
    }
}

/// A step across and down.
fn step(direction: Direction) -> [isize; 2] {
    match direction {
        Direction::Left => [-1, 0],
        Direction::Right => [1, 0],
        Direction::Up => [0, -1],
        Direction::Down => [0, 1],
    }
}

/// Both counts, if either is given. The other is that of square cells.
fn whole_counts(corners: &Quad, counts: [Option<usize>; 2]) -> Option<[usize; 2]> {
    let size = corners.size();
    let count = |axis: usize| {
        let like_other = counts[1 - axis].map(|it| it as f32 * size[axis] / size[1 - axis] + 0.5);
        counts[axis].or(like_other.map(|it| (it as usize).clamp(FEWEST_CELLS, MAX_SIDE)))
    };
    Some([count(0)?, count(1)?])
}

#[cfg(test)]
mod tests {
    use sokoscope_pictures::Guess;

    use super::*;

    fn divided(start: f32, length: f32, count: usize) -> Ruling {
        let pitch = length / count as f32;
        Ruling {
            start,
            pitch,
            count,
        }
    }

    /// A corridor in cells of 10 pixels, whose boxes were taken for walls.
    fn reading() -> Reading {
        let guess = |symbol| Guess {
            label: Label::ALL
                .into_iter()
                .find(|label| label.symbol() == symbol)
                .unwrap_or(Label::Wall),
            group: symbol as u8,
            is_doubtful: symbol == 'x',
        };
        let grid = Grid {
            columns: divided(20.0, 70.0, 7),
            rows: divided(0.0, 30.0, 3),
        };
        Reading {
            grid,
            corners: None,
            cells: "########@xx..########".chars().map(guess).collect(),
        }
    }

    fn after(events: impl IntoIterator<Item = Event>) -> Rc<State> {
        let start = [Event::Loaded(200, 100), Event::Settled(reading())];
        start
            .into_iter()
            .chain(events)
            .fold(Rc::default(), State::reduce)
    }

    fn middle_row(state: &State) -> String {
        state
            .reading()
            .unwrap()
            .xsb()
            .lines()
            .nth(1)
            .unwrap()
            .into()
    }

    #[test]
    fn a_tap_relabels_a_cell_or_its_like_and_can_be_undone() {
        let tap = || Event::Tap([2.5 / 7.0, 0.5]);
        assert_eq!(middle_row(&after([tap()])), "#@$$..#");
        assert_eq!(after([tap()]).reading().unwrap().doubts(), []);
        assert_eq!(
            middle_row(&after([Event::PaintAlike(false), tap()])),
            "#@$#"
        );
        assert_eq!(middle_row(&after([tap(), Event::Swap])), "#@..$$#");
        assert_eq!(
            middle_row(&after([tap(), Event::Brush(Label::Player), tap()])),
            "# @$..#"
        );
        let undone = after([
            tap(),
            tap(),
            Event::Undo,
            Event::Undo,
            Event::Tap([-0.1, 0.5]),
        ]);
        assert_eq!(undone.reading(), Some(&reading()));
        assert!(after([tap()]).is_corrected() && !undone.is_corrected());
    }

    #[test]
    fn corrections_outlast_a_moved_grid() {
        let read_again = |start, length| {
            let mut reading = reading();
            reading.grid.columns = divided(start, length, 7);
            [Event::Retry, Event::Settled(reading)]
        };
        let corrected = || [Event::Tap([2.5 / 7.0, 0.5]), Event::Swap].into_iter();
        let moved = || corrected().chain(read_again(22.0, 70.0));
        assert_eq!(middle_row(&after(moved())), "#@..$$#");
        assert_eq!(middle_row(&after(moved().chain([Event::Undo]))), "#@$$..#");

        let lost = || {
            corrected()
                .chain([Event::Failed("No board".into())])
                .chain(read_again(20.0, 35.0))
        };
        assert_eq!(middle_row(&after(lost())), "#@#");
        assert_eq!(
            middle_row(&after(lost().chain(read_again(19.0, 71.0)))),
            "#@..$$#"
        );
    }

    #[test]
    fn the_keyboard_stays_on_the_grid() {
        let steps = [
            Direction::Up,
            Direction::Left,
            Direction::Down,
            Direction::Right,
            Direction::Right,
        ];
        let state = after(
            steps
                .map(Event::Step)
                .into_iter()
                .chain([Event::PaintCursor]),
        );
        assert_eq!(middle_row(&state), "#@$$..#");
    }

    #[test]
    fn moved_corners_are_read_again_and_unmoved_ones_are_not() {
        let drag = |corner, to, count| {
            let events = [
                Event::TogglePlacing,
                Event::Grab(corner, [0.0; 2]),
                Event::Drag(to),
                Event::Release,
            ];
            after(
                events
                    .into_iter()
                    .chain(count)
                    .chain([Event::TogglePlacing]),
            )
        };
        let moved = drag(None, [-500.0, 3.0], None);
        let (corners, counts) = (Quad::upright([-8.0, 3.0], [62.0, 33.0]), None);
        assert_eq!(moved.placed, Some(Placement { corners, counts }));
        assert_eq!(moved.readout, Readout::Waiting);
        let skewed = drag(Some(2), [10.0, 5.0], Some(Event::Count(0, Some(14))))
            .placed
            .unwrap();
        assert_eq!(skewed.corners.0[1..3], [[90.0, 0.0], [100.0, 35.0]]);
        assert_eq!(skewed.counts, Some([14, 6]));
        // That would fold the board.
        assert_eq!(drag(Some(0), [80.0, 0.0], None).reading(), Some(&reading()));
    }
}
