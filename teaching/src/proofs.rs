//! Proves what the lessons and the practice sets claim, by search without any pruning.

use alloc::{format, string::String, vec::Vec};
use std::collections::{BTreeSet, VecDeque};
use std::{fs, path::Path, sync::Arc, sync::LazyLock};

use sokoscope_core::deadlock::LocalPatterns;
use sokoscope_core::deadlock::proof::{Proof, Prover};
use sokoscope_core::level::{Cell, Direction, Level, Position};
use sokoscope_core::solve::Goal;
use sokoscope_core::watch::checksum;

use crate::homework::Topic;
use crate::testing::{Oracle, can_settle};
use crate::{
    Figure, Lesson, Measure, Outlook, PRACTICE_SET, Study, Task, packing_orders, practice,
};

static PATTERNS: LazyLock<Arc<LocalPatterns>> =
    LazyLock::new(|| Arc::new(LocalPatterns::from_bytes(&LocalPatterns::generate()).unwrap()));

/// The engine's study of `level`, with each of its answers checked.
fn proved_study(level: &Level) -> Study {
    let study = Study::new(level, Some(PATTERNS.clone())).expect("the board is small enough");
    let fewest = |outlook: &Outlook| match *outlook {
        Outlook::Alive(pushes) => Some(pushes),
        Outlook::Dead(_) => None,
    };
    let truth: Vec<_> = Oracle::new(level).positions(Goal::Pushes).collect();
    let cost = |wanted: &Position| {
        truth
            .iter()
            .find(|(position, _)| position == wanted)
            .unwrap()
            .1
            .map(|cost| cost.0)
    };
    let start = level.start();
    assert_eq!(fewest(&study.outlook), cost(start));

    let mut pushes = Vec::new();
    let mut walks = Vec::from([start.clone()]);
    for at in 0.. {
        let Some(from) = walks.get(at).cloned() else {
            break;
        };
        for direction in Direction::ALL {
            let mut next = from.clone();
            match level.play(&mut next, direction) {
                Some(step) if step.is_push => pushes.push((next.player(), direction, cost(&next))),
                Some(_) if !walks.contains(&next) => walks.push(next),
                _ => {}
            }
        }
    }
    let mut studied: Vec<_> = study
        .pushes
        .iter()
        .map(|(cell, way, outlook)| (*cell, *way, fewest(outlook)))
        .collect();
    studied.sort();
    pushes.sort();
    assert_eq!(studied, pushes);

    if let Some(fewest) = cost(start) {
        let replay = level.replay(study.solution.iter().copied()).unwrap();
        assert!(replay.solved && replay.moves.pushes() == fewest);
        assert!(Measure::Bound.of(level, &study) <= fewest as u64);
    }
    let floor = || level.cells().filter(|&cell| level.is_inside(cell));
    let is_dead =
        |&cell: &Cell| floor().all(|player| player == cell || !can_settle(level, player, &[cell]));
    assert_eq!(
        study.dead_squares,
        floor().filter(is_dead).collect::<Vec<_>>()
    );
    study
}

/// Checks that an exercise has exactly one right answer, and that the engine knows it.
fn prove_task(task: Task, level: &Level, study: &Study) {
    match task {
        Task::Guilty => {
            let boxes: Vec<Cell> = level.start().boxes().collect();
            assert!(!study.guilty.is_empty() && study.guilty.len() < boxes.len());
            for subset in 0..1 << boxes.len() {
                let chosen = boxes
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| subset >> index & 1 != 0);
                let chosen: Vec<Cell> = chosen.map(|(_, &cell)| cell).collect();
                let has_the_guilty = study.guilty.iter().all(|cell| chosen.contains(cell));
                assert_eq!(
                    can_settle(level, level.start().player(), &chosen),
                    !has_the_guilty
                );
            }
        }
        Task::Order => assert_eq!(packing_orders(level).unwrap().len(), 1),
        Task::SafePush => {
            let safe = study
                .pushes
                .iter()
                .filter(|push| matches!(push.2, Outlook::Alive(_)));
            assert!(safe.count() == 1 && study.pushes.len() > 1);
        }
        Task::Escape | Task::Refute => assert!(proof(level).unwrap().steps[0].cases.len() > 1),
        _ => {}
    }
}

/// The proof that a page would show.
fn proof(level: &Level) -> Option<Proof> {
    let mut prover = Prover::new(level, level.start(), 1 << 26);
    prover.step(u64::MAX);
    prover.finish()
}

