//! Takes off what terminals, markup and string literals put around cells.

use std::borrow::Cow;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex_lite::{Captures, Regex};

use super::cells::{LONG_TILES, Sought, THOUSANDS_MARKS, number};
use super::tokens::{CLOSERS, OPENERS, Tabs, Token, tokens};
use crate::grid::Grid;

/// One line of text, with the number of the input's line on which it starts.
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: Cow<'a, str>,
}

/// Stands for a line break that is not one in the input, and so has no number of its own.
const SOFT_BREAK: &str = "\r";

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// A terminal's control sequence, with its escape character raw or spelled out.
static CONTROL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(\x1b|␛|\^\[|\\(033|x1[bB]|u001[bB]|e))(\[[0-9;?]*[A-Za-z]|\(B|\][^\x07]*\x07)")
});
/// A command of LaTeX, or an escape in a string literal.
static BACKSLASHED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\\(\\|["']|[A-Za-z]+\{?)"#));
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<(/?[A-Za-z][a-zA-Z0-9]*)[^<>\n]*>"));
static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern(r"&(nbsp|gt|lt|quot|#\d+);"));
const JOINTS: [char; 4] = ['-', '+', ':', '_'];
/// A whole board joined by one of the signs that a link or a file's name allows.
static JOINED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b\d+((-\d+){15,}|(\+\d+){15,}|(:\d+){15,}|(_\d+){15,})\b"));

/// A word that is called a board, or that ends a part of a link.
static POINTED_AT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(\b[Bb]oard\W+|[?&#]\w*=|#|://[^\s?#]*/)(\w+)"));
static SLASHED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+(/\w+)+"));

/// The lines of `text`, whose line ends are all `\n`.
pub(super) fn lines(text: &str, sought: Sought) -> Vec<Line<'_>> {
    let is_html = text.contains("</") || text.contains("<br");
    let mut lines: Vec<Line> = Vec::new();
    let mut in_table_row = false;
    for (number, raw) in (1..).zip(text.lines()) {
        let continues = in_table_row;
        let mut text = plain(raw);
        if !sought.is_four_by_four() {
            text = with_digits_marked(&text, sought).into();
        }
        if is_html {
            text = without_tags(&text, &mut in_table_row).into();
        }
        if !continues && !text.contains(SOFT_BREAK) {
            lines.push(Line { number, text });
            continue;
        }
        let mut parts = text.split(SOFT_BREAK);
        if let Some(last) = lines.last_mut().filter(|_| continues) {
            last.text.to_mut().extend([" ", parts.next().unwrap_or_default()]);
        }
        lines.extend(parts.map(|part| Line { number, text: part.to_owned().into() }));
    }
    with_lists_joined(lines, sought)
}

fn plain(line: &str) -> Cow<'_, str> {
    let mut line = Cow::Borrowed(line);
    // Each step is skipped unless its sign is there, as a list can have a million lines.
    if line.contains(['\x1b', '␛', '^', '\\']) {
        let uncoloured = CONTROL.replace_all(&line, " ");
        line = BACKSLASHED.replace_all(&uncoloured, unescaped).into_owned().into();
    }
    if line.contains("://") {
        line = percent_decode_str(&line).decode_utf8_lossy().replace('\n', SOFT_BREAK).into();
    }
    if line.contains('&') {
        line = ENTITY.replace_all(&line, " ").into_owned().into();
    }
    if line.matches(JOINTS).count() >= 15 {
        let spread = |found: &Captures| found[0].replace(JOINTS, ",");
        line = JOINED.replace_all(&line, spread).into_owned().into();
    }
    without_thousands_marks(line)
}

/// Turns `120/003`, and a `120003` that is alone or pointed at, into the one word `0x120003`.
fn with_digits_marked(line: &str, sought: Sought) -> String {
    let is_tile = |text: &str| Sought { exponents: false, ..sought }.accepts(number(text));
    let is_digits = |word: &str| {
        word.len() == sought.cells()
            && word.chars().all(|letter| letter.is_ascii_alphanumeric())
            && word.contains(|letter: char| letter.is_ascii_digit())
            && !is_tile(word)
            && !word.starts_with("0x")
    };
    if is_digits(line.trim()) {
        return format!("0x{}", line.trim());
    }
    let line = POINTED_AT.replace_all(line, |found: &Captures| {
        [&found[1], if is_digits(&found[2]) { "0x" } else { "" }, &found[2]].concat()
    });
    let marked = |found: &Captures| {
        let (text, before) = (&found[0], &line[..found.get(0).map_or(0, |all| all.start())]);
        // In `16 32/64 16`, the slash only parts two rows of tiles.
        let follows_a_cell = before
            .trim_end_matches([' ', ','])
            .ends_with(|last: char| last.is_ascii_digit() || last == '.');
        let is_between_rows = sought.rows == 2 && follows_a_cell && text.split('/').all(is_tile);
        match Grid::from_hex(text) {
            Ok(grid) if grid.size() == sought.size() && !is_between_rows => {
                format!("0x{}", grid.to_hex().replace('/', ""))
            }
            _ => text.to_owned(),
        }
    };
    SLASHED.replace_all(&line, marked).into_owned()
}

fn unescaped(found: &Captures) -> &'static str {
    match &found[1] {
        "n" | "\\" | "cr" => SOFT_BREAK,
        "t" => "\t",
        "cdot" => ".",
        command if command.ends_with('{') => "{",
        _ => " ",
    }
}

