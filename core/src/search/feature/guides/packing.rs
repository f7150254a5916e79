//! Forward search along a packing plan.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::zones::Zones;
use super::{Features, Guide, Key};
use crate::geometry::{FAR, Layout, MacroMove, Motion, Square, SquareMap};
use crate::kit::bits;
use crate::search::feature::children::Child;
use crate::search::feature::menu::Menu;
use crate::search::feature::plan::Plan;
use crate::search::feature::site::{Scene, Site};
use crate::search::feature::terrain::Terrain;

/// `placed` is the number of steps achieved, `strays` the boxes that coming steps would cut off,
/// and `awkward` the hotspots: boxes that hinder another. A greater `distance` from the goals is
/// better, because it keeps waiting boxes out of the goal area.
pub(crate) struct Packing {
    plan: Plan,
    zones: Zones,
    is_planned: SquareMap<bool>,
    /// The boxes as a bit set.
    present: Vec<u32>,
    /// The boxes that could hinder another, but do not.
    harmless: Vec<Square>,
}

impl Packing {
    pub(crate) fn new(site: &mut Site, plan: Plan) -> Self {
        let board = site.board();
        let mut guide = Self {
            is_planned: board.map(false),
            present: vec![0; bits::words_for(board.len())],
            harmless: Vec::new(),
            zones: Zones::new(&mut site.terrain, &plan),
            plan,
        };
        guide
            .plan
            .steps
            .iter()
            .for_each(|step| guide.is_planned[step.square] = true);
        guide
    }

    /// Fills in the features that follow from the plan, with one more box on `extra`.
    fn follow_plan(&self, layout: &Layout, extra: Square, features: &mut Features) {
        features.placed = self.plan.packed(layout, extra) as u16;
        let boxes = layout.boxes().iter().chain([&extra]);
        features.strays = self.zones.at(features.placed).map_or(0, |zone| {
            boxes.filter(|&&square| zone.contains[square]).count() as u16
        });
    }

    /// Counts the hotspots of `layout`, and notes what one more box could change.
    fn count_hotspots(&mut self, terrain: &Terrain, layout: &Layout) -> u16 {
        self.present.fill(0);
        layout
            .boxes()
            .iter()
            .for_each(|square| bits::insert(&mut self.present, square.index()));
        self.harmless.clear();
        let mut count = 0;
        for &square in layout
            .boxes()
            .iter()
            .filter(|&&square| !terrain.hotspots.victims(square).is_empty())
        {
            if self.hinders(terrain, square) {
                count += 1;
            } else {
                self.harmless.push(square);
            }
        }
        count
    }

    #[inline]
    fn hinders(&self, terrain: &Terrain, blocker: Square) -> bool {
        terrain
            .hotspots
            .victims(blocker)
            .iter()
            .zip(&self.present)
            .any(|(victims, present)| victims & present != 0)
    }
}

/// Whether the box could be pushed back on an empty board.
fn is_reversible(terrain: &mut Terrain, haul: MacroMove) -> bool {
    terrain.rows.by(&terrain.board, Motion::Pull, haul.from)[haul.to] != FAR
}

impl Guide for Packing {
    fn motion(&self) -> Motion {
        Motion::Push
    }

    fn watches_rooms(&self) -> bool {
        true
    }

    fn assess(&mut self, terrain: &mut Terrain, scene: &Scene, mut features: Features) -> Features {
        let layout = &scene.layout;
        self.follow_plan(layout, Square::WALL, &mut features);
        features.awkward = self.count_hotspots(terrain, layout);
        features.distance = layout
            .boxes()
            .iter()
            .map(|&square| u32::from(terrain.to_goal[square]))
            .sum();
        features
    }

    fn score(
        &mut self,
        terrain: &mut Terrain,
        layout: &Layout,
        from: Square,
        mut lifted: Features,
        children: &mut [Child],
    ) {
        self.follow_plan(layout, Square::WALL, &mut lifted);
        let hotspots = self.count_hotspots(terrain, layout);
        let zone = self.zones.at(lifted.placed);
        let plan_work = (self.plan.steps.len() + layout.boxes().len()) as u64 / 6;
        terrain.work += 3 * plan_work;
        for Child { haul, features, .. } in children {
            let to = haul.to;
            if self.is_planned[to] {
                self.follow_plan(layout, to, features);
                terrain.work += plan_work;
            } else {
                features.placed = lifted.placed;
                features.strays =
                    lifted.strays + u16::from(zone.is_some_and(|zone| zone.contains[to]));
            }
            let woken = self
                .harmless
                .iter()
                .filter(|&&blocker| bits::contains(terrain.hotspots.victims(blocker), to.index()));
            features.awkward =
                hotspots + woken.count() as u16 + u16::from(self.hinders(terrain, to));
            features.distance =
                lifted.distance - u32::from(terrain.to_goal[from]) + u32::from(terrain.to_goal[to]);
        }
    }

    fn rank(&self, features: &Features) -> u64 {
        let key = Key::default()
            .high(features.placed, 12)
            .low(features.regions, 8)
            .low(features.cuts, 7);
        key.low(features.strays, 7)
            .low(features.awkward, 8)
            .high(features.distance, 18)
            .0
    }

    fn cell(&self, features: &Features) -> u64 {
        Key::default()
            .low(features.placed, 16)
            .low(features.regions, 16)
            .low(features.strays, 16)
            .0
    }

    fn advise(&mut self, menu: &mut Menu) {
        let parent = menu.parent;
        let holds = |child: &Child| child.features.placed >= parent.placed;
        let is_harmless = |child: &Child| {
            holds(child)
                && child.features.regions <= parent.regions
                && child.features.cuts <= parent.cuts
        };

        let can_pack = menu.advise_best(|child| child.features.placed > parent.placed);
        menu.advise_best(|child| holds(child) && child.features.regions < parent.regions);
        menu.advise_best(|child| holds(child) && child.features.cuts < parent.cuts);
        menu.advise_best(|child| holds(child) && child.features.awkward < parent.awkward);
        menu.advise(|terrain, child| {
            (child.explores && holds(child) && is_reversible(terrain, child.haul))
                .then_some(child.rank)
        });

        // Take the box nearest the zone as far from it as it will go.
        if parent.strays > 0
            && let Some(distances) = self
                .zones
                .distances(menu.terrain, &self.plan, parent.placed)
        {
            menu.advise(|terrain, child| {
                let (from, to) = (distances[child.haul.from], distances[child.haul.to]);
                let helps = from < to && to != FAR && child.features.strays <= parent.strays;
                (helps && is_harmless(child) && is_reversible(terrain, child.haul)).then_some((
                    from,
                    Reverse(to),
                    child.rank,
                ))
            });
        }

        // Likewise clear the way to the square that the plan fills next.
        let next = self
            .plan
            .steps
            .get(self.plan.next_step(menu.layout, Square::WALL));
        if !can_pack && let Some(next) = next {
            menu.advise(|terrain, child| {
                let distances = terrain.rows.on_foot(&terrain.board, next.square);
                let (from, to) = (distances[child.haul.from], distances[child.haul.to]);
                (from <= to && is_harmless(child)).then_some((from, Reverse(to), child.rank))
            });
        }
    }

    fn plan(&self) -> Vec<Square> {
        self.plan.steps.iter().map(|step| step.square).collect()
    }
}
