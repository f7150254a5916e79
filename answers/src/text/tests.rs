//! Levels in random symbols and wrappings.

extern crate std;

use alloc::{format, string::String, vec::Vec};

use fastrand::Rng;

use super::*;

const SQUARES: &str = "# .$*@+";
const NAMES: [&str; 7] = [
    "wall",
    "floor",
    "goal",
    "box",
    "box on goal",
    "player",
    "player on goal",
];
const ALPHABETS: [&str; 4] = [
    "0123456789",
    "XWOBPSTGpbox",
    "#.$*@+-_&%=~^XB",
    "🧱⬜🎯📦✅🙂🟥🟩é█",
];

fn levels() -> Vec<String> {
    let microban = Collection::parse(include_str!("../../../static/levels/microban.sok")).unwrap();
    let levels = microban.entries().iter().flat_map(Entry::level);
    levels
        .map(|level| level.xsb(level.start()))
        .take(100)
        .collect()
}

/// `xsb` with `symbols` for the squares, in one of the ways that programs write a board.
fn written(xsb: &str, symbols: &[char], random: &mut Rng) -> String {
    let width = xsb.lines().map(str::len).max().unwrap();
    let (before, row_start, between, row_end, after) = *random
        .choice(&[
            ("", "", "", "\n", ""),
            ("Level 1\n", "", "", "\n", "\nGood luck!"),
            ("", "", " ", "\n", ""),
            ("", "", ",", "\n", ""),
            ("", ";; ", "", "\n", "\n(define (problem p))"),
            ("rooms = [\n", "  \"", "", "\",\n", "]"),
            ("{\"board\": \"", "", "", "\\n", "\"}"),
            ("grid = {\n", "{'", "', '", "'},\n", "};"),
            ("[", "[\"", "\",\"", "\"],", "]"),
            ("const room = `", "", "", "\n", "`;"),
        ])
        .unwrap();
    let row = |row: &str| {
        let cell = |square| String::from(symbols[SQUARES.find(square).unwrap()]);
        let cells: Vec<String> = format!("{row:width$}").chars().map(cell).collect();
        format!("{row_start}{}{row_end}", cells.join(between))
    };
    format!(
        "{before}{}{after}",
        xsb.lines().map(row).collect::<String>()
    )
}

fn boards(text: &str, legend: Option<&Legend>) -> (Vec<String>, Option<Proposal>) {
    let (collection, proposal) = read(text, legend);
    let collection = collection.unwrap_or_default();
    let levels = collection.entries().iter().flat_map(Entry::level);
    (levels.map(|it| it.xsb(it.start())).collect(), proposal)
}

#[test]
fn no_level_is_silently_read_as_another_and_most_guesses_are_right() {
    let cases = std::env::var("FUZZ_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (levels, mut random) = (levels(), Rng::with_seed(38));
    let (mut proposed, mut right, mut swapped) = (0, 0, 0);
    for _ in 0..cases {
        let xsb = random.choice(&levels).unwrap().as_str();
        let standard: Vec<char> = SQUARES.chars().collect();
        let text = written(xsb, &standard, &mut random);
        assert_eq!(boards(&text, None).0, [xsb], "{text}");

        let mut symbols: Vec<char> = random.choice(ALPHABETS).unwrap().chars().collect();
        random.shuffle(&mut symbols);
        let text = written(xsb, &symbols, &mut random);
        let mut legend = Legend::default();
        let mut declared = String::new();
        for ((symbol, square), name) in symbols.iter().zip(standard).zip(NAMES) {
            legend.set(&symbol.to_string(), square);
            declared += &format!("'{symbol}' = {name}\n");
        }
        assert_eq!(boards(&text, Some(&legend)).0, [xsb], "{legend}\n{text}");
        assert_eq!(
            boards(&format!("{declared}\n{text}"), None).0,
            [xsb],
            "{declared}\n{text}"
        );

        let (silent, proposal) = boards(&text, None);
        assert!(silent.iter().all(|board| board == xsb), "{text}");
        if let Some(Proposal { legend, .. }) = proposal {
            let guess = boards(&text, Some(&legend.to_string().parse().unwrap())).0;
            let mirror = xsb.replace('$', "!").replace('.', "$").replace('!', ".");
            proposed += 1;
            right += usize::from(guess == [xsb]);
            swapped += usize::from(guess == [mirror]);
        }
    }
    std::println!(
        "{proposed} of {cases} proposed, {right} right, {swapped} with boxes and goals swapped"
    );
    assert!(10 * proposed >= 9 * cases && 10 * right >= 7 * cases);
}

#[test]
fn a_proposal_ends_the_error_and_is_not_made_of_prose_or_a_slip() {
    let error = read("XXXXXX\nX@ *.X\nXXXXXX", None)
        .0
        .unwrap_err()
        .to_string();
    assert!(error.ends_with("--legend 'X=wall *=box'"), "{error}");
    let collection = read("@-$-.\n--#--\n-----", None).0.unwrap();
    let error = collection.entries()[0].level().unwrap_err().to_string();
    assert!(
        error.ends_with("no outer wall. To add one, give --legend 'edge=wall'"),
        "{error}"
    );
    for text in [
        include_str!("../listing.rs"),
        include_str!("../../LICENSE"),
        "######\n#@$$.#\n######",
    ] {
        assert!(read(text, None).1.is_none());
    }
}
