//! Sets of points in which many triangles are nearly flat.
//!
//! Between three unrelated points the triangle inequality holds with room to spare, even for a
//! distance that is no metric. So each set here is one point, which comes first, and others that
//! are a few small edits away from it. It lies near the middle of any two whose edits differ.

use milp_metric::normal::{NormalForm, RhsClass, Template, TermCounts, VariableClass, WeightClass};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Model, Row, bounds, number, sides};

/// How many edited points a set has.
const EDITED: usize = 12;

fn around<T, E>(middle: T, edits: Vec<Vec<E>>, apply: impl Fn(&mut T, E)) -> Vec<T>
where
    T: Clone,
{
    let mut points = vec![middle; 1 + edits.len()];
    for (point, edits) in points[1..].iter_mut().zip(edits) {
        edits.into_iter().for_each(|edit| apply(point, edit));
    }
    points
}

fn edits<E: Strategy>(edit: E) -> impl Strategy<Value = Vec<Vec<E::Value>>> {
    vec(vec(edit, 1..4), EDITED)
}

/// A constraint, term by term.
#[derive(Clone, Debug)]
struct Constraint {
    terms: Vec<(WeightClass, VariableClass)>,
    rhs: RhsClass,
}

#[derive(Clone, Debug)]
enum Change {
    Weight(Index, WeightClass),
    Variable(Index, VariableClass),
    Rhs(RhsClass),
}

impl Constraint {
    fn change(&mut self, change: Change) {
        match change {
            Change::Weight(term, class) => term.get_mut(&mut self.terms).0 = class,
            Change::Variable(term, class) => term.get_mut(&mut self.terms).1 = class,
            Change::Rhs(class) => self.rhs = class,
        }
    }

    fn template(&self) -> Template {
        let mut counts = [[0; 3]; 3];
        for &(weight, variable) in &self.terms {
            counts[weight as usize][variable as usize] += 1;
        }
        Template {
            terms: TermCounts::new(counts.as_flattened().try_into().unwrap()),
            rhs: self.rhs,
        }
    }
}

fn constraint() -> impl Strategy<Value = Constraint> {
    let term = (select(&WeightClass::ALL), select(&VariableClass::ALL));
    (vec(term, 2..5), select(&RhsClass::ALL)).prop_map(|(terms, rhs)| Constraint { terms, rhs })
}

fn change() -> impl Strategy<Value = Change> {
    let term = any::<Index>;
    prop_oneof![
        4 => (term(), select(&WeightClass::ALL)).prop_map(|(at, to)| Change::Weight(at, to)),
        4 => (term(), select(&VariableClass::ALL)).prop_map(|(at, to)| Change::Variable(at, to)),
        1 => select(&RhsClass::ALL).prop_map(Change::Rhs),
    ]
}

pub fn templates() -> impl Strategy<Value = Vec<Template>> {
    (constraint(), edits(change())).prop_map(|(middle, edits)| {
        let points = around(middle, edits, Constraint::change);
        points.iter().map(Constraint::template).collect()
    })
}

/// The last three are the middle with its repeats tripled, with no objective, and with nothing.
pub fn forms() -> impl Strategy<Value = Vec<NormalForm>> {
    let edit = (any::<Index>(), change());
    (vec(constraint(), 3..6), edits(edit)).prop_map(|(middle, edits)| {
        // The first constraint serves as the objective.
        let form = |rows: &[Constraint], repeats| {
            let constraints = rows[1..].iter().map(|row| (row.template(), repeats));
            NormalForm::new(rows[0].template().terms, constraints).unwrap()
        };
        let points = around(middle, edits, |rows, (row, it)| {
            row.get_mut(rows).change(it)
        });
        let mut forms: Vec<_> = points.iter().map(|rows| form(rows, 1)).collect();
        let costless = NormalForm::new(TermCounts::default(), forms[0].constraints().to_vec());
        forms.extend([
            form(&points[0], 3),
            costless.unwrap(),
            NormalForm::default(),
        ]);
        forms
    })
}

#[derive(Clone, Debug)]
enum Edit {
    Weight(Index, f64),
    Column(Index, usize),
    Sides((f64, f64)),
    Cost(f64),
    Domain((f64, f64), bool),
}

impl Edit {
    /// Changes the row or the variable at `place`.
    fn apply(self, model: &mut Model, place: Index) {
        let row = place.get_mut(&mut model.rows);
        let variable = place.get_mut(&mut model.variables);
        match self {
            Self::Weight(term, weight) => term.get_mut(&mut row.terms).1 = weight,
            Self::Column(term, column) => term.get_mut(&mut row.terms).0 = column,
            Self::Sides(sides) => (row.lower, row.upper) = sides,
            Self::Cost(cost) => variable.0 = cost,
            Self::Domain(bounds, integer) => (variable.1, variable.2) = (bounds, integer),
        }
    }
}

/// The last three are the middle with its rows reversed, twice side by side, and with no rows.
pub fn models() -> impl Strategy<Value = Vec<Model>> {
    const COLUMNS: usize = 5;
    let term = any::<Index>;
    let row = (sides(), vec((0..COLUMNS, number()), 3..6));
    let row = row.prop_map(|((lower, upper), terms)| Row {
        lower,
        terms,
        upper,
    });
    let edit = prop_oneof![
        (term(), number()).prop_map(|(at, to)| Edit::Weight(at, to)),
        (term(), 0..COLUMNS).prop_map(|(at, to)| Edit::Column(at, to)),
        sides().prop_map(Edit::Sides),
        number().prop_map(Edit::Cost),
        (bounds(), any::<bool>()).prop_map(|(bounds, integer)| Edit::Domain(bounds, integer)),
    ];
    let variables = vec((number(), bounds(), any::<bool>()), COLUMNS);
    (variables, vec(row, 3..6), edits((any::<Index>(), edit))).prop_map(
        |(variables, rows, edits)| {
            let middle = Model {
                sense: Default::default(),
                variables,
                rows,
            };
            let (mut reversed, mut rowless) = (middle.clone(), middle.clone());
            reversed.rows.reverse();
            rowless.rows.clear();
            let doubled = middle.replicated(2);
            let mut models = around(middle, edits, |model, (place, edit)| {
                edit.apply(model, place)
            });
            models.extend([reversed, doubled, rowless]);
            models
        },
    )
}
