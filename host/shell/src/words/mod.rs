//! The table's words, in the player's language.
//!
//! Each language is one Fluent file in the crate's `languages` folder. `bidi` puts text that runs
//! from right to left into order, and `fonts` finds its letters.

pub mod bidi;
pub mod fonts;

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, File, include_dir};
use parking_lot::Mutex;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/languages");
/// It has every message, and stands in for any that another language lacks.
const ENGLISH: &str = "en";

/// English comes first.
static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let mut languages: Vec<Language> = FILES.files().filter_map(Language::read).collect();
    languages.sort_by_key(|language| (language.code != ENGLISH, language.code));
    languages
});
static CHOSEN: AtomicUsize = AtomicUsize::new(0);

pub struct Language {
    /// As in `he` or `pt-BR`: the name of its file.
    pub code: &'static str,
    bundle: FluentBundle<FluentResource>,
    /// The messages without arguments that have been asked for.
    plain: Mutex<HashMap<&'static str, &'static str>>,
}

impl Language {
    fn read(file: &'static File) -> Option<Self> {
        let code = file.path().file_stem()?.to_str()?;
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().ok()?]);
        bundle.add_resource(FluentResource::try_new(file.contents_utf8()?.into()).ok()?).ok()?;
        Some(Self { code, bundle, plain: Mutex::default() })
    }

    pub fn all() -> &'static [Self] {
        &LANGUAGES
    }

    /// What it calls itself.
    pub fn name(&self) -> &'static str {
        self.plain("language-name")
    }

    fn format(&self, id: &str, arguments: Option<&FluentArgs>) -> String {
        let mut found = [self, &LANGUAGES[0]].into_iter().filter_map(|language| {
            Some((&language.bundle, language.bundle.get_message(id)?.value()?))
        });
        let Some((bundle, pattern)) = found.next() else { return id.into() };
        bundle.format_pattern(pattern, arguments, &mut Vec::new()).into()
    }

    fn plain(&self, id: &'static str) -> &'static str {
        self.plain.lock().entry(id).or_insert_with(|| self.format(id, None).leak())
    }
}

/// Goes over to the language with this code, or else to the first of the system's that there is.
pub fn choose(code: Option<&str>) {
    let wanted = code.map(String::from).into_iter().chain(sys_locale::get_locales());
    CHOSEN.store(wanted.filter_map(|tag| place_of(&tag)).next().unwrap_or(0), Ordering::Relaxed);
}

/// `tr-CY` is served by `tr` unless it has a file of its own.
fn place_of(tag: &str) -> Option<usize> {
    let place =
        |code: &str| LANGUAGES.iter().position(|language| language.code.eq_ignore_ascii_case(code));
    place(tag).or_else(|| place(tag.split('-').next()?))
}

fn chosen() -> &'static Language {
    &LANGUAGES[CHOSEN.load(Ordering::Relaxed)]
}

pub fn is_right_to_left() -> bool {
    t("language-direction") == "rtl"
}

/// The message with this ID.
pub fn t(id: &'static str) -> &'static str {
    chosen().plain(id)
}

/// A count stays a number, by which a message can choose its plural. All else is text.
pub fn argument(value: &impl ToString) -> FluentValue<'static> {
    let text = value.to_string();
    let count = text.parse::<u32>().ok().filter(|count| count.to_string() == text);
    count.map_or_else(|| text.into(), FluentValue::from)
}

pub fn with_arguments(id: &str, arguments: &FluentArgs) -> String {
    chosen().format(id, Some(arguments))
}

/// A message with its arguments, as in `say!("double-to", cube = 4)`.
macro_rules! say {
    ($id:literal, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut arguments = fluent_bundle::FluentArgs::new();
        $(arguments.set(stringify!($name), $crate::words::argument(&$value));)+
        $crate::words::with_arguments($id, &arguments)
    }};
}
pub(crate) use say;

/// Text that keeps its own direction of writing to itself, wherever it is put.
pub fn isolated(text: impl std::fmt::Display) -> String {
    format!("\u{2068}{text}\u{2069}")
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message's ID, with the names of its arguments.
    fn messages(code: &str) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let text = FILES.get_file(format!("{code}.ftl")).unwrap().contents_utf8().unwrap();
        let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
        let mut id = "";
        for line in text.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            if !line.starts_with(' ') {
                id = line.split_once(" =").unwrap().0;
            }
            let name = |rest: &'static str| {
                rest.split(|letter: char| !letter.is_ascii_lowercase() && letter != '_')
                    .next()
                    .unwrap()
            };
            messages.entry(id).or_default().extend(line.split('$').skip(1).map(name));
        }
        messages
    }

    fn sources(folder: &std::path::Path) -> String {
        let read = |path: std::path::PathBuf| {
            if path.is_dir() { sources(&path) } else { std::fs::read_to_string(path).unwrap() }
        };
        folder.read_dir().unwrap().map(|entry| read(entry.unwrap().path())).collect()
    }

    #[test]
    fn every_file_is_sound_and_has_the_english_messages_with_their_arguments() {
        assert_eq!(LANGUAGES.len(), FILES.files().count());
        for language in Language::all() {
            assert_eq!(messages(language.code), messages(ENGLISH), "{}", language.code);
        }
    }

    #[test]
    fn the_code_asks_for_just_the_messages_that_there_are() {
        let code = sources(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
            .replace([' ', '\n'], "");
        let is_call = |(at, call): &(usize, &str)| {
            *call != "t(\""
                || !code[..*at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_')
        };
        let calls = ["t(\"", "say!(\""]
            .into_iter()
            .flat_map(|call| code.match_indices(call))
            .filter(is_call);
        let asked = BTreeSet::from_iter(
            calls.map(|(at, call)| code[at + call.len()..].split('"').next().unwrap()),
        );
        let known = BTreeSet::from_iter(messages(ENGLISH).into_keys());
        assert_eq!(Vec::from_iter(asked.difference(&known)), [&""; 0]);
        assert_eq!(
            Vec::from_iter(known.iter().filter(|id| !code.contains(&format!("\"{id}\"")))),
            [&""; 0]
        );
    }

    #[test]
    fn a_region_falls_back_on_its_language() {
        let code = |tag| place_of(tag).map(|place| LANGUAGES[place].code);
        assert_eq!(["he-IL", "TR", "xx-TR"].map(code), [Some("he"), Some("tr"), None]);
    }
}
