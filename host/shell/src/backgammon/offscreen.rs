//! Pictures and timings of the table, without a game being played on it.

use std::time::Instant;

use anyhow::Result;
use glam::{Vec3, vec2, vec3};
use sheshbesh_play::backgammon::game::Situation;

use super::display::Display;
use super::layout::{Layout, NEAR};
use super::study::panel_width;
use crate::controls::bars::{BOTTOM_BAR, TOP_BAR};
use crate::render::{CpuRenderer, Picture};
use crate::scene::{Camera, Lens, Meshes, Scene};
use crate::shot::Shot;

/// A picture of a situation, from the side of the player on roll.
pub fn screenshot(situation: &Situation, shot: &Shot) -> Result<Picture> {
    let scene = Display::new(situation, shot.hand, &shot.camera())
        .scene(&mut Meshes::default(), shot.quality);
    shot.take(&scene)
}

/// One renderer's speed.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Timing {
    /// What drew.
    pub renderer: String,
    /// Frames built, lit and drawn in a second, without being shown.
    pub frames_per_second: f64,
}

/// Times `frames` frames of a hand playing checkers. If the shot uses OpenGL, that is timed as well
/// as the processor, on the same frames.
pub fn benchmark(
    situation: &Situation,
    shot: &Shot,
    frames: u32,
    orbiting: bool,
) -> Result<Vec<Timing>> {
    let time = |renderer: &str, draw: &mut dyn FnMut(&Scene, &Lens)| {
        let mut display = Display::new(situation, false, &shot.camera());
        let mut meshes = Meshes::default();
        let mut camera = shot.camera();
        let mut started = Instant::now();
        // The first frame grows the hand and compiles the shaders, and is not counted.
        for frame in 0..=frames {
            display.keep_moving(1.0 / 30.0, &camera);
            if orbiting {
                camera.orbit(vec2(0.03, 0.0));
            }
            draw(&display.scene(&mut meshes, shot.quality), &camera.lens(shot.size, [0.0; 3]));
            if frame == 0 {
                started = Instant::now();
            }
        }
        Timing {
            renderer: renderer.into(),
            frames_per_second: f64::from(frames) / started.elapsed().as_secs_f64(),
        }
    };
    let mut cpu = CpuRenderer::default();
    let mut timings =
        vec![time("the processor", &mut |scene, lens| _ = cpu.render(scene, lens, shot.quality))];
    if shot.uses_gl() {
        timings.push(shot.with_gl(|screen| {
            let name = screen.description().to_owned();
            time(&name, &mut |scene, lens| screen.rehearse(scene, lens, shot.quality))
        })?);
    }
    Ok(timings)
}

/// Where to click in a new window, for a place of the near player or else for the dice. For tests.
pub fn pixel_of(place: Option<u8>, size: [u32; 2]) -> [i32; 2] {
    let point = place.map_or(vec3(13.0, 0.0, 0.0), |place| Layout::default().spot(NEAR, place, 1));
    project(point, size, 0.0)
}

/// The same for a place while a room's panel is open.
pub fn pixel_beside_panel(place: u8, size: [u32; 2]) -> [i32; 2] {
    project(Layout::default().spot(NEAR, place, 1), size, panel_width(size[0] as f32))
}

fn project(point: Vec3, size: [u32; 2], panel: f32) -> [i32; 2] {
    Camera::HOME.lens(size, [TOP_BAR, panel, BOTTOM_BAR]).project(point).as_ivec2().to_array()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Quality;

    #[test]
    fn drawing_only_what_changed_gives_the_same_picture_as_drawing_everything() {
        let situation = sheshbesh_play::backgammon::formats::read_position(
            "XGID=-aa---EBB---dDa--c-e----B-:1:1:1:61:0:0:0:0:10",
        )
        .unwrap();
        for quality in [Quality::Low, Quality::High] {
            let mut display = Display::new(&situation, false, &Camera::HOME);
            let mut meshes = Meshes::default();
            let mut kept = CpuRenderer::default();
            let lens = Camera::HOME.lens([322, 243], [0.0; 3]);
            let mut pictures = Vec::new();
            for frame in 0..40 {
                display.keep_moving(0.09, &Camera::HOME);
                let scene = display.scene(&mut meshes, quality);
                pictures.push(kept.render(&scene, &lens, quality).clone());
                assert!(
                    pictures[frame] == *CpuRenderer::default().render(&scene, &lens, quality),
                    "frame {frame}"
                );
            }
            pictures.dedup();
            assert!(pictures.len() > 30, "the hand should move");
        }
    }
}
