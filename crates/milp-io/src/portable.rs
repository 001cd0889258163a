//! Fitting a model to what a format can say, in a way that reading undoes.
//!
//! Other solvers must read our files, so nothing is added to the grammars. A name that cannot be
//! spelled is percent-encoded, and a row that cannot be two-sided becomes two rows. A comment at
//! the top of the file tells our readers to undo both.

use std::borrow::Cow;

use bstr::ByteSlice;
use foldhash::HashSet;
use milp_model::{Indicator, Lanes, Names, Order, Parts, RowKind};

/// The comment, after its opening character.
pub(crate) const NOTICE: &str =
    "milp-io: names are percent-encoded, and a row marked %~ is the upper side of the row before";

/// Starts a suffix that only makes a name unique.
const UNIQUE: &str = "%_";

/// Starts the suffix of the second of two rows that stand for one.
const UPPER_SIDE: &str = "%~";

/// What a format can say.
pub(crate) trait Dialect {
    /// Whether a row may have no name.
    const UNNAMED_ROWS: bool;

    /// Whether the byte at `index` may stand there. A reserved word's first byte may not.
    fn spells(&self, name: &[u8], index: usize) -> bool;

    /// Whether one row can have these sides.
    fn has_sides(&self, lower: f64, upper: f64) -> bool;
}

/// A model that `dialect` can write as it stands, with the rows of each kind together, and whether
/// it needs the [`NOTICE`].
pub(crate) fn fit<'a, D: Dialect>(model: &'a Parts, dialect: &D) -> (Cow<'a, Parts>, bool) {
    let mut kinds = vec![RowKind::Ordinary];
    for kind in &model.row_kinds {
        if !kinds.contains(kind) {
            kinds.push(*kind);
        }
    }
    let mut rows = Vec::with_capacity(model.num_rows());
    for kind in kinds {
        for row in (0..model.num_rows()).filter(|&row| model.row_kinds[row] == kind) {
            rows.push(row);
            if !dialect.has_sides(model.row_lower[row], model.row_upper[row]) {
                rows.push(row);
            }
        }
    }
    let encoded = rows.len() > model.num_rows() || !is_spelled(model, dialect);
    let mut fitted = Cow::Borrowed(model);
    if !rows.iter().copied().eq(0..model.num_rows()) {
        select_rows(fitted.to_mut(), &rows);
    }
    if encoded {
        encode(fitted.to_mut(), &rows, dialect);
    }
    (fitted, encoded)
}

/// Whether a comment, with its opening character, is the [`NOTICE`].
pub(crate) fn is_notice(comment: &[u8]) -> bool {
    comment
        .get(1..)
        .is_some_and(|text| text.trim_ascii() == NOTICE.as_bytes())
}

/// Undoes [`fit`]. Two rows are joined only if they still differ in nothing but their sides.
pub(crate) fn restore(model: &mut Parts) {
    let is_marked = |model: &Parts, row| model.row_names.get(row).contains_str(UPPER_SIDE);
    if (0..model.num_rows()).any(|row| is_marked(model, row)) {
        let matrix = model.matrix.by_rows();
        let mut kept: Vec<usize> = Vec::new();
        let mut uppers = Vec::new();
        let shape = |row| {
            let condition = model
                .indicator(row)
                .map(|indicator| (indicator.column, indicator.active));
            (model.row_kinds[row], condition, matrix.lane(row))
        };
        for row in 0..model.num_rows() {
            match (kept.last(), uppers.last_mut()) {
                (Some(&before), Some(upper @ &mut f64::INFINITY))
                    if is_marked(model, row)
                        && model.row_lower[row] == f64::NEG_INFINITY
                        && shape(row) == shape(before) =>
                {
                    *upper = model.row_upper[row];
                }
                _ => {
                    kept.push(row);
                    uppers.push(model.row_upper[row]);
                }
            }
        }
        select_rows(model, &kept);
        model.row_upper = uppers;
    }
    model.row_names = model.row_names.iter().map(decode).collect();
    model.column_names = model.column_names.iter().map(decode).collect();
    let sets = model.sos.iter_mut().map(|set| &mut set.name);
    for name in sets.chain([&mut model.name, &mut model.objective_name]) {
        *name = decode(name);
    }
}

