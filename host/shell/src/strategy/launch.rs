//! Opening the table.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sheshbesh_play::internal::strategy::{Controller, Opponent, PlayerSpec, Sitting};
use sheshbesh_play::strategy::{Game, Network};

use super::command::Question;
use super::dialogs::Dialog;
use super::equipment::OnTable;
use super::table::{MakeOpponent, Opponents, Table};
use crate::settings::Preferences;
use crate::window::{Prepared, Wake};

/// What to open the table with.
pub struct Launch<G: Game> {
    /// The folder for settings and saved games.
    pub folder: PathBuf,
    /// Whether the player has never had this table, and is to be asked for the terms.
    pub is_first: bool,
    /// The game to go on with.
    pub sitting: Sitting<G>,
    /// Its opponent, unless two people play.
    pub opponent: Option<Opponent<G>>,
    /// The opponents' network.
    pub network: Network<G>,
    /// Makes any other opponent.
    pub make_opponent: MakeOpponent<G>,
    /// Reads another network from a file.
    pub load: fn(&Path) -> Result<Network<G>>,
}

impl<G: OnTable> Launch<G> {
    /// Makes it ready for a window.
    pub fn prepare(self) -> Prepared {
        Prepared::new(|house| Ok(self.into_table(house.wake.clone())))
    }

    fn into_table(self, wake: Wake) -> Table<G> {
        let mut offered = PlayerSpec::offered(G::GAME);
        let present = self.opponent.as_ref().map(|opponent| opponent.spec.clone());
        offered.extend(present.filter(|spec| !offered.contains(spec)));
        let opponents =
            Opponents { offered, network: self.network, make: self.make_opponent, load: self.load };
        let shelf = Sitting::<G>::shelf(&self.folder);
        let controller = Controller::new(self.sitting, shelf, self.opponent);
        let (preferences, trouble) = Preferences::load(self.folder);
        let trouble = trouble.map(Dialog::Trouble);
        let welcome =
            self.is_first.then(|| Dialog::of(Question::NewGame, &controller, &preferences));
        Table::new(controller, opponents, preferences, trouble.or(welcome), wake)
    }
}
