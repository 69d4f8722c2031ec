//! Ctrl-C and its kin.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use signal_hook::consts::signal;

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(windows)]
const SIGNALS: [c_int; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGBREAK];

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, these signals set the returned flag and no longer end the process.
/// One that tfe was started to ignore, as by `nohup`, stays ignored.
pub fn catch() -> Result<&'static AtomicBool> {
    for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))
            .context("cannot catch Ctrl-C")?;
    }
    Ok(&INTERRUPTED)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to ask how a signal is handled")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present) == 0
            && present.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn is_ignored(_signal: c_int) -> bool {
    false
}
