//! Everything that reads what others have written, as functions of any bytes. None may panic, and
//! whatever one accepts is used and written again. Each says whether it has accepted its input.

#[path = "xg_file.rs"]
mod xg_file;

use std::convert::Infallible;
use std::io::{self, Cursor};

use sheshbesh_engine::backgammon::{Dice, Evaluator, Position, Stakes};
use sheshbesh_engine::connect6::{Connect6, Method};
use sheshbesh_engine::draughts::Draughts;
use sheshbesh_engine::gomoku::{Gomoku, Rule};
use sheshbesh_engine::internal::format;
use sheshbesh_engine::net::Kernel;
use sheshbesh_engine::pikkpakk::PikkPakk;
use sheshbesh_firmware::nor::StrictNor;
use sheshbesh_firmware::protocol::{
    Frame, JudgedMove, Kind, LONGEST_FRAME, MATCH_BYTES, Unit, Verdict,
};
use sheshbesh_learn::{self as learn, Training};
use sheshbesh_play::backgammon::players::EnginePlayer;
use sheshbesh_play::backgammon::{Analyst, Brain, Depth, IntegerBrain, formats, game, protocols};
use sheshbesh_play::connect6::{Evaluation, Original};
use sheshbesh_play::files::decode;
use sheshbesh_play::strategy::{Engine, Game, Limit, Network, Player, Record};
use sheshbesh_play::{connect6, draughts, gomoku};

pub type Reader = fn(&[u8]) -> bool;

/// Each has a folder of this name in `seeds`.
pub const ALL: [(&str, Reader); 15] = [
    ("weights", weights),
    ("checkpoints", checkpoints),
    ("recipes", |bytes| recipes(&decode(bytes))),
    ("ids", |bytes| position(&decode(bytes))),
    ("matches", backgammon_match),
    ("xg", |bytes| backgammon_match(&xg_around(bytes))),
    ("positions", |bytes| positions(&decode(bytes))),
    ("pdn", games::<Draughts>),
    ("sgf", |bytes| games::<Gomoku>(bytes) | games::<Connect6>(bytes)),
    ("pikk", games::<PikkPakk>),
    ("rules", |bytes| rules(&decode(bytes))),
    ("serial", serial),
    ("ubgi", ubgi),
    ("hub", |bytes| hub(&decode(bytes))),
    ("gomocup", |bytes| stones_protocols(&decode(bytes))),
];

fn plays<G: Game>(player: &mut impl Player<G>, game: &Record<G>) -> bool {
    if game.outcome().is_none() {
        game.clone().push(player.choose(game).unwrap().chosen).unwrap();
    }
    true
}

fn is_playable<G: Game>(game: &Record<G>) -> bool {
    game.now().diagram(game.now().to_move(), game.moves().last().copied());
    assert_eq!(G::unpack(&game.now().pack()).as_ref(), Some(game.now()));
    plays(&mut Engine::new(Network::shipped(), Limit::nodes(20)), game)
}

fn is_brain(brain: &dyn Brain) -> bool {
    let mut networks = brain.networks();
    for network in networks.pruner.iter_mut().chain([&mut networks.main]) {
        network.best_play(&Position::START, Dice::ALL[1]);
    }
    true
}

/// The length and the checksum are put right first, or nothing would get past them.
fn weights(bytes: &[u8]) -> bool {
    fn is_network<G: Game>(file: &[u8]) -> bool {
        let start = Record::new(G::default());
        Network::new(file).is_ok_and(|own| plays(&mut Engine::new(own, Limit::nodes(9)), &start))
    }
    let mut file = bytes.to_vec();
    if file.len() >= format::BLOCK {
        file[8..12].copy_from_slice(&(bytes.len() as u32).to_le_bytes());
        let checksum = format::checksum(&file);
        file[12..16].copy_from_slice(&checksum.to_le_bytes());
    }
    let brain =
        |kernel| IntegerBrain::new(&file).is_ok_and(|own| is_brain(&own.with_kernel(kernel)));
    let draughts = Record::new(Draughts::default());
    let opening = Connect6::default().read_position("j10");
    Kernel::available().all(brain)
        | is_network::<Draughts>(&file)
        | is_network::<Gomoku>(&file)
        | is_network::<Connect6>(&file)
        | is_network::<PikkPakk>(&file)
        | draughts::RoundedChampion::new(&file).is_ok_and(|mut own| plays(&mut own, &draughts))
        | Evaluation::by_network(&file).is_ok_and(|own| judges(own, &opening.unwrap()))
}

