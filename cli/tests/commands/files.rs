use std::io::Write;

use serde_json::json;

use crate::CORRIDOR;
use crate::run::{command, sokoban};

#[test]
fn list_describes_each_level() {
    let run = sokoban(
        "list - --json",
        format!("{CORRIDOR}Title: A\nAuthor: B\n\n999#|#@$.#|5#"),
    );
    let levels = run.json();
    let expected = json!({
        "level": 1, "title": "A", "author": "B", "width": 7, "height": 3, "boxes": 1,
        "xsb": CORRIDOR.trim_end(), "solutions": [],
    });
    assert_eq!(levels[0], expected);
    assert!(levels[1]["error"].as_str().unwrap().contains("128 by 128"));
    assert_eq!(run.code, 2);
}

#[test]
fn a_file_without_levels_is_refused() {
    for (input, cause) in [
        (&b""[..], "no level"),
        (b"\xff\xfe\x00\x01", "no level"),
        (b"999999999#", "too large"),
        (b"<SokobanLevels>", "XML"),
        (&vec![b' '; (32 << 20) + 1], "32 MB"),
    ] {
        let run = sokoban("list - --json", input);
        assert!(
            run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn titles_cannot_command_the_terminal() {
    let title = "a\u{1b}[2J\u{9b}2J\u{7f}\u{202e}z";
    let file = format!("{CORRIDOR}Title: {title}\nAuthor: {title}\n\n###\n#\u{1b}#\n###");
    for arguments in [
        "list",
        "list --json",
        "solve",
        "solve --json",
        "check",
        "compare",
        "-s",
    ] {
        let run = sokoban(&format!("{arguments} -"), &file);
        assert!(
            run.stdout.contains(r"a\u001b[2J\u009b2J\u007f\u202ez"),
            "{run:?}"
        );
        assert!(!(run.stdout + &run.stderr).contains('\u{1b}'));
    }
    assert_eq!(sokoban("list - --json", &file).json()[0]["title"], title);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = command("list - --json").spawn().unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(CORRIDOR.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
