//! Every position that the prover has met, with any subset of the boxes, and what it knows of each.

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::{Index, IndexMut};

use super::RULES;
use super::covers::Covers;
use super::pace::Pace;
use crate::deadlock::{Detectors, Effort};
use crate::geometry::{Board, Layout, LoneBox, Motion, PiCorrals, Push, Reach, Square, SquareMap};
use crate::kit::budget::{Budget, Lease};
use crate::kit::{bits, index::HashIndex, sort};
use crate::level::{Cell, Direction, Position};
use crate::work;

/// What the allocator and the index add to a node.
const OVERHEAD: usize = 80;
/// The most empty goals that are tried for one node. A large level may have hundreds shut off.
const MOST_GOALS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(pub(super) u32);

/// A push, and where it leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) push: Push,
    pub(super) to: Id,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Known {
    Nothing,
    /// The short searches that test a step for spare boxes could not decide it.
    TooHard,
    /// Its boxes can all be put on goals, starting with this push if any is needed.
    Alive(Option<Edge>),
    /// This node covers it, and may be itself. All of that node's edges lead to dead nodes.
    Dead(Id),
}

#[derive(Debug)]
pub(super) struct Node {
    /// Lowest first.
    pub(super) boxes: Box<[Square]>,
    pub(super) player: Square,
    /// A goal outside the region that is known to be empty. A node with all the boxes needs none.
    pub(super) goal: Option<Square>,
    pub(super) known: Known,
    /// Whether it is dead and has no box to spare.
    pub(super) is_lemma: bool,
    /// The number of the last search that met it.
    pub(super) search: u32,
    region: Box<[u32]>,
    edges: Option<Box<[Edge]>>,
}

impl Node {
    pub(super) fn has_box(&self, square: Square) -> bool {
        self.boxes.binary_search(&square).is_ok()
    }

    pub(super) fn reaches(&self, square: Square) -> bool {
        bits::contains(&self.region, square.index())
    }

    /// Whether `square` is floor that its boxes shut the player off from.
    pub(super) fn shuts_off(&self, square: Square) -> bool {
        !square.is_wall() && !self.reaches(square) && !self.has_box(square)
    }

    /// The pushes that no rule refutes, once [`Graph::expand`] has found them.
    pub(super) fn edges(&self) -> &[Edge] {
        self.edges.as_deref().unwrap_or_default()
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    pub(super) board: Board,
    /// The pushes from each square to the nearest goal.
    pub(super) distances: SquareMap<u16>,
    pub(super) pace: Pace,
    pub(super) searches: u32,
    nodes: Vec<Node>,
    lemmas: Covers,
    index: HashIndex,
    /// For the nodes. Searches end once it has been refused.
    lease: Lease,
    is_full: bool,
    detectors: Detectors,
    layout: Layout,
    reach: Reach,
    /// In a pruned graph.
    corrals: Option<PiCorrals>,
}

impl Graph {
    pub(super) fn new(board: Board, budget: &Budget, pace: Pace) -> Self {
        let mut lone_box = LoneBox::new(&board);
        lone_box.spread(&board, Motion::Pull, board.goals());
        // The rest of the memory is for what a search keeps beside the nodes.
        let (lease, budget) = (budget.part(2).lease(), budget.part(4));
        Self {
            distances: lone_box.distances(&board),
            lemmas: Covers::default(),
            pace,
            searches: 0,
            nodes: Vec::new(),
            index: HashIndex::new(&budget),
            lease,
            is_full: false,
            detectors: Detectors::new(&board, RULES, None, Effort::THOROUGH, &budget),
            layout: Layout::new(&board),
            reach: Reach::new(&board),
            corrals: None,
            board,
        }
    }

    /// Where a corral must be opened and nothing else can help with that, this graph has only the
    /// pushes into it. Its dead nodes are dead, but their edges are no proof.
    pub(super) fn pruned(mut self) -> Self {
        self.corrals = Some(PiCorrals::new(&self.board));
        self
    }

    pub(super) fn is_pruned(&self) -> bool {
        self.corrals.is_some()
    }

    /// The floor that the node's boxes shut the player off from.
    pub(super) fn shut_off(&self, id: Id) -> Vec<Square> {
        let squares = self.board.squares();
        squares
            .filter(|&square| self[id].shuts_off(square))
            .collect()
    }

    /// The node's boxes and player.
    pub(super) fn position(&self, id: Id) -> Position {
        let boxes = self[id].boxes.iter().map(|&square| self.board.cell(square));
        Position::new(self.board.cell(self[id].player), boxes)
    }

