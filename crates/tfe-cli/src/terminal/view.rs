//! Draws the game at whatever size the window has.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};
use tfe::Direction;

use super::drill::Drill;
use super::session::Session;
use crate::move_value;
use crate::numbers::whole;

/// Backgrounds by exponent from the 256-colour palette, which more terminals have than true colour.
const BACKGROUNDS: [u8; 18] =
    [238, 255, 223, 215, 209, 203, 160, 229, 228, 227, 220, 214, 114, 38, 25, 55, 90, 22];
const LIGHT_TEXT: [usize; 6] = [0, 6, 14, 15, 16, 17];

const PANEL_WIDTH: u16 = 36;

pub(super) fn draw(frame: &mut Frame, session: &Session, coloured: bool) {
    let area = frame.area();
    let grid = session.history.game().board();
    let (rows, columns) = (grid.size().rows() as u16, grid.size().columns() as u16);
    let digits = grid.largest_tile().to_string().len() as u16;
    let sizes = [(10, 3), (digits + 1, 1)];
    let Some(tile) = sizes
        .into_iter()
        .find(|(width, height)| columns * width <= area.width && rows * height < area.height)
    else {
        return frame.render_widget(
            Paragraph::new("Window too small; q leaves").wrap(Wrap { trim: true }),
            area,
        );
    };
    let game = session.history.game();
    let status = format!("Score {}   Move {}", whole(game.score()), whole(game.moves()));
    frame.render_widget(Line::from(status).bold(), Rect { height: 1, ..area });
    let margin = u16::from(tile.1 > 1 && area.height > rows * tile.1 + 1);
    let board = Rect::new(0, 1 + margin, columns * tile.0, rows * tile.1);
    for (cell, &exponent) in (0..).zip(grid.exponents()) {
        let place =
            Rect::new(cell % columns * tile.0, board.y + cell / columns * tile.1, tile.0, tile.1);
        draw_tile(frame, place, exponent.into(), coloured);
    }
    let panel = if area.width >= board.width + 2 + PANEL_WIDTH {
        Rect::new(board.width + 2, board.y, PANEL_WIDTH, area.height - board.y)
    } else {
        Rect::new(0, board.bottom(), area.width, area.height - board.bottom())
    };
    frame.render_widget(Paragraph::new(panel_lines(session)).wrap(Wrap { trim: false }), panel);
}

fn draw_tile(frame: &mut Frame, place: Rect, exponent: usize, coloured: bool) {
    let shade = exponent.min(BACKGROUNDS.len() - 1);
    let text = Color::Indexed(if LIGHT_TEXT.contains(&shade) { 231 } else { 16 });
    let background = Color::Indexed(BACKGROUNDS[shade]);
    let style = if coloured { Style::new().fg(text).bg(background) } else { Style::new() };
    let label = if exponent == 0 {
        Line::from("·")
    } else {
        Line::from((1u32 << exponent).to_string()).bold()
    };
    if place.height == 1 {
        return frame.render_widget(label.right_aligned().patch_style(style), place);
    }
    // In colour the border is half a cell of the tile itself; without, a line shows where tiles are.
    let block = match (coloured, exponent) {
        (true, _) => {
            Block::bordered().border_type(BorderType::QuadrantInside).border_style(background)
        }
        (false, 0) => Block::bordered().border_set(ratatui::symbols::border::EMPTY),
        (false, _) => Block::bordered().border_type(BorderType::Rounded),
    };
    frame.render_widget(Paragraph::new(label.centered()).style(style), block.inner(place));
    frame.render_widget(block, place);
}

