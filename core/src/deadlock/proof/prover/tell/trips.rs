//! The whole argument, with everything that one box can do as one case.
//!
//! A case takes a box to all its stops while the others stand still. Where a stop lets another box
//! make a push that leads to no position told so far, a case for that box goes on from there. So in
//! the end the positions told are closed under pushes, as the steps of a proof are.

use alloc::{format, vec::Vec};

use super::endings::{Ending, blank_case, either, hopeless_cases};
use super::survey::Survey;
use crate::deadlock::Judge;
use crate::deadlock::phrases::{boxes_at, cells};
use crate::deadlock::proof::TripCase;
use crate::deadlock::proof::prover::covers::Covers;
use crate::deadlock::proof::prover::draft::cut_down;
use crate::deadlock::proof::prover::graph::{Graph, Id};
use crate::geometry::Square;

/// The most steps of a proof that are tried as the boxes that matter at a stop.
pub(super) const MOST_HINTS: usize = 200;
/// The most trips of an argument. Merging seldom makes few enough cases of more.
const MOST_TRIPS: usize = 60;
/// The most stops that are searched for an example, the farthest first.
const MOST_EXAMPLES: usize = 16;

const NOTHING_NEW: &str = "Whatever follows fails, or is another case.";

/// The trips of one box from one position.
struct Trips {
    square: Square,
    survey: Survey,
    /// The stations that go on from its stops, each with the stop's place in the survey.
    sequels: Vec<(usize, usize)>,
}

/// A position from which cases begin.
struct Station {
    node: Id,
    /// Where the trip before has left its box.
    after: Square,
    /// Places in the list of all trips.
    trips: Vec<usize>,
}

/// Positions that are closed under pushes.
pub(super) struct Argument<'a> {
    graph: &'a mut Graph,
    hints: Covers,
    told: Covers,
    stations: Vec<Station>,
    trips: Vec<Trips>,
}

impl<'a> Argument<'a> {
    /// That the node `root` is dead, unless it takes too many trips. `hints` are dead nodes.
    pub(super) async fn find(graph: &'a mut Graph, root: Id, hints: &[Id]) -> Option<Self> {
        let mut this = Self {
            graph,
            hints: Covers::default(),
            told: Covers::default(),
            stations: Vec::new(),
            trips: Vec::new(),
        };
        for &hint in hints.iter().take(MOST_HINTS) {
            this.hints.add(hint, &this.graph[hint]);
        }
        this.open(root, Square::WALL).await?;
        let mut next = 0;
        while next < this.trips.len() {
            this.follow(next).await?;
            next += 1;
        }
        Some(this)
    }

    fn is_told(&self, id: Id) -> bool {
        self.told.of(self.graph, id, &mut 0).next().is_some()
    }

    /// A box with a push that leads to no position told.
    fn untold_box(&mut self, id: Id) -> Option<Square> {
        self.graph.expand(id);
        let mut edges = self.graph[id].edges().iter();
        edges
            .find(|edge| !self.is_told(edge.to))
            .map(|edge| edge.push.square)
    }

    /// Makes `node` a station, with the trips that it needs.
    async fn open(&mut self, node: Id, after: Square) -> Option<()> {
        self.told.add(node, &self.graph[node]);
        let mut trips = Vec::new();
        while let Some(square) = self.untold_box(node) {
            let survey = Survey::of_trips(self.graph, node, square).await;
            (survey.is_complete && self.trips.len() < MOST_TRIPS).then_some(())?;
            for stop in survey.nodes().skip(1) {
                self.told.add(stop, &self.graph[stop]);
            }
            trips.push(self.trips.len());
            self.trips.push(Trips {
                square,
                survey,
                sequels: Vec::new(),
            });
        }
        self.stations.push(Station { node, after, trips });
        (self.stations.len() <= MOST_TRIPS).then_some(())
    }

    /// Opens a station wherever these trips let something new happen.
    async fn follow(&mut self, trips: usize) -> Option<()> {
        for place in 1..self.trips[trips].survey.visits.len() {
            let stop = self.trips[trips].survey.visits[place].node;
            // A smaller position that is told answers for this one.
            let is_covered = self
                .told
                .of(self.graph, stop, &mut 0)
                .any(|other| other != stop);
            if is_covered || self.untold_box(stop).is_none() {
                continue;
            }
            let hint = self
                .hints
                .of(self.graph, stop, &mut 0)
                .min_by_key(|&id| self.graph[id].boxes.len());
            self.graph.condemn(stop);
            let node = match hint {
                Some(hint) => hint,
                None => cut_down(self.graph, stop).await,
            };
            self.trips[trips].sequels.push((place, self.stations.len()));
            let after = self.trips[trips].survey.moved(self.graph, place)?;
            self.open(node, after).await?;
        }
        Some(())
    }

    /// The cases, each before those that go on from it. With `merges`, the trips that a box can make
    /// from the several stops of a case are one case.
    pub(super) fn cases(&self, judge: &mut Judge, merges: bool) -> Vec<TripCase> {
        let Station { node, trips, .. } = &self.stations[0];
        let told: Vec<Square> = trips.iter().map(|&at| self.trips[at].square).collect();
        let mut cases = hopeless_cases(self.graph, judge, *node, &told, 0);
        self.write(judge, &[0], 0, merges, &mut cases);
        if self.graph.is_pruned()
            && let Some(first) = cases.first_mut()
        {
            first.why +=
                " Where shut-off floor must be opened, pushes that do not help with that can wait.";
        }
        cases
    }