    /// The node that is `id` in a graph of the same board.
    pub(super) fn adopt(&mut self, other: &Self, id: Id) -> Id {
        let node = &other[id];
        self.node(node.boxes.iter().copied(), node.player, node.goal)
    }

    /// Every legal push, those that a rule refutes included.
    pub(super) fn pushes(&self, id: Id) -> Vec<Push> {
        let (board, node) = (&self.board, &self[id]);
        let all = (node.boxes.iter())
            .flat_map(|&square| Direction::ALL.map(|direction| Push { square, direction }));
        all.filter(|&Push { square, direction }| {
            let ahead = board.next(square, direction);
            node.reaches(board.next(square, direction.opposite()))
                && !ahead.is_wall()
                && !node.has_box(ahead)
        })
        .collect()
    }

    /// Pauses if that is due, and tells whether there is time and memory to go on searching.
    pub(super) async fn breathe(&mut self) -> bool {
        self.pace.breathe().await && !self.is_full
    }

    /// Whether the node has all of the level's boxes, and so knows every empty goal.
    pub(super) fn is_whole(&self, id: Id) -> bool {
        self[id].boxes.len() == self.board.goals().len()
    }

    /// The dead node that covers `id`, if one is on record.
    pub(super) fn cause(&self, id: Id) -> Option<Id> {
        match self[id].known {
            Known::Dead(cause) => Some(cause),
            _ => None,
        }
    }

    /// Records that `id` is dead because the dead node `cover` covers it.
    pub(super) fn blame(&mut self, id: Id, cover: Id) {
        if self.cause(id).is_none() {
            self[id].known = self[cover].known;
        }
    }

    /// Takes the node for dead, because it follows from a dead one. Its edges may not be on record
    /// as dead, so the graph can draft no proof after this.
    pub(super) fn condemn(&mut self, id: Id) {
        if !self.is_known_dead(id) {
            self[id].known = Known::Dead(id);
        }
    }

    /// From now on, looks for the dead node `id` in other nodes.
    pub(super) fn learn(&mut self, id: Id) {
        self[id].is_lemma = true;
        self.lemmas.add(id, &self.nodes[id.0 as usize]);
    }

    /// Whether the node is on record as dead, or holds a lemma.
    pub(super) fn is_known_dead(&mut self, id: Id) -> bool {
        if let Known::Nothing | Known::TooHard = self[id].known {
            let mut work = 0;
            let lemma = self.lemmas.of(self, id, &mut work).next();
            lemma.into_iter().for_each(|lemma| self.blame(id, lemma));
            self.pace.work += work;
        }
        self.cause(id).is_some()
    }

    /// Readies a dead node to be a step, by recording why each of its edges is dead: the push either
    /// leaves the node's cause as it is, or is one of the cause's own.
    pub(super) fn open(&mut self, id: Id) -> Option<()> {
        let cause = self.cause(id)?;
        for index in 0..self.expand(id) {
            let Edge { push, to } = self[id].edges()[index];
            let cover = match self[cause].has_box(push.square) {
                true => self[cause].edges().iter().find(|own| own.push == push)?.to,
                false => cause,
            };
            self.blame(to, cover);
        }
        Some(())
    }

    /// The goals that a part of this node may begin to assume empty, nearest the player first.
    pub(super) fn empty_goals(&self, id: Id) -> Vec<Square> {
        if !self.is_whole(id) {
            return Vec::new();
        }
        let mut goals = self.board.goals().to_vec();
        goals.retain(|&goal| self[id].shuts_off(goal));
        sort::by_key(&mut goals, |&goal| {
            self.board.apart(goal, self[id].player).into()
        });
        goals.truncate(MOST_GOALS);
        goals
    }

    /// The rows and columns from `square` to the nearest of `boxes`.
    pub(super) fn gap(&self, boxes: &[Square], square: Square) -> u64 {
        let gaps = boxes.iter().map(|&at| self.board.apart(at, square));
        gaps.min().map_or(0, u64::from)
    }

    /// The node for `boxes`, in any order. It forgets `goal` unless they shut it off.
    pub(super) fn node(
        &mut self,
        boxes: impl IntoIterator<Item = Square>,
        player: Square,
        goal: Option<Square>,
    ) -> Id {
        self.layout.load(&self.board, boxes);
        self.intern(player, goal)
    }

    pub(super) fn node_at(&mut self, boxes: &[Cell], player: Square) -> Id {
        let squares = boxes.iter().map(|&cell| self.board.square(cell));
        self.layout.load(&self.board, squares);
        self.intern(player, None)
    }

