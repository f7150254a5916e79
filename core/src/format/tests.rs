use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::*;

const ROOM: &str = "#####\n#@$.#\n#####";

/// Parses `text` with each `%` replaced by a small board.
fn read(text: &str) -> Collection {
    Collection::parse(&text.replace('%', ROOM)).unwrap()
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
        "### Intro ###\n%\n#12",
        "\n<?xml version='1.0' encoding='x'?><a><Level><L/><L>#####</L><L>#@&#36;.#</L>\n<L>#####</L></Level></a>",
    ] {
        assert_eq!(first_board(text), ROOM, "{text:?}");
    }
    let widest = format!("{0}128#\n{0}#@$.123-#\n{0}128#", " ".repeat(8));
    assert_eq!(read(&widest).entries()[0].level().unwrap().width(), 128);
    assert_eq!(first_board("5#|#@$.#|2(5#|)").lines().count(), 4);
}

#[test]
fn errors_name_the_level_the_line_and_the_cause() {
    for (text, expected) in [
        ("\n999#\n#@$.2(#\n5#", "level 1, line 3: unbalanced"),
        ("5#|#@$.#3|5#", "line 1: a run-length count"),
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
        ("Title: Set\n\n;1\n%\nTITLE: A\n\n%\ntitle:B", "A,B"),
        ("Title: A\n%\n\nTitle: B\n\n%", "A,B"),
        ("Two\nlines\n\n%\n\n; 7\n'Name'\n\n%", "-,Name"),
        ("%\n; A\n\n%\nB", "A,B"),
        ("%\nC\n%\nAuthor: X\n\nDate: today\n%", "-,C,-"),
        ("%\n\nDull\n%\n\nDull\n\n%", "-,Dull,-"),
        ("Dull\n\n%\n-----\nNext\n\n%", "Dull,Next"),
        (
            "%\nComment:\nTitle: No\n\n%\nComment-End:\n\n%\nComment:\n\nC\n%",
            "-,-,C",
        ),
    ] {
        assert_eq!(titles(text), expected, "{text:?}");
    }
}

#[test]
fn authors_fall_back_on_the_collection() {
    for text in [
        "Author: A\n\n%\n\n%\nAuthor: B\n\n%",
        "Title: 1\nAuthor: A\n%\n\nTitle: 2\nAuthor: B\n%\n\nTitle: 3\n%",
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
    let collection = read("%\nSolution\n2(l\n2\nr)\n\nsolution: R\nBest\n[u]L\n\nDull\n%");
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

    let level = read("%").entries()[0].level().unwrap();
    for (text, expected) in [
        ("rx", "character 'x' at place 2"),
        ("[l]r", "reverse"),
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
fn export_keeps_notes_and_adds_solutions_once() {
    let mut collection = read("Title: Set\nDate: 1982\n\n%\nTitle: A\nComment: Easy\n\n1r");
    let entry = &mut collection.entries_mut()[0];
    let level = entry.level().unwrap();
    for moves in ["r", "rl", ""] {
        entry.add_solution(&replay(&level, moves).unwrap().moves);
    }
    let expected = format!(
        "Collection: Set\nComment:\nDate: 1982\nComment-End:\n\n{ROOM}\nTitle: A\n\
         Comment:\nEasy\nComment-End:\n\nSolution\n1r\n\nSolution\nRl\n"
    );
    assert_eq!(collection.to_sok(), expected);
    assert_eq!(read(&expected).to_sok(), expected);
}

/// Text made of the pieces that the readers care about.
fn random_text(random: &mut fastrand::Rng) -> String {
    #[rustfmt::skip]
    const TEXT: &[&str] = &[
        ROOM, "\n#####\n#@$.#\n#####\n", "\n\n5#|#+b-#|5#\n\n", "\n", "\n", "\n", "\n\n", "\r\n", "\r",
        "#", "@", "$", ".", "*", " ", "-", "\t", "\u{a0}", "|", "(", ")", "0", "3", "99999999999", "é",
        "r", "Dull", "[", ";", "; 7", "'", "::", ":", "Title:", "Author:", "Date:", "Collection:",
        "Comment:", "Comment-End:", "Solution",
    ];
    #[rustfmt::skip]
    const XML: &[&str] = &[
        "<L>#####</L>", "<L>#####</L><L>#@$.#</L>\n<L>#####</L>", "<L/>", "\n", "<L> é&lt;</L>",
        "<L>\n #</L>", "</Level><Level Id='&#10;;x' Copyright='y'>", "<L><![CDATA[#]]></L>", "&", "<",
    ];
    let (pieces, most, before, after) = match random.u8(..4) {
        0 => (XML, 6, "<a><Level>", "</Level></a>"),
        _ => (TEXT, 40, "", ""),
    };
    let body: String = (0..random.usize(..most))
        .map(|_| pieces[random.usize(..pieces.len())])
        .collect();
    format!("{before}{body}{after}")
}

/// `FUZZ_CASES` makes the run longer.
#[test]
fn random_text_never_panics_and_survives_export() {
    let cases = std::env::var("FUZZ_CASES").map_or(30_000, |cases| cases.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut valid = 0;
    for _ in 0..cases {
        let text = random_text(&mut random);
        assert!(parse_moves(&text).map_or(true, |moves| moves.len() <= MAX_MOVES));
        let Ok(before) = Collection::parse(&text) else {
            continue;
        };
        // XML can hold boards that no text can, such as one without rows.
        if text.starts_with('<') && before.entries().iter().any(|entry| entry.level().is_err()) {
            continue;
        }
        let after = Collection::parse(&before.to_sok()).unwrap();
        assert_eq!(after.title(), before.title(), "{text:?}");
        assert_eq!(after.entries().len(), before.entries().len(), "{text:?}");
        for (old, new) in before.entries().iter().zip(after.entries()) {
            assert_eq!(board(old), board(new), "{text:?}");
            assert_eq!(
                (old.title(), old.author()),
                (new.title(), new.author()),
                "{text:?}"
            );
            assert!(old.solutions().eq(new.solutions()), "{text:?}");
            valid += usize::from(old.level().is_ok());
        }
    }
    assert!(valid > cases / 10);
}
