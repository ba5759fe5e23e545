//! Opening the table.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sheshbesh_play::internal::strategy::{Controller, Opponent, PlayerSpec, Sitting};
use sheshbesh_play::strategy::{Game, Network};

use super::dialogs::Dialog;
use super::equipment::OnTable;
use super::table::{MakeOpponent, Opponents, Table};
use crate::render::Renderer;
use crate::settings::{Preferences, Settings};
use crate::window::{self, Wake};

/// What to open the table with.
pub struct Launch<G: Game> {
    /// The folder for settings and saved games.
    pub folder: PathBuf,
    /// Which renderer to try.
    pub renderer: Renderer,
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
    /// Opens the table, and returns when it is closed.
    ///
    /// # Errors
    /// If there is no display.
    pub fn open(self) -> Result<()> {
        window::run(self.renderer, |wake| Ok(self.into_table(wake)))
    }

    fn into_table(self, wake: Wake) -> Table<G> {
        let mut offered = PlayerSpec::offered(G::GAME);
        let present = self.opponent.as_ref().map(|opponent| opponent.spec.clone());
        offered.extend(present.filter(|spec| !offered.contains(spec)));
        let opponents =
            Opponents { offered, network: self.network, make: self.make_opponent, load: self.load };
        let shelf = Sitting::<G>::shelf(&self.folder);
        let controller = Controller::new(self.sitting, shelf, self.opponent);
        let settings = Settings::load(&self.folder);
        let trouble = settings.as_ref().err().map(|fault| Dialog::Trouble(format!("{fault:#}.")));
        let preferences = Preferences::new(settings.unwrap_or_default(), self.folder);
        Table::new(controller, opponents, preferences, trouble, wake)
    }
}
