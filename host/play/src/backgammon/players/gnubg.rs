//! GNU Backgammon as an opponent, started here and asked over a loopback socket.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use sheshbesh_engine::backgammon::{Candidate, Dice};

use super::{Answer, Player};
use crate::PlayerError;
use crate::backgammon::game::{Rules, Situation};
use crate::backgammon::protocols::fibs;

const START_TRIES: u32 = 600;
const PATIENCE: Duration = Duration::from_secs(600);
const LONGEST_REPLY: u64 = 1024;

/// A running `gnubg` with one thread and otherwise its default settings. It ends with this value.
pub struct Gnubg {
    link: BufReader<TcpStream>,
    _process: Process,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself, and then there is nothing more to do.
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Gnubg {
    fn find() -> Option<PathBuf> {
        if let Some(named) = std::env::var_os("GNUBG") {
            return Some(named.into());
        }
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = std::env::split_paths(&path).chain([PathBuf::from("/usr/games")]);
        folders
            .flat_map(|folder| ["gnubg", "gnubg-cli.exe"].map(|name| folder.join(name)))
            .find(|file| file.is_file())
    }

    /// Starts it, to play by `rules` at this ply for both checkers and cube. It is looked for where the
    /// variable `GNUBG` says, or else on the path and in `/usr/games`.
    ///
    /// # Errors
    /// If it is not installed, or does not open its socket.
    pub fn start(ply: u8, rules: Rules) -> Result<Self, PlayerError> {
        let missing = "GNU Backgammon is not installed: install gnubg, or set GNUBG to its program";
        let program = Self::find().ok_or(PlayerError(missing.into()))?;
        Self::launch(&program, ply, rules)
            .map_err(|cause| PlayerError(format!("cannot start {}: {cause}", program.display())))
    }

    fn launch(program: &Path, ply: u8, rules: Rules) -> io::Result<Self> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let mut command = Command::new(program);
        command
            .args(["-t", "-q", "-r"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut process = Process(command.spawn()?);
        let cubeful = if rules.cube { "on" } else { "off" };
        let settings = format!(
            "set threads 1\nset beavers {}\n\
             set evaluation chequerplay evaluation plies {ply}\n\
             set evaluation chequerplay evaluation cubeful {cubeful}\n\
             set evaluation cubedecision evaluation plies {ply}\n\
             external {address}\n",
            u8::from(rules.beavers),
        );
        process
            .0
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?
            .write_all(settings.as_bytes())?;
        for _ in 0..START_TRIES {
            if let Some(status) = process.0.try_wait()? {
                return Err(io::Error::other(format!("it ended at once ({status})")));
            } else if let Ok(link) = TcpStream::connect(address) {
                link.set_nodelay(true)?;
                link.set_read_timeout(Some(PATIENCE))?;
                return Ok(Self { link: BufReader::new(link), _process: process });
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        Err(io::Error::other("it did not open its socket"))
    }

    fn ask(&mut self, situation: &Situation) -> Result<String, PlayerError> {
        let jacoby = if situation.rules().jacoby { "on" } else { "off" };
        let question = format!("{} jacobyrule {jacoby}\n", fibs::write(situation));
        let mut reply = String::new();
        let sent = self.link.get_mut().write_all(question.as_bytes());
        match sent.and_then(|()| self.link.by_ref().take(LONGEST_REPLY).read_line(&mut reply)) {
            Ok(0) => Err(PlayerError("gnubg has hung up".into())),
            Ok(_) => Ok(reply.trim_matches(|c: char| c.is_whitespace() || c == '\0').into()),
            Err(cause) => Err(PlayerError(format!("gnubg does not answer: {cause}"))),
        }
    }
}

fn unexpected(reply: &str) -> PlayerError {
    PlayerError(format!("gnubg gave the unexpected answer {reply:?}"))
}

impl Player for Gnubg {
    fn play(&mut self, situation: &Situation, dice: Dice) -> Result<Candidate, PlayerError> {
        let reply = self.ask(situation)?;
        situation.position().read_play(dice, &reply).map_err(|cause| {
            PlayerError(format!(
                "gnubg played {reply:?} with {dice} in {}: {cause}",
                situation.position()
            ))
        })
    }

    fn doubles(&mut self, situation: &Situation) -> Result<bool, PlayerError> {
        match self.ask(situation)?.as_str() {
            "double" => Ok(true),
            "roll" => Ok(false),
            other => Err(unexpected(other)),
        }
    }

    fn answer(&mut self, situation: &Situation) -> Result<Answer, PlayerError> {
        match self.ask(situation)?.as_str() {
            "take" => Ok(Answer::Take),
            "drop" => Ok(Answer::Pass),
            "beaver" => Ok(Answer::Beaver),
            other => Err(unexpected(other)),
        }
    }
}
