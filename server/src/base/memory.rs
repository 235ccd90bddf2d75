//! Fitting the server into the memory that it may use. Rust aborts when an allocation fails, so
//! whatever grows with the load is bounded here.

use std::{fs, path::Path};

/// A larger table hardly speeds up a review.
const MOST_TABLE_MIB: usize = 256;
/// Each of the two other boards has a table too, made at first use.
const MOST_OTHER_TABLE_MIB: usize = 32;
/// The solver's table takes 1/`SHARE` of the memory, and paused searches may take as much again.
const SHARE: usize = 8;
/// The memory of a paused search's thread: its stack, and its allocator's pages.
const THREAD_KIB: usize = 512;
/// What a server with no players takes, besides its table.
const IDLE_MIB: usize = 64;
/// The memory of one player's socket, and of half of a busy room.
const SOCKET_KIB: usize = 16;
/// However small the machine, a few classes fit.
const FEWEST_SOCKETS: usize = 512;

/// The most that this process can have, in MiB.
#[derive(Clone, Copy)]
pub struct Memory {
    /// The lowest of all the limits that apply.
    available: usize,
    /// The limit set by `ulimit`, which also counts memory that is reserved and never used.
    reservable: usize,
}

/// A `ulimit` under which a few hundred players would abort the server.
#[derive(Debug, thiserror::Error)]
#[error(
    "ulimit {flag} allows {mib} MiB of memory, and the server needs {needed_mib}; raise that limit"
)]
pub struct TooLittleMemory {
    flag: &'static str,
    mib: usize,
    needed_mib: usize,
}

impl Memory {
    pub fn find() -> Result<Self, TooLittleMemory> {
        let mut reservable = usize::MAX;
        for (flag, bytes, needed_mib) in process_limits() {
            let mib = in_mib(bytes);
            if mib < needed_mib {
                return Err(TooLittleMemory { flag, mib, needed_mib });
            }
            reservable = reservable.min(mib);
        }
        let system = system_limits(|path| fs::read_to_string(path).ok());
        Ok(Self::within(&system, reservable))
    }

    fn within(system_limits: &[u64], reservable: usize) -> Self {
        let available = system_limits.iter().copied().map(in_mib).fold(reservable, usize::min);
        Self { available, reservable }
    }

    /// The size of the solver's table, given the size that the operator has `asked` for.
    pub fn table_mib(self, asked: Option<usize>) -> usize {
        match asked {
            Some(mib) => mib.min(self.reservable / 4),
            None => (self.available / SHARE).clamp(1, MOST_TABLE_MIB),
        }
    }

    /// The size of the table for 6 × 5 and of that for 8 × 7, given the size of the classic one.
    pub fn other_table_mib(table_mib: usize) -> usize {
        (table_mib / 8).clamp(1, MOST_OTHER_TABLE_MIB)
    }

    pub fn most_paused_searches(self) -> usize {
        (self.available / SHARE).saturating_mul(1024) / THREAD_KIB
    }

    pub fn most_sockets(self, table_mib: usize) -> usize {
        let tables_mib = table_mib + 2 * Self::other_table_mib(table_mib);
        let spare_mib = self.available.saturating_sub(IDLE_MIB + tables_mib);
        (spare_mib.saturating_mul(1024) / SOCKET_KIB).max(FEWEST_SOCKETS)
    }
}

fn in_mib(bytes: u64) -> usize {
    (bytes >> 20).try_into().unwrap_or(usize::MAX)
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

/// Each `ulimit` that is set: its flag, its value in bytes, and the MiB that the server needs. The need is high because
/// the allocator reserves 128 MiB at a time, and wastes much memory when it cannot.
#[cfg(target_os = "linux")]
fn process_limits() -> impl Iterator<Item = (&'static str, u64, usize)> {
    use rustix::process::{Resource, getrlimit};
    [("-d", Resource::Data, 256), ("-v", Resource::As, 1024)]
        .into_iter()
        .filter_map(|(flag, limit, needed_mib)| Some((flag, getrlimit(limit).current?, needed_mib)))
}

#[cfg(not(target_os = "linux"))]
fn process_limits() -> impl Iterator<Item = (&'static str, u64, usize)> {
    std::iter::empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table_with(files: &[(&str, &str)]) -> usize {
        let find = |path: &Path| files.iter().find(|(name, _)| Path::new(name) == path);
        let limits = system_limits(|path| Some(find(path)?.1.to_owned()));
        Memory::within(&limits, usize::MAX).table_mib(None)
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
