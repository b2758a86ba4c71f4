//! The processes that a child's commands have started. Only Linux tells of them.

#[cfg(not(target_os = "linux"))]
pub(super) use elsewhere::{holds_more_than, kill};
#[cfg(target_os = "linux")]
pub(super) use linux::{holds_more_than, kill};

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use rustix::process::{Pid, Signal, kill_process};

    use crate::memory::linux::bytes_in;

    /// A fork can slip in between a look at the processes and their kill, so it is tried again.
    const KILL_ROUNDS: usize = 8;

    /// Whether they hold more than `cap` bytes together, with each shared page counted once.
    pub fn holds_more_than(leader: u32, cap: u64) -> bool {
        let total = |bytes: fn(Pid) -> Option<u64>| members(leader).filter_map(bytes).sum::<u64>();
        // The shares take a walk of the page tables, which would slow the command down.
        total(resident) > cap
            && total(|process| proportional(process).or_else(|| resident(process))) > cap
    }

    pub fn kill(leader: u32) {
        for _ in 0..KILL_ROUNDS {
            if members(leader).filter(|&id| kill_process(id, Signal::KILL).is_ok()).count() == 0 {
                return;
            }
        }
    }

    /// The live processes in the leader's session, apart from itself.
    fn members(leader: u32) -> impl Iterator<Item = Pid> {
        let leader = leader.cast_signed();
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
        let session = |id| live_session(&fs::read(format!("/proc/{id}/stat")).ok()?);
        ids.filter(move |&id| id != leader && session(id) == Some(leader)).filter_map(Pid::from_raw)
    }

    /// The session in `id (name) state parent group session …`, unless the process is a zombie.
    fn live_session(stat: &[u8]) -> Option<i32> {
        // The name may hold any bytes, brackets and spaces among them.
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        let mut fields = str::from_utf8(after_name).ok()?.split_whitespace();
        let (state, session) = (fields.next()?, fields.nth(2)?);
        if state == "Z" { None } else { session.parse().ok() }
    }

    fn resident(process: Pid) -> Option<u64> {
        bytes_in(&format!("/proc/{}/status", process.as_raw_pid()), "VmRSS:")
    }

    fn proportional(process: Pid) -> Option<u64> {
        bytes_in(&format!("/proc/{}/smaps_rollup", process.as_raw_pid()), "Pss:")
    }

    #[cfg(test)]
    mod tests {
        use super::{live_session, resident};

        #[test]
        fn finds_the_session_after_any_name() {
            assert_eq!(live_session(b"12 (a) Z 1 \xff) S 3 4 56 0 -1"), Some(56));
            assert_eq!(live_session(b"12 (sh) Z 3 4 56 0 -1"), None);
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
    pub fn holds_more_than(_leader: u32, _cap: u64) -> bool {
        false
    }

    pub fn kill(_leader: u32) {}
}
