//! `tfe play`

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, Result, anyhow, ensure};
use clap::Args;
use tfe::Direction;
use tfe::files::IfExists;
use tfe::notation::{BoardReader, Boards, read_boards};
use tfe::replays::UndoableGame;
use tfe_ai::{GridSpec, ParsedSpec, Spec};
use tfe_solve::SolvedTable;

use crate::game_options::GameOptions;
use crate::numbers::whole;
use crate::output::print;
use crate::overlap::is_same_file;
use crate::terminal::{self, Drill, History, SaveFiles};
use crate::{exit, interrupts, rules, starts};

#[derive(Args)]
pub struct Arguments {
    /// Start from this board, in any form that `tfe hint` reads
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    board: Option<String>,
    /// Drill through a list of boards, or through random positions of a table, which then judges; n gives the next
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "moves", "load"])]
    boards: Option<PathBuf>,
    /// Make these moves first, written with the letters l, r, u and d
    #[arg(long, value_name = "LETTERS")]
    moves: Option<String>,
    /// Who gives hints and autoplays; see the list below [default: expert, or expectimax where that cannot play]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<ParsedSpec>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE.json", conflicts_with_all = ["board", "seed", "size", "spawns", "four_chance"])]
    load: Option<PathBuf>,
    /// Save the game here on leaving, and with the key v; a retry never replaces a saved game [default: that key makes a new game-N.json]
    #[arg(long, value_name = "FILE.json")]
    save: Option<PathBuf>,
    /// Replace the file of --save, if it exists and is not the loaded one
    #[arg(long, visible_alias = "force", requires = "save")]
    overwrite: bool,
    #[command(flatten)]
    game: GameOptions,
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let (spec, game, drill) = match (&arguments.load, &arguments.boards) {
        (Some(path), _) => arguments.saved_game(path).map(|(spec, game)| (spec, game, None))?,
        (_, Some(path)) => arguments.drill(path).with_context(|| path.display().to_string())?,
        _ => arguments.new_game().map(|(spec, game)| (spec, game, None))?,
    };
    let mut files = arguments.save_files(&game)?;
    let mut history = History::new(game);
    for (number, letter) in (1..).zip(arguments.moves.as_deref().unwrap_or_default().chars()) {
        let mistake = |cause: &dyn Display| exit::usage(format!("--moves, move {number}: {cause}"));
        let direction = letter.to_string().parse::<Direction>().map_err(|error| mistake(&error))?;
        history.step(direction, None).map_err(|error| mistake(&error))?;
    }
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "tfe play needs a terminal for its input and output; in a script, use tfe hint, run or replay"
    );
    let played = terminal::play(&mut history, &mut files, &spec, drill, interrupts::catch()?);
    // Saving comes first, as a terminal that was closed takes no more text.
    let saved = files.on_leaving(&history);
    print(farewell(history.played(), &spec))?;
    if let Some(path) = saved? {
        let what = if history.is_fresh_retry() { "The game before it" } else { "It" };
        print(format!(
            "{what} is saved in {}, for tfe review and tfe play --load.",
            path.display()
        ))?;
    }
    played.map(|()| ExitCode::SUCCESS)
}

impl Arguments {
    fn new_game(&self) -> Result<(GridSpec, UndoableGame)> {
        let strongest = || Spec::strongest(self.game.rules.or(None));
        let (spec, rules) =
            self.game.load_with_rules(&self.strategy.clone().unwrap_or_else(strongest))?;
        let board = self.board.as_ref().map(|text| BoardReader::new().parse_grid(text, rules));
        let board = board.transpose().context("--board")?;
        let seed = self.game.seed.unwrap_or_else(tfe::random_seed);
        Ok((spec, UndoableGame::new(rules, seed, board)))
    }

    fn drill(&self, path: &Path) -> Result<(GridSpec, UndoableGame, Option<Drill>)> {
        let seed = self.game.seed.unwrap_or_else(tfe::random_seed);
        let (spec, rules, mut drill) = if let Ok(table) = SolvedTable::open(path) {
            let own = || format!("table:path={}", path.display()).parse();
            let spec = self.game.load(&self.strategy.clone().map_or_else(own, Ok)?)?;
            let rules = table.problem().rules();
            (spec.under(rules).map_err(exit::usage)?, rules, Drill::of_table(table, seed))
        } else {
            let (spec, game) = self.new_game()?;
            let rules = game.game().rules();
            (spec, rules, Drill::of_list(starts::list(BoardReader::new(), path, rules)?))
        };
        let first = UndoableGame::new(rules, seed, Some(drill.next_board()?));
        Ok((spec, first, Some(drill)))
    }

    fn saved_game(&self, path: &Path) -> Result<(GridSpec, UndoableGame)> {
        let read = || anyhow::Ok(UndoableGame::read(File::open(path)?)?);
        let game = read().map_err(|fault| instead_of_loading(path).unwrap_or(fault));
        let game = game.with_context(|| path.display().to_string())?;
        let rules = game.game().rules();
        let spec = self.strategy.clone().unwrap_or_else(|| Spec::strongest(rules));
        Ok((self.game.load(&spec)?.under(rules).map_err(exit::usage)?, game))
    }

    fn save_files(&self, game: &UndoableGame) -> Result<SaveFiles> {
        let Some(path) = &self.save else { return Ok(SaveFiles::default()) };
        let is_loaded = self.load.as_ref().is_some_and(|loaded| is_same_file(loaded, path));
        let if_exists =
            if self.overwrite || is_loaded { IfExists::Overwrite } else { IfExists::Fail };
        SaveFiles::named(path, if_exists, is_loaded.then_some(game))
    }
}

/// What to do with a file that holds a board and no game, such as the web game's saved state.
fn instead_of_loading(path: &Path) -> Option<Error> {
    let file = File::open(path.is_file().then_some(path)?).ok()?;
    let Boards::One(board) = read_boards(file).ok()? else { return None };
    Some(anyhow!(
        "this is one board and not a saved game; start from it with --board {}",
        board.to_hex()
    ))
}

fn farewell(played: &UndoableGame, spec: &GridSpec) -> String {
    let (game, spec) = (played.game(), spec.spec().to_string());
    let mut command = format!("tfe play --seed {}", played.seed());
    if let Some(board) = played.start() {
        command += &format!(" --board {}", board.to_hex());
    }
    command += &rules::as_flags(game.rules());
    if spec != Spec::strongest(game.rules()).to_string() {
        command += &format!(" --strategy {}", shlex::try_quote(&spec).unwrap_or_default());
    }
    if game.moves() > 0 {
        command += &format!(" --moves {}", played.letters());
    }
    let invitation = if game.is_over() {
        "The game is over. To return to it and undo:"
    } else {
        "To continue this game:"
    };
    let (score, moves) = (whole(game.score()), whole(game.moves()));
    format!("{}\n\n{score} points in {moves} moves. {invitation}\n{command}", game.board())
}
