//! What each operation costs, in units of work.
//!
//! Searches are stepped and scheduled by counted work and never by time, which makes them
//! repeatable. A unit is about 10 ns of native time, and each figure here estimates an
//! operation's time in such units. A wrong one cannot make a result wrong; it only gives some
//! search more or less than its share. Loops whose every turn costs about one unit just count turns.

/// About a millisecond of work.
pub(crate) const MS: u64 = 100_000;

/// The cost of an operation over a number of items: `fixed + items * units / per`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    fixed: u64,
    units: u64,
    per: u64,
}

impl Rate {
    #[inline(always)]
    pub(crate) const fn of(self, items: usize) -> u64 {
        self.fixed + items as u64 * self.units / self.per
    }
}

const fn rate(fixed: u64, units: u64, per: u64) -> Rate {
    Rate { fixed, units, per }
}

// Geometry, by the square. A pass that only fills or compares memory is the cheapest, a flood has no
// unpredictable branch, and a depth-first labelling has several.
pub(crate) const CLEAR_DISTANCES: Rate = rate(0, 1, 8);
pub(crate) const FLOOD: Rate = rate(0, 1, 2);
pub(crate) const MEASURE_WALKS: Rate = rate(8, 1, 2);
pub(crate) const CLEAR_WALKS: Rate = rate(0, 1, 64);
pub(crate) const LABEL_BLOCKS: Rate = rate(0, 2, 1);
pub(crate) const SET_WALLS: Rate = rate(0, 4, 1);
pub(crate) const MACRO_STEP: Rate = rate(0, 3, 1);
pub(crate) const DISTANCE_ROW: Rate = rate(0, 3, 1);
pub(crate) const GROW_CORRAL: Rate = rate(0, 2, 1);
/// By the box.
pub(crate) const SCAN_BOXES: Rate = rate(0, 1, 2);

// Deadlock tests: set-up by the square, matching by the word of a bit set, the rest by the box.
pub(crate) const SET_UP_DETECTORS: Rate = rate(0, 10, 1);
pub(crate) const BUILD_ROUTES: Rate = rate(0, 12, 1);
pub(crate) const MERGE_WORDS: Rate = rate(0, 1, 4);
pub(crate) const CLAIM: Rate = rate(1, 1, 8);
pub(crate) const REQUEST: Rate = rate(1, 1, 4);
pub(crate) const TEST_BOX: Rate = rate(0, 3, 1);
pub(crate) const LIST_BOXES: Rate = rate(0, 2, 1);
pub(crate) const CORRAL_STATE: u64 = 8;
pub(crate) const LOOK_UP_PATTERN: u64 = 8;

// Dead sets, by the entry, word, square or box. A signature refuses most entries in one instruction.
pub(crate) const SCAN_LEARNT_SETS: Rate = rate(1, 1, 12);
pub(crate) const SCAN_DEAD_SETS: Rate = rate(0, 1, 4);
pub(crate) const CLEAR_WORDS: Rate = rate(0, 1, 16);
pub(crate) const LOAD_SET: Rate = rate(0, 4, 1);
pub(crate) const MARK_SET: Rate = rate(2, 1, 4);
pub(crate) const RECORD_REGION: Rate = rate(8, 3, 4);
pub(crate) const TRY_STEP: Rate = rate(3, 1, 2);

// Lower bounds, by the column, placement or conflict. The large tables miss the cache.
pub(crate) const MAP_LANDSCAPES: Rate = rate(0, 5, 1);
pub(crate) const ASSIGNMENT_STEP: Rate = rate(1, 1, 4);
pub(crate) const SPREAD_PRICES: Rate = rate(0, 1, 8);
pub(crate) const FILE_CONFLICT: Rate = rate(0, 20, 1);
pub(crate) const PICK_CONFLICT: Rate = rate(0, 2, 1);
pub(crate) const CLEAR_PLACEMENTS: Rate = rate(0, 1, 8);
pub(crate) const LIST_PLACEMENT: u64 = 10;
pub(crate) const RANK_PLACEMENT: u64 = 4;
pub(crate) const VISIT_PLACEMENT: u64 = 8;

// Textbook searches, by the box, or by the pair of a box and a goal.
pub(crate) const TAKE_TURN: u64 = 5;
pub(crate) const NUMBER_BOXES: Rate = rate(4, 1, 1);
pub(crate) const SCAN_PAIRS: Rate = rate(0, 1, 16);

