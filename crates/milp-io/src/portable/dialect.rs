//! What a format can say, so that every common solver reads it alike.

pub(crate) trait Dialect {
    /// Whether a row may have no name.
    const UNNAMED_ROWS: bool;

    /// Whether the objective may have a constant.
    const OFFSET: bool;

    /// Whether a variable may be semi-integer.
    const SEMI_INTEGERS: bool;

    /// Whether the byte of `name` at `index` can be written as it is. The first byte of a reserved
    /// word cannot, so that encoding changes the word.
    fn spells(&self, name: &[u8], index: usize) -> bool;

    /// Whether one row can have these sides. A `special` row is lazy, a cut or conditional.
    fn has_sides(&self, lower: f64, upper: f64, special: bool) -> bool;
}