/// The most urgent lines come first, since a small window cuts off the rest.
fn panel_lines(session: &Session) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if session.history.game().is_over() {
        lines.extend([Line::from("Game over: u undoes, q leaves.").bold(), Line::default()]);
    }
    if !session.notice.is_empty() {
        lines.extend([Line::from(session.notice.clone()).bold(), Line::default()]);
    }
    if session.shows_hints && !session.history.game().is_over() {
        lines.extend(Direction::ALL.map(|direction| hint_line(session, direction)));
        lines.extend(
            session.meaning.iter().map(|meaning| Line::from(format!("Value: {meaning}")).dim()),
        );
        lines.push(Line::default());
    }
    let switch = |on: bool| if on { "on" } else { "off" };
    let speed = session.speed().map_or("no limit".to_owned(), |speed| format!("{speed} moves/s"));
    let keys = [
        "arrows, wasd, hjkl  move".to_owned(),
        "u      undo         q  leave".to_owned(),
        "r      retry        v  save".to_owned(),
        format!("?      hints: {}", switch(session.shows_hints)),
        format!("space  autoplay: {}", switch(session.autoplay)),
        format!("+ -    speed: {speed}"),
    ];
    lines.extend(keys.map(Line::from));
    let next = |drill: &Drill| Line::from(format!("n      next board (now {})", drill.place()));
    lines.extend(session.drill.as_ref().map(next));
    lines.push(
        Line::from(format!("{}, seed {}", session.strategy, session.history.played().seed())).dim(),
    );
    // Last, since it comes and goes with each move and would shift whatever followed.
    lines.extend(session.cost.iter().flat_map(|cost| [Line::default(), Line::from(cost.clone())]));
    lines
}

fn hint_line(session: &Session, direction: Direction) -> Line<'static> {
    let Some(hint) = session.hint() else {
        return Line::from(format!("  {direction:6}{:>10}", "..."));
    };
    let Some(rated) = hint.moves[direction as usize] else {
        return Line::from(format!("  {direction:6}{:>10}", "illegal")).dim();
    };
    let value = move_value::figure(hint, direction).unwrap_or_default();
    let text = format!("{direction:6}{value:>10}  +{}", whole(rated.points));
    if move_value::best(hint) == Some(direction) {
        Line::from(format!("> {text}")).bold()
    } else {
        Line::from(format!("  {text}"))
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use ratatui::buffer::Buffer;
    use tfe_ai::{Meaning, Unit};

    use super::super::session::tests::{answer, history, type_in};
    use super::*;

    fn drawn(width: u16, height: u16, coloured: bool) -> Buffer {
        let mut history = history(Some("h100300030003000"));
        let mut session = Session::new(&mut history, "greedy".into());
        type_in(&mut session, "?");
        session.receive(answer(&session));
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw(frame, &session, coloured)).unwrap().buffer.clone()
    }

    fn text(buffer: &Buffer) -> String {
        buffer.content.iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn tiles_and_hints_read_the_same_without_colour() {
        let (coloured, plain) = (drawn(80, 24, true), drawn(80, 24, false));
        for part in ["131072", "left     illegal", "> up          16.0  +16", "autoplay: off"] {
            assert!(text(&coloured).contains(part) && text(&plain).contains(part), "{part}");
        }
        assert!(
            plain.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        assert!(coloured.content.iter().any(|cell| cell.bg != Color::Reset));
    }

    #[test]
    fn chances_keep_the_digits_in_which_they_differ() {
        let mut history = history(Some("h100300030003000"));
        let mut session = Session::new(&mut history, "greedy".into());
        type_in(&mut session, "?");
        let mut answer = answer(&session);
        let hint = answer.hint.as_mut().unwrap();
        hint.meaning = Some(Meaning::new("test", Unit::Probability, "a chance"));
        hint.moves[Direction::Up as usize].as_mut().unwrap().value = Some(0.9997);
        session.receive(answer);
        assert!(hint_line(&session, Direction::Up).to_string().contains("0.9997"));
    }

    #[test]
    fn other_sizes_show_every_tile() {
        let mut history = history(Some("q00000/000000/000000/000000/000000/00000k"));
        let session = Session::new(&mut history, "greedy".into());
        for (width, height) in [(80, 24), (54, 7)] {
            let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
            let shown = text(terminal.draw(|frame| draw(frame, &session, true)).unwrap().buffer);
            assert!(shown.contains("67108864") && shown.contains("1048576"));
        }
    }

    #[test]
    fn any_window_shows_whole_tiles_or_none() {
        for (width, height) in (0..82).flat_map(|width| (0..16).map(move |height| (width, height)))
        {
            assert_eq!(
                text(&drawn(width, height, true)).contains("131072"),
                width >= 28 && height >= 5
            );
        }
    }
}
