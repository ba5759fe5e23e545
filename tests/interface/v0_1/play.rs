// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: &sheshbesh_play::CheckedFile) { let sheshbesh_play::CheckedFile { .. } = x;  } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_play::CheckedFile) -> &'this [u8] { <sheshbesh_play::CheckedFile>::bytes(a0) } };
const _: () = { fn needs() where sheshbesh_play::CheckedFile: std::marker::Send + std::marker::Sync {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_play::Estimate) { let sheshbesh_play::Estimate { mean: f_mean, standard_error: f_standard_error, samples: f_samples, .. } = x; let _: &f64 = f_mean; let _: &f64 = f_standard_error; let _: &u64 = f_samples;  } };
const _: () = { fn f(a0: impl std::iter::IntoIterator<Item = f64>) -> sheshbesh_play::Estimate { <sheshbesh_play::Estimate>::of(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_play::Estimate) -> f64 { <sheshbesh_play::Estimate>::margin(a0) } };
const _: () = { fn needs() where sheshbesh_play::Estimate: std::marker::Send + std::marker::Sync + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_play::PlayerError) { let sheshbesh_play::PlayerError { 0: f_0 } = x; let _: &std::string::String = f_0;  } };
const _: () = { fn needs() where sheshbesh_play::PlayerError: std::marker::Send + std::marker::Sync + std::fmt::Debug + std::error::Error + std::fmt::Display {} fn f() { needs() } };
const _: () = { fn needs() where sheshbesh_play::backgammon::game::SessionError: std::convert::From<sheshbesh_play::PlayerError> {} fn f() { needs() } };
