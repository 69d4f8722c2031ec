//! Long work runs on a thread of its own, while the caller's waits and listens for Ctrl-C.
//!
//! Nothing in this crate calls Python code. An interpreter that exits ends its daemon threads by
//! unwinding them, which aborts the process if a Rust frame lies on the way. So policies and value
//! functions are called from the package's Python half, between calls to this one.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Short enough for Ctrl-C to feel immediate.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// A flag by which one Python thread ends the work of others.
#[pyclass(frozen, module = "tfe2048._native")]
#[derive(Default)]
pub struct Stop(pub AtomicBool);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub fn no_thread(cause: std::io::Error) -> PyErr {
    PyRuntimeError::new_err(format!("cannot start a thread: {cause}"))
}

/// The next message, or `None` once the sender is gone. Other Python threads run meanwhile.
pub fn receive<T: Send>(py: Python, inbox: &mut Receiver<T>) -> PyResult<Option<T>> {
    loop {
        let inbox = &mut *inbox;
        match py.detach(move || inbox.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
    }
}

/// Does `work`, which must return soon after `stop` is set. Ctrl-C sets it, and is then raised.
pub fn interruptible<T: Send>(
    py: Python,
    stop: &Stop,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (running, mut inbox) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let work = move || {
            let _running = running;
            work()
        };
        let worker = thread::Builder::new().spawn_scoped(scope, work).map_err(no_thread)?;
        let waited = receive(py, &mut inbox).inspect_err(|_| stop.set());
        let answer = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        waited.map(|_| answer)
    })
}
