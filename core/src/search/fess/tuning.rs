//! Every cap and cut-off of feature space search and its portfolio. The tracks' shares stand with
//! them in `schedule`, and what operations cost in [`crate::work`]. None can make a result wrong.

use super::Weighting::{self, Familiar, Unadvised};
use crate::work::MS;

// The portfolio.

/// The complete search runs alone for this long, which settles the smallest levels.
pub(crate) const HEAD_START: u64 = MS / 2;
/// After that, the team does this much work for each unit of its, until the level looks unsolvable.
pub(crate) const TEAM_SHARE: u64 = 19;
/// Complete searches are stepped in slices of a fixed size, so that runs are repeatable.
pub(crate) const COMPLETE_SLICE: u64 = MS / 10;
/// They leave one part in this many of the memory to the team, which can forget and they cannot.
pub(crate) const TEAM_MEMORY_PARTS: usize = 4;
/// With this many boxes, nine in ten of the levels that take over a second fall to a rally.
pub(crate) const MANY_BOXES: u64 = 40;

// The schedule.

/// Boxes times squares. Beyond this a single pass over the boxes takes seconds.
pub(super) const HUGE_BOARD: usize = 1_000_000;
/// Most levels with a goal room fall sooner than this, so the tracks then change their shares.
pub(super) const HARD_AFTER: u64 = 500 * MS;
/// A track keeps the turn for this long, so that its tables stay in the cache.
pub(super) const TIME_SLICE: u64 = MS / 2;
/// A new attempt lasts longer than the first by the work of its track so far, divided by this.
pub(super) const ATTEMPT_GROWTH: u64 = 6;
/// A scout's first round where the attempt never ends, and otherwise the part of it that it takes.
pub(super) const FIRST_ROUND: u64 = 10 * MS;
pub(super) const FIRST_ROUND_PARTS: u64 = 9;
/// The follower's round is this many times the scout's, since only it can finish the level.
pub(super) const FOLLOWER_SHARE: u64 = 2;
/// Memory that fills up sooner than this after a fresh start is too small to go on with.
pub(super) const LEAST_EPOCH: u64 = 200 * MS;
/// How far apart the seeds of different teams and tracks begin.
pub(super) const SEED_SPACING: u64 = 1 << 20;

// Rallies.

/// A leg ends after this many steps without progress, divided by the boxes, or twice that. A large
/// level needs many legs, and each finds the most in its first few steps.
pub(super) const PATIENCE_BY_BOXES: u64 = 3000;
/// The range of that quotient. An Opening, which works on the whole board, has the most.
pub(super) const LEAST_PATIENCE: u64 = 20;
pub(super) const MOST_PATIENCE: u64 = 150;
/// After this many legs that bring the ends no nearer than they have been, one opens the position
/// up instead. That frees two ends that are stuck, but undoes much of their work.
pub(super) const STALLED_LEGS: u32 = 40;
/// The focus of a leg that draws none. Moving more boxes costs more and finds no more.
pub(super) const LEG_FOCUS: usize = 8;
/// A leg draws one of these. To a search so short nearly every square is new, so novelty often
/// only distracts it.
pub(super) const LEG_WEIGHTINGS: [Weighting; 3] = [Unadvised, Unadvised, Familiar];
/// A leg soon leaves a dead position behind, so it gains less by learning than a long search does.
pub(super) const LEG_LEARNING_PERCENT: u64 = 15;
/// The widest circle of moves that a leg drops from the last. Much wider ones leave little to build on.
pub(super) const MOST_RUIN_RADIUS: usize = 6;
/// A leg grows from about this many positions along the moves kept, in case the last are dead.
pub(super) const RALLY_ROOTS: usize = 8;
/// They are among this many of the last. A leg that sets out from further back seldom catches up.
pub(super) const ROOT_REACH: usize = 24;
/// With more boxes than this, a rally lasts longer by the square of the ratio: it needs more legs,
/// and each costs more.
pub(super) const BRIEF_RALLY_BOXES: u64 = 24;
/// Blame is halved once in this many legs, so that it follows the present trouble and fits a byte.
pub(super) const BLAME_HALF_LIFE: u32 = 12;
/// What a blocker counts beyond its square's blame: just enough that moving it aside is a gain.
pub(super) const BLOCKER_MISFIT: u32 = 3;
/// What a region counts. A leg may close one off to put right a few squares, or one with much blame.
pub(super) const REGION_MISFIT: u32 = 7;
/// With fewer boxes the parts of a symmetric level are likely to get in each other's way.
pub(super) const LEAST_ECHO_BOXES: usize = 30;

