// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: sheshbesh_engine::Probability) -> sheshbesh_engine::fixed::types::I8F24 { x } };
