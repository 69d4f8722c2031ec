//! The public API. One binary holds all its tests, so that what they share is compiled once.

mod batched;
mod coach;
mod data;
mod expert;
mod expert_training;
mod judge;
mod networks;
mod odds;
mod other_rules;
mod players;
mod rating;
mod refereed;
mod review;
