//! The Lab's one state: the notebook, the address, and the jobs that follow from them.

use std::rc::Rc;

use sokoscope_core::deadlock::DetectorSet;
use sokoscope_teaching::{Demand, DrawnRule};
use sokoscope_worker::jobs::probe::{Auditing, Examining, Heating, Missing, Tracing};
use yew::Reducible;

use super::experiment::{Setup, Subject};
use super::notebook::Notebook;
use super::slot::{News, Place, Slot, Stage, Work};
use super::tool::Tool;
use crate::route::Route;
use crate::store::{History, Store};

/// What the Lab takes from the rest of the app.
pub struct Surroundings {
    pub store: Store,
    /// The level chosen in the library.
    pub own: Subject,
    pub megabytes: u32,
    pub address: Route,
    /// The user's set of rules that was open when this tab was last at that address.
    pub noted: Option<String>,
}

pub enum Event {
    Follow(Box<Surroundings>),
    /// The page has put this link into the address bar.
    Addressed(Route),
    Choose(Subject),
    ChooseMaps,
    /// Changes one of the experiment's setups.
    Setup(usize, Setup),
    Seconds(u32),
    Only(Option<usize>),
    ShowMisses(bool),
    /// Compares, with the settings as they now are.
    Run,
    Stop(Place),
    Retry(Place),
    Heard(Place, u32, News),
    /// The microscope's step, and how many it records.
    Focus(usize, usize),
    OpenRules(Option<String>),
    PickRule(usize),
    AddRule,
    DeleteRule,
    /// A row and a column of the rule in the editor.
    Paint(usize, usize, Demand),
    TypeRules(Vec<DrawnRule>),
    Undo,
    Redo,
}

#[derive(Clone)]
pub struct State {
    pub store: Store,
    pub notebook: Notebook,
    pub tool: Tool,
    /// What the address bar holds.
    pub address: Route,
    /// What is wrong with it, and the link of the experiment that was left as it was.
    refusal: Option<(String, Route)>,
    pub slots: [Slot; Place::ALL.len()],
}

/// There is no state until the Lab has been opened.
#[derive(Default)]
pub struct Session(pub Option<Rc<State>>);

impl Reducible for Session {
    type Action = Event;

    fn reduce(self: Rc<Self>, event: Event) -> Rc<Self> {
        let mut state = match (self.0.as_deref(), &event) {
            (Some(state), _) => state.clone(),
            (None, Event::Follow(around)) => State::new(around),
            (None, _) => return self,
        };
        state.apply(event);
        Rc::new(Self(Some(Rc::new(state))))
    }
}

impl State {
    fn new(around: &Surroundings) -> Self {
        Self {
            notebook: Notebook::new(around.own.clone(), around.megabytes, &around.store),
            store: around.store.clone(),
            tool: Tool::Compare,
            address: Route::default(),
            refusal: None,
            slots: Default::default(),
        }
    }

    pub fn slot(&self, place: Place) -> &Slot {
        &self.slots[place as usize]
    }

    /// The link to what is on show.
    pub fn link(&self) -> Route {
        self.notebook.link(self.tool)
    }

