//! Every incremental feature against its slow twin, and the deadlock tests against exhaustive
//! search.

use alloc::{boxed::Box, collections::BTreeSet, format, string::String};

use super::plan::PackingOrder;
use super::strategies::{Approach, Digging, Guide, Homing, Opening, Packing, Sinks, Spread};
use super::*;
use crate::bound::ConflictFinder;
use crate::deadlock::DetectorSet;
use crate::geometry::Motion::{self, Pull, Push};
use crate::kit::budget::Budget;
use crate::level::{Direction, Level};
use crate::search::{Goal, finish};
use crate::testing::{Oracle, level, random_level, random_level_within};

/// Three rooms with a loop between them, and goals that must be filled from the far end.
pub(crate) const ROOMS: &str = "###############|#    ###      #|# $$     $ $  #|#  $ ### ###  #|## #####  ## ##|#   ###..*    #|# @    ...##  #|###############";

/// Four boxes, each one push outward from its goal.
pub(crate) const CROSS: &str = "#######|#  .  #|#  $  #|#.$@$.#|#  $  #|#  .  #|#######";

/// The moves that solve [`CROSS`], in reading order.
pub(crate) fn outward(board: &Board) -> Vec<MacroMove> {
    let sides = [
        Direction::Down,
        Direction::Right,
        Direction::Left,
        Direction::Up,
    ];
    let moves = board.starts().iter().zip(board.goals()).zip(sides);
    moves
        .map(|((&from, &to), side)| MacroMove { from, to, side })
        .collect()
}

pub(crate) fn workspace(level: &Level) -> Workspace {
    let budget = Budget::new(64 << 20);
    let mut shared =
        Workspace::new(Board::reduced(level), None, DetectorSet::ALL, &budget).unwrap();
    while !shared.prepare() {}
    shared
}

/// The node at which every box has vanished.
fn planned(shared: &mut Workspace) -> NodeId {
    let scout = Launch::new(shared, None, 0).search(Weighting::Unadvised, Sinks::new);
    arrival(shared, scout)
}

/// The node at which `scout` arrives, without meeting another search.
fn arrival(shared: &mut Workspace, mut scout: Box<dyn AnyFess>) -> NodeId {
    assert_eq!(finish(&mut *scout, shared), Step::Solved);
    assert!(shared.meeting.is_none());
    scout.best().unwrap()
}

#[test]
fn a_packing_order_fills_a_dead_end_from_the_back() {
    let level = level("##############|#       ######|# $ $ $ ######|# @       ...#|##############");
    let mut shared = workspace(&level);
    let (node, board) = (planned(&mut shared), &shared.tables.board);
    let order = PackingOrder::new(board, &shared.transpositions, node);
    let columns = order.squares().into_iter().map(|at| board.cell(at).column);
    assert!(columns.eq([12, 11, 10]) && order.front == 0);
}

pub(crate) fn check_features<S: Strategy>(is_follower: bool, make: impl FnOnce(&mut Launch) -> S) {
    let mut shared = workspace(&level(ROOMS));
    let target = is_follower.then(|| planned(&mut shared));
    let mut strategy = make(&mut Launch::new(&mut shared, target, 0));
    let (mut random, mut children, mut checked) = (fastrand::Rng::with_seed(1), Vec::new(), 0);
    for _ in 0..10 {
        (shared.transpositions.clear(&shared.tables, &shared.budget)).unwrap();
        let mut parent = shared.transpositions.origins(strategy.motion())[0];
        for _ in 0..8 {
            shared.set_up(parent, None);
            let features = shared.assess(&mut strategy);
            shared.generate(
                &mut strategy,
                Owner::Search(0),
                None,
                features,
                &mut children,
            );
            random.shuffle(&mut children);
            for &Child { step, features, .. } in &children {
                let is_removal = false;
                shared.set_up(
                    parent,
                    Some(Link {
                        parent,
                        step,
                        is_removal,
                    }),
                );
                assert_eq!(features, shared.assess(&mut strategy), "{step:?}");
                checked += 1;
            }
            let (current, motion) = (&shared.current, strategy.motion());
            let node = current.node(&shared.tables.board, motion, Owner::Origin);
            parent = shared.transpositions.add(node, &current.layout).unwrap();
        }
    }
    assert!(checked > 500);
}

