//! Checks what the sentences claim, and not the fields that they were made from.

use alloc::{collections::BTreeSet, string::String, vec};

use super::*;
use crate::level::Cell;
use crate::testing::random_level_within;

fn cells_named(text: &str) -> Vec<Cell> {
    let words = text.split(|symbol: char| !symbol.is_alphanumeric());
    let cell = |word: &str| {
        let column = word.bytes().next().filter(u8::is_ascii_uppercase)? - b'A';
        Some(Cell::new(word[1..].parse::<u8>().ok()? - 1, column))
    };
    words.filter_map(cell).collect()
}

fn number_in(text: &str) -> usize {
    text.split(' ').find_map(|word| word.parse().ok()).unwrap()
}

/// Every position that can be reached while the boxes on `fixed` stay where they are.
fn reachable(level: &Level, start: Position, fixed: &[Cell]) -> BTreeSet<Position> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(position) = pending.pop() {
        if fixed.iter().all(|&cell| position.has_box(cell)) && found.insert(position.clone()) {
            pending.extend(Direction::ALL.into_iter().filter_map(|direction| {
                let mut next = position.clone();
                level.play(&mut next, direction).map(|_| next)
            }));
        }
    }
    found
}

fn can_carry(level: &Level, player: Cell, (from, to): (Cell, Cell), fixed: &[Cell]) -> bool {
    let start = Position::new(player, fixed.iter().copied().chain([from]));
    !fixed.contains(&to)
        && reachable(level, start, fixed)
            .iter()
            .any(|it| it.has_box(to))
}

/// Checks `idea` of the plan `solution`, and tells the words by which it was known.
fn check_idea(level: &Level, solution: &Moves, idea: &str) -> &'static str {
    let (start, named, plan) = (level.start(), cells_named(idea), trips(level, solution));
    let (player, first, boxes) = (start.player(), &plan[0], Vec::from_iter(start.boxes()));
    let again = |index: usize| (index + 1..plan.len()).find(|&it| plan[it].from == plan[index].to);
    let filled = |goal| (0..plan.len()).rfind(|&it| plan[it].to == goal).unwrap();
    let kind = IDEAS
        .into_iter()
        .find(|words| idea.contains(words))
        .expect(idea);
    let is_true = match kind {
        "Fill the goal" => {
            let (goal, blockers) = (named[0], &named[1..named.len() - 1]);
            let free = level
                .cells()
                .filter(|&at| level.is_inside(at) && !blockers.contains(&at));
            let sides = |from: Cell| {
                free.clone().filter(move |&at| {
                    at.row.abs_diff(from.row) + at.column.abs_diff(from.column) == 1
                })
            };
            blockers
                .iter()
                .all(|&it| level.is_goal(it) && filled(goal) < filled(it))
                && idea.contains("Make room") == (filled(goal) > 0)
                && (boxes.iter()).all(|&from| {
                    sides(from).all(|at| !can_carry(level, at, (from, goal), blockers))
                })
        }
        "cannot walk" => {
            let stands = (0..solution.len()).filter(|&made| solution.as_slice()[made].is_push);
            let walks = reachable(level, start.clone(), &boxes);
            walks.iter().all(|it| it.player() != named[0])
                && stands
                    .into_iter()
                    .any(|made| after(level, solution, made).player() == named[0])
        }
        "in the way" => {
            let others = Vec::from_iter(start.boxes().filter(|&at| at != named[0]));
            start.has_box(named[0])
                && !can_carry(level, player, (named[0], named[1]), &others)
                && can_carry(level, player, (named[0], named[1]), &[])
        }
        "need not stay" => level.is_goal(first.from) && again(0).is_some(),
        "moves away" => {
            let steps =
                |at: Cell| at.row.abs_diff(named[0].row) + at.column.abs_diff(named[0].column);
            first.to == named[0] && again(0).is_none() && steps(first.route[1]) > steps(first.from)
        }
        "Work back" => Direction::ALL
            .into_iter()
            .zip(["left", "right", "above", "below"])
            .all(|(side, name)| {
                let from = named[0].step(side);
                idea.contains(name) == (!level.is_wall(from) && !level.is_wall(from.step(side)))
            }),
        "Park a box" => again(0) == Some(number_in(idea) + 1),
        _ => level.is_goal(first.to) && again(0).is_none(),
    };
    assert!(is_true, "{idea}\n{}\n{solution}", level.xsb(start));
    assert!(
        !idea.contains(&std::format!("box at {} ", first.from)),
        "{idea}"
    );
    kind
}

