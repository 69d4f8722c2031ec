//! Exact tables, through the public API.

mod files;
mod plain;
mod real_boards;
mod support;
mod values;
mod whole_boards;
