//! A table's file: the parts that the passes write, and the store that reads them.

pub(crate) mod block;
pub(crate) mod bytes;
pub(crate) mod format;
mod store;
pub(crate) mod words;

pub(crate) use store::Store;
