//! Source code, other symbols, and the causes of their faults.

use super::*;

const HALL: &str = " #####\n## @ #\n#.$* #\n######";

fn boards(collection: &Collection) -> Vec<String> {
    let board = |entry| board(entry).unwrap_or_else(|error| error.to_string());
    collection.entries().iter().map(board).collect()
}

fn with(text: &str, legend: &str) -> Vec<String> {
    boards(&Collection::parse_with(text, &legend.parse().unwrap()).unwrap())
}

/// `form` for each row of the hall, which `?` stands for.
fn rows(form: &str) -> String {
    HALL.lines().map(|row| form.replace('?', row)).collect()
}

#[test]
fn the_standard_symbols_are_read_whatever_wraps_them() {
    let cells = |between: &str, form: &str| -> String {
        let row = |row: &str| {
            row.chars()
                .map(String::from)
                .collect::<Vec<_>>()
                .join(between)
        };
        HALL.lines().map(|it| form.replace('?', &row(it))).collect()
    };
    for text in [
        format!("ROOM = [\n{}]", rows("    '?',  # a row\n")),
        format!("{{\"name\":\"Hall\",\"rows\":[{}]}}", rows("\"?\",")),
        format!("new Level(\"Hall\", {}9);", rows("\"?\", ")),
        format!("String s = \"\"{};", rows("\n  + \"?\\n\"")),
        format!("{{\"xsb\": \"{}\"}}", rows("?\\n")),
        format!("load(\"{}\")", rows("?|")),
        rows("rows.add(\"?\");\n"),
        rows("10 DATA \"?\"\n"),
        rows("  - \"?\"\n"),
        format!("const A = `{HALL}`;"),
        format!("a = \"\"\"{}\"\"\"", HALL.replace('\n', "\n       ")),
        format!("auto a = R\"({HALL})\";"),
        format!("let a = \"\\\n{}\";", rows("?\\n\\\n")),
        format!("[{}]", cells("','", "['?'],\n")),
        format!("[{}]", cells("\",\n\"", "[\n\"?\"\n],\n")),
        format!("<script>a = [{}]</script>", rows("'?',")),
        cells(" ", "?\n"),
        cells(",", "?\n"),
        cells("\t", "?\n"),
        rows(";; ?\n") + "\n(define (problem hall))",
        rows("# ?\n"),
        format!("/*\n{} */", rows(" * ?\n")),
        rows("//?\n"),
    ] {
        let collection = Collection::parse(&text).unwrap();
        assert_eq!(boards(&collection), [HALL], "{text}");
        assert!(collection.is_transcribed(), "{text}");
    }
}

#[test]
fn boards_in_source_code_keep_their_order_names_lines_and_faults() {
    let text = "[{\n name: 'One',\n rows: ['#####', '#@$.#', '#####']\n}, {\n // Two\n rows: [\n\
        '#####',\n'#@$@#',\n'#####']},\n[['#####', '#.$@#', '#####'], ['#####', '#@$.#', '#####']]]";
    let collection = read(text);
    assert_eq!(titles(text), "One,Two,-,-");
    assert_eq!(boards(&collection)[2..], ["#####\n#.$@#\n#####", ROOM]);
    let error = collection.entries()[1].level().unwrap_err().to_string();
    assert!(error.contains("level 2, line 8: there is a second player"));
}

#[test]
fn a_diagram_in_the_notes_of_a_collection_is_no_level() {
    let text = format!("Set\n\n{}\n^\n\n{}", rows("; ?\n"), rows("\"?\"\n"));
    assert_eq!(boards(&read(&text)), [ROOM]);
    assert!(!read(&text).is_transcribed());
}

#[test]
fn a_legend_names_the_symbols_and_the_rest_is_read_as_ever() {
    let text =
        "Author: A\n\nFirst\nXXXXX\nXpo.X\nXXXXX\n\nSolution\nR\n\nSecond\nXXXXX\nX.opX\nXXXXX";
    let collection = Collection::parse_with(text, &"X=wall, p=@,box=o".parse().unwrap()).unwrap();
    let [first, second] = collection.entries() else {
        panic!("{collection:?}");
    };
    assert_eq!((first.title(), second.author()), (Some("First"), Some("A")));
    assert_eq!(first.solutions().collect::<Vec<_>>(), ["R"]);
    assert_eq!(board(first).unwrap(), ROOM);

    assert_eq!(with(ROOM, "$=goal .=box"), ["#####\n#@.$#\n#####"]);
    assert_eq!(with(ROOM, ".=floor T=goal"), [ROOM]);
    assert_eq!(with("@$.", "edge=wall"), [ROOM]);
    assert_eq!(
        with(
            "10 10 10 10 10\n10 1 2 3 10\n10 10 10 10 10",
            "10=wall 1=player 2=box 3=goal"
        ),
        [ROOM]
    );
    assert_eq!(
        with(
            "⬛️⬛⬛⬛⬛\n⬛🧑🏽‍🔧📦❌⬛\n⬛⬛⬛⬛⬛️",
            "⬛=wall 🧑🏽‍🔧=player 📦=box ❌=goal"
        ),
        [ROOM]
    );
    // A symbol that has no name is no count.
    assert!(with("XXXXXX\nX@2$.X\nXXXXXX", "X=wall")[0].contains("character"));
}

