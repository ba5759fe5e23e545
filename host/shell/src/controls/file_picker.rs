//! Choosing a file inside the window, which needs no toolkit and works from the keyboard.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{ScrollArea, TextEdit, Ui};

use super::{dialog, keys};
use crate::words::{say, t};

pub struct FilePicker {
    path: String,
    extensions: &'static [&'static str],
    /// Where the player's earlier games are, if one of them may be wanted.
    shelf: Option<PathBuf>,
    is_saving: bool,
    /// Whether a whole folder may be chosen.
    takes_folders: bool,
    /// A file that has been chosen for saving, but exists already.
    in_the_way: Option<PathBuf>,
    /// A folder, and the names in it. Those of folders end in a separator.
    listed: Option<(PathBuf, Vec<String>)>,
}

impl FilePicker {
    /// Starts in the working folder.
    pub fn opening(extensions: &'static [&'static str], shelf: Option<&Path>) -> Self {
        Self { shelf: shelf.map(Into::into), is_saving: false, ..Self::saving("", extensions) }
    }

    /// For a file, or a folder of them.
    pub fn gathering(extensions: &'static [&'static str]) -> Self {
        Self { takes_folders: true, ..Self::opening(extensions, None) }
    }

    /// For a quantized network or a float checkpoint.
    pub fn weights() -> Self {
        Self::opening(&["sbw", "safetensors"], None)
    }

    /// Starts there with `name` filled in. A name without an extension gets the first.
    pub fn saving(name: &str, extensions: &'static [&'static str]) -> Self {
        let path = std::env::current_dir().unwrap_or_default().join(name).display().to_string();
        Self {
            path,
            extensions,
            shelf: None,
            is_saving: true,
            takes_folders: false,
            in_the_way: None,
            listed: None,
        }
    }

    fn enter(&mut self, folder: &Path) {
        self.path = folder.join("").display().to_string();
    }

    fn folder(&self) -> PathBuf {
        let path = Path::new(&self.path);
        if path.is_dir() { path } else { path.parent().unwrap_or(path) }.to_owned()
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let name = |entry: std::fs::DirEntry| {
            let name =
                entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            let own = Path::new(&name).extension().unwrap_or_default();
            let wanted =
                self.extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension));
            if entry.path().is_dir() {
                Some(format!("{name}{MAIN_SEPARATOR}"))
            } else {
                wanted.then_some(name)
            }
        };
        let mut names: Vec<String> =
            folder.read_dir().into_iter().flatten().flatten().filter_map(name).collect();
        names.sort_by_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
        names
    }

    /// Says whether it is done, and adds what `command` makes of any file that has been chosen.
    pub fn show<Command>(
        &mut self,
        ui: &mut Ui,
        commands: &mut Vec<Command>,
        command: impl FnOnce(PathBuf) -> Command,
    ) -> bool {
        if let Some(file) = &self.in_the_way {
            ui.label(say!("exists-already", file = file.display()));
            let mut replaced = Vec::new();
            let answers = vec![(t("keep-it"), None), (t("replace-it"), Some(file.clone()))];
            let is_done = dialog::answers(ui, answers, &mut replaced);
            commands.extend(replaced.pop().map(command));
            return is_done;
        }
        let is_chosen = self.browse(ui);
        let verb = match (self.is_saving, self.takes_folders) {
            (true, _) => t("save"),
            (_, true) if Path::new(&self.path).is_dir() => t("take-this-whole-folder"),
            _ => t("open"),
        };
        let buttons = |ui: &mut Ui| [verb, t("cancel")].map(|words| ui.button(words).clicked());
        let [is_confirmed, is_cancelled] = ui.horizontal(buttons).inner;
        let mut file = PathBuf::from(self.path.trim().trim_matches('"'));
        let is_taken = if file.is_dir() {
            is_confirmed && self.takes_folders
        } else {
            is_chosen || is_confirmed
        };
        if !is_taken {
            return is_cancelled;
        } else if self.is_saving && file.extension().is_none() {
            file.set_extension(self.extensions[0]);
        }
        if self.is_saving && file.exists() {
            self.in_the_way = Some(file);
            return false;
        }
        commands.push(command(file));
        true
    }

    /// Shows the path and its folder, and says whether the path has been chosen.
    fn browse(&mut self, ui: &mut Ui) -> bool {
        let folder = self.folder();
        let names = self
            .listed
            .take()
            .filter(|listed| listed.0 == folder)
            .map_or_else(|| self.list(&folder), |listed| listed.1);
        let field = TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY);
        let mut chosen = keys::field(ui, field);
        let shelf = self.shelf.clone();
        ui.horizontal(|ui| {
            let places =
                [(folder.parent(), t("up-a-folder")), (shelf.as_deref(), t("your-earlier-games"))];
            for (place, words) in places {
                place.filter(|_| ui.button(words).clicked()).inspect(|place| self.enter(place));
            }
        });
        let list =
            ScrollArea::vertical().max_height(200.0).min_scrolled_height(200.0).auto_shrink(false);
        list.show_rows(ui, ui.spacing().interact_size.y, names.len(), |ui, rows| {
            for name in &names[rows] {
                let row = ui.selectable_label(Path::new(&self.path) == folder.join(name), name);
                if row.clicked() {
                    self.path = folder.join(name).display().to_string();
                }
                chosen |= row.double_clicked();
            }
        });
        self.listed = Some((folder, names));
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_is_what_follows_the_dot_in_any_case() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["doormat", "final.MAT", "notes.format"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let mut names = FilePicker::opening(&["mat"], None).list(folder.path());
        names.retain(|name| !name.ends_with(MAIN_SEPARATOR));
        assert_eq!(names, ["final.MAT"]);
    }
}