// Digging.

/// With fewer placed boxes in the way of the empty goals, a rally finds its own way through them.
pub(super) const LEAST_BURIAL: usize = 8;
/// A region closed off is as bad as this many blockers, so that the way in may be shut for a while.
pub(super) const BLOCKERS_PER_REGION: u32 = 3;

// One search.

/// The numbers of boxes to which a short-lived search may keep in each position. Moving only those
/// near the last one makes a position cheap, and keeps distant tasks from being interleaved.
pub(super) const FOCUSES: [Option<usize>; 3] = [None, Some(6), Some(10)];
/// So many of those are drawn from anywhere, so that the search can turn to another task.
pub(super) const DRAWN_BOXES: usize = 3;
/// Of a position's unadvised moves, this many are queued at first, and this many at each refill.
/// Most are never tried, and memory is dearer than generating them again.
pub(super) const FIRST_BATCH: usize = 6;
pub(super) const LATER_BATCH: usize = 24;
/// The low bits of a rank, which break ties.
pub(super) const TIE_BITS: u32 = 4;
/// With no more live moves than this there is hardly a choice, so the best one is free.
pub(super) const FORCED_CHOICES: usize = 2;
/// No more boxes are tried once a position has cost this much, so that a step stays short.
pub(super) const MOST_EXPANSION_WORK: u64 = 150_000;
/// After this many dead children the rest pass untested, so that a position stays cheap.
pub(super) const MOST_REFUSALS: usize = 100;
/// The most regions from which backward search starts. Each is a root of every such search.
pub(super) const MOST_ENDINGS: usize = 100;
/// About what the tables and scratch boards take for each square.
pub(super) const BYTES_PER_SQUARE: usize = 600;

// Deadlocks.

/// The work allowed for learning deadlocks, as a percentage of that of expanding.
pub(super) const LEARNING_PERCENT: u64 = 35;
/// Deadlock knowledge may take one part in this many of the memory; positions need the rest.
pub(super) const KNOWLEDGE_MEMORY_PARTS: usize = 4;

// Features. Each cut-off is where a table would cost more time to build than a level's search takes.

/// Hotspots take time quadratic in the squares, so larger boards do without.
pub(super) const MOST_HOTSPOT_SQUARES: usize = 1200;
/// A room whose walks cover more squares than this is too slow to follow, and counts as uncut.
pub(super) const MOST_ROOM_SQUARES: usize = 600;
/// With more loose boxes, a child's matching differs from its parent's by one exchange at most.
pub(super) const MOST_CHAINED_BOXES: usize = 64;
/// Targets times squares. Beyond this each box counts the distance to its nearest, shared or not.
pub(super) const MOST_MATCHING_COSTS: usize = 300_000;
/// Packing orders whose steps times the squares exceed this count no box as out of plan.
pub(super) const MOST_ZONE_ENTRIES: usize = 150_000;
/// The most distances behind remoteness; beyond that it samples the goals.
pub(super) const MOST_REMOTENESS_ENTRIES: usize = 100_000;
/// Each remoteness grows by less than this, so that different seeds find different positions.
pub(super) const JITTER_PERCENT: u64 = 21;

// Advisors.

/// A box that stays in its room must go this many steps before it may vanish.
pub(super) const LONG_WAY: u16 = 6;
/// The most squares to search for sinks in one position, counted as whole boards.
pub(super) const MOST_SINK_SQUARES: usize = 40_000;
/// The most that a move may waste for a thrifty team's second round of advice: one push aside and
/// one back. With none, the advisors too often have nothing to choose from.
pub(super) const LITTLE_WASTE: u16 = 2;
/// The bits in which novelty remembers: few enough for the cache.
pub(super) const NOVELTY_BITS: usize = 1 << 21;
/// How many moves novelty advises in a position. More would make most moves free.
pub(super) const NOVEL_CHOICES: usize = 2;
/// Pairs are not looked at in positions with more boxes, where nearly every pair is new.
pub(super) const MOST_PARTNERS: usize = 64;
