use std::io::{self, Read, Write};

use sheshbesh_device::protocol::{Benchmark, Question};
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

fn on_a_line(wrap: fn(io::PipeWriter) -> Box<dyn Write + Send>) -> Device {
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
#[cfg(unix)]
fn a_device_is_reached_through_a_pseudo_terminal() {
    use serialport::SerialPort;
    let (board, name) =
        serialport::TTYPort::pair().map(|(board, port)| (board, port.name())).unwrap();
    let mut device = Device::on_port(&name.unwrap(), 115_200).unwrap();
    run_board(board.try_clone_native().unwrap(), board);
    device.flash(SMALL, drop).unwrap();
    assert_eq!(device.describe().unwrap().info.length as usize, SMALL.len());
    assert_eq!(device.plays(&opening()).unwrap().len(), 10);
}