fn judges(evaluation: Evaluation, game: &Record<Connect6>) -> bool {
    plays(&mut Original::new(evaluation, Method::Adaptive, Limit::nodes(30)), game)
}

fn checkpoints(bytes: &[u8]) -> bool {
    let rounds = |brain| IntegerBrain::new(&learn::backgammon::quantize(&brain)).is_ok();
    let float = learn::strategy::FloatNetwork::<Draughts>::from_checkpoint(bytes);
    learn::backgammon::FloatBrain::from_checkpoint(bytes)
        .is_ok_and(|own| is_brain(&own) && rounds(own))
        | learn::backgammon::Run::resume(bytes).is_ok_and(|run| run.done() >= 0.0)
        | float.is_ok_and(|own| weights(&own.quantize()))
        | learn::strategy::Run::<Draughts>::resume(bytes).is_ok_and(|run| run.done() >= 0.0)
        | learn::connect6::TdNetwork::from_checkpoint(bytes)
            .is_ok_and(|own| weights(&own.quantize()))
        | learn::draughts::Agent::from_bytes(bytes).is_ok_and(|own| weights(&own.quantize()))
        | learn::draughts::Evolution::resume(bytes).is_ok_and(|run| !run.chart().is_empty())
        | learn::gomoku::Evolution::resume(bytes).is_ok_and(|run| !run.chart().is_empty())
}

fn recipes(text: &str) -> bool {
    learn::backgammon::Recipe::parse(text).and_then(|recipe| recipe.with_games(7)).is_ok()
        | learn::strategy::Recipe::parse(text).and_then(|recipe| recipe.with_games(7)).is_ok()
        | learn::backgammon::shards::JobRecipe::parse(text).is_ok()
}

/// An ID, and on the next lines a roll and its play.
fn position(text: &str) -> bool {
    let mut lines = text.lines().chain(std::iter::repeat(""));
    let Ok(now) = formats::read_position(lines.next().unwrap()) else { return false };
    let read_again =
        [formats::gnubg_id(&now), formats::xgid(&now)].map(|id| formats::read_position(&id));
    assert!(read_again.iter().flatten().all(|again| again.position() == now.position()));
    assert!(read_again[1].is_ok());
    if let Ok(dice) = lines.next().unwrap().parse()
        && let Ok(made) = now.position().read_play(dice, lines.next().unwrap())
    {
        let again = now.position().read_play(dice, &made.play().to_string());
        assert_eq!(again.unwrap().result(), made.result());
    }
    let brain = IntegerBrain::shipped("classic").unwrap();
    let mut player = EnginePlayer::new(Analyst::alone(&brain, Depth::ply(0)));
    sheshbesh_play::backgammon::players::decide(&mut player, &now).is_ok()
}

/// `.mat`, `.xg`, GNU Backgammon's SGF, or a saved game.
fn backgammon_match(bytes: &[u8]) -> bool {
    let Ok(read) = formats::MatchFile::from_bytes(bytes) else { return false };
    read.position();
    let is_sound = read.skipped.is_empty();
    if let Ok(written) = formats::write_mat(&read.record) {
        let again = formats::MatchFile::from_bytes(written.as_bytes()).unwrap().record;
        assert!(!is_sound || again.now().score() == read.record.now().score(), "{written}");
    }
    is_sound
}

/// Damage would not get past an archive's checksum, so the archive is made here. Each 112 bytes
/// start one record, and their first three go to the far fields that are read.
fn xg_around(bytes: &[u8]) -> Vec<u8> {
    let record = |start: &[u8; 112]| {
        let mut record = [0; xg_file::RECORD];
        record[..112].copy_from_slice(start);
        for (far, &byte) in [552, 612, 2308].into_iter().zip(start) {
            xg_file::put(&mut record, far, &[byte.into()]);
        }
        record
    };
    let records: Vec<u8> = bytes.as_chunks().0.iter().flat_map(record).collect();
    xg_file::wrap(&records, records.len())
}

