//! On Windows, a program that is started by a double click has no console to speak of.

/// Shows a failure in a message box, if nobody would see it on standard error.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn alert(words: &str) {
    use windows_sys::Win32::System::Console::{GetStdHandle, STD_ERROR_HANDLE};
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() || has_own_console() {
            MessageBoxW(
                std::ptr::null_mut(),
                wide(words).as_ptr(),
                wide("sheshbesh").as_ptr(),
                MB_ICONERROR,
            );
        }
    }
}

/// Other systems start programs with somewhere for standard error to go.
#[cfg(not(windows))]
pub fn alert(_words: &str) {}

/// Whether the console was made for this program alone, and goes when it ends.
#[cfg(windows)]
#[allow(unsafe_code)]
fn has_own_console() -> bool {
    use std::io::IsTerminal;
    // SAFETY: the list has room for the one entry that is asked for.
    let processes =
        unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList([0].as_mut_ptr(), 1) };
    processes == 1 && std::io::stderr().is_terminal()
}

/// The table does not need such a console.
#[cfg(windows)]
#[allow(unsafe_code)]
pub(super) fn close_own_console() {
    use windows_sys::Win32::System::Console::{
        FreeConsole, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };
    if has_own_console() {
        // SAFETY: none of these takes a pointer. The handles are cleared because they are closed
        // with the console, and starting another program with them would fail.
        unsafe {
            FreeConsole();
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}
