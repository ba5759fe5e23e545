//! The page that is being written.

use crate::backgammon::game::{Record, Seat};
use crate::backgammon::study::Analysis;

pub(super) struct Page<'a> {
    pub(super) html: String,
    pub(super) record: &'a Record,
    pub(super) analysis: &'a Analysis,
    /// Already escaped.
    names: [String; 2],
}

/// Adds a line to a page.
macro_rules! put {
    ($page:expr, $($format:tt)+) => {{
        let line = format!($($format)+);
        $page.html += &line;
        $page.html.push('\n');
    }};
}
pub(super) use put;

impl<'a> Page<'a> {
    pub(super) fn new(record: &'a Record, analysis: &'a Analysis) -> Self {
        // A name's own controls of direction could close the isolate that it is put in.
        let is_direction =
            |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let escaped =
            |name: &String| html_escape::encode_safe(&name.replace(is_direction, "")).into_owned();
        Self {
            html: String::new(),
            record,
            analysis,
            names: record.names().each_ref().map(escaped),
        }
    }

    /// A name that keeps its direction of writing to itself.
    pub(super) fn name(&self, seat: Seat) -> String {
        format!("<bdi>{}</bdi>", self.names[seat.index()])
    }

    /// The same where there can be no element, as in a title.
    pub(super) fn plain_name(&self, seat: Seat) -> String {
        format!("&#x2068;{}&#x2069;", self.names[seat.index()])
    }

    /// The name after a checker of its colour.
    pub(super) fn player(&self, seat: Seat) -> String {
        format!("<span class='chip seat{}'></span>{}", seat.index(), self.name(seat))
    }
}
