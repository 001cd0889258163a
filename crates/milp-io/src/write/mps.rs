//! The MPS writer. Fields keep to the fixed columns for as long as the names are short enough.

use std::io::{self, Write};

use milp_model::{Parts, RowKind, Sense, SosKind, VariableKind, bound};

use super::OneSide;
use super::output::Output;
use crate::portable::{self, Dialect};

/// The columns, counted from 0, at which the fields of fixed MPS start.
const FIRST_NAME: usize = 4;
const SECOND_NAME: usize = 14;
const VALUE: usize = 24;
const THIRD_NAME: usize = 39;

/// Names that some reader mistakes for a keyword. The last three are those that this writer gives
/// to its sets of right-hand sides, ranges and bounds.
const RESERVED: [&str; 11] = [
    "NAME",
    "OBJSENSE",
    "CSECTION",
    "QCMATRIX",
    "QSECTION",
    "MARKER",
    "'MARKER'",
    "\"MARKER\"",
    "RHS1",
    "RNG1",
    "BND1",
];

struct Mps {
    has_sos: bool,
}

impl Dialect for Mps {
    const UNNAMED_ROWS: bool = false;
    const OFFSET: bool = true;
    const SEMI_INTEGERS: bool = false;

    fn spells(&self, name: &[u8], index: usize) -> bool {
        let is = |word: &str| name.eq_ignore_ascii_case(word.as_bytes());
        let reserved = || RESERVED.into_iter().any(is) || (self.has_sos && (is("S1") || is("S2")));
        match name[index] {
            ..=b' ' | 0x7f => false,
            0x80.. => !bstr::decode_utf8(&name[index..])
                .0
                .is_some_and(char::is_whitespace),
            byte => index > 0 || !(byte == b'$' || byte == b'*' || reserved()),
        }
    }

    /// CPLEX refuses a range on a special row.
    fn has_sides(&self, lower: f64, upper: f64, special: bool) -> bool {
        side_and_range(lower, upper).is_some_and(|(_, range)| !special || range.is_none())
    }
}

/// A right-hand side and a range from which a reader gets exactly these sides. Because of
/// rounding, there may be no such pair.
fn side_and_range(lower: f64, upper: f64) -> Option<(OneSide, Option<f64>)> {
    if let Some(side) = OneSide::of(lower, upper) {
        return Some((side, None));
    }
    let width = upper - lower;
    let ranges = [width, width.next_up(), width.next_down()];
    ranges
        .into_iter()
        .filter(|&range| range > 0.0 && bound(range).is_finite())
        .find_map(|range| {
            let side = if lower + range == upper {
                OneSide::AtLeast(lower)
            } else {
                OneSide::AtMost(upper)
            };
            (lower + range == upper || upper - range == lower).then_some((side, Some(range)))
        })
}

pub(super) fn write(model: &Parts, sink: &mut dyn Write) -> io::Result<()> {
    let (model, comments) = portable::fit(
        model,
        &Mps {
            has_sos: !model.sos.is_empty(),
        },
    );
    let mut writer = Writer {
        model: &model,
        out: Output::new(sink),
    };
    writer.out.comments("* ", &comments)?;
    writer.head()?;
    writer.rows()?;
    writer.columns()?;
    writer.sides()?;
    writer.bounds()?;
    writer.conditions()?;
    writer.out.line("ENDATA")?;
    writer.out.finish()
}

struct Writer<'a, 'b> {
    model: &'a Parts,
    out: Output<'b>,
}

