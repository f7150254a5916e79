//! The signature of the searches: their node counts and solutions on fixed levels, under each goal.
//!
//! A change that should only tidy or speed up the code must leave it as it is. After one that is
//! meant to change a search, write it again with `SIGN=1 cargo test --test signature`.

use std::fmt::Write;
use std::{env, fs};

use sokoscope_core::format::Collection;
use sokoscope_core::level::{Level, Moves};
use sokoscope_core::optimize::{Optimizer, Prefer};
use sokoscope_core::solve::{Counts, Goal, Options, Solver, Status};

const SIGNATURE: &str = "tests/signature.txt";
/// A run is cut off after this many slices of a millisecond's work, and signs with what it has.
const SLICES: usize = 250;
const SLICE: u64 = 100_000;

/// Bundled levels, from a few boxes to dozens, of which some outlast the run.
const LEVELS: [(&str, &[usize]); 3] = [
    ("microban", &[36, 139]),
    ("sasquatch", &[7, 17, 30]),
    ("grigorusha", &[12]),
];

/// Sasquatch levels that last until the shares of a hard level apply. One outlasts this run too.
const HARD: [usize; 2] = [30, 46];
const HARD_SLICES: usize = 3000;

fn bundled(file: &str, number: usize) -> Level {
    let text = fs::read_to_string(format!("../static/levels/{file}.sok")).unwrap();
    let collection = Collection::parse(&text).unwrap();
    collection.entries()[number - 1].level().unwrap()
}

fn sign(counts: Counts, solution: Option<&Moves>) -> String {
    let fnv = |hash: u32, letter: u8| (hash ^ u32::from(letter)).wrapping_mul(0x0100_0193);
    let solution = solution.map_or("none".into(), |moves| {
        let hash = moves.to_string().bytes().fold(0x811c_9dc5, fnv);
        format!("{}/{} {hash:08x}", moves.len(), moves.pushes())
    });
    let (expanded, generated) = (counts.expanded, counts.generated);
    format!("{expanded} {generated} {} {solution}", counts.duplicated)
}

fn runs(name: &str, level: &Level) -> String {
    let mut lines = String::new();
    let mut first = None;
    let teams = Goal::ALL.iter().map(|&goal| (goal, 0));
    for (goal, team) in teams.chain([(Goal::Any, 1)]) {
        let mut options = Options::default();
        (options.goal, options.team, options.teams) = (goal, team, team + 1);
        let mut solver = Solver::new(level, &options);
        (0..SLICES).all(|_| solver.step(SLICE) == Status::Running);
        let (status, bound) = (solver.status().name(), solver.lower_bound());
        let (goal, signed) = (goal.name(), sign(solver.counts(), solver.solution()));
        writeln!(lines, "{name} {goal} {team}: {status} {bound:?} {signed}").unwrap();
        first = first.or(solver.solution().cloned());
    }
    for &prefer in Prefer::ALL {
        let Some(first) = &first else { break };
        let mut optimizer = Optimizer::new(level, first.directions(), prefer, 256 << 20).unwrap();
        (0..SLICES / 4).all(|_| optimizer.step(SLICE));
        let signed = sign(optimizer.counts(), Some(optimizer.solution()));
        writeln!(lines, "{name} prefer {}: {signed}", prefer.name()).unwrap();
    }
    lines
}

#[test]
fn the_searches_do_what_they_did() {
    let mut signature = String::new();
    for (file, numbers) in LEVELS {
        for &number in numbers {
            signature += &runs(&format!("{file} {number}"), &bundled(file, number));
        }
    }
    for number in HARD {
        let mut solver = Solver::new(&bundled("sasquatch", number), &Options::default());
        let slices = (0..HARD_SLICES).take_while(|_| solver.step(SLICE) == Status::Running);
        let (slices, signed) = (slices.count(), sign(solver.counts(), solver.solution()));
        assert!(
            slices > 2 * SLICES,
            "{number} has become easy: choose another"
        );
        writeln!(signature, "sasquatch {number} hard: {slices} {signed}").unwrap();
    }
    if env::var_os("SIGN").is_some() {
        fs::write(SIGNATURE, &signature).unwrap();
    }
    let expected = fs::read_to_string(SIGNATURE).unwrap();
    for (line, expected) in signature.lines().zip(expected.lines()) {
        assert_eq!(line, expected);
    }
    assert_eq!(signature.lines().count(), expected.lines().count());
}
