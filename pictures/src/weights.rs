//! What each sign counts against a reading.
//!
//! A penalty is roughly the log of the odds against. The weights stand in `fitted.rs`;
//! `docs/pictures.md` says how they are fitted.

pub(super) type Penalty = f32;

pub(super) const NOTHING: Penalty = 0.0;

/// The penalties that are fitted.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Weights {
    // The grid
    /// For each share by which it fits worse than the best grid.
    pub(super) misfit: Penalty,
    /// Cells that are not square.
    pub(super) oblong: Penalty,
    /// The log of the enclosure's share of the picture.
    pub(super) area: Penalty,

    // The walls around an enclosure
    /// They go on outwards, as a background does.
    pub(super) endless: Penalty,
    /// And the enclosure is lined with one thing and filled with another, as by the true walls.
    pub(super) lined: Penalty,
    /// How unlike the commoner walls each further one is: in its quarters,
    pub(super) ring_patchwork: Penalty,
    /// and in its colours.
    pub(super) ring_shade: Penalty,
    /// The log of the number of their looks.
    pub(super) wall_looks: Penalty,
    /// Walls tend to have a pattern,
    pub(super) wall_detail: Penalty,
    /// and floors to be plain.
    pub(super) floor_detail: Penalty,
    /// The two look alike.
    pub(super) faint_wall: Penalty,
    /// The log of the noise between copies of a wall.
    pub(super) wall_roughness: Penalty,

    // The groups
    /// The log of the noise between copies of a tile.
    pub(super) roughness: Penalty,
    /// And of what there is past any that compression explains.
    pub(super) raggedness: Penalty,
    /// How unlike its group the average cell is.
    pub(super) spread: Penalty,
    /// The log of the number of looks that repeat.
    pub(super) twins: Penalty,
    /// A rebate for each look past the fifth, so that a marked-up board beats a clean part of it.
    pub(super) looks: Penalty,

    // The first group to take a label. The traits are: a constant; contrast with the floor; detail; the
    // shares of the cell and of its middle that are not floor; lopsidedness; warmth; greenness; and
    // contrast with the wall.
    /// Faint, small and regular.
    pub(super) goal: [Penalty; 9],
    /// Bold, large and regular.
    pub(super) loose_box: [Penalty; 9],
    /// The same, and rarer.
    pub(super) box_on_goal: [Penalty; 9],
    /// Bold, detailed and lopsided.
    pub(super) player: [Penalty; 9],
    /// What that costs more on a goal.
    pub(super) player_on_goal: Penalty,

    // A wall within the enclosure
    /// How unlike the walls around it is: in its quarters,
    pub(super) wall_patchwork: Penalty,
    /// and in its colours.
    pub(super) wall_shade: Penalty,
    /// The first again, by the share in which floor shows,
    pub(super) wall_like_floor: Penalty,
    /// and by the log of its number of cells.
    pub(super) wall_count: Penalty,

    // A further group with the same label pays the cheapest explanation that fits. The first three weigh
    // its unlikeness as a whole, in the middle and without its tint, then the first two of those by the
    // log of the number of cells.
    /// A marker, or just another tile.
    pub(super) other_floor: [Penalty; 5],
    /// The other squares of a chessboard.
    pub(super) chequered_floor: [Penalty; 5],
    /// A wall's shadow.
    pub(super) shaded_floor: [Penalty; 5],
    /// A highlight: a constant, and the unlikeness with and without the tint.
    pub(super) tinted_floor: [Penalty; 3],
    /// A box or goal on other ground: the unlikeness as a whole, in the middle and in outline.
    pub(super) other_piece: [Penalty; 3],
    /// One in another colour: a constant, and the unlikeness in outline.
    pub(super) recoloured_piece: [Penalty; 2],

    // Labels beside each other
    /// A box on a goal has a box's outline,
    pub(super) packed_outline: Penalty,
    /// is made of a box and a goal,
    pub(super) packed_overlay: Penalty,
    /// and is a box in the middle.
    pub(super) packed_distance: Penalty,
    /// No game draws two of those three alike,
    pub(super) confusable: Penalty,
    /// nor one of them like the floor.
    pub(super) faint: Penalty,
    /// The player's rim shows the ground that the label says.
    pub(super) player_ground: Penalty,

    // The rules
    /// No group is the player.
    pub(super) no_player: Penalty,
    /// None is a box.
    pub(super) no_box: Penalty,
    /// Every box is on a goal.
    pub(super) finished: Penalty,
    /// Boxes and goals differ in number,
    pub(super) unequal: Penalty,
    /// unless boxes may be hiding the missing goals.
    pub(super) hidden_goals: Penalty,
    /// The log of that difference.
    pub(super) surplus: Penalty,
    /// The log of what the player cannot reach.
    pub(super) cut_off: Penalty,
    /// Some box can reach no goal, or some goal no box.
    pub(super) dead: Penalty,
    /// The share of such boxes,
    pub(super) dead_share: Penalty,
    /// and of such goals.
    pub(super) barren_share: Penalty,

    // What levels tend to be like
    /// The log of the number of cells,
    pub(super) cells: Penalty,
    /// of corners,
    pub(super) corners: Penalty,
    /// of cells between two walls,
    pub(super) passages: Penalty,
    /// and of boxes, up to eight.
    pub(super) boxes: Penalty,
    /// No cell lies between two walls.
    pub(super) no_passage: Penalty,
    /// The share of cells with bare floor all around.
    pub(super) open_share: Penalty,
    /// The log of the cells for each of bare floor.
    pub(super) floor_share: Penalty,
    /// The share of boxes past a quarter.
    pub(super) crowded: Penalty,
    /// The log of the cells for each box past eight.
    pub(super) sparse: Penalty,
    /// The share of boxes on goals.
    pub(super) packed_share: Penalty,
    /// The share of goals that touch another,
    pub(super) goals_together: Penalty,
    /// and of boxes.
    pub(super) boxes_together: Penalty,
}

