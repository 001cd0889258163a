//! The numbers in a cell.

/// What PyTorch, NumPy, TensorFlow and R print around numbers, without its module or bit count.
const WRAPPERS: [&str; 5] = ["tensor", "array", "float", "int", "c"];

/// A lone number, with a decimal point or comma.
pub fn plain(cell: &str) -> Option<f64> {
    cell.parse()
        .or_else(|_| cell.replace('−', "-").replace(',', ".").parse())
        .ok()
}

/// The numbers of a printed array or scalar, such as `[1.2 3.4]`, `np.float32(1.2)` or
/// `tensor([1.2, 3.4], device='cuda:0')`.
pub fn wrapped(cell: &str) -> Option<Vec<f64>> {
    let is_wrapper = |name: &str| {
        let name = name.rsplit('.').next().unwrap_or(name);
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
        WRAPPERS
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known))
    };
    let is_call = cell
        .split_once('(')
        .is_some_and(|(name, _)| is_wrapper(name));
    if !((is_call || cell.starts_with('[')) && cell.ends_with([')', ']'])) {
        return None;
    }
    let values = match cell.split_once('=') {
        Some((before_options, _)) => before_options.rsplit_once(',')?.0,
        None => cell,
    };
    let is_separator = |c: char| c.is_whitespace() || "[](),".contains(c);
    let numbers: Vec<f64> = values
        .split(is_separator)
        .filter(|token| !token.is_empty() && !is_wrapper(token))
        .map(|token| token.parse().ok())
        .collect::<Option<_>>()?;
    (!numbers.is_empty()).then_some(numbers)
}

/// Whether this number has a comma that cannot be a separator of thousands.
pub fn proves_decimal_comma(cell: &str) -> bool {
    cell.trim_start_matches(['-', '−', '+'])
        .split_once(',')
        .is_some_and(|(whole, fraction)| {
            let groups = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            !(groups && fraction.split(',').all(|group| group.len() == 3))
        })
}