    /// Why the address cannot be opened. It stays, to be corrected, until the experiment is changed.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_ref().map(|refusal| &*refusal.0)
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Heard(place, serial, news) => {
                return self.slots[place as usize].hear(serial, news);
            }
            Event::Stop(place) => self.slots[place as usize].stage = Stage::Stopped,
            Event::Retry(place) => self.slots[place as usize].restart(),
            Event::Addressed(link) => self.address = link,
            Event::Follow(around) => self.follow(*around),
            Event::Run if self.tool.compares() => {
                self.notebook.shown[self.tool as usize] = Some(self.notebook.experiment.clone());
                self.slots[self.tool as usize].restart();
            }
            event => (self.notebook).edit(&self.store, |it| it.apply(event, &self.store)),
        }
        let link = self.link();
        self.refusal.take_if(|refusal| refusal.1 != link);
        for (place, work) in self.wanted() {
            self.slots[place as usize].want(work);
        }
    }

    fn follow(&mut self, around: Surroundings) {
        let notebook = &mut self.notebook;
        (self.store, notebook.experiment.megabytes) = (around.store, around.megabytes);
        notebook.follow_library(around.own);
        notebook.follow_store(&self.store);
        if around.address != self.address {
            let followed = notebook.follow_address(&around.address, around.noted, &self.store);
            (self.tool, self.address) = (Tool::at(&around.address.path), around.address);
            self.refusal = followed.err().map(|cause| (cause, self.link()));
        }
    }

    /// The jobs whose results the open tool shows.
    fn wanted(&self) -> Vec<(Place, Work)> {
        let (notebook, experiment) = (&self.notebook, &self.notebook.experiment);
        match self.tool {
            Tool::Compare | Tool::Detectors => {
                let place = [Place::Pair, Place::Detectors][self.tool as usize];
                let shown = notebook.shown[self.tool as usize].iter();
                shown
                    .map(|it| (place, Work::Series(it.comparison(self.tool))))
                    .collect()
            }
            Tool::Microscope => {
                let job = Tracing(experiment.watched(), notebook.focus().recorded);
                vec![(Place::Trace, Work::Tracing(job))]
            }
            Tool::Heat => vec![(Place::Heat, Work::Heating(Heating(experiment.watched())))],
            Tool::Estimates => {
                let run = experiment.unasked(Setup::classic(DetectorSet::ALL));
                let (level, config) = (run.level, run.config);
                vec![(Place::Audit, Work::Auditing(Auditing { level, config }))]
            }
            Tool::Rules => {
                let misses = || {
                    (
                        Place::Misses,
                        Work::Missing(Missing(experiment.with_rules(true))),
                    )
                };
                let always = [
                    (
                        Place::Verdicts,
                        Work::Examining(Examining(experiment.drawn_rules())),
                    ),
                    (Place::Savings, Work::Series(experiment.savings())),
                ];
                always
                    .into_iter()
                    .chain(experiment.shows_misses.then(misses))
                    .collect()
            }
        }
    }
}

