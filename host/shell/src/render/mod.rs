//! Turning a scene into pixels, with OpenGL or without.

mod cpu;
#[allow(unsafe_code)]
mod gl;
mod overlay;
mod picture;
#[allow(unsafe_code)]
mod screen;
mod spans;

pub use cpu::CpuRenderer;
pub use overlay::Overlay;
pub use picture::Picture;
pub use screen::{Renderer, Screen};
