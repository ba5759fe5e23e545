//! `screenshot` and `bench-table`: the 3D table without a game.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use sheshbesh_play::files;
use sheshbesh_shell::{Quality, Renderer, Shot};

use super::question;
use crate::options::check_free;
use crate::output::report;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Drawing {
    Auto,
    Gl,
    Cpu,
}

impl From<Drawing> for Renderer {
    fn from(drawing: Drawing) -> Self {
        [Self::Auto, Self::Gl, Self::Cpu][drawing as usize]
    }
}

#[derive(clap::Args)]
struct Picture {
    /// A Position ID, PositionID:MatchID, an XGID or "start"
    #[arg(default_value = "start")]
    position: String,
    /// A roll such as 31, if the position does not hold one
    dice: Option<String>,
    #[command(flatten)]
    framing: Framing,
}

#[derive(clap::Args)]
pub struct Framing {
    /// cpu needs no display
    #[arg(long, default_value = "cpu")]
    renderer: Drawing,
    /// Width and height in pixels
    #[arg(long, default_value = "1280x860", value_parser = size)]
    size: [u32; 2],
    /// Coarser shapes, and edges that are not smoothed
    #[arg(long)]
    quick: bool,
    /// Degrees around the table, degrees above it, and the zoom, such as 30,45,1.2
    #[arg(long, value_name = "TURN,TILT,ZOOM", value_parser = view, allow_hyphen_values = true)]
    view: Option<[f32; 3]>,
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let sides = text
        .split(['x', 'X'])
        .map(|side| side.parse().ok().filter(|side| (16..=8192).contains(side)));
    sides
        .collect::<Option<Vec<u32>>>()
        .and_then(|sides| sides.try_into().ok())
        .ok_or("give two numbers from 16 to 8192, such as 800x600")
}

fn view(text: &str) -> Result<[f32; 3], &'static str> {
    let numbers = text
        .split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f32| number.is_finite()));
    numbers
        .collect::<Option<Vec<f32>>>()
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("give three numbers, such as 30,45,1.2")
}

impl Framing {
    pub fn shot(&self) -> Shot {
        let mut shot = Shot::default();
        (shot.renderer, shot.size, shot.view) =
            (self.renderer.into(), self.size, self.view.unwrap_or(shot.view));
        shot.quality = if self.quick { Quality::Low } else { Quality::High };
        shot
    }
}

#[derive(clap::Args)]
pub struct Screenshot {
    #[command(flatten)]
    picture: Picture,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// With dice, show a hand lifting a checker
    #[arg(long)]
    hand: bool,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    picture: Picture,
    /// Frames to draw
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Keep the camera still, instead of circling the table
    #[arg(long)]
    still: bool,
}

pub fn screenshot(arguments: &Screenshot, json: bool) -> Result<()> {
    let Screenshot { picture, out, hand, force } = arguments;
    let (situation, mut shot) =
        (question::read(&picture.position, picture.dice.as_deref())?, picture.framing.shot());
    shot.hand = *hand;
    check_free(out, *force)?;
    files::save(out, &sheshbesh_shell::screenshot(&situation, &shot)?.to_png()?)?;
    report(json, &json!({ "size": shot.size }), || format!("Wrote {}", out.display()))
}

pub fn bench(Bench { picture, frames, still }: &Bench, json: bool) -> Result<()> {
    let situation = question::read(&picture.position, picture.dice.as_deref())?;
    for timing in sheshbesh_shell::benchmark(&situation, &picture.framing.shot(), *frames, !still)?
    {
        report(json, &timing, || {
            format!("{:7.1} frames a second with {}", timing.frames_per_second, timing.renderer)
        })?;
    }
    Ok(())
}
