use alloc::{string::ToString, vec::Vec};

use super::{ordered, pattern, schemes};
use crate::tiles::encoding::{AnyEncoding, Byte, Encoding, Mod3, Nibble, Sparse};
use crate::tiles::{BlankRule::*, Error, FileError, Pattern, PatternTable};

/// A file of version 1, which every release must read: tile 3 of a 2×2 board, ignored, as bytes.
const VERSION_1: &[u8] = b"PBeFSPDB\x01\0\0\0\x02\0\0\0\x02\0\0\0\0\0\0\0\x01\0\0\0\x01\0\0\0\
    \x01\0\0\0\x03\0\x01\x02\x03\x04\0\0\0\0\0\0\0\x04\0\0\0\0\0\0\0\x02\x01\x01\0\
    \xfb\xd1\x80\xd2\xd8\x34\xd4\xe0";

// Where the fields of `file()` are.
const WIDTH: usize = 12;
const RULE: usize = 20;
const ENCODING: usize = 24;
const COMPRESS: usize = 28;
const TILES: usize = 36;
const PLACEMENTS: usize = 44;
const LENGTH: usize = 52;
const PAYLOAD: usize = 60;

fn file(encoding: impl Encoding) -> Vec<u8> {
    PatternTable::build(&pattern("3x2", &[1, 2]), Ignored, encoding, 1)
        .unwrap()
        .to_bytes()
}

fn fault(bytes: &[u8]) -> FileError {
    match PatternTable::from_bytes_any(bytes) {
        Err(Error::File(fault)) => fault,
        other => panic!("{other:?}"),
    }
}

/// `bytes` with `patch` written at `at`, and a checksum to match.
fn forged(mut bytes: Vec<u8>, at: usize, patch: &[u8]) -> Vec<u8> {
    bytes[at..at + patch.len()].copy_from_slice(patch);
    bytes.truncate(bytes.len() - 8);
    bytes.extend(PatternTable::checksum(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_file_of_version_1_is_read_and_written() {
    let table = PatternTable::build(&pattern("2x2", &[3]), Ignored, Byte, 1).unwrap();
    assert_eq!(table.to_bytes(), VERSION_1);
    assert_eq!(
        PatternTable::from_bytes_any(VERSION_1).unwrap().value(&[0]),
        2
    );
}

#[test]
fn every_table_survives_its_file_and_no_damage_goes_unseen() {
    let pattern = pattern("3x2", &[4, 1, 5]);
    for (rule, encoding) in schemes() {
        let table = PatternTable::build(&pattern, rule, encoding, 1).unwrap();
        let bytes = table.to_bytes();
        let read = PatternTable::from_bytes(&bytes[..], &pattern, rule, encoding).unwrap();
        assert_eq!(read.entries(), table.entries());
        assert!(read.from_file() && !table.from_file());
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1 << (at % 8);
            fault(&flipped);
            assert!(fault(&bytes[..at]).to_string().starts_with("wrong length"));
        }
    }
}

#[test]
fn each_kind_of_damage_has_its_own_error() {
    let message = |at, patch: &[u8]| fault(&forged(file(Nibble), at, patch)).to_string();
    assert!(message(0, b"X").starts_with("wrong magic"));
    assert!(message(8, &[2]).starts_with("unsupported version 2"));
    assert!(message(WIDTH, &[0xff; 8]).contains("4294967295x4294967295"));
    assert!(message(RULE, &[2]).contains("no blank rule has the code 2"));
    assert!(message(ENCODING, &[0]).contains("no encoding has the code 0"));
    assert!(message(ENCODING, &[1]).contains("expected 30 bytes of entries, found 15"));
    assert!(message(COMPRESS, &[2]).contains("compress must be 1"));
    assert!(message(TILES, &[2]).contains("tile 2 is repeated"));
    assert!(message(PLACEMENTS, &[0xff; 8]).contains("expected 30 placements"));
    assert!(message(LENGTH, &[0xff; 8]).contains("bytes in the file"));

    let mut flipped = file(Nibble);
    flipped[PAYLOAD] ^= 1;
    assert_eq!(fault(&flipped), FileError::Checksum);
    let trits = forged(file(Mod3), PAYLOAD, &[243]);
    assert_eq!(
        fault(&trits),
        FileError::Entries("a mod3 byte is 243 or more")
    );
    let bitmap = forged(file(Sparse), PAYLOAD + 3, &[0x40]);
    assert_eq!(
        fault(&bitmap),
        FileError::Entries("the bitmap has a bit past its end")
    );
}

#[test]
fn each_kind_of_wrong_table_has_its_own_error() {
    let right = pattern("3x2", &[1, 2]);
    let other_goal = Pattern::new(&ordered("3x2").scrambled(5, 1), &[1, 2]).unwrap();
    let nibble = AnyEncoding::Nibble;
    for (pattern, rule, encoding, expected) in [
        (
            &pattern("2x3", &[1, 2]),
            Ignored,
            nibble,
            FileError::OtherSize(right.size()),
        ),
        (
            &pattern("3x2", &[2, 1]),
            Ignored,
            nibble,
            FileError::OtherPattern,
        ),
        (&other_goal, Ignored, nibble, FileError::OtherGoal),
        (&right, Minimized, nibble, FileError::OtherRule),
        (
            &right,
            Ignored,
            AnyEncoding::new("min", 1).unwrap(),
            FileError::OtherEncoding,
        ),
    ] {
        let result = PatternTable::from_bytes(file(Nibble), pattern, rule, encoding);
        assert!(matches!(result, Err(Error::File(found)) if found == expected));
    }
}
