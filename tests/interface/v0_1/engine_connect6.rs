// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: &sheshbesh_engine::connect6::Connect6) { let sheshbesh_engine::connect6::Connect6 { .. } = x;  } };
const _: () = { const fn f() -> u16 { <sheshbesh_engine::connect6::Connect6>::BOOK_STONES } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::connect6::Connect6) -> &'this sheshbesh_engine::lines::Lines { <sheshbesh_engine::connect6::Connect6>::lines(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::connect6::Connect6) -> u8 { <sheshbesh_engine::connect6::Connect6>::stones_left(a0) } };
const _: () = { fn needs() where sheshbesh_engine::connect6::Connect6: std::marker::Send + std::marker::Sync + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default + sheshbesh_engine::strategy::Board<Move = sheshbesh_engine::lines::Point> {} fn f() { needs() } };
const _: () = { const fn f() -> u8 { sheshbesh_engine::connect6::SIZE } };
const _: () = { fn f(x: &sheshbesh_engine::connect6::Values) { let sheshbesh_engine::connect6::Values { shapes: f_shapes, windows: f_windows, .. } = x; let _: &[i32; 14] = f_shapes; let _: &[i32; 6] = f_windows;  } };
const _: () = { fn needs() where sheshbesh_engine::connect6::Values: std::marker::Send + std::marker::Sync + std::clone::Clone + std::fmt::Debug + std::default::Default {} fn f() { needs() } };
