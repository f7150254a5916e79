//! Reads a position's text into shapes. Any text will do, so the editor can show unfinished levels.

use std::fmt::Write;

use sokoscope_core::level::{Cell, Direction, MAX_SIDE};

/// How much a wall's corners are rounded, in cells. The style's stroke is twice this.
const ROUNDING: f32 = 0.125;

/// What does not move.
#[derive(Debug, PartialEq, Eq)]
pub struct Terrain {
    pub width: usize,
    pub height: usize,
    /// Row by row: `#`, `.` or a space.
    symbols: Vec<u8>,
}

pub struct Scene {
    pub terrain: Terrain,
    pub players: Vec<Cell>,
    /// In reading order.
    pub boxes: Vec<Cell>,
}

impl Scene {
    pub fn new(xsb: &str) -> Self {
        let rows = || {
            xsb.split('\n')
                .take(MAX_SIDE)
                .map(|row| row.chars().take(MAX_SIDE))
        };
        let width = rows().map(Iterator::count).max().unwrap_or(0).max(1);
        let height = rows().count();
        let mut symbols = vec![b' '; width * height];
        let (mut players, mut boxes) = (Vec::new(), Vec::new());
        for (row, text) in rows().enumerate() {
            for (column, symbol) in text.enumerate() {
                let cell = Cell::new(row as u8, column as u8);
                match symbol {
                    '@' | '+' => players.push(cell),
                    '$' | '*' => boxes.push(cell),
                    _ => {}
                }
                symbols[row * width + column] = match symbol {
                    '#' => b'#',
                    '.' | '*' | '+' => b'.',
                    _ => b' ',
                };
            }
        }
        Self {
            terrain: Terrain {
                width,
                height,
                symbols,
            },
            players,
            boxes,
        }
    }
}

impl Terrain {
    fn offset(&self, cell: Cell) -> Option<usize> {
        let (row, column) = (usize::from(cell.row), usize::from(cell.column));
        (row < self.height && column < self.width).then(|| row * self.width + column)
    }

    fn symbol(&self, cell: Cell) -> Option<u8> {
        self.offset(cell).map(|at| self.symbols[at])
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.offset(cell).is_some()
    }

    pub fn is_goal(&self, cell: Cell) -> bool {
        self.symbol(cell) == Some(b'.')
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.symbol(cell) == Some(b'#')
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width as u8;
        (0..self.height as u8).flat_map(move |row| (0..width).map(move |x| Cell::new(row, x)))
    }

    /// The cells that walls shut off from the edge.
    pub fn floor(&self) -> impl Iterator<Item = Cell> {
        let is_edge = |cell: Cell| {
            Direction::ALL
                .iter()
                .any(|&way| !self.contains(cell.step(way)))
        };
        let mut is_floor: Vec<bool> = self.symbols.iter().map(|&symbol| symbol != b'#').collect();
        let mut outside: Vec<Cell> = self.cells().filter(|&cell| is_edge(cell)).collect();
        while let Some(cell) = outside.pop() {
            if self
                .offset(cell)
                .is_some_and(|at| std::mem::take(&mut is_floor[at]))
            {
                outside.extend(Direction::ALL.map(|way| cell.step(way)));
            }
        }
        self.cells()
            .zip(is_floor)
            .filter_map(|(cell, is_floor)| is_floor.then_some(cell))
    }

    /// The walls as one path: each row's and column's runs, drawn thin so that a round stroke
    /// brings them to size.
    pub fn wall_path(&self) -> String {
        let mut path = String::new();
        for cell in self.cells().filter(|&cell| self.is_wall(cell)) {
            let run = |way: Direction| {
                let ahead = std::iter::successors(Some(cell), |cell| Some(cell.step(way)));
                let is_first = !self.is_wall(cell.step(way.opposite()));
                is_first.then(|| ahead.take_while(|&cell| self.is_wall(cell)).count())
            };
            let across = run(Direction::Right).map(|length| (length, 1));
            let down = run(Direction::Down).filter(|&length| length > 1);
            for (width, height) in across.into_iter().chain(down.map(|length| (1, length))) {
                let [x, y] = [cell.column, cell.row].map(|at| f32::from(at) + ROUNDING);
                let [width, height] = [width, height].map(|size| size as f32 - 2.0 * ROUNDING);
                let _ = write!(path, "M{x} {y}h{width}v{height}h-{width}z");
            }
        }
        path
    }
}

/// A path that covers `cells`.
pub fn cell_path(cells: impl Iterator<Item = Cell>) -> String {
    let mut cells = cells.peekable();
    let mut path = String::new();
    while let Some(first) = cells.next() {
        let mut last = first;
        while let Some(next) = cells.next_if_eq(&last.step(Direction::Right)) {
            last = next;
        }
        let width = last.column - first.column + 1;
        let _ = write!(path, "M{} {}h{width}v1h-{width}z", first.column, first.row);
    }
    path
}

/// Brings `places` up to date with `boxes`, which are sorted. A box that has not moved keeps its
/// index, and so its element. Returns how many moved.
pub fn track(places: &mut Vec<Cell>, boxes: &[Cell]) -> usize {
    if places.len() != boxes.len() {
        *places = boxes.to_vec();
        return usize::MAX;
    }
    let mut is_new = vec![true; boxes.len()];
    let mut moved = Vec::new();
    for place in places {
        match boxes.binary_search(place) {
            Ok(index) => is_new[index] = false,
            Err(_) => moved.push(place),
        }
    }
    let count = moved.len();
    let arrivals = boxes.iter().zip(is_new).filter(|&(_, is_new)| is_new);
    for (place, (&cell, _)) in moved.into_iter().zip(arrivals) {
        *place = cell;
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_enclosed_cells_are_floor() {
        let terrain = Scene::new("  ###\n###.#\n#@$ #\n#####").terrain;
        assert_eq!(cell_path(terrain.floor()), "M3 1h1v1h-1zM1 2h3v1h-3z");
    }

    #[test]
    fn a_pushed_box_keeps_its_index_when_the_reading_order_changes() {
        let mut places = Scene::new("$\n $\n").boxes;
        assert_eq!(track(&mut places, &Scene::new("\n $\n$").boxes), 1);
        assert_eq!(places, [Cell::new(2, 0), Cell::new(1, 1)]);
    }
}
