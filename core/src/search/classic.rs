//! Classic search: breadth-first over single moves.
//!
//! Most moves push nothing, so each arrangement of boxes is stored once, with a bit for every
//! square on which the player has been seen beside it. A plain move then costs one bit test.

use alloc::{sync::Arc, vec, vec::Vec};

use super::{Counts, Phase, Search, Step};
use crate::deadlock::{Detector, DetectorSet, Detectors, Effort, LocalPatterns};
use crate::geometry::{Board, Layout, Square};
use crate::kit::arena::Arena;
use crate::kit::bits;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::kit::index::HashIndex;
use crate::level::{Direction, Level, Position};

/// What became of a generated move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It joined the queue. The number is that of its arrangement of boxes.
    New(u32),
    Duplicate(u32),
    Blocked,
    Pruned(Detector),
}

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    arrangement: u32,
    player: Square,
    /// The move from the parent.
    direction: Direction,
}

/// The nodes, numbered in the order of their discovery, are also the queue.
#[derive(Debug)]
pub(crate) struct Classic {
    board: Board,
    detectors: Detectors,
    nodes: Arena<Node>,
    /// Box squares in rising order.
    arrangements: Arena<Square>,
    /// For each arrangement, the player's squares seen with it.
    seen: Arena<u32>,
    index: HashIndex,
    /// The arrangement in `layout`, and whether it is the solved one.
    loaded: Option<(u32, bool)>,
    layout: Layout,
    sorted: Vec<Square>,
    nowhere: Vec<u32>,
    /// The moves to the node being expanded, and the first node that is deeper.
    depth: u32,
    next_layer: u32,
    counts: Counts,
    work: u64,
    solution: Option<Vec<Direction>>,
}

