//! Holds the judge's chances against what the expert then really makes.
//!
//! `cargo run --release -p tfe-ai --example calibrate -- SPEC GAMES SEED`
//!
//! Each game of SPEC gives one trial: a board from its last moves, where chances differ most, and
//! any legal move. The expert plays on from there with fresh tiles.

use std::sync::atomic::AtomicBool;

use tfe::grid::Rules;
use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Board, FourChance, GameRng, SeededGame, wilson_interval};
use tfe_ai::Spec;
use tfe_ai::judge::Judge;

const LOWEST_CHANCES: [f32; 6] = [0.0, 0.1, 0.4, 0.7, 0.9, 0.98];
const LAST_MOVES: usize = 40;

static NEVER: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
struct Row {
    trials: u64,
    forecast: f64,
    made: u64,
}

/// The boards before each move, until the game ends or holds `tile`.
fn play(
    game: &mut SeededGame,
    player: &mut dyn Strategy,
    rng: &mut GameRng,
    tile: u32,
) -> Result<Vec<Board>, StrategyError> {
    let mut boards = Vec::new();
    while !game.is_over() && game.board().largest_tile() < tile {
        boards.push(game.board());
        game.step(player.choose(&mut Turn::new(game, rng, &NEVER))?)?;
    }
    Ok(boards)
}

fn main() -> Result<(), StrategyError> {
    let [spec, games, seed] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("give a strategy, the number of games and a seed".into());
    };
    let (mut player, seed) = (spec.parse::<Spec>()?.player(), seed.parse()?);
    let mut expert = "expert:effort=300".parse::<Spec>()?.player();
    let (mut judge, mut rows) =
        (Judge::new(Rules::default()), LOWEST_CHANCES.map(|_| Row::default()));
    for index in 0..games.parse()? {
        let rng = &mut GameRng::new(seed, index);
        let boards = play(&mut SeededGame::new(seed, index), &mut *player, rng, u32::MAX)?;
        let board =
            boards[boards.len() - 1 - rng.below(LAST_MOVES.min(boards.len()) as u32) as usize];
        let legal = Vec::from_iter(board.legal_moves().iter());
        let first = legal[rng.below(legal.len() as u32) as usize];
        let advice = judge.advise(board.into(), &NEVER)?;
        let goal = advice.target.filter(|&tile| tile > board.largest_tile());
        let Some((goal, chance)) = goal.zip(advice.chances()[first as usize]) else { continue };

        let mut game = SeededGame::from_board(board, !seed, index, FourChance::STANDARD);
        game.step(first)?;
        play(&mut game, &mut *expert, rng, goal)?;
        let row = &mut rows[LOWEST_CHANCES.partition_point(|&low| low <= chance) - 1];
        row.trials += 1;
        row.forecast += f64::from(chance);
        row.made += u64::from(game.board().largest_tile() >= goal);
    }
    println!("from  trials  forecast   made  95% interval");
    for (from, Row { trials, forecast, made }) in LOWEST_CHANCES.iter().zip(rows) {
        let [low, high] = wilson_interval(made, trials);
        let (forecast, made) = (forecast / trials as f64, made as f64 / trials as f64);
        println!("{from:4.2}  {trials:6}  {forecast:8.3}  {made:5.3}  {low:.3} to {high:.3}");
    }
    Ok(())
}
