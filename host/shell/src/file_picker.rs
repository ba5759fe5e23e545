//! Choosing a file inside the window, which needs no toolkit and works from the keyboard.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{Key, ScrollArea, TextEdit, Ui};

pub struct FilePicker {
    path: String,
    extensions: &'static [&'static str],
    /// A folder, and the names in it. Those of folders end in a separator.
    listed: Option<(PathBuf, Vec<String>)>,
}

impl FilePicker {
    /// Starts in the working folder, with `name` filled in.
    pub fn new(name: &str, extensions: &'static [&'static str]) -> Self {
        let path = std::env::current_dir().unwrap_or_default().join(name);
        Self { path: path.display().to_string(), extensions, listed: None }
    }

    pub fn enter(&mut self, folder: &Path) {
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
            let wanted =
                self.extensions.iter().any(|extension| name.to_lowercase().ends_with(extension));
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

    /// Returns the file once it has been chosen.
    pub fn show(&mut self, ui: &mut Ui, verb: &str) -> Option<PathBuf> {
        let folder = self.folder();
        let names = self
            .listed
            .take()
            .filter(|listed| listed.0 == folder)
            .map_or_else(|| self.list(&folder), |listed| listed.1);
        let field = ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY));
        let mut chosen = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if let Some(parent) = folder.parent().filter(|_| ui.button("Up a folder").clicked()) {
            self.enter(parent);
        }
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
        chosen |= ui.button(verb).clicked();
        Some(PathBuf::from(self.path.trim().trim_matches('"')))
            .filter(|file| chosen && !file.is_dir())
    }
}
