//! What the Connect6 program of 2014 learned: a 64-18-1 network by TD(λ), and an opening book.

mod book;
mod td;

pub use book::{Book, BookMove};
pub use td::{TdNetwork, TdSettings};