impl Classic {
    pub(crate) fn new(
        level: &Level,
        detectors: DetectorSet,
        patterns: Option<Arc<LocalPatterns>>,
        budget: &Budget,
    ) -> Self {
        let board = Board::as_drawn(level);
        let words = bits::words_for(board.len());
        Self {
            detectors: Detectors::new(&board, detectors, patterns, Effort::THOROUGH, budget),
            nodes: Arena::new(1, budget),
            arrangements: Arena::new(board.starts().len(), budget),
            seen: Arena::new(words, budget),
            index: HashIndex::new(budget),
            loaded: None,
            layout: Layout::new(&board),
            sorted: Vec::new(),
            nowhere: vec![0; words],
            depth: 0,
            next_layer: 1,
            counts: Counts::default(),
            work: 0,
            solution: None,
            board,
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// [`advance`](Self::advance)s until about `work` is done or the search ends.
    pub(crate) fn run(
        &mut self,
        work: u64,
        mut watch: impl FnMut(Square, Direction, Fate),
    ) -> Step {
        self.work = 0;
        loop {
            let step = self.advance(&mut watch);
            if step != Step::Running || self.work >= work {
                return step;
            }
        }
    }

    /// Does a piece of preparation or expands one node. `watch` hears of each generated move:
    /// the square that the player steps to, the direction, and the fate.
    #[inline]
    pub(crate) fn advance(&mut self, watch: impl FnMut(Square, Direction, Fate)) -> Step {
        let step = if self.nodes.len() == 0 {
            self.prepare()
        } else {
            self.expand(watch)
        };
        self.work += self.detectors.take_work() + 1;
        step.unwrap_or(Step::OutOfMemory)
    }

    fn prepare(&mut self) -> Result<Step, OutOfMemory> {
        if self.board.is_stranded() {
            return Ok(Step::Unsolvable);
        }
        if self.detectors.prepare(&self.board) {
            let starts = self.board.starts().iter().copied();
            self.layout.load(&self.board, starts);
            let arrangement = self.intern()?;
            self.discover(Node {
                parent: 0,
                arrangement,
                player: self.board.player(),
                direction: Direction::Left,
            })?;
        }
        Ok(Step::Running)
    }

    #[inline]
    fn expand(
        &mut self,
        mut watch: impl FnMut(Square, Direction, Fate),
    ) -> Result<Step, OutOfMemory> {
        let id = self.counts.expanded as u32;
        if id == self.nodes.len() {
            return Ok(Step::Unsolvable);
        }
        if id == self.next_layer {
            (self.depth, self.next_layer) = (self.depth + 1, self.nodes.len());
        }
        self.counts.expanded += 1;
        self.work += 4;
        let node = self.nodes[id];
        if self.load(node.arrangement) {
            self.solution = Some(self.path(id));
            return Ok(Step::Solved);
        }
        for direction in Direction::ALL {
            self.counts.generated += 1;
            let child = Node {
                parent: id,
                arrangement: node.arrangement,
                player: self.board.next(node.player, direction),
                direction,
            };
            let fate = if self.layout.is_free(child.player) {
                self.discover(child)?
            } else {
                self.push(child)?
            };
            watch(child.player, direction, fate);
        }
        Ok(Step::Running)
    }

    /// Unpacks an arrangement, and tells whether it is the solved one.
    #[inline]
    fn load(&mut self, arrangement: u32) -> bool {
        if let Some((_, is_solved)) = self.loaded.filter(|&(id, _)| id == arrangement) {
            return is_solved;
        }
        let boxes = self.arrangements.get(arrangement);
        self.layout.load(&self.board, boxes.iter().copied());
        self.work += boxes.len() as u64 / 2;
        let is_solved = boxes == self.board.goals();
        self.loaded = Some((arrangement, is_solved));
        is_solved
    }

    /// Tries a move whose player steps onto something other than free floor.
    fn push(&mut self, child: Node) -> Result<Fate, OutOfMemory> {
        let (from, to) = (child.player, self.board.next(child.player, child.direction));
        if !self.layout.is_free(to) {
            return Ok(Fate::Blocked);
        }
        self.layout.shift(&self.board, from, to);
        let all = DetectorSet::ALL;
        let fate = match (self.detectors).after_move(&self.board, &self.layout, to, from, all) {
            Some(detector) => {
                self.counts.prune(detector);
                Fate::Pruned(detector)
            }
            None => {
                let arrangement = self.intern()?;
                self.discover(Node {
                    arrangement,
                    ..child
                })?
            }
        };
        self.layout.shift(&self.board, to, from);
        Ok(fate)
    }

    /// The number of the arrangement in `layout`, which is stored if it is new.
    fn intern(&mut self) -> Result<u32, OutOfMemory> {
        let layout = &self.layout;
        self.work += 4 + layout.boxes().len() as u64;
        let is_same = |id| (self.arrangements.get(id).iter()).all(|&square| layout.has_box(square));
        if let Some(id) = self.index.find(layout.hash(), is_same) {
            return Ok(id);
        }
        self.sorted.clear();
        self.sorted.extend(layout.boxes());
        self.sorted.sort_unstable();
        let id = self.arrangements.push(&self.sorted)?;
        self.seen.push(&self.nowhere)?;
        self.index.insert(layout.hash(), id)?;
        Ok(id)
    }

    #[inline]
    fn discover(&mut self, node: Node) -> Result<Fate, OutOfMemory> {
        let seen = self.seen.get_mut(node.arrangement);
        if bits::contains(seen, node.player.index()) {
            self.counts.duplicated += 1;
            return Ok(Fate::Duplicate(node.arrangement));
        }
        bits::insert(seen, node.player.index());
        self.nodes.push(&[node])?;
        Ok(Fate::New(node.arrangement))
    }

    fn path(&self, mut id: u32) -> Vec<Direction> {
        let mut path = Vec::new();
        while id != 0 {
            path.push(self.nodes[id].direction);
            id = self.nodes[id].parent;
        }
        path.reverse();
        path
    }
}

impl Search for Classic {
    fn step(&mut self, work: u64) -> Step {
        self.run(work, |_, _, _| ())
    }

    fn counts(&self) -> Counts {
        self.counts
    }

    fn phase(&self) -> Phase {
        if self.nodes.len() == 0 {
            Phase::Preparing
        } else {
            Phase::Searching
        }
    }

    fn position(&self) -> Option<Position> {
        let node = self.nodes[self.counts.expanded.checked_sub(1)? as u32];
        let boxes = self.arrangements.get(node.arrangement);
        Some(self.board.position(node.player, boxes.iter().copied()))
    }

    fn take_solution(&mut self) -> Option<Vec<Direction>> {
        self.solution.take()
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.depth)
    }
}

#[cfg(test)]
mod tests {
    use crate::solve::{Goal, Method, Options, Status};
    use crate::testing::{Oracle, level, random_level, solve};

    fn classic(detectors: &str) -> Options {
        Options {
            method: Method::Classic,
            detectors: detectors.parse().unwrap(),
            ..Options::default()
        }
    }

    #[test]
    fn counts_a_corridor_by_the_book() {
        let corridor = level("############|#  @  $   .#|############");
        let counts = solve(&corridor, &classic("corner")).counts();
        assert_eq!(
            (counts.expanded, counts.generated, counts.duplicated),
            (15, 56, 10)
        );
    }

    #[test]
    fn finds_the_fewest_moves_or_proves_that_there_are_none() {
        for seed in 0..300 {
            let level = random_level(seed);
            let best = Oracle::new(&level).best(Goal::Moves).map(|cost| cost.0);
            for detectors in ["none", "corner,freeze", "all"] {
                let solver = solve(&level, &classic(detectors));
                assert_eq!(solver.solution().map(|moves| moves.len()), best, "{seed}");
                assert_eq!(solver.status() == Status::Unsolvable, best.is_none());
            }
        }
    }

    #[test]
    fn stops_at_the_memory_budget() {
        let hall =
            level("##########|#@       #|# $ $ $ $#|#  $ $   #|#        #|#......  #|##########");
        let options = Options {
            memory: 1 << 20,
            ..classic("none")
        };
        let solver = solve(&hall, &options);
        assert_eq!(solver.status(), Status::OutOfMemory);
        assert!(solver.memory() <= 1 << 20 && solver.counts().expanded > 1000);
    }
}
