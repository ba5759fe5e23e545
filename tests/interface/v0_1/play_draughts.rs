// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: &sheshbesh_play::draughts::MaterialPlayer) { let sheshbesh_play::draughts::MaterialPlayer { depth: f_depth, seed: f_seed } = x; let _: &u8 = f_depth; let _: &u64 = f_seed;  } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_play::draughts::MaterialPlayer, a1: &sheshbesh_engine::draughts::Position) -> std::vec::Vec<sheshbesh_engine::draughts::Move> { <sheshbesh_play::draughts::MaterialPlayer>::favourites(a0, a1) } };
const _: () = { fn needs() where sheshbesh_play::draughts::MaterialPlayer: std::marker::Send + std::marker::Sync + std::clone::Clone + std::marker::Copy + std::fmt::Debug + sheshbesh_play::strategy::Player<sheshbesh_engine::draughts::Draughts> {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_play::draughts::RoundedChampion) { let sheshbesh_play::draughts::RoundedChampion { .. } = x;  } };
const _: () = { fn f(a0: &[u8]) -> std::result::Result<sheshbesh_play::draughts::RoundedChampion, sheshbesh_engine::net::WeightsError> { <sheshbesh_play::draughts::RoundedChampion>::new(a0) } };
const _: () = { fn needs() where sheshbesh_play::draughts::RoundedChampion: std::marker::Send + std::marker::Sync + std::clone::Clone + sheshbesh_play::strategy::Player<sheshbesh_engine::draughts::Draughts> {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_play::draughts::hub::HubEngine) { let sheshbesh_play::draughts::hub::HubEngine { .. } = x;  } };
const _: () = { fn f(a0: &str, a1: &[(std::string::String, std::string::String,)], a2: sheshbesh_play::strategy::Limit) -> std::result::Result<sheshbesh_play::draughts::hub::HubEngine, sheshbesh_play::PlayerError> { <sheshbesh_play::draughts::hub::HubEngine>::start(a0, a1, a2) } };
const _: () = { fn needs() where sheshbesh_play::draughts::hub::HubEngine: std::marker::Send + sheshbesh_play::strategy::Player<sheshbesh_engine::draughts::Draughts> {} fn f() { needs() } };
const _: () = { fn f(a0: sheshbesh_play::strategy::Network<sheshbesh_engine::draughts::Draughts>, a1: impl std::io::BufRead + std::marker::Send + 'static, a2: impl std::io::Write) -> std::io::Result<()> { sheshbesh_play::draughts::hub::serve(a0, a1, a2) } };
const _: () = { fn f(a0: &str) -> std::result::Result<sheshbesh_engine::draughts::Position, sheshbesh_play::strategy::NotationError> { sheshbesh_play::draughts::read_fen(a0) } };
const _: () = { fn f(a0: &sheshbesh_play::strategy::Record<sheshbesh_engine::draughts::Draughts>) -> std::vec::Vec<sheshbesh_engine::draughts::Position> { sheshbesh_play::draughts::recent_positions(a0) } };
const _: () = { fn f(a0: &sheshbesh_engine::draughts::Position, a1: sheshbesh_engine::draughts::Move) -> std::vec::Vec<sheshbesh_engine::draughts::Square> { sheshbesh_play::draughts::route(a0, a1) } };
const _: () = { fn f(a0: &sheshbesh_engine::draughts::Position) -> std::string::String { sheshbesh_play::draughts::write_fen(a0) } };
