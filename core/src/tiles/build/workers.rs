//! What the build takes from the system: threads and a figure for free memory.

/// A pool of threads, or just the calling one.
pub(super) struct Workers {
    #[cfg(feature = "std")]
    pool: Option<rayon::ThreadPool>,
}

impl Workers {
    #[cfg(feature = "std")]
    pub(super) fn new(threads: usize) -> Self {
        const MOST_THREADS: usize = 256;
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS));
        let pool = (threads != 1).then(|| builder.build().ok()).flatten();
        Self { pool }
    }

    #[cfg(not(feature = "std"))]
    pub(super) fn new(_threads: usize) -> Self {
        Self {}
    }

    /// Runs `work` on every item, and adds up the results.
    pub(super) fn sum<T: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(&mut T) -> usize + Send + Sync,
    ) -> usize {
        #[cfg(feature = "std")]
        if let Some(pool) = &self.pool {
            use rayon::prelude::*;
            return pool.install(|| items.par_iter_mut().map(work).sum());
        }
        items.iter_mut().map(work).sum()
    }
}

#[cfg(feature = "std")]
pub(super) fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let available = Some(system.available_memory()).filter(|&bytes| bytes > 0)?;
    let container = system.cgroup_limits();
    Some(container.map_or(available, |limits| available.min(limits.total_memory)))
}

#[cfg(not(feature = "std"))]
pub(super) fn available_memory() -> Option<u64> {
    None
}
