//! Letters that egui's own font lacks: Hebrew and Arabic are built in, and the system has the rest.

use std::collections::HashSet;
use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily, FontId, Shape};
use fontdb::{Database, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use super::bidi::is_isolate;

pub fn add_built_in(context: &Context) {
    add(context, "DejaVu Sans", FontData::from_static(dejavu::sans::regular()));
}

fn add(context: &Context, name: &str, data: FontData) {
    let family =
        InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
    context.add_font(FontInsert::new(name, data, vec![family]));
}

/// Looks through the system's fonts when a letter is missing, which most players never need.
#[derive(Default)]
pub struct Finder {
    seen: HashSet<char>,
}

impl Finder {
    /// `wake` is called if a font has been added.
    pub fn watch(
        &mut self,
        context: &Context,
        shapes: &[ClippedShape],
        wake: &Arc<dyn Fn() + Send + Sync>,
    ) {
        let texts = shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) if !text.galley.text().is_ascii() => Some(text.galley.text()),
            _ => None,
        });
        let new = texts.flat_map(str::chars).filter(|&letter| {
            !letter.is_ascii() && !is_isolate(letter) && self.seen.insert(letter)
        });
        let is_missing = |&letter: &char| {
            !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter))
        };
        let missing: Vec<char> = new.filter(is_missing).collect();
        if !missing.is_empty() {
            let context = context.clone();
            let wake = wake.clone();
            std::thread::spawn(move || {
                system_fonts(missing)
                    .into_iter()
                    .for_each(|(name, data)| add(&context, &name, data));
                wake();
            });
        }
    }
}

/// Upright fonts that have as many of these letters as can be found, with their names.
fn system_fonts(mut missing: Vec<char>) -> Vec<(String, FontData)> {
    let mut system = Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().filter(|face| face.style == Style::Normal).collect();
    faces.sort_by_key(|face| {
        (face.weight != Weight::NORMAL, face.monospaced, face.post_script_name.contains("Serif"))
    });
    let mut fonts = Vec::new();
    for face in faces {
        let take = |bytes: &[u8], index| {
            let letters = FontRef::from_index(bytes, index).ok()?.charmap();
            let found = missing.extract_if(.., |letter| letters.map(*letter).is_some()).count();
            (found > 0).then(|| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
        };
        fonts.extend(
            system
                .with_face_data(face.id, take)
                .flatten()
                .map(|data| (face.post_script_name.clone(), data)),
        );
        if missing.is_empty() {
            break;
        }
    }
    fonts
}
