//! `tfe replay`

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde_json::json;
use tfe::records::{Reader, Record};
use tfe::strategy::Turn;
use tfe::{Direction, GameRng, SeededGame};
use tfe_ai::Spec;

use super::run::stored_strategy;
use crate::numbers::whole;
use crate::options::GameOptions;
use crate::output::{print, print_json};
use crate::{exit, interrupts};

#[derive(Args)]
pub struct Arguments {
    /// Records from `tfe run --out`; without them, give --seed
    #[arg(value_name = "FILE", required_unless_present = "seed", conflicts_with_all = ["seed", "four_chance"])]
    file: Option<PathBuf>,
    /// Which game [default: the file's best, or 0]
    #[arg(short, long, value_name = "I", value_parser = clap::value_parser!(u64).range(..1 << 63))]
    index: Option<u64>,
    /// The player; in a comparison's file, whose game to show [default: the record's, or random]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<Spec>,
    #[command(flatten)]
    game: GameOptions,
    /// Print one JSON object with every move and board
    #[arg(long)]
    json: bool,
    /// Show only how the game ended
    #[arg(short, long)]
    quiet: bool,
}

/// Where the moves come from.
enum Source<'a> {
    List(&'a [Direction]),
    Player(Spec),
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { file, index, strategy, game: options, json, quiet } = arguments;
    let record = file.as_deref().map(|path| find(path, index, strategy.as_ref())).transpose()?;
    let (seed, index, chance) = match &record {
        Some(Record { plan, outcome, .. }) => (plan.seed, outcome.index, plan.four_chance),
        None => (
            options.seed.unwrap_or_default(),
            index.unwrap_or(0),
            options.four_chance.unwrap_or_default(),
        ),
    };
    let name = match (&strategy, &record) {
        (Some(spec), _) => spec.to_string(),
        (None, Some(record)) => record.plan.strategy.clone(),
        (None, None) => "random".to_owned(),
    };
    let list = record.as_ref().and_then(|record| record.outcome.move_list.as_deref());
    let source = match (list, strategy, &file) {
        (Some(list), _, _) => Source::List(list),
        (None, Some(spec), _) => Source::Player(spec.bot_timeout(options.bot_timeout)),
        (None, None, Some(path)) => Source::Player(stored_strategy(&name, path)?),
        (None, None, None) => Source::Player(name.parse()?),
    };

    let interrupted = interrupts::catch()?;
    let mut game = SeededGame::with_chance(seed, index, chance);
    let start = game.board();
    let narrate = !json && !quiet;
    if !json {
        print(format_args!("{}: seed {seed}, game {index}", name.escape_debug()))?;
    }
    if narrate {
        print(format_args!("\n{start}"))?;
    }
    let mut steps = Vec::new();
    let mut next_move = mover(source, seed, index, interrupted);
    while let Some(direction) = next_move(&game).transpose() {
        if interrupted.load(Ordering::Relaxed) {
            return Ok(exit::code(true));
        }
        let number = game.moves() + 1;
        let at_move = || format!("game {index}, move {number}");
        let direction = direction.with_context(at_move)?;
        let points = game.step(direction).with_context(at_move)?;
        if json {
            steps.push(
                json!({"move": direction.name(), "points": points, "board": game.board().to_hex()}),
            );
        } else if narrate {
            let score = whole(game.score());
            print(format_args!(
                "\nmove {number}: {direction}, +{points}, score {score}\n{}",
                game.board()
            ))?;
        }
    }
    if let Some(record) = &record {
        check(record, &game)?;
    }

    let (score, moves, board) = (game.score(), game.moves(), game.board());
    if json {
        print_json(&json!({
            "strategy": name, "seed": seed, "index": index, "score": score, "moves": moves,
            "start": start.to_hex(), "board": board.to_hex(), "steps": steps,
        }))?;
    } else {
        if quiet {
            print(format_args!("\n{board}"))?;
        }
        let agreement = if record.is_some() { ", and the end matches the record" } else { "" };
        let (score, moves) = (whole(score), whole(moves));
        print(format_args!("\n{score} points in {moves} moves; every move is legal{agreement}"))?;
    }
    Ok(ExitCode::SUCCESS)
}

type Mover<'a> = Box<dyn FnMut(&SeededGame) -> Result<Option<Direction>> + 'a>;

fn mover<'a>(source: Source<'a>, seed: u64, index: u64, interrupted: &'a AtomicBool) -> Mover<'a> {
    match source {
        Source::List(list) => Box::new(|game| Ok(list.get(game.moves() as usize).copied())),
        Source::Player(spec) => {
            let (mut player, mut rng) = (spec.player(), GameRng::new(seed, index));
            player.new_game(index);
            Box::new(move |game| {
                let choose = || player.choose(&mut Turn::new(game, &mut rng, interrupted));
                (!game.is_over()).then(choose).transpose().map_err(|error| anyhow!(error))
            })
        }
    }
}

/// The record of game `index`, or the best one.
fn find(path: &Path, index: Option<u64>, strategy: Option<&Spec>) -> Result<Record> {
    let wanted = strategy.map(Spec::to_string);
    let is_wanted = |record: &Record| wanted.as_ref() == Some(&record.plan.strategy);
    let rank =
        |record: &Record| (is_wanted(record), record.outcome.score, Reverse(record.outcome.index));
    let mut found: Option<Record> = None;
    let mut mixed = false;
    for record in Reader::open(path)? {
        let record = record?;
        if index.is_none_or(|index| index == record.outcome.index) {
            mixed |=
                found.as_ref().is_some_and(|other| other.plan.strategy != record.plan.strategy);
            if found.as_ref().is_none_or(|best| rank(&record) > rank(best)) {
                found = Some(record);
            }
        }
    }
    match (found, index) {
        // A bot's command may differ from the recorded one, since it can have moved.
        (Some(record), _)
            if is_wanted(&record)
                || !mixed && strategy.is_none_or(|_| record.outcome.move_list.is_none()) =>
        {
            Ok(record)
        }
        (Some(_), _) if strategy.is_none() => {
            bail!("{} holds several strategies' games; choose one with --strategy", path.display())
        }
        (Some(_), _) => bail!("{} holds no game of that strategy", path.display()),
        (None, Some(index)) => bail!("{} holds no game with index {index}", path.display()),
        (None, None) => bail!("{} holds no game", path.display()),
    }
}

fn check(record: &Record, game: &SeededGame) -> Result<()> {
    let describe = |score, moves, board: tfe::Board| {
        format!("{score} points, {moves} moves and board {}", board.to_hex())
    };
    let recorded = describe(record.outcome.score, record.outcome.moves, record.outcome.board);
    let replayed = describe(game.score(), game.moves(), game.board());
    ensure!(recorded == replayed, "the replay ends with {replayed}, but the record has {recorded}");
    Ok(())
}
