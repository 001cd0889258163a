//! NumPy's format for one array.

use std::io::{self, Write};

/// The magic bytes, and version 1.0 of the format.
const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The length of the description, with its padding and newline. NumPy wants the data to start at a
/// multiple of 64 bytes, and with this they start at 128.
const DESCRIPTION_LEN: u16 = 118;

/// Writes the header of a matrix of float64.
pub fn write_npy_header(rows: usize, columns: usize, out: &mut impl Write) -> io::Result<()> {
    let description =
        format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
    out.write_all(MAGIC)?;
    out.write_all(&DESCRIPTION_LEN.to_le_bytes())?;
    let width = usize::from(DESCRIPTION_LEN) - "\n".len();
    writeln!(out, "{description:width$}")
}
