//! An experiment: a level, settings and rules. Its link says all of it.
//!
//! A link leaves out what is as in [`Experiment::new`], so those defaults must never change.

use std::rc::Rc;

use sokoscope_core::deadlock::{Detector, DetectorSet};
use sokoscope_core::format::Collection;
use sokoscope_core::level::Level;
use sokoscope_core::solve::{BoxHeuristic, Goal, Method};
use sokoscope_teaching::DrawnRule;
use sokoscope_worker::jobs::probe::Run;
use sokoscope_worker::jobs::solve::Config;
use wasm_bindgen::UnwrapThrowExt;

use crate::route::{Page, Route};

const MAPS: [(&str, &str); 3] = [
    ("test_map1", include_str!("../../../../test_maps/test_map1")),
    ("test_map2", include_str!("../../../../test_maps/test_map2")),
    ("test_map3", include_str!("../../../../test_maps/test_map3")),
];
/// Two boxes side by side against a wall.
pub const EXAMPLE_RULE: &str = "$$\n##";
/// As many as a page can show and a link can carry.
pub const MOST_RULES: usize = 32;
const LONGEST_TITLE: usize = 200;
/// What the drawn rules are called in a list of detectors.
pub const RULES: &str = "rules";
pub const SECONDS: [u32; 5] = [1, 3, 10, 60, 600];
/// The limits of a search that starts by itself, which gets less than one that the user starts.
const UNASKED_SECONDS: u32 = 10;
const UNASKED_MEGABYTES: u32 = 256;

/// A level with its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub title: String,
    pub level: Rc<Level>,
}

pub fn maps() -> impl DoubleEndedIterator<Item = Subject> {
    MAPS.into_iter().map(|(name, text)| Subject {
        title: name.into(),
        level: Rc::new(Level::from_rows(text.lines()).unwrap_throw()),
    })
}

/// How one search is set up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub method: Method,
    pub heuristic: BoxHeuristic,
    pub detectors: DetectorSet,
    pub uses_rules: bool,
}

impl Setup {
    pub fn classic(detectors: DetectorSet) -> Self {
        Self {
            method: Method::Classic,
            heuristic: BoxHeuristic::Matching,
            detectors,
            uses_rules: false,
        }
    }

    /// The same, for a tool that cannot look inside the fastest search.
    pub fn textbook(mut self) -> Self {
        if self.method == Method::Auto {
            self.method = Method::Classic;
        }
        self
    }

    /// The detectors, and the drawn rules as if they were one more.
    pub fn pruners(self) -> String {
        match (self.detectors, self.uses_rules) {
            (DetectorSet::NONE, true) => RULES.into(),
            (detectors, true) => format!("{detectors},{RULES}"),
            (detectors, false) => detectors.to_string(),
        }
    }

    fn read_pruners(&mut self, list: &str) -> Result<(), String> {
        let (rules, others): (Vec<_>, Vec<_>) = list.split(',').partition(|&name| name == RULES);
        let others = [&["none"], &others[..]].concat().join(",");
        self.detectors = others.parse().map_err(|error| format!("{error}"))?;
        self.uses_rules = !rules.is_empty();
        Ok(())
    }
}

/// The places in [`Experiment::setups`]. The microscope and the heat map watch the third.
pub const BEFORE: usize = 0;
pub const AFTER: usize = 1;
pub const WATCHED: usize = 2;
/// The parameters of each: its detectors, search and heuristic, as the command line names them.
const SETUP_PARAMETERS: [[&str; 3]; 3] = [
    ["before", "before-search", "before-heuristic"],
    ["after", "after-search", "after-heuristic"],
    ["deadlocks", "search", "heuristic"],
];

#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    pub subject: Subject,
    /// Whether Compare runs the three test maps in place of the subject.
    pub is_on_maps: bool,
    pub setups: [Setup; 3],
    /// As they lie in the editor. One that is still blank takes no part.
    pub rules: Vec<DrawnRule>,
    /// The one detector that the heat map shows, or after the last of them the rules.
    pub only: Option<usize>,
    /// Whether the Rules tool looks for what the rules miss.
    pub shows_misses: bool,
    pub seconds: u32,
    /// The Solve page's memory limit. It belongs to the device, and is not in the link.
    pub megabytes: u32,
}

/// The name of a place in a heat map's tally.
pub fn pruner_name(place: usize) -> &'static str {
    Detector::ALL.get(place).map_or(RULES, |kind| kind.name())
}

/// Rules from text, each in the middle of its window.
pub fn read_rules(text: &str) -> Result<Vec<DrawnRule>, String> {
    let rules = DrawnRule::read(text).take(MOST_RULES + 1);
    let rules = rules.map(|rule| {
        rule.map(|rule| rule.centred())
            .map_err(|error| error.to_string())
    });
    let rules = rules.collect::<Result<Vec<_>, _>>()?;
    match rules.len() {
        ..=MOST_RULES => Ok(rules),
        _ => Err(format!("the Lab takes up to {MOST_RULES} rules")),
    }
}

