// Written by tests/interface/generate. It is never edited.
const _: () = { const fn f() -> u8 { sheshbesh_engine::lines::LARGEST } };
const _: () = { fn f(x: &sheshbesh_engine::lines::Lines) { let sheshbesh_engine::lines::Lines { .. } = x;  } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::lines::Lines) -> u8 { <sheshbesh_engine::lines::Lines>::size(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::lines::Lines) -> u16 { <sheshbesh_engine::lines::Lines>::stones(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::lines::Lines) -> impl std::iter::Iterator<Item = sheshbesh_engine::lines::Point> + use<> { <sheshbesh_engine::lines::Lines>::points(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::lines::Lines) -> sheshbesh_engine::lines::Point { <sheshbesh_engine::lines::Lines>::centre(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::lines::Lines, a1: sheshbesh_engine::lines::Point) -> std::option::Option<sheshbesh_engine::strategy::Colour> { <sheshbesh_engine::lines::Lines>::on(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_engine::lines::Lines, a1: sheshbesh_engine::lines::Point) -> bool { <sheshbesh_engine::lines::Lines>::is_free(a0, a1) } };
const _: () = { fn needs() where sheshbesh_engine::lines::Lines: std::marker::Send + std::marker::Sync + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_engine::lines::Point) { let sheshbesh_engine::lines::Point { .. } = x;  } };
const _: () = { fn f(a0: u8, a1: u8) -> std::option::Option<sheshbesh_engine::lines::Point> { <sheshbesh_engine::lines::Point>::new(a0, a1) } };
const _: () = { fn f(a0: sheshbesh_engine::lines::Point) -> [u8; 2] { <sheshbesh_engine::lines::Point>::place(a0) } };
const _: () = { fn needs() where sheshbesh_engine::lines::Point: std::marker::Send + std::marker::Sync + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display {} fn f() { needs() } };
const _: () = { fn needs() where u64: std::convert::From<sheshbesh_engine::lines::Point> {} fn f() { needs() } };
