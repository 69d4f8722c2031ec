//! `tfe run`

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tfe::records::{IfExists, Reader, Record};
use tfe::stats::Shard;
use tfe_ai::Spec;

use crate::options::{self, PlayOptions, ShowOptions};
use crate::{progress, show};

#[derive(Args)]
pub struct Arguments {
    /// The player; see the list below [default: random]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<Spec>,
    #[command(flatten)]
    play: PlayOptions,
    /// Keep the games in the --out file and play the missing ones; omitted flags come from the file
    #[arg(long, requires = "out")]
    resume: bool,
    /// Play only slice I of N, counting from 1; needs --seed
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    show: ShowOptions,
}

pub fn execute(mut arguments: Arguments) -> Result<ExitCode> {
    if let Some(path) = arguments.play.out.clone().filter(|path| arguments.resume && path.exists())
        && let Some(record) = Reader::open(&path)?.next().transpose()?
    {
        arguments.fill_in_from(record, &path)?;
    }
    // The report of the interrupted run is outdated.
    arguments.show.overwrite |= arguments.resume;
    let Arguments { strategy, play, resume, shard, show } = arguments;
    let shard = shard.unwrap_or(Shard::WHOLE);
    ensure!(
        shard == Shard::WHOLE || play.game.seed.is_some(),
        "--shard needs --seed, so that all shards play the same run"
    );
    let spec = strategy.map_or_else(|| "random".parse(), Ok)?.bot_timeout(play.game.bot_timeout);
    let report = show.report_file()?;
    let run =
        play.run().name(spec.to_string()).shard(shard).on_progress(progress::of_games(show.quiet)?);
    let played = match &play.out {
        Some(path) => {
            let if_exists = if resume { IfExists::Resume } else { show.if_exists() };
            let remedy = "continue it with --resume or replace it with --overwrite";
            options::recorder(path, if_exists, remedy)?.play_with(run, || spec.player())
        }
        None => run.play_with(|| spec.player()),
    };
    show::summary(&played.map_err(|error| show::failure(error, &show))?, &show, report)
}

impl Arguments {
    fn fill_in_from(&mut self, Record { plan, outcome, .. }: Record, path: &Path) -> Result<()> {
        if self.strategy.is_none() {
            self.strategy = Some(stored_strategy(&plan.strategy, path)?);
        }
        self.shard.get_or_insert(plan.shard);
        self.play.count.get_or_insert(plan.count);
        self.play.game.seed.get_or_insert(plan.seed);
        self.play.game.four_chance.get_or_insert(plan.four_chance);
        self.play.moves |= outcome.move_list.is_some();
        Ok(())
    }
}

/// The strategy that a record names, unless playing it would run a command.
pub fn stored_strategy(name: &str, path: &Path) -> Result<Spec> {
    let spec: Spec =
        name.parse().with_context(|| format!("{} names no built-in strategy", path.display()))?;
    ensure!(
        !spec.runs_a_command(),
        "{} was played by {name:?}, and a command from a file is never run; \
         if you trust it, give it yourself with --strategy",
        path.display()
    );
    Ok(spec)
}
