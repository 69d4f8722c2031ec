//! What the keys do.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tfe::grid::Grid;
use tfe::replays::UndoableGame;
use tfe::{Direction, GameRng};
use tfe_ai::Hint;

use super::drill::Drill;
use super::history::History;
use super::last_move;
use super::thinker::{Answer, Question};

/// Autoplay's moves a second; `None` is as fast as the strategy can.
const SPEEDS: [Option<u32>; 9] =
    [Some(1), Some(2), Some(5), Some(10), Some(20), Some(50), Some(100), Some(500), None];

pub(super) struct Session<'a> {
    pub history: &'a mut History,
    pub strategy: String,
    pub drill: Option<Drill>,
    pub autoplay: bool,
    pub shows_hints: bool,
    pub judges_moves: bool,
    pub leaving: bool,
    pub saving: bool,
    /// Whether the last key gave a game up for a retry.
    pub retried: bool,
    /// What the user's last move cost.
    pub cost: Option<String>,
    /// That move and its position, while the cost is still to be found.
    unjudged: Option<(Direction, Question)>,
    pub notice: String,
    pub meaning: Option<String>,
    speed: usize,
    /// The hint for the position now, and the player's stream after giving it.
    advice: Option<(Hint<Grid>, GameRng)>,
    number: u64,
    last_move: Instant,
}

impl<'a> Session<'a> {
    pub fn new(history: &'a mut History, strategy: String) -> Self {
        Self {
            history,
            strategy,
            drill: None,
            autoplay: false,
            shows_hints: false,
            judges_moves: false,
            leaving: false,
            saving: false,
            retried: false,
            cost: None,
            unjudged: None,
            notice: String::new(),
            meaning: None,
            speed: 3,
            advice: None,
            number: 0,
            last_move: Instant::now(),
        }
    }

    pub fn speed(&self) -> Option<u32> {
        SPEEDS[self.speed]
    }

    pub fn hint(&self) -> Option<&Hint<Grid>> {
        self.advice.as_ref().map(|(hint, _)| hint)
    }

