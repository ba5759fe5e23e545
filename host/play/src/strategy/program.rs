//! Another engine, as a process that is spoken to in lines and cannot hold us up.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

use super::Limit;
use crate::PlayerError;
use crate::lines::Lines;

type Setting = (String, String);

pub(crate) struct Program {
    name: String,
    process: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Program {
    /// For starting up, which may mean reading large tables.
    pub(crate) const START: Duration = Duration::from_secs(60);

    /// Starts a command, which is split at spaces outside double quotes. A program that is named
    /// with its folder runs there, since engines look for their files in the working folder.
    pub(crate) fn start(command: &str) -> Result<Self, PlayerError> {
        let quoted = command.split('"').enumerate();
        let mut words = quoted.flat_map(|(part, text)| {
            if part % 2 == 1 { vec![text] } else { text.split_whitespace().collect() }
        });
        let name =
            words.next().ok_or(PlayerError("give the command that starts the engine".into()))?;
        let failed = |cause| PlayerError(format!("cannot start {name}: {cause}"));
        let mut process = Command::new(name);
        if Path::new(name).components().count() > 1 {
            let program = std::path::absolute(name).map_err(failed)?;
            process = Command::new(&program);
            process.current_dir(program.parent().unwrap_or(&program));
        }
        let process =
            process.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = process.spawn().map_err(failed)?;
        let (mut stdin, stdout) =
            process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let (input, to_send) = channel::<String>();
        let (received, output) = sync_channel(256);
        std::thread::spawn(move || {
            to_send.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        std::thread::spawn(move || {
            Lines(BufReader::new(stdout)).readable().try_for_each(|line| received.send(line))
        });
        Ok(Self { name: name.into(), process, input, output })
    }

    /// How long to wait for a move before calling the engine hung, which the setting `patience` gives
    /// in seconds; and the other settings, which are the engine's own.
    pub(crate) fn patience(
        limit: Limit,
        settings: &[Setting],
    ) -> Result<(Duration, Vec<Setting>), PlayerError> {
        let (mut ours, theirs): (Vec<_>, _) =
            settings.iter().cloned().partition(|(name, _)| name == "patience");
        let patience = match (ours.pop(), limit.time) {
            (Some((_, seconds)), _) => seconds.parse().map(Duration::from_secs).map_err(|_| {
                PlayerError(format!("patience={seconds}: give a whole number of seconds"))
            })?,
            (None, Some(time)) => time.saturating_mul(3).saturating_add(Duration::from_secs(3)),
            (None, None) => Duration::from_secs(300),
        };
        Ok((patience, theirs))
    }

    /// If it has ended, that shows when its answer is awaited.
    pub(crate) fn send(&self, lines: &str) {
        _ = self.input.send(format!("{lines}\n"));
    }

    /// Reads lines until `answer` makes something of one.
    pub(crate) fn await_line<T>(
        &self,
        patience: Duration,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, PlayerError> {
        let started = Instant::now();
        loop {
            let left = patience.checked_sub(started.elapsed()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.output.recv_timeout(left)).map(|line| answer(&line)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err(self.fault(format!("gave no answer in {patience:.1?}")));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.fault("has ended")),
            }
        }
    }

    pub(crate) fn fault(&self, what: impl std::fmt::Display) -> PlayerError {
        PlayerError(format!("{} {what}", self.name))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // It may have ended by itself, and then there is nothing more to do.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
