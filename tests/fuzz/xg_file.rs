//! Making the files of eXtreme Gammon that the tests read.

use std::io::Write;

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

pub const RECORD: usize = 2560;

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn put(record: &mut [u8], at: usize, numbers: &[i32]) {
    let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    record[at..][..bytes.len()].copy_from_slice(&bytes);
}

/// A whole file around these records. Its list claims that they are `size` bytes.
pub fn wrap(records: &[u8], size: usize) -> Vec<u8> {
    let thumbnail = b"not a picture";
    let mut header = vec![0; 8232];
    header[..4].copy_from_slice(b"RGMH");
    put(&mut header, 20, &[thumbnail.len() as i32]);

    let member = packed(records);
    let mut checksum = Crc::new();
    checksum.update(records);
    let mut list = vec![0; 532];
    list[..8].copy_from_slice(b"\x07temp.xg");
    put(&mut list, 512, &[size as i32, member.len() as i32, 0, checksum.sum() as i32]);

    let mut trailer = vec![0; 36];
    put(&mut trailer, 4, &[1, 1, 0, member.len() as i32, 1]);
    [header, thumbnail.to_vec(), member, packed(&list), trailer].concat()
}
