//! The field scanner: finds every field and line of a window with vector masks.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::record::Record;
use crate::read::scan::Block;

/// Where the fields and the whole lines of a text are.
#[derive(Default)]
pub(super) struct Fields {
    /// The start and the end of each field in turn, and then spare room.
    edges: Vec<u32>,
    /// For each line, the offset after its line break and the number of fields up to there.
    lines: Vec<[u32; 2]>,
}

impl Fields {
    /// Scans `text`, which is shorter than 4 GiB.
    pub fn scan(&mut self, text: &[u8]) {
        dispatch!(Level::new(), simd => self.scan_with(simd, text));
    }

    /// The length of the whole lines.
    pub fn length(&self) -> usize {
        self.lines.last().map_or(0, |&[end, _]| end as usize)
    }

    /// The number of whole lines.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The records on some lines of the text that was scanned.
    #[inline(always)]
    pub fn records<'a>(
        &'a self,
        text: &'a [u8],
        lines: Range<usize>,
    ) -> impl Iterator<Item = Record<'a>> {
        let (spans, _) = self.edges.as_chunks();
        let mut before = lines
            .start
            .checked_sub(1)
            .map_or([0, 0], |line| self.lines[line]);
        self.lines[lines].iter().map(move |&line| {
            let [start, first] = std::mem::replace(&mut before, line).map(|place| place as usize);
            Record {
                text,
                start,
                spans: &spans[first..line[1] as usize],
                found: &[],
            }
        })
    }

    /// A field starts or ends wherever a byte and the one before it differ in being blank. The
    /// text is taken to follow a blank, so starts and ends alternate, and since a line break is
    /// blank, a line has an even number of them.
    #[inline(always)]
    fn scan_with<S: Simd>(&mut self, simd: S, text: &[u8]) {
        self.lines.clear();
        let mut count = 0;
        let mut blank_before = 1;
        for offset in (0..text.len()).step_by(64) {
            let block = Block::load(simd, &text[offset..]);
            let blanks = block.blanks();
            let mut edges = blanks ^ (blanks << 1 | blank_before);
            blank_before = blanks >> 63;

            let mut line_ends = block.line_ends();
            while line_ends != 0 {
                let so_far = (edges & (line_ends ^ (line_ends - 1))).count_ones();
                let after = offset as u32 + line_ends.trailing_zeros() + 1;
                self.lines.push([after, (count as u32 + so_far) / 2]);
                line_ends &= line_ends - 1;
            }

            if self.edges.len() < count + 64 {
                self.edges.resize(2 * count + 1024, 0);
            }
            let (room, _) = self.edges[count..count + 64].as_chunks_mut::<8>();
            count += edges.count_ones() as usize;
            // Eight at a time, wanted or not, is cheaper than a branch for each.
            for eight in room {
                for edge in eight {
                    *edge = offset as u32 + edges.trailing_zeros();
                    edges &= edges.wrapping_sub(1);
                }
                if edges == 0 {
                    break;
                }
            }
        }
    }
}
