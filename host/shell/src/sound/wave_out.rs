//! Sound on Windows, through `waveOut`, which every version has.

use std::time::Duration;

use windows_sys::Win32::Media::Audio::{
    CALLBACK_NULL, HWAVEOUT, WAVE_FORMAT_PCM, WAVE_MAPPER, WAVEFORMATEX, WAVEHDR, WHDR_INQUEUE,
    waveOutClose, waveOutOpen, waveOutPrepareHeader, waveOutReset, waveOutUnprepareHeader,
    waveOutWrite,
};

/// Blocks that may wait in the device's queue.
const QUEUE: usize = 4;
const HEADER_SIZE: u32 = size_of::<WAVEHDR>() as u32;
const POLL: Duration = Duration::from_millis(4);
/// A device that holds a block for so many polls has gone.
const MOST_POLLS: usize = 500;

/// The default device, in mono.
pub(super) struct Output {
    device: HWAVEOUT,
    /// The device writes to these while they are queued, so they are reached only by pointer.
    headers: *mut [WAVEHDR; QUEUE],
    blocks: [Vec<i16>; QUEUE],
    next: usize,
}

impl Output {
    pub(super) fn open(rate: u32) -> Option<Self> {
        let format = WAVEFORMATEX {
            wFormatTag: WAVE_FORMAT_PCM as u16,
            nChannels: 1,
            nSamplesPerSec: rate,
            nAvgBytesPerSec: 2 * rate,
            nBlockAlign: 2,
            wBitsPerSample: 16,
            cbSize: 0,
        };
        let mut device = std::ptr::null_mut();
        // SAFETY: both pointers are valid for the call, and a header of zeros is an unused one.
        unsafe {
            if waveOutOpen(&raw mut device, WAVE_MAPPER, &raw const format, 0, 0, CALLBACK_NULL)
                != 0
            {
                return None;
            }
            let headers = Box::into_raw(Box::new(std::mem::zeroed()));
            Some(Self { device, headers, blocks: Default::default(), next: 0 })
        }
    }

    fn header(&self, slot: usize) -> *mut WAVEHDR {
        self.headers.cast::<WAVEHDR>().wrapping_add(slot)
    }

    /// Waits until the device has room. It is `None` if the device has gone.
    pub(super) fn write(&mut self, samples: &[i16]) -> Option<()> {
        let slot = self.next;
        let header = self.header(slot);
        self.next = (slot + 1) % QUEUE;
        // SAFETY: the header and its block are changed only once the device has let go of them, and
        // then stay where they are until it has done so again.
        unsafe {
            let is_free = || header.read_volatile().dwFlags & WHDR_INQUEUE == 0;
            (0..MOST_POLLS).take_while(|_| !is_free()).for_each(|_| std::thread::sleep(POLL));
            if !is_free() {
                return None;
            }
            waveOutUnprepareHeader(self.device, header, HEADER_SIZE);
            self.blocks[slot] = samples.to_vec();
            header.write(WAVEHDR {
                lpData: self.blocks[slot].as_mut_ptr().cast(),
                dwBufferLength: size_of_val(samples) as u32,
                ..std::mem::zeroed()
            });
            let is_prepared = waveOutPrepareHeader(self.device, header, HEADER_SIZE) == 0;
            (is_prepared && waveOutWrite(self.device, header, HEADER_SIZE) == 0).then_some(())
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // SAFETY: the reset takes every header out of the queue before they are freed.
        unsafe {
            waveOutReset(self.device);
            (0..QUEUE).for_each(|slot| {
                _ = waveOutUnprepareHeader(self.device, self.header(slot), HEADER_SIZE)
            });
            waveOutClose(self.device);
            drop(Box::from_raw(self.headers));
        }
    }
}
