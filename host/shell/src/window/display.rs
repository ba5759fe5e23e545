//! Reaching the window system, or saying what is missing.

use std::fmt;

use winit::event_loop::EventLoop;

/// What is loaded when a window opens, each with the Debian package that holds it.
#[cfg(target_os = "linux")]
const LIBRARIES: [(&str, &str); 7] = [
    ("libX11.so.6", "libx11-6"),
    ("libX11-xcb.so.1", "libx11-xcb1"),
    ("libxcb.so.1", "libxcb1"),
    ("libXcursor.so.1", "libxcursor1"),
    ("libXi.so.6", "libxi6"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];

/// No window can be opened, for want of a display or of the libraries that speak to it.
#[derive(Debug)]
pub struct NoDisplay {
    missing: Vec<(&'static str, &'static str)>,
}

impl fmt::Display for NoDisplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.missing.is_empty() {
            return f.write_str("cannot open a window, because there is no display");
        }
        let (files, packages): (Vec<_>, Vec<_>) = self.missing.iter().copied().unzip();
        let files = files.join(", ");
        let packages = packages.join(" ");
        write!(f, "cannot open a window without {files} (on Debian: apt install {packages})")
    }
}

impl std::error::Error for NoDisplay {}

pub fn event_loop() -> Result<EventLoop<()>, NoDisplay> {
    // Left to itself, winit would name only the first library that is missing, or panic.
    let missing = missing_libraries();
    missing.is_empty().then(EventLoop::new).and_then(Result::ok).ok_or(NoDisplay { missing })
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn missing_libraries() -> Vec<(&'static str, &'static str)> {
    let has_display = std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty());
    // SAFETY: loading runs a library's initializers, and winit is about to load the same ones.
    let loads = |file| unsafe { libloading::Library::new(file) }.map(std::mem::forget).is_ok();
    LIBRARIES.into_iter().filter(|&(file, _)| has_display && !loads(file)).collect()
}

#[cfg(not(target_os = "linux"))]
fn missing_libraries() -> Vec<(&'static str, &'static str)> {
    Vec::new()
}