/// By search over single moves, in which a push of another box than the last costs one.
fn fewest_trips(level: &Level) -> Option<usize> {
    let mut open = VecDeque::from([(level.start().clone(), None, 0)]);
    let mut seen = BTreeSet::new();
    while let Some((position, last, trips)) = open.pop_front() {
        if level.is_solved(&position) {
            return Some(trips);
        } else if !seen.insert((level.xsb(&position), last)) {
            continue;
        }
        for way in Direction::ALL {
            let mut next = position.clone();
            let is_push = level.play(&mut next, way).is_some_and(|step| step.is_push);
            let pushed = is_push.then(|| next.player().step(way));
            match is_push && last != Some(next.player()) {
                true => open.push_back((next, pushed, trips + 1)),
                false => open.push_front((next, pushed.or(last), trips)),
            }
        }
    }
    None
}

/// Every true claim about a position.
fn facts(level: &Level, study: &Study) -> Vec<String> {
    let mut facts = Vec::from([match &study.outlook {
        Outlook::Alive(0) => "solved".into(),
        Outlook::Alive(_) => "alive".into(),
        Outlook::Dead(verdict) => format!(
            "dead {}",
            verdict
                .as_ref()
                .map_or("search", |verdict| verdict.kind.name())
        ),
    }]);
    facts.push(format!("guilty {}", study.guilty.len()));
    facts.extend(proof(level).map(|proof| format!("steps {}", proof.size())));
    facts.push(format!("choices {}", study.pushes.len()));
    let is_safe = |push: &&(_, _, Outlook)| matches!(push.2, Outlook::Alive(_));
    let safe = Vec::from_iter(study.pushes.iter().filter(is_safe));
    facts.push(format!("losing {}", study.pushes.len() - safe.len()));
    if let [(cell, way, _)] = safe[..] {
        facts.push(format!("safe {cell} {}", way.name()));
    }
    facts.extend(
        Measure::ALL
            .iter()
            .map(|measure| format!("{} {}", measure.name(), measure.of(level, study))),
    );
    facts
}

fn prove_figure(figure: &Figure) {
    let study = proved_study(&figure.level);
    prove_task(figure.task, &figure.level, &study);
    let mut truths = facts(&figure.level, &study);
    assert!(figure.field("claim").is_some(), "no claim, of {truths:?}");
    // These take longer, so they are worked out only for a board that speaks of them.
    let is_about = |word| {
        figure
            .fields("claim")
            .chain(figure.fields("show"))
            .any(|it| it.contains(word))
    };
    if is_about("order") {
        let [order] = &packing_orders(&figure.level).unwrap()[..] else {
            panic!("the goals have no one order");
        };
        truths.push(
            order
                .iter()
                .fold("order".into(), |fact, goal| format!("{fact} {goal}")),
        );
    }
    if is_about("trips") {
        truths.extend(fewest_trips(&figure.level).map(|trips| format!("trips {trips}")));
    }
    if figure.field("demo").is_some() {
        let end = figure.level.replay(figure.demo()).unwrap().end;
        let level = figure.level.with_position(&end).unwrap();
        truths.extend(
            facts(&level, &proved_study(&level))
                .iter()
                .map(|fact| format!("demo {fact}")),
        );
    }
    for claim in figure.fields("claim").flat_map(|claims| claims.split(", ")) {
        assert!(
            truths.iter().any(|truth| truth == claim),
            "\"{claim}\" is not among {truths:?}"
        );
    }
}

#[test]
fn every_claim_in_every_lesson_is_true() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../static/lessons");
    let read = |name: &str| {
        Lesson::parse(&fs::read_to_string(folder.join(format!("{name}.html"))).unwrap()).unwrap()
    };
    let course = read("course");
    assert_eq!(
        course.entries().count() + 1,
        fs::read_dir(&folder).unwrap().count(),
        "a lesson is not in the course"
    );
    course.figures().for_each(prove_figure);
    for topic in Topic::ALL {
        assert!(course.entries().any(|entry| entry.name == topic.lesson()));
    }
    for name in course.entries().map(|entry| &entry.name) {
        let lesson = read(name);
        assert!(
            lesson
                .figures()
                .filter(|figure| figure.task.is_exercise())
                .count()
                >= 3
        );
        for figure in lesson.figures() {
            // Only a failing test shows its output, and then the last board is the one at fault.
            std::println!("{name}:\n{}", figure.level.xsb(figure.level.start()));
            prove_figure(figure);
        }
    }
}

#[test]
fn practice_sets_have_one_right_answer_and_never_change() {
    let mut boards = String::new();
    for (seed, is_hard) in [("1", false), ("class 7b", false), ("", true)] {
        for (index, task) in PRACTICE_SET.into_iter().enumerate() {
            let level = practice(seed, is_hard, index);
            prove_task(task, &level, &proved_study(&level));
            boards += &level.xsb(level.start());
        }
    }
    assert_eq!(
        checksum(boards.as_bytes()),
        8_370_679_607_158_286_838,
        "shared links would change"
    );
}