/// Replaces the rows by those listed.
fn select_rows(model: &mut Parts, rows: &[usize]) {
    fn select<T: Copy>(items: &[T], rows: &[usize]) -> Vec<T> {
        rows.iter().map(|&row| items[row]).collect()
    }
    let (matrix, mut lanes) = (model.matrix.by_rows(), Lanes::new(Order::Rows));
    for &row in rows {
        lanes.extend(matrix.lane(row));
        lanes.close();
    }
    model.matrix = lanes.finish(model.num_columns());
    let moved = |(row, &old)| {
        Some(Indicator {
            row,
            ..*model.indicator(old)?
        })
    };
    model.indicators = rows.iter().enumerate().filter_map(moved).collect();
    model.row_names = rows.iter().map(|&row| model.row_names.get(row)).collect();
    model.row_lower = select(&model.row_lower, rows);
    model.row_upper = select(&model.row_upper, rows);
    model.row_kinds = select(&model.row_kinds, rows);
}

/// Whether every name can be written as it is, and tells its owner from the others.
fn is_spelled<D: Dialect>(model: &Parts, dialect: &D) -> bool {
    fn all_fit<'a>(mut names: impl Iterator<Item = &'a [u8]>, dialect: &impl Dialect) -> bool {
        let mut seen = HashSet::default();
        let spells = |name: &[u8]| (0..name.len()).all(|index| dialect.spells(name, index));
        names.all(|name| !name.is_empty() && spells(name) && seen.insert(name))
    }
    let rows = model
        .row_names
        .iter()
        .filter(|name| !(D::UNNAMED_ROWS && name.is_empty()));
    model.name.trim_ascii() == model.name
        && !model.name.iter().any(u8::is_ascii_control)
        && all_fit(rows.chain([&model.objective_name[..]]), dialect)
        && all_fit(model.column_names.iter(), dialect)
        && all_fit(model.sos.iter().map(|set| &set.name[..]), dialect)
}

/// Encodes every name, and gives each of the pairs in `rows` one side.
fn encode(model: &mut Parts, rows: &[usize], dialect: &impl Dialect) {
    let is_second = |row: usize| row > 0 && rows.get(row) == Some(&rows[row - 1]);
    for row in (0..rows.len()).filter(|&row| is_second(row)) {
        model.row_upper[row - 1] = f64::INFINITY;
        model.row_lower[row] = f64::NEG_INFINITY;
    }
    let names = model.row_names.iter().chain([&model.objective_name[..]]);
    let names = encode_all(names, dialect, is_second);
    model.row_names = names.iter().take(rows.len()).collect();
    model.objective_name = names.get(rows.len()).to_vec();
    model.column_names = encode_all(model.column_names.iter(), dialect, |_| false);
    let names = encode_all(model.sos.iter().map(|set| &set.name[..]), dialect, |_| {
        false
    });
    for (set, name) in model.sos.iter_mut().zip(names.iter()) {
        set.name = name.to_vec();
    }
    model.name = percent_encoded(&model.name, |name, index| name[index].is_ascii_graphic());
}

fn encode_all<'a>(
    names: impl Iterator<Item = &'a [u8]>,
    dialect: &impl Dialect,
    is_upper_side: impl Fn(usize) -> bool,
) -> Names {
    let mut seen = HashSet::default();
    let encode = |(number, name): (usize, &'a [u8])| {
        let mut text = percent_encoded(name, |name, index| dialect.spells(name, index));
        if is_upper_side(number) {
            text.extend(format!("{UPPER_SIDE}{number}").bytes());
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

fn decode(text: &[u8]) -> Vec<u8> {
    let suffix = text.rfind_byte(b'%').filter(|&at| {
        [UNIQUE, UPPER_SIDE]
            .iter()
            .any(|start| text[at..].starts_with_str(start))
    });
    percent_encoding::percent_decode(&text[..suffix.unwrap_or(text.len())]).collect()
}
