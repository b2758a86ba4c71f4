//! The processes that a child's commands have started. Only Linux tells of them.

#[cfg(not(target_os = "linux"))]
pub(super) use elsewhere::{holds_more_than, kill};
#[cfg(target_os = "linux")]
pub(super) use linux::{holds_more_than, kill};

#[cfg(target_os = "linux")]
mod linux {
    use procfs::process::{Process, all_processes};
    use rustix::process::{Pid, Signal, kill_process};

    /// A fork can slip in between a look at the processes and their kill, so it is tried again.
    const KILL_ROUNDS: usize = 8;

    /// Whether they hold more than `cap` bytes together, with each shared page counted once.
    pub fn holds_more_than(leader: u32, cap: u64) -> bool {
        let total = |bytes: fn(&Process) -> Option<u64>| {
            members(leader).filter_map(|process| bytes(&process)).sum::<u64>()
        };
        // The shares take a walk of the page tables, which would slow the command down.
        total(resident) > cap
            && total(|process| proportional(process).or_else(|| resident(process))) > cap
    }

    pub fn kill(leader: u32) {
        for _ in 0..KILL_ROUNDS {
            let ids = members(leader).filter_map(|process| Pid::from_raw(process.pid));
            if ids.filter(|&id| kill_process(id, Signal::KILL).is_ok()).count() == 0 {
                return;
            }
        }
    }

    /// The live processes in the leader's session, apart from itself.
    fn members(leader: u32) -> impl Iterator<Item = Process> {
        let leader = leader.cast_signed();
        all_processes().into_iter().flatten().flatten().filter(move |process| {
            process.pid != leader
                && process.stat().is_ok_and(|stat| stat.session == leader && stat.state != 'Z')
        })
    }

    fn resident(process: &Process) -> Option<u64> {
        Some(process.statm().ok()?.resident * procfs::page_size())
    }

    fn proportional(process: &Process) -> Option<u64> {
        let rollup = process.smaps_rollup().ok()?.memory_map_rollup;
        rollup.iter().next()?.extension.map.get("Pss").copied()
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub fn holds_more_than(_leader: u32, _cap: u64) -> bool {
        false
    }

    pub fn kill(_leader: u32) {}
}
