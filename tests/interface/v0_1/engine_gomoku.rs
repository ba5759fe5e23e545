// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: &sheshbesh_engine::gomoku::Gomoku) { let sheshbesh_engine::gomoku::Gomoku { .. } = x;  } };
const _: () = { fn f(a0: u8, a1: sheshbesh_engine::gomoku::Rule) -> std::option::Option<sheshbesh_engine::gomoku::Gomoku> { <sheshbesh_engine::gomoku::Gomoku>::new(a0, a1) } };
const _: () = { fn f(a0: sheshbesh_engine::gomoku::Gomoku, a1: impl std::iter::IntoIterator<Item = (sheshbesh_engine::lines::Point, sheshbesh_engine::strategy::Colour,)>, a2: sheshbesh_engine::strategy::Colour) -> std::option::Option<sheshbesh_engine::gomoku::Gomoku> { <sheshbesh_engine::gomoku::Gomoku>::with_stones(a0, a1, a2) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::gomoku::Gomoku) -> &'this sheshbesh_engine::lines::Lines { <sheshbesh_engine::gomoku::Gomoku>::lines(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::gomoku::Gomoku) -> sheshbesh_engine::gomoku::Rule { <sheshbesh_engine::gomoku::Gomoku>::rule(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::gomoku::Gomoku, a1: sheshbesh_engine::lines::Point) -> bool { <sheshbesh_engine::gomoku::Gomoku>::allows(a0, a1) } };
const _: () = { fn needs() where sheshbesh_engine::gomoku::Gomoku: std::marker::Send + std::marker::Sync + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default + sheshbesh_engine::strategy::Board<Move = sheshbesh_engine::lines::Point> {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_engine::gomoku::Rule) { match x { sheshbesh_engine::gomoku::Rule::Freestyle {  } => { } sheshbesh_engine::gomoku::Rule::ExactlyFive {  } => { } sheshbesh_engine::gomoku::Rule::Renju {  } => { } _ => {} } } };
const _: () = { const fn f() -> [sheshbesh_engine::gomoku::Rule; 3] { <sheshbesh_engine::gomoku::Rule>::ALL } };
const _: () = { fn needs() where sheshbesh_engine::gomoku::Rule: std::marker::Send + std::marker::Sync + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq {} fn f() { needs() } };
