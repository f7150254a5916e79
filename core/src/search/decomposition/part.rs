//! A part of a position, cut out as a small level of its own.

use alloc::{string::String, vec, vec::Vec};

use super::window::Window;
use super::yard::Yard;
use crate::geometry::{Board, Push, Square, SquareMap};
use crate::level::{Cell, Level, Moves};
use crate::work;

/// The floor that a part takes along, in steps from its own squares: room to walk round a box.
const RIM: usize = 3;

/// Equal ones are the same piece of work, wherever they lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Puzzle {
    pub(super) level: Level,
    /// Where the player must be able to walk at the end, to get on with the rest.
    pub(super) exit: Option<Cell>,
}

pub(super) struct Part {
    pub(super) puzzle: Puzzle,
    /// The cell of the whole level that is the puzzle's first.
    corner: Cell,
}

impl Part {
    /// The boxes and goals on `squares`, with all other boxes as walls. `None` if the player cannot
    /// get to them all.
    pub(super) fn cut(yard: &mut Yard, squares: &[Square]) -> Option<Self> {
        let is_own = yard.board.marks(squares);
        let mut floor = squares.to_vec();
        let mut is_floor = spread(&yard.board, &mut floor, RIM, |at| yard.layout.is_free(at));
        add_ways_round(yard, &mut floor, &mut is_floor);
        let is_entry = |yard: &Yard, at, _| is_floor[at] && yard.layout.is_free(at);
        let player = match is_floor[yard.player] {
            true => yard.player,
            false => yard.nearest(yard.player, is_entry)?.0,
        };
        let board = &yard.board;
        let Window { first, last } = Window::of(board, &floor);
        let corner = Cell::new(first.row - 1, first.column - 1);
        let symbol = |at: Square| {
            let pair = match at {
                _ if !is_floor[at] => ['#'; 2],
                _ if at == player => ['@', '+'],
                _ if yard.layout.has_box(at) => ['$', '*'],
                _ => [' ', '.'],
            };
            pair[usize::from(is_own[at] && board.is_goal(at))]
        };
        let row = |row| -> String {
            let cells = (corner.column..=last.column + 1).map(|column| Cell::new(row, column));
            cells.map(|cell| symbol(board.square(cell))).collect()
        };
        let level = Level::from_rows((corner.row..=last.row + 1).map(row)).ok()?;
        yard.work +=
            work::CUT_PART.of(level.width() * level.height()) + work::FLOOD.of(board.len());
        let own = Some(Board::reduced(&level)).filter(|own| !own.is_stranded())?;
        let mut part = Self {
            puzzle: Puzzle { level, exit: None },
            corner,
        };
        part.puzzle.exit = part.exit(yard, &own, &is_own);
        Some(part)
    }

    /// A cell in the region that, with this part solved, touches the most loose boxes.
    fn exit(&self, yard: &mut Yard, own: &Board, is_own: &SquareMap<bool>) -> Option<Cell> {
        let (board, now) = (&yard.board, yard.layout.clone());
        let others = now.boxes().iter().filter(|&&at| !is_own[at]);
        let placed = board.goals().iter().filter(|&&at| is_own[at]);
        yard.layout.load(board, others.chain(placed).copied());
        let (mut is_seen, mut best) = (board.map(false), (0, None));
        for cell in own.squares().map(|square| own.cell(square)) {
            let square = self.square(&yard.board, cell);
            if yard.layout.is_free(square) && !is_seen[square] {
                yard.flood(square);
                let region = yard
                    .reach
                    .squares()
                    .iter()
                    .inspect(|&&at| is_seen[at] = true);
                let sides = region.flat_map(|&at| yard.board.neighbours(at));
                let touched = sides.filter(|&at| yard.is_loose(at)).count();
                if touched > best.0 {
                    best = (touched, Some(cell));
                }
            }
        }
        yard.layout = now;
        best.1
    }

    fn square(&self, board: &Board, Cell { row, column }: Cell) -> Square {
        board.square(Cell::new(
            self.corner.row + row,
            self.corner.column + column,
        ))
    }

    /// Makes the pushes of the puzzle's `solution` in the whole level.
    pub(super) fn play(&self, yard: &mut Yard, solution: &Moves) -> Option<()> {
        let own = Board::as_drawn(&self.puzzle.level);
        let mut pushes = Push::all_of(&own, solution);
        for push in &mut pushes {
            push.square = self.square(&yard.board, own.cell(push.square));
        }
        yard.play(pushes)
    }
}

/// Adds to `squares` those within `steps` of them over `open` ones, and returns them all as marks.
pub(super) fn spread(
    board: &Board,
    squares: &mut Vec<Square>,
    steps: usize,
    open: impl Fn(Square) -> bool,
) -> SquareMap<bool> {
    let (mut marks, mut layer) = (board.marks(squares), 0..squares.len());
    for _ in 0..steps {
        for at in layer.clone() {
            for next in board.neighbours(squares[at]) {
                if open(next) && !core::mem::replace(&mut marks[next], true) {
                    squares.push(next);
                }
            }
        }
        layer = layer.end..squares.len();
        if layer.is_empty() {
            break;
        }
    }
    marks
}

/// Adds a path for each way by which the player can leave the `floor` and come back elsewhere.
fn add_ways_round(yard: &Yard, floor: &mut Vec<Square>, is_floor: &mut SquareMap<bool>) {
    let (board, is_inner) = (&yard.board, is_floor.clone());
    let is_outside = |at| yard.layout.is_free(at) && !is_inner[at];
    let mut parents = board.map(Square::WALL);
    let doors = floor.iter().flat_map(|&at| board.neighbours(at));
    let doors: Vec<Square> = doors.filter(|&at| is_outside(at)).collect();
    for mut square in doors {
        if parents[square].is_wall() {
            parents[square] = square;
            let (mut queue, mut head) = (vec![square], 0);
            while let Some(&at) = queue.get(head) {
                head += 1;
                for next in board.neighbours(at) {
                    if is_outside(next) && parents[next].is_wall() {
                        parents[next] = at;
                        queue.push(next);
                    }
                }
            }
        }
        while !core::mem::replace(&mut is_floor[square], true) {
            floor.push(square);
            square = parents[square];
        }
    }
}
