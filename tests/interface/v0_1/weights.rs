// Written by tests/interface/generate. It is never edited.
const _: () = { const fn f() -> &'static [u8] { sheshbesh_weights::CLASSIC } };
const _: () = { const fn f() -> &'static [u8] { sheshbesh_weights::CONNECT6 } };
const _: () = { const fn f() -> &'static [u8] { sheshbesh_weights::CONNECT6_TD } };
const _: () = { const fn f() -> &'static [u8] { sheshbesh_weights::DESKTOP } };
const _: () = { const fn f() -> &'static [u8] { sheshbesh_weights::DEVICE } };
const _: () = { const fn f() -> &'static [u8] { sheshbesh_weights::DRAUGHTS } };
const _: () = { const fn f() -> &'static [u8] { sheshbesh_weights::GOMOKU } };
const _: () = { const fn f() -> &'static [&'static str] { sheshbesh_weights::NAMES } };
const _: () = { const fn f() -> &'static [u8] { sheshbesh_weights::PIKKPAKK } };
const _: () = { fn f(a0: &str) -> std::option::Option<&'static [u8]> { sheshbesh_weights::by_name(a0) } };
