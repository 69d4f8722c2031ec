//! Every deterministic function gives the same bits as in the published tfe 0.1.2.

use tfe::GameRng;

/// The same source text, compiled against either crate.
macro_rules! results {
    ($library:ident, $board:expr, $table:expr) => {{
        use $library::{Direction::*, Game};
        let moves = [Left, Right, Up, Down].map(|way| Game::execute($board, &way));
        let named = [Game::move_left, Game::move_right, Game::move_up, Game::move_down];
        let others =
            [Game::transpose($board), Game::score($board), Game::table_helper($board, $table)];
        (moves, named.map(|slide| slide($board)), others, Game::count_empty($board))
    }};
}

#[test]
fn boards_give_the_same_bits() {
    let mut rng = GameRng::new(1, 0);
    let table: Vec<u64> = (0..65536).map(|_| rng.next_u32().into()).collect();
    let rows = (0..65536u64).flat_map(|row| [row, row << 16, row << 32, row << 48]);
    let lines = rows.flat_map(|board| [board, published::Game::transpose(board)]);
    let whole = (0..200_000).map(|case| rng.next_u64() & [!0, 0x3333_3333_3333_3333][case % 2]);
    for board in lines.chain(whole) {
        assert_eq!(
            results!(tfe, board, &table),
            results!(published, board, &table),
            "{board:016x}"
        );
    }
}

#[test]
fn without_gives_the_same_order() {
    macro_rules! without {
        ($library:ident, $set:expr) => {{
            use $library::Direction::{self, *};
            let members = [Down, Left, Up, Right]
                .into_iter()
                .enumerate()
                .filter(|(bit, _)| $set >> bit & 1 == 1);
            format!("{:?}", Direction::without(&members.map(|(_, way)| way).collect()))
        }};
    }
    for set in 0..16 {
        assert_eq!(without!(tfe, set), without!(published, set));
    }
}
