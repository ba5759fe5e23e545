//! Confetti over the board, when a person wins.

use glam::{Quat, Vec2, Vec3, vec2};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::scene::{Canvas, Material, Receives};

const SECONDS: f32 = 3.2;
const PIECES: usize = 110;
const COLOURS: [u32; 5] = [0xffd75e, 0xff6b5e, 0x6fd6ff, 0x7be495, 0xfff6e3];
const PAPER: [Vec2; 4] = [vec2(-0.7, -0.4), vec2(0.7, -0.4), vec2(0.7, 0.4), vec2(-0.7, 0.4)];

/// The seconds since it began, while it lasts.
#[derive(Default)]
pub struct Celebration(Option<f32>);

impl Celebration {
    pub fn begin(&mut self) {
        self.0 = Some(0.0);
    }

    /// Lets time pass, and says whether it goes on.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.0 = self.0.map(|age| age + seconds).filter(|&age| age < SECONDS);
        self.0.is_some()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(age) = self.0 else { return };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for colour in COLOURS.into_iter().cycle().take(PIECES) {
            let goal = vec2(rng.random_range(-33.0..33.0), rng.random_range(-24.0..20.0));
            let axis = Vec3::from_array([(); 3].map(|()| rng.random_range(-1.0..1.0)))
                .normalize_or(Vec3::X);
            let peak = rng.random_range(12.0..24.0);
            // The air soon stops its flight, and then it flutters down.
            let flown = 1.0 - (-5.0 * age).exp();
            let height = 2.0 + peak * flown * (1.0 - age / SECONDS);
            let sway = 0.8 * Vec2::from_angle(4.0 * age + peak);
            let size = (3.0 * (SECONDS - age)).min(1.0);
            let paper =
                Material { glow: 0.55, ..Material::matte(colour).receiving(Receives::Nothing) };
            canvas
                .push()
                .translate((goal * flown + sway).extend(height))
                .rotate(Quat::from_axis_angle(axis, 7.0 * age + peak));
            canvas.scale(Vec3::splat(size.max(0.01))).polygon(&PAPER, paper);
            canvas.rotate(Quat::from_rotation_x(std::f32::consts::PI)).polygon(&PAPER, paper).pop();
        }
    }
}
