//! The tiles of the games whose pictures the user has corrected.

use std::rc::Rc;

use super::Store;
use super::records::Kind;

/// Each is tried on every picture, so the oldest give way.
const MAX_SKINS: usize = 12;

impl Store {
    /// The id and the text of each skin, the newest first.
    pub fn skins(&self) -> Vec<(String, Rc<str>)> {
        let skins = self.list(Kind::Skin.prefix()).into_iter();
        skins.rev().take(MAX_SKINS).collect()
    }

    pub fn keep_skin<'a>(&self, skin: &str, replaced: impl Iterator<Item = &'a str>) {
        let id = format!("{:013}-{}", self.now(), self.shared.visit);
        let gone = replaced.map(|id| (Kind::Skin.key(id), None));
        self.write(
            gone.chain([(Kind::Skin.key(&id), Some(skin.into()))])
                .collect(),
        );
        let mut oldest = self.deletions(Kind::Skin.prefix());
        oldest.truncate(oldest.len().saturating_sub(MAX_SKINS));
        self.write(oldest);
    }

    pub fn forget_skins(&self) {
        self.write(self.deletions(Kind::Skin.prefix()));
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
