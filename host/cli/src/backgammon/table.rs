//! `screenshot` and `bench-table`: the 3D table without a game.

use anyhow::Result;
use sheshbesh_play::backgammon::game::Situation;

use super::question;
use crate::output::report;
use crate::table::{Framing, Photograph};

#[derive(clap::Args)]
struct Subject {
    /// A Position ID, PositionID:MatchID, an XGID or "start"
    #[arg(default_value = "start")]
    position: String,
    /// A roll such as 31, if the position does not hold one. A hand needs one
    dice: Option<String>,
}

impl Subject {
    fn read(&self) -> Result<Situation> {
        question::read(&self.position, self.dice.as_deref())
    }
}

#[derive(clap::Args)]
pub struct Screenshot {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    photograph: Photograph,
}

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    framing: Framing,
    /// Frames to draw
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Keep the camera still, instead of circling the table
    #[arg(long)]
    still: bool,
}

pub fn screenshot(Screenshot { subject, photograph }: &Screenshot, json: bool) -> Result<()> {
    let situation = subject.read()?;
    photograph
        .take(json, |shot| sheshbesh_shell::internal::backgammon::screenshot(&situation, shot))
}

pub fn bench(Bench { subject, framing, frames, still }: &Bench, json: bool) -> Result<()> {
    let situation = subject.read()?;
    let shot = framing.shot();
    for timing in
        sheshbesh_shell::internal::backgammon::benchmark(&situation, &shot, *frames, !still)?
    {
        report(json, &timing, || {
            format!("{:7.1} frames a second with {}", timing.frames_per_second, timing.renderer)
        })?;
    }
    Ok(())
}
