//! Merging columns whose records are not all together in the file, which is rare.

use milp_model::{Lanes, Order, VariableKind};

use super::Parser;
use super::columns::report;
use crate::read::name_table::Repeated;
use crate::read::warning::WarningKind;
use crate::read::{Cause, Result};

impl Parser {
    /// Each run of records was read as a column of its own. Adds every one of `parts` to the first
    /// column of its name, and renumbers the columns.
    #[cold]
    pub(super) fn merge_resumed(&mut self, mut parts: Vec<Repeated>) -> Result<()> {
        let Self {
            model,
            columns,
            warnings,
            rows,
            ..
        } = self;
        let names = std::mem::take(&mut columns.names);
        let lanes = std::mem::replace(&mut columns.lanes, Lanes::new(Order::Columns));
        let matrix = lanes.finish(model.num_rows());
        let (costs, kinds) = (
            std::mem::take(&mut model.costs),
            std::mem::take(&mut model.kinds),
        );
        model.column_lower.clear();
        model.column_upper.clear();

        let mut renumbered = vec![None; names.len()];
        for part in &parts {
            warnings.add(
                WarningKind::ResumedColumn,
                part.line,
                names.name(part.index),
            );
        }
        parts.sort_by_key(|part| part.first);
        let mut parts = parts.iter().peekable();
        for first in 0..names.len() {
            if renumbered[first].is_some() {
                continue;
            }
            let name = names.name(first);
            let (mut kind, mut cost, mut line) = (VariableKind::Continuous, 0.0, 0);
            let later = std::iter::from_fn(|| parts.next_if(|part| part.first == first));
            for (old, old_line) in [(first, 0)]
                .into_iter()
                .chain(later.map(|part| (part.index, part.line)))
            {
                renumbered[old] = Some(model.num_columns());
                line = old_line;
                columns.lanes.extend(matrix.lane(old));
                if cost != 0.0 && costs[old] != 0.0 {
                    warnings.add(WarningKind::RepeatedEntry, line, name);
                }
                cost += costs[old];
                if kinds[old].is_integer() {
                    kind.make_integer();
                }
            }
            if !cost.is_finite() {
                return Err(Cause::NotFinite.about(name).on_line(line));
            }
            let repeat = columns.lanes.close();
            report(repeat, |row| [name, rows.names.name(row)], line, warnings)?;
            columns.names.intern(name.into());
            model.push_column(kind, 0.0, f64::INFINITY, cost);
        }
        for (column, _) in model.sos.iter_mut().flat_map(|set| &mut set.members) {
            *column = renumbered[*column].unwrap_or(*column);
        }
        Ok(())
    }
}
