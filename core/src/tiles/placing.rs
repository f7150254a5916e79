//! Solving as a person does: a tile at a time, from the outside in. It never fails and takes a few
//! milliseconds at most, but needs two or three times the fewest moves.

use alloc::{vec, vec::Vec};

use super::Board;
use super::outside_in::{Edge, outside_in};

/// The cells of the blank and of two tiles. One tile alone stands for both.
type Spots = [u8; 3];

struct Placer {
    board: Board,
    moves: Vec<u8>,
    exits: Vec<Vec<usize>>,
    /// The cells that are finished, which the blank stays off.
    is_fixed: Vec<bool>,
}

/// Adds moves to `moves` until they take `board`, which can reach `goal`, to it.
pub(super) fn finish(board: &Board, goal: &Board, moves: &[u8]) -> Vec<u8> {
    let (size, (edges, last)) = (goal.size(), outside_in(goal));
    let mut placer = Placer {
        board: board.after(moves).expect("the moves are legal"),
        moves: moves.into(),
        exits: (0..size.cells())
            .map(|it| size.exits(it).collect())
            .collect(),
        is_fixed: vec![false; size.cells()],
    };
    for edge in &edges {
        placer.place_edge(edge, goal.tiles());
    }
    // Parity sees to the third tile.
    let homes = [goal.blank(), last[0], last[1]].map(|cell| cell as u8);
    let tiles = [last[0], last[1]].map(|cell| goal.tiles()[cell]);
    placer.bring(tiles, &|_| true, &|spots| spots == homes);
    placer.moves
}

impl Placer {
    fn place_edge(&mut self, edge: &Edge, goal: &[u8]) {
        let [cells @ .., corner] = &edge.cells[..] else {
            return;
        };
        for &cell in cells {
            self.bring([goal[cell]; 2], &|_| true, &|it| usize::from(it[1]) == cell);
            self.is_fixed[cell] = true;
        }
        // The last tile can get in only if the one before it makes way. Two cells by three suffice.
        let pair = [cells[cells.len() - 1], *corner];
        let inside = |depth| pair.map(|cell| cell.wrapping_add_signed(depth * edge.inward));
        let window = [pair, inside(1), inside(2)].concat();
        let is_near = |cell| window.contains(&cell);
        self.bring([goal[*corner]; 2], &|_| true, &|it| is_near(it[1].into()));
        self.is_fixed[pair[0]] = false;
        let are_home = |spots: Spots| spots[1..] == pair.map(|cell| cell as u8);
        self.bring(pair.map(|cell| goal[cell]), &is_near, &are_home);
        (self.is_fixed[pair[0]], self.is_fixed[pair[1]]) = (true, true);
    }

    /// Makes the fewest moves that lead to `is_done`, with `tiles` only where they are `is_allowed`.
    fn bring(
        &mut self,
        tiles: [u8; 2],
        is_allowed: &dyn Fn(usize) -> bool,
        is_done: &dyn Fn(Spots) -> bool,
    ) {
        let (cells, count) = (self.board.cells(), self.exits.len());
        let digits = if tiles[0] == tiles[1] { 2 } else { 3 };
        let mut seen = vec![0_u64; count.pow(digits as u32).div_ceil(64)];
        let start = [0, tiles[0], tiles[1]].map(|tile| cells[usize::from(tile)]);
        // Each entry knows the one that it came from.
        let (mut queue, mut head) = (vec![(start, 0)], 0);
        while !is_done(queue[head].0) {
            let [blank, first, second] = queue[head].0;
            for &exit in self.exits[usize::from(blank)]
                .iter()
                .filter(|&&it| !self.is_fixed[it])
            {
                let moved = |cell| if cell == exit as u8 { blank } else { cell };
                let spots = [exit as u8, moved(first), moved(second)];
                let key =
                    (spots[..digits].iter()).fold(0, |key, &it| key * count + usize::from(it));
                let (word, bit) = (&mut seen[key / 64], 1 << (key % 64));
                if *word & bit == 0 && (spots[1..] == [first, second] || is_allowed(blank.into())) {
                    *word |= bit;
                    queue.push((spots, head));
                }
            }
            head += 1;
        }
        let mut walk = Vec::new();
        while head != 0 {
            walk.push(queue[head].0[0]);
            head = queue[head].1;
        }
        for &cell in walk.iter().rev() {
            let tile = self.board.slide_from(cell.into());
            // Sliding a tile straight back undoes its move.
            if self.moves.pop_if(|last| *last == tile).is_none() {
                self.moves.push(tile);
            }
        }
    }
}
