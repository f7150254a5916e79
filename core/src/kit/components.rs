//! Strongly connected components, by Tarjan's algorithm without recursion.

use alloc::{vec, vec::Vec};

/// Stands for no node, and for no component.
pub(crate) const NONE: u32 = u32::MAX;

/// The components of a directed graph, numbered so that no edge leads to a higher one.
#[derive(Debug)]
pub(crate) struct Components {
    /// The component of each node, or [`NONE`] if no root leads to it.
    pub(crate) of: Vec<u32>,
    /// The nodes that have a component, by rising component.
    pub(crate) order: Vec<u32>,
    pub(crate) count: usize,
}

impl Components {
    /// Explores a graph of `len` nodes from `roots`. `successors` pads its answer with [`NONE`].
    pub(crate) fn find<const DEGREE: usize>(
        len: usize,
        roots: impl IntoIterator<Item = u32>,
        successors: impl Fn(u32) -> [u32; DEGREE],
    ) -> Self {
        let mut found = Self {
            of: vec![NONE; len],
            order: Vec::new(),
            count: 0,
        };
        // For a node on `open`: its place there, and the lowest place that it is known to reach.
        let mut low = vec![NONE; len];
        let mut open = Vec::new();
        let mut path: Vec<(u32, usize, [u32; DEGREE])> = Vec::new();
        for root in roots {
            let mut entering = Some(root).filter(|&root| low[root as usize] == NONE);
            loop {
                if let Some(node) = entering.take() {
                    low[node as usize] = open.len() as u32;
                    path.push((node, open.len(), successors(node)));
                    open.push(node);
                }
                let Some(&(node, place, next)) = path.last() else {
                    break;
                };
                let next = next.into_iter().filter(|&next| next != NONE);
                entering = next.clone().find(|&next| low[next as usize] == NONE);
                if entering.is_some() {
                    continue;
                }
                path.pop();
                for next in next.filter(|&next| found.of[next as usize] == NONE) {
                    low[node as usize] = low[node as usize].min(low[next as usize]);
                }
                if low[node as usize] as usize == place {
                    for member in open.drain(place..) {
                        found.of[member as usize] = found.count as u32;
                        found.order.push(member);
                    }
                    found.count += 1;
                }
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_share_a_component_exactly_when_they_reach_each_other() {
        const LEN: usize = 12;
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut edge = || {
                Some(rng.u32(0..18))
                    .filter(|&node| node < LEN as u32)
                    .unwrap_or(NONE)
            };
            let graph: [[u32; 2]; LEN] = core::array::from_fn(|_| [edge(), edge()]);
            let mut reach: [u32; LEN] = core::array::from_fn(|node| 1 << node);
            for node in (0..LEN).cycle().take(LEN * LEN) {
                for next in graph[node].into_iter().filter(|&next| next != NONE) {
                    reach[node] |= reach[next as usize];
                }
            }
            let of = Components::find(LEN, 0..LEN as u32, |node| graph[node as usize]).of;
            for (a, b) in (0..LEN * LEN).map(|pair| (pair / LEN, pair % LEN)) {
                assert_eq!(of[a] == of[b], reach[a] == reach[b]);
                assert!(reach[a] >> b & 1 == 0 || of[b] <= of[a]);
            }
        }
    }
}
