//! The `u64` API: a player that keeps to the bottom-left corner.

use tfe::Direction::{Down, Left, Right, Up};
use tfe::{Bitboard, Game};

fn main() {
    let game = Game::play(|_board, failed| [Left, Down, Right, Up][failed.len()]);
    println!("{}\nscore {}", Bitboard(game.board), Game::score(game.board));
}
