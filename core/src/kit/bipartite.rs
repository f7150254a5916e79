//! Whether each claimant can have a target of its own: bipartite matching over bit sets.
//!
//! Claimants take free targets greedily. One that finds none asks the owners of its targets to move,
//! and so on. If that fails, those asked outnumber the targets that they can reach.

use alloc::{vec, vec::Vec};

use super::bits;

/// A claimant that was asked to find another target.
#[derive(Clone, Copy, Debug)]
struct Request<C> {
    claimant: C,
    /// The target that it holds, and the request that wants it. The first request has neither.
    target: usize,
    asker: usize,
}

/// A matching that grows by one claimant at a time. The targets of each come as a bit set.
#[derive(Debug)]
pub(crate) struct Bipartite<C> {
    /// Valid for the targets that are `taken`.
    owners: Vec<C>,
    taken: Vec<u32>,
    asked: Vec<u32>,
    requests: Vec<Request<C>>,
}

impl<C: Copy> Bipartite<C> {
    pub(crate) fn new(targets: usize, nobody: C) -> Self {
        Self {
            owners: vec![nobody; targets],
            taken: vec![0; bits::words_for(targets)],
            asked: vec![0; bits::words_for(targets)],
            requests: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.taken.fill(0);
    }

    /// Gives `claimant` one of its `targets` that nobody holds, if there is one.
    #[inline]
    pub(crate) fn take_free(&mut self, claimant: C, targets: &[u32]) -> bool {
        let free = bits::first_outside(targets, &self.taken);
        free.inspect(|&target| {
            bits::insert(&mut self.taken, target);
            self.owners[target] = claimant;
        })
        .is_some()
    }

    /// Searches for a chain of owners that can each move on. Returns whether there is one, and how
    /// many owners were asked.
    pub(crate) fn make_room<T: AsRef<[u32]>>(
        &mut self,
        claimant: C,
        targets: impl Fn(C) -> T,
    ) -> (bool, usize) {
        self.asked.fill(0);
        self.requests.clear();
        let (target, mut asker) = (0, 0);
        self.requests.push(Request {
            claimant,
            target,
            asker,
        });
        while let Some(&own) = self.requests.get(asker) {
            let Some(target) = bits::first_outside(targets(own.claimant).as_ref(), &self.asked)
            else {
                asker += 1;
                continue;
            };
            bits::insert(&mut self.asked, target);
            let claimant = self.owners[target];
            let mut request = Request {
                claimant,
                target,
                asker,
            };
            if self.take_free(claimant, targets(claimant).as_ref()) {
                loop {
                    let next = self.requests[request.asker];
                    self.owners[request.target] = next.claimant;
                    if request.asker == 0 {
                        return (true, self.requests.len());
                    }
                    request = next;
                }
            }
            self.requests.push(request);
        }
        (false, self.requests.len() - 1)
    }

    /// After a failure to make room: the claimants that are too many, and their targets.
    pub(crate) fn crowd(
        &self,
    ) -> (
        impl ExactSizeIterator<Item = C>,
        impl Iterator<Item = usize>,
    ) {
        let claimants = self.requests.iter().map(|request| request.claimant);
        (claimants, bits::members(&self.asked))
    }
}
