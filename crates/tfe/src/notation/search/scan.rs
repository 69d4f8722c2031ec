//! Sorts lines into boards, rows of boards, and everything else.

use super::finds::{Finds, Form, Found};
use super::is_decoration;
use crate::grid::Grid;
use crate::notation::block::{self, Distance, Row};
use crate::notation::cells::{Sought, counts_up};
use crate::notation::clean::Line;
use crate::notation::error::NotationError;
use crate::notation::json::Object;
use crate::notation::line;
use crate::notation::list::BoardRow;
use crate::notation::tokens::{Gap, Tabs, Token, longest_run, tokens};

pub(super) fn scan<'a>(
    lines: &[&'a Line<'a>],
    objects: Vec<Object>,
    tabs: Tabs,
    sought: Sought,
) -> Finds<'a> {
    let is_in_object = |line: &Line| {
        let next = objects.partition_point(|object| *object.lines.end() < line.number);
        objects.get(next).is_some_and(|object| object.lines.contains(&line.number))
    };
    let lines: Vec<&Line> = lines.iter().copied().filter(|line| !is_in_object(line)).collect();
    let habits = Habits::of(&lines, tabs, sought);
    let mut finds = Finds::of_objects(objects);
    let mut stack: Vec<Row> = Vec::new();
    let mut distance = Distance::default();
    for line in lines {
        let tokens = tokens(&line.text, tabs, sought);
        let as_digits = line::grouped_digits(&tokens, sought).filter(|_| habits.groups_digits);
        let unfolded =
            || block::unfolded(&line.text, tabs, sought).filter(|_| !habits.has_wide_margin);
        let board = as_digits.or_else(unfolded).map(Ok).or_else(|| line::board(&tokens, sought));
        if habits.is_row(&tokens, board.is_some(), sought) {
            stack.push(Row { line: line.number, tokens, distance: std::mem::take(&mut distance) });
        } else if line.text.trim().is_empty() {
            distance.blank_lines += 1;
        } else if board.is_none() && is_rule(&line.text) && !line::is_damaged(&tokens, sought) {
            distance.rules += 1;
        } else {
            add_stack(&mut finds, &std::mem::take(&mut stack), sought);
            let damage =
                || line::is_damaged(&tokens, sought).then(|| Err(line::fault(&tokens, sought)));
            match board.or_else(damage) {
                Some(board) => finds.add(line.number, board, Form::of_line(&tokens, sought)),
                None => finds.others.push((line.number, &line.text)),
            }
        }
    }
    add_stack(&mut finds, &stack, sought);
    if finds.boards() == 0 {
        return wrapped(&habits.first_lines, sought).unwrap_or(finds);
    }
    if let Some(rival) = beside_mentions(&finds, &habits.first_lines, sought) {
        finds.found.truncate(1);
        let first = &mut finds.found[0].row.board;
        *first = Err(NotationError::Ambiguous(format!(
            "each line has {} digits, but their other numbers make {}; keep only one of the two",
            sought.cells(),
            rival.to_hex()
        )));
    }
    finds
}

/// The board whose rows each have sixteen digits beside them, which may be a time and no board.
fn beside_mentions(finds: &Finds, lines: &[(usize, Vec<Token>)], sought: Sought) -> Option<Grid> {
    let row = |found: &Found| {
        let (line, tokens) = lines.iter().find(|(line, _)| *line == found.row.line)?;
        let row = Row { line: *line, tokens: tokens.clone(), distance: Distance::default() };
        (found.form == Form::Mention && finds.found.len() == sought.rows).then_some(row)
    };
    let rows: Vec<Row> = finds.found.iter().map(row).collect::<Option<_>>()?;
    block::board(&rows.iter().collect::<Vec<_>>(), sought).ok()
}

/// A line of a drawing's frame, even behind a logger's prefix.
fn is_rule(text: &str) -> bool {
    is_decoration(text)
        || ["---", "===", "───", "━━━", "═══"].iter().any(|rule| text.contains(rule))
}

/// What one line cannot show about itself, but the start of the text can.
struct Habits<'a> {
    first_lines: Vec<(usize, Vec<Token<'a>>)>,
    /// Lines such as `0002 0000 0016 0004` are exponent digits, and not padded tiles.
    groups_digits: bool,
    /// Long lines are rows with a spreadsheet's wide margin, and not boards with few tiles.
    has_wide_margin: bool,
}

impl<'a> Habits<'a> {
    const LINES: usize = 200;

