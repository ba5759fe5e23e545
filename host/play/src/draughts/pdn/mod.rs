//! Portable Draughts Notation. Comments and variations are passed over.

mod reader;
mod tokens;
mod writer;

use sheshbesh_engine::strategy::{Colour, Outcome};

pub(super) use reader::read;
pub(super) use writer::write;

/// The first of each outcome is the one that is written.
const RESULTS: [(&str, Option<Outcome>); 10] = [
    ("2-0", Some(Outcome::Won(Colour::White))),
    ("0-2", Some(Outcome::Won(Colour::Black))),
    ("1-1", Some(Outcome::Drawn)),
    ("*", None),
    ("1-0", Some(Outcome::Won(Colour::White))),
    ("0-1", Some(Outcome::Won(Colour::Black))),
    ("1/2-1/2", Some(Outcome::Drawn)),
    ("½-½", Some(Outcome::Drawn)),
    ("0.5-0.5", Some(Outcome::Drawn)),
    ("0-0", None),
];

/// The result that a text names, with any spaces and any kind of dash.
fn result_named(text: &str) -> Option<Option<Outcome>> {
    let bare =
        text.replace(char::is_whitespace, "").replace(['–', '—', ':'], "-").replace(',', ".");
    RESULTS.iter().find(|(name, _)| *name == bare).map(|&(_, outcome)| outcome)
}