// A*, by the box. A visit is a cache miss in the tree.
pub(crate) const QUEUE_EDGE: u64 = 8;
pub(crate) const TRY_EDGE: u64 = 2;
pub(crate) const QUICK_BOUND: Rate = rate(0, 1, 8);
pub(crate) const VISIT_NODE: Rate = rate(35, 1, 2);
pub(crate) const LOOK_ACROSS: u64 = 15;

// Feature space search: set-up by the square, the rest by the box, child, cost entry or plan step.
pub(crate) const SET_UP_TABLES: Rate = rate(0, 40, 1);
pub(crate) const SET_UP_POSITION: Rate = rate(30, 1, 1);
pub(crate) const LOOK_UP_CHILDREN: Rate = rate(10, 10, 1);
pub(crate) const PEEL_SQUARES: Rate = rate(0, 1, 2);
pub(crate) const PEEL_BOXES: Rate = rate(0, 4, 1);
pub(crate) const SCORE_MOBILITY: u64 = 5;
pub(crate) const CHOOSE_CHILD: Rate = rate(1, 1, 4);
pub(crate) const QUEUE_CHILDREN: u64 = 60;
pub(crate) const COPY_COSTS: Rate = rate(0, 1, 4);
pub(crate) const LINK_CHAINS: Rate = rate(0, 1, 20);
pub(crate) const FREE_TARGETS: Rate = rate(0, 1, 6);
pub(crate) const FOLLOW_ORDER: Rate = rate(0, 1, 6);
pub(crate) const TEST_PAIRS: Rate = rate(0, 1, 4);
pub(crate) const REPLAY_PUSH: u64 = 20;

// Decomposition, by the square or the cell.
pub(crate) const FLOW_ROUND: Rate = rate(0, 4, 1);
pub(crate) const LOOK_AROUND: u64 = 1;
pub(crate) const CUT_PART: Rate = rate(0, 40, 1);

// Rerouting, by the square, the push or the box.
pub(crate) const CLEAR_COSTS: Rate = rate(4, 1, 32);
pub(crate) const SPREAD_COSTS: Rate = rate(0, 3, 4);
pub(crate) const FIND_CUTS: Rate = rate(3, 3, 4);
pub(crate) const REVIEW_PUSHES: Rate = rate(10, 1, 2);
pub(crate) const TRY_PUSHES: Rate = rate(0, 2, 1);
pub(crate) const ROUTE_PUSHES: Rate = rate(0, 6, 1);
pub(crate) const CHOOSE_BOXES: Rate = rate(100, 1, 2);

// Searches on bitboards, by the word; classing a position also by the box. Taking a node up is a
// pop from a heap and a cache miss.
pub(crate) const TAKE_UP_NODE: u64 = 20;
pub(crate) const BITBOARD_FLOOD: Rate = rate(2, 3, 2);
pub(crate) const BITBOARD_CHILD: Rate = rate(1, 1, 2);
pub(crate) const BITBOARD_PEEL: Rate = rate(4, 4, 1);
pub(crate) const BITBOARD_CLASS: Rate = rate(15, 1, 1);

// The optimiser, by the cell, square, move or box.
pub(crate) const DRAW_STRETCH: Rate = rate(0, 3, 1);
pub(crate) const SET_UP_STRETCH: Rate = rate(0, 50, 1);
pub(crate) const CUT_STRETCH: Rate = rate(0, 8, 1);
pub(crate) const CLEAR_STRETCH: Rate = rate(0, 1, 32);
pub(crate) const REPLAY: Rate = rate(0, 3, 1);
pub(crate) const REWIND: Rate = rate(0, 1, 8);
pub(crate) const TIDY_WALK: Rate = rate(12, 1, 1);
pub(crate) const DISPLACE: Rate = rate(0, 3, 1);

// Its beam, by the end of a trip, the square or the waiting trip.
pub(crate) const ROUTE_BOX: Rate = rate(6, 6, 1);
pub(crate) const DETOUR: Rate = rate(0, 3, 2);
pub(crate) const SORT_TRIPS: Rate = rate(200, 3, 1);
pub(crate) const PICK_CLASS: u64 = 15;
