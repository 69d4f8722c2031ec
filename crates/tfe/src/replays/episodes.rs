//! The episodes of moporgic/2048-Framework, one game a line: `tag@time|actions|tag@time`.

use super::PlayedGame;
use super::half_moves::HalfMoves;
use crate::grid::Size;

pub(super) const FORM: &str = "a list of 2048-Framework's episodes";

pub(super) fn games(bytes: &[u8]) -> Result<Vec<PlayedGame>, String> {
    let (text, mut games) = (String::from_utf8_lossy(bytes), Vec::new());
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        if !line.trim().is_empty() {
            games.extend(episode(line).map_err(|cause| format!("line {number}: {cause}"))?);
        }
    }
    Ok(games)
}

fn episode(line: &str) -> Result<Vec<PlayedGame>, String> {
    let [_, mut actions, _] = Vec::from_iter(line.splitn(4, '|'))[..] else {
        return Err("it is cut off, or is not three parts between bars".into());
    };
    let (mut game, length) = (HalfMoves::new(Size::STANDARD), actions.len());
    while !actions.is_empty() {
        let place = length - actions.len() + 1;
        action(&mut actions, &mut game)
            .map_err(|cause| format!("letter {place} of its actions: {cause}"))?;
    }
    game.games()
}

/// Takes the first of `actions` off, with its points and its time.
fn action(actions: &mut &str, game: &mut HalfMoves) -> Result<(), String> {
    let mut letters = actions.chars();
    let (first, second) = letters.next().zip(letters.next()).ok_or("an action is cut off")?;
    *actions = letters.as_str();
    let stated = enclosed(actions, '[', ']').unwrap_or("0");
    enclosed(actions, '(', ')');
    let unknown = || format!("{:?} is no action", String::from_iter([first, second]));
    if first != '#' {
        let (cell, exponent) = first.to_digit(16).zip(second.to_digit(36)).ok_or_else(unknown)?;
        return game.place(cell as usize, exponent as u8);
    }
    let points = game.slide(second.to_string().parse().map_err(|_| unknown())?)?;
    match stated.parse() == Ok(points) {
        true => Ok(()),
        false => Err(format!(
            "the move scores {points} and not {stated:.20?}, so this may be another game than 2048"
        )),
    }
}

fn enclosed<'a>(text: &mut &'a str, opening: char, closing: char) -> Option<&'a str> {
    let (inside, rest) = text.strip_prefix(opening)?.split_once(closing)?;
    *text = rest;
    Some(inside)
}
