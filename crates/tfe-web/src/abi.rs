//! How messages cross between JavaScript and the module.
//!
//! A request is a line of JSON, and then the bytes of a file if it has one. Any number of
//! `progress` messages answer it, and then one `reply` or `error`, or else `needs` with the size
//! of a network that must be supplied before the request is sent again.

use std::cell::RefCell;

use serde::Serialize;
use serde_json::json;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Reads a message of JSON, and keeps no hold on its memory.
    safe fn deliver(start: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// The place to write a request of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

/// Answers the request that was written.
#[unsafe(no_mangle)]
extern "C" fn respond() {
    let request = REQUEST.take();
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let (line, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let request = serde_json::from_slice(line).map_err(Into::into);
    let answer = request.and_then(|request| crate::answer(request, file));
    #[cfg(all(feature = "engine", tfe_supplied_weights))]
    if let Some(size) = tfe_ai::expert::missed() {
        return send("needs", size);
    }
    match answer {
        Ok(reply) => send("reply", reply),
        Err(error) => send("error", error.to_string()),
    }
}

/// Sends a message of this `kind` at once, even in the middle of long work.
pub fn send(kind: &str, content: impl Serialize) {
    let text = json!({ kind: content }).to_string();
    deliver(text.as_ptr(), text.len());
}