/// Draws an HTML table with bars, one row to a line.
fn without_tags(line: &str, in_table_row: &mut bool) -> String {
    let drawn = |tag: &Captures| match tag[1].to_ascii_lowercase().as_str() {
        "td" | "th" => "|",
        "tr" => {
            *in_table_row = true;
            SOFT_BREAK
        }
        "/tr" => {
            *in_table_row = false;
            "|\r"
        }
        "br" | "/p" => SOFT_BREAK,
        _ => " ",
    };
    TAG.replace_all(line, drawn).into_owned()
}

/// Joins tiles written like `32,768`. No such tail is a tile itself, so this is never ambiguous.
fn without_thousands_marks(mut line: Cow<'_, str>) -> Cow<'_, str> {
    let is_free = |neighbour: Option<char>| !neighbour.is_some_and(char::is_alphanumeric);
    let is_inside_tile = |before: &str, after: &str| {
        LONG_TILES.iter().map(|tile| tile.split_at(tile.len() - 3)).any(|(head, tail)| {
            after.strip_prefix(tail).is_some_and(|rest| is_free(rest.chars().next()))
                && before.strip_suffix(head).is_some_and(|rest| is_free(rest.chars().next_back()))
        })
    };
    let marks: Vec<_> = (line.rmatch_indices(THOUSANDS_MARKS))
        .map(|(at, mark)| at..at + mark.len())
        .filter(|mark| is_inside_tile(&line[..mark.start], &line[mark.end..]))
        .collect();
    marks.into_iter().for_each(|mark| line.to_mut().replace_range(mark, ""));
    line
}

/// Puts each bracketed list of bare cells on one line, however it was wrapped.
fn with_lists_joined(lines: Vec<Line<'_>>, sought: Sought) -> Vec<Line<'_>> {
    let is_bracket = |letter: char| OPENERS.contains(&letter) || CLOSERS.contains(&letter);
    let is_cells = |text: &str| tokens(text, Tabs::Pad, sought).iter().all(Token::is_cell);
    let mut joined: Vec<Line> = Vec::with_capacity(lines.len());
    // The place in `joined` of the line on which the list opens.
    let mut opening: Option<usize> = None;
    for line in lines {
        let (inside, rest) =
            line.text.split_at(line.text.find(is_bracket).unwrap_or(line.text.len()));
        let closes = rest.starts_with(CLOSERS);
        opening = opening.filter(|_| (closes || rest.is_empty()) && is_cells(inside));
        let has_bracket = !rest.is_empty();
        joined.push(line);
        if let Some(first) = opening.filter(|_| closes) {
            let parts: Vec<&str> = joined[first..].iter().map(|line| &*line.text).collect();
            let text = parts.join(" ");
            let cells = |part: &str| {
                tokens(part, Tabs::Pad, sought).iter().filter(|token| token.is_cell()).count()
            };
            let filled = parts.iter().filter(|part| cells(part) > 0).count();
            // The lines can be the rows, as in MATLAB, unless commas make them one flat list.
            if filled != sought.rows || text.contains(',') && cells(&text) <= sought.cells() {
                joined.truncate(first + 1);
                joined[first].text = text.into();
            }
        }
        if has_bracket {
            let last = joined.len() - 1;
            let text = &joined[last].text;
            let tail = text.rfind(is_bracket).map(|at| &text[at..]);
            opening = tail
                .is_some_and(|tail| tail.starts_with(OPENERS) && is_cells(tail))
                .then_some(last);
        }
    }
    joined
}
