//! The Lab page: four ways to see what the detectors do to a search.

mod compare;
mod heat;
mod ladder;
mod microscope;
mod runs;
mod table;
mod tree;

use std::rc::Rc;

use sokoscope_core::deadlock::{Detector, DetectorSet};
use sokoscope_core::level::Level;
use sokoscope_core::solve::{Goal, Method, Status};
use sokoscope_worker::jobs::solve::Config;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

pub use microscope::Microscope;

use crate::board::Board;
use crate::components::{Checkbox, choose};
use crate::library::{LibraryPanel, use_library};
use crate::route::{Page, Route};
use crate::settings::use_settings;
use runs::use_runs;

const MAPS: [(&str, &str); 3] = [
    ("test_map1", include_str!("../../../../test_maps/test_map1")),
    ("test_map2", include_str!("../../../../test_maps/test_map2")),
    ("test_map3", include_str!("../../../../test_maps/test_map3")),
];

/// Each tool's path, name and purpose.
const TOOLS: [(&str, &str, &str); 4] = [
    (
        "",
        "Compare",
        "Run one level with two configurations, and see what the second saves.",
    ),
    (
        "ladder",
        "Ladder",
        "Start classic search with no detector, and add them one at a time.",
    ),
    (
        "microscope",
        "Microscope",
        "Step through classic search one node at a time.",
    ),
    (
        "heat",
        "Heat map",
        "See where the pushes that classic search prunes would have put a box.",
    ),
];

const SECONDS: [u32; 5] = [1, 3, 10, 60, 600];

/// A level with its name.
#[derive(Clone, PartialEq)]
struct Subject {
    title: AttrValue,
    level: Rc<Level>,
}

fn maps() -> impl Iterator<Item = Subject> {
    MAPS.into_iter().map(|(name, text)| Subject {
        title: name.into(),
        level: Rc::new(Level::from_rows(text.lines()).unwrap_throw()),
    })
}

/// What the user has chosen. It outlives a change of tool or level.
#[derive(Clone, Copy, PartialEq)]
struct Setup {
    /// A test map, in place of the library's level.
    map: Option<usize>,
    /// Before and after.
    sides: [(Method, DetectorSet); 2],
    /// For the microscope and the heat map.
    detectors: DetectorSet,
    /// The one detector that the heat map shows.
    only: Option<Detector>,
    seconds: u32,
}

impl Default for Setup {
    fn default() -> Self {
        let corner = DetectorSet::NONE.with(Detector::Corner);
        Self {
            map: None,
            sides: [
                (Method::Classic, corner),
                (Method::Classic, corner.with(Detector::Freeze)),
            ],
            detectors: DetectorSet::ALL,
            only: None,
            seconds: 60,
        }
    }
}

/// What the tools draw from and act on.
struct Bench {
    subject: Subject,
    setup: UseStateHandle<Setup>,
    megabytes: u32,
}

impl Bench {
    /// A callback that changes the set-up.
    fn on<T: 'static>(&self, change: impl Fn(&mut Setup, T) + 'static) -> Callback<T> {
        let handle = self.setup.clone();
        Callback::from(move |value| {
            let mut setup = *handle;
            change(&mut setup, value);
            handle.set(setup);
        })
    }

    fn config(&self, goal: Goal, method: Method, detectors: DetectorSet) -> Config {
        Config {
            goal,
            method,
            detectors,
            seconds: self.setup.seconds,
            megabytes: self.megabytes,
        }
    }

    fn time_limit(&self) -> Html {
        let on_limit = self.on(|setup, seconds| setup.seconds = seconds);
        choose(
            "Time limit for a run",
            &SECONDS,
            |seconds| format!("{seconds} s"),
            self.setup.seconds,
            on_limit,
        )
    }

    /// The choice of detectors that the microscope and the heat map share.
    fn detectors(&self) -> Html {
        detector_boxes(
            "Detectors",
            self.setup.detectors,
            &self.on(|setup, set| setup.detectors = set),
        )
    }
}

fn detector_boxes(
    legend: &'static str,
    set: DetectorSet,
    onchange: &Callback<DetectorSet>,
) -> Html {
    let boxes = Detector::ALL.iter().map(|&detector| {
        let toggled = move |is_on| if is_on { set.with(detector) } else { set.without(detector) };
        html! { <Checkbox label={detector.name()} checked={set.contains(detector)} onchange={onchange.reform(toggled)} /> }
    });
    html! { <fieldset class="detectors"><legend>{legend}</legend><div>{for boxes}</div></fieldset> }
}

/// How a search stands, as it is said in a table.
const fn ending(status: Status) -> &'static str {
    match status {
        Status::OutOfTime => "out of time",
        Status::OutOfMemory => "out of memory",
        Status::Exhausted => "gave up",
        _ => status.name(),
    }
}

#[component]
pub fn LabPage() -> Html {
    let route = use_context::<Route>().unwrap_throw();
    let chosen = use_library().chosen.clone();
    let setup = use_state_eq(Setup::default);
    let (comparison, ladder) = (use_runs(), use_runs());
    let own = Subject {
        title: chosen.title.clone(),
        level: chosen.level.clone(),
    };
    let subjects: Vec<Subject> = [own].into_iter().chain(maps()).collect();
    let place = setup.map.map_or(0, |map| map + 1);
    let bench = Bench {
        subject: subjects[place].clone(),
        megabytes: use_settings().search.megabytes,
        setup,
    };
    let on_place = bench.on(|setup, place: usize| setup.map = place.checked_sub(1));
    use_effect_with(chosen, {
        let on_place = on_place.clone();
        move |_| on_place.emit(0)
    });

    let tool = TOOLS
        .iter()
        .position(|tool| tool.0 == route.path)
        .unwrap_or(0);
    let tabs = TOOLS.iter().enumerate().map(|(index, &(path, name, _))| {
        html! { <a href={Route::new(Page::Lab, path).href()} aria-current={(index == tool).then_some("page")}>{name}</a> }
    });
    let choices = subjects.iter().enumerate().map(|(index, Subject { title, level })| {
        html! {
            <button type="button" aria-pressed={(index == place).to_string()} onclick={on_place.reform(move |_| index)}>
                <div aria-hidden="true"><Board xsb={level.xsb(level.start())} testid="thumbnail" /></div>
                <span>{title}</span>
            </button>
        }
    });
    let Subject { level, .. } = bench.subject.clone();
    let content = match tool {
        0 => compare::view(&bench, &comparison),
        1 => ladder::view(&bench, &ladder),
        2 => html! {
            <section class="panel">
                {bench.detectors()}
                <Microscope {level} detectors={bench.setup.detectors} />
            </section>
        },
        _ => heat::view(&bench),
    };
    html! {
        <main class="lab">
            <div class="stack bench">
                <h1 class="unseen">{"Lab"}</h1>
                <nav class="tabs" aria-label="Tools">{for tabs}</nav>
                <p class="muted">{TOOLS[tool].2}</p>
                <div class="subjects" role="group" aria-label="Level">{for choices}</div>
                {content}
            </div>
            <LibraryPanel />
        </main>
    }
}
