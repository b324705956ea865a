//! The header: the first 64 bytes of a table file.

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use super::{HEADER_LEN, TableError, file_homes, version};
use crate::board::Size;

const MAGIC: [u8; 8] = *b"TILEBASE";
const SINGLE_TILE_METRIC: u8 = 1;

/// The bytes that the fields take. Their checksum follows, and then zeros.
const FIELDS_LEN: usize = 20;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Header {
    magic: [u8; 8],
    version: u32,
    rows: u8,
    cols: u8,
    metric: u8,
    sections: u8,
    homes: [u8; 4],
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<HEADER_LEN>()
}

impl Header {
    fn to_bytes(self) -> [u8; HEADER_LEN] {
        let mut bytes = [0; HEADER_LEN];
        let (fields, rest) = bytes.split_at_mut(FIELDS_LEN);
        bincode::serde::encode_into_slice(self, fields, encoding())
            .expect("the fields have a fixed length");
        rest[..4].copy_from_slice(&crc32fast::hash(fields).to_le_bytes());
        bytes
    }
}

/// The one header that a table of this size has.
pub(super) fn encode(stored: Size) -> [u8; HEADER_LEN] {
    let mut header = Header {
        magic: MAGIC,
        version: version(stored),
        rows: stored.rows() as u8,
        cols: stored.cols() as u8,
        metric: SINGLE_TILE_METRIC,
        sections: file_homes(stored).count() as u8,
        homes: [0; 4],
    };
    header.homes.iter_mut().zip(file_homes(stored)).for_each(|(slot, home)| *slot = home as u8);
    header.to_bytes()
}

/// The size of the table that `file` begins with.
pub(crate) fn decode(file: &[u8]) -> Result<Size, TableError> {
    if file.is_empty() {
        return Err(TableError::Empty);
    }
    if file.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
        return Err(TableError::Foreign);
    }
    let bytes = file
        .first_chunk()
        .ok_or(TableError::Truncated { expected: HEADER_LEN, found: file.len() })?;
    let (header, _): (Header, _) = bincode::serde::borrow_decode_from_slice(file, encoding())
        .map_err(|_| TableError::DamagedHeader)?;
    // A later version may keep its checksum elsewhere, so the version comes first.
    let size = Size::new(header.rows.into(), header.cols.into()).ok();
    // Without `std` there is no search, and so no use for pattern tables.
    let size = size.filter(|size| cfg!(feature = "std") || !size.is_searched());
    if header.version > size.map_or(1, version) {
        return Err(TableError::Newer { version: header.version });
    }
    if header.metric != SINGLE_TILE_METRIC && header.to_bytes() == *bytes {
        return Err(TableError::UnknownMetric { metric: header.metric });
    }
    size.filter(|size| encode(size.stored()) == *bytes).ok_or(TableError::DamagedHeader)
}