#[test]
fn a_legend_reads_back_or_names_its_fault() {
    let text = "==wall space=wall ,=goal apostrophe=box-on-goal 12=player edge=wall";
    assert_eq!(text.parse::<Legend>().unwrap().to_string(), text);
    for text in ["", "X", "X=", "X=tree", "X=wall X=box", "edge=box", "é"] {
        assert!(text.parse::<Legend>().is_err(), "{text}");
    }
}

#[test]
fn a_legend_that_the_file_declares_is_applied() {
    let numbers = "\n[[1,1,1,1,1],\n[1,2,3,4,1],\n[1,1,1,1,1]]";
    for text in [
        "LEGEND\n====\n. = Background\n# = Wall\nP = Player\n* = Crate\n@ = Crate and Target\n\
         O = Target\n\nLEVELS\n====\n\n#####\n#p*O#\n#####"
            .into(),
        "/*\n * 'W' is a wall\n * 'S' is the player's starting position\n * 'B' - box\n * 'O': storage location\n */\n\
         ['WWWWW', 'WSBOW', 'WWWWW']"
            .into(),
        format!("// 0=empty, 1=wall, 2=player, 3=crate, 4=goal{numbers}"),
        format!("enum Tile {{\nWALL = 1, // a\nPLAYER = 2,\nBOX = 3,\nTARGET = 4\n}}{numbers}"),
        "[[WALL,WALL,WALL,WALL,WALL],\n[WALL,Tile.Player,BOX,GOAL,WALL],\n[WALL,WALL,WALL,WALL,WALL]]".into(),
        "$ = goal\n. = box\n\n#####\n#@.$#\n#####".into(),
    ] {
        assert_eq!(boards(&read(&text)), [ROOM], "{text}");
    }
    let twice = format!("// 1=wall, 2=player, 3=box, 4=goal\n// 3=goal, 4=box{numbers}");
    assert!(!Collection::parse(&twice).is_ok_and(|it| it.has_level()));
}

#[test]
fn a_misdrawn_board_is_told_its_cause() {
    for (text, expected) in [
        ("@-$-.\n--#--\n-----", "no outer wall"),
        (
            "### ###\n#  .  #\n# #$# #\n#  @  #\n#######",
            "can reach the edge",
        ),
        ("#--@-\n-$#--\n-.--#", "no outer wall"),
        ("['@ $', '  .', '   ']", "no outer wall"),
        ("  # # # #\n # @ $ . #\n  # # # #", "hexagonal"),
        (";;  # # # #\n;; # @ $ . #\n;;  # # # #", "hexagonal"),
        ("#####\n# #\n#$ #\n### $##\n# @.. #\n#######", "collapsed"),
        ("### ###\n#@ $ .#\n#######", "the player can reach the edge"),
    ] {
        assert!(
            first_error(text).contains(expected),
            "{text}: {}",
            first_error(text)
        );
    }
    let run_on = Collection::parse("Help!\n##### #@$.# #####");
    assert_eq!(run_on, Err(FileError::Collapsed(2)));
}

#[test]
fn box_weights_are_no_title() {
    let pair = "######\n#@$$ #\n# .. #\n######";
    assert_eq!(
        titles(&format!(
            "7 40\n{pair}\n\n6 4\n{pair}\n\n1 2 3\n{pair}\n\n4\n^"
        )),
        "-,6 4,1 2 3,4"
    );
    let collection = read("99\n^");
    assert!(
        collection.entries()[0]
            .remark()
            .unwrap()
            .contains("ignored")
    );
    assert_eq!(collection.to_sok(), format!("99\n{ROOM}\n"));
}

#[test]
fn moves_may_be_words_or_arrows() {
    for text in [
        "Right,Down,Left,Up",
        "push right; move DOWN -> walk left -> up.",
        "[\"right\", \"down\", \"left\", \"up\"]",
        "1. Right\n2. Down\n3) Left\n4: Up",
        "RightDownLeftUp",
        "→↓←↑",
        "➡️ ⬇️ 1(⬅️ ⬆️)",
        "r, d, l, u",
    ] {
        assert_eq!(parse_moves(text), parse_moves("rdlu"), "{text}");
    }
    assert_eq!(
        parse_moves("up, sideways"),
        Err(MovesError::Character('s', 5))
    );
    assert!(parse_moves("up 3 left").is_err() && parse_moves("push").is_err());
}
