//! Cuts a line into cells and words, and notes what separates them.

use super::cells::{Sought, number};

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
pub(super) const BARS: [char; 8] = ['|', '│', '┃', '║', '┆', '┊', '¦', '｜'];
const MARKS: [char; 5] = [',', ';', '/', '&', '，'];
/// These end a label, as in `score: 4`, or start a remark.
const STOPS: [char; 6] = [':', '=', '#', '%', '$', '→'];
/// Each is a word of its own: it may end a sentence, or stand for a cell that is not known.
const EXCLAMATIONS: [char; 2] = ['?', '!'];
const QUOTES: [char; 2] = ['"', '\''];
/// These quote or stress a cell, as in `> 2 <` and `**2**`.
const ORNAMENTS: [char; 13] =
    ['"', '\'', '`', '<', '>', '*', '“', '”', '‘', '’', '\u{200b}', '\u{feff}', '\u{200e}'];

/// What tabs are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tabs {
    /// Two in a row have an empty cell between them, as in a spreadsheet.
    Separate,
    /// They only line things up.
    Pad,
}

/// What comes between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gap {
    Space,
    Mark(char),
    /// So many brackets close, or open, at once.
    Brackets(u8),
    Stop,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// Nothing at all for the empty cell between two separators.
    pub text: &'a str,
    pub number: Option<u32>,
    pub gap: Gap,
    /// How much white space the gap has.
    pub spaces: u8,
}

impl Token<'_> {
    pub fn is_cell(&self) -> bool {
        self.number.is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// Not a number of any kind, nor a time or a sign.
    pub fn is_word(&self) -> bool {
        !self.is_cell() && self.text.starts_with(char::is_alphabetic)
    }
}

/// The unbroken sequences of cells, each with the tokens before it.
pub(super) fn runs<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> impl Iterator<Item = (&'t [Token<'a>], &'t [Token<'a>])> {
    let mut start = 0;
    let parts =
        tokens.chunk_by(|one, next| one.is_cell() && next.is_cell() && next.gap != Gap::Stop);
    parts.filter_map(move |run| {
        let before = &tokens[..start];
        start += run.len();
        run[0].is_cell().then_some((before, run))
    })
}

/// The first of the longest runs, with the tokens before it.
pub(super) fn longest_run<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    runs(tokens).min_by_key(|(_, run)| std::cmp::Reverse(run.len())).unwrap_or_default()
}

/// What was read last, which decides whether a separator has an empty cell before it.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Start,
    Token,
    Mark(char),
    Opener,
    Closer,
}

struct Cutter<'a> {
    tokens: Vec<Token<'a>>,
    last: Last,
    gap: Gap,
    spaces: u8,
    opened: u8,
    closed: u8,
}

pub(super) fn tokens(line: &str, tabs: Tabs, sought: Sought) -> Vec<Token<'_>> {
    // A bar at the edge is a frame, unless the line has just enough bars to part its cells.
    let bars = line.matches(BARS).count();
    let is_framed = bars == sought.columns + 1 && line.trim_start().starts_with(BARS);
    let bars_part = !is_framed && [sought.columns, sought.cells()].contains(&(bars + 1));
    // Beside other separators than a frame's two bars, tabs only line things up.
    let tabs_separate = tabs == Tabs::Separate && !line.contains(MARKS) && [0, 2].contains(&bars);
    let has_outer_cell = |mark: char| mark != '|' || bars_part;
    let mut cutter = Cutter::new();
    let mut rest = line;
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        let mark = if BARS.contains(&letter) { '|' } else { letter };
        if mark == '|' || MARKS.contains(&mark) || mark == '\t' && tabs_separate {
            cutter.mark(mark, has_outer_cell(mark));
            if is_framed && !rest[length..].contains(BARS) {
                (cutter.gap, cutter.last) = (Gap::Stop, Last::Closer);
            }
        } else if letter.is_whitespace() {
            cutter.space(letter);
        } else if OPENERS.contains(&letter) || CLOSERS.contains(&letter) {
            cutter.bracket(OPENERS.contains(&letter));
        } else if EXCLAMATIONS.contains(&letter) {
            cutter.push(&rest[..length]);
        } else if STOPS.contains(&letter) {
            (cutter.gap, cutter.last) = (Gap::Stop, Last::Start);
        } else if let Some(quoted) = empty_string(rest).filter(|_| cutter.is_between_tokens()) {
            cutter.push("");
            length = quoted;
        } else if !ORNAMENTS.contains(&letter) {
            let text;
            (text, length) = wrapped_cell(rest).unwrap_or((word(rest), word(rest).len()));
            cutter.push(text);
        }
        rest = &rest[length..];
    }
    // A lone separator at the end only closes the row.
    if let Last::Mark(mark) = cutter.last
        && has_outer_cell(mark)
        && cutter.has_used(mark)
    {
        cutter.push("");
    }
    cutter.tokens
}

