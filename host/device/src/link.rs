//! Requests and replies over a line that may lose or garble bytes.

use std::time::{Duration, Instant, SystemTime};

use sheshbesh_firmware::protocol::{Frame, Kind, LONGEST_FRAME, Receiver};

use crate::DeviceError;
use crate::wire::Wire;

/// A request is sent again this long after it and its reply could have passed over the line, and
/// then after twice as long each time, up to a limit.
const FIRST_WAIT: Duration = Duration::from_millis(200);
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub(crate) struct Link {
    wire: Box<dyn Wire>,
    receiver: Receiver,
    sequence: u16,
}

impl Link {
    pub(crate) fn new(wire: impl Wire + 'static) -> Self {
        // A device that stays on may still be answering the last program that spoke to it.
        let sequence = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u16);
        Self { wire: Box::new(wire), receiver: Receiver::default(), sequence }
    }

    /// Sends a request until it is answered, for at most `patience` beyond the time on the line.
    pub(crate) fn ask(
        &mut self,
        kind: Kind,
        payload: &[u8],
        patience: Duration,
    ) -> Result<Vec<u8>, DeviceError> {
        self.sequence = self.sequence.wrapping_add(1);
        let mut line = [0; LONGEST_FRAME];
        let length = Frame { kind, sequence: self.sequence, payload }.encode(&mut line);
        let on_the_line = self.wire.time_for(length + LONGEST_FRAME);
        let started = Instant::now();
        let mut wait = FIRST_WAIT;
        while let Some(left) = patience.checked_sub(started.elapsed()) {
            let deadline = Instant::now() + on_the_line + wait.min(left);
            self.wire.send(&line[..length]).or(Err(DeviceError::Closed))?;
            if let Some(reply) = self.reply(deadline)? {
                return Ok(reply);
            }
            wait = LONGEST_WAIT.min(2 * wait);
        }
        Err(DeviceError::Silent(patience.as_secs()))
    }

    fn reply(&mut self, deadline: Instant) -> Result<Option<Vec<u8>>, DeviceError> {
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            for byte in self.wire.receive(left).or(Err(DeviceError::Closed))? {
                let frame = self.receiver.push(byte).then(|| self.receiver.frame());
                // Whatever follows the reply is no answer to anything that is still to be asked.
                match frame.filter(|frame| frame.sequence == self.sequence) {
                    Some(Frame { kind: Kind::Done, payload, .. }) => {
                        return Ok(Some(payload.into()));
                    }
                    Some(Frame { kind: Kind::Refused, payload, .. }) => {
                        let (&code, cause) = payload.split_first().ok_or(DeviceError::Nonsense)?;
                        return Err(DeviceError::Refused { code, cause: printable(cause) });
                    }
                    _ => {}
                }
            }
        }
        Ok(None)
    }
}

/// A device's words, without anything that could steer a terminal.
pub(crate) fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(char::is_control, " ")
}