#[test]
fn children_score_as_they_would_from_scratch() {
    check_features(true, Packing::new);
    check_features(false, Sinks::new);
    check_features(false, |it| Digging::new(it, Guide::Distance));
    for (motion, spread) in [(Pull, Spread::Matched), (Push, Spread::Summed)] {
        check_features(false, |it| Opening::new(it, motion, spread));
        check_features(false, |it| Homing::new(it, motion, Approach::Careful));
        check_features(false, |it| Homing::new(it, motion, Approach::Straight));
    }
}

#[test]
fn a_focused_search_moves_no_more_boxes_than_its_focus_and_always_the_last_one() {
    let mut shared = workspace(&level(
        "#########|#@      #|# $$$$$ #|#       #|#       #|# ..... #|#########",
    ));
    let mut strategy = Homing::new(
        &mut Launch::new(&mut shared, None, 0),
        Push,
        Approach::Careful,
    );
    let (parent, mut children) = (shared.transpositions.origins(Push)[0], Vec::new());
    let mut moves = |onward, focus| {
        shared.set_up(parent, onward);
        let features = shared.assess(&mut strategy);
        shared.generate(
            &mut strategy,
            Owner::Search(0),
            focus,
            features,
            &mut children,
        );
        children.iter().map(|child| child.step).collect::<Vec<_>>()
    };
    let step = moves(None, None)
        .into_iter()
        .find(|step| step.to > step.from)
        .unwrap();
    let onward = Some(Link {
        parent,
        step,
        is_removal: false,
    });
    let [all, some] = [None, Some(3)].map(|focus| {
        let moves = moves(onward, focus).into_iter();
        moves.map(|step| step.from).collect::<BTreeSet<_>>()
    });
    assert_eq!((all.len(), some.len()), (5, 3));
    assert!(some.contains(&step.to));
}

/// An empty goal at the far end of a row of placed boxes, which can only be pulled out in turn.
pub(crate) fn chain(length: usize) -> Level {
    let [walls, floor, row] = ["#", " ", "*"].map(|it| it.repeat(length));
    let room = format!("##{walls}#      #|");
    level(&format!(
        "##{walls}########|# {floor} #######|#.{row}       #|# {floor}    $ @#|{room}{room}{room}##{walls}########"
    ))
}

#[test]
fn only_deeply_buried_goals_call_for_digging() {
    let calls = |level: &Level| Digging::is_called_for(&workspace(level).tables, &mut 0);
    let least = tuning::LEAST_BURIAL;
    assert!(calls(&chain(least)) && !calls(&chain(least - 1)));
    assert!(!calls(&level(ROOMS)));
    // As many placed boxes, but the empty goal is at the near end.
    let open = chain(least).xsb(chain(least).start());
    let open = open.replace("#.*", "#**").replace("* ", ". ");
    assert!(!calls(&open.parse().unwrap()));
}

#[test]
fn digging_ends_with_the_first_position_in_which_no_box_is_buried() {
    let mut shared = workspace(&chain(8));
    let scout = Launch::new(&mut shared, None, 0)
        .search(Weighting::Greedy, |it| Digging::new(it, Guide::Blockers));
    let dug = arrival(&mut shared, scout);
    let (table, goal) = (&shared.transpositions, shared.tables.board.goals()[0]);
    let is_buried = |node| table.boxes(node).any(|at| at == goal);
    let way: Vec<_> = table.path(dug).map(|link| link.parent).collect();
    assert!(!is_buried(dug) && way.len() > 8 && way.iter().all(|&node| is_buried(node)));
    assert_eq!(table.path_since(Some(way[2]), dug).count(), 3);
    assert_eq!(table.path_since(Some(dug), dug).count(), 0);
}

pub(crate) fn surcharge(level: &Level, tolerance: u16) -> Surcharge {
    let finder = ConflictFinder::new(&Board::reduced(level), Push, &Budget::new(1 << 20));
    let conflicts = finder.unwrap().run(u64::MAX).unwrap();
    Surcharge {
        potential: conflicts.potential().clone(),
        tolerance,
    }
}