    pub fn press(&mut self, key: KeyEvent) {
        self.notice.clear();
        let letter = key.code.as_char().map(|letter| letter.to_ascii_lowercase());
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            self.leaving |= matches!(letter, Some('c' | 'd'));
            return;
        }
        match (key.code, letter) {
            (KeyCode::Left, _) | (_, Some('a' | 'h')) => self.move_by_hand(Direction::Left),
            (KeyCode::Right, _) | (_, Some('d' | 'l')) => self.move_by_hand(Direction::Right),
            (KeyCode::Up, _) | (_, Some('w' | 'k')) => self.move_by_hand(Direction::Up),
            (KeyCode::Down, _) | (_, Some('s' | 'j')) => self.move_by_hand(Direction::Down),
            (KeyCode::Backspace, _) | (_, Some('u')) => self.undo(),
            (_, Some('r')) => self.retry(),
            (_, Some('n')) => self.next_board(),
            (_, Some('v')) => self.saving = true,
            (KeyCode::Esc, _) | (_, Some('q')) => self.leaving = true,
            (_, Some('?' | 'i')) => self.shows_hints ^= true,
            (_, Some(' ' | 'p')) => {
                self.autoplay = !self.autoplay && !self.history.game().is_over()
            }
            (_, Some('+' | '=')) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (_, Some('-' | '_')) => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    fn move_by_hand(&mut self, direction: Direction) {
        self.autoplay = false;
        let before = self.about_this_position();
        if self.history.step(direction, None).is_err() {
            self.notice = format!("Nothing moves {direction}.");
            return;
        }
        let advice = self.advice.take();
        self.position_changed();
        match advice {
            Some((hint, _)) => self.cost = last_move::cost(direction, &hint),
            None => self.unjudged = self.judges_moves.then_some((direction, before)),
        }
    }

    fn retry(&mut self) {
        self.history.retry(tfe::random_seed());
        self.game_changed();
        self.notice = "The start again, with fresh tiles; u goes back.".to_owned();
    }

    fn next_board(&mut self) {
        let rules = self.history.game().rules();
        match self.drill.as_mut().map(Drill::next_board) {
            Some(Ok(board)) => {
                self.history.replace(UndoableGame::new(rules, tfe::random_seed(), Some(board)));
                self.game_changed();
            }
            Some(Err(fault)) => self.notice = fault.to_string(),
            None => {}
        }
    }

    fn game_changed(&mut self) {
        (self.autoplay, self.retried) = (false, true);
        self.position_changed();
    }

    fn undo(&mut self) {
        self.autoplay = false;
        if self.history.undo() {
            self.position_changed();
        } else {
            self.notice = "Nothing to undo.".to_owned();
        }
    }

    fn position_changed(&mut self) {
        (self.advice, self.cost, self.unjudged) = (None, None, None);
        self.number += 1;
        self.autoplay &= !self.history.game().is_over();
    }

    /// What the strategy should be working on.
    pub fn question(&self) -> Option<Question> {
        let wanted = (self.autoplay || self.shows_hints) && self.advice.is_none();
        let unjudged = || self.unjudged.as_ref().map(|(_, question)| question.clone());
        wanted.then(|| self.about_this_position()).or_else(unjudged)
    }

    fn about_this_position(&self) -> Question {
        Question { number: self.number, position: self.history.position() }
    }

    pub fn receive(&mut self, answer: Answer) {
        self.meaning = answer.meaning;
        if let Some((played, _)) = self.unjudged.take_if(|(_, asked)| asked.number == answer.number)
        {
            self.cost = answer.hint.as_ref().ok().and_then(|hint| last_move::cost(played, hint));
        }
        match answer.hint {
            _ if answer.number != self.number => {}
            Ok(hint) => self.advice = Some((hint, answer.player)),
            Err(fault) => (self.notice, self.autoplay, self.shows_hints) = (fault, false, false),
        }
    }

    /// When autoplay makes the move that it has ready.
    pub fn next_move_at(&self) -> Option<Instant> {
        let pause = self.speed().map_or(Duration::ZERO, |speed| Duration::from_secs(1) / speed);
        (self.autoplay && self.advice.is_some()).then(|| self.last_move + pause)
    }

    /// Makes autoplay's move if it is due, and says whether it did.
    pub fn advance(&mut self, now: Instant) -> bool {
        let is_due = self.next_move_at().is_some_and(|due| due <= now);
        if let Some((Hint { best: Some(best), .. }, player)) = self.advice.take_if(|_| is_due) {
            self.history.step(best, Some(player)).expect("a hint's move is legal");
            self.last_move = now;
            self.position_changed();
        }
        is_due
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::sync::atomic::AtomicBool;

    use tfe::grid::GridTurn;

    use super::*;

    pub fn history(board: Option<&str>) -> History {
        let board = board.map(|hex| Grid::from_hex(hex).unwrap());
        let size = board.map(|board| board.size()).unwrap_or_default();
        History::new(UndoableGame::new(size.into(), 1, board))
    }

    pub fn type_in(session: &mut Session, keys: &str) {
        keys.chars().for_each(|key| session.press(KeyCode::Char(key).into()));
    }

    pub fn answer(session: &Session) -> Answer {
        let Question { number, mut position } = session.question().unwrap();
        let spec: tfe_ai::Spec = session.strategy.parse().unwrap();
        let mut adviser = spec.under(position.game.rules()).unwrap().adviser(1);
        let hint = adviser.hint(&mut GridTurn::new(
            &position.game,
            &mut position.player,
            &AtomicBool::new(false),
        ));
        Answer {
            number,
            hint: Ok(hint.unwrap()),
            meaning: adviser.meaning().map(String::from),
            player: position.player,
        }
    }

    #[test]
    fn all_three_sets_of_keys_move_and_undo_takes_back_the_tile() {
        let mut history = history(None);
        let mut session = Session::new(&mut history, "random".into());
        type_in(&mut session, "aWds");
        let after_four = session.history.game().clone();
        type_in(&mut session, "uuuuuhklj");
        assert_eq!(
            (session.history.game(), &*session.history.played().letters()),
            (&after_four, "lurd")
        );
        type_in(&mut session, "uuuu");
        [KeyCode::Left, KeyCode::Up, KeyCode::Right, KeyCode::Down]
            .into_iter()
            .for_each(|key| session.press(key.into()));
        assert_eq!(session.history.game(), &after_four);
    }

    #[test]
    fn a_move_gets_its_cost_with_hints_off_or_on() {
        let mut history = history(Some("edc29ab112100010"));
        let mut session = Session::new(&mut history, "expert".into());
        session.judges_moves = true;
        type_in(&mut session, "s");
        session.receive(answer(&session));
        let cost = session.cost.clone().unwrap();
        assert!(cost.contains("(blunder): down") && cost.contains("32768"), "{cost}");
        assert!(session.question().is_none());
        type_in(&mut session, "u?");
        assert_eq!(session.cost, None);
        session.receive(answer(&session));
        type_in(&mut session, "s");
        assert_eq!(session.cost, Some(cost));
    }

    #[test]
    fn a_retry_has_the_same_start_and_can_be_undone() {
        let mut history = history(None);
        let mut session = Session::new(&mut history, "random".into());
        type_in(&mut session, "awds");
        let first = session.history.played().clone();
        type_in(&mut session, "rr");
        assert_eq!(session.history.game().board(), first.transcript().start());
        assert_ne!(session.history.played().seed(), first.seed());
        type_in(&mut session, "u");
        assert_eq!(session.history.played(), &first);
    }

    #[test]
    fn a_drill_goes_round_its_boards() {
        let boards =
            ["1200000000000000", "3400000000000001"].map(|hex| Grid::from_hex(hex).unwrap());
        let mut history = history(None);
        let mut session = Session::new(&mut history, "random".into());
        session.drill = Some(Drill::of_list(boards.into()));
        for (board, place) in [(0, "1 of 2"), (1, "2 of 2"), (0, "1 of 2")] {
            type_in(&mut session, "sn");
            assert_eq!(session.history.game().board(), boards[board]);
            assert_eq!(session.drill.as_ref().unwrap().place(), place);
        }
    }

    #[test]
    fn an_answer_about_an_earlier_position_is_ignored() {
        let mut history = history(None);
        let mut session = Session::new(&mut history, "greedy".into());
        type_in(&mut session, "?");
        let late = answer(&session);
        type_in(&mut session, "a");
        session.receive(late);
        assert!(session.hint().is_none() && session.question().is_some());
    }

    #[test]
    fn autoplay_keeps_its_pace_and_plays_the_game_of_a_run() {
        let mut history = history(None);
        let mut session = Session::new(&mut history, "random".into());
        type_in(&mut session, " ");
        while session.autoplay {
            session.receive(answer(&session));
            let due = session.next_move_at().unwrap();
            assert!(!session.advance(due - Duration::from_millis(1)) && session.advance(due));
        }
        let run = tfe::run::Run::new(1).seed(1).play(tfe::strategy::Random).unwrap();
        assert_eq!(history.game().board(), run.best.unwrap().board.into());
    }
}
