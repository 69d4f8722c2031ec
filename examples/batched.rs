//! Plays a thousand games side by side with a value function that takes batches, and times it.

use std::error::Error;
use std::time::Instant;

use tfe::{Bitboard, FourChance, SeededGame};
use tfe_ai::search::BatchSearch;
use tfe_ai::{Meaning, Rating, Unit};

const GAMES: u64 = 1000;
const ROOM: Meaning = Meaning::new("room", Unit::Other, "points, and 100 for each empty cell");

fn main() -> Result<(), Box<dyn Error>> {
    for (depth, moves) in [(1, 400), (2, 400), (3, 100)] {
        let mut games: Vec<_> = (0..GAMES).map(|index| SeededGame::new(1, index)).collect();
        let mut search = BatchSearch::new(depth);
        let (mut judged, mut calls, started) = (0, 0, Instant::now());
        // A real model would run here.
        let mut model = |afterstates: &[Bitboard], values: &mut [f32]| {
            (judged, calls) = (judged + afterstates.len(), calls + 1);
            for (value, afterstate) in values.iter_mut().zip(afterstates) {
                *value = 100.0 * afterstate.count_empty() as f32;
            }
            Ok::<(), Box<dyn Error>>(())
        };
        for _ in 0..moves {
            let boards: Vec<_> = games.iter().map(SeededGame::board).collect();
            let values = search.values(&boards, FourChance::STANDARD, &mut model)?;
            for (game, values) in games.iter_mut().zip(values) {
                if let Some(best) = Rating::new(values, ROOM).best() {
                    game.step(best)?;
                }
            }
        }
        let millions = judged as f64 / started.elapsed().as_secs_f64() / 1e6;
        println!("depth {depth}: {millions:.1} million afterstates/s, {} a call", judged / calls);
    }
    Ok(())
}
