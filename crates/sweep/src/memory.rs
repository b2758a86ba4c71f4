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
pub(crate) mod linux {
    use std::fs;
    use std::path::Path;

    use rustix::process::{Resource, getrlimit};

    pub(crate) fn free() -> Option<u64> {
        let available = bytes_in("/proc/meminfo", "MemAvailable:");
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let in_groups = groups.lines().filter_map(left_in_control_group);
        in_groups.chain(available).chain(left_in_address_space()).min()
    }

    /// The amount on a line such as `Pss:  120 kB` of a file in `/proc`.
    pub(crate) fn bytes_in(path: &str, key: &str) -> Option<u64> {
        let file = fs::read(path).ok()?;
        // A process's name is in some of these files, and need not be UTF-8.
        let text = String::from_utf8_lossy(&file);
        let amount = text.lines().find_map(|line| line.strip_prefix(key))?;
        Some(amount.strip_suffix("kB")?.trim().parse::<u64>().ok()? * 1024)
    }

    fn left_in_address_space() -> Option<u64> {
        let used = |key| bytes_in("/proc/self/status", key);
        let left =
            |resource, used: Option<u64>| Some(getrlimit(resource).current?.saturating_sub(used?));
        let data = used("VmData:").zip(used("VmStk:")).map(|(data, stack)| data + stack);
        let both = [left(Resource::As, used("VmSize:")), left(Resource::Data, data)];
        both.into_iter().flatten().min()
    }

    /// The least room in the group and its ancestors, in either version of control groups.
    /// `line` has the form `hierarchy:controllers:path`.
    fn left_in_control_group(line: &str) -> Option<u64> {
        let (hierarchy, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        let (root, limit, usage, cache) = match (hierarchy, controllers) {
            ("0", _) => ("", "max", "current", "inactive_file"),
            (_, "memory") => ("/memory", "limit_in_bytes", "usage_in_bytes", "total_inactive_file"),
            _ => return None,
        };
        let room_in = |group: &Path| {
            let read = |file: &str, key: &str| {
                let path = format!("/sys/fs/cgroup{root}{}/memory.{file}", group.display());
                let text = fs::read_to_string(path).ok()?;
                text.lines().find_map(|line| line.strip_prefix(key)?.trim().parse::<u64>().ok())
            };
            // The first version writes "no limit" as a huge number. Its statistics are slow to read.
            let limit = read(limit, "").filter(|&limit| limit < 1 << 62)?;
            let [used, cached] = [read(usage, ""), read("stat", cache)].map(|it| it.unwrap_or(0));
            Some(limit.saturating_sub(used.saturating_sub(cached)))
        };
        Path::new(group).ancestors().filter_map(room_in).min()
    }
}
