//! The size of the solver's table when the operator names none.

use std::{fs, path::Path};

/// A larger table hardly speeds up a review.
const MOST_MIB: u64 = 256;
/// The table takes one part in this many of the memory.
const SHARE: u64 = 8;

pub fn default_table_mib() -> usize {
    let limits = system_limits(|path| fs::read_to_string(path).ok());
    table_mib(limits.into_iter().chain(process_limits()).min())
}

fn table_mib(available: Option<u64>) -> usize {
    available.map_or(MOST_MIB, |bytes| ((bytes / SHARE) >> 20).clamp(1, MOST_MIB)) as usize
}

/// In bytes: the machine's memory, and the limit of each control group that holds this process.
fn system_limits(read: impl Fn(&Path) -> Option<String>) -> Vec<u64> {
    let meminfo = read("/proc/meminfo".as_ref()).unwrap_or_default();
    let total = meminfo.lines().find_map(|line| line.strip_prefix("MemTotal:"));
    let total_kib = total.and_then(|kib| kib.trim_end_matches("kB").trim().parse::<u64>().ok());
    let mut limits = Vec::from_iter(total_kib.map(|kib| kib << 10));

    for line in read("/proc/self/cgroup".as_ref()).unwrap_or_default().lines() {
        let (root, files, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", &["memory.max", "memory.high"][..], group),
            [_, "memory", group] => {
                ("/sys/fs/cgroup/memory", &["memory.limit_in_bytes"][..], group)
            }
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let values = files.iter().filter_map(|it| read(&Path::new(root).join(group).join(it)));
            limits.extend(values.filter_map(|value| value.trim().parse::<u64>().ok()));
        }
    }
    limits
}

#[cfg(target_os = "linux")]
fn process_limits() -> impl Iterator<Item = u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current)
}

#[cfg(not(target_os = "linux"))]
fn process_limits() -> impl Iterator<Item = u64> {
    std::iter::empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table_with(files: &[(&str, &str)]) -> usize {
        let find = |path: &Path| files.iter().find(|(name, _)| Path::new(name) == path);
        table_mib(system_limits(|path| Some(find(path)?.1.to_owned())).into_iter().min())
    }

    #[test]
    fn the_table_follows_the_tightest_limit() {
        let machine = ("/proc/meminfo", "MemTotal:        1048576 kB\nMemFree: 1 kB\n");
        assert_eq!(table_with(&[]), 256);
        assert_eq!(table_with(&[machine]), 128);
        let systemd = [
            machine,
            ("/proc/self/cgroup", "0::/system.slice/cuatro.service\n"),
            ("/sys/fs/cgroup/system.slice/cuatro.service/memory.max", "max\n"),
            ("/sys/fs/cgroup/system.slice/memory.max", "314572800\n"),
        ];
        assert_eq!(table_with(&systemd), 37);
        let old_docker = [
            machine,
            ("/proc/self/cgroup", "5:cpu:/docker/1\n4:memory:/docker/1\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "67108864\n"),
        ];
        assert_eq!(table_with(&old_docker), 8);
    }
}
