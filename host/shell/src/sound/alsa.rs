//! Sound on Linux. ALSA is loaded when it is wanted, so neither building nor running needs it.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;

use libloading::Library;

// From alsa/pcm.h.
const PLAYBACK: c_int = 0;
const S16_LE: c_int = 2;
const RW_INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 60_000;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn();

struct Functions {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    writei: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    _library: Library,
}

static ALSA: LazyLock<Option<Functions>> = LazyLock::new(|| {
    // Left to itself, ALSA fills the terminal with complaints about a missing card.
    extern "C" fn ignore() {}
    // SAFETY: each type is that of the function in alsa/pcm.h or alsa/error.h, and the library is
    // kept for as long as they are. In C the caller removes arguments, so `ignore` may take none.
    unsafe {
        let library = Library::new("libasound.so.2").ok()?;
        library
            .get::<unsafe extern "C" fn(ErrorHandler) -> c_int>(b"snd_lib_error_set_handler")
            .ok()?(ignore);
        Some(Functions {
            open: *library.get(b"snd_pcm_open").ok()?,
            set_params: *library.get(b"snd_pcm_set_params").ok()?,
            writei: *library.get(b"snd_pcm_writei").ok()?,
            recover: *library.get(b"snd_pcm_recover").ok()?,
            close: *library.get(b"snd_pcm_close").ok()?,
            _library: library,
        })
    }
});

/// The default device, in mono.
pub(super) struct Output {
    alsa: &'static Functions,
    pcm: Pcm,
}

impl Output {
    pub(super) fn open(rate: u32) -> Option<Self> {
        let alsa = ALSA.as_ref()?;
        let mut pcm = std::ptr::null_mut();
        // SAFETY: the name ends in a zero, and `pcm` is used only once it has been opened.
        unsafe {
            if (alsa.open)(&raw mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
                return None;
            }
            let output = Self { alsa, pcm };
            ((alsa.set_params)(pcm, S16_LE, RW_INTERLEAVED, 1, rate, 1, LATENCY_MICROSECONDS) >= 0)
                .then_some(output)
        }
    }

    /// Waits until the device has room. It is `None` if the device has gone.
    pub(super) fn write(&mut self, samples: &[i16]) -> Option<()> {
        // SAFETY: the device is open, and with one channel a frame is one sample.
        unsafe {
            let written = (self.alsa.writei)(self.pcm, samples.as_ptr(), samples.len() as c_ulong);
            (written >= 0 || (self.alsa.recover)(self.pcm, written as c_int, 1) >= 0).then_some(())
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
