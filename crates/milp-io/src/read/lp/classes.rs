//! The scanner under the LP lexer: bitmaps that say where blanks, lines and words end.

use std::hint::black_box;

use fearless_simd::{Level, Simd, dispatch};

use crate::read::producer::Producer;
use crate::read::scan::{BLOCK, Block};

/// One bit for each byte of a text, in each class. Bytes past the end of the text count as blank.
#[derive(Default)]
pub(super) struct Classes(Vec<Masks>);

#[derive(Clone, Copy)]
struct Masks {
    /// The bytes that are not blank.
    solid: u64,
    line_ends: u64,
    /// The bytes that end a name: blanks, control characters and `* + - : < = > [ \ ] ^`. Some
    /// writers allow most of these in names, and their files have fewer delimiters.
    delimiters: u64,
    /// The bytes after delimiters that are likely to start a name.
    name_starts: u64,
}

impl Classes {
    pub fn scan(&mut self, text: &[u8], producer: Producer) {
        // COPT lets a name hold a colon, and Gurobi does not.
        let colon = if producer == Producer::Copt {
            b' '
        } else {
            b':'
        };
        if producer.needs_blanks() {
            dispatch!(Level::new(), simd => self.scan_with::<_, true>(simd, text, colon));
        } else {
            dispatch!(Level::new(), simd => self.scan_with::<_, false>(simd, text, colon));
        }
    }

    #[inline(always)]
    fn scan_with<S: Simd, const BLANKS: bool>(&mut self, simd: S, text: &[u8], colon: u8) {
        self.0.clear();
        let mut delimiter_before = 1;
        for offset in (0..=text.len()).step_by(BLOCK) {
            let block = Block::load(simd, &text[offset..]);
            let (operators, letters) = if BLANKS {
                (block.equal_to(b'\\'), block.within(b'A', u8::MAX))
            } else {
                let operators = block.within(b'*', b'+')
                    | block.equal_to(b'-')
                    | block.within(b'<', b'>')
                    | block.within(b'[', b'^');
                (operators, !block.within(b'0', b'9'))
            };
            let delimiters = block.within(0, b' ') | block.equal_to(colon) | operators;
            // Without `black_box`, LLVM packs the masks into one vector a bit at a time, which
            // makes the scan several times as slow with AVX2.
            let (delimiters, letters) = (black_box(delimiters), black_box(letters));
            let name_starts = (delimiters << 1 | delimiter_before) & !delimiters & letters;
            delimiter_before = delimiters >> (BLOCK - 1);
            self.0.push(Masks {
                name_starts,
                solid: black_box(!block.blanks()),
                line_ends: black_box(block.line_ends()),
                delimiters,
            });
        }
    }

    /// The first byte from `from` on that is not blank, and the number of line breaks before it.
    /// If there is none, the place is past the text.
    #[inline(always)]
    pub fn next_solid(&self, from: usize) -> (usize, u64) {
        let (mut at, mut lines) = (from, 0);
        while let Some(masks) = self.0.get(at / BLOCK) {
            let solid = masks.solid >> (at % BLOCK);
            let mut line_ends =
                (masks.line_ends >> (at % BLOCK)) & (solid.wrapping_sub(1) & !solid);
            while line_ends != 0 {
                lines += 1;
                line_ends &= line_ends - 1;
            }
            if solid != 0 {
                return (at + solid.trailing_zeros() as usize, lines);
            }
            at = (at / BLOCK + 1) * BLOCK;
        }
        (at, lines)
    }

    /// The first delimiter from `from` on, or else the end of the text.
    #[inline(always)]
    pub fn next_delimiter(&self, from: usize) -> usize {
        self.next(from, |masks| masks.delimiters).unwrap_or(from)
    }

    /// The first place from `from` on where a name is likely to start.
    #[inline(always)]
    pub fn next_name(&self, from: usize) -> Option<usize> {
        self.next(from, |masks| masks.name_starts)
    }

    /// The end of the word at `start` in `text`. Anything on one line may stand within square
    /// brackets; if they are not closed, the error holds the end of the line.
    #[inline(always)]
    pub fn word_end(&self, text: &[u8], start: usize) -> Result<usize, usize> {
        let mut depth = 0_u32;
        let mut end = self.next_delimiter(start);
        while let Some(&byte) = text.get(end) {
            match (byte, depth) {
                (b'[', _) => depth += 1,
                (_, 0) => break,
                (b']', _) => depth -= 1,
                (b'\r' | b'\n', _) => return Err(end),
                _ => {}
            }
            end = self.next_delimiter(end + 1);
        }
        Ok(end)
    }

    #[inline(always)]
    fn next(&self, from: usize, class: impl Fn(&Masks) -> u64) -> Option<usize> {
        let mut at = from;
        loop {
            let bits = class(self.0.get(at / BLOCK)?) >> (at % BLOCK);
            if bits != 0 {
                return Some(at + bits.trailing_zeros() as usize);
            }
            at = (at / BLOCK + 1) * BLOCK;
        }
    }
}
