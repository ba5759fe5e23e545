//! How a call fails.

use core::ffi::c_char;
use core::fmt::{Display, Write};

use sheshbesh_firmware::Refusal;

/// Why a call failed.
#[repr(C)]
pub struct Fault {
    /// 1 for a bad argument; 2 for an impossible position, roll, score or ID; 4 for bad weights; 9 for
    /// an action that the rules do not allow; and 10 for a damaged match.
    pub code: u8,
    /// The cause in English, ending in a zero.
    pub message: [c_char; 127],
}

pub enum Failure {
    Argument(&'static str),
    Refused(Refusal),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Unreadable => {
                Self::Argument("a field has a value that the header does not give")
            }
            refusal => Self::Refused(refusal),
        }
    }
}

/// What a pointer from C leads to, unless it is null.
pub fn given<T>(argument: Option<T>) -> Result<T, Failure> {
    argument.ok_or(Failure::Argument("an argument is null"))
}

/// The answer of a call; or else zero, false or null, with the cause in `fault`.
pub fn attempt<T: Default>(
    fault: Option<&mut Fault>,
    call: impl FnOnce() -> Result<T, Failure>,
) -> T {
    call().unwrap_or_else(|failure| {
        if let Some(fault) = fault {
            fault.describe(&failure);
        }
        T::default()
    })
}

impl Fault {
    fn describe(&mut self, failure: &Failure) {
        let (code, cause): (u8, &dyn Display) = match failure {
            Failure::Argument(cause) => (1, cause),
            Failure::Refused(refusal) => (refusal.code(), refusal),
        };
        let mut text = heapless::String::<126>::new();
        _ = write!(text, "{cause}");
        *self = Self { code, message: [0; 127] };
        self.message.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte as c_char);
    }
}

/// Stores an answer, and says so.
///
/// # Safety
/// `place` is null or can be written to.
pub unsafe fn store<T>(place: *mut T, answer: T) -> Result<bool, Failure> {
    let place = given(core::ptr::NonNull::new(place))?;
    // SAFETY: by the caller's promise.
    unsafe { place.write(answer) };
    Ok(true)
}
