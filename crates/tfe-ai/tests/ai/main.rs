//! The public API. One binary holds all its tests, so that what they share is compiled once.

mod batched;
mod data;
mod expert;
mod expert_training;
mod judge;
mod networks;
mod odds;
mod players;
mod rating;
mod review;
