//! How much memory a process may still take.

use std::fs;
use std::path::Path;

use sysinfo::System;

/// The bytes of memory that are free for this process, if the system tells.
///
/// Systems hand out memory that they lack, and kill the process once it is used; so ask first. On
/// Linux this heeds the limit of a container, a Slurm job or a systemd unit, and `ulimit -v`.
pub fn free_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    // What macOS calls available includes the pages that other programs are working in.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let machine = sysinfo::IS_SUPPORTED_SYSTEM.then(|| system.available_memory().min(unused));
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let in_groups = room_in_groups(&groups, Path::new("/sys/fs/cgroup"));
    [machine, in_groups, room_for_addresses()].into_iter().flatten().min()
}

/// The least room that any of the process's control groups has, or any group above one of them.
fn room_in_groups(memberships: &str, mount: &Path) -> Option<u64> {
    let room = |membership: &str| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
        let (root, limit_file, used_key) = match controllers {
            "" => (mount.to_owned(), "memory.max", "anon "),
            "memory" => (mount.join("memory"), "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let room_in = |group: &Path| {
            let limit = number_after(&root.join(group).join(limit_file), "")?;
            let used = number_after(&root.join(group).join("memory.stat"), used_key)?;
            Some(limit.saturating_sub(used))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(room_in).min()
    };
    memberships.lines().filter_map(room).min()
}

fn room_for_addresses() -> Option<u64> {
    let limit = number_after(Path::new("/proc/self/limits"), "Max address space")?;
    let used_kibibytes = number_after(Path::new("/proc/self/status"), "VmSize:")?;
    Some(limit.saturating_sub(1024 * used_kibibytes))
}

/// The number on the line that begins with `key`. Words such as `max` and `unlimited` give `None`.
fn number_after(file: &Path, key: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (group, file, limit) in [
            ("slurm/job", "memory.max", "5000"),
            ("slurm/job/step", "memory.max", "max"),
            ("memory/job", "memory.limit_in_bytes", "9000"),
        ] {
            let folder = mount.path().join(group);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(file), limit).unwrap();
            fs::write(folder.join("memory.stat"), "anon_thp 7\nanon 1000\ntotal_rss 2000\n")
                .unwrap();
        }
        assert_eq!(room_in_groups("0::/slurm/job/step\n", mount.path()), Some(4000));
        assert_eq!(room_in_groups("5:cpu:/\n4:memory:/job\n", mount.path()), Some(7000));
        assert_eq!(room_in_groups("0::/elsewhere\n", mount.path()), None);
    }
}
