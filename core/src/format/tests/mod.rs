mod export;
mod notation;

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::*;

const ROOM: &str = "#####\n#@$.#\n#####";

/// Parses `text` with each `^` replaced by a small board.
fn read(text: &str) -> Collection {
    Collection::parse(&text.replace('^', ROOM)).unwrap()
}

fn titles(text: &str) -> String {
    let collection = read(text);
    let titles = collection
        .entries()
        .iter()
        .map(|entry| entry.title().unwrap_or("-"));
    titles.collect::<Vec<_>>().join(",")
}

fn board(entry: &Entry) -> Result<String, BoardError> {
    let level = entry.level().map_err(|error| error.cause)?;
    Ok(level.xsb(level.start()))
}

fn first_board(text: &str) -> String {
    board(&read(text).entries()[0]).unwrap()
}

fn first_error(text: &str) -> String {
    read(text).entries()[0].level().unwrap_err().to_string()
}

#[test]
fn every_way_to_write_a_board_gives_the_same_one() {
    for text in [
        "\u{feff}#####\r\n#@$.#  \r\n#####",
        "#####\r#@$.#\r#####\r",
        "5#|#pb.#|5#|",
        "2(2#)#\n#@$0(999999999#)9999999999(0#).#|5#",
        "\t  #####\n\t  #@$.#\n\t  #####\n",
        "-----\n__#####\n\u{a0}-#@$.#--\n:: skipped\n--#####\n-----",
        "Look:\n\n> #####\n> #@$.#\n> #####\n>\nThanks",
        ">> #####\n>> #@$.#\n>> #####",
        " > >#####\n > >#@$.#\n > >#####",
        "> ```\n> 5#|#@$.#|5#\n> ```",
        "```text\n^\n```",
        "```^```",
        "`5#|#@$.#|5#`",
        "#####\n#&B.#\n#####",
        "5#|#&B.#|5#",
        "#1 (2)\n^\n#2 (b)",
        "### 7 ###\n^\n(#12) *",
        "Set\n\n\u{feff}^\n\u{1a}",
        "### Intro ###\n^\n#12",
        "\n<?xml version='1.0' encoding='x'?><a><Level><L/><L>#####</L><L>#@&#36;.#</L>\n<L>#####</L></Level></a>",
    ] {
        assert_eq!(first_board(text), ROOM, "{text:?}");
    }
    let dialect = "######\n#%BX #\n#    #\n######";
    let entry = Collection::parse(dialect).unwrap().entries()[0].clone();
    assert_eq!(board(&entry).unwrap(), "######\n#+$* #\n#    #\n######");
    assert_eq!(
        first_board("2-3#|\n3#-#\n4#2#|#@$.-#|6#").lines().count(),
        5
    );
    let widest = format!("{0}128#\n{0}#@$.123-#\n{0}128#", " ".repeat(8));
    assert_eq!(read(&widest).entries()[0].level().unwrap().width(), 128);
    assert_eq!(first_board("5#|#@$.#|2(5#|)").lines().count(), 4);
}

#[test]
fn errors_name_the_level_the_line_and_the_cause() {
    for (text, expected) in [
        ("\n999#\n#@$.2(#\n5#", "level 1, line 3: unbalanced"),
        ("5#|#@$.#3|5#", "line 1: a run-length count"),
        ("1 #####\n2 #@$.#\n3 #####", "line 1: the rows are numbered"),
        (
            "  01234\n0 #####\n1 #@$.#\n2 #####",
            "line 2: the rows are numbered",
        ),
        (" 9: #####\n10: #@$.#\n11: #####", "numbered"),
        ("03) #####\n02) #@$.#\n01) #####", "numbered"),
        ("1#####\n2#@$.#\n3#####", "numbered"),
        ("1|#####\n2|#@$.#\n3|#####", "numbered"),
        (
            "#####\n#@$O#\n#####",
            "'O' in row 2, column 4: use # for a wall",
        ),
        ("#####\n#@&.#\n#####", "character '&'"),
        ("129#|#@$.#|5#", "too large"),
        ("5#|#@$.#|127(5#|)", "too large"),
        ("99999999999999999999999(99999999999(#|))", "too large"),
        ("#####\n#x@$.#\n::\n#\t#\n#####", "line 4: a tab"),
        ("#####\n#@$.#\n##é##", "line 3: unexpected character 'é'"),
        (
            "<a>\n<Level>\n<L>###</L>\n\n<L>#@@#</L></Level></a>",
            "line 5: there is a second",
        ),
    ] {
        assert!(
            first_error(text).contains(expected),
            "{}",
            first_error(text)
        );
    }
}

