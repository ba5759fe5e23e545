//! A board set out to be looked at, for screenshots and the benchmark.

use sheshbesh_engine::backgammon::{BAR, Step};
use sheshbesh_play::backgammon::game::{Draft, Situation};

use super::layout::NEAR;
use super::view::{Cue, View};
use crate::scene::{Camera, Canvas, Meshes, Quality, Scene};
use crate::settings::Settings;

pub(crate) struct Display {
    situation: Situation,
    view: View,
}

impl Display {
    /// With `hand`, the near hand has lifted a checker, whose targets are lit.
    pub(crate) fn new(situation: &Situation, hand: bool, camera: &Camera) -> Self {
        let situation = situation.with_on_roll(NEAR);
        let mut view = View::default();
        view.stage.settle(&situation, situation.position(), NEAR);
        let draft = Draft::new(&situation).filter(|_| hand);
        let source = draft
            .as_ref()
            .and_then(|draft| draft.sources().into_iter().min_by_key(|place| place.abs_diff(8)));
        if let Some((draft, from)) = draft.zip(source) {
            view.stage.guided =
                Some((NEAR, view.stage.top(NEAR, from, 0).truncate() + glam::vec2(1.0, 3.0)));
            view.stage.lift(NEAR, from);
            view.marks.seat = Some(NEAR);
            view.marks.is_posed = true;
            view.marks.targets = draft.targets(from);
        }
        view.advance(10.0, camera);
        Self { situation, view }
    }

    /// Lets time pass while the near hand carries one checker after another.
    pub(crate) fn keep_moving(&mut self, seconds: f32, camera: &Camera) {
        if self.view.is_idle() {
            self.view.stage.settle(&self.situation, self.situation.position(), NEAR);
            let occupied: Vec<u8> =
                (1..BAR).rev().filter(|&point| self.situation.side(NEAR).on(point) > 0).collect();
            for pair in occupied.windows(2) {
                self.view.cue(Cue::Move(NEAR, Step { from: pair[0], to: pair[1], hits: false }));
            }
        }
        self.view.advance(seconds, camera);
    }

    pub(crate) fn scene(&self, meshes: &mut Meshes, quality: Quality) -> Scene {
        let mut canvas = Canvas::new(meshes, quality);
        self.view.draw(&mut canvas, &Settings::default());
        canvas.finish()
    }
}
