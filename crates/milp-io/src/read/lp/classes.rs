//! The scanner under the LP lexer: bitmaps that say where blanks, lines and words end.

use fearless_simd::{Level, Simd, dispatch};

use crate::read::scan::Block;

/// One bit for each byte of a text, in three classes. Past the text, all is blank.
#[derive(Default)]
pub(super) struct Classes(Vec<Masks>);

#[derive(Clone, Copy)]
struct Masks {
    solid: u64,
    line_ends: u64,
    /// Blanks, control characters and `* + - : < = > [ \ ] ^`.
    delimiters: u64,
}

impl Classes {
    pub fn scan(&mut self, text: &[u8]) {
        dispatch!(Level::new(), simd => self.scan_with(simd, text));
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&mut self, simd: S, text: &[u8]) {
        self.0.clear();
        for offset in (0..=text.len()).step_by(64) {
            let block = Block::load(simd, &text[offset..]);
            let delimiters = block.within(0, b' ')
                | block.within(b'*', b'+')
                | block.equal_to(b'-')
                | block.equal_to(b':')
                | block.within(b'<', b'>')
                | block.within(b'[', b'^');
            self.0.push(Masks {
                solid: !block.blanks(),
                line_ends: block.line_ends(),
                delimiters,
            });
        }
    }

    /// The first byte from `from` on that is not blank, and the number of line breaks before it.
    /// If there is none, the place is past the text.
    #[inline(always)]
    pub fn next_solid(&self, from: usize) -> (usize, u64) {
        let (mut at, mut lines) = (from, 0);
        while let Some(masks) = self.0.get(at / 64) {
            let solid = masks.solid >> (at % 64);
            let mut line_ends = (masks.line_ends >> (at % 64)) & (solid.wrapping_sub(1) & !solid);
            while line_ends != 0 {
                lines += 1;
                line_ends &= line_ends - 1;
            }
            if solid != 0 {
                return (at + solid.trailing_zeros() as usize, lines);
            }
            at = (at | 63) + 1;
        }
        (at, lines)
    }

    /// The first delimiter from `from` on, or else the end of the text.
    #[inline(always)]
    pub fn next_delimiter(&self, from: usize) -> usize {
        let mut at = from;
        while let Some(masks) = self.0.get(at / 64) {
            let delimiters = masks.delimiters >> (at % 64);
            if delimiters != 0 {
                return at + delimiters.trailing_zeros() as usize;
            }
            at = (at | 63) + 1;
        }
        from
    }
}
