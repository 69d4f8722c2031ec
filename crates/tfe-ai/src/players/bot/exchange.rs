//! Questions to a bot and its answers, with a limit on time and on size.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::process::Process;

/// In bytes, and so many more for each further board that is asked about.
const REPLY_LIMIT: u64 = 1024;
const LIMIT_FOR_A_BOARD: u64 = 16;

/// The lines for the bot, and the limit on its answer.
type Request = (String, u64);

/// How often a waiting player looks for a cancellation.
const POLL: Duration = Duration::from_millis(20);

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot start {program:?}: {error}")]
    Start { program: String, error: io::Error },
    #[error(
        "the bot gave no answer within {}; it must flush its output after each line, or be given longer",
        humantime::format_duration(*.0)
    )]
    Silent(Duration),
    #[error("the bot {}", .0.map_or("closed its output".to_owned(), |status| format!("ended ({status})")))]
    Gone(Option<ExitStatus>),
    #[error("the bot flooded its output with a line of over {0} bytes")]
    LongLine(u64),
    #[error(
        "the bot flooded its output: {0:?} came with more lines; \
         it must write one line for each move, and anything else to standard error"
    )]
    ExtraLines(String),
    #[error("cancelled")]
    Cancelled,
}

pub(super) struct Exchange {
    // Dropped first: that closes the bot's input, its cue to leave before `process` ends it.
    requests: Sender<Request>,
    replies: Receiver<Result<String, Fault>>,
    process: Process,
    // Dropped last: Linux kills the bot when the thread that started it ends, so that one waits.
    _release: Sender<()>,
}

impl Exchange {
    pub fn start(command: &[String]) -> Result<Self, Fault> {
        let (program, arguments) = command.split_first().expect("a spec's command is never empty");
        let failed = |error| Fault::Start { program: program.clone(), error };
        let (requests, pending) = channel::<Request>();
        let (answered, replies) = channel();
        let (announce, started) = channel();
        let (_release, released) = channel();
        let (program, arguments) = (program.clone(), arguments.to_vec());
        // Pipes have no portable timeout, so a thread does the blocking, writes included. It also
        // starts the bot, which may then outlive the thread that asked first.
        let serve = move || match Process::start(&program, &arguments) {
            Ok((process, input, output)) => {
                announce.send(Ok(process)).ok();
                converse(input, output, pending, answered);
                released.recv().ok();
            }
            Err(error) => drop(announce.send(Err(error))),
        };
        thread::Builder::new().spawn(serve).map_err(failed)?;
        let process = started.recv().map_err(|_| Fault::Gone(None))?.map_err(failed)?;
        Ok(Self { requests, replies, process, _release })
    }

    pub fn ask(
        &mut self,
        request: String,
        boards: usize,
        timeout: Duration,
        cancelled: &AtomicBool,
    ) -> Result<String, Fault> {
        let (asked, limit) =
            (Instant::now(), REPLY_LIMIT + LIMIT_FOR_A_BOARD * (boards as u64 - 1));
        self.requests.send((request, limit)).map_err(|_| Fault::Gone(None))?;
        loop {
            match self.replies.recv_timeout(POLL.min(timeout)) {
                Ok(Err(Fault::Gone(_))) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::Gone(self.process.ending()));
                }
                Ok(reply) => return reply,
                Err(_) if cancelled.load(Ordering::Relaxed) => return Err(Fault::Cancelled),
                Err(_) if asked.elapsed() >= timeout => return Err(Fault::Silent(timeout)),
                Err(_) => {}
            }
        }
    }
}

fn converse(
    mut input: impl Write,
    output: impl Read,
    requests: Receiver<Request>,
    replies: Sender<Result<String, Fault>>,
) {
    let mut output = BufReader::new(output);
    for (request, limit) in requests {
        // If the bot is gone, what it wrote before says more than the broken pipe.
        input.write_all(request.as_bytes()).ok();
        if replies.send(read_reply(&mut output, limit)).is_err() {
            break;
        }
    }
}

fn read_reply(output: &mut BufReader<impl Read>, limit: u64) -> Result<String, Fault> {
    let mut line = Vec::new();
    let read = output.by_ref().take(limit + 1).read_until(b'\n', &mut line);
    let reply = String::from_utf8_lossy(&line).into_owned();
    match read {
        Ok(0) | Err(_) => Err(Fault::Gone(None)),
        Ok(length) if length as u64 > limit => Err(Fault::LongLine(limit)),
        Ok(_) if !output.buffer().is_empty() => {
            Err(Fault::ExtraLines(reply.trim().chars().take(60).collect()))
        }
        Ok(_) => Ok(reply),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(bytes: &[u8]) -> Result<String, Fault> {
        read_reply(&mut BufReader::new(bytes), REPLY_LIMIT)
    }

    #[test]
    fn a_reply_is_exactly_one_short_line() {
        assert_eq!(reply(b"left\r\n").unwrap(), "left\r\n");
        assert_eq!(reply(b"\xff\n").unwrap(), "\u{fffd}\n");
        assert!(matches!(reply(b""), Err(Fault::Gone(_))));
        assert!(matches!(reply(b"left\nleft\n"), Err(Fault::ExtraLines(_))));
        assert!(matches!(reply(&[b'x'; 5000]), Err(Fault::LongLine(_))));
    }
}
