//! `play`: setting up a game, new or saved, for the table or the terminal.

use std::cell::Cell;

use anyhow::{Result, bail, ensure};
use sheshbesh_play::internal::strategy::{Controller, Opponent, PlayerSpec, Sitting};
use sheshbesh_play::strategy::{Level, Network, Player, Record};

#[cfg(feature = "table")]
use sheshbesh_shell::internal::{Prepared, strategy::Launch};

use super::Playable;
use super::options::{Search, Weights};
use super::players::{Terms, player_help, read_player};
use super::terminal::Terminal;
use crate::connection::Connection;
use crate::options::{data_folder, flag};
use crate::sitting::{Place, seed_from_clock};
#[cfg(feature = "table")]
use crate::table;

/// A game, and its opponent unless two people play.
type Seating<G> = (Sitting<G>, Option<PlayerSpec>);

type MakeOpponent<G> = Box<dyn Fn(&PlayerSpec, &Network<G>) -> Result<Opponent<G>>>;

/// All that a game needs, wherever it is shown.
#[cfg_attr(not(feature = "table"), allow(dead_code, reason = "only the table changes opponents"))]
struct Parts<G: Playable> {
    sitting: Sitting<G>,
    opponent: Option<Opponent<G>>,
    network: Network<G>,
    make_opponent: MakeOpponent<G>,
}

#[derive(clap::Args)]
pub struct Arguments<G: Playable> {
    #[command(flatten)]
    place: Place,
    #[arg(long, visible_alias = "opponent", value_name = "PLAYER", help = format!("{} [default: {}; strong with a limit, and a level with --weights]", player_help::<G>(), PlayerSpec::usual(G::GAME)))]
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

impl<G: Playable> Arguments<G> {
    /// Whether this opponent would play with any `--weights`.
    fn suits(&self, opponent: &PlayerSpec) -> bool {
        self.weights.weights.is_none() || opponent.uses_network()
    }

    fn usual_opponent(&self) -> PlayerSpec {
        match PlayerSpec::usual(G::GAME) {
            _ if self.search.is_given() => PlayerSpec::Strong,
            usual if self.suits(&usual) => usual,
            _ => PlayerSpec::Level(Level::Club),
        }
    }

    fn names_a_game(&self) -> bool {
        self.place.names_a_game()
            || self.level.is_some()
            || self.connection.is_given()
            || self.second
            || self.search.is_given()
            || G::are_given(&self.rules)
            || self.position.is_some()
    }

    fn seating(&self, wanted: Option<PlayerSpec>) -> Result<Seating<G>> {
        let start = G::start(&self.rules)?;
        let shelf = Sitting::<G>::shelf(&data_folder()?);
        if let Some(file) = self.place.resumed(&shelf, G::EXTENSION)? {
            ensure!(!G::are_given(&self.rules), "a saved game has its own rules");
            return self.resume(Sitting::open(&file, &shelf)?, wanted);
        }
        let last = shelf.latest(G::EXTENSION).filter(|_| !self.names_a_game()).and_then(|file| {
            Sitting::open(&file, &shelf).inspect_err(|fault| note!("warning: {fault}")).ok()
        });
        if let Some(seating) = last.and_then(|last| self.as_it_was_left(last)) {
            return Ok(seating);
        }
        let record = match &self.position {
            Some(text) => start.read_position(text)?,
            None => Record::new(start),
        };
        let first = record.now().to_move();
        let person = if self.second { first.other() } else { first };
        let opponent = wanted.unwrap_or_else(|| self.usual_opponent());
        let mut sitting = Sitting { record, file: self.place.new_file(&shelf, G::EXTENSION)? };
        sitting.seat(person, self.place.name(), Some(&opponent));
        Ok((sitting, Some(opponent)))
    }

    /// The last game, if it can go on unasked and with these flags.
    fn as_it_was_left(&self, last: Sitting<G>) -> Option<Seating<G>> {
        if last.opponent().is_none() {
            return self.weights.weights.is_none().then_some((last, None));
        }
        let opponent = Sitting::opponent_among(&last.record, &PlayerSpec::offered(G::GAME))?;
        self.suits(&opponent).then_some((last, Some(opponent)))
    }

