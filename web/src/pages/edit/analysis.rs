//! What the workers make of the level while it is drawn.

use std::rc::Rc;

use gloo_timers::callback::Timeout;

use sokoscope_core::deadlock::{DetectorSet, Verdict};
use sokoscope_core::level::{Cell, Level, LevelError};
use sokoscope_core::optimize::Prefer;
use sokoscope_core::solve::{Progress, Status};
use sokoscope_worker::jobs::judge::{Answer, Judging, Question};
use sokoscope_worker::jobs::optimize::Optimize;
use sokoscope_worker::jobs::prove::{Proved, Proving};
use sokoscope_worker::jobs::solve::{Config, Solve};
use yew::prelude::*;

use crate::board::{Mark, Tone};
use crate::escape::EscapeButton;
use crate::library::sentence;
use crate::sheet::SheetButton;
use crate::text;
use crate::work::{Task, Update, use_job};

/// How long the level must stay the same before the workers start on it.
const SETTLE_MS: u32 = 120;
const SECONDS: u32 = 10;
const MEGABYTES: u32 = 256;

/// What is known so far about one level.
#[derive(Clone, Default)]
pub struct Analysis {
    level: Option<Rc<Level>>,
    dead_squares: Vec<Cell>,
    verdict: Option<Verdict>,
    search: Progress,
    /// How the shortening of the search's solution stands.
    shortened: Option<Rc<Progress>>,
}

impl Reducible for Analysis {
    type Action = Box<dyn FnOnce(&mut Self)>;

    fn reduce(mut self: Rc<Self>, edit: Self::Action) -> Rc<Self> {
        edit(Rc::make_mut(&mut self));
        self
    }
}

#[hook]
pub fn use_analysis(level: Option<Rc<Level>>) -> Analysis {
    let analysis = use_reducer(Analysis::default);
    let dispatcher = analysis.dispatcher();
    let tasks = use_mut_ref(|| None);
    use_effect_with(level.clone(), move |level| {
        let running = tasks.clone();
        let timer = level.clone().map(|level| {
            Timeout::new(SETTLE_MS, move || {
                *running.borrow_mut() = Some(start(level, dispatcher))
            })
        });
        move || drop((timer, tasks.take()))
    });
    let current = (analysis.level == level).then(|| (*analysis).clone());
    let current = current.unwrap_or_default();
    let is_dead = current.verdict.is_some() || current.search.status == Status::Unsolvable;
    let proved = use_job(
        level
            .clone()
            .filter(|_| is_dead)
            .map(|level| Proving { level, is_dead }),
    );
    let verdict = match proved.as_deref() {
        Some(Proved::Dead(told)) => Some(told.account.verdict.clone()),
        _ => current.verdict.clone(),
    };
    let found = (current.search.solution.as_ref()).filter(|moves| !moves.is_empty());
    let shortened = use_job(level.zip(found).map(|(level, moves)| Optimize {
        level,
        lurd: moves.to_string(),
        prefer: Prefer::Moves,
        seconds: SECONDS.into(),
        megabytes: MEGABYTES,
        team: 0,
        teams: 1,
    }));
    Analysis {
        verdict,
        shortened,
        ..current
    }
}

fn start(
    level: Rc<Level>,
    analysis: UseReducerDispatcher<Analysis>,
) -> (Task<Judging>, Task<Solve>) {
    let fresh = Analysis {
        level: Some(level.clone()),
        ..Analysis::default()
    };
    analysis.dispatch(Box::new(|analysis| *analysis = fresh));

    let judged = analysis.clone();
    let judging = Judging {
        level: level.clone(),
        detectors: DetectorSet::ALL,
    };
    let judge = Task::start(&judging, move |update| {
        judged.dispatch(Box::new(|analysis| match update {
            Update::Report(Answer::DeadSquares(cells)) => analysis.dead_squares = cells,
            Update::Report(Answer::Verdict(verdict)) => analysis.verdict = verdict,
            _ => {}
        }));
    });
    judge.send(&Question(level.start().clone()));

    let config = Config {
        seconds: SECONDS,
        megabytes: MEGABYTES,
        ..Config::default()
    };
    let solver = Task::start(&Solve::new(level, config), move |update| {
        analysis.dispatch(Box::new(|analysis| match update {
            Update::Report(progress) => analysis.search = progress,
            Update::Failed => analysis.search.status = Status::Stopped,
            Update::Done => {}
        }));
    });
    (judge, solver)
}

impl Analysis {
    /// The level, once a solution of some moves is found.
    pub fn solvable(&self) -> Option<Rc<Level>> {
        let found = self.search.solution.as_ref();
        self.level
            .clone()
            .filter(|_| found.is_some_and(|moves| !moves.is_empty()))
    }

    pub fn marks(&self, fault: Option<&LevelError>) -> Vec<Mark> {
        let at_fault = fault.and_then(LevelError::cell).into_iter().collect();
        let mut marks = vec![
            Mark::Hatch(self.dead_squares.clone()),
            Mark::Ring(at_fault, Tone::Bad),
        ];
        marks.extend(self.verdict.iter().flat_map(Mark::of_verdict));
        marks
    }

    pub fn view(&self, fault: Option<&LevelError>, title: &str) -> Html {
        let best = self.shortened.as_deref().unwrap_or(&self.search);
        let solution = best.solution.clone().unwrap_or_default();
        let (status, tone, summary, detail) = match (fault, &self.verdict, self.search.status) {
            (Some(fault), ..) => (
                "invalid",
                Tone::Warning,
                "Not a level yet.",
                sentence(fault),
            ),
            (_, Some(verdict), _) => ("unsolvable", Tone::Bad, "Unsolvable.", verdict.why.clone()),
            (.., Status::Unsolvable) => (
                "unsolvable",
                Tone::Bad,
                "Unsolvable.",
                "The search has ruled out every sequence of pushes.".into(),
            ),
            (.., Status::Solved) if solution.is_empty() => (
                "solved",
                Tone::Warning,
                "Already solved.",
                "Every box starts on a goal.".into(),
            ),
            (.., Status::Solved) => {
                let lead = match self.shortened.as_deref().map(|it| (it.status, it.optimal)) {
                    Some((_, Some(_))) => "The shortest solution has",
                    Some((Status::Solved, _)) => "The shortest solution found has",
                    _ => "The shortest so far has",
                };
                let detail = format!("{lead} {}.", text::size(&solution));
                ("solved", Tone::Good, "Solvable.", detail)
            }
            (.., Status::Running) => (
                "running",
                Tone::Neutral,
                "Valid.",
                "Looking for a solution…".into(),
            ),
            (.., status) => {
                let detail =
                    "A quick search found no solution. The Solve page can search for longer.";
                (status.name(), Tone::Warning, "Valid.", detail.into())
            }
        };
        html! {
            <p class={classes!("callout", tone.class())} role="status" data-testid="editor-status" data-status={status}>
                <strong>{summary}</strong>{" "}{detail}{" "}
                if let Some(level) = self.level.as_ref().filter(|_| status == "unsolvable") {
                    <EscapeButton {level} position={level.start().clone()} />
                }
                if let Some(level) = self.level.as_ref().filter(|_| tone == Tone::Good) {
                    <SheetButton {level} solution={Rc::new(solution)} title={title.to_owned()} />
                }
            </p>
        }
    }
}