    fn of(lines: &[&'a Line<'a>], tabs: Tabs, sought: Sought) -> Self {
        let first_lines: Vec<_> = lines
            .iter()
            .take(Self::LINES)
            .map(|line| (line.number, tokens(&line.text, tabs, sought)))
            .collect();
        let all = || first_lines.iter().map(|(_, tokens)| tokens);
        let grouped = all().filter(|words| line::grouped_digits(words, sought).is_some());
        let strays = |words: &Vec<Token>| {
            words.iter().filter(|word| !Sought::STANDARD.accepts(word.number)).count()
        };
        // One stray may be a slip.
        let groups_digits = grouped.map(strays).sum::<usize>() > 1;
        let wide: Vec<&[Token]> = all()
            .map(|tokens| longest_run(tokens).1)
            .filter(|run| run.len() >= sought.most_cells())
            .collect();
        let is_filled = |run: &[Token]| !run.iter().all(Token::is_blank);
        let columns =
            || wide.iter().flat_map(|run| (0..run.len()).filter(|&column| !run[column].is_blank()));
        let has_wide_margin = wide.len() >= sought.rows
            && wide.iter().filter(|run| is_filled(run)).count() <= sought.rows
            && columns().max() < columns().min().map(|first| first + sought.columns);
        Self { first_lines, groups_digits, has_wide_margin }
    }

    fn is_row(&self, tokens: &[Token], has_board: bool, sought: Sought) -> bool {
        if longest_run(tokens).1.len() >= sought.most_cells() {
            return self.has_wide_margin;
        }
        // A padded row with a slip in it reads as digits too.
        let may_be_padded = !self.groups_digits && line::grouped_digits(tokens, sought).is_some();
        (!has_board || may_be_padded)
            && !line::is_damaged(tokens, sought)
            && block::is_row(tokens, sought)
    }
}

fn add_stack(finds: &mut Finds, stack: &[Row], sought: Sought) {
    let blocks = block::boards(&stack.iter().collect::<Vec<_>>(), sought);
    let as_digits: Option<Vec<_>> = stack
        .iter()
        .map(|row| Some((row.line, line::grouped_digits(&row.tokens, sought)?)))
        .collect();
    match as_digits.filter(|_| !stack.len().is_multiple_of(sought.rows)) {
        Some(boards) => {
            boards.into_iter().for_each(|(line, board)| finds.add(line, Ok(board), Form::Digits))
        }
        None => blocks.into_iter().for_each(|(line, board)| finds.add(line, board, Form::Block)),
    }
}

/// The board in a text that has its cells one to a line, on two lines, or as a column of digits.
fn wrapped<'a>(lines: &[(usize, Vec<Token>)], sought: Sought) -> Option<Finds<'a>> {
    let filled = |(number, tokens): &(usize, Vec<_>)| {
        let tokens: Vec<Token> =
            tokens.iter().copied().filter(|token: &Token| !token.is_blank()).collect();
        let is_content = tokens
            .iter()
            .any(|token| token.is_cell() || token.text.contains(char::is_alphanumeric));
        is_content.then_some((*number, tokens))
    };
    let contents: Vec<(usize, Vec<Token>)> = lines.iter().filter_map(filled).collect();
    let is_bare = |tokens: &[Token]| {
        tokens.iter().all(|token| token.is_cell() || line::is_row_of_digits(token.text, sought))
    };
    let mut found = Vec::new();
    for group in contents.split(|(_, tokens)| !is_bare(tokens)).filter(|group| group.len() > 1) {
        let is_indexed = counts_up(group.iter().map(|(_, tokens)| tokens[0].number))
            && group.iter().all(|(_, tokens)| tokens.len() == 2);
        let rows: Vec<&[Token]> =
            group.iter().map(|(_, tokens)| without_index(tokens, is_indexed)).collect();
        let cells = rows.concat();
        let is_column = rows.iter().all(|row| row.len() == 1);
        let is_folded =
            rows.len() == 2 && rows[0].len() > rows[1].len() && cells.len() == sought.cells();
        let board = match line::grouped_digits(&cells, sought) {
            Some(board) => Ok(board),
            None if is_folded || is_column && cells.len() >= sought.most_cells() => {
                sought.board(cells.iter().map(|cell| cell.text))
            }
            None => continue,
        };
        found.push(Found { row: BoardRow::new(group[0].0, board), form: Form::Block });
    }
    let is_whole_text = lines.len() < Habits::LINES;
    (is_whole_text && !found.is_empty()).then(|| Finds { found, ..Finds::default() })
}

/// Drops the place that pandas, or R with its `[13]`, prints before a line's cells.
fn without_index<'t, 'a>(tokens: &'t [Token<'a>], is_indexed: bool) -> &'t [Token<'a>] {
    let is_bracketed = |token: &Token| matches!(token.gap, Gap::Brackets(_));
    let is_marked = tokens.len() > 1 && tokens[..2].iter().all(is_bracketed);
    &tokens[usize::from(is_indexed || is_marked)..]
}
