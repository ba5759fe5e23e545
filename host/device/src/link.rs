//! Requests and replies over a line that may lose or garble bytes.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use sheshbesh_firmware::protocol::{Frame, Kind, LONGEST_FRAME, Receiver};

use crate::DeviceError;

/// A request is sent again after this long, and then after twice as long each time, up to a limit.
const FIRST_WAIT: Duration = Duration::from_millis(200);
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub(crate) struct Link {
    output: Box<dyn Write + Send>,
    replies: mpsc::Receiver<(Kind, u16, Vec<u8>)>,
    sequence: u16,
}

impl Link {
    pub(crate) fn new(
        mut input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> Self {
        let (sender, replies) = mpsc::sync_channel(256);
        // Pipes cannot be read with a time limit, but a channel can.
        std::thread::spawn(move || {
            let mut receiver = Receiver::default();
            let mut bytes = [0; 1024];
            loop {
                let count = match input.read(&mut bytes) {
                    Ok(count @ 1..) => count,
                    Err(fault) if fault.kind() == io::ErrorKind::Interrupted => continue,
                    // A port never closes by itself, so this is how its reader learns to let go.
                    Err(fault) if fault.kind() == io::ErrorKind::TimedOut => {
                        match sender.try_send((Kind::Unknown, 0, Vec::new())) {
                            Err(mpsc::TrySendError::Disconnected(_)) => return,
                            _ => continue,
                        }
                    }
                    _ => return,
                };
                for &byte in &bytes[..count] {
                    let frame = receiver.push(byte).then(|| receiver.frame());
                    if frame.is_some_and(|frame| {
                        sender.send((frame.kind, frame.sequence, frame.payload.to_vec())).is_err()
                    }) {
                        return;
                    }
                }
            }
        });
        // A device that stays on may still be answering the last program that spoke to it.
        let sequence = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u16);
        Self { output: Box::new(output), replies, sequence }
    }

    /// Sends a request until it is answered, for at most `patience`.
    pub(crate) fn ask(
        &mut self,
        kind: Kind,
        payload: &[u8],
        patience: Duration,
    ) -> Result<Vec<u8>, DeviceError> {
        self.sequence = self.sequence.wrapping_add(1);
        let mut line = [0; LONGEST_FRAME];
        let started = Instant::now();
        let mut wait = FIRST_WAIT;
        let length = Frame { kind, sequence: self.sequence, payload }.encode(&mut line);
        while let Some(left) = patience.checked_sub(started.elapsed()) {
            match self.output.write_all(&line[..length]) {
                Err(fault) if fault.kind() != io::ErrorKind::TimedOut => {
                    return Err(DeviceError::Closed);
                }
                _ => {}
            }
            if let Some(reply) = self.reply(Instant::now() + wait.min(left))? {
                return Ok(reply);
            }
            wait = LONGEST_WAIT.min(2 * wait);
        }
        Err(DeviceError::Silent(patience.as_secs()))
    }

    fn reply(&mut self, deadline: Instant) -> Result<Option<Vec<u8>>, DeviceError> {
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.replies.recv_timeout(left) {
                Ok((Kind::Done, sequence, payload)) if sequence == self.sequence => {
                    return Ok(Some(payload));
                }
                Ok((Kind::Refused, sequence, payload)) if sequence == self.sequence => {
                    let (&code, cause) = payload.split_first().ok_or(DeviceError::Nonsense)?;
                    return Err(DeviceError::Refused { code, cause: printable(cause) });
                }
                Err(RecvTimeoutError::Disconnected) => return Err(DeviceError::Closed),
                _ => {}
            }
        }
        Ok(None)
    }
}

/// A device's words, without anything that could steer a terminal.
pub(crate) fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(char::is_control, " ")
}