// Other evidence, and thresholds. These were chosen, not fitted.

/// A group has the label of the remembered tile that it looks like.
pub(super) const REMEMBERED: Penalty = -4.0;
/// Two groups that look all but the same have different labels.
pub(super) const PARTED: Penalty = 4.0;
/// A board is marked all over, as with the squares that the player can reach,
pub(super) const MARKED: Penalty = 8.0;
/// so that only this share of its labels' penalty counts.
pub(super) const MARKED_SHARE: f32 = 0.25;
/// The solver finds a solution, with [`TELLING_BOXES`] or more to bring home.
pub(super) const SOLVED: Penalty = -2.0;
pub(super) const TELLING_BOXES: usize = 3;
/// It proves that there is none, which a half-played position may really deserve.
pub(super) const UNSOLVABLE: Penalty = 1.0;
/// A grid stays exactly where a person put it, although the picture's own lines are near.
pub(super) const UNSNAPPED: Penalty = 2.0;
/// In a photo, the walls go on outwards and all cells along them are bare.
pub(super) const BARE_LINING: Penalty = 6.0;
/// From here on, a closer look at a photo's board does not make it one.
pub(super) const BLURRED: Penalty = 14.0;
/// A photo's board is read again with nothing else in view, which flatters its size.
pub(super) const CLOSE_LOOK: Penalty = 1.0;
/// Below this, a reading is plainly right and no grid needs nudging,
pub(super) const PLAIN: Penalty = 0.0;
/// and from here on, none would make it a board.
pub(super) const HOPELESS: Penalty = 24.0;
/// Below this, there is no need to search parts of the picture.
pub(super) const SURE: Penalty = 4.0;
/// From here on, a reading is likelier chance than a board.
pub(super) const NO_BOARD: Penalty = 7.6;