/// The text of those of `rules` that are not blank.
pub fn write_rules(rules: &[DrawnRule]) -> String {
    let drawn = rules.iter().filter(|&&rule| rule != DrawnRule::default());
    Vec::from_iter(drawn.map(DrawnRule::to_string)).join("\n\n")
}

impl Experiment {
    /// What the freeze detector saves classic search.
    pub fn new(subject: Subject, megabytes: u32) -> Self {
        let corner = DetectorSet::NONE.with(Detector::Corner);
        Self {
            subject,
            is_on_maps: false,
            setups: [corner, corner.with(Detector::Freeze), DetectorSet::ALL].map(Setup::classic),
            rules: read_rules(EXAMPLE_RULE).unwrap_or_default(),
            only: None,
            shows_misses: false,
            seconds: 60,
            megabytes,
        }
    }

    /// The rules that take part, in the editor's order.
    pub fn drawn_rules(&self) -> Vec<DrawnRule> {
        let drawn = self
            .rules
            .iter()
            .filter(|&&rule| rule != DrawnRule::default());
        drawn.copied().collect()
    }

    /// Those rules as `sokoban rule` reads them.
    pub fn rules_text(&self) -> String {
        write_rules(&self.rules)
    }

    pub fn run(&self, level: &Rc<Level>, setup: Setup, goal: Goal) -> Run {
        let config = Config {
            goal,
            method: setup.method,
            detectors: setup.detectors,
            seconds: self.seconds,
            megabytes: self.megabytes,
        };
        let mut run = Run::new(level.clone(), config);
        if setup.method.is_informed() {
            run.heuristic = setup.heuristic;
        }
        if setup.uses_rules && setup.method != Method::Auto {
            run.rules = self.drawn_rules().iter().map(DrawnRule::centred).collect();
        }
        run
    }

    /// A textbook search on the subject that starts by itself.
    pub fn unasked(&self, setup: Setup) -> Run {
        let mut run = self.run(&self.subject.level, setup.textbook(), Goal::Any);
        run.config.seconds = UNASKED_SECONDS;
        run.config.megabytes = self.megabytes.min(UNASKED_MEGABYTES);
        run
    }

    /// Every parameter but the level's.
    fn parameters(&self) -> Vec<(&'static str, String)> {
        let mut all = Vec::new();
        for (names, setup) in SETUP_PARAMETERS.into_iter().zip(self.setups) {
            let (search, heuristic) = (setup.method.name(), setup.heuristic.name());
            all.extend(
                names
                    .into_iter()
                    .zip([setup.pruners(), search.into(), heuristic.into()]),
            );
        }
        all.extend([
            (RULES, self.rules_text().replace('\n', "|")),
            ("only", self.only.map_or("", pruner_name).into()),
            ("show", if self.shows_misses { "misses" } else { "" }.into()),
            ("time", self.seconds.to_string()),
            ("run", if self.is_on_maps { "maps" } else { "" }.into()),
        ]);
        all
    }

    /// The address of this experiment in the tool at `path`.
    pub fn link(&self, path: &str) -> Route {
        let (Subject { title, level }, route) = (&self.subject, Route::new(Page::Lab, path));
        let route = match maps().any(|map| map == self.subject) {
            true => route.with("map", title),
            false => route.with_level(level).with("title", title),
        };
        let usual = Self::new(self.subject.clone(), 0).parameters();
        let changed = self
            .parameters()
            .into_iter()
            .filter(|pair| !usual.contains(pair));
        changed.fold(route, |route, (name, value)| route.with(name, &value))
    }

    /// The experiment of a link. One that names no level takes this one's, and one that has nothing
    /// to do with rules leaves this one's as they are.
    pub fn linked(&self, route: &Route) -> Result<Self, String> {
        let subject = linked_subject(route)?.unwrap_or_else(|| self.subject.clone());
        let mut read = Self::new(subject, self.megabytes);
        for ([pruners, search, heuristic], setup) in
            SETUP_PARAMETERS.into_iter().zip(&mut read.setups)
        {
            if let Some(list) = route.parameter(pruners) {
                setup.read_pruners(list)?;
            }
            let methods = Method::ALL.iter().map(|method| method.name().into());
            if let Some(place) = place(route, search, methods.collect())? {
                setup.method = Method::ALL[place];
            }
            let heuristics = BoxHeuristic::ALL.iter().map(|kind| kind.name().into());
            if let Some(place) = place(route, heuristic, heuristics.collect())? {
                setup.heuristic = BoxHeuristic::ALL[place];
            }
        }
        if let Some(text) = route.parameter(RULES) {
            read.rules = read_rules(text)?;
        } else if route.path != RULES && !read.setups.iter().any(|setup| setup.uses_rules) {
            read.rules.clone_from(&self.rules);
        }
        let pruners = (0..=Detector::ALL.len()).map(|place| pruner_name(place).into());
        read.only = place(route, "only", pruners.collect())?;
        if let Some(place) = place(route, "time", SECONDS.map(|it| it.to_string()).into())? {
            read.seconds = SECONDS[place];
        }
        read.shows_misses = place(route, "show", vec!["misses".into()])?.is_some();
        read.is_on_maps = place(route, "run", vec!["maps".into()])?.is_some();
        Ok(read)
    }
}

