use alloc::{collections::BTreeSet, vec};

use sokoscope_core::level::{Cell, Direction, Level, Position};
use sokoscope_core::solve::{BoxHeuristic, Goal};
use sokoscope_core::watch::Panel;

use super::*;
use crate::testing::{Oracle, can_settle};
use crate::{Measure, Study};

fn homework(topics: &[Topic], each: usize, is_hard: bool) -> Homework {
    Homework {
        title: "Week 3".into(),
        topics: topics.into(),
        each,
        is_hard,
        set: "0a1b2c3d".into(),
    }
}

fn read(parameters: &Parameters) -> Result<HandIn, &'static str> {
    HandIn::read(&|name| Some(&parameters.iter().find(|it| it.0 == name)?.1))
}

/// Breadth-first search as the question words it: expanded, duplicated and generated.
fn counts_by_hand(level: &Level) -> [usize; 3] {
    let (mut queue, mut duplicated) = (vec![level.start().clone()], 0);
    let is_cornered = |cell: Cell| {
        let [left, right, up, down] = Direction::ALL.map(|way| level.is_wall(cell.step(way)));
        (left || right) && (up || down) && !level.is_goal(cell)
    };
    let mut head = 0;
    while !level.is_solved(&queue[head]) {
        for way in "lrud".chars().filter_map(Direction::from_letter) {
            let mut next = queue[head].clone();
            if level.play(&mut next, way).is_some() && !next.boxes().any(is_cornered) {
                match queue.contains(&next) {
                    true => duplicated += 1,
                    false => queue.push(next),
                }
            }
        }
        head += 1;
    }
    [head + 1, duplicated, 4 * head]
}

/// Checks the `nth` question on a topic by search without pruning, or against the solver's own code.
fn check(question: &Question, nth: usize) {
    let level = Level::from_rows(question.xsb.split('\n')).unwrap();
    let (start, right) = (level.start(), question.right as usize);
    let fewest = || Oracle::new(&level).best(Goal::Pushes).map(|cost| cost.0);
    let measured =
        |measure: Measure| measure.of(&level, &Study::new(&level, None).unwrap()) as usize;
    let is_ticked = |place: usize| right >> place & 1 == 1;
    let places = |answer| question.ticked(answer).map(|choice| choice.place.unwrap());
    match question.topic {
        Topic::Dead => {
            let truth = fewest().map_or("Dead", |_| "Alive");
            assert_eq!(question.tell(question.right), truth);
        }
        Topic::Guilty => {
            for answer in 0..1 << start.boxes().len() {
                let boxes = Vec::from_iter(places(answer).map(|place| place.0));
                let is_dead = !can_settle(&level, start.player(), &boxes);
                assert_eq!(is_dead, answer & question.right == question.right);
            }
        }
        Topic::SafePush => {
            assert_eq!(right.count_ones(), 1);
            for (place, (from, way)) in places(u32::MAX).enumerate() {
                let moved = |cell| {
                    if cell == from {
                        from.step(way.unwrap())
                    } else {
                        cell
                    }
                };
                let boxes = Vec::from_iter(start.boxes().map(moved));
                assert_eq!(can_settle(&level, from, &boxes), is_ticked(place));
            }
        }
        Topic::DeadSquares => assert_eq!(right, measured(Measure::DeadSquares)),
        Topic::Pushes => assert_eq!(Some(right), fewest()),
        Topic::Nodes => assert_eq!(right, counts_by_hand(&level)[nth % 3]),
        Topic::Bound => assert_eq!(right, measured(Measure::Bound)),
        Topic::Admissible => {
            let (pushes, mut panel) = (fewest().unwrap(), Panel::new(&level, 1 << 20).unwrap());
            let guesses = panel.guesses(&Position::clone(start));
            let [nearest, in_order] = [BoxHeuristic::Manhattan, BoxHeuristic::InOrder]
                .map(|heuristic| guesses[heuristic as usize] as usize);
            assert!(question.ask.contains(&format!("takes {pushes} pushes")));
            let too_high = [nearest, in_order, 2 * nearest].map(|guess| guess > pushes);
            assert_eq!([0, 2, 4].map(is_ticked), too_high);
            assert!(!is_ticked(0) && (1..4).contains(&right.count_ones()));
        }
    }
}

#[test]
fn every_answer_is_true_and_a_link_s_questions_never_change() {
    let mut promised = String::new();
    for (name, is_hard) in [("Ann Lee", false), ("Bo", false), ("Zoë 王", true)] {
        let homework = homework(&Topic::ALL, 3, is_hard);
        promised += &homework.id();
        for (index, question) in homework.questions(name).enumerate() {
            std::println!("{}\n{}", question.ask, question.xsb);
            check(&question, index % homework.each);
            let places = Vec::from_iter(question.choices.iter().map(|choice| {
                let place = choice
                    .place
                    .map(|(cell, way)| (cell.row, cell.column, way.map(Direction::letter)));
                format!("{place:?}")
            }));
            promised += &format!("{} {} {}", question.xsb, places.concat(), question.right);
        }
    }
    assert_eq!(
        checksum(promised.as_bytes()),
        14_880_354_607_151_224_577,
        "homework that is out would be marked wrongly"
    );
}