/// A FEN or a list of moves, and on the next line a move.
fn positions(text: &str) -> bool {
    fn read<G: Game>(start: G, text: &str) -> bool {
        let (position, turn) = text.split_once('\n').unwrap_or((text, ""));
        let Ok(mut game) = start.read_position(position) else { return false };
        assert_eq!(start.read_position(&G::write_position(&game)).unwrap().now(), game.now());
        _ = game.push_turn(turn);
        is_playable(&game)
    }
    read(Draughts::default(), text)
        | read(Gomoku::new(9, Rule::Renju).unwrap(), text)
        | read(Connect6::default(), text)
        | read(PikkPakk::default(), text)
}

fn games<G: Game>(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let Some(game) = G::read_games(&text).flatten().last() else { return false };
    let again = G::read_games(&G::write_game(&game)).next().unwrap().unwrap();
    assert_eq!((again.now(), again.outcome()), (game.now(), game.outcome()));
    is_playable(&game)
}

/// Gomoku's evolved rules, or Connect6's values.
fn rules(text: &str) -> bool {
    let strategy = text.parse::<learn::gomoku::Strategy>().is_ok_and(|mut strategy| {
        assert_eq!(strategy.to_string().parse().as_ref(), Ok(&strategy));
        plays(&mut strategy, &Gomoku::default().read_position("h8 i9 h9").unwrap())
    });
    let game = Connect6::default().read_position("j10 a1 b1 j11 j12").unwrap();
    strategy
        | connect6::read_values(text).is_ok_and(|own| judges(Evaluation::by_values(own), &game))
}

/// A line that has said all that it has to say, and keeps the answers.
struct Line(Cursor<Vec<u8>>, Vec<u8>);

impl embedded_io::ErrorType for Line {
    type Error = Infallible;
}

impl embedded_io::Read for Line {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Infallible> {
        Ok(io::Read::read(&mut self.0, bytes).unwrap())
    }
}

impl embedded_io::Write for Line {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.1.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

struct Bench;

impl sheshbesh_firmware::Board for Bench {
    const NAME: &str = "bench";
    const UNIT: Unit = Unit::Cycles;

