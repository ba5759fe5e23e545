//! A person's game, which is kept in a file after every move.

use std::path::Path;

use sheshbesh_engine::strategy::Colour;

use super::spec::PlayerSpec;
use super::{Game, GameFile, Record};
use crate::files::shelf::Shelf;
use crate::files::{Claim, FileError};

/// Starts the name of the side that the program plays, so that a saved game knows its opponent.
const PREFIX: &str = "sheshbesh, ";

/// A game, and where it is saved.
#[derive(Clone, Debug)]
pub struct Sitting<G: Game> {
    /// The game.
    pub record: Record<G>,
    /// It is written whole after every move.
    pub file: Claim,
}

impl<G: Game> Sitting<G> {
    /// Where this game's files go within the user's data folder.
    pub fn shelf(data: &Path) -> Shelf {
        Shelf(data.join(G::NAME))
    }

    /// Names the players: a person, and an opponent or with `None` a second person.
    pub fn seat(&mut self, person: Colour, name: &str, opponent: Option<&PlayerSpec>) {
        let other = opponent.map_or("Guest".into(), |spec| format!("{PREFIX}{spec}"));
        self.record.names[person.index()] = name.replace(PREFIX, "");
        self.record.names[person.other().index()] = other;
    }

    /// Goes on with the last game in a file. Only a file of this program's own is saved to again:
    /// any other is left as it is, and the game is kept on the shelf.
    pub fn open(path: &Path, shelf: &Shelf) -> Result<Self, FileError> {
        let read = GameFile::<G>::read(path)?;
        let file = Claim::for_game(path)?;
        let record = read.games().last().expect("there is at least one");
        let record = record.map_err(|fault| FileError::malformed(path, fault))?;
        let is_ours = G::write_game(&record) == read.text;
        Ok(Self { record, file: if is_ours { file } else { shelf.free_file(G::EXTENSION) } })
    }

    /// The side that the program plays, and the name of that opponent.
    pub fn opponent(&self) -> Option<(Colour, &str)> {
        Self::opponent_in(&self.record)
    }

    /// The same for any game that has been saved.
    pub fn opponent_in(record: &Record<G>) -> Option<(Colour, &str)> {
        let named = |colour: Colour| record.names[colour.index()].strip_prefix(PREFIX);
        Colour::BOTH.into_iter().find_map(|colour| Some((colour, named(colour)?)))
    }

    /// The one of `candidates` that a saved game names as its opponent.
    pub fn opponent_among(record: &Record<G>, candidates: &[PlayerSpec]) -> Option<PlayerSpec> {
        let (_, name) = Self::opponent_in(record)?;
        candidates.iter().find(|spec| spec.to_string() == name).cloned()
    }

    /// Whether the game is waiting for the program's move.
    pub fn is_opponents_turn(&self) -> bool {
        self.record.outcome().is_none()
            && self.opponent().is_some_and(|(colour, _)| colour == self.record.now().to_move())
    }

    /// The side of the person who is playing; between two people, the one to move.
    pub fn person(&self) -> Colour {
        self.opponent().map_or(self.record.now().to_move(), |(colour, _)| colour.other())
    }

    /// Takes back a person's last move and any reply, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let last_mover = self.record.history().last().map(|(board, _)| board.to_move());
        self.record.undo(last_mover.filter(|_| self.opponent().is_none()).unwrap_or(self.person()))
    }

    /// Writes the game to its file.
    pub fn save(&self) -> Result<(), FileError> {
        self.file.save(G::write_game(&self.record))
    }
}
