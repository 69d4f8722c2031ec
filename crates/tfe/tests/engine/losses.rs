//! Where games are lost, against a count made move by move.

use std::collections::BTreeMap;

use tfe::Board;
use tfe::run::Run;
use tfe::stats::{Losses, Outcome, Place, Stage};
use tfe::strategy::{Greedy, Random};

use crate::oracle::hex;

/// For each stage, how many games entered it and how many were lost in it.
type Counts = BTreeMap<u32, [u64; 2]>;

fn counts(stages: &BTreeMap<u32, Stage>) -> Counts {
    stages.iter().map(|(&key, stage)| (key, [stage.entered, stage.lost])).collect()
}

fn sum(board: Board) -> u32 {
    board.grid().as_flattened().iter().sum()
}

/// Every board of every game, in the order of their indices.
fn games(run: impl Fn() -> Run<'static>) -> (Losses, Vec<Vec<Board>>) {
    let mut outcomes: Vec<Outcome> = Vec::new();
    let summary =
        run().keep_moves(true).on_game(|game| outcomes.push(game.clone())).play(Greedy).unwrap();
    outcomes.sort_by_key(|game| game.index);
    let boards = |game: Outcome| {
        let mut again = run().schedule().game(game.index);
        let mut boards = vec![again.board()];
        for direction in game.move_list.unwrap() {
            again.step(direction).unwrap();
            boards.push(again.board());
        }
        boards
    };
    (summary.losses, outcomes.into_iter().map(boards).collect())
}

/// A board is in play, and enters its stage, unless it holds the tile to play until.
fn counted(games: &[Vec<Board>], until: u32, stage: impl Fn(Board) -> u32) -> Counts {
    let mut counts = Counts::new();
    for boards in games {
        let in_play = boards.iter().filter(|board| board.largest_tile() < until);
        let mut stages: Vec<u32> = in_play.map(|&board| stage(board)).collect();
        stages.dedup();
        stages.iter().for_each(|&stage| counts.entry(stage).or_default()[0] += 1);
        let last = *boards.last().unwrap();
        if last.largest_tile() < until {
            assert!(last.legal_moves().is_empty());
            counts.entry(stage(last)).or_default()[1] += 1;
        }
    }
    counts
}

/// Early, about to pass a multiple of 512, about to make 2048, past 65536, lost, and at 2048.
fn starts() -> [Board; 6] {
    [
        "7600500000000011",
        "b9a8567800000011",
        "a987345621000000",
        "gd98000000000011",
        "1212212112122129",
        "b000000000000011",
    ]
    .map(hex)
}

#[test]
fn stages_agree_with_a_count_of_every_board() {
    for until in [None, Some(2048)] {
        let (losses, games) = games(|| {
            let run = Run::new(600).seed(3).starts(starts());
            until.into_iter().fold(run, Run::until)
        });
        let until = until.unwrap_or(u32::MAX);
        assert_eq!(counts(&losses.by_tile), counted(&games, until, Board::largest_tile));
        let by_sum = counted(&games, until, |board| sum(board).min(until - 1) / 512 * 512);
        assert_eq!(counts(&losses.by_sum), by_sum);
        let mut pooled = Counts::new();
        for (from, [entered, lost]) in by_sum {
            let pool = pooled.entry(from.count_ones()).or_default();
            *pool = [pool[0] + entered, pool[1] + lost];
        }
        assert_eq!(counts(&losses.by_large_tiles), pooled);
        assert_eq!(losses.games, pooled.values().map(|[_, lost]| lost).sum::<u64>());
        let stage = losses.by_tile[&128];
        assert_eq!(stage.rate, stage.lost as f64 / stage.entered as f64);
        assert!(stage.ci95[0] < stage.rate && stage.rate < stage.ci95[1]);
    }
}

#[test]
fn lost_games_count_under_the_large_tiles_that_stand_whatever_their_sum() {
    // The first two add up to just over 32768, which takes one tile.
    let lost = ["edcb789a65437821", "edcb219a19343421", "1212212112122121"].map(hex);
    let losses = Run::new(6).starts(lost).play(Greedy).unwrap().losses;
    assert_eq!(losses.by_large_tiles[&1].lost, 4);
    let standing = losses.by_tiles_standing.iter().map(|(&tiles, share)| (tiles, share.games));
    assert_eq!(Vec::from_iter(standing), [(0, 2), (6, 2), (7, 2)]);
    assert_eq!(losses.by_tiles_standing[&6].rate, 1.0 / 3.0);
}

#[test]
fn the_commonest_final_boards_name_their_first_game() {
    let kind = |board: Board| {
        let (cells, largest) = (board.grid().concat(), board.largest_tile());
        let mut tiles: Vec<u32> = cells.iter().copied().filter(|&tile| tile >= 512).collect();
        tiles.sort_by(|one, other| other.cmp(one));
        let inward =
            |cell: usize| [cell / 4, cell % 4].iter().filter(|line| [1, 2].contains(line)).count();
        let inward = (0..16).filter(|&cell| cells[cell] == largest).map(inward).min().unwrap();
        (
            if tiles.is_empty() { vec![largest] } else { tiles },
            [Place::Corner, Place::Edge, Place::Middle][inward],
        )
    };
    for given in [false, true] {
        let (losses, games) = games(|| {
            let run = Run::new(600).seed(4);
            if given { run.starts(starts()) } else { run }
        });
        let last: Vec<Board> = games.iter().map(|boards| *boards.last().unwrap()).collect();
        assert_eq!(
            counts(&losses.by_sum),
            counted(&games, u32::MAX, |board| sum(board) / 512 * 512)
        );
        let mut kinds: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        last.iter()
            .enumerate()
            .for_each(|(index, &board)| kinds.entry(kind(board)).or_default().push(index));
        let mut kinds: Vec<_> = kinds.into_iter().collect();
        kinds.sort_by_key(|(_, indices)| (std::cmp::Reverse(indices.len()), indices[0]));
        assert_eq!(losses.final_boards.len(), 8);
        for (found, (kind, indices)) in losses.final_boards.into_iter().zip(kinds) {
            assert_eq!((found.tiles, found.place), kind);
            assert_eq!((found.games, found.index), (indices.len() as u64, indices[0] as u64));
            assert_eq!(found.board, last[indices[0]]);
        }
    }
}

#[test]
fn losses_do_not_depend_on_threads_or_on_the_order_of_games() {
    let run = || Run::new(5000).seed(5);
    let mut outcomes = Vec::new();
    let alone = run().threads(1).on_game(|game| outcomes.push(game.clone())).play(Random).unwrap();
    assert_eq!(run().threads(3).play(Random).unwrap().losses, alone.losses);
    assert_eq!(run().summarise(outcomes.into_iter().rev(), 0.0, "").losses, alone.losses);
    assert_eq!(alone.losses.by_tile[&2].entered, 5000);
}

#[test]
fn games_that_start_at_their_goal_get_a_warning() {
    let summary = Run::new(600).seed(3).starts(starts()).until(2048).play(Greedy).unwrap();
    assert!(summary.warnings.iter().any(|warning| warning.starts_with("300 of the games")));
}
