//! The requests about a match that need no network.

use super::line::{Payload, Reply, put};
use crate::Refusal;
use crate::protocol::{Frame, Kind, Match, PLAYS_IN_A_REPLY};

#[inline(never)]
pub(super) fn carry_out(request: Frame, reply: &mut Reply) -> Result<(), Refusal> {
    let mut payload = Payload(request.payload);
    if request.kind == Kind::Start {
        return put(reply, &[Match::start(&payload.last()?)?]);
    } else if request.kind == Kind::ReadId {
        let seed = payload.next()?;
        let id = str::from_utf8(payload.0).or(Err(Refusal::Unreadable))?;
        return put(reply, &[Match::read_id(id, seed)?]);
    }
    let mut game: Match = payload.next()?;
    match request.kind {
        Kind::Act => game.act(&payload.last()?).and_then(|()| put(reply, &[game])),
        Kind::Targets => put(reply, &[game.targets(payload.last()?)?]),
        Kind::WriteId => put(reply, game.write_id(payload.last()?)?.as_bytes()),
        Kind::LegalPlays => list_plays(&game, payload.last()?, reply),
        _ => payload.last().and_then(|()| put(reply, &[game.look()?])),
    }
}

/// How many there are, and as many from the `first` on as a reply holds.
fn list_plays(game: &Match, first: u32, reply: &mut Reply) -> Result<(), Refusal> {
    let mut count = 0u32;
    put(reply, &[count])?;
    game.for_each_play(&mut |play| {
        if count.checked_sub(first).is_some_and(|place| place < PLAYS_IN_A_REPLY as u32) {
            _ = put(reply, &[play]);
        }
        count += 1;
    })?;
    reply[..4].copy_from_slice(&count.to_le_bytes());
    Ok(())
}