#[test]
fn whole_files_are_refused_with_the_cause() {
    let deep = "<a>".repeat(100_000);
    let many = "#|#|#\n\n".repeat(MAX_LEVELS + 1);
    for (text, expected) in [
        ("", "no level"),
        ("#####\n#@$.#", "no level"),
        ("999999999#", "too large"),
        (
            "Level 1\nXXXXX\nX@* X\nX *.X\nX * X\nXXXXX",
            "line 2 starts a board",
        ),
        (
            "\n\n1,1,1,1\n1,2,3,1\n1,1,1,1",
            "line 3 starts a board in other symbols: use #",
        ),
        ("█████\n█☺□○█\n█████", "other symbols"),
        (
            "##### 1\n#@$.# 2\n##### 3",
            "from line 1 the rows are numbered",
        ),
        ("Dear all,\nthere is no\nlevel in here.", "expected text"),
        ("<a/>", "no level"),
        ("<a><b></a>", "XML"),
        ("<a><Level>", "XML"),
        ("<a>&nbsp;</a>", "XML"),
        (&deep, "XML"),
        (&many, "100,000 levels"),
        (&" ".repeat(MAX_FILE_BYTES + 1), "32 MB"),
    ] {
        let error = Collection::parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn titles_follow_the_rules_in_order() {
    for (text, expected) in [
        ("Title: Set\n\n;1\n^\nTITLE: A\n\n^\ntitle:B", "A,B"),
        ("Title: A\n^\n\nTitle: B\n\n^", "A,B"),
        ("Two\nlines\n\n^\n\n; 7\n'Name'\n\n^", "-,Name"),
        ("Level 1\n'A'\n^\n\nPuzzle #2\n“B”\n\n^", "A,B"),
        ("; Free\n; to share\n;\n; A\n\n^\n;\n; B\n;\n^", "A,B"),
        ("#1 (2)\n^\n#2 (3)\n^", "#1 (2),#2 (3)"),
        ("A\n```\n^\n```\n\n~~~xsb\n^\n~~~", "A,-"),
        ("> A\n>\n> 5#|#@$.#|5#\n\nNo\n\n> B\n\n^", "A,> B"),
        ("Title: Set\n\nA\n\n^\n\nB\n\n^", "A,B"),
        ("Title: Set\n\nA\n\n^", "A"),
        ("Title: Set\n\n^\n\n^", "-,-"),
        ("Title: Set\n\n^\nTitle: A\n\n^", "A,-"),
        ("Title: Set\n^\nTitle: A\n\n^\nTitle: B\n\n^", "A,B,-"),
        ("Title: Set\n\n^\n\nTitle: A\n\n\n^", "A,-"),
        ("Title: A\n\n^", "A"),
        ("Title: A\n^\n\n^", "A,-"),
        ("Title: A\n^\nTitle: B\n^", "A,B"),
        ("Title: A\n\n^\n\nTitle: B\n\n^\n\n^", "A,B,-"),
        ("^\n\nTitle: B\n^\n\nTitle: C\n^", "-,B,C"),
        ("Title: Set\n\nTitle: A\n^\n\nTitle: B\n^", "A,B"),
        ("Title: Set\n\nA\n^\n\nTitle: B\n^", "A,B"),
        ("^\nSolution\n\nR\n\nOwn solution: yes\n\n^", "-,-"),
        (
            "^\nComment:\nTitle: No\n\n^\nTitle: B\nComment:\nComment-End:",
            "-,B",
        ),
        (
            "^\nComment:\n\n^\nTitle: B\nComment: x\ny\nComment-End:",
            "-,B",
        ),
        ("Title: A\nComment:\n^\n\nTitle: B\nComment:\n^", "A,B"),
        ("^\n; A\n\n^\nB", "A,B"),
        ("^\nC\n^\nAuthor: X\n\nDate: today\n^", "-,C,-"),
        ("^\n\nDull\n^\n\nDull\n\n^", "-,Dull,-"),
        ("Dull\n\n^\n-----\nNext\n\n^", "Dull,Next"),
        (
            "^\nComment:\nTitle: No\n\n^\nComment-End:\n\n^\nComment:\n\nC\n^",
            "-,-,C",
        ),
    ] {
        assert_eq!(titles(text), expected, "{text:?}");
    }
}

#[test]
fn authors_fall_back_on_the_collection() {
    for text in [
        "Author: A\n\n^\n\n^\nAuthor: B\n\n^",
        "Title: 1\nAuthor: A\n^\n\nTitle: 2\nAuthor: B\n^\n\nTitle: 3\n^",
        "Author: A\nTitle: 1\n^\n\nAuthor: B\nTitle: 2\n^\n\nTitle: 3\n^",
        "Title: Set\nAuthor: A\n\n^\n\n^\nTitle: 2\nAuthor: B\n\n^",
        "Author: A\n^\n\nAuthor: B\n^\n\n^",
        "<s><LevelCollection Copyright='A'><Level/><Level Copyright='B'/><Level/></LevelCollection></s>",
    ] {
        let collection = read(text);
        let authors: Vec<_> = collection
            .entries()
            .iter()
            .flat_map(Entry::author)
            .collect();
        assert_eq!(authors, ["A", "B", "A"]);
    }
}

#[test]
fn saved_solutions_are_unwrapped() {
    let collection = read("^\nSolution\n2(l\n2\nr)\n\nsolution: R\nBest\n[u]L\n\nDull\n^");
    let solutions: Vec<_> = collection.entries()[0].solutions().collect();
    assert_eq!(solutions, ["2(l2r)", "R", "[u]L"]);
}

#[test]
fn move_strings_expand_or_name_their_fault() {
    let letters = |text| -> String {
        parse_moves(text)
            .unwrap()
            .iter()
            .map(|way| way.letter())
            .collect()
    };
    assert_eq!(letters("2(u2\r\n R)*l"), "urrurrl");
    assert_eq!(letters("1000(1000r)").len(), MAX_MOVES);
    let nested = |depth| format!("{}r{}", "(".repeat(depth), ")".repeat(depth));
    assert!(parse_moves(&nested(MAX_DEPTH)).is_ok());

    let level = read("^").entries()[0].level().unwrap();
    for (text, expected) in [
        ("rx", "character 'x' at place 2"),
        ("[]l", "move 1 of the reverse play is blocked"),
        ("[]", "reverse"),
        ("r]", "character ']'"),
        ("r2", "run-length"),
        ("r)", "run-length"),
        ("1000001r", "1,000,000 moves"),
        (&nested(MAX_DEPTH + 1), "16 deep"),
        ("rr", "move 2 (r) is blocked"),
    ] {
        let error = replay(&level, text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn games_have_their_names_positions_and_notes() {
    let collection = read(
        "^\nTitle: A\nEasy.\n\nSolution/Moves\nR\n\nSolver: me\n\nHalf way\n\n2r\n:: x\nl*R\n\n\
         Solution 1/1\nR\nSolution name: Mine\nOwn solution: yes\n\nTwo lines\nof notes\n\nR\n\
         Savegame:\n*R",
    );
    let entry = &collection.entries()[0];
    assert_eq!(entry.notes(), "Easy.");
    let games = entry
        .games()
        .map(|game| (game.name(), game.moves(), game.position(), game.notes()));
    assert_eq!(
        games.collect::<Vec<_>>(),
        [
            (Some("Solution/Moves"), "R", None, "Solver: me".into()),
            (Some("Half way"), "2rl*R", Some(3), String::new()),
            (
                Some("Mine"),
                "R",
                None,
                "Own solution: yes\n\nTwo lines\nof notes".into()
            ),
            (None, "R", None, String::new()),
            (Some("Savegame"), "*R", Some(0), String::new()),
        ]
    );
}

#[test]
fn a_complete_reverse_game_replays_forwards() {
    let collection = read("#######\n#+ $  #\n#     #\n#  $ .#\n#######");
    let level = collection.entries()[0].level().unwrap();
    let forwards =
        |text| replay(&level, text).map(|replay| (replay.solved, replay.moves.to_string()));
    for (text, expected) in [
        // It ends away from the start, which the solution has to walk from.
        ("[r]RRddLL", "drdRRuuLL"),
        ("[rrdd]urullRR\nd*d2Lul u", "drdRRuuLL"),
        ("[]rRR[dd]LL", "drdRRuuLL"),
    ] {
        let (is_solved, moves) = forwards(text).unwrap();
        assert!(is_solved, "{text}");
        assert_eq!(
            (moves.len(), &moves[3..]),
            (expected.len(), &expected[3..]),
            "{text}"
        );
    }
    assert_eq!(forwards("[r]RR"), Err(MovesError::Reverse));
    assert_eq!(forwards("[rr]R"), Err(MovesError::ReverseBlocked(3)));
    assert_eq!(forwards("[uuuu]d"), Err(MovesError::ReverseBlocked(5)));
}

#[test]
fn an_invalid_board_is_given_for_repair() {
    assert_eq!(
        read("  #####\n  #@$x#\n  #   #\n  #####").entries()[0].board_text(),
        "#####\n#@$x#\n#   #\n#####"
    );
    assert_eq!(
        read("5#|#pbb#|5#").entries()[0].board_text(),
        "#####\n#@$$#\n#####"
    );
}
