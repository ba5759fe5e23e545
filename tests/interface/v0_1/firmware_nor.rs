// Written by tests/interface/generate. It is never edited.
const _: () = { const fn f() -> usize { sheshbesh_firmware::nor::CAPACITY } };
const _: () = { fn f<'this, S: sheshbesh_firmware::nor::Cells>(a0: &'this mut S, a1: std::ops::Range<usize>) -> bool { <S as sheshbesh_firmware::nor::Cells>::keep(a0, a1) } };
const _: () = { fn f(x: &dyn sheshbesh_firmware::nor::Cells) {  } };
const _: () = { fn f(x: &sheshbesh_firmware::nor::PowerCut) { let sheshbesh_firmware::nor::PowerCut { after: f_after, progress: f_progress } = x; let _: &u32 = f_after; let _: &u16 = f_progress;  } };
const _: () = { fn needs() where sheshbesh_firmware::nor::PowerCut: std::marker::Send + std::marker::Sync + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq {} fn f() { needs() } };
const _: () = { fn f<C>(x: &sheshbesh_firmware::nor::StrictNor<C>) { let sheshbesh_firmware::nor::StrictNor { .. } = x;  } };
const _: () = { fn f<C: sheshbesh_firmware::nor::Cells>(a0: C, a1: std::option::Option<sheshbesh_firmware::nor::PowerCut>) -> sheshbesh_firmware::nor::StrictNor<C> { <sheshbesh_firmware::nor::StrictNor<C>>::new(a0, a1) } };
const _: () = { fn needs<C>() where C: std::marker::Send, sheshbesh_firmware::nor::StrictNor<C>: std::marker::Send {} fn f<C>() where C: std::marker::Send { needs::<C>() } };
const _: () = { fn needs<C>() where C: std::marker::Sync, sheshbesh_firmware::nor::StrictNor<C>: std::marker::Sync {} fn f<C>() where C: std::marker::Sync { needs::<C>() } };
const _: () = { fn needs<C>() where sheshbesh_firmware::nor::StrictNor<C>: sheshbesh_firmware::embedded_storage::nor_flash::ErrorType<Error = sheshbesh_firmware::embedded_storage::nor_flash::NorFlashErrorKind> {} fn f<C>() { needs::<C>() } };
const _: () = { fn needs<C: sheshbesh_firmware::nor::Cells>() where sheshbesh_firmware::nor::StrictNor<C>: sheshbesh_firmware::embedded_storage::nor_flash::ReadNorFlash + sheshbesh_firmware::embedded_storage::nor_flash::NorFlash {} fn f<C: sheshbesh_firmware::nor::Cells>() { needs::<C>() } };