impl<'a> Cutter<'a> {
    fn new() -> Self {
        let tokens = Vec::new();
        Self { tokens, last: Last::Start, gap: Gap::Space, spaces: 0, opened: 0, closed: 0 }
    }

    fn push(&mut self, text: &'a str) {
        self.tokens.push(Token { text, number: number(text), gap: self.gap, spaces: self.spaces });
        *self = Self { tokens: std::mem::take(&mut self.tokens), last: Last::Token, ..Self::new() };
    }

    fn has_used(&self, mark: char) -> bool {
        self.tokens.iter().any(|token| token.gap == Gap::Mark(mark))
    }

    fn is_between_tokens(&self) -> bool {
        self.spaces > 0 || !matches!(self.last, Last::Token | Last::Closer)
    }

    fn space(&mut self, letter: char) {
        // A tab is never a single space.
        self.spaces = self.spaces.saturating_add(if letter == '\t' { 2 } else { 1 });
    }

    fn mark(&mut self, mark: char, has_outer_cell: bool) {
        match self.last {
            Last::Closer => return,
            Last::Mark(_) => self.push(""),
            Last::Start | Last::Opener if has_outer_cell => self.push(""),
            _ => {}
        }
        if self.gap == Gap::Space {
            self.gap = Gap::Mark(mark);
        }
        self.last = Last::Mark(mark);
    }

    fn bracket(&mut self, opens: bool) {
        // Some drawings have a box for each cell: `[  2][   ]`.
        let is_empty_box = self.last == Last::Opener && self.spaces > 0;
        // Languages allow a comma after a list's last item.
        let is_open_ended =
            matches!(self.last, Last::Mark(mark) if mark != ',' && self.has_used(mark));
        if !opens && (is_empty_box || is_open_ended) {
            self.push("");
        }
        if opens {
            (self.opened, self.last) = (self.opened.saturating_add(1), Last::Opener);
            self.spaces = 0;
        } else {
            (self.closed, self.last) = (self.closed.saturating_add(1), Last::Closer);
        }
        if self.gap != Gap::Stop {
            self.gap = Gap::Brackets(self.opened.max(self.closed));
        }
    }
}

/// The word or number that `text` starts with. A sign between digits stays inside, as in `12:00:04`.
fn word(text: &str) -> &str {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let ends = |&(at, letter): &(usize, char)| {
        if letter.is_ascii_alphanumeric() {
            return false;
        }
        let is_inside =
            text[..at].ends_with(is_digit) && text[at + letter.len_utf8()..].starts_with(is_digit);
        let separators: [&[char]; 5] = [&MARKS, &BARS, &OPENERS, &CLOSERS, &ORNAMENTS];
        letter.is_whitespace()
            || separators.iter().any(|kind| kind.contains(&letter))
            || (STOPS.contains(&letter) || EXCLAMATIONS.contains(&letter)) && !is_inside
    };
    &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)]
}

/// The cell in a call such as `np.int64(2)` or `Some(Tile(2))`, and the length of the call.
fn wrapped_cell(text: &str) -> Option<(&str, usize)> {
    const DEEPEST: usize = 3;
    let mut rest = text;
    for depth in 1..=DEEPEST {
        let name = Some(word(rest)).filter(|name| name.starts_with(char::is_alphabetic))?;
        rest = rest[name.len()..].strip_prefix('(')?;
        let cell = word(rest);
        if number(cell).is_some() && !cell.is_empty() {
            let after = rest[cell.len()..].strip_prefix(&")".repeat(depth))?;
            return Some((cell, text.len() - after.len()));
        }
    }
    None
}

/// The length of the `''` or `" "` that `text` starts with.
fn empty_string(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|quote| QUOTES.contains(quote))?;
    let after = text[1..].trim_start_matches(' ').strip_prefix(quote)?;
    let is_end = |next: char| {
        next.is_whitespace()
            || [&MARKS[..], &BARS, &CLOSERS].iter().any(|kind| kind.contains(&next))
    };
    after.chars().next().is_none_or(is_end).then_some(text.len() - after.len())
}
