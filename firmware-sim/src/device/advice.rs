//! The requests that need a backgammon network.

use super::Board;
use super::line::{Payload, Reply, put};
use crate::protocol::{Effort, Frame, Kind, Match, Question};
use crate::{Adviser, Refusal};

pub(super) fn carry_out<B: Board>(
    request: Frame,
    reply: &mut Reply,
    adviser: &mut Adviser,
    board: &mut B,
) -> Result<(), Refusal> {
    let mut payload = Payload(request.payload);
    match request.kind {
        Kind::Benchmark => {
            put(reply, &[adviser.benchmark(&payload.last()?, &mut || board.clock())?])
        }
        Kind::Play | Kind::Cube | Kind::Evaluate => {
            let question: Question = payload.next()?;
            let effort = match payload.0 {
                [] => Effort { strength: question.strength(), milliseconds: 0 },
                _ => payload.last()?,
            };
            let mut should_stop = deadline(board, effort);
            let asked = adviser.at(effort.strength, &mut should_stop);
            match request.kind {
                Kind::Play => asked.plays(&question, &mut |play| _ = put(reply, &[play])),
                Kind::Cube => put(reply, &[asked.cube(&question)?]),
                _ => put(reply, &[asked.cube(&question)?.odds]),
            }
        }
        _ => {
            let game: Match = payload.next()?;
            let effort: Effort = payload.next()?;
            let mut should_stop = deadline(board, effort);
            let asked = adviser.at(effort.strength, &mut should_stop);
            match request.kind {
                Kind::Review => put(reply, &[asked.review(&game, &payload.last()?)?]),
                Kind::Accepts => put(reply, &[u8::from(asked.accepts(&game, &payload.last()?)?)]),
                _ => payload.last().and_then(|()| put(reply, &[asked.decide(&game)?])),
            }
        }
    }
}

/// Starts the clock, and gives what says whether to stop.
fn deadline<B: Board>(board: &mut B, effort: Effort) -> impl FnMut() -> bool {
    let started = board.clock();
    let allowed = u64::from(effort.milliseconds) * u64::from(B::PER_MILLISECOND);
    move || {
        // Read in any case, which keeps a clock that wraps from missing a turn.
        let taken = board.clock().wrapping_sub(started);
        board.is_cancelled() || allowed > 0 && taken >= allowed
    }
}
