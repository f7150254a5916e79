//! The tiles of the games whose pictures the user has corrected, and the legends of the texts whose
//! symbols they have confirmed.

use std::rc::Rc;

use super::Store;
use super::records::Kind;

/// Of each kind. Each is tried on every picture or text, so the oldest give way.
const MAX_SKINS: usize = 12;

impl Store {
    /// The id and the text of each skin, the newest first.
    pub fn skins(&self) -> Vec<(String, Rc<str>)> {
        self.newest(Kind::Skin)
    }

    /// The same of each legend.
    pub fn legends(&self) -> Vec<(String, Rc<str>)> {
        self.newest(Kind::Legend)
    }

    fn newest(&self, kind: Kind) -> Vec<(String, Rc<str>)> {
        let all = self.list(kind.prefix()).into_iter();
        all.rev().take(MAX_SKINS).collect()
    }

    pub fn keep_skin<'a>(&self, skin: &str, mut replaced: impl Iterator<Item = &'a str>) {
        self.keep_newest(Kind::Skin, skin, &mut replaced);
    }

    pub fn keep_legend(&self, legend: &str) {
        let legends = self.legends();
        let same = legends.iter().filter(|(_, old)| **old == *legend);
        if !legend.is_empty() {
            self.keep_newest(Kind::Legend, legend, &mut same.map(|(id, _)| id.as_str()));
        }
    }

    fn keep_newest(&self, kind: Kind, text: &str, replaced: &mut dyn Iterator<Item = &str>) {
        let id = format!("{:013}-{}", self.now(), self.shared.visit);
        let gone = replaced.map(|id| (kind.key(id), None));
        self.write(gone.chain([(kind.key(&id), Some(text.into()))]).collect());
        let mut oldest = self.deletions(kind.prefix());
        oldest.truncate(oldest.len().saturating_sub(MAX_SKINS));
        self.write(oldest);
    }

    pub fn forget_skins(&self) {
        self.write(self.deletions(Kind::Skin.prefix()));
    }

    pub fn forget_legends(&self) {
        self.write(self.deletions(Kind::Legend.prefix()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Disk;

    #[test]
    fn the_newest_skins_are_kept() {
        let mut disk = Disk::default();
        for visit in 10..30 {
            let store = disk.open(&visit.to_string());
            store.keep_skin(&visit.to_string(), [].into_iter());
            disk.save(&store);
        }
        let store = disk.open("30");
        let newest = store.skins().remove(0).0;
        store.keep_skin("again", [newest.as_str()].into_iter());
        let texts: Vec<_> = store
            .skins()
            .into_iter()
            .map(|(_, text)| text.to_string())
            .collect();
        assert_eq!(
            (&*texts[0], &*texts[1], &*texts[MAX_SKINS - 1]),
            ("again", "28", "18")
        );
        assert_eq!(store.list("skin/").len(), MAX_SKINS);
    }
}