    /// Adds the cases that begin at `stations`, and all that go on from them.
    fn write(
        &self,
        judge: &mut Judge,
        stations: &[usize],
        depth: usize,
        merges: bool,
        cases: &mut Vec<TripCase>,
    ) {
        let graph = &*self.graph;
        let name = |case: &mut TripCase, stops: &[Square]| {
            let (stops, name) = (
                cells(&graph.board, stops),
                case.name.replacen("Wh", "wh", 1),
            );
            if depth > 0 && stops == case.movers {
                case.name = format!("Then {name}");
            } else if depth > 0 {
                case.name = format!("With it on {}: {name}", either(&stops, "squares"));
            }
        };
        let stations = || stations.iter().map(|&at| &self.stations[at]);
        let ends: Vec<&Station> = stations()
            .filter(|it| depth > 0 && it.trips.is_empty())
            .collect();
        if let Some(end) = ends.first() {
            let mut case = self.dead_end(judge, end.node, depth, ends.len() > 1);
            name(&mut case, &Vec::from_iter(ends.iter().map(|end| end.after)));
            cases.push(case);
        }
        let all = stations().flat_map(|station| {
            station
                .trips
                .iter()
                .map(|&at| (station.after, &self.trips[at]))
        });
        let mut left: Vec<(Square, &Trips)> = all.collect();
        while let Some(&(_, first)) = left.first() {
            let alike = left.extract_if(.., |(_, trips)| trips.square == first.square);
            let (stops, alike): (Vec<Square>, Vec<&Trips>) = alike.unzip();
            let mut case = self.case(judge, &alike, depth);
            name(&mut case, &stops);
            cases.push(case);
            let sequels = alike.iter().flat_map(|trips| &trips.sequels);
            let sequels: Vec<usize> = sequels.map(|&(_, station)| station).collect();
            for together in sequels.chunks(if merges { usize::MAX } else { 1 }) {
                self.write(judge, together, depth + 1, merges, cases);
            }
        }
    }

    /// The case of a station that needs no trips, and of others like it.
    fn dead_end(&self, judge: &mut Judge, node: Id, depth: usize, has_others: bool) -> TripCase {
        let graph = &*self.graph;
        let mut case = blank_case(graph, node, &[], &[], depth);
        case.name = "any push".into();
        case.at_fault.clone_from(&case.boxes);
        case.why = match graph.pushes(node).is_empty() && !has_others {
            true => format!("The {} cannot be pushed at all.", boxes_at(&case.boxes)),
            false => NOTHING_NEW.into(),
        };
        let endings = Ending::all(graph, judge, node, |_| true).into_iter();
        if let Some(ending) = endings.max_by_key(|ending| ending.interest(graph)) {
            case.why += &format!(" Here {}.", ending.trouble());
            ending.end(graph, &mut case);
        }
        case
    }

    /// The case for trips of one box. Its example is of one that goes on, if any does.
    fn case(&self, judge: &mut Judge, alike: &[&Trips], depth: usize) -> TripCase {
        let graph = &*self.graph;
        let going_on = alike.iter().find(|trips| !trips.sequels.is_empty());
        let Trips {
            square,
            survey,
            sequels,
        } = going_on.unwrap_or(&alike[0]);
        let places = 1..survey.visits.len();
        let endings_at = |place: usize| {
            let endings = Ending::all(graph, judge, survey.visits[place].node, |_| true);
            endings.into_iter().map(move |ending| (place, ending))
        };
        let examples = if going_on.is_some() { 0 } else { MOST_EXAMPLES };
        let endings = places.clone().rev().take(examples).flat_map(endings_at);
        let ending = endings.max_by_key(|(place, ending)| {
            let goes_on = survey.moved(graph, *place) == Some(ending.push.square);
            (ending.interest(graph), goes_on, *place)
        });
        let shown = sequels.first().map(|&(place, _)| place);
        let shown = shown.or(ending.as_ref().map(|(place, _)| *place));
        let way = survey.way_to(shown.unwrap_or(places.end - 1));
        let mut case = blank_case(graph, survey.root(), &[*square], &way, depth);
        let stops: Vec<Square> = places.filter_map(|at| survey.moved(graph, at)).collect();
        case.stops = cells(&graph.board, &stops);

        let from = graph.board.cell(*square);
        let legal = graph
            .pushes(survey.root())
            .into_iter()
            .filter(|push| push.square == *square);
        case.name = match (&way[..], stops.len(), legal.count(), alike.len()) {
            ([push], 1, 1, 1) => format!("{from} {}", push.direction.name()),
            _ => format!("Wherever {from} goes"),
        };
        let frees_another = |Trips { survey, .. }: &&Trips| {
            (1..survey.visits.len()).any(|place| {
                let mut edges = graph[survey.visits[place].node].edges().iter();
                edges.any(|edge| Some(edge.push.square) != survey.moved(graph, place))
            })
        };
        case.why = match going_on {
            Some(_) => "That holds out for longer.",
            None if graph.is_pruned() || alike.iter().any(frees_another) => NOTHING_NEW,
            None => "That gives no other box a safe push.",
        }
        .into();
        if let Some((_, ending)) = ending {
            case.why += &format!(" Here {}.", ending.trouble());
            ending.end(graph, &mut case);
        }
        case
    }
}
