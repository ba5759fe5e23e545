use std::io::{self, Read, Write};

use sheshbesh_device::protocol::{
    Benchmark, Effort, Frame, Info, Kind, LONGEST_FRAME, Question, Receiver, Strength, Terms,
    Verdict,
};
use sheshbesh_device::{Device, DeviceError};
use sheshbesh_engine::backgammon::{Position, Stakes};
use sheshbesh_firmware::internal::sim;
use sheshbesh_firmware::internal::sim::FlashFile;
use sheshbesh_firmware::nor::CAPACITY;

use crate::SMALL;

fn run_board(input: impl Read + Send + 'static, output: impl Write + Send + 'static) {
    let mut file = tempfile::tempfile().unwrap();
    file.set_len(CAPACITY as u64).and(file.flush()).unwrap();
    std::thread::spawn(move || sim::run(input, output, FlashFile::new(file).unwrap(), None));
}

/// Spoils every seventh frame in one of five ways.
struct Noisy(io::PipeWriter, usize);

impl Write for Noisy {
    fn write(&mut self, frame: &[u8]) -> io::Result<usize> {
        self.1 += 1;
        let mut sent = frame.to_vec();
        match self.1 % 35 {
            0 => sent.truncate(frame.len() / 2),
            7 => sent[frame.len() / 2] ^= 0x10,
            14 => sent.clear(),
            21 => sent = [&[0x55; 3000], frame, b"\x03ab\0\xff"].concat(),
            28 => sent = frame.repeat(2),
            _ => {}
        }
        self.0.write_all(&sent).map(|()| frame.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn opening() -> Question {
    Question { dice: [3, 1], top: 10, ..Question::new(&Position::START, Stakes::MONEY) }
}

pub fn on_a_line(wrap: fn(io::PipeWriter) -> Box<dyn Write + Send>) -> Device {
    let (requests, to_board) = io::pipe().unwrap();
    let (from_board, replies) = io::pipe().unwrap();
    run_board(requests, wrap(replies));
    Device::over(from_board, wrap(to_board))
}

#[test]
fn noise_lost_frames_and_repeats_change_no_answer() {
    let devices = [on_a_line(|end| Box::new(end)), on_a_line(|end| Box::new(Noisy(end, 0)))];
    let [clean, noisy] = devices.map(|mut device| {
        device.flash(SMALL, drop).unwrap();
        let plays: Vec<_> = (0..8).map(|_| device.plays(&opening()).unwrap()).collect();
        (plays, device.evaluate(&opening()).unwrap(), device.describe().unwrap().info)
    });
    assert!(clean == noisy && clean.0[0].len() == 10 && clean.2.generation == 1);
}

#[test]
fn no_question_upsets_the_device() {
    let mut device = on_a_line(|end| Box::new(end));
    assert!(matches!(device.cube(&opening()), Err(DeviceError::Refused { code: 3, .. })));
    device.flash(SMALL, drop).unwrap();
    let expected = device.plays(&opening()).unwrap();
    let mut refused = 0;
    for (place, byte) in (0..68).flat_map(|place| [1, 2, 7, 12, 25, 255].map(|byte| (place, byte)))
    {
        let mut question = Question { work: 100, ..opening() };
        bytemuck::bytes_of_mut(&mut question)[place] = byte;
        let benchmark = Benchmark { question, seed: 1, decisions: 2, skip: 1 };
        for answer in [
            device.plays(&question).map(drop),
            device.cube(&question).map(drop),
            device.benchmark(&benchmark).map(drop),
        ] {
            refused += usize::from(answer.is_err());
            assert!(
                matches!(answer, Ok(()) | Err(DeviceError::Refused { code: 1 | 2, .. })),
                "{answer:?}"
            );
        }
    }
    assert!(refused > 600 && device.plays(&opening()).unwrap() == expected, "{refused}");
}

#[test]
fn a_work_budget_limits_the_depth() {
    let mut device = on_a_line(|end| Box::new(end));
    device.flash(SMALL, drop).unwrap();
    let reached = [20, 21, 482, 483]
        .map(|work| device.cube(&Question { ply: 3, work, ..opening() }).unwrap().ply);
    assert_eq!(reached, [0, 1, 1, 2]);
}

#[test]
fn a_deadline_limits_the_depth() {
    let mut device = on_a_line(|end| Box::new(end));
    device.flash(sheshbesh_weights::DEVICE, drop).unwrap();
    let reached = [1, 0].map(|milliseconds| {
        let effort = Effort { strength: Strength { ply: 3, ..Strength::default() }, milliseconds };
        device.plays_with(&opening(), Some(effort)).unwrap()[0].ply
    });
    assert!(reached[0] < 3 && reached[1] == 3, "{reached:?}");
}

/// Answers as the first version does, which refuses whatever it does not know.
fn first_version() -> Device {
    let (requests, to_board) = io::pipe().unwrap();
    let (from_board, mut replies) = io::pipe().unwrap();
    std::thread::spawn(move || {
        let mut receiver = Receiver::default();
        let info = Info { version: 1, ..Info::default() };
        let verdict = Verdict::default();
        for byte in io::BufReader::new(requests).bytes().map_while(Result::ok) {
            if receiver.push(byte) {
                let request = receiver.frame();
                let (kind, payload) = match (request.kind, request.payload.len()) {
                    (Kind::Info, _) => (Kind::Done, bytemuck::bytes_of(&info)),
                    (Kind::Cube, 68) => (Kind::Done, bytemuck::bytes_of(&verdict)),
                    _ => (Kind::Refused, &[1][..]),
                };
                let mut frame = [0; LONGEST_FRAME];
                let length = Frame { kind, payload, ..request }.encode(&mut frame);
                _ = replies.write_all(&frame[..length]);
            }
        }
    });
    Device::over(from_board, to_board)
}

#[test]
fn older_firmware_is_asked_as_before_and_named_as_the_cause_when_it_cannot_help() {
    let mut device = first_version();
    assert!(device.cube(&opening()).is_ok());
    let at_a_level = device.cube_with(&opening(), Some(Effort::default()));
    assert!(matches!(at_a_level, Err(DeviceError::OldFirmware)));
    assert!(matches!(device.start(&Terms::default()), Err(DeviceError::OldFirmware)));
}

#[cfg(unix)]
fn on_a_terminal(baud: u32) -> (serialport::TTYPort, Device) {
    use serialport::SerialPort;
    let (board, name) =
        serialport::TTYPort::pair().map(|(board, port)| (board, port.name())).unwrap();
    (board, Device::on_port(&name.unwrap(), baud).unwrap())
}

/// Takes as long over its bytes as a line at 9,600 baud, and counts them.
#[cfg(unix)]
struct Slow(serialport::TTYPort, std::sync::mpsc::Sender<usize>);

#[cfg(unix)]
impl Read for Slow {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(bytes)?;
        std::thread::sleep(std::time::Duration::from_secs(count as u64) / 960);
        _ = self.1.send(count);
        Ok(count)
    }
}

#[test]
#[cfg(unix)]
fn nothing_is_sent_again_while_it_is_still_on_a_slow_line() {
    let (board, mut device) = on_a_terminal(9600);
    let (counter, counts) = std::sync::mpsc::channel();
    run_board(Slow(board.try_clone_native().unwrap(), counter), board);
    assert!(matches!(
        device.flash(&SMALL[..2048], drop),
        Err(DeviceError::Refused { code: 4, .. })
    ));
    let sent: usize = counts.try_iter().sum();
    assert!((2048..2 * 2048).contains(&sent), "{sent}");
}

#[test]
#[cfg(unix)]
fn a_device_is_reached_through_a_pseudo_terminal() {
    let (board, mut device) = on_a_terminal(115_200);
    run_board(board.try_clone_native().unwrap(), board);
    device.flash(SMALL, drop).unwrap();
    assert_eq!(device.describe().unwrap().info.length as usize, SMALL.len());
    assert_eq!(device.plays(&opening()).unwrap().len(), 10);
}
