//! How much memory a job may take.

/// Assumed to be free where the system does not say.
const UNKNOWN: u64 = 4 << 30;

/// Most of the memory that is free now, within any container or `ulimit` limit.
/// Outside Linux, where that is not known, 4 GiB are assumed free.
pub fn default_memory_limit() -> u64 {
    #[cfg(target_os = "linux")]
    let free = linux::free();
    #[cfg(not(target_os = "linux"))]
    let free: Option<u64> = None;
    free.unwrap_or(UNKNOWN) / 5 * 4
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;

    use procfs::process::{Limit, LimitValue, Process};
    use procfs::{Current, Meminfo, ProcessCGroup};

    pub fn free() -> Option<u64> {
        let process = Process::myself().ok()?;
        let available = Meminfo::current().ok().and_then(|memory| memory.mem_available);
        let groups = process.cgroups().into_iter().flatten();
        let in_groups = groups.filter_map(|group| left_in_control_group(&group));
        in_groups.chain(available).chain(left_in_address_space(&process)).min()
    }

    fn left_in_address_space(process: &Process) -> Option<u64> {
        let (limits, used) = (process.limits().ok()?, process.statm().ok()?);
        let left = |(limit, pages): (Limit, u64)| match limit.soft_limit {
            LimitValue::Value(bytes) => Some(bytes.saturating_sub(pages * procfs::page_size())),
            LimitValue::Unlimited => None,
        };
        let both = [(limits.max_address_space, used.size), (limits.max_data_size, used.data)];
        both.into_iter().filter_map(left).min()
    }

    /// The least room in the group and its ancestors, in either version of control groups.
    fn left_in_control_group(group: &ProcessCGroup) -> Option<u64> {
        let (root, limit, usage, cache) = match group.hierarchy {
            0 => ("", "max", "current", "inactive_file"),
            _ if group.controllers == ["memory"] => {
                ("/memory", "limit_in_bytes", "usage_in_bytes", "total_inactive_file")
            }
            _ => return None,
        };
        let room_in = |group: &Path| {
            let read = |file: &str, key: &str| {
                let path = format!("/sys/fs/cgroup{root}{}/memory.{file}", group.display());
                let text = std::fs::read_to_string(path).ok()?;
                text.lines().find_map(|line| line.strip_prefix(key)?.trim().parse::<u64>().ok())
            };
            // The first version writes "no limit" as a huge number. Its statistics are slow to read.
            let limit = read(limit, "").filter(|&limit| limit < 1 << 62)?;
            let [used, cached] = [read(usage, ""), read("stat", cache)].map(|it| it.unwrap_or(0));
            Some(limit.saturating_sub(used.saturating_sub(cached)))
        };
        Path::new(&group.pathname).ancestors().filter_map(room_in).min()
    }
}
