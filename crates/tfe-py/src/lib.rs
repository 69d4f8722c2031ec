//! `tfe2048._native`. The package's Python half brings arguments into the exact types asked for here.

#![forbid(unsafe_code)]

mod adviser;
mod arrays;
mod background;
mod convert;
mod data;
mod episodes;
mod expert;
mod files;
mod game;
mod ledger;
mod memory;
mod network;
mod odds;
mod plan;
mod play;
mod played;
mod policy;
mod regret;
mod replay;
mod results;
mod review;
mod rules;
mod search;
mod single;
mod stateless;
mod symmetry;
mod table;
mod training;
mod vector;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::adviser::Adviser;
    #[pymodule_export]
    use crate::arrays::{afterstates, board_text, pack, parse_board, spawns, unpack};
    #[pymodule_export]
    use crate::background::Stop;
    #[pymodule_export]
    use crate::data::{SpecTrajectories, move_values};
    #[pymodule_export]
    use crate::expert::{Appraiser, build_expert_tables};
    #[pymodule_export]
    use crate::files::{load_records, read_boards, save_records, save_text};
    #[pymodule_export]
    use crate::network::{Network, save_network};
    #[pymodule_export]
    use crate::odds::odds;
    #[pymodule_export]
    use crate::plan::random_seed;
    #[pymodule_export]
    use crate::play::play_spec;
    #[pymodule_export]
    use crate::policy::PolicyRun;
    #[pymodule_export]
    use crate::regret::{Regrets, judge_games};
    #[pymodule_export]
    use crate::replay::replay;
    #[pymodule_export]
    use crate::results::{compare, summarise};
    #[pymodule_export]
    use crate::review::{Reviewed, Surveyed};
    #[pymodule_export]
    use crate::rules::{checked_rules, rules_of_spec};
    #[pymodule_export]
    use crate::search::Searcher;
    #[pymodule_export]
    use crate::single::Single;
    #[pymodule_export]
    use crate::stateless::{spawn, step};
    #[pymodule_export]
    use crate::symmetry::{canonical, symmetries, symmetry_actions};
    #[pymodule_export]
    use crate::table::{Table, solve};
    #[pymodule_export]
    use crate::training::Trainer;
    #[pymodule_export]
    use crate::vector::Vector;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
