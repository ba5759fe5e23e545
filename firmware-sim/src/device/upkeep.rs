//! The requests that go to the slots of flash.

use sheshbesh_engine::internal::format::FileHeader;
use sheshbesh_engine::net::{Game, Kernel};

use super::Board;
use super::line::{Payload, Reply, put};
use crate::Refusal;
use crate::protocol::{Frame, Info, Kind, MoveQuestion, VERSION};
use crate::slots::{MappedFlash, Slots};
use crate::thinker::think;

#[inline(never)]
pub(super) fn carry_out(
    request: Frame,
    reply: &mut Reply,
    slots: &mut Slots<impl MappedFlash>,
    board: &mut impl Board,
) -> Result<(), Refusal> {
    let mut payload = Payload(request.payload);
    match request.kind {
        Kind::Info => describe(reply, slots, board),
        Kind::Begin => slots.begin(payload.last()?),
        Kind::Write => slots.write(payload.next()?, payload.0),
        Kind::Commit => slots.commit(),
        Kind::Move => {
            let question: MoveQuestion = payload.next()?;
            let weights = slots.weights().ok_or(Refusal::NoWeights)?;
            let game = Game::from_code(question.game);
            put(reply, &[think(game, weights, Some((question, payload.0, &mut || board.clock())))?])
        }
        _ => Err(Refusal::Unreadable),
    }
}

fn describe<B: Board>(
    reply: &mut Reply,
    slots: &Slots<impl MappedFlash>,
    board: &B,
) -> Result<(), Refusal> {
    let room = slots.room();
    let footprint = board.footprint();
    let mut info =
        Info { version: VERSION, unit: B::UNIT as u8, room, footprint, ..Info::default() };
    if let Some((installed, weights)) = slots.installed().zip(slots.weights()) {
        let FileHeader { game, length, checksum, .. } = Payload(weights).next()?;
        let slot = installed.slot as u8 + 1;
        let generation = installed.generation;
        info = Info { slot, generation, length, checksum, game: game.into(), ..info };
    }
    put(reply, &[info])?;
    for part in [B::NAME, "\n", Kernel::fastest().name()] {
        // A name that is too long is left out.
        _ = put(reply, part.as_bytes());
    }
    Ok(())
}
