// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: &sheshbesh_play::gomoku::GomocupEngine) { let sheshbesh_play::gomoku::GomocupEngine { .. } = x;  } };
const _: () = { fn f(a0: &str, a1: &[(std::string::String, std::string::String,)], a2: sheshbesh_play::strategy::Limit) -> std::result::Result<sheshbesh_play::gomoku::GomocupEngine, sheshbesh_play::PlayerError> { <sheshbesh_play::gomoku::GomocupEngine>::start(a0, a1, a2) } };
const _: () = { fn needs() where sheshbesh_play::gomoku::GomocupEngine: std::marker::Send + sheshbesh_play::strategy::Player<sheshbesh_engine::gomoku::Gomoku> {} fn f() { needs() } };
const _: () = { fn f(a0: &str) -> std::option::Option<sheshbesh_engine::gomoku::Rule> { sheshbesh_play::gomoku::rule_named(a0) } };
const _: () = { fn f(a0: sheshbesh_play::strategy::Network<sheshbesh_engine::gomoku::Gomoku>, a1: impl std::io::BufRead, a2: impl std::io::Write) -> std::io::Result<()> { sheshbesh_play::gomoku::serve(a0, a1, a2) } };
