//! Tours, with the workers' part played on the spot.

use std::rc::Rc;

use sokoscope_core::deadlock::Detector;
use sokoscope_core::inquest::Inquest;
use sokoscope_core::level::{Cell, Direction, Level};
use sokoscope_core::solve::Options;
use sokoscope_worker::jobs::prove::Proved;

use super::tour::{Moment, Tour, TourAction};
use super::words::{length, message};

const DOORS: &str = "########|#*    .#|# .@.$ #|##$#$###|#     ##|########";
/// Boxes that can be pushed to and fro.
const ROOMY: &str = "#######|#  @  #|# .$. #|##$# ##|#     #|#*#####|###";
/// Three boxes with a proof of two hundred steps.
const LONG: &str =
    "#########|# .@### #|##    $ #|# .#    #|# #     #|#  $$##.#|#     # #|#########";

fn tour(rows: &str, is_exercise: bool) -> Tour {
    let level = Level::from_rows(rows.split('|')).unwrap();
    let mut inquest = Inquest::new(&level, Options::default());
    inquest.step(u64::MAX);
    let Proved::Dead(told) = inquest.finish().into() else {
        panic!("{rows} is not dead");
    };
    Tour::new(Rc::new(level), told, is_exercise)
}

fn take(tour: &mut Tour, action: TourAction) -> String {
    tour.take(action);
    while let Some(question) = tour.question() {
        let replied = Rc::new(question.answer());
        tour.take(TourAction::Hear(question.position, replied));
    }
    let (_, headline, rest) = message(tour);
    format!("{headline} {rest}")
}

#[test]
fn a_push_is_answered_by_the_names_on_the_board() {
    let mut tour = tour(DOORS, false);
    assert_eq!(tour.here().faded, [Cell::new(1, 1), Cell::new(2, 5)]);
    take(&mut tour, TourAction::Move(Direction::Left));
    let said = take(&mut tour, TourAction::Move(Direction::Down));
    assert!(said.starts_with("C4 down fails.") && said.contains("box at C5"));
    assert!(tour.is_settled(0) && !tour.is_done());
}

#[test]
fn an_exercise_tells_a_rule_that_fails_from_one_that_comes_later() {
    let mut tour = tour(DOORS, true);
    for push in tour.here().pushes.clone() {
        take(&mut tour, TourAction::Push(push));
        assert!(take(&mut tour, TourAction::Name(Detector::Corner)).contains("does not fit"));
        assert!(take(&mut tour, TourAction::Name(Detector::Matching)).contains("fits too"));
        assert!(!tour.is_done());
        take(&mut tour, TourAction::Name(Detector::DeadSquare));
    }
    assert!(tour.is_done());
}

#[test]
fn watching_takes_no_longer_than_was_said() {
    for rows in [DOORS, ROOMY, LONG] {
        let mut tour = tour(rows, false);
        let mut watched = 0;
        while !tour.is_done() || !tour.is_choosing() {
            watched += tour.pause_ms(true).unwrap();
            take(&mut tour, TourAction::Tick);
        }
        let seconds = tour.told.account.seconds();
        assert!(
            (watched / 1000..=watched / 1000 + 5).contains(&seconds),
            "{watched}"
        );
        assert!(length(&tour.told).contains(&format!("{seconds} s to watch")));
    }
}

#[test]
fn a_long_proof_ends_when_each_first_push_is_accepted() {
    let mut tour = tour(LONG, false);
    for push in tour.here().pushes.clone() {
        assert!(!tour.is_refuted(&tour.path[0]));
        let said = take(&mut tour, TourAction::Push(push));
        assert!(
            said.contains("fails.") || said.starts_with("Still dead"),
            "{said}"
        );
        take(&mut tour, TourAction::Accept);
    }
    assert!(take(&mut tour, TourAction::Back).starts_with("There is no escape."));
}

#[test]
fn pushes_that_outrun_their_answers_are_kept() {
    let mut tour = tour(LONG, false);
    for _ in 0..2 {
        tour.take(TourAction::Push(tour.here().pushes[0]));
    }
    let stale = Rc::new(tour.question().unwrap().answer());
    tour.take(TourAction::Hear(tour.path[1].position.clone(), stale));
    assert!(tour.path.len() == 3 && tour.question().is_some());
}

#[test]
fn however_the_reader_wanders_an_exercise_ends_with_every_push_refuted() {
    for seed in 0..10 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tour = tour(ROOMY, true);
        while !tour.is_done() {
            let action = match (&tour.moment, random.usize(..4)) {
                (Moment::Asked(..), 1..) => TourAction::Name(Detector::ALL[random.usize(..5)]),
                (_, 0) => TourAction::Back,
                (_, 1) => TourAction::Move(Direction::ALL[random.usize(..4)]),
                _ => TourAction::Push(*random.choice(&tour.here().pushes).unwrap()),
            };
            take(&mut tour, action);
        }
        assert!(tour.is_refuted(&tour.path[0]));
    }
}
