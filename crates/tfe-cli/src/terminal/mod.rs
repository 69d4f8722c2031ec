//! The game in the terminal.

mod drill;
mod history;
mod last_move;
mod save_file;
mod session;
mod thinker;
mod view;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use anyhow::{Context, Result};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event};
use tfe_ai::judge::Judge;
use tfe_ai::{GridSpec, Spec};

use crate::judging;
use crate::options::all_cores;
pub use drill::Drill;
pub use history::History;
pub use save_file::SaveFiles;
use session::Session;
use thinker::{Answer, Thinker};

/// The least time between two drawings, and the most between two looks at the signal flag.
const FRAME: Duration = Duration::from_millis(16);

/// What the loop waits for. Keys and answers share a queue, so that neither waits on the other.
enum Message {
    Terminal(io::Result<Event>),
    Answer(Box<Answer>),
}

/// Plays until the user leaves or `interrupted` is set. The terminal is restored after a panic too.
pub fn play(
    history: &mut History,
    files: &mut SaveFiles,
    spec: &GridSpec,
    drill: Option<Drill>,
    interrupted: &AtomicBool,
) -> Result<()> {
    let played = ratatui::try_init()
        .context("cannot take over the terminal")
        .and_then(|mut terminal| serve(&mut terminal, history, files, spec, drill, interrupted));
    ratatui::try_restore().ok();
    played
}

fn serve(
    terminal: &mut DefaultTerminal,
    history: &mut History,
    files: &mut SaveFiles,
    spec: &GridSpec,
    drill: Option<Drill>,
    interrupted: &AtomicBool,
) -> Result<()> {
    let (sender, messages) = channel();
    forward_events(sender.clone());
    // The usual player comes with the advice that `tfe hint` and `tfe review` give.
    let rules = history.game().rules();
    let is_usual = spec.spec().to_string() == Spec::strongest(rules).to_string();
    let judge = is_usual.then(|| Judge::new(rules).solving(judging::cache(true), all_cores()));
    let mut thinker = Thinker::start(spec.clone(), judge, move |answer| {
        drop(sender.send(Message::Answer(Box::new(answer))))
    });
    let mut session = Session::new(history, spec.spec().to_string());
    session.drill = drill;
    // A bot gives no values, so it is not started for nothing.
    session.judges_moves = !spec.spec().runs_a_command();
    let coloured = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let (mut next_frame, mut changed) = (Instant::now(), true);
    while !session.leaving && !interrupted.load(Ordering::Relaxed) {
        let now = Instant::now();
        changed |= session.advance(now);
        thinker.work_on(session.question());
        if changed && now >= next_frame {
            terminal.draw(|frame| view::draw(frame, &session, coloured))?;
            (next_frame, changed) = (now + FRAME, false);
        }
        let wait = session
            .next_move_at()
            .map_or(FRAME, |due| due.saturating_duration_since(now).min(FRAME));
        let Ok(message) = messages.recv_timeout(wait) else { continue };
        changed = true;
        match message {
            Message::Answer(answer) => session.receive(*answer),
            Message::Terminal(event) => {
                if let Some(key) = event?.as_key_event().filter(|key| !key.is_release()) {
                    session.press(key);
                }
                if mem::take(&mut session.retried)
                    && let Err(error) = files.after_retry(session.history)
                {
                    session.notice = format!("Not saved: {error:#}; u goes back.");
                }
                if mem::take(&mut session.saving) {
                    session.notice = match files.save(session.history.played()) {
                        Ok(path) => format!("Saved in {}.", path.display()),
                        Err(error) => format!("Not saved: {error:#}"),
                    };
                }
            }
        }
    }
    Ok(())
}

fn forward_events(sender: Sender<Message>) {
    thread::spawn(move || {
        loop {
            let event = event::read();
            let failed = event.is_err();
            if sender.send(Message::Terminal(event)).is_err() || failed {
                break;
            }
        }
    });
}
