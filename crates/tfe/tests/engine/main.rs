//! The engine's tests, in one binary because linking is most of their build time.

mod batch;
mod board_lists;
mod boards;
mod boards_in_text;
mod comparisons;
mod finished;
mod folder;
mod game_api;
mod grid_batch;
mod grid_notation;
mod grid_runs;
mod grids;
mod losses;
mod notation;
mod oracle;
mod other_programs;
mod randomness;
mod records;
mod replays;
mod rules;
mod runs;
mod starts;
mod statistics;
mod transcripts;
