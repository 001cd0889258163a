//! The LP writer, which keeps to what CPLEX, Gurobi, HiGHS, SCIP and Xpress all read.

use std::io::{self, Write};

use milp_model::{Parts, RowKind, Sense, SosKind, VariableKind};

use super::OneSide;
use super::output::Output;
use crate::portable::{self, Dialect};

/// A line is broken once it is longer than this.
const WIDTH: usize = 72;

/// Words that some reader takes for a keyword or a number.
const RESERVED: [&str; 51] = [
    "bin",
    "binaries",
    "binary",
    "bins",
    "bound",
    "bounds",
    "cuts",
    "delayed",
    "e",
    "end",
    "free",
    "g.c.",
    "gen",
    "gencons",
    "general",
    "generals",
    "gens",
    "inf",
    "infinity",
    "int",
    "integer",
    "integers",
    "ints",
    "lazy",
    "max",
    "maximise",
    "maximize",
    "maximum",
    "min",
    "minimise",
    "minimize",
    "minimum",
    "nan",
    "p.i.",
    "pwl",
    "pwlobj",
    "s.c.",
    "s.i.",
    "s.t",
    "s.t.",
    "scenario",
    "semi",
    "semis",
    "sos",
    "st",
    "st.",
    "subject",
    "subjectto",
    "such",
    "suchthat",
    "user",
];

struct Lp;

impl Dialect for Lp {
    const UNNAMED_ROWS: bool = true;
    const OFFSET: bool = false;
    const SEMI_INTEGERS: bool = true;

    fn spells(&self, name: &[u8], index: usize) -> bool {
        let byte = name[index];
        let reserved = || {
            matches!(
                name,
                [b'0'..=b'9' | b'.' | b',' | b'(' | b')' | b'{' | b'}', ..]
                    | [b'e' | b'E', b'0'..=b'9' | b'.' | b'e' | b'E', ..]
            ) || RESERVED
                .iter()
                .any(|word| name.eq_ignore_ascii_case(word.as_bytes()))
        };
        (byte.is_ascii_alphanumeric() || b"_(),.!\"#$%&?@`'{}~".contains(&byte))
            && !(index == 0 && reserved())
            && !(index + 1 == name.len() && byte == b',')
    }

    fn has_sides(&self, lower: f64, upper: f64, _: bool) -> bool {
        OneSide::of(lower, upper).is_some()
    }
}

pub(super) fn write(model: &Parts, sink: &mut dyn Write) -> io::Result<()> {
    let (model, comments) = portable::fit(model, &Lp);
    let mut writer = Writer {
        model: &model,
        out: Output::new(sink),
    };
    if !model.name.is_empty() {
        writer
            .out
            .text("\\Problem name: ")
            .text(&model.name)
            .end_line()?;
    }
    writer.out.comments("\\ ", &comments)?;
    writer.objective()?;
    writer.rows()?;
    writer.bounds()?;
    writer.list("Binaries", |column| is_binary(&model, column))?;
    writer.list("Generals", |column| {
        model.kinds[column].is_integer() && !is_binary(&model, column)
    })?;
    writer.list("Semi-Continuous", |column| model.kinds[column].is_semi())?;
    writer.sets()?;
    writer.out.line("End")?;
    writer.out.finish()
}

fn is_binary(model: &Parts, column: usize) -> bool {
    (
        model.kinds[column],
        model.column_lower[column],
        model.column_upper[column],
    ) == (VariableKind::Integer, 0.0, 1.0)
}

struct Writer<'a, 'b> {
    model: &'a Parts,
    out: Output<'b>,
}