    fn resume(&self, mut saved: Sitting<G>, wanted: Option<PlayerSpec>) -> Result<Seating<G>> {
        let harmless = [PlayerSpec::offered(G::GAME), vec![PlayerSpec::Strong]].concat();
        let known = wanted.or_else(|| Sitting::opponent_among(&saved.record, &harmless));
        let opponent = match (known, saved.opponent()) {
            (Some(opponent), _) => opponent,
            (None, Some((_, name))) => bail!(
                "{} is a game against {name:?}: name its opponent again, with --opponent or a device's flag",
                saved.file.path().display(),
            ),
            (None, None) if self.place.text => self.usual_opponent(),
            (None, None) => return Ok((saved, None)),
        };
        let person = saved.person();
        let name = saved.record.names[person.index()].clone();
        saved.seat(person, &name, Some(&opponent));
        Ok((saved, Some(opponent)))
    }

    fn parts(&self) -> Result<Parts<G>> {
        ensure!(
            !self.connection.is_given() || self.level.is_none(),
            "a device is the opponent, in place of a --level"
        );
        let network = self.weights.load::<G>()?;
        let device = self.search.device::<G>(&self.connection)?;
        let named = self.level.as_deref().map(read_player::<G>).transpose()?;
        let wanted = device.as_ref().map(|_| PlayerSpec::Guest).or(named);
        let (sitting, spec) = self.seating(wanted)?;
        let checked = spec.clone().unwrap_or_else(|| self.usual_opponent());
        ensure!(self.suits(&checked), "{checked} has no use for --weights: choose a --level");
        self.search.check(&[checked]);

        let limit = self.search.limit(1000);
        let seed = Cell::new(self.seed.unwrap_or_else(seed_from_clock));
        let make_opponent = move |spec: &PlayerSpec, network: &Network<G>| {
            let seed = seed.replace(seed.get().wrapping_add(1));
            let terms = Terms { limit, seed, is_for_a_person: true, ..Terms::default() };
            let player: Box<dyn Player<G>> = match (spec, &device) {
                (PlayerSpec::Guest, Some(device)) => Box::new(device.clone()),
                _ => terms.factory(spec, network)?()?,
            };
            anyhow::Ok(Opponent { spec: spec.clone(), player })
        };
        let opponent = spec.map(|spec| make_opponent(&spec, &network)).transpose()?;
        Ok(Parts { sitting, opponent, network, make_opponent: Box::new(make_opponent) })
    }

    #[cfg(feature = "table")]
    pub fn prepare_table(&self) -> Result<Prepared> {
        let folder = data_folder()?;
        let is_first =
            !self.names_a_game() && Sitting::<G>::shelf(&folder).latest(G::EXTENSION).is_none();
        let Parts { sitting, opponent, network, make_opponent } = self.parts()?;
        let load = |file: &std::path::Path| Ok(sheshbesh_learn::internal::read_network(file)?);
        Ok(Launch { folder, is_first, sitting, opponent, network, make_opponent, load }.prepare())
    }

    pub fn run(self) -> Result<()> {
        #[cfg(feature = "table")]
        if !self.place.text {
            let advice = table::playing_in_text(&format!("sheshbesh {}", G::NAME));
            return table::open(self.prepare_table()?, self.place.renderer, &advice);
        }
        let Parts { sitting, opponent, .. } = self.parts()?;
        let shelf = Sitting::<G>::shelf(&data_folder()?);
        let named = self.level.as_deref().map(read_player::<G>).transpose()?;
        let weights = self.weights.weights.as_deref();
        let must_be_repeated = named.filter(|spec| !PlayerSpec::offered(G::GAME).contains(spec));
        let flags = flag("opponent", must_be_repeated)
            + &flag("weights", weights)
            + &self.search.flags()
            + &self.connection.flags();
        Terminal::new(Controller::new(sitting, shelf, opponent)).play(weights, &flags)
    }
}
