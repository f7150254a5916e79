//! The caps and cut-offs of bidirectional search. The tracks' shares stand with them in `tracks`.
//! None can make a result wrong.

use crate::search::fess::Weighting::{self, Familiar, Unadvised};
use crate::work::MS;

// The tracks.

/// With this many boxes, nine in ten of the levels that take over a second fall to retargeting.
pub(crate) const MANY_BOXES: u64 = 40;
/// Boxes times squares. Beyond this a single pass over the boxes takes seconds.
pub(super) const HUGE_BOARD: usize = 1_000_000;
/// Most levels with a goal room fall sooner than this, so the tracks then change their shares.
pub(super) const HARD_AFTER: u64 = 500 * MS;
/// A new attempt lasts longer than the first by the work of its track so far, divided by this.
pub(super) const ATTEMPT_GROWTH: u64 = 6;
/// A scout's first round where the attempt never ends, and otherwise the part of it that it takes.
pub(super) const FIRST_ROUND: u64 = 10 * MS;
pub(super) const FIRST_ROUND_PARTS: u64 = 9;
/// The scout's share and the follower's, which has more since only it can finish the level.
pub(super) const ROUND_SHARES: [u64; 2] = [1, 2];
/// Memory that fills up sooner than this after a fresh start is too small to go on with.
pub(super) const LEAST_EPOCH: u64 = 200 * MS;
/// How far apart the seeds of different teams and tracks begin.
pub(super) const SEED_SPACING: u64 = 1 << 20;
/// The numbers of boxes to which a short-lived search may keep in each position. Moving only those
/// near the last one makes a position cheap, and keeps distant tasks from being interleaved.
pub(super) const FOCUSES: [Option<usize>; 3] = [None, Some(6), Some(10)];

// Retargeting.

/// A turn ends after this many steps without progress, divided by the boxes, or twice that. A large
/// level needs many turns, and each finds the most in its first few steps.
pub(super) const PATIENCE_BY_BOXES: u64 = 3000;
/// The range of that quotient. An Opening, which works on the whole board, has the most.
pub(super) const LEAST_PATIENCE: u64 = 20;
pub(super) const MOST_PATIENCE: u64 = 150;
/// After this many turns that bring the ends no nearer than they have been, one opens the position
/// up instead. That frees two ends that are stuck, but undoes much of their work.
pub(super) const STALLED_TURNS: u32 = 40;
/// The focus of a turn that draws none. Moving more boxes costs more and finds no more.
pub(super) const TURN_FOCUS: usize = 8;
/// A turn draws one of these. To a search so short nearly every square is new, so novelty often
/// only distracts it.
pub(super) const TURN_WEIGHTINGS: [Weighting; 3] = [Unadvised, Unadvised, Familiar];
/// A turn soon leaves a dead position behind, so it gains less by learning than a long search does.
pub(super) const TURN_LEARNING_PERCENT: u64 = 15;
/// The widest circle of moves that a turn drops from the last. Much wider ones leave little to build on.
pub(super) const MOST_RUIN_RADIUS: usize = 6;
/// A turn grows from about this many positions along the moves kept, in case the last are dead.
pub(super) const TURN_ROOTS: usize = 8;
/// They are among this many of the last. A turn that sets out from further back seldom catches up.
pub(super) const ROOT_REACH: usize = 24;
/// This many turns try an amendment before a ruin. The rest take apart what amendments only shift.
pub(super) const AMENDING_PERCENT: usize = 85;
/// An amendment looks at about this many positions along the path, and at this many boxes in each.
pub(super) const AMENDMENT_TRIES: usize = 64;
pub(super) const STAND_INS: usize = 6;
/// With more boxes than this, retargeting lasts longer by the square of the ratio: it needs more turns,
/// and each costs more.
pub(super) const BRIEF_RETARGETING_BOXES: u64 = 24;
/// Penalties are halved once in this many turns, so that they follow the present trouble and fit a byte.
pub(super) const PENALTY_HALF_LIFE: u32 = 12;
/// With fewer boxes the parts of a symmetric level are likely to get in each other's way.
pub(super) const LEAST_ECHO_BOXES: usize = 30;
