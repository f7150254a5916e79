//! Homework: what a lecturer has set and been handed, and what a student has answered.
//!
//! No answer is ever written over. Each has a key of its own that ends in its time, and the
//! earliest counts, so tabs and backups cannot disagree about which came first.

use std::rc::Rc;

use super::Store;
use super::records::{Kind, fingerprint, latest_first};

fn key(parts: &[&str]) -> String {
    Kind::Homework.key(&parts.join("/"))
}

fn answers_to(id: &str, student: &str, question: usize) -> String {
    key(&[
        "answer",
        id,
        &fingerprint(student),
        &question.to_string(),
        "",
    ])
}

impl Store {
    /// The texts of the records under `prefix` whose values are a time and a text.
    fn latest_texts(&self, prefix: &str) -> impl Iterator<Item = String> + use<> {
        let timed = self.list(prefix).into_iter().filter_map(|(_, value)| {
            let (time, text) = value.split_once(' ')?;
            Some((time.parse().ok()?, text.to_owned()))
        });
        latest_first(timed)
    }

    /// The link of each homework that was set or marked here, the latest first.
    pub fn homework_links(&self) -> impl Iterator<Item = String> {
        self.latest_texts(&key(&["set", ""]))
    }

    pub fn has_homework(&self, id: &str) -> bool {
        self.get(&key(&["set", id])).is_some()
    }

    pub fn keep_homework(&self, id: &str, link: &str) {
        if !self.has_homework(id) {
            self.set(key(&["set", id]), &format!("{} {link}", self.now()));
        }
    }

    /// Forgets it and its hand-ins, but not the answers that were given here.
    pub fn remove_homework(&self, id: &str) {
        let mut changes = self.deletions(&key(&["hand-in", id, ""]));
        changes.push((key(&["set", id]), None));
        self.write(changes);
    }

    /// The place and the link of each hand-in, in the order of their places.
    pub fn hand_ins(&self, id: &str) -> Vec<(String, Rc<str>)> {
        self.list(&key(&["hand-in", id, ""]))
    }

    /// Returns whether it is new.
    pub fn keep_hand_in(&self, id: &str, place: &str, link: &str) -> bool {
        let key = key(&["hand-in", id, place]);
        let is_new = self.get(&key).is_none();
        self.set(key, link);
        is_new
    }

    pub fn remove_hand_in(&self, id: &str, place: &str) {
        self.write(vec![(key(&["hand-in", id, place]), None)]);
    }

    /// The name under which this homework was last begun here.
    pub fn student_name(&self, id: &str) -> Option<String> {
        self.latest_texts(&key(&["student", id, ""])).next()
    }

    pub fn begin_homework(&self, id: &str, student: &str, name: &str) {
        let value = format!("{} {name}", self.now());
        self.set(key(&["student", id, &fingerprint(student)]), &value);
    }

    pub fn first_answer(&self, id: &str, student: &str, question: usize) -> Option<u32> {
        let answers = self.list(&answers_to(id, student, question));
        answers.iter().find_map(|(_, answer)| answer.parse().ok())
    }

    /// Does nothing if the question has an answer.
    pub fn give_answer(&self, id: &str, student: &str, question: usize, answer: u32) {
        if self.first_answer(id, student, question).is_none() {
            let (prefix, visit) = (answers_to(id, student, question), &self.shared.visit);
            self.set(
                format!("{prefix}{:013}-{visit}", self.now()),
                &answer.to_string(),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::store::Disk;

    #[test]
    fn the_first_answer_counts_whichever_tab_saves_last() {
        let mut disk = Disk::default();
        let (early, late) = (disk.open("a"), disk.open("b"));
        early.give_answer("h", "ann", 1, 7);
        early.give_answer("h", "ann", 1, 8);
        late.give_answer("h", "ann", 1, 9);
        late.give_answer("h", "ann", 10, 3);
        disk.save(&early);
        disk.save(&late);
        let store = disk.open("c");
        store.remove_homework("h");
        let asked = [("ann", 1), ("ann", 10), ("ann", 0), ("bo", 1)];
        assert_eq!(
            asked.map(|(student, question)| store.first_answer("h", student, question)),
            [Some(7), Some(3), None, None]
        );
    }

    #[test]
    fn a_backup_brings_back_everything_and_an_earlier_answer_with_it() {
        let mut disk = Disk::default();
        let store = disk.open("a");
        store.keep_homework("h", "#link");
        assert!(
            store.keep_hand_in("h", "ann/1", "#ann") && !store.keep_hand_in("h", "ann/1", "#ann")
        );
        store.begin_homework("h", "ann", "Ann");
        store.give_answer("h", "ann", 0, 1);
        disk.save(&store);

        let other = Disk::default().open("b");
        other.give_answer("h", "ann", 0, 2);
        assert_eq!(other.absorb(&disk.records), 0);
        assert_eq!(other.first_answer("h", "ann", 0), Some(1));
        assert_eq!(other.student_name("h").as_deref(), Some("Ann"));
        assert_eq!(Vec::from_iter(other.homework_links()), ["#link"]);
        assert_eq!(other.hand_ins("h"), store.hand_ins("h"));
    }
}
