//! The browser page's two WebAssembly modules.
//!
//! With no features this is the game, which is small and answers at once. With `engine` it is the
//! players, which run in a worker. `web/src/wasm/protocol.ts` has the types of the other side.

#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "exports and imports go by name")]
mod abi;
#[cfg(feature = "engine")]
mod engine;
#[cfg(not(feature = "engine"))]
mod game;
mod position;

#[cfg(feature = "engine")]
use engine::answer;
#[cfg(not(feature = "engine"))]
use game::answer;

/// A failure's text is shown to the user.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
