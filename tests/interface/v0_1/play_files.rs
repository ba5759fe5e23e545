// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(x: &sheshbesh_play::files::Claim) { let sheshbesh_play::files::Claim { .. } = x;  } };
const _: () = { fn f(a0: &std::path::Path) -> std::result::Result<sheshbesh_play::files::Claim, sheshbesh_play::files::FileError> { <sheshbesh_play::files::Claim>::new(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_play::files::Claim) -> &'this std::path::Path { <sheshbesh_play::files::Claim>::path(a0) } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_play::files::Claim, a1: impl std::convert::AsRef<[u8]>) -> std::result::Result<(), sheshbesh_play::files::FileError> { <sheshbesh_play::files::Claim>::save(a0, a1) } };
const _: () = { fn needs() where sheshbesh_play::files::Claim: std::marker::Send + std::marker::Sync + std::clone::Clone + std::fmt::Debug {} fn f() { needs() } };
const _: () = { fn f(x: &sheshbesh_play::files::FileError) { let sheshbesh_play::files::FileError { .. } = x;  } };
const _: () = { fn f<'this>(a0: &'this sheshbesh_play::files::FileError) -> std::io::ErrorKind { <sheshbesh_play::files::FileError>::kind(a0) } };
const _: () = { fn needs() where sheshbesh_play::files::FileError: std::marker::Send + std::marker::Sync + std::fmt::Debug + std::error::Error + std::fmt::Display {} fn f() { needs() } };
const _: () = { fn f(a0: &[u8]) -> std::string::String { sheshbesh_play::files::decode(a0) } };
const _: () = { fn f(a0: &std::path::Path, a1: u64) -> std::result::Result<std::vec::Vec<u8>, sheshbesh_play::files::FileError> { sheshbesh_play::files::read(a0, a1) } };
const _: () = { fn f(a0: &std::path::Path) -> std::result::Result<std::string::String, sheshbesh_play::files::FileError> { sheshbesh_play::files::read_text(a0) } };
const _: () = { fn f(a0: &std::path::Path, a1: &[u8]) -> std::result::Result<(), sheshbesh_play::files::FileError> { sheshbesh_play::files::save(a0, a1) } };
