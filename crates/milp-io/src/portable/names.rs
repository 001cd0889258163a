//! Names that every solver reads: percent-encoded, unique and short.

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};
use milp_model::{Names, Parts};

use super::dialect::Dialect;

/// Starts a suffix that only makes a name unique.
const UNIQUE: &str = "%_";

/// Starts the suffix of the second of two rows that stand for one.
pub(super) const UPPER_SIDE: &str = "%~";

/// Starts the suffix of a row or a variable that is no part of the model.
pub(super) const AUXILIARY: &str = "%#";

/// Starts the suffix of a name whose tail is in the comments with the same mark and number.
const SHORTENED: &str = "%&";

/// The longest name that CPLEX, Gurobi, GLPK and SCIP all read, in bytes.
const LONGEST: usize = 254;

/// A longer name is split into pieces of at most this many bytes. The first stays in place.
const PIECE: usize = 128;

/// Changes every name in a model.
pub(crate) fn rename(model: &mut Parts, mut change: impl FnMut(&[u8]) -> Vec<u8>) {
    model.row_names = model.row_names.iter().map(&mut change).collect();
    model.column_names = model.column_names.iter().map(&mut change).collect();
    let sets = model.sos.iter_mut().map(|set| &mut set.name);
    for name in sets.chain([&mut model.name, &mut model.objective_name]) {
        *name = change(name);
    }
}

/// Whether every name can be written as it is, and is unique among its kind.
pub(super) fn are_spelled<D: Dialect>(model: &Parts, dialect: &D) -> bool {
    fn all_fit<'a>(mut names: impl Iterator<Item = &'a [u8]>, dialect: &impl Dialect) -> bool {
        let mut seen = HashSet::default();
        let spells = |name: &[u8]| (0..name.len()).all(|index| dialect.spells(name, index));
        names.all(|name| (1..=LONGEST).contains(&name.len()) && spells(name) && seen.insert(name))
    }
    let rows = model
        .row_names
        .iter()
        .filter(|name| !(D::UNNAMED_ROWS && name.is_empty()));
    model.name.len() <= LONGEST
        && model.name.trim_ascii() == model.name
        && !model.name.iter().any(u8::is_ascii_control)
        && all_fit(rows.chain([&model.objective_name[..]]), dialect)
        && all_fit(model.column_names.iter(), dialect)
        && all_fit(model.sos.iter().map(|set| &set.name[..]), dialect)
}

/// Encodes every name. A row or a column may be given a mark, which starts its suffix.
pub(super) fn encode(
    model: &mut Parts,
    dialect: &impl Dialect,
    row_mark: impl Fn(usize) -> Option<&'static str>,
    column_mark: impl Fn(usize) -> Option<&'static str>,
) {
    let names = model.row_names.iter().chain([&model.objective_name[..]]);
    let names = encode_all(names, dialect, row_mark);
    model.row_names = names.iter().take(model.num_rows()).collect();
    model.objective_name = names.get(model.num_rows()).to_vec();
    model.column_names = encode_all(model.column_names.iter(), dialect, column_mark);
    let names = encode_all(model.sos.iter().map(|set| &set.name[..]), dialect, |_| None);
    for (set, name) in model.sos.iter_mut().zip(names.iter()) {
        set.name = name.to_vec();
    }
    model.name = percent_encoded(&model.name, |name, index| name[index].is_ascii_graphic());
}

fn encode_all<'a>(
    names: impl Iterator<Item = &'a [u8]>,
    dialect: &impl Dialect,
    mark: impl Fn(usize) -> Option<&'static str>,
) -> Names {
    let mut seen = HashSet::default();
    let encode = |(number, name): (usize, &'a [u8])| {
        let mut text = percent_encoded(name, |name, index| dialect.spells(name, index));
        if let Some(mark) = mark(number) {
            text.extend(format!("{mark}{number}").bytes());
        } else if name.is_empty() || !seen.insert(name) {
            text.extend(format!("{UNIQUE}{number}").bytes());
        }
        text
    };
    names.enumerate().map(encode).collect()
}

fn percent_encoded(name: &[u8], spells: impl Fn(&[u8], usize) -> bool) -> Vec<u8> {
    let mut text = Vec::with_capacity(name.len());
    for (index, &byte) in name.iter().enumerate() {
        if byte != b'%' && spells(name, index) {
            text.push(byte);
        } else {
            text.extend(percent_encoding::percent_encode_byte(byte).bytes());
        }
    }
    text
}

/// An encoded name without its suffix, if that starts with `mark`, and the suffix's number.
fn split_mark<'a>(name: &'a [u8], mark: &str) -> Option<(&'a [u8], &'a [u8])> {
    let (stem, suffix) = name.split_at(name.rfind_byte(b'%')?);
    Some((stem, suffix.strip_prefix(mark.as_bytes())?))
}

pub(super) fn has_mark(name: &[u8], mark: &str) -> bool {
    split_mark(name, mark).is_some()
}

pub(super) fn decode(name: &[u8]) -> Vec<u8> {
    let mut marks = [UNIQUE, UPPER_SIDE].into_iter();
    let stem = marks
        .find_map(|mark| split_mark(name, mark))
        .map_or(name, |(stem, _)| stem);
    percent_encoding::percent_decode(stem).collect()
}

/// Shortens the encoded names that are too long, and returns the comments that hold their tails.
pub(super) fn shorten(model: &mut Parts) -> Vec<Vec<u8>> {
    let mut comments = Vec::new();
    rename(model, |name| {
        if name.len() <= LONGEST {
            return name.to_vec();
        }
        let mark = format!("{SHORTENED}{}", comments.len());
        let (head, mut tail) = split_piece(name);
        while !tail.is_empty() {
            let piece;
            (piece, tail) = split_piece(tail);
            comments.push([mark.as_bytes(), b" ", piece].concat());
        }
        [head, mark.as_bytes()].concat()
    });
    comments
}

/// Splits `text` between two characters, after at most [`PIECE`] bytes.
fn split_piece(text: &[u8]) -> (&[u8], &[u8]) {
    let ends = text.char_indices().map(|(_, end, _)| end);
    text.split_at(ends.take_while(|&end| end <= PIECE).last().unwrap_or(0))
}

/// The tails of shortened names, by their numbers.
#[derive(Default)]
pub(super) struct Tails(HashMap<Vec<u8>, Vec<u8>>);

impl Tails {
    pub fn note(&mut self, comment: &[u8]) {
        let marked = comment.strip_prefix(SHORTENED.as_bytes());
        if let Some((number, piece)) = marked.and_then(|text| text.split_once_str(" ")) {
            self.0.entry(number.to_vec()).or_default().extend(piece);
        }
    }

    /// Undoes [`shorten`]. Each tail is used once, so names grow by no more than the file holds.
    pub fn rejoin(mut self, model: &mut Parts) {
        if !self.0.is_empty() {
            rename(model, |name| {
                let whole = split_mark(name, SHORTENED)
                    .and_then(|(head, number)| Some([head, &self.0.remove(number)?].concat()));
                whole.unwrap_or_else(|| name.to_vec())
            });
        }
    }
}