#[test]
fn each_name_and_set_has_other_boards_but_case_and_spacing_do_not_count() {
    let ours = homework(&Topic::ALL, 2, false);
    let next_year = Homework {
        set: "ffffffff".into(),
        ..ours.clone()
    };
    let boards =
        |homework: &Homework, name| Vec::from_iter(homework.questions(name).map(|it| it.xsb));
    assert_eq!(boards(&ours, "Zoë Lee"), boards(&ours, " ZOË\u{a0} lee\n"));
    let all = [
        boards(&ours, "Ann"),
        boards(&ours, "Anna"),
        boards(&next_year, "Ann"),
    ]
    .concat();
    assert_eq!(BTreeSet::from_iter(all).len(), 3 * ours.size());
}

#[test]
fn a_hand_in_reads_back_and_no_damage_goes_unseen() {
    let hand_in = HandIn {
        homework: homework(&[Topic::Nodes, Topic::Dead], 2, true),
        name: "Ann Lee".into(),
        answers: vec![Some(12), None, Some(0), Some(2)],
    };
    let parameters = hand_in.parameters();
    let link = Vec::from_iter(
        parameters
            .iter()
            .map(|(name, value)| format!("{name}={value}")),
    );
    assert_eq!(
        link.join("&"),
        "title=Week 3&topics=nodes_dead&each=2&hard=1&set=0a1b2c3d&name=Ann Lee&answers=12_-_0_2&check=03705b89f9e26434"
    );
    assert_eq!(read(&parameters), Ok(hand_in.clone()));

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut damaged = parameters.clone();
        let value = &mut damaged[random.usize(..parameters.len())].1;
        let at = random.usize(..value.len());
        value.replace_range(
            at..=at,
            ["", "9", "_", "-", "é", " ", "99999999999"][random.usize(..7)],
        );
        assert!(read(&damaged).ok().is_none_or(|read| read == hand_in));
    }
}

/// Marks hand-ins to two questions. `Some(true)` stands for the right answer.
fn marks(class: &[(&str, [Option<bool>; 2])]) -> Marks {
    let homework = homework(&[Topic::Dead, Topic::Bound], 1, false);
    let hand_ins = Vec::from_iter(class.iter().map(|&(name, answers)| {
        HandIn {
            homework: homework.clone(),
            name: name.into(),
            answers: (homework.questions(name).zip(answers))
                .map(|(question, is_right)| Some(question.right ^ if is_right? { 0 } else { 3 }))
                .collect(),
        }
    }));
    let mut gradebook = Gradebook::new(homework);
    assert!(gradebook.marks(&hand_ins).waiting > 0);
    while gradebook.step(&hand_ins) {}
    gradebook.marks(&hand_ins)
}

#[test]
fn a_later_hand_in_replaces_its_start_and_a_rival_is_noted() {
    let (right, wrong) = (Some(true), Some(false));
    let marks = marks(&[
        ("Ann", [wrong, None]),
        ("ann", [wrong, right]),
        ("Ann", [None, right]),
        ("Bo", [right, right]),
        ("Bo", [wrong, None]),
    ]);
    assert_eq!(
        marks.csv,
        "\u{feff}Name,Mark,Out of,Dead or alive,Lower bounds,Q1,Q2,Note\r\n\
         \"ann\",1,2,0,1,0,1,\"\"\r\n\
         \"Bo\",2,2,1,1,1,1,\"Another hand-in has this name and other answers.\"\r\n\
         \"Bo\",0,2,0,0,0,,\"Another hand-in has this name and other answers. 1 not answered.\"\r\n"
    );
    assert_eq!(marks.key_csv.lines().count(), 1 + 3 * 2);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    for (name, field) in [
        ("=1+1", "\"'=1+1\""),
        ("@x", "\"'@x\""),
        ("007", "\"'007\""),
        ("3-4", "\"'3-4\""),
        ("1e5", "\"'1e5\""),
        ("123456789012", "\"'123456789012\""),
        ("20271234", "\"20271234\""),
        ("Lee, \"Ann\"", "\"Lee, \"\"Ann\"\"\""),
    ] {
        let marks = marks(&[(name, [None; 2])]);
        for csv in [marks.csv, marks.key_csv] {
            assert!(csv.contains(&format!("\r\n{field},")), "{csv}");
        }
    }
}
