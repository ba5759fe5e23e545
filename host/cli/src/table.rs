//! The options of the 3D table and its pictures, in every game.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde_json::json;
use sheshbesh_engine::connect6::Connect6;
use sheshbesh_engine::draughts::Draughts;
use sheshbesh_engine::gomoku::Gomoku;
use sheshbesh_engine::pikkpakk::PikkPakk;
use sheshbesh_play::internal::workshop::PUPIL_NODES;
use sheshbesh_play::strategy::Game;
use sheshbesh_shell::internal::{
    Guest, NoDisplay, Picture, Prepared, Program, Quality, Renderer, Shot,
};

use crate::backgammon::play;
use crate::options::claim;
use crate::output::report;
use crate::strategy::Playable;
use crate::strategy::play::Arguments;
use crate::workshop::device_flag;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Drawing {
    Auto,
    Gl,
    Cpu,
    Core,
}

impl From<Drawing> for Renderer {
    fn from(drawing: Drawing) -> Self {
        match drawing {
            Drawing::Auto => Self::Auto,
            Drawing::Gl => Self::Gl,
            Drawing::Cpu => Self::Cpu,
            Drawing::Core => Self::Core,
        }
    }
}

pub fn playing_in_text(command: &str) -> String {
    format!("To play in this terminal: {command} play --text")
}

/// Opens the window. Where there is no display, the error ends with this advice.
pub fn open(table: Prepared, drawing: Drawing, advice: &str) -> Result<()> {
    let program = Program { table: another, workshop: crate::workshop::open };
    table.open(drawing.into(), program).map_err(|error| match error.is::<NoDisplay>() {
        true => anyhow!("{error}. {advice}"),
        false => error,
    })
}

/// A game as its command would open it: without any flags, or against a guest from the workshop.
fn another(game: &str, guest: Option<&Guest>) -> Result<Prepared> {
    match game {
        Draughts::NAME => without_dice::<Draughts>(guest),
        Gomoku::NAME => without_dice::<Gomoku>(guest),
        Connect6::NAME => without_dice::<Connect6>(guest),
        PikkPakk::NAME => without_dice::<PikkPakk>(guest),
        _ => match guest {
            None => play::prepare_table(with_flags([])?),
            Some(Guest::Pupil(file)) => play::prepare_table_against(with_flags([])?, file),
            Some(Guest::Device(device)) => play::prepare_table(with_flags(
                device_flag(device).into_iter().chain(["--ply=0".into()]),
            )?),
        },
    }
}

fn without_dice<G: Playable>(guest: Option<&Guest>) -> Result<Prepared> {
    let mut flags = match guest {
        None => Vec::new(),
        Some(Guest::Pupil(file)) => vec!["--opponent".into(), std::path::absolute(file)?.into()],
        Some(Guest::Device(device)) => device_flag(device),
    };
    flags.extend(guest.map(|_| format!("--nodes={PUPIL_NODES}").into()));
    with_flags::<Arguments<G>>(flags)?.prepare_table()
}

fn with_flags<A: clap::Args>(flags: impl IntoIterator<Item = OsString>) -> Result<A> {
    #[derive(clap::Parser)]
    struct Alone<A: clap::Args> {
        #[command(flatten)]
        arguments: A,
    }
    let words = [OsString::new()].into_iter().chain(flags);
    Ok(<Alone<A> as clap::Parser>::try_parse_from(words)?.arguments)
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
        let usual = Shot::default();
        Shot {
            renderer: self.renderer.into(),
            size: self.size,
            view: self.view.unwrap_or(usual.view),
            quality: if self.quick { Quality::Low } else { Quality::High },
            ..usual
        }
    }
}

#[derive(clap::Args)]
pub struct Photograph {
    #[command(flatten)]
    framing: Framing,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Show a hand making a move
    #[arg(long)]
    hand: bool,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Photograph {
    pub fn take(&self, json: bool, draw: impl FnOnce(&Shot) -> Result<Picture>) -> Result<()> {
        let out = claim(&self.out, self.force)?;
        let mut shot = self.framing.shot();
        shot.hand = self.hand;
        out.save(draw(&shot)?.to_png()?)?;
        report(json, &json!({ "size": shot.size }), || format!("Wrote {}", self.out.display()))
    }
}