    /// The node with those of `id`'s boxes that `keeps` accepts.
    pub(super) fn part(
        &mut self,
        id: Id,
        goal: Option<Square>,
        keeps: impl Fn(Square) -> bool,
    ) -> Id {
        let node = &self.nodes[id.0 as usize];
        let kept = node.boxes.iter().copied().filter(|&square| keeps(square));
        self.layout.load(&self.board, kept);
        self.intern(node.player, goal)
    }

    pub(super) fn without(&mut self, id: Id, square: Square) -> Id {
        self.part(id, self[id].goal, |other| other != square)
    }

    /// Finds the node's edges, and returns how many there are.
    pub(super) fn expand(&mut self, id: Id) -> usize {
        if self[id].edges.is_none() {
            let (boxes, goal) = (self[id].boxes.clone(), self[id].goal);
            self.layout.load(&self.board, boxes.iter().copied());
            let mut edges = Vec::new();
            for push in self.forced_pushes(id).unwrap_or_else(|| self.pushes(id)) {
                let (square, to) = (push.square, self.board.next(push.square, push.direction));
                self.layout.shift(&self.board, square, to);
                let rule = self
                    .detectors
                    .after_move(&self.board, &self.layout, to, square, RULES);
                if rule.is_none() {
                    edges.push(Edge {
                        push,
                        to: self.intern(square, goal),
                    });
                }
                self.layout.shift(&self.board, to, square);
            }
            self.pace.work += work::LOAD_SET.of(boxes.len()) + self.detectors.take_work();
            self.is_full |= self.lease.grow(size_of_val(&edges[..])).is_err();
            self[id].edges = Some(edges.into());
        }
        self[id].edges().len()
    }

    /// In a pruned graph, the only pushes to try from the node, whose boxes are in the layout.
    fn forced_pushes(&mut self, id: Id) -> Option<Vec<Push>> {
        let (is_whole, goal, player) = (self.is_whole(id), self[id].goal, self[id].player);
        let corrals = self.corrals.as_mut()?;
        self.reach.flood(&self.board, &self.layout, player);
        self.pace.work += work::FLOOD.of(self.reach.squares().len());
        let forced = corrals.forced_pushes_to_fill(
            &self.board,
            &self.layout,
            &self.reach,
            |square| self.detectors.is_dead_square(square),
            |square| is_whole || goal == Some(square),
            &mut self.pace.work,
        );
        let mut forced = forced?.to_vec();
        sort::few(&mut forced, |push| (push.square, push.direction));
        forced.dedup();
        Some(forced)
    }

    /// The node for the boxes of the layout.
    fn intern(&mut self, player: Square, goal: Option<Square>) -> Id {
        let (layout, count) = (&self.layout, self.layout.boxes().len());
        let goal = goal.filter(|_| count < self.board.goals().len());
        let kept = |node: &Node| goal.filter(|&goal| node.shuts_off(goal));
        self.pace.work += work::TRY_STEP.of(2 * count);
        let found = self.index.find(layout.hash(), |id| {
            let node = &self.nodes[id as usize];
            node.reaches(player)
                && node.boxes.len() == count
                && node.boxes.iter().all(|&square| layout.has_box(square))
                && node.goal == kept(node)
        });
        if let Some(id) = found {
            return Id(id);
        }

        self.reach.flood(&self.board, layout, player);
        let mut region = vec![0; bits::words_for(self.board.len())];
        for square in self.reach.squares() {
            bits::insert(&mut region, square.index());
        }
        let mut node = Node {
            boxes: layout.boxes().into(),
            player,
            goal: None,
            known: Known::Nothing,
            is_lemma: false,
            search: 0,
            region: region.into(),
            edges: None,
        };
        node.boxes.sort_unstable();
        node.goal = kept(&node);
        if node.goal.is_none() && node.boxes.iter().all(|&square| self.board.is_goal(square)) {
            node.known = Known::Alive(None);
        }
        self.pace.work += work::VISIT_NODE.of(2 * self.reach.squares().len());
        let bytes =
            size_of::<Node>() + size_of_val(&*node.boxes) + size_of_val(&*node.region) + OVERHEAD;
        let id = self.nodes.len() as u32;
        self.is_full |=
            self.lease.grow(bytes).is_err() | self.index.insert(layout.hash(), id).is_err();
        self.nodes.push(node);
        Id(id)
    }
}

impl Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<Id> for Graph {
    fn index_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