#[test]
fn a_macro_moves_reduced_cost_is_what_it_adds_to_the_way_of_its_box() {
    let level = level("#########|#       #|#       #|# @$  . #|#       #|#   *   #|#########");
    let (mut shared, surcharge) = (workspace(&level), surcharge(&level, 1));
    let board = shared.tables.board.clone();
    let goal = board.goals()[0];
    for (motion, from) in [(Push, board.starts()[0]), (Pull, goal)] {
        shared.explore(shared.transpositions.origins(motion)[0], from);
        let (moves, mut dear) = (&shared.generator.macro_moves, 0);
        let is_inner = |square| (2..=4).contains(&board.cell(square).row);
        for (step, stop) in moves.found().filter(|(step, _)| is_inner(step.to)) {
            let reduced_cost = surcharge.reduced_cost(motion, Direction::Left, step, stop.length);
            let (length, left) = (board.apart(from, step.to), board.apart(step.to, goal));
            let expected = match motion {
                Push => length + left - board.apart(from, goal),
                Pull => 0,
            };
            assert_eq!(reduced_cost, expected.into(), "{motion:?} {step:?}");
            dear += usize::from(reduced_cost > 0);
        }
        assert_eq!(dear > 0, motion == Push);
    }
}

/// Five to seven boxes, of which one is frozen on its goal and seals off a room with another.
fn sealed_level(seed: u64) -> Option<Level> {
    let level = Some(random_level_within(seed, 5, 5)).filter(|it| it.goals().count() >= 3)?;
    let door = level.cells().filter(|&cell| level.is_inside(cell)).max()?;
    let xsb = level.xsb(level.start());
    // A loose box in the room makes the level unsolvable.
    let room = if seed % 8 == 1 { "#.$ " } else { "# * " };
    let annex = [" ", "*   ", room, ""].map(|row| "#".repeat(door.column.into()) + row);
    let rows = xsb
        .lines()
        .take(usize::from(door.row) + 1)
        .map(String::from);
    Level::from_rows(rows.chain(annex).map(|row| format!("{row:#<10}"))).ok()
}

pub(crate) fn small_levels(count: u64) -> impl Iterator<Item = Level> {
    (0..count).flat_map(|seed| sealed_level(seed).into_iter().chain([random_level(seed)]))
}

/// Positions on the way from the start to a solution must pass every test, in both directions,
/// however much has been learnt from the others.
#[test]
fn deadlock_tests_never_refuse_a_position_between_the_start_and_a_solution() {
    let (mut passed, mut learnt) = (0, 0);
    for level in small_levels(400) {
        let oracle = Oracle::new(&level);
        if !oracle.is_solvable() || level.is_solved(level.start()) {
            continue;
        }
        let Workspace {
            tables,
            mut knowledge,
            mut current,
            ..
        } = workspace(&level);
        let board = &tables.board;
        for (position, cost) in oracle.positions(Goal::Pushes).step_by(7).take(150) {
            let boxes = position
                .boxes()
                .map(|cell| board.square(cell))
                .filter(|square| !square.is_wall());
            current.layout.load(board, boxes);
            let (layout, player) = (&current.layout, board.square(position.player()));
            if player.is_wall()
                || layout.boxes().len() < board.goals().len()
                || level.is_solved(&position)
            {
                continue;
            }
            for motion in [Motion::Push, Motion::Pull] {
                let mut boxes = layout.boxes().iter();
                let is_refused = boxes.any(|&moved| {
                    knowledge
                        .examine(board, motion, layout, moved, player)
                        .is_some()
                });
                let is_learnt = !is_refused
                    && knowledge
                        .study(board, motion, layout, player, 100_000)
                        .is_some();
                assert!(
                    cost.is_none() || !is_refused && !is_learnt,
                    "{motion:?}\n{}",
                    level.xsb(&position)
                );
                passed += usize::from(cost.is_some());
                learnt += usize::from(is_learnt);
            }
        }
    }
    assert!(
        passed > 2000 && learnt > 0,
        "{passed} passed, {learnt} learnt"
    );
}
