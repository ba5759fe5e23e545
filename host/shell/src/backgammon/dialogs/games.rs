//! The earlier games, by date, opponent and result.

use egui::{Key, Ui, vec2};

use super::super::command::Command;
use super::super::errands::{EarlierGame, Errand, Source};
use super::super::labels;
use crate::controls::dialog;
use crate::controls::sheet::{self, BAD, BODY, FAINT, GOOD, HEADING, INK, Ink, Line};
use crate::words::{isolated, t};

const ROW: f32 = 25.0;
/// Where each column starts; the last ends at the right.
const DATE: f32 = 6.0;
const OPPONENT: f32 = 96.0;
const TERMS: f32 = -232.0;
const RESULT: f32 = -150.0;

pub struct GameList {
    games: [Vec<EarlierGame>; 2],
    tab: usize,
    index: usize,
}

impl GameList {
    /// Opens at the same place as an `earlier` list.
    pub fn new(games: [Vec<EarlierGame>; 2], earlier: Option<&Self>) -> Self {
        let tab = earlier.map_or(usize::from(games[0].is_empty()), |earlier| earlier.tab);
        Self { games, tab, index: earlier.map_or(0, |earlier| earlier.index) }
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
        let room = ui.ctx().content_rect().size();
        ui.heading(t("earlier-games"));
        ui.horizontal(|ui| {
            for (tab, words) in [t("played-here"), t("in-your-history")].into_iter().enumerate() {
                ui.selectable_value(
                    &mut self.tab,
                    tab,
                    format!("{words}: {}", self.games[tab].len()),
                );
            }
        });
        self.follow_arrows(ui);
        let size = vec2(ui.available_width(), (room.y - 220.0).min(380.0));
        let is_opened = ui.allocate_ui(size, |ui| self.table(ui)).inner;
        let Some(game) = self.games[self.tab].get(self.index) else {
            return dialog::answers(ui, vec![(t("close"), None)], commands);
        };
        let review = Command::Errand(Errand::Review(game.source.clone()));
        if is_opened {
            commands.push(review);
            return true;
        }
        let own = match &game.source {
            Source::Saved(file) => {
                (t("go-on-with-it"), Some(Command::Errand(Errand::Resume(file.clone()))))
            }
            Source::History(id) => {
                (t("take-it-out-of-the"), Some(Command::Errand(Errand::Forget(*id))))
            }
        };
        let is_answered = dialog::answers(
            ui,
            vec![(t("review"), Some(review)), own, (t("close"), None)],
            commands,
        );
        is_answered && !matches!(commands.last(), Some(Command::Errand(Errand::Forget(_))))
    }

    fn follow_arrows(&mut self, ui: &Ui) {
        let [up, down] =
            [Key::ArrowUp, Key::ArrowDown].map(|key| ui.input(|input| input.num_presses(key)));
        if up + down > 0 {
            // They would move the focus as well.
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        self.index = (self.index + down)
            .saturating_sub(up)
            .min(self.games[self.tab].len().saturating_sub(1));
    }

    /// Returns whether a game has been clicked twice.
    fn table(&mut self, ui: &mut Ui) -> bool {
        let games = &self.games[self.tab];
        let heading = Line::above_list(ui, 18.0);
        for (start, title) in [
            (DATE, t("date")),
            (OPPONENT, t("opponent")),
            (TERMS, t("terms")),
            (RESULT, t("result")),
        ] {
            heading.left([start, -1.0], title, HEADING);
        }
        if games.iter().any(|game| game.rating.is_some()) {
            heading.right(-6.0, "PR", HEADING);
        }
        heading.underline();
        let mut is_opened = false;
        let current = self.index;
        sheet::list(
            ui,
            ["saved", "stored"][self.tab],
            games.len(),
            ROW,
            Some(current),
            |ui, index| {
                let (line, response) = sheet::row(ui, ROW, index == current);
                show_game(line, &games[index]);
                if response.clicked() {
                    self.index = index;
                }
                is_opened |= response.double_clicked();
            },
        );
        is_opened
    }
}

fn show_game(line: Line, game: &EarlierGame) {
    let [own, other] = game.score;
    let terms = labels::length(game.length);
    let (verb, colour) = match own.cmp(&other) {
        _ if own.max(other) < game.length => (t("stands"), FAINT),
        std::cmp::Ordering::Greater => (t("won"), GOOD),
        std::cmp::Ordering::Less => (t("lost"), BAD),
        std::cmp::Ordering::Equal => (t("level-score"), INK),
    };
    line.left([DATE, OPPONENT], &game.date, BODY);
    line.left([OPPONENT, TERMS - 8.0], &game.opponent, BODY);
    line.left([TERMS, RESULT], &terms, Ink(14.0, FAINT));
    line.left(
        [RESULT, -44.0],
        &format!("{verb} {}–{}", isolated(own), isolated(other)),
        Ink(14.0, colour),
    );
    if let Some(rating) = game.rating {
        line.right(-6.0, &format!("{rating:.1}"), Ink(16.0, INK));
    }
}