impl Notebook {
    fn apply(&mut self, event: Event, store: &Store) {
        let place = self.rule();
        let (experiment, count) = (&mut self.experiment, place + 1);
        match event {
            Event::Choose(subject) => self.choose(subject),
            Event::ChooseMaps => experiment.is_on_maps = true,
            Event::Setup(place, setup) => experiment.setups[place] = setup,
            Event::Seconds(seconds) => experiment.seconds = seconds,
            Event::Only(only) => experiment.only = only,
            Event::ShowMisses(is_on) => experiment.shows_misses = is_on,
            Event::Focus(step, recorded) => self.set_focus(step, recorded),
            Event::OpenRules(id) => self.open_rules(store, id),
            Event::PickRule(place) => self.rule = place,
            Event::AddRule => {
                self.rule = experiment.rules.len();
                experiment.rules.push(DrawnRule::default());
            }
            Event::DeleteRule if count <= experiment.rules.len() => {
                _ = experiment.rules.remove(place)
            }
            Event::Paint(row, column, demand) => {
                (experiment.rules).resize(experiment.rules.len().max(count), DrawnRule::default());
                experiment.rules[place].0[row][column] = demand;
            }
            Event::TypeRules(rules) => experiment.rules = rules,
            Event::Undo => self.travel(store, History::undo),
            Event::Redo => self.travel(store, History::redo),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use sokoscope_core::solve::{Method, Progress};
    use sokoscope_worker::jobs::probe::Series;

    use super::super::experiment::{AFTER, WATCHED, maps};
    use super::*;
    use crate::store::Disk;
    use crate::work::Update;

    fn around(store: Store, hash: &str) -> Box<Surroundings> {
        Box::new(Surroundings {
            own: maps().next().unwrap(),
            megabytes: 64,
            address: Route::parse(hash),
            noted: None,
            store,
        })
    }

    fn open(hash: &str) -> State {
        let event = Event::Follow(around(Disk::default().open("a"), hash));
        State::clone(
            Rc::new(Session::default())
                .reduce(event)
                .0
                .as_ref()
                .unwrap(),
        )
    }

    impl State {
        fn visit(&mut self, hash: &str) {
            self.apply(Event::Follow(around(self.store.clone(), hash)));
        }

        fn report(&mut self, serial: u32) {
            let report = Update::Report(Rc::new(vec![Progress::default()]) as Rc<_>);
            self.apply(Event::Heard(Place::Pair, serial, report));
        }

        fn has_results(&self) -> bool {
            self.slot(Place::Pair).report::<Series>().is_some()
        }
    }

    #[test]
    fn a_comparison_outlasts_other_tools_and_other_settings_until_it_is_run_again() {
        let mut lab = open("#/lab");
        let first = lab.slot(Place::Pair).serial;
        lab.visit("#/lab/heat");
        lab.report(first);
        lab.visit("#/lab");
        lab.apply(Event::Setup(AFTER, Setup::classic(DetectorSet::ALL)));
        assert!(lab.has_results() && lab.slot(Place::Pair).serial == first);

        lab.apply(Event::Run);
        lab.report(first);
        assert!(!lab.has_results());
        lab.apply(Event::Stop(Place::Pair));
        lab.report(lab.slot(Place::Pair).serial);
        assert!(!lab.has_results() && lab.slot(Place::Pair).stage == Stage::Stopped);
    }

    #[test]
    fn the_microscopes_link_keeps_its_step_for_as_long_as_the_search_is_the_same() {
        let mut lab = open("#/lab/microscope?map=test_map2");
        lab.apply(Event::Focus(2500, 10_000));
        let link = lab.link().href();
        assert!(link.ends_with("&step=2500"), "{link}");
        let focus = open(&link).notebook.focus();
        assert_eq!((focus.step, focus.recorded), (2500, 10_000));

        lab.visit(&lab.notebook.link(Tool::Heat).href());
        lab.visit("#/lab/microscope");
        assert_eq!(lab.link().href(), link);
        let setup = Setup {
            method: Method::AStar,
            ..lab.notebook.experiment.setups[WATCHED]
        };
        lab.apply(Event::Setup(WATCHED, setup));
        assert_eq!(lab.link().parameter("step"), None);
    }

    #[test]
    fn a_bad_address_is_refused_until_the_experiment_changes() {
        for query in ["time=never", "step=-1", "step=50000"] {
            let mut lab = open(&format!("#/lab/microscope?map=test_map3&{query}"));
            assert!(
                lab.refusal()
                    .is_some_and(|cause| cause.contains(&query[..4]))
            );
            assert_eq!(lab.notebook.experiment.subject.title, "test_map1");
            lab.apply(Event::Seconds(3));
            assert_eq!(lab.refusal(), None);
        }
    }

    #[test]
    fn each_change_to_a_rule_is_stored_judged_anew_and_can_be_undone() {
        let mut lab = open("#/lab/rules?rules=");
        let stored = |lab: &State| lab.store.rule_sets().pop().unwrap().1.to_string();
        let judged = lab.slot(Place::Verdicts).serial;
        lab.apply(Event::Paint(1, 2, Demand::Wall));
        lab.apply(Event::AddRule);
        lab.apply(Event::Paint(2, 2, Demand::LooseBox));
        assert_eq!(
            (&*stored(&lab), lab.slot(Place::Verdicts).serial),
            ("#\n\n$", judged + 2)
        );
        lab.apply(Event::PickRule(0));
        lab.apply(Event::DeleteRule);
        assert_eq!(stored(&lab), "$");
        lab.apply(Event::Undo);
        assert_eq!(lab.notebook.experiment.rules_text(), "#\n\n$");
    }
}