impl<'a> Writer<'a, '_> {
    /// Writes a line of data. An empty second name is left out.
    #[inline]
    fn record(&mut self, code: &str, names: [&[u8]; 2], value: Option<f64>) -> io::Result<()> {
        self.out.text(" ").text(code).tab(FIRST_NAME).text(names[0]);
        if !names[1].is_empty() {
            self.out.tab(SECOND_NAME).text(names[1]);
        }
        if let Some(value) = value {
            self.out.tab(VALUE).number(value);
        }
        self.out.end_line()
    }

    /// The number, the side and the range of each row.
    fn shapes(&self) -> impl Iterator<Item = (usize, OneSide, Option<f64>)> + use<'a> {
        let model = self.model;
        (0..model.num_rows()).filter_map(|row| {
            let (side, range) = side_and_range(model.row_lower[row], model.row_upper[row])?;
            Some((row, side, range))
        })
    }

    fn head(&mut self) -> io::Result<()> {
        self.out.text("NAME");
        if !self.model.name.is_empty() {
            self.out.tab(SECOND_NAME).text(&self.model.name);
        }
        self.out.end_line()?;
        if self.model.sense == Sense::Maximize {
            self.out.line("OBJSENSE")?;
            self.out.line("    MAX")?;
        }
        Ok(())
    }

    fn rows(&mut self) -> io::Result<()> {
        let model = self.model;
        self.out.line("ROWS")?;
        self.record("N", [&model.objective_name, b""], None)?;
        let mut section = RowKind::Ordinary;
        for (row, side, _) in self.shapes() {
            if std::mem::replace(&mut section, model.row_kinds[row]) != section {
                self.out.line(if section == RowKind::Lazy {
                    "LAZYCONS"
                } else {
                    "USERCUTS"
                })?;
            }
            let code = match side {
                OneSide::AtMost(_) => "L",
                OneSide::AtLeast(_) => "G",
                OneSide::Equal(_) => "E",
            };
            self.record(code, [model.row_names.get(row), b""], None)?;
        }
        Ok(())
    }

    fn columns(&mut self) -> io::Result<()> {
        let model = self.model;
        self.out.line("COLUMNS")?;
        let mut in_integers = false;
        for (column, (rows, values)) in model.matrix.by_columns().lanes().enumerate() {
            self.mark(
                &mut in_integers,
                model.kinds[column] == VariableKind::Integer,
            )?;
            let (name, cost) = (model.column_names.get(column), model.costs[column]);
            if cost != 0.0 || rows.is_empty() {
                self.record("", [name, &model.objective_name], Some(cost))?;
            }
            model.row_names.preload(rows);
            for (&row, &value) in rows.iter().zip(values) {
                self.record("", [name, model.row_names.get(row as usize)], Some(value))?;
            }
        }
        self.mark(&mut in_integers, false)
    }

    fn mark(&mut self, in_integers: &mut bool, wanted: bool) -> io::Result<()> {
        if std::mem::replace(in_integers, wanted) == wanted {
            return Ok(());
        }
        self.out
            .text("    MARKER    'MARKER'")
            .tab(THIRD_NAME)
            .line(if wanted { "'INTORG'" } else { "'INTEND'" })
    }

    fn sides(&mut self) -> io::Result<()> {
        let model = self.model;
        self.out.line("RHS")?;
        if model.offset != 0.0 {
            self.record("", [b"RHS1", &model.objective_name], Some(-model.offset))?;
        }
        for (row, OneSide::AtMost(side) | OneSide::AtLeast(side) | OneSide::Equal(side), _) in
            self.shapes()
        {
            if side != 0.0 {
                self.record("", [b"RHS1", model.row_names.get(row)], Some(side))?;
            }
        }
        let mut header = Some("RANGES");
        for (row, _, range) in self.shapes().filter(|(_, _, range)| range.is_some()) {
            self.out.open(&mut header)?;
            self.record("", [b"RNG1", model.row_names.get(row)], range)?;
        }
        Ok(())
    }

    /// Writes the bounds, including each one for which readers have different defaults.
    fn bounds(&mut self) -> io::Result<()> {
        let model = self.model;
        let mut header = Some("BOUNDS");
        for (column, &kind) in model.kinds.iter().enumerate() {
            let (lower, upper) = (model.column_lower[column], model.column_upper[column]);
            let mut record = |code, value| {
                self.out.open(&mut header)?;
                self.record(code, [b"BND1", model.column_names.get(column)], value)
            };
            match (lower, upper) {
                _ if kind.is_semi() => {
                    record("LO", Some(lower))?;
                    record("SC", Some(upper))?;
                }
                (f64::NEG_INFINITY, f64::INFINITY) => record("FR", None)?,
                _ if lower == upper => record("FX", Some(lower))?,
                _ => {
                    if lower == f64::NEG_INFINITY {
                        record("MI", None)?;
                    } else if lower != 0.0 || upper < 0.0 {
                        record("LO", Some(lower))?;
                    }
                    if upper != f64::INFINITY {
                        record("UP", Some(upper))?;
                    } else if kind.is_integer() {
                        record("PL", None)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn conditions(&mut self) -> io::Result<()> {
        let model = self.model;
        let mut header = Some("SOS");
        for set in &model.sos {
            self.out.open(&mut header)?;
            self.record(
                if set.kind == SosKind::One { "S1" } else { "S2" },
                [&set.name, b""],
                None,
            )?;
            for &(column, weight) in &set.members {
                self.out
                    .tab(FIRST_NAME)
                    .text(model.column_names.get(column))
                    .tab(SECOND_NAME)
                    .number(weight)
                    .end_line()?;
            }
        }
        let mut header = Some("INDICATORS");
        for indicator in &model.indicators {
            self.out.open(&mut header)?;
            let names = [
                model.row_names.get(indicator.row),
                model.column_names.get(indicator.column),
            ];
            self.record("IF", names, Some(indicator.active.into()))?;
        }
        Ok(())
    }
}
