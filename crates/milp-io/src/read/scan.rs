//! Classifying text 64 bytes at a time. Bit `i` of a mask is about byte `i` of a block.

use fearless_simd::{prelude::*, u8x64};

/// Ctrl-Z, with which DOS ended its text files.
pub(super) const CTRL_Z: u8 = 0x1a;

/// The bytes in a block, and the bits in a mask.
pub(super) const BLOCK: usize = 64;

/// A block of text, and for each of its bytes the one that follows.
#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd> {
    pub bytes: u8x64<S>,
    following: u8x64<S>,
}

impl<S: Simd> Block<S> {
    /// The block at the start of `text`, filled out with spaces.
    #[inline(always)]
    pub fn load(simd: S, text: &[u8]) -> Self {
        let mut padded;
        let text = match text.first_chunk() {
            Some(text) => text,
            None => {
                padded = [b' '; BLOCK + 1];
                padded[..text.len()].copy_from_slice(text);
                &padded
            }
        };
        Self {
            bytes: u8x64::from_slice(simd, &text[..BLOCK]),
            following: u8x64::from_slice(simd, &text[1..]),
        }
    }

    #[inline(always)]
    pub fn equal_to(self, byte: u8) -> u64 {
        self.bytes.simd_eq(byte).to_bitmask()
    }

    /// The bytes in `first..=last`. One comparison is enough, because subtracting `first` wraps
    /// smaller bytes round to large values.
    #[inline(always)]
    pub fn within(self, first: u8, last: u8) -> u64 {
        (self.bytes - first).simd_le(last - first).to_bitmask()
    }

    /// Spaces, tabs and line breaks. Other control characters count as text, so that a damaged
    /// stretch of a file is never skipped.
    #[inline(always)]
    pub fn blanks(self) -> u64 {
        self.equal_to(b' ') | self.within(b'\t', b'\r')
    }

    /// The last byte of each line break, be it LF, CR LF or CR.
    #[inline(always)]
    pub fn line_ends(self) -> u64 {
        self.equal_to(b'\n') | (self.equal_to(b'\r') & !self.following.simd_eq(b'\n').to_bitmask())
    }
}