/// Which of `choices` the parameter `name` is, if it is given.
fn place(route: &Route, name: &str, choices: Vec<String>) -> Result<Option<usize>, String> {
    let find = |value| choices.iter().position(|choice| choice == value);
    let refusal = || format!("\"{name}\" must be one of {}", choices.join(", "));
    (route
        .parameter(name)
        .map(|value| find(value).ok_or_else(refusal)))
    .transpose()
}

fn linked_subject(route: &Route) -> Result<Option<Subject>, String> {
    let Some(board) = route.parameter("level") else {
        let place = place(route, "map", MAPS.map(|(name, _)| name.into()).into())?;
        return Ok(place.and_then(|place| maps().nth(place)));
    };
    let collection = Collection::parse(board).map_err(|error| error.to_string())?;
    let entry = collection.entries().first().ok_or("it has no level")?;
    let title = route.parameter("title").filter(|title| !title.is_empty());
    Ok(Some(Subject {
        title: title
            .unwrap_or("Linked level")
            .chars()
            .take(LONGEST_TITLE)
            .collect(),
        level: Rc::new(entry.level().map_err(|error| error.to_string())?),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain() -> Experiment {
        Experiment::new(maps().next().unwrap(), 64)
    }

    fn read(hash: &str) -> Result<Experiment, String> {
        plain().linked(&Route::parse(hash))
    }

    #[test]
    fn any_experiment_survives_its_link() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut experiment =
                Experiment::new(random.choice(maps().collect::<Vec<_>>()).unwrap(), 64);
            if random.bool() {
                experiment.subject.title = "a & b=<é>#".into();
            }
            for setup in &mut experiment.setups {
                *setup = Setup {
                    method: *random.choice(Method::ALL).unwrap(),
                    heuristic: *random.choice(BoxHeuristic::ALL).unwrap(),
                    detectors: Detector::ALL
                        .iter()
                        .copied()
                        .filter(|_| random.bool())
                        .collect(),
                    uses_rules: random.bool(),
                };
            }
            let rules = random
                .choice(["", "?#|#$", "$b|##||*-?#$|?????|????b"])
                .unwrap();
            experiment.rules = read_rules(rules).unwrap();
            experiment.only = random.bool().then(|| random.usize(..=Detector::ALL.len()));
            experiment.seconds = random.choice(SECONDS).unwrap();
            (experiment.is_on_maps, experiment.shows_misses) = (random.bool(), random.bool());
            assert_eq!(read(&experiment.link("heat").href()), Ok(experiment));
        }
    }

    #[test]
    fn what_a_link_leaves_out_keeps_its_meaning() {
        let experiment = read("#/lab?map=test_map3&after-search=astar").unwrap();
        let values: Vec<_> = experiment
            .parameters()
            .into_iter()
            .map(|pair| pair.1)
            .collect();
        assert_eq!(
            values.join(" "),
            "corner classic matching corner,freeze astar matching all classic matching $$|##   60 "
        );
    }

    #[test]
    fn only_a_link_about_rules_brings_its_own() {
        let own = read("#/lab?rules=$").unwrap();
        let rules = |hash| own.linked(&Route::parse(hash)).unwrap().rules_text();
        assert_eq!(rules("#/lab?after=all"), "$");
        assert_eq!(rules("#/lab?after=rules"), "$$\n##");
        assert_eq!(rules("#/lab/rules?before=none"), "$$\n##");
    }

    #[test]
    fn a_bad_link_is_refused_with_its_cause() {
        for (query, cause) in [
            ("search=dijkstra", "\"search\" must be one of auto, classic"),
            ("after=corner,frieze", "unknown detector \"frieze\""),
            ("rules=%23x", "unexpected character 'x'"),
            ("level=%23%23%23%23|%23$.%23|%23%23%23%23", "no player"),
            ("time=99999", "\"time\" must be one of 1, 3"),
            (&format!("rules={}", "$||".repeat(33)), "up to 32 rules"),
        ] {
            let error = read(&format!("#/lab?{query}")).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
