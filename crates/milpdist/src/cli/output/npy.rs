//! NumPy's format for one array.

use std::io::{self, Write};

/// The start of a matrix of float64, in version 1.0 of the format, padded to 128 bytes.
pub fn write_npy_header(rows: usize, columns: usize, out: &mut impl Write) -> io::Result<()> {
    let description =
        format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(out, "{description:117}")
}
