//! Holds a review's estimated chances against what the expert then really makes.
//!
//! `cargo run --release -p tfe-ai --example calibrate -- GAMES SEED`
//!
//! Each game is the expert's, and every board in it is a forecast. Boards of one game share its
//! fate, so a row's trust goes by its games.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use tfe::GameRng;
use tfe::grid::{GridGame, GridTurn, Rules};
use tfe::strategy::StrategyError;
use tfe_ai::Spec;
use tfe_ai::review::Assessment;

const LOWEST_CHANCES: [f32; 8] = [0.0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.98];

#[derive(Default)]
struct Row {
    boards: f64,
    forecast: f64,
    made: f64,
    games: HashSet<u64>,
}

fn main() -> Result<(), StrategyError> {
    let numbers = std::env::args().skip(1).map(|text| text.parse());
    let [games, seed] = numbers.collect::<Result<Vec<u64>, _>>()?[..] else {
        return Err("give the number of games and a seed".into());
    };
    let mut expert = "expert:effort=300".parse::<Spec>()?.under(Rules::default())?.adviser(1);
    let mut rows = LOWEST_CHANCES.map(|_| Row::default());
    let never = AtomicBool::new(false);
    for index in 0..games {
        let mut game = GridGame::new(Rules::default(), seed, index);
        let mut forecasts = Vec::new();
        while !game.is_over() {
            let hint = expert.hint(&mut GridTurn::new(&game, &mut GameRng::new(0, 0), &never))?;
            let assessment = Assessment::of(&hint).ok_or("the expert gave no values")?;
            game.step(assessment.best)?;
            forecasts.push(assessment);
        }
        let stages = forecasts.chunk_by(|first, second| first.goal == second.goal);
        for (stages_left, stage) in stages.rev().enumerate() {
            for chance in stage.iter().map(Assessment::outlook) {
                let row = &mut rows[LOWEST_CHANCES.partition_point(|&low| low <= chance) - 1];
                row.boards += 1.0;
                row.forecast += f64::from(chance);
                row.made += f64::from(stages_left > 0);
                row.games.insert(index);
            }
        }
    }
    println!("from  forecast    made    boards  games");
    for (low, Row { boards, forecast, made, games }) in LOWEST_CHANCES.iter().zip(rows) {
        let (forecast, made, games) = (forecast / boards, made / boards, games.len());
        println!("{low:4.2}  {forecast:8.3}  {made:6.3}  {boards:8}  {games:5}");
    }
    Ok(())
}
