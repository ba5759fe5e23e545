//! The networks that sheshbesh ships, as the bytes of their `.sbw` files, aligned to be used in
//! place. A program pays only for those that it names.

#![no_std]

#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

macro_rules! embed {
    ($file:literal) => {{
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!($file));
        &FILE.0
    }};
}

/// The strongest backgammon network, for a PC.
pub static DESKTOP: &[u8] = embed!("../desktop.sbw");

/// The backgammon network for microcontrollers: at most 128 KiB.
pub static DEVICE: &[u8] = embed!("../device.sbw");

/// The backgammon network for the smallest: at most 32 KiB.
pub static TINY: &[u8] = embed!("../tiny.sbw");

/// The backgammon networks of 2002, which play like a beginner.
pub static CLASSIC: &[u8] = embed!("../classic.sbw");

/// The network of the strong draughts player, for a chip.
pub static DRAUGHTS: &[u8] = embed!("../draughts.sbw");

/// The same for a PC.
pub static DRAUGHTS_DESKTOP: &[u8] = embed!("../draughts-desktop.sbw");

/// The network of the strong gomoku player, for a chip.
pub static GOMOKU: &[u8] = embed!("../gomoku.sbw");

/// The same for a PC.
pub static GOMOKU_DESKTOP: &[u8] = embed!("../gomoku-desktop.sbw");

/// The network of the strong Connect6 player, for a chip.
pub static CONNECT6: &[u8] = embed!("../connect6.sbw");

/// The same for a PC.
pub static CONNECT6_DESKTOP: &[u8] = embed!("../connect6-desktop.sbw");

/// The 64-18-1 network for Connect6, taught here by the TD(λ) method of a program of 2014.
pub static CONNECT6_TD: &[u8] = embed!("../connect6-td.sbw");

/// The network of the strong Pikk Pakk player.
pub static PIKKPAKK: &[u8] = embed!("../pikkpakk.sbw");

/// The backgammon networks that [`by_name`] knows, strongest first.
pub const NAMES: &[&str] = &["desktop", "device", "tiny", "classic"];

/// The network of this name, in any letter case.
pub fn by_name(name: &str) -> Option<&'static [u8]> {
    let mut networks = NAMES.iter().zip([DESKTOP, DEVICE, TINY, CLASSIC]);
    networks.find_map(|(known, bytes)| known.eq_ignore_ascii_case(name).then_some(bytes))
}

/// The recipes of the networks for the games without dice, as TOML.
pub mod recipes {
    /// That of [`DRAUGHTS`](super::DRAUGHTS).
    pub const DRAUGHTS: &str = include_str!("../draughts.toml");
    /// That of [`GOMOKU`](super::GOMOKU).
    pub const GOMOKU: &str = include_str!("../gomoku.toml");
    /// That of [`CONNECT6`](super::CONNECT6).
    pub const CONNECT6: &str = include_str!("../connect6.toml");
    /// That of [`PIKKPAKK`](super::PIKKPAKK).
    pub const PIKKPAKK: &str = include_str!("../pikkpakk.toml");
}
