//! Sounds, which are synthesized. A machine that cannot play them is silent.

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod alsa;
mod synthesis;
#[cfg(windows)]
#[allow(unsafe_code)]
mod wave_out;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};

#[cfg(target_os = "linux")]
use alsa::Output;
use synthesis::RATE;
pub use synthesis::Sound;
#[cfg(windows)]
use wave_out::Output;

/// Samples that are written at a time: 20 ms.
const BLOCK: usize = RATE as usize / 50;
/// The device is let go after so many blocks of silence, so that an idle table does nothing.
const LINGER: usize = 100;

#[cfg(not(any(target_os = "linux", windows)))]
enum Output {}

#[cfg(not(any(target_os = "linux", windows)))]
impl Output {
    fn open(_rate: u32) -> Option<Self> {
        None
    }

    fn write(&mut self, _samples: &[i16]) -> Option<()> {
        None
    }
}

/// Plays sounds on a thread of its own, which starts with the first.
#[derive(Default)]
pub struct Speaker(Option<Sender<(Sound, f32)>>);

impl Speaker {
    /// The volume is from 0 to 100.
    pub fn play(&mut self, sound: Sound, volume: u8) {
        if volume == 0 {
            return;
        }
        let sender = self.0.get_or_insert_with(|| {
            let (sender, receiver) = channel();
            std::thread::spawn(move || serve(&receiver));
            sender
        });
        // Loudness is heard roughly as the root of the amplitude.
        _ = sender.send((sound, (f32::from(volume.min(100)) / 100.0).powi(2)));
    }
}

fn serve(sounds: &Receiver<(Sound, f32)>) {
    let mut mixer = Mixer::default();
    while let Ok((sound, gain)) = sounds.recv() {
        let Some(mut output) = Output::open(RATE) else { continue };
        mixer.add(sound, gain);
        let mut silence = 0;
        while silence < LINGER && output.write(&mixer.next_block()).is_some() {
            sounds.try_iter().for_each(|(sound, gain)| mixer.add(sound, gain));
            silence = if mixer.samples.is_empty() { silence + 1 } else { 0 };
        }
        mixer.samples.clear();
    }
}

#[derive(Default)]
struct Mixer {
    /// What is still to be played.
    samples: VecDeque<f32>,
    /// No two sounds are quite alike.
    count: u64,
}

impl Mixer {
    fn add(&mut self, sound: Sound, gain: f32) {
        self.count += 1;
        let samples = sound.samples(self.count);
        self.samples.resize(self.samples.len().max(samples.len()), 0.0);
        self.samples.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += gain * sample);
    }

    fn next_block(&mut self) -> [i16; BLOCK] {
        // Sounds that pile up are rounded off, and not clipped.
        std::array::from_fn(|_| {
            (self.samples.pop_front().unwrap_or(0.0).tanh() * f32::from(i16::MAX)) as i16
        })
    }
}
