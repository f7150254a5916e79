//! The controls that set up one search.

use sokoscope_core::deadlock::{Detector, DetectorSet};
use sokoscope_core::solve::{BoxHeuristic, Method};
use yew::prelude::*;

use super::Bench;
use super::experiment::Setup;
use super::state::Event;
use crate::components::{Checkbox, choose};

const fn method_label(method: Method) -> &'static str {
    match method {
        Method::Classic => "Classic (breadth-first)",
        Method::DepthFirst => "Depth-first",
        Method::Greedy => "Greedy",
        Method::AStar => "A*",
        Method::IdaStar => "IDA*",
        _ => "Fastest",
    }
}

pub const fn heuristic_label(heuristic: BoxHeuristic) -> &'static str {
    match heuristic {
        BoxHeuristic::Zero => "Zero",
        BoxHeuristic::Manhattan => "Manhattan",
        BoxHeuristic::Nearest => "Nearest goal",
        BoxHeuristic::InOrder => "Paired in order",
        _ => "Matching",
    }
}

/// A setup in a few words.
pub fn describe(setup: Setup) -> String {
    let search = match setup.method {
        method if method.is_informed() => {
            format!("{} ({})", method_label(method), setup.heuristic.name())
        }
        Method::Classic => "breadth-first".into(),
        method => method_label(method).to_ascii_lowercase(),
    };
    let pruners = match (setup.detectors, setup.uses_rules) {
        (DetectorSet::NONE, false) => "no detector".into(),
        (DetectorSet::ALL, false) => "every detector".into(),
        _ => setup.pruners().replace(',', " + "),
    };
    format!("{search} search with {pruners}")
}

/// The controls of one of the experiment's setups.
pub struct Controls<'a> {
    bench: &'a Bench,
    place: usize,
    setup: Setup,
    methods: &'static [Method],
}

impl<'a> Controls<'a> {
    /// With a choice of every search.
    pub fn new(bench: &'a Bench, place: usize) -> Self {
        Self {
            bench,
            place,
            setup: bench.experiment.setups[place],
            methods: Method::ALL,
        }
    }

    /// With a choice of the textbook searches.
    pub fn textbook(bench: &'a Bench, place: usize) -> Self {
        Self {
            setup: bench.experiment.setups[place].textbook(),
            methods: &Method::ALL[1..],
            ..Self::new(bench, place)
        }
    }

    fn on<T: 'static>(&self, change: impl Fn(&mut Setup, T) + 'static) -> Callback<T> {
        let (place, setup) = (self.place, self.setup);
        self.bench.on(move |value| {
            let mut setup = setup;
            change(&mut setup, value);
            Event::Setup(place, setup)
        })
    }

    /// All of them, folded away behind a line that says how they stand.
    pub fn folded(&self, offers_rules: bool) -> Html {
        html! {
            <details class="settings">
                <summary data-testid="settings"><b>{"Settings: "}</b>{describe(self.setup)}{"."}</summary>
                <div class="stack">{self.search()}{self.detectors(offers_rules)}</div>
            </details>
        }
    }

    /// The search, and its heuristic if it has one.
    pub fn search(&self) -> Html {
        let Setup {
            method, heuristic, ..
        } = self.setup;
        let on_heuristic = self.on(|setup, heuristic| setup.heuristic = heuristic);
        html! {
            <div class="row fields">
                {choose("Search", self.methods, method_label, method, self.on(|setup, method| setup.method = method))}
                if method.is_informed() {
                    {choose("Heuristic", BoxHeuristic::ALL, heuristic_label, heuristic, on_heuristic)}
                }
            </div>
        }
    }

    /// A box for each detector, and with `offers_rules` one for the drawn rules.
    pub fn detectors(&self, offers_rules: bool) -> Html {
        let set = self.setup.detectors;
        let boxes = Detector::ALL.iter().map(|&detector| {
            let onchange = self.on(move |setup, is_on| {
                setup.detectors = if is_on { set.with(detector) } else { set.without(detector) };
            });
            html! { <Checkbox label={detector.name()} checked={set.contains(detector)} {onchange} /> }
        });
        let onchange = self.on(|setup, is_on| setup.uses_rules = is_on);
        html! {
            <fieldset class="detectors">
                <legend>{"Detectors"}</legend>
                <div>
                    <>{for boxes}</>
                    if offers_rules && self.setup.method != Method::Auto {
                        <Checkbox label="drawn rules" checked={self.setup.uses_rules} {onchange} />
                    }
                </div>
            </fieldset>
        }
    }
}
