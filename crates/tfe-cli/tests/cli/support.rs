//! Runs the binary in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn start(&self, line: &str) -> Child {
        let mut command = tfe();
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.env("TFE_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"));
        #[cfg(unix)]
        hear_ctrl_c(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn output(&self, line: &str) -> Output {
        self.start(line).wait_with_output().unwrap()
    }

    pub fn text(&self, line: &str) -> String {
        let output = self.output(line);
        // Whichever test first needs a table of the shared cache hears that it is solved.
        let is_silent =
            String::from_utf8_lossy(&output.stderr).lines().all(|line| line.contains(" exactly; "));
        assert!(output.status.success() && is_silent, "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Checks that `line` meets a fault in a strategy, a file or a board.
    pub fn refuses(&self, line: &str, cause: &str) -> Output {
        self.fails(line, 1, cause)
    }

    /// Checks that `line` is taken for a mistake in the flags.
    pub fn misuses(&self, line: &str, cause: &str) -> Output {
        self.fails(line, 2, cause)
    }

    /// Checks that `line` ends with `code`, and with one line that holds `cause`.
    fn fails(&self, line: &str, code: i32, cause: &str) -> Output {
        let output = self.output(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{line}: {output:?}");
        assert!(message.lines().count() == 1 && message.contains(cause), "{line}: {message}");
        output
    }
}

/// The binary, under the emulator that `TFE_EMULATOR` names if it is for another processor.
fn tfe() -> Command {
    let binary = env!("CARGO_BIN_EXE_tfe");
    let Some(emulator) = std::env::var_os("TFE_EMULATOR") else { return Command::new(binary) };
    let mut command = Command::new(emulator);
    command.arg(binary);
    command
}

/// Tests that run in a script's background inherit an ignored SIGINT, which tfe would respect.
#[cfg(unix)]
fn hear_ctrl_c(command: &mut Command) {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    };
}

/// The limit only keeps a broken build from hanging.
#[cfg_attr(not(unix), allow(dead_code))]
pub fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "waited in vain");
        std::thread::sleep(Duration::from_millis(5));
    }
}
