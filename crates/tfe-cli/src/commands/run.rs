//! `tfe run`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use tfe::grid::Grid;
use tfe::records::{Settings, grids};
use tfe::run::SavedBoards;
use tfe_ai::ParsedSpec;

use crate::game_options::PlayOptions;
use crate::judging::JudgeOptions;
use crate::options::{self, ShowOptions};
use crate::saving::BoardsFile;
use crate::{exit, progress, show, strategies};

#[derive(Args)]
pub struct Arguments {
    /// The player; see the list below [default: random]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<ParsedSpec>,
    /// What tables and reports call the player
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    judge: JudgeOptions,
    /// Save each game's first board whose tiles add up to SUM or more, in --save-boards and --out
    #[arg(long, value_name = "SUM", value_parser = options::tile_sum)]
    save_at: Option<u32>,
    /// Write the saved boards to a file that --boards reads
    #[arg(long, value_name = "FILE.txt")]
    save_boards: Option<PathBuf>,
    #[command(flatten)]
    show: ShowOptions,
}

pub fn execute(mut arguments: Arguments) -> Result<ExitCode> {
    // The report and the boards of the interrupted run are outdated.
    arguments.show.overwrite |= arguments.play.resume;
    let stored = arguments.play.stored()?;
    if let Some(stored) = &stored {
        arguments.fill_in_from(stored)?;
    }
    arguments.check_saving()?;
    let Arguments { strategy, label, play, judge, save_at, save_boards, show } = arguments;
    play.check(stored.as_ref())?;
    let report = show.report_file()?;
    let boards_file = BoardsFile::claim(save_boards.as_deref(), &show)?;
    let strategy = strategy.map_or_else(|| strategies::DEFAULT.parse(), Ok)?;
    let (run, players) = play.run(stored.as_ref(), &[strategy])?;
    let meter = judge.meters(run.schedule().plan().rules(), 1)?.remove(0);
    let (spec, player) = (players[0].spec(), || meter.player(&players[0]));
    let mut run = run.name(spec.to_string()).fingerprint(spec.fingerprint());
    if let Some(label) = label {
        run = run.label(label);
    }
    if let Some(sum) = save_at {
        run = run.save_at(sum);
    }

    let recorder = play.recorder(&show)?;
    let mut saved = SavedBoards::new();
    let mut run = run.on_progress(progress::of_games(show.quiet)?);
    if boards_file.is_some() {
        if let Some(path) = play.out.as_ref().filter(|_| stored.is_some()) {
            grids::open(path)?
                .try_for_each(|record| record.map(|record| saved.add(&record.outcome)))?;
        }
        run = run.on_game(|game| saved.add(game));
    }
    let played = match recorder {
        Some(recorder) => recorder.play_on_grid(run, player),
        None => run.play_with(player),
    };
    let mut summary = played.map_err(|error| show::failure(error, &show))?;
    meter.add_to(&mut summary);
    summary.warnings.extend(spec.warning_under(summary.plan.rules()));
    let written = boards_file.map_or(Ok(()), |file| file.write(&saved.to_string(), &show));
    written.and(show::summary(&summary, &show, report))
}

impl Arguments {
    fn fill_in_from(&mut self, Settings { plan, .. }: &Settings<Grid>) -> Result<()> {
        if let (None, Some(path)) = (&self.strategy, &self.play.out) {
            self.strategy = Some(strategies::stored(&plan.strategy, path)?);
        }
        self.label = self.label.take().or(plan.label.clone());
        self.save_at = self.save_at.or(plan.save_at);
        Ok(())
    }

    fn check_saving(&self) -> Result<()> {
        Err(exit::usage(match (self.save_at, &self.save_boards, &self.play.out) {
            (None, Some(_), _) => {
                "--save-boards needs --save-at, the sum of tiles at which to save"
            }
            (Some(_), None, None) => {
                "--save-at needs --save-boards or --out, to save the boards in"
            }
            _ => return Ok(()),
        }))
    }
}
