//! What the text and the pages say about real runs.

use tfe::Board;
use tfe::run::{Contender, Run};
use tfe::strategy::{Greedy, Random};
use tfe_report::{html, text};

/// The lines below the one that starts with `heading`, as far as the next blank one.
fn rows<'a>(text: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = text.lines().skip_while(|line| !line.trim_start().starts_with(heading));
    lines.skip(1).take_while(|line| !line.is_empty()).collect()
}

fn late_start() -> Board {
    Board::from_hex("ba98567721000000").unwrap()
}

#[test]
fn decimal_points_line_up_in_every_column() {
    let text = text::summary(&Run::new(3000).seed(1).play(Greedy).unwrap());
    for heading in ["tile", "largest tile", "top tiles"] {
        let points = |row: &&str| row.match_indices('.').map(|(at, _)| at).collect::<Vec<_>>();
        let points: Vec<_> = rows(&text, heading).iter().map(points).collect();
        assert!(points.len() > 2 && points[0].len() == 3, "{text}");
        assert!(points.iter().all(|row| *row == points[0]), "{text}");
    }
    assert!(!text.contains("large tiles"), "{text}");
}

#[test]
fn a_run_from_a_board_says_so_and_where_it_dies() {
    let summary = Run::new(200).seed(2).starts([late_start()]).until(4096).play(Greedy).unwrap();
    let (text, page) = (text::summary(&summary), html::summary(&summary));
    let replay = format!("--index {}", summary.losses.final_boards[0].index);
    for part in ["from ba98567721000000, until 4096", "reached 4096 in", "large tiles", &replay] {
        assert!(text.contains(part) && page.contains(part), "{part} in\n{text}");
    }
    let printed = rows(&text, "large tiles")
        .into_iter()
        .map(|row| row.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
    let counted = summary
        .losses
        .by_tiles_standing
        .iter()
        .map(|(tiles, share)| format!("{tiles} {}", share.games));
    assert_eq!(Vec::from_iter(printed), Vec::from_iter(counted));
}

#[test]
fn a_comparison_shows_labels_times_and_both_verdicts() {
    let contenders = [
        Contender::new("greedy", Greedy).label("<b>mine"),
        Contender::new("random", Random).label("random"),
    ];
    let comparison = Run::new(400).seed(3).compare(&contenders).unwrap().with_tile(256);
    let (text, page) = (text::comparison(&comparison), html::comparison(&comparison));
    for part in
        ["mine is greedy", "time a move", "the rate of 256", "mine is better than random: +"]
    {
        assert!(text.contains(part) && page.contains(part), "{part} in\n{text}");
    }
    assert!(!page.contains("<b>mine") && !text.contains("random is random"));
    for column in [1, 2] {
        let share = |row: &&str| {
            row.split_whitespace()
                .nth(column)
                .unwrap()
                .trim_end_matches('%')
                .parse::<f64>()
                .unwrap()
        };
        let total: f64 = rows(&text, "score").iter().map(share).sum();
        assert!((total - 100.0).abs() < 0.5, "{text}");
    }
}

#[test]
fn runs_with_nothing_to_show_still_render() {
    let lost = Board::from_hex("1212212112122121").unwrap();
    let runs: [fn(Board) -> Run<'static>; 4] = [
        |_| Run::new(1),
        |_| Run::new(5).until(8),
        |_| Run::new(5).starts([late_start()]).until(2048),
        |lost| Run::new(5).starts([lost]).until(131072),
    ];
    for run in runs {
        let summary = run(lost).seed(4).play(Greedy).unwrap();
        let comparison = run(lost)
            .seed(4)
            .compare(&[Contender::new("greedy", Greedy), Contender::new("random", Random)])
            .unwrap();
        let shown = [
            text::summary(&summary),
            html::summary(&summary),
            text::comparison(&comparison),
            html::comparison(&comparison),
        ];
        assert!(
            shown.iter().all(|text| text.contains("seed 4") && !text.contains("NaN")),
            "{shown:?}"
        );
    }
}