    fn clock(&mut self) -> u64 {
        0
    }
}

/// The first byte chooses a game's weights. Then come requests, each a kind, a length and a payload,
/// which are framed properly; a kind that no request has sends its payload as noise.
fn serial(bytes: &[u8]) -> bool {
    use Kind::*;
    let Some((&game, mut rest)) = bytes.split_first() else { return false };
    let classic = IntegerBrain::shipped("classic").unwrap();
    let files =
        [classic.bytes(), Draughts::WEIGHTS, Gomoku::WEIGHTS, Connect6::WEIGHTS, PikkPakk::WEIGHTS];
    let file = files[usize::from(game) % files.len()];
    let mut flash = vec![u32::MAX; 1 << 15];
    let seal = sheshbesh_firmware::internal::slots::Seal::new(1, file.len() as u32);
    let slot = [bytemuck::bytes_of(&seal), file].concat();
    bytemuck::cast_slice_mut(&mut flash)[..slot.len()].copy_from_slice(&slot);
    let mut sent = Vec::new();
    while let [code, length, after @ ..] = rest {
        let mut payload = after[..after.len().min((*length).into())].to_vec();
        rest = &after[payload.len()..];
        let kinds = [
            Info, Begin, Write, Commit, Play, Cube, Evaluate, Benchmark, Move, Start, Act, Look,
            LegalPlays, Targets, ReadId, WriteId, Decide, Review, Accepts,
        ];
        let Some(kind) = kinds.into_iter().find(|&kind| kind as u8 == *code) else {
            sent.extend(payload);
            continue;
        };
        // Any question may be asked, but not for hours of thought.
        match (kind, &mut payload[..]) {
            (Move, [_, _, _, _, _, nodes @ ..]) => {
                nodes.iter_mut().take(3).for_each(|high| *high = 0)
            }
            (Play | Cube | Evaluate | Benchmark, question) if question.len() >= 68 => {
                question[64..68].copy_from_slice(&30u32.to_le_bytes());
                if question.len() == 68 + size_of::<sheshbesh_firmware::protocol::Effort>() {
                    question[76..80].copy_from_slice(&30u32.to_le_bytes());
                }
                question
                    .iter_mut()
                    .skip(72)
                    .zip([1, 0, 1, 0])
                    .for_each(|(count, most)| *count &= most);
            }
            _ => {}
        }
        // A match gets a sound checksum, so that what lies behind it is reached.
        if kind as u8 >= Act as u8
            && kind != ReadId
            && let Some((game, rest)) = payload.split_first_chunk_mut::<MATCH_BYTES>()
        {
            let (body, checksum) = game.split_at_mut(MATCH_BYTES - 4);
            checksum.copy_from_slice(&format::CRC.checksum(body).to_le_bytes());
            if let (Decide | Review | Accepts, Some(work)) = (kind, rest.get_mut(8..12)) {
                work.copy_from_slice(&30u32.to_le_bytes());
            }
        }
        let mut frame = [0; LONGEST_FRAME];
        let length =
            Frame { kind, sequence: sent.len() as u16, payload: &payload }.encode(&mut frame);
        sent.extend(&frame[..length]);
    }
    let mut line = Line(Cursor::new(sent), Vec::new());
    sheshbesh_firmware::serve(&mut line, StrictNor::new(&mut flash[..], None), Bench);
    replies(bytes);
    // A frame starts with a zero, a byte of its encoding and its kind.
    line.1.windows(3).any(|start| start[0] == 0 && start[2] == Done as u8)
}

/// The same bytes, as answers that a device might give.
fn replies(bytes: &[u8]) {
    if let Some(judged) = bytes.get(..size_of::<JudgedMove>()) {
        bytemuck::pod_read_unaligned::<JudgedMove>(judged).legal_in(&Position::START, Dice::ALL[1]);
    }
    if let Some(verdict) = bytes.get(..size_of::<Verdict>()) {
        let stakes = Stakes::MONEY.with_beavers(true);
        let verdict = bytemuck::pod_read_unaligned::<Verdict>(verdict).at(stakes);
        _ = (verdict.action(), verdict.doubled(), verdict.beavers(), verdict.chances.equity());
    }
}

/// UBGI, and GNU Backgammon's boards.
fn ubgi(bytes: &[u8]) -> bool {
    let brain = IntegerBrain::shipped("classic").unwrap();
    let mut depth = Depth::ply(0);
    let mut said = Vec::new();
    depth.rolls = Some(30);
    depth.bearoff = false;
    protocols::serve_ubgi(bytes, &mut said, &brain, depth).unwrap();
    let mut player = EnginePlayer::new(Analyst::alone(&brain, depth));
    let served = protocols::serve_external(bytes, io::sink(), &mut player, game::Rules::MONEY);
    served.is_ok() || decode(&said).contains("best")
}

/// The lines of `text`, each followed by `limit`, so that no search is long. Those that could ask
/// for a large table are left out.
fn within(text: &str, limit: &str) -> Cursor<String> {
    let mut is_listing = false;
    let limited = text.lines().filter(|line| !line.contains("hash")).map(|line| {
        let word = line.trim().to_ascii_uppercase();
        is_listing = word.ends_with("BOARD") || is_listing && word != "DONE";
        format!("{line}\n{}", if is_listing { "" } else { limit })
    });
    Cursor::new(limited.fold(limit.to_owned(), |text, line| text + &line))
}

fn hub(text: &str) -> bool {
    let input = within(&text.replace("BOARD", ""), "level nodes=20\n");
    let mut said = Vec::new();
    draughts::hub::serve(Network::shipped(), input, &mut said).unwrap();
    decode(&said).contains("done move")
}

/// Gomocup, and Cloudict's protocol.
fn stones_protocols(text: &str) -> bool {
    let input = within(text, "INFO max_node 20\nINFO max_memory 1\n");
    let mut said = Vec::new();
    gomoku::serve(Network::shipped(), input, &mut said).unwrap();
    let engine = Engine::new(Network::shipped(), Limit::nodes(20));
    connect6::serve(engine, text.as_bytes(), &mut said).unwrap();
    decode(&said).lines().any(|line| line == "OK" || line.starts_with("move "))
}
