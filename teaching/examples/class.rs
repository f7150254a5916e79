//! Times the marking of a large class, and prints its hand-ins, to drop on the page.
//!
//! `cargo run --package sokoscope-teaching --example class [-- hard] > hand-ins.txt`

use std::time::Instant;

use sokoscope_teaching::homework::{Gradebook, HandIn, Homework, Topic};

const STUDENTS: u32 = 200;

fn main() {
    let homework = Homework {
        title: "Benchmark".into(),
        topics: Topic::ALL.into(),
        each: 2,
        is_hard: std::env::args().any(|argument| argument == "hard"),
        set: "00000000".into(),
    };
    let hand_ins = Vec::from_iter((0..STUDENTS).map(|number| HandIn {
        name: format!("Student-{number:03}"),
        answers: vec![Some(1 + number % 8); homework.size()],
        homework: homework.clone(),
    }));
    for hand_in in &hand_ins {
        let pairs = hand_in
            .parameters()
            .into_iter()
            .map(|(name, value)| format!("{name}={value}"));
        println!("#/learn/marks?{}", Vec::from_iter(pairs).join("&"));
    }
    let (start, mut gradebook) = (Instant::now(), Gradebook::new(homework));
    while gradebook.step(&hand_ins) {}
    let rows = gradebook.marks(&hand_ins).rows.len();
    eprintln!("Marked {rows} hand-ins in {:.2?}.", start.elapsed());
}
