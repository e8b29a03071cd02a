//! Starts threads on different cores.
//!
//! Linux often starts a new thread on its parent's core, and moves it only after some milliseconds.
//! That does not matter in a long job, but a solver's turn in a race lasts only 8 ms.

#[cfg(target_os = "linux")]
use {
    rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity},
    std::sync::Mutex,
};

/// The cores that the threads of one turn have taken so far.
#[derive(Default)]
pub(crate) struct Placement {
    #[cfg(target_os = "linux")]
    taken: Mutex<Vec<usize>>,
}

impl Placement {
    /// Moves the calling thread to a free core if another thread has taken its own. It is not pinned there.
    pub(crate) fn take_a_core(&self) {
        #[cfg(target_os = "linux")]
        {
            let mut taken = crate::lock::lock(&self.taken);
            if taken.contains(&sched_getcpu())
                && let Ok(allowed) = sched_getaffinity(None)
            {
                let mut free = allowed;
                taken
                    .iter()
                    .filter(|&&core| core < CpuSet::MAX_CPU)
                    .for_each(|&core| free.unset(core));
                // The system refuses an empty set, and the thread then stays where it is.
                let _ = sched_setaffinity(None, &free);
                let _ = sched_setaffinity(None, &allowed);
            }
            taken.push(sched_getcpu());
        }
    }
}
