//! The unpadded base 64 of GNU Backgammon's IDs, whose bits are numbered little-endian.

use heapless::String;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NOT_A_DIGIT: u8 = u8::MAX;
const DIGITS: [u8; 128] = {
    let mut digits = [NOT_A_DIGIT; 128];
    let mut digit = 0;
    while digit < ALPHABET.len() {
        digits[ALPHABET[digit] as usize] = digit as u8;
        digit += 1;
    }
    digits
};

pub(super) enum Fault {
    Length(usize),
    Character(usize, char),
}

pub(super) fn encode<const LENGTH: usize>(bits: u128) -> String<LENGTH> {
    let stream = bits.swap_bytes();
    let digit = |place: usize| ALPHABET[(stream >> (122 - 6 * place)) as usize & 63];
    String::from_utf8(heapless::Vec::from_array::<LENGTH>(core::array::from_fn(digit)))
        .unwrap_or_default()
}

pub(super) fn decode<const LENGTH: usize>(text: &str) -> Result<u128, Fault> {
    let length = text.chars().count();
    if length != LENGTH {
        return Err(Fault::Length(length));
    }
    let mut stream = 0u128;
    for (place, character) in text.chars().enumerate() {
        match DIGITS.get(character as usize) {
            Some(&digit) if digit != NOT_A_DIGIT => stream = stream << 6 | u128::from(digit),
            _ => return Err(Fault::Character(place + 1, character)),
        }
    }
    // The last character may reach into a byte that is not part of the ID.
    let whole_bytes = (1 << (6 * LENGTH / 8 * 8)) - 1;
    Ok((stream << (128 - 6 * LENGTH)).swap_bytes() & whole_bytes)
}
