use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec;

use super::*;
use crate::format;
use crate::level::Direction;
use crate::testing::{clumsy_solution, level, random_level_within};

/// A trip as plain replay sees it: the position before, the box's ends, and where the player ends.
struct Seen {
    before: Position,
    from: Cell,
    to: Cell,
    player: Cell,
}

fn watch(level: &Level, moves: &Moves) -> Vec<Seen> {
    let (mut seen, mut position) = (Vec::<Seen>::new(), level.start().clone());
    for direction in moves.directions() {
        let before = position.clone();
        if level.play(&mut position, direction).unwrap().is_push {
            let (player, to) = (position.player(), position.player().step(direction));
            match seen.last_mut() {
                Some(last) if last.to == player => (last.to, last.player) = (to, player),
                _ => seen.push(Seen {
                    before,
                    from: player,
                    to,
                    player,
                }),
            }
        }
    }
    seen
}

/// Every position in which the box of `trip` has come to its square, and no other has moved.
fn ends(level: &Level, start: &Position, trip: &Seen) -> Vec<Position> {
    let others: Vec<Cell> = start.boxes().filter(|&cell| cell != trip.from).collect();
    let (mut found, mut pending) = (BTreeSet::new(), vec![start.clone()]);
    while let Some(position) = pending.pop() {
        if others.iter().all(|&cell| position.has_box(cell)) && found.insert(position.clone()) {
            pending.extend(Direction::ALL.into_iter().filter_map(|direction| {
                let mut next = position.clone();
                level.play(&mut next, direction).map(|_| next)
            }));
        }
    }
    found.retain(|position| position.has_box(trip.to) && !others.contains(&trip.to));
    found.into_iter().collect()
}

/// The index of the trip whose number follows `words` in `sentence`.
fn trip_named(sentence: &str, words: &str) -> Option<usize> {
    let number = sentence.split_once(words)?.1.split(',').next().unwrap();
    Some(number.parse::<usize>().unwrap() - 1)
}

/// Checks what the words claim, and not the fields that they were made from.
fn check(level: &Level, seen: &[Seen], index: usize, sentence: &str) {
    let Seen { from, to, .. } = seen[index];
    let says = |words| sentence.contains(words);
    let again = (index + 1..seen.len()).find(|&later| seen[later].from == to);
    assert_eq!(trip_named(sentence, "until trip "), again);
    assert_eq!(says("final goal"), again.is_none() && level.is_goal(to));
    assert_eq!(says("round and back"), from == to);
    let goals = (level.is_goal(from), level.is_goal(to));
    assert_eq!(says("off its goal"), goals == (true, false));
    assert_eq!(
        says("another goal") || says("on to its"),
        goals == (true, true) && from != to
    );
    assert_eq!(says("on a goal") || says("take"), goals == (false, true));
    let was_brought = seen[..index].iter().any(|earlier| earlier.to == from);
    assert_eq!(says("again"), goals == (true, false) && was_brought);

    let next = says("for the next box").then_some(index + 1);
    if let Some(blocked) = next.or(trip_named(sentence, "way for trip ")) {
        let mut position = seen[index].before.clone();
        for trip in &seen[index + 1..blocked] {
            let mut ends = ends(level, &position, trip).into_iter();
            position = ends.find(|end| end.player() == trip.player).unwrap();
        }
        assert!(position.has_box(seen[blocked].from));
        assert!(ends(level, &position, &seen[blocked]).is_empty());
    } else if again.is_some() {
        assert!(!ends(level, &seen[index].before, &seen[index + 1]).is_empty());
    }
}

#[test]
fn every_sentence_is_true_of_its_solution() {
    let mut sentences = String::new();
    for seed in 0..1500 {
        let level = random_level_within(seed, 6, 5);
        let Some(moves) = clumsy_solution(&level, seed) else {
            continue;
        };
        let (itinerary, seen) = (Itinerary::new(&level, &moves), watch(&level, &moves));
        assert_eq!([itinerary.trips.len(), moves.trips()], [seen.len(); 2]);
        for (trip, plain) in itinerary.trips.iter().zip(&seen) {
            assert_eq!((trip.from(), trip.to()), (plain.from, plain.to), "{seed}");
            let sentence = trip.sentence("it");
            check(&level, &seen, trip.index, &sentence);
            sentences += &sentence;
        }
        let chapters = itinerary.chapters.iter();
        assert!(chapters.flat_map(|it| it.trips.clone()).eq(0..seen.len()));
    }
    for words in [
        "take it to its final goal",
        "on to its final goal",
        "round and back",
        "off its goal again",
        "off its goal until",
        "park it on a goal",
        "park it until",
        "the next box",
        "way for trip",
    ] {
        assert!(sentences.contains(words), "nothing says {words}");
    }
}

fn told(rows: &str, lurd: &str) -> Vec<String> {
    let level = level(rows);
    let itinerary = Itinerary::new(&level, &format::replay(&level, lurd).unwrap().moves);
    let chapter = |chapter: &Chapter| {
        let trips = itinerary.trips[chapter.trips.clone()].iter();
        let title = chapter.title.to_string();
        [title].into_iter().chain(trips.map(|it| it.sentence("it")))
    };
    itinerary.chapters.iter().flat_map(chapter).collect()
}

#[test]
fn a_box_is_parked_to_let_another_past() {
    let microban = "####|# .#|#  ###|#*@  #|#  $ #|#  ###|####";
    assert_eq!(
        told(microban, "dlUrrrdLullddrUluRuulDrddrruLdlUU"),
        [
            "Make room and fill B4 and C2",
            "move it off its goal until trip 3, to open the way for the next box",
            "park it until trip 4",
            "take it to its final goal",
            "take it to its final goal",
        ]
    );
}

#[test]
fn chapters_follow_the_rows_that_are_filled() {
    let rows = "######|#....#|#$$$$#|#@   #|#$$$ #|#... #|######";
    let mut titles = told(rows, "UdrUdrUdrUdlDulDulD");
    titles.retain(|line| line.starts_with("Fill"));
    assert_eq!(titles, ["Fill 4 goals in row 2", "Fill 3 goals in row 6"]);
}

#[test]
fn unfinished_moves_promise_nothing() {
    let told = told("#######|#@$.$.#|#     #|#######", "R");
    assert_eq!(told, ["Move boxes", "push it to D2"]);
}
