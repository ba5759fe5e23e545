//! Text that runs from right to left, by the Unicode Bidirectional Algorithm.
//!
//! egui shapes each Hebrew or Arabic word rightly, but sets the words down from left to right. So
//! after it has broken a text into rows, each row is laid out again with its words in visual order.

use egui::epaint::{ClippedShape, TextShape};
use egui::text::LayoutJob;
use egui::{Context, Pos2, Shape, pos2};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

pub fn is_isolate(letter: char) -> bool {
    matches!(letter, '\u{2066}'..='\u{2069}')
}

fn is_right_to_left(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// Puts every text of a frame into order.
pub fn reorder(context: &Context, shapes: &mut [ClippedShape]) {
    let base = if super::is_right_to_left() { Level::rtl() } else { Level::ltr() };
    for ClippedShape { shape, .. } in shapes {
        if let Shape::Text(text) = shape
            && text.galley.text().contains(is_right_to_left)
        {
            *shape = Shape::Vec(rows_in_order(context, text, base));
        }
    }
}

fn rows_in_order(context: &Context, text: &TextShape, base: Level) -> Vec<Shape> {
    let galley = &text.galley;
    let lay_out = |line: &str| {
        let job =
            LayoutJob::single_section(visual(line, base), galley.job.sections[0].format.clone());
        context.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let mut rest = galley.text();
    let mut shapes = Vec::new();
    for (index, row) in galley.rows.iter().enumerate() {
        let spaces = row.glyphs.iter().filter(|glyph| glyph.chr == ' ').count();
        let is_last = index + 1 == galley.rows.len();
        let mut line = take_row(&mut rest, (!is_last && !row.ends_with_newline).then_some(spaces))
            .trim_end()
            .to_owned();
        let mut ordered = lay_out(&line);
        while galley.elided && ordered.size().x > row.size.x + 1.0 && line.pop().is_some() {
            ordered = lay_out(&format!("{line}…"));
        }
        let rect = row.rect().translate(text.pos.to_vec2());
        let left = if base.is_rtl() { rect.right() - ordered.size().x } else { rect.left() };
        let pos: Pos2 = pos2(left, rect.top());
        shapes.push(Shape::Text(TextShape { pos, galley: ordered, ..text.clone() }));
    }
    shapes
}

/// Cuts off a row that is broken after so many spaces, or else one that reaches the end of its line.
fn take_row<'t>(rest: &mut &'t str, spaces: Option<usize>) -> &'t str {
    let end = match spaces {
        Some(0) => Some(0),
        Some(spaces) => rest.match_indices(' ').nth(spaces - 1).map(|(at, _)| at + 1),
        None => rest.find('\n').map(|at| at + 1),
    };
    let (row, after) = rest.split_at(end.unwrap_or(rest.len()));
    *rest = after;
    row
}

/// One line from left to right, except that each right-to-left word keeps the order of its letters.
fn visual(line: &str, base: Level) -> String {
    if line.is_empty() {
        return String::new();
    }
    let (levels, runs) = ParagraphBidiInfo::new(line, Some(base)).visual_runs(0..line.len());
    let is_in_word =
        |letter: &char| is_right_to_left(*letter) || bidi_class(*letter) == BidiClass::NSM;
    let mut visual = String::new();
    for run in runs {
        let is_reversed = levels[run.start].is_rtl();
        let letters: Vec<char> = line[run].chars().filter(|&letter| !is_isolate(letter)).collect();
        if is_reversed {
            let words = letters.chunk_by(|one, next| is_in_word(one) && is_in_word(next));
            visual.extend(words.rev().flatten().copied().map(mirrored));
        } else {
            visual.extend(letters);
        }
    }
    visual
}

fn mirrored(letter: char) -> char {
    let pairs = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»']];
    let pair = pairs.into_iter().find(|pair| pair.contains(&letter));
    pair.map_or(letter, |[open, close]| if letter == open { close } else { open })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::isolated;

    #[test]
    fn a_name_is_turned_round_without_taking_its_neighbours_along() {
        let line = format!("{} 3, {} 5", isolated("דנה כהן"), isolated("علي"));
        assert_eq!(visual(&line, Level::ltr()), "כהן דנה 3, علي 5");
    }

    #[test]
    fn a_play_keeps_its_order_within_a_hebrew_sentence() {
        let line = format!("המהלך {} (טעות).", isolated("24/18 13/9"));
        assert_eq!(visual(&line, Level::rtl()), ".(טעות) 24/18 13/9 המהלך");
    }

    #[test]
    fn rows_are_cut_at_spaces_and_at_the_ends_of_lines() {
        let mut rest = "a b c\nd e";
        assert_eq!(
            [Some(2), None, None].map(|spaces| take_row(&mut rest, spaces)),
            ["a b ", "c\n", "d e"]
        );
    }
}
