//! Other symbols, and several files.

use std::fs;

use crate::CORRIDOR;
use crate::run::{Run, command, finish, sokoban};

const LETTERS: &str = "WWWWWWW\nWP.B.TW\nWWWWWWW\n";

/// Runs the command in a folder with these files.
fn among(files: &[(&str, &str)], arguments: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    finish(command(arguments).current_dir(&folder), b"")
}

#[test]
fn a_guess_gets_no_verdict_until_its_legend_is_given() {
    let refused = sokoban("solve - --json", LETTERS);
    assert!(
        refused.code == 2 && refused.stdout.is_empty(),
        "{refused:?}"
    );
    assert!(refused.stderr.contains(CORRIDOR), "{refused:?}");
    let (_, legend) = refused.stderr.split_once("--legend '").unwrap();
    let mut solve = command("solve - --json --legend");
    let solved = finish(
        solve.arg(legend.trim_end_matches(['\'', '\n'])),
        LETTERS.as_bytes(),
    );
    assert_eq!(solved.json()[0]["solution"], "rRR");

    let wrong = sokoban("list - --legend W=tree", LETTERS);
    assert!(
        wrong.code == 2 && wrong.stderr.contains("W=tree"),
        "{wrong:?}"
    );
}

#[test]
fn source_code_is_never_replaced_by_its_levels() {
    let run = among(
        &[("a.py", "A = ['#####', '#@$.#', '#####']")],
        "solve a.py -o a.py",
    );
    assert!(run.code == 2 && run.stderr.contains("lost"), "{run:?}");
}

#[test]
fn several_files_are_named_in_the_results_and_a_bad_one_stops_no_other() {
    let files = [
        ("a", CORRIDOR),
        ("bad", "5#|#-$.#|5#"),
        ("b", "Author: B\nFree.\n\nTwo\n5#|#@$.#|5#"),
    ];
    for name in ["list", "solve", "check", "analyze", "rate"] {
        let run = among(&files, &format!("{name} a missing bad b --json"));
        let named: Vec<_> = run
            .json()
            .into_iter()
            .map(|row| row["file"].clone())
            .collect();
        assert_eq!(
            (run.code, named),
            (2, ["a", "bad", "b"].map(Into::into).into()),
            "{name}"
        );
        assert!(
            run.stderr.contains("error: missing: ") && run.stderr.contains("error: bad: level 1")
        );
    }
    assert!(among(&files, "solve a b").stdout.contains("\nb:\nLevel 1"));
    assert!(among(&files, "solve a b -o c").stderr.contains("one file"));

    let joined = among(&files, "export a b").stdout;
    let rows = sokoban("list - --json", &joined).json();
    assert!(
        joined.contains("Free.") && rows[0]["author"].is_null(),
        "{joined}"
    );
    assert!(
        rows[1]["title"] == "Two" && rows[1]["author"] == "B",
        "{joined}"
    );
}
