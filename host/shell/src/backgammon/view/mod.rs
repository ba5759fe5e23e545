//! The board as it is seen, which follows the game a little behind while hands act it out.
//!
//! The `stage` is where everything lies, the `script` moves it, and `drawing` turns it into shapes.

mod dice;
mod drawing;
mod script;
mod stage;

use crate::celebration::Celebration;
use crate::scene::{Camera, Canvas};
use crate::settings::Settings;
pub use drawing::Marks;
use drawing::Painter;
pub use script::Cue;
use script::Script;
pub use stage::Stage;

#[derive(Default)]
pub struct View {
    pub stage: Stage,
    pub marks: Marks,
    pub celebration: Celebration,
    script: Script,
}

impl View {
    /// Whether everything that was cued has been acted out.
    pub fn is_idle(&self) -> bool {
        self.script.is_over()
    }

    pub fn is_throwing(&self) -> bool {
        self.stage.has_dice_in_the_air() || self.script.releases_dice()
    }

    pub fn cue(&mut self, cue: Cue) {
        self.script.cue(cue);
    }

    /// Drops whatever is being acted out or held, and clears the dice away.
    pub fn interrupt(&mut self) {
        self.script = Script::default();
        self.celebration = Celebration::default();
        self.stage.clear();
    }

    /// Lets time pass, and says whether anything is still moving.
    pub fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        self.stage.camera = *camera;
        self.script.act(&mut self.stage, seconds);
        let is_moving = self.stage.advance(seconds, self.script.acting());
        self.celebration.advance(seconds) || is_moving || !self.is_idle()
    }

    pub fn draw(&self, canvas: &mut Canvas, settings: &Settings) {
        self.draw_without_hands(canvas, settings);
        if settings.hands {
            self.painter().draw_hands(canvas);
        }
        self.celebration.draw(canvas);
    }

    pub fn draw_without_hands(&self, canvas: &mut Canvas, settings: &Settings) {
        self.painter().draw(canvas, settings);
    }

    fn painter(&self) -> Painter<'_> {
        Painter { stage: &self.stage, marks: &self.marks, is_idle: self.is_idle() }
    }
}