const IDEAS: [&str; 8] = [
    "Fill the goal",
    "cannot walk",
    "in the way",
    "need not stay",
    "moves away",
    "Work back",
    "Park a box",
    "stay there, without",
];

#[test]
fn every_stage_is_true_and_following_them_from_any_live_position_wins() {
    let is_small = |it: &Level| it.cells().count() <= 100 && it.goals().count() <= 3;
    let designed = microban().into_iter().filter(is_small).take(25);
    let levels = (0..200)
        .map(|seed| random_level_within(seed, 5, 4))
        .chain(designed);
    let (mut seen, mut random) = (BTreeSet::new(), fastrand::Rng::with_seed(1));
    for level in levels {
        let truth = truth(&level);
        let live = Vec::from_iter(truth.iter().filter(|it| it.1.is_some()));
        let Some((position, _)) = random.choice(live) else {
            continue;
        };
        let (mut here, mut analyzer) =
            (position.clone(), Analyzer::new(&level, &Options::default()));
        if random.bool() {
            analyzer.forgo_proofs();
        }
        let mut to_go = usize::MAX;
        while !level.is_solved(&here) {
            analyzer.set_position(&here).unwrap();
            let (analysis, level) = (finish(&mut analyzer), level.with_position(&here).unwrap());
            let texts = Vec::<String>::from_iter(analysis.stages.iter().map(|it| it.text.clone()));
            let solution = analysis.solution.unwrap();
            assert!(solution.len() < to_go && number_in(&texts[0]) == solution.len());
            to_go = solution.len();
            assert!(texts[0].contains("known") || Some(to_go) == truth[&here]);
            seen.insert(check_idea(&level, &solution, &texts[1]));

            let (moves, plan) = (
                analysis.stages[3].moves.as_ref().unwrap(),
                trips(&level, &solution),
            );
            let (from, named) = (cells_named(&texts[2])[0], cells_named(&texts[3]));
            let to = if texts[3].contains("round and back") {
                from
            } else {
                named[1]
            };
            let end = level.replay(moves.directions()).unwrap().end;
            let others = here.boxes().filter(|&at| at != from);
            assert_eq!(end, Position::new(end.player(), others.chain([to])));
            let wait = plan[1..].iter().position(|trip| trip.from == to);
            assert_eq!(
                wait,
                texts[3]
                    .contains("moves again")
                    .then(|| number_in(&texts[3]))
            );
            assert!(named[0] == from && (wait.is_some() || level.is_goal(to)));
            assert!(!texts[3].contains("way for the box") || here.has_box(named[named.len() - 1]));
            here = end;
        }
    }
    assert_eq!(seen, IDEAS.into());
}

#[test]
fn a_dead_position_is_told_how_far_to_go_back() {
    let level = level("#######|#     #|# $@. #|#     #|#######");
    let mut analyzer = Analyzer::new(&level, &Options::default());
    analyzer
        .follow(&format::replay(&level, "rlLur").unwrap().moves)
        .unwrap();
    let stages = finish(&mut analyzer).stages;
    let text =
        "This cannot be won any more. Go back 3 moves (1 trip), to move 2, where it still can.";
    assert_eq!(
        (stages.len(), &*stages[0].text, stages[0].back_to),
        (1, text, Some(2))
    );
}
