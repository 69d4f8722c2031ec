//! A child process that, with its own children, ends when its owner does.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// How long a bot has to leave by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);

/// Windows' `CREATE_NEW_PROCESS_GROUP`, whose members ignore Ctrl-C.
#[cfg(windows)]
const NEW_PROCESS_GROUP: u32 = 0x200;

pub(super) struct Process(Child);

impl Process {
    pub fn start(
        program: &str,
        arguments: &[String],
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // A group of its own can be killed whole, and does not get the terminal's Ctrl-C.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, NEW_PROCESS_GROUP);
        #[cfg(target_os = "linux")]
        die_with_this_thread(&mut command);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.expect("both pipes were asked for");
        Ok((Self(child), input, output))
    }

    /// How the process ended, if it does so within the grace period.
    pub fn ending(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.0.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.ending();
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        }
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Covers `kill -9`, after which no destructor runs.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no safe way to ask for this signal")]
fn die_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, set_parent_process_death_signal};
    let arm = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
    // SAFETY: between fork and exec the closure makes one system call, with no allocation or lock.
    unsafe { command.pre_exec(arm) };
}
