//! Lines of standard input, as keys to type.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use breadbin_basic::petscii::Charset;

use crate::interrupt::Interrupt;
use crate::typed;

/// The screen editor takes 80 characters, so a line of more bytes than this is no line at all.
const MAX_LINE_BYTES: usize = 4096;
const INTERRUPT_CHECK_PERIOD: Duration = Duration::from_millis(50);

/// Reads only when asked, and on a thread of its own so that Ctrl+C ends the wait.
#[derive(Default)]
pub struct Lines {
    reader: Option<(Sender<()>, Receiver<Result<String>>)>,
    count: usize,
    ended: bool,
}

impl Lines {
    /// The keys of the next line with its RETURN, unless there are no more or the wait is interrupted.
    pub fn next(&mut self, charset: Charset, interrupt: &Interrupt) -> Result<Option<Vec<u8>>> {
        self.count += 1;
        let number = self.count;
        let keys = |line: String| {
            typed::keys(
                &format!("{}\n", line.trim_end_matches(['\r', '\n'])),
                charset,
            )
        };
        self.read(interrupt)
            .and_then(|line| line.map(keys).transpose())
            .with_context(|| format!("standard input, line {number}"))
    }

    /// Whether a person's terminal shows each line as it is typed, newline included.
    pub fn is_echoed(&self) -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    fn read(&mut self, interrupt: &Interrupt) -> Result<Option<String>> {
        if self.ended {
            return Ok(None);
        }
        let (requests, lines) = self.reader.get_or_insert_with(spawn_reader);
        requests.send(())?;
        let line = loop {
            match lines.recv_timeout(INTERRUPT_CHECK_PERIOD) {
                Err(RecvTimeoutError::Timeout) if interrupt.requested() => break String::new(),
                Err(RecvTimeoutError::Timeout) => {}
                line => break line??,
            }
        };
        self.ended = line.is_empty();
        Ok((!self.ended).then_some(line))
    }
}

fn spawn_reader() -> (Sender<()>, Receiver<Result<String>>) {
    let (request, requests) = mpsc::channel();
    let (reply, replies) = mpsc::channel();
    thread::spawn(move || requests.iter().try_for_each(|()| reply.send(read_line())));
    (request, replies)
}

fn read_line() -> Result<String> {
    let mut line = String::new();
    io::stdin()
        .lock()
        .take(MAX_LINE_BYTES as u64 + 1)
        .read_line(&mut line)?;
    ensure!(
        line.len() <= MAX_LINE_BYTES,
        "longer than {MAX_LINE_BYTES} bytes"
    );
    Ok(line)
}
