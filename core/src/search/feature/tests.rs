//! Every incremental feature against its slow twin, and the guards against exhaustive search.

use alloc::{boxed::Box, vec::Vec};

use super::guides::Features;
use super::store::{Link, Node, Owner};
use super::*;
use crate::deadlock::DetectorSet;
use crate::geometry::{Board, Motion};
use crate::kit::budget::Budget;
use crate::level::Level;
use crate::search::Goal;
use crate::testing::{Oracle, level, random_level};

/// Three rooms with a loop between them, and goals that must be filled from the far end.
const ROOMS: &str = "###############|#    ###      #|# $$     $ $  #|#  $ ### ###  #|## #####  ## ##|#   ###..*    #|# @    ...##  #|###############";

fn site(level: &Level) -> Site {
    let mut site = Site::new(
        Board::reduced(level),
        DetectorSet::ALL,
        &Budget::new(64 << 20),
    )
    .unwrap();
    while !site.prepare() {}
    site
}

fn plan(site: &mut Site) -> Plan {
    let guide = Box::new(Sinks::new(site, 0));
    let mut lane = Lane::new(site, guide, Toll::Unadvised, 0);
    loop {
        match lane.turn(site).unwrap() {
            Turn::Arrived(node) => return Plan::new(site, node),
            Turn::Spent => panic!("no plan"),
            Turn::Going | Turn::Met(_) => {}
        }
    }
}

#[test]
fn a_plan_fills_a_dead_end_from_the_back() {
    let mut site = site(&level(
        "##############|#       ######|# $ $ $ ######|# @       ...#|##############",
    ));
    let plan = plan(&mut site);
    let columns: Vec<u8> = plan
        .steps
        .iter()
        .map(|step| site.board().cell(step.square).column)
        .collect();
    assert_eq!((columns, plan.front), (alloc::vec![12, 11, 10], 0));
}

#[test]
fn children_score_as_they_would_from_scratch() {
    let mut site = site(&level(ROOMS));
    let plan = plan(&mut site);
    site.clear().unwrap();
    let guides: [Box<dyn Guide>; 6] = [
        Box::new(Packing::new(&mut site, plan)),
        Box::new(Sinks::new(&mut site, 0)),
        Box::new(Opening::new(&mut site, Motion::Pull, Spread::Matched, 0)),
        Box::new(Opening::new(&mut site, Motion::Push, Spread::Summed, 0)),
        Box::new(Target::new(
            &mut site,
            Motion::Push,
            None,
            Approach::Careful,
        )),
        Box::new(Target::new(
            &mut site,
            Motion::Pull,
            None,
            Approach::Careful,
        )),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for mut guide in guides {
        let mut checked = 0;
        for _ in 0..10 {
            site.clear().unwrap();
            let mut parent = site.origins(guide.motion())[0];
            for _ in 0..8 {
                site.stage(parent, None);
                let features: Features = site.assess(&mut *guide);
                site.generate(&mut *guide, Owner::Lane(0), features);
                let mut children = site.generator.children.clone();
                random.shuffle(&mut children);
                for child in &children {
                    site.stage(
                        parent,
                        Some(Link {
                            parent,
                            haul: child.haul,
                            is_removal: false,
                        }),
                    );
                    assert_eq!(child.features, site.assess(&mut *guide), "{:?}", child.haul);
                    checked += 1;
                }
                let node = Node {
                    hash: site.scene.layout.hash(),
                    player: site.scene.player,
                    ..*site.store.node(parent)
                };
                parent = site.store.add(node, &site.scene.layout).unwrap();
            }
        }
        assert!(checked > 500);
    }
}

/// Positions on the way from the start to a solution must pass every test, in both directions,
/// however much has been learnt from the others.
#[test]
fn guards_never_refuse_a_position_between_the_start_and_a_solution() {
    let (mut passed, mut learnt) = (0, 0);
    for seed in 0..400 {
        let level = random_level(seed);
        let oracle = Oracle::new(&level);
        if !oracle.is_solvable() || level.is_solved(level.start()) {
            continue;
        }
        let Site {
            terrain,
            mut guards,
            mut scene,
            ..
        } = site(&level);
        let board = &terrain.board;
        for (position, cost) in oracle.positions(Goal::Pushes).step_by(7).take(150) {
            let boxes = position
                .boxes()
                .map(|cell| board.square(cell))
                .filter(|square| !square.is_wall());
            scene.layout.load(board, boxes);
            let (layout, player) = (&scene.layout, board.square(position.player()));
            if player.is_wall()
                || layout.boxes().len() < board.goals().len()
                || level.is_solved(&position)
            {
                continue;
            }
            for motion in [Motion::Push, Motion::Pull] {
                let mut boxes = layout.boxes().iter();
                let is_refused = boxes.any(|&moved| {
                    guards
                        .examine(board, motion, layout, moved, player)
                        .is_some()
                });
                let is_learnt = !is_refused
                    && guards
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
