//! The processes that a child's commands have started. Only Linux tells of them.

#[cfg(not(target_os = "linux"))]
pub(super) use elsewhere::{holds_more_than, kill};
#[cfg(target_os = "linux")]
pub(super) use linux::{holds_more_than, kill};

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::HashMap;
    use std::fs;

    use rustix::process::{Pid, Signal, kill_process};

    use crate::memory::linux::bytes_in;

    /// A fork can slip in between a look at the processes and their kill, so it is tried again.
    const KILL_ROUNDS: usize = 8;

    /// Whether they hold more than `cap` bytes together, with each shared page counted once.
    pub(in crate::process) fn holds_more_than(leader: u32, cap: u64) -> bool {
        let total = |bytes: fn(Pid) -> Option<u64>| members(leader).filter_map(bytes).sum::<u64>();
        // The shares take a walk of the page tables, which would slow the command down.
        total(resident) > cap
            && total(|process| proportional(process).or_else(|| resident(process))) > cap
    }

    pub(in crate::process) fn kill(leader: u32) {
        for _ in 0..KILL_ROUNDS {
            if members(leader).filter(|&id| kill_process(id, Signal::KILL).is_ok()).count() == 0 {
                return;
            }
        }
    }

    /// Where a live process stands among the others.
    #[derive(Debug, PartialEq)]
    struct Place {
        parent: i32,
        session: i32,
    }

    /// The live processes in the leader's session or descended from it, apart from itself. One that
    /// has left the session is still a descendant, since the leader adopts orphans.
    fn members(leader: u32) -> impl Iterator<Item = Pid> {
        let leader = leader.cast_signed();
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
        let placed = |id| Some((id, place(&fs::read(format!("/proc/{id}/stat")).ok()?)?));
        let all = HashMap::<i32, Place>::from_iter(ids.filter_map(placed));
        let is_member = |id: &i32| {
            let ancestors = std::iter::successors(Some(*id), |id| Some(all.get(id)?.parent));
            *id != leader
                && (all[id].session == leader || ancestors.take(all.len()).any(|it| it == leader))
        };
        Vec::from_iter(all.keys().copied().filter(is_member).filter_map(Pid::from_raw)).into_iter()
    }

    /// Reads `id (name) state parent group session …`, unless the process is a zombie.
    fn place(stat: &[u8]) -> Option<Place> {
        // The name may hold any bytes, brackets and spaces among them.
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        let mut fields = str::from_utf8(after_name).ok()?.split_whitespace();
        let (state, parent, session) = (fields.next()?, fields.next()?, fields.nth(1)?);
        (state != "Z")
            .then_some(Place { parent: parent.parse().ok()?, session: session.parse().ok()? })
    }

    fn resident(process: Pid) -> Option<u64> {
        bytes_in(&format!("/proc/{}/status", process.as_raw_pid()), "VmRSS:")
    }

    fn proportional(process: Pid) -> Option<u64> {
        bytes_in(&format!("/proc/{}/smaps_rollup", process.as_raw_pid()), "Pss:")
    }

    #[cfg(test)]
    mod tests {
        use super::{Place, place, resident};

        #[test]
        fn finds_the_session_after_any_name() {
            assert_eq!(
                place(b"12 (a) Z 1 \xff) S 3 4 56 0 -1"),
                Some(Place { parent: 3, session: 56 })
            );
            assert_eq!(place(b"12 (sh) Z 3 4 56 0 -1"), None);
        }

        #[test]
        fn reads_resident_memory_in_bytes() {
            let held = std::hint::black_box(vec![1_u8; 8 << 20]);
            assert!(resident(rustix::process::getpid()).unwrap() > held.len() as u64 / 2);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub(in crate::process) fn holds_more_than(_leader: u32, _cap: u64) -> bool {
        false
    }

    pub(in crate::process) fn kill(_leader: u32) {}
}
