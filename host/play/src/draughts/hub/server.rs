//! Our engine behind version 2 of the protocol.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::time::Instant;

use sheshbesh_engine::draughts::{Draughts, Move, Position};
use sheshbesh_engine::strategy::{Board, PROVED, Thought, WIN};

use super::super::notation::read_hub;
use super::level::Level;
use super::{Line, read_position};
use crate::lines::Lines;
use crate::strategy::{Engine, Limit, Network};

const USUAL_MEGABYTES: usize = 16;
const MOST_MEGABYTES: usize = 4096;

struct Server<W> {
    engine: Engine<Draughts>,
    /// Nothing after a position that could not be read.
    board: Option<Draughts>,
    level: Level,
    /// Whether the next `level` line adds to the last, which it does until a position or a search.
    is_level_open: bool,
    link: Link<W>,
}

struct Link<W> {
    input: Receiver<String>,
    /// Lines that came during a search, and are not about it.
    waiting: RefCell<VecDeque<String>>,
    /// Whether one of those is `quit`.
    is_quitting: Cell<bool>,
    output: RefCell<W>,
}

impl<W: Write> Link<W> {
    fn say(&self, line: &str) -> io::Result<()> {
        let mut output = self.output.borrow_mut();
        writeln!(output, "{line}").and_then(|()| output.flush())
    }

    fn complain(&self, message: &str) -> io::Result<()> {
        self.say(&format!("error message=\"{message}\""))
    }
}

/// Answers until `quit` or the end of the input.
pub fn serve(
    network: Network<Draughts>,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let (sender, receiver) = sync_channel(64);
    std::thread::spawn(move || Lines(input).readable().try_for_each(|line| sender.send(line)));
    let link = Link {
        input: receiver,
        waiting: RefCell::default(),
        is_quitting: Cell::new(false),
        output: RefCell::new(output),
    };
    let mut engine = Engine::new(network, Limit::default());
    engine.set_memory(USUAL_MEGABYTES << 20);
    let mut server = Server {
        engine,
        board: Some(Draughts::default()),
        level: Level::USUAL,
        is_level_open: false,
        link,
    };
    while let Some(text) =
        server.link.waiting.get_mut().pop_front().or_else(|| server.link.input.recv().ok())
    {
        match Line::read(&text) {
            Line { command: "quit", .. } => break,
            line => server.obey(&line)?,
        }
    }
    Ok(())
}

impl<W: Write> Server<W> {
    fn obey(&mut self, line: &Line) -> io::Result<()> {
        match (line.command, line.get("name"), line.get("value")) {
            ("hub", ..) => self.link.say(&format!(
                "id name=sheshbesh version={}\nparam name=variant value=normal type=enum values=\"normal\"\n\
                 param name=hash value={USUAL_MEGABYTES} type=int min=1 max={MOST_MEGABYTES}\nwait",
                env!("CARGO_PKG_VERSION"),
            ))?,
            ("init", ..) => self.link.say("ready")?,
            ("ping", ..) => self.link.say("pong")?,
            ("new-game", ..) => self.engine.forget(),
            ("set-param", Some("hash"), Some(size)) => match size.parse::<usize>() {
                Ok(size @ 1..=MOST_MEGABYTES) => self.engine.set_memory(size.saturating_mul(1 << 20).min(usize::MAX / 4)),
                _ => self.link.complain(&format!("hash is in megabytes, from 1 to {MOST_MEGABYTES}"))?,
            },
            ("set-param", Some("variant"), variant) if variant != Some("normal") => {
                self.link.complain("the only variant is normal")?;
            }
            ("pos", ..) => {
                self.is_level_open = false;
                self.board = read_board(line);
                if self.board.is_none() {
                    self.link.complain("the position is impossible, or a move is illegal")?;
                }
            }
            ("level", ..) if std::mem::replace(&mut self.is_level_open, true) => self.level.add(line),
            ("level", ..) => self.level = Level::of(line),
            ("go", ..) => self.go(line)?,
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, line: &Line) -> io::Result<()> {
        self.is_level_open = false;
        let Self { engine, link, board, level, .. } = self;
        let started = Instant::now();
        let Some(board) = board else { return link.say("done") };
        let limit = level.limit();
        let pondering = Cell::new(line.get("ponder").is_some());
        let clock = Cell::new(started);
        let man = worth_of_a_man(engine.network());
        let stop = || {
            while !link.is_quitting.get() {
                let text = match link.input.try_recv() {
                    Ok(text) => text,
                    Err(TryRecvError::Disconnected) => break,
                    Err(TryRecvError::Empty) => {
                        let is_late = |time| clock.get().elapsed() >= time;
                        return !pondering.get() && limit.time.is_some_and(is_late);
                    }
                };
                match Line::read(&text).command {
                    "stop" => break,
                    "ping" => _ = link.say("pong"),
                    "ponder-hit" => {
                        pondering.set(false);
                        clock.set(Instant::now());
                    }
                    command => {
                        link.is_quitting.set(command == "quit");
                        link.waiting.borrow_mut().push_back(text.clone());
                    }
                }
            }
            true
        };
        let report = |&Thought { best, score, depth, nodes, .. }: &Thought<Move>| {
            let men = match score.abs() {
                PROVED.. => f64::from(score.signum() * (10_000 - WIN + score.abs())) / 100.0,
                _ => f64::from(score) / man,
            };
            let seconds = started.elapsed().as_secs_f64();
            let rate = nodes as f64 / seconds.max(1e-6) / 1e6;
            _ = link.say(&format!("info depth={depth} score={men:.2} nodes={nodes} time={seconds:.3} nps={rate:.2} pv=\"{best}\""));
        };
        engine.limit = Limit { time: None, ..limit };
        let Some(thought) = engine.search(board, line.get("analyze").is_some(), &stop, &report)
        else {
            return link.say("done");
        };
        let mut next = board.clone();
        next.play(thought.best);
        engine.limit = Limit::nodes(300);
        let reply = engine
            .search(&next, false, &|| false, &|_| ())
            .map(|reply| format!(" ponder={}", reply.best));
        link.say(&format!("done move={}{}", thought.best, reply.unwrap_or_default()))
    }
}

fn read_board(line: &Line) -> Option<Draughts> {
    let start = line.get("pos").map_or(line.get("start").map(|_| Position::START), read_position);
    let mut board = Draughts::from(start?);
    for text in line.get("moves").unwrap_or_default().split_whitespace() {
        board.play(read_hub(board.position(), text)?);
    }
    Some(board)
}

/// Scores go out in men, which is what the network loses, on average, with any of its first ones.
fn worth_of_a_man(network: &Network<Draughts>) -> f64 {
    let start = Position::START;
    let mut valuer = network.valuer();
    let mut value_without = |missing| {
        let position =
            Position::new(start.to_move(), start.pieces().filter(|&piece| Some(piece) != missing));
        valuer.value_of(&Draughts::from(position.unwrap_or(start)))
    };
    let whole = value_without(None);
    let changes = start.pieces().map(|piece| (value_without(Some(piece)) - whole).abs());
    (f64::from(changes.sum::<i32>()) / 40.0).max(1.0)
}
