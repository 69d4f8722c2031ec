//! Played games, checked against the rules.

use tfe::Direction::{Down, Left, Right};
use tfe::{Board, GameRng, SeededGame, Transcript};

#[test]
fn moves_with_their_tiles_rebuild_a_seeded_game() {
    let (mut game, mut player) = (SeededGame::new(3, 0), GameRng::new(3, 0));
    let mut whole = Transcript::new(game.board());
    while let Some(direction) = game.legal_moves().choose(&mut player) {
        game.step(direction).unwrap();
        whole.push_board(direction, game.board()).unwrap();
    }
    assert_eq!((whole.board(), whole.score(), whole.is_over()), (game.board(), game.score(), true));

    let mut copy = Transcript::new(whole.start());
    for played in whole.moves() {
        assert_eq!(copy.push(played.direction, played.cell, played.exponent), Ok(*played));
    }
    let last = copy.pop().unwrap();
    assert_eq!((copy.board(), copy.is_over()), (last.before, false));
}

#[test]
fn a_move_that_breaks_the_rules_is_named_and_changes_nothing() {
    let board = |hex| Board::from_hex(hex).unwrap();
    let mut game = Transcript::new(board("ff00000000000000"));
    assert_eq!(game.push_board(Left, board("g000200000000000")).unwrap().points, 65536);
    let before = game.clone();
    let illegal = "move 2: left is illegal on board g000200000000000";
    let tile = "move 2: one 2 or 4 must appear in an empty cell of board 000g000200000000";
    for (refusal, message) in [
        (game.push(Left, 5, 1), illegal),
        (game.push_board(Left, board("g000200000000001")), illegal),
        (game.push(Right, 3, 1), tile),
        (game.push(Right, 16, 1), tile),
        (game.push(Right, 0, 3), tile),
        (game.push_board(Right, board("000g000200000000")), tile),
        (game.push_board(Right, board("110g000200000000")), tile),
        (game.push_board(Right, board("000g000100000000")), tile),
    ] {
        assert_eq!(refusal.unwrap_err().to_string(), message);
    }
    assert_eq!(game, before);
}

#[test]
fn a_reseeded_game_keeps_its_past_and_gets_another_future() {
    let mut game = SeededGame::new(1, 0);
    game.step(Down).unwrap();
    let future = |seed| {
        let mut copy = game.clone();
        copy.reseed(seed, 0);
        assert_eq!((copy.board(), copy.score(), copy.moves()), (game.board(), game.score(), 1));
        copy.step(game.legal_moves().iter().next().unwrap()).unwrap();
        copy.board()
    };
    assert_eq!(future(7), future(7));
    assert!((8..16).any(|seed| future(seed) != future(7)));
}
