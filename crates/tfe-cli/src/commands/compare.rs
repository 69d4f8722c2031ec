//! `tfe compare`

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use tfe::run::Contender;
use tfe_ai::Spec;

use crate::options::{self, PlayOptions, ShowOptions};
use crate::{progress, show};

#[derive(Args)]
pub struct Arguments {
    /// Two or more players; see the list below
    #[arg(value_name = "SPEC", required = true, num_args = 2..)]
    strategies: Vec<Spec>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    show: ShowOptions,
}

pub fn execute(Arguments { strategies, play, show }: Arguments) -> Result<ExitCode> {
    let contender = |spec: Spec| {
        let spec = spec.bot_timeout(play.game.bot_timeout);
        Contender::with(spec.to_string(), move || spec.player())
    };
    let contenders: Vec<_> = strategies.into_iter().map(contender).collect();
    let report = show.report_file()?;
    let run = play.run().on_progress(progress::of_games(show.quiet)?);
    let played = match &play.out {
        Some(path) => options::recorder(path, show.if_exists(), "replace it with --overwrite")?
            .compare(run, &contenders),
        None => run.compare(&contenders),
    };
    show::comparison(&played.map_err(|error| show::failure(error, &show))?, &show, report)
}
