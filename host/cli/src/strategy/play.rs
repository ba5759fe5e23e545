//! `play`: setting up a game, new or saved, for the table or the terminal.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Result, ensure};
use sheshbesh_play::strategy::{Engine, Level, Limit, Network, Player, Record, Sitting};

use super::players::{STRONG, Search, Terms, Weights, players, uses_network};
use super::{Playable, terminal};
use crate::connection::Connection;
use crate::options::{data_folder, flag};
use crate::sitting::{Place, mood};

const DEVICE: &str = "the device";

#[derive(clap::Args)]
pub struct Arguments<G: Playable> {
    #[command(flatten)]
    place: Place,
    #[arg(long, visible_alias = "opponent", value_name = "PLAYER", help = format!("{} [default: {}; {STRONG} with a limit, and a level with --weights]", players::<G>(), usual::<G>()))]
    level: Option<String>,
    /// Let the opponent move first
    #[arg(long, conflicts_with = "resume")]
    second: bool,
    #[command(flatten)]
    rules: G::Rules,
    /// Start from this position
    #[arg(long, conflicts_with = "resume")]
    position: Option<String>,
    #[command(flatten)]
    weights: Weights,
    /// Fixes how the opponent varies its games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(
        flatten,
        next_help_heading = "A limit for strong, a file of weights, a device or another engine"
    )]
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
    /// Whether this opponent would play with any `--weights`.
    fn suits(&self, opponent: &str) -> bool {
        self.weights.weights.is_none() || uses_network::<G>(opponent)
    }

    fn usual(&self) -> String {
        if self.search.is_given() {
            return STRONG.into();
        }
        Some(usual::<G>()).filter(|name| self.suits(name)).unwrap_or(Level::Club.to_string())
    }

    fn sitting(&self, wanted: Option<&str>) -> Result<Sitting<G>> {
        let (start, shelf) = (G::start(&self.rules)?, Sitting::<G>::shelf(&data_folder()?));
        if let Some(file) = self.place.resumed(&shelf, G::EXTENSION)? {
            ensure!(!G::are_given(&self.rules), "a saved game has its own rules");
            return self.resume(Sitting::open(&file, &shelf)?, wanted);
        }
        let names_a_game = self.place.names_a_game()
            || wanted.is_some()
            || self.second
            || self.search.is_given()
            || G::are_given(&self.rules)
            || self.position.is_some();
        let last = shelf.latest(G::EXTENSION).filter(|_| !names_a_game).and_then(|file| {
            Sitting::open(&file, &shelf).inspect_err(|fault| note!("warning: {fault}")).ok()
        });
        let is_suited =
            |last: &Sitting<G>| self.suits(last.opponent().map_or("", |(_, name)| name));
        if let Some(last) = last.filter(has_a_known_opponent).filter(is_suited) {
            return Ok(last);
        }
        let record = match &self.position {
            Some(text) => start.read_position(text)?,
            None => Record::new(start),
        };
        let (first, file) = (record.now().to_move(), self.place.new_file(&shelf, G::EXTENSION)?);
        let person = (if self.second { first.other() } else { first }, self.place.name());
        Ok(Sitting::new(record, person, Some(wanted.unwrap_or(&self.usual())), file))
    }

    fn resume(&self, saved: Sitting<G>, wanted: Option<&str>) -> Result<Sitting<G>> {
        let noted = saved.opponent().map(|(_, name)| name.to_owned());
        let wanted = wanted.or(Some(STRONG).filter(|&name| noted.as_deref() == Some(name)));
        ensure!(
            wanted.is_some() || has_a_known_opponent(&saved),
            "{} is a game against {:?}: name its opponent again, with --opponent or a device's flag",
            saved.file.path().display(),
            noted.unwrap_or_default(),
        );
        let opponent = wanted.map(String::from).or(noted).or(self.place.text.then(|| self.usual()));
        let Some(opponent) = opponent else { return Ok(saved) };
        let (person, name) = (saved.person(), saved.record.names[saved.person().index()].clone());
        Ok(Sitting::new(saved.record, (person, &name), Some(&opponent), saved.file))
    }

    pub fn run(self) -> Result<()> {
        ensure!(
            !self.connection.is_given() || self.level.is_none(),
            "a device is the opponent, in place of a --level"
        );
        let (network, device) =
            (self.weights.load::<G>()?, self.search.device::<G>(&self.connection)?);
        let wanted = device.as_ref().map(|_| DEVICE).or(self.level.as_deref());
        let sitting = self.sitting(wanted)?;
        let name = sitting.opponent().map_or(self.usual(), |(_, name)| name.into());
        ensure!(self.suits(&name), "{name} has no use for --weights: choose a --level");
        if device.is_none() {
            self.search.check::<G>(&[&name]);
        }
        let adviser = Engine::new(Network::shipped(), Limit::time(Duration::from_millis(500)));
        let (limit, seed) = (self.search.limit(1000), Cell::new(self.seed.unwrap_or_else(mood)));
        let hire = move |name: &str, network: &Network<G>| -> Result<Box<dyn Player<G>>> {
            let seed = seed.replace(seed.get().wrapping_add(1));
            let terms = Terms { limit, seed, options: Vec::new(), is_for_a_person: true };
            match device.clone().filter(|_| name == DEVICE) {
                Some(device) => Ok(Box::new(device)),
                None => Ok(terms.maker(name, network)?()?),
            }
        };
        #[cfg(feature = "table")]
        if !self.place.text {
            let (folder, renderer) = (data_folder()?, self.place.renderer.into());
            let (hire, opponents) = (Box::new(hire), G::opponents().0);
            let launch = sheshbesh_shell::strategy::Launch {
                folder,
                renderer,
                sitting,
                adviser,
                hire,
                network,
                load: super::players::read_network,
                opponents,
            };
            return crate::table::or_in_text(launch.open(), &format!("sheshbesh {}", G::NAME));
        }
        let opponent = hire(&name, &network)?;
        let weights = self.weights.weights.as_deref();
        let is_unnoted = |_: &&String| !has_a_known_opponent(&sitting);
        let flags = flag("opponent", self.level.as_ref().filter(is_unnoted))
            + &flag("weights", weights)
            + &self.search.flags()
            + &self.connection.flags();
        terminal::play(sitting, opponent, adviser, weights, &flags)
    }
}