impl<'b> Writer<'_, 'b> {
    /// Starts an item: after a space, and on a new line if this one is full.
    #[inline]
    fn item(&mut self) -> io::Result<&mut Output<'b>> {
        if self.out.column() > WIDTH {
            self.out.end_line()?;
        }
        Ok(self.out.text(" "))
    }

    #[inline]
    fn term(&mut self, coefficient: f64, column: usize) -> io::Result<()> {
        let name = self.model.column_names.get(column);
        let out = self
            .item()?
            .text(if coefficient < 0.0 { "- " } else { "+ " });
        if coefficient.abs() != 1.0 {
            out.number(coefficient.abs()).text(" ");
        }
        out.text(name);
        Ok(())
    }

    /// Names every variable, since the order of first mention is the order of the columns.
    fn objective(&mut self) -> io::Result<()> {
        let model = self.model;
        self.out.line(if model.sense == Sense::Maximize {
            "Maximize"
        } else {
            "Minimize"
        })?;
        self.out.text(" ").text(&model.objective_name).text(":");
        for (column, &cost) in model.costs.iter().enumerate() {
            self.term(cost, column)?;
        }
        self.out.end_line()
    }

    fn rows(&mut self) -> io::Result<()> {
        let model = self.model;
        self.out.line("Subject To")?;
        let mut section = RowKind::Ordinary;
        for (row, (columns, values)) in model.matrix.by_rows().lanes().enumerate() {
            let Some(side) = OneSide::of(model.row_lower[row], model.row_upper[row]) else {
                continue;
            };
            if std::mem::replace(&mut section, model.row_kinds[row]) != section {
                self.out.line(if section == RowKind::Lazy {
                    "Lazy Constraints"
                } else {
                    "User Cuts"
                })?;
            }
            if !model.row_names.get(row).is_empty() {
                self.item()?.text(model.row_names.get(row)).text(":");
            }
            if let Some(indicator) = model.indicator(row) {
                let arrow = if indicator.active {
                    " = 1 ->"
                } else {
                    " = 0 ->"
                };
                self.item()?
                    .text(model.column_names.get(indicator.column))
                    .text(arrow);
            }
            model.column_names.preload(columns);
            for (&column, &value) in columns.iter().zip(values) {
                self.term(value, column as usize)?;
            }
            if columns.is_empty() && model.num_columns() > 0 {
                self.term(0.0, 0)?;
            }
            match side {
                OneSide::AtMost(side) => self.out.text(" <= ").number(side),
                OneSide::AtLeast(side) => self.out.text(" >= ").number(side),
                OneSide::Equal(side) => self.out.text(" = ").number(side),
            }
            .end_line()?;
        }
        Ok(())
    }

    fn bounds(&mut self) -> io::Result<()> {
        let model = self.model;
        let mut header = Some("Bounds");
        for column in (0..model.num_columns()).filter(|&column| !is_binary(model, column)) {
            let (lower, upper) = (model.column_lower[column], model.column_upper[column]);
            if (lower, upper) == (0.0, f64::INFINITY) {
                continue;
            }
            self.out.open(&mut header)?;
            let (out, name) = (self.out.text(" "), model.column_names.get(column));
            match (lower, upper) {
                (f64::NEG_INFINITY, f64::INFINITY) => out.text(name).text(" free"),
                _ if lower == upper => out.text(name).text(" = ").number(lower),
                (_, f64::INFINITY) => out.text(name).text(" >= ").number(lower),
                (f64::NEG_INFINITY, _) => {
                    out.text("-inf <= ").text(name).text(" <= ").number(upper)
                }
                _ => out
                    .number(lower)
                    .text(" <= ")
                    .text(name)
                    .text(" <= ")
                    .number(upper),
            }
            .end_line()?;
        }
        Ok(())
    }

    fn list(&mut self, header: &str, belongs: impl Fn(usize) -> bool) -> io::Result<()> {
        let model = self.model;
        let mut header = Some(header);
        for column in (0..model.num_columns()).filter(|&column| belongs(column)) {
            self.out.open(&mut header)?;
            self.item()?.text(model.column_names.get(column));
        }
        if header.is_none() {
            self.out.end_line()
        } else {
            Ok(())
        }
    }

    fn sets(&mut self) -> io::Result<()> {
        let model = self.model;
        let mut header = Some("SOS");
        for set in &model.sos {
            self.out.open(&mut header)?;
            self.item()?
                .text(&set.name)
                .text(if set.kind == SosKind::One {
                    ": S1::"
                } else {
                    ": S2::"
                });
            for &(column, weight) in &set.members {
                self.item()?
                    .text(model.column_names.get(column))
                    .text(":")
                    .number(weight);
            }
            self.out.end_line()?;
        }
        Ok(())
    }
}
