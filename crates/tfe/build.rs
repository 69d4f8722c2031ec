//! Works out what each of the 65,536 packed rows becomes. As a constant, that took the compiler
//! five seconds in every build and check. `src/board/rows.rs` says what an entry holds.

use std::path::Path;
use std::{env, fs, io};

#[path = "src/board/rule.rs"]
mod rule;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/board/rule.rs");
    let mut table = Vec::new();
    for row in 0..=u16::MAX {
        let (left, points) = slide_left(row);
        let right = mirrored(slide_left(mirrored(row)).0);
        let (moves_left, moves_right) = (u8::from(left != row), u8::from(right != row));
        table.extend_from_slice(&(row ^ left).to_le_bytes());
        table.extend_from_slice(&(row ^ right).to_le_bytes());
        table.extend_from_slice(&((points / 4) as u16).to_le_bytes());
        table.push(moves_left | moves_right << 1);
        table.push(moves_right << 2 | moves_left << 3);
    }
    let folder = env::var_os("OUT_DIR").expect("Cargo names the folder");
    fs::write(Path::new(&folder).join("rows.bin"), table)
}

/// A nibble cannot hold 65536, so a merged pair of 32768s stays 32768.
fn slide_left(row: u16) -> (u16, u32) {
    let [high, low] = row.to_be_bytes();
    let line = [high >> 4, high & 15, low >> 4, low & 15];
    let (slid, points) = rule::slide_line(line, rule::MAX_EXPONENT);
    let [a, b, c, d] = slid.map(|exponent| u16::from(exponent.min(15)));
    (a << 12 | b << 8 | c << 4 | d, points)
}

fn mirrored(row: u16) -> u16 {
    row << 12 | (row & 0x00F0) << 4 | (row & 0x0F00) >> 4 | row >> 12
}
