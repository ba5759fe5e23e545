// Written by tests/interface/generate. It is never edited.
const _: () = { fn f(a0: std::net::TcpListener, a1: sheshbesh_learn::pikkpakk::Store, a2: std::option::Option<u64>) -> std::io::Result<()> { sheshbesh_web::serve(a0, a1, a2) } };
