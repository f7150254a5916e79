//! What is read is written back.

use super::*;

#[test]
fn a_file_in_the_style_of_yasc_or_jsoko_goes_out_as_it_came() {
    let text = "Title: Set\nAuthor: A\n:: Format 0.17 ::\nKeep this notice.\n\nOne\n\n^\nTitle: One\n\
        Author: A\n\nView: rotated\nComment:\ncolor blue\nComment-End:\n\n\
        Solution 1/1\nR\nSolution name: Mine\n\nReverse Mode Snapshot\n[r]\n\nTime: 00:01\n\n\
        ;02\n^\nTitle: Two\n";
    assert_eq!(read(text).to_sok(), text.replace('^', ROOM));
}

#[test]
fn some_levels_go_out_with_the_notice_and_nothing_of_the_others() {
    let mut collection = read("Author: A\n\nKeep this.\n\n^\nTitle: One\nFirst.\n\n^\n\n; 3\n^");
    collection.retain(|entry| entry.number() == 2);
    let expected = format!("Author: A\n\nKeep this.\n\nUntitled 2\n{ROOM}\n");
    assert_eq!(collection.to_sok(), expected);
}

#[test]
fn a_level_without_a_title_gets_a_heading_that_is_read_as_none() {
    let bare = "Collection: Set\nComment: Free.\n\n^\n\nSnapshot\nR*l\nSnapshot name: Mine\n\n^\n";
    let headed = "Collection: Set\nComment: Free.\n\nUntitled 1\n^\n\n\
        Snapshot\nR*l\nSnapshot name: Mine\n\nUntitled 2\n^\n";
    for text in [bare, headed] {
        let collection = read(text);
        assert_eq!(collection.to_sok(), headed.replace('^', ROOM));
        assert!(collection.entries().iter().all(|it| it.title().is_none()));
    }
    let titled = read("Untitled 1\n^\nTitle: Untitled 1\n\nUntitled two\n^");
    let titles: Vec<_> = titled.entries().iter().flat_map(Entry::title).collect();
    assert_eq!(titles, ["Untitled 1", "Untitled two"]);
}

#[test]
fn slc_keeps_its_notices() {
    let collection = read(
        "<!-- CC BY --><s><Description>Free.\n Title: no</Description><Url>u</Url>\
         <Level><L>5#|#@$.#|5#</L><Comment>Comment-End:</Comment></Level></s>",
    );
    for collection in [read(&collection.to_sok()), collection] {
        assert_eq!(collection.notes(), "CC BY\nFree.\nTitle: no\nHomepage: u");
        assert_eq!(collection.entries()[0].notes(), "Comment-End:");
    }
}

#[test]
fn games_are_added_renamed_and_removed() {
    let mut collection = read("^\n\n1r\n\nOld\nrl\nA note.");
    let entry = &mut collection.entries_mut()[0];
    let level = entry.level().unwrap();
    let moves = |text| replay(&level, text).unwrap().moves;
    for text in ["r", "rlr", "rlr", ""] {
        entry.add_solution(&moves(text));
    }
    entry.add_game("Title: rrr", &moves("rl"), Some(1));
    entry.rename_game(1, "Solution (mine)");
    entry.retain_games(|game| game.moves() != "1r");
    let expected = format!(
        "{ROOM}\n\nSolution (mine)\nrl\nA note.\n\nSolution\nRlr\n\n\
         Snapshot\nR*l\nSnapshot name: Title: rrr\n"
    );
    assert_eq!(collection.to_sok(), expected);
    let again = read(&expected);
    assert_eq!(
        again.entries()[0].games().last().unwrap().name(),
        Some("Title: rrr")
    );
}

/// Exports `before`, and checks that it reads back the same. Returns the text.
fn round_trip(before: &Collection, source: &str) -> String {
    let written = |notes: &str| -> Vec<String> {
        let lines = notes.lines().filter(|line| !line.is_empty());
        lines.map(String::from).collect()
    };
    let header = |file: &Collection| {
        let (title, author) = (file.title(), file.author());
        format!(
            "{:?}",
            (title, author, written(file.notes()), file.entries().len())
        )
    };
    let sok = before.to_sok();
    let after = Collection::parse(&sok).unwrap();
    assert_eq!(header(before), header(&after), "{source:?} became {sok:?}");
    for (old, new) in before.entries().iter().zip(after.entries()) {
        let level = |entry: &Entry| {
            let games = entry.games().zip(old.games()).map(|(game, old)| {
                // A game that had no name gets one.
                let name = game.name().filter(|_| old.name().is_some());
                format!("{:?}", (name, game.moves(), written(&game.notes())))
            });
            let games = (entry.games().count(), games.collect::<Vec<_>>());
            let names = (entry.title(), entry.author());
            format!("{:?}", (board(entry), names, written(entry.notes()), games))
        };
        assert_eq!(level(old), level(new), "{source:?} became {sok:?}");
    }
    sok
}

