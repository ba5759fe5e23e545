//! `play`: setting up a game, new or saved, for the table or the terminal.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use sheshbesh_device::Thinker;
use sheshbesh_engine::strategy::Colour;
use sheshbesh_play::strategy::{Engine, Limit, Opponent, Record, Sitting};

use super::players::{Search, Terms, Weights, players};
use super::{Playable, terminal};
use crate::connection::Connection;
use crate::options::{check_free, data_folder};

const DEVICE: &str = "the device";

#[derive(clap::Args)]
pub struct Arguments<G: Playable> {
    /// Play in the terminal, instead of at the 3D table
    #[arg(long)]
    text: bool,
    /// What draws the table: auto prefers a graphics card, and gl takes any OpenGL 2.1
    #[cfg(feature = "table")]
    #[arg(long, default_value = "auto", conflicts_with = "text")]
    renderer: crate::backgammon::table::Drawing,
    #[arg(long, visible_alias = "opponent", value_name = "PLAYER", help = format!("{} [default: {}]", players::<G>(), usual::<G>()))]
    level: Option<String>,
    /// Let the opponent move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    rules: G::Rules,
    /// Start from this position
    #[arg(long)]
    position: Option<String>,
    /// Your name in the record [default: Player]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    weights: Weights,
    /// Fixes how the opponent varies its games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to save the game after every move [default: a new file in your data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game [default: the latest in your data folder]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["second", "position", "name", "save"])]
    resume: Option<Option<PathBuf>>,
    /// Replace the file of --save if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "For an opponent that is not a level")]
    search: Search,
    #[command(flatten, next_help_heading = "A device as the opponent")]
    connection: Connection,
}

fn usual<G: Playable>() -> String {
    let (mut names, usual) = G::opponents();
    names.swap_remove(usual)
}

/// Any other name in a file might be run as a program, or opened as a file.
fn has_a_known_opponent<G: Playable>(saved: &Sitting<G>) -> bool {
    saved.opponent().is_none_or(|(_, name)| G::opponents().0.iter().any(|known| known == name))
}

impl<G: Playable> Arguments<G> {
    /// Without terms or a file of its own, the table goes on with the last game.
    fn sitting(&self, wanted: Option<&str>) -> Result<Sitting<G>> {
        let (start, shelf) = (G::start(&self.rules)?, Sitting::<G>::shelf(&data_folder()?));
        ensure!(self.resume.is_none() || start == G::default(), "a saved game has its own rules");
        let names_a_game = wanted.is_some()
            || self.second
            || start != G::default()
            || self.position.is_some()
            || self.name.is_some()
            || self.save.is_some();
        let latest = || {
            shelf
                .latest(G::EXTENSION)
                .with_context(|| format!("there is no saved game in {}", shelf.0.display()))
        };
        let saved = match &self.resume {
            Some(file) => Some(Sitting::open(&file.clone().map_or_else(latest, Ok)?, &shelf)?),
            None if names_a_game || self.text => None,
            None => latest().ok().and_then(|file| Sitting::open(&file, &shelf).ok()).filter(
                |last: &Sitting<G>| last.record.outcome().is_none() && has_a_known_opponent(last),
            ),
        };
        if let Some(saved) = saved {
            let noted = saved.opponent().map(|(_, name)| name.to_owned());
            ensure!(
                wanted.is_some() || has_a_known_opponent(&saved),
                "{} is a game against {:?}: name its opponent again, with --opponent or a device's flag",
                saved.file.display(),
                noted.unwrap_or_default(),
            );
            let opponent = wanted.map(String::from).or(noted).or(self.text.then(usual::<G>));
            let (person, record) = (saved.person(), saved.record.clone());
            let name = record.names[person.index()].clone();
            return Ok(opponent.map_or(saved.clone(), |opponent| {
                Sitting::new(record, (person, &name), Some(&opponent), saved.file)
            }));
        }
        let record = self
            .position
            .as_ref()
            .map_or(Ok(Record::new(start.clone())), |text| start.read_position(text))?;
        let file = self.save.clone().unwrap_or_else(|| shelf.free_file(G::EXTENSION));
        check_free(&file, self.force)?;
        let person: Colour =
            if self.second { record.now().to_move().other() } else { record.now().to_move() };
        Ok(Sitting::new(
            record,
            (person, self.name.as_deref().unwrap_or("Player")),
            Some(wanted.unwrap_or(&usual::<G>())),
            file,
        ))
    }

    pub fn run(self) -> Result<()> {
        let seed = self.seed.unwrap_or_else(|| {
            SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64)
        });
        let (terms, network) = (
            Terms {
                limit: self.search.limit(1000),
                seed,
                options: Vec::new(),
                is_for_a_person: true,
            },
            self.weights.load::<G>()?,
        );
        ensure!(
            !self.connection.is_given() || self.level.is_none(),
            "a device is the opponent, in place of a --level"
        );
        let device = self.connection.is_given().then(|| self.connection.open(None)).transpose()?;
        let device = device.map(|device| Thinker::new(device, terms.limit));
        let by_search = self.search.is_given().then_some("strong");
        let sitting =
            self.sitting(device.as_ref().map(|_| DEVICE).or(self.level.as_deref()).or(by_search))?;
        let adviser =
            Engine::new(network.clone(), Limit::time(std::time::Duration::from_millis(500)));
        let games = std::cell::Cell::new(0);
        let seat = move |name: &str| -> Result<Box<dyn Opponent<G>>> {
            let terms =
                Terms { seed: seed.wrapping_add(games.replace(games.get() + 1)), ..terms.clone() };
            match device.clone().filter(|_| name == DEVICE) {
                Some(device) => Ok(Box::new(device)),
                None => Ok(terms.maker(name, &network)?()?),
            }
        };
        #[cfg(feature = "table")]
        if !self.text {
            let mut launch =
                sheshbesh_shell::Seating::new(data_folder()?, sitting, adviser, Box::new(seat));
            (launch.renderer, launch.opponents) = (self.renderer.into(), G::opponents().0);
            return launch.open().map_err(|error| match error.is::<sheshbesh_shell::NoDisplay>() {
                true => anyhow::anyhow!(
                    "{error}. To play in this terminal: sheshbesh {} play --text",
                    G::NAME
                ),
                false => error,
            });
        }
        let opponent = seat(sitting.opponent().map_or(&usual::<G>(), |(_, name)| name))?;
        terminal::play(sitting, opponent, adviser)
    }
}

#[cfg(feature = "table")]
#[derive(clap::Args)]
pub struct Screenshot<G: Playable> {
    #[command(flatten)]
    question: super::study::Question<G>,
    #[command(flatten)]
    framing: crate::backgammon::table::Framing,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Show a hand making this move
    #[arg(long, value_name = "MOVE")]
    hand: Option<String>,
    /// Seconds into that move [default: when it first carries something]
    #[arg(long, value_name = "SECONDS", requires = "hand")]
    at: Option<f32>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

#[cfg(feature = "table")]
impl<G: Playable> Screenshot<G> {
    pub fn run(&self, json: bool) -> Result<()> {
        let (game, shot) = (self.question.game()?, self.framing.shot());
        let hand = self.hand.as_ref().map(|text| game.now().read_move(text)).transpose()?;
        check_free(&self.out, self.force)?;
        let picture = sheshbesh_shell::picture_of(&game, hand.map(|made| (made, self.at)), &shot)?;
        sheshbesh_play::files::save(&self.out, &picture.to_png()?)?;
        crate::output::report(json, &serde_json::json!({ "size": shot.size }), || {
            format!("Wrote {}", self.out.display())
        })
    }
}
