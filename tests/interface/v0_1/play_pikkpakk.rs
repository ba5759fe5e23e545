// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: &sheshbesh_play::pikkpakk::PlainSearch) { let sheshbesh_play::pikkpakk::PlainSearch { depth: f_depth, seed: f_seed } = x; let _: &u8 = f_depth; let _: &u64 = f_seed;  } };
const _: () = { fn needs() where sheshbesh_play::pikkpakk::PlainSearch: std::marker::Send + std::marker::Sync + std::clone::Clone + std::marker::Copy + std::fmt::Debug + sheshbesh_play::strategy::Player<sheshbesh_engine::pikkpakk::PikkPakk> {} fn f() { needs() } };
const _: () = { fn f(a0: &sheshbesh_engine::pikkpakk::Position) -> std::string::String { sheshbesh_play::pikkpakk::letters(a0) } };