fn cases() -> usize {
    std::env::var("FUZZ_CASES").map_or(10_000, |cases| cases.parse().unwrap())
}

/// Every line carries a number of its own, so a lost one shows whatever the reader took it for.
#[test]
fn export_keeps_every_line_of_notes_every_name_and_every_game() {
    #[rustfmt::skip]
    const LINES: &[&str] = &[
        "^", "^", "\n^\n", "", "", "", "", "-----", ";", "Dull", "Untitled 7", "; 7", "'n?x'", "note n?x", "; n?x",
        "> n?x", ":: n?x", "Title: n?x", "Author: n?x", "Collection: n?x", "Date: n?x", "Comment:",
        "Comment: n?x", "Comment-End:", "Comment:\nn?x\nComment-End:", "Solution n?x",
        "Solution name: n?x", "?uR", "?uR\n?uR", "Solution: ?uR", "[r]?uR", "l*?uR", "### n?x ###",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut games = 0;
    for _ in 0..cases() {
        let (mut text, mut marks) = (String::new(), Vec::new());
        for number in 100..100 + random.usize(..24) {
            let line = LINES[random.usize(..LINES.len())];
            let mark = ["n?x", "?uR"].into_iter().find(|mark| line.contains(mark));
            marks.extend(mark.map(|mark| mark.replace('?', &number.to_string())));
            text += &(line.replace('?', &number.to_string()).replace('^', ROOM) + "\n");
        }
        let Ok(mut collection) = Collection::parse(&text) else {
            continue;
        };
        let sok = round_trip(&collection, &text);
        for mark in marks {
            assert!(sok.contains(&mark), "{mark} of {text:?} is not in {sok:?}");
        }
        games += collection.entries().iter().flat_map(Entry::games).count();
        let first = random.usize(1..=collection.entries().len());
        collection.retain(|entry| entry.number() == first || random.bool());
        let facts = |entry: &Entry| {
            let moves: Vec<_> = entry.solutions().collect();
            format!("{:?}", (entry.title(), entry.author(), moves))
        };
        let some = Collection::parse(&collection.to_sok()).unwrap();
        let [old, new] = [&collection, &some].map(|file| file.entries().iter().map(facts));
        assert!(old.eq(new), "{text:?}");
    }
    assert!(games > cases() / 4);
}

/// Text made of the pieces that the readers care about.
fn random_text(random: &mut fastrand::Rng) -> String {
    #[rustfmt::skip]
    const TEXT: &[&str] = &[
        ROOM, "\n#####\n#@$.#\n#####\n", "\n\n5#|#+b-#|5#\n\n", "\n", "\n", "\n", "\n\n", "\r\n", "\r",
        "#", "@", "$", ".", "*", " ", "-", "\t", "\u{a0}", "|", "(", ")", "0", "3", "99999999999", "é",
        "r", "Dull", "[", ";", "; 7", "'", "::", ":", "Title:", "Author:", "Date:", "Collection:",
        "Comment:", "Comment-End:", "Solution", ">", "```", "&", "1:",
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

#[test]
fn random_text_never_panics_and_survives_export() {
    let mut random = fastrand::Rng::with_seed(1);
    let level = read("^").entries()[0].level().unwrap();
    let mut valid = 0;
    for _ in 0..cases() {
        let text = random_text(&mut random);
        assert!(replay(&level, &text).map_or(true, |replay| replay.moves.len() <= MAX_MOVES));
        let Ok(collection) = Collection::parse(&text) else {
            continue;
        };
        let levels = collection.entries().iter().flat_map(Entry::level).count();
        if collection.is_transcribed() {
            let again = Collection::parse(&collection.to_sok()).unwrap_or_default();
            assert_eq!(
                again.entries().iter().flat_map(Entry::level).count(),
                levels,
                "{text:?}"
            );
        // XML can hold boards that no text can, such as one without rows.
        } else if !text.starts_with('<') || levels == collection.entries().len() {
            round_trip(&collection, &text);
            valid += levels;
        }
    }
    assert!(valid > cases() / 10);
}
