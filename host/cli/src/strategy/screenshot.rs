//! `screenshot`: the 3D table without a game.

use anyhow::Result;

use super::Playable;
use super::study::Question;
use crate::table::Photograph;

#[derive(clap::Args)]
pub struct Arguments<G: Playable> {
    #[command(flatten)]
    question: Question<G>,
    #[command(flatten)]
    photograph: Photograph,
    /// The move that the hand makes [default: any]
    #[arg(long = "move", value_name = "MOVE", requires = "hand")]
    made: Option<String>,
    /// Seconds into that move [default: when it first carries something]
    #[arg(long, value_name = "SECONDS", requires = "hand")]
    at: Option<f32>,
}

impl<G: Playable> Arguments<G> {
    pub fn run(&self, json: bool) -> Result<()> {
        let game = self.question.game()?;
        let made = self.made.as_ref().map(|text| game.now().read_move(text)).transpose()?;
        self.photograph.take(json, |shot| {
            sheshbesh_shell::internal::strategy::screenshot(game.now(), made, self.at, shot)
        })
    }
}
