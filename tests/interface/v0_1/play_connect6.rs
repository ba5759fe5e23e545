// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: &sheshbesh_play::connect6::CloudictEngine) { let sheshbesh_play::connect6::CloudictEngine { .. } = x;  } };
const _: () = { fn f(a0: &str, a1: &[(std::string::String, std::string::String,)]) -> std::result::Result<sheshbesh_play::connect6::CloudictEngine, sheshbesh_play::PlayerError> { <sheshbesh_play::connect6::CloudictEngine>::start(a0, a1) } };
const _: () = { fn needs() where sheshbesh_play::connect6::CloudictEngine: std::marker::Send + sheshbesh_play::strategy::Player<sheshbesh_engine::connect6::Connect6> {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_play::connect6::Evaluation) { let sheshbesh_play::connect6::Evaluation { .. } = x;  } };
const _: () = { fn f(a0: sheshbesh_engine::connect6::Values) -> sheshbesh_play::connect6::Evaluation { <sheshbesh_play::connect6::Evaluation>::by_values(a0) } };
const _: () = { fn f() -> sheshbesh_play::connect6::Evaluation { <sheshbesh_play::connect6::Evaluation>::usual() } };
const _: () = { fn f(a0: &[u8]) -> std::result::Result<sheshbesh_play::connect6::Evaluation, sheshbesh_engine::net::WeightsError> { <sheshbesh_play::connect6::Evaluation>::by_network(a0) } };
const _: () = { fn needs() where sheshbesh_play::connect6::Evaluation: std::marker::Send + std::marker::Sync + std::clone::Clone {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_play::connect6::Original) { let sheshbesh_play::connect6::Original { .. } = x;  } };
const _: () = { fn needs() where sheshbesh_play::connect6::Original: std::marker::Send + std::marker::Sync + std::clone::Clone + sheshbesh_play::strategy::Player<sheshbesh_engine::connect6::Connect6> {} fn f() { needs() } };
const _: () = { const fn f() -> &'static str { sheshbesh_play::connect6::USUAL_VALUES } };
const _: () = { fn f(a0: &str) -> std::result::Result<sheshbesh_engine::connect6::Values, sheshbesh_play::strategy::NotationError> { sheshbesh_play::connect6::read_values(a0) } };
const _: () = { fn f(a0: sheshbesh_play::strategy::Engine<sheshbesh_engine::connect6::Connect6>, a1: impl std::io::BufRead, a2: impl std::io::Write) -> std::io::Result<()> { sheshbesh_play::connect6::serve(a0, a1, a2) } };
