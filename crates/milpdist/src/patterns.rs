//! A few patterns that stand for many names, such as `capacity[*]`.

use indexmap::IndexMap;

/// At most this many patterns are given, and then `…`.
const SHOWN: usize = 3;

/// Past this many patterns the names follow no scheme, and no further one is counted.
const COUNTED: usize = 1000;

/// The commonest patterns among `names`. One that stands for a single name is that name.
pub(crate) fn patterns<'a>(names: impl Iterator<Item = &'a [u8]>) -> Vec<String> {
    let (mut groups, mut pattern) = (Groups::default(), Vec::new());
    for name in names.filter(|name| !name.is_empty()) {
        without_indices(name, &mut pattern);
        groups.add(&pattern, name, 1);
    }
    // Words are indices too, as in `demand_paris` and `demand_rome`.
    let mut by_stem = Groups::default();
    for (pattern, &(first, count)) in &groups.0 {
        let has_stem = |stem: &[u8]| {
            groups
                .0
                .keys()
                .filter(|other| other.starts_with(stem))
                .nth(1)
                .is_some()
        };
        let after_stem =
            |at: &usize| pattern[*at] == b'_' && pattern[..*at].iter().any(u8::is_ascii_alphabetic);
        let stems = (0..pattern.len())
            .rev()
            .filter(after_stem)
            .map(|at| &pattern[..=at]);
        match { stems }
            .find(|stem| has_stem(stem))
            .filter(|_| count == 1 || groups.0.len() > SHOWN)
        {
            Some(stem) => by_stem.add(&[stem, b"*"].concat(), first, count),
            None => by_stem.add(pattern, first, count),
        }
    }
    by_stem.0.sort_by(|_, a, _, b| b.1.cmp(&a.1));
    let text = |(pattern, &(first, count)): (&Vec<u8>, &(&[u8], usize))| {
        String::from_utf8_lossy(if count == 1 { first } else { pattern }).into_owned()
    };
    let more = (by_stem.0.len() > SHOWN).then(|| "…".to_owned());
    by_stem.0.iter().take(SHOWN).map(text).chain(more).collect()
}

/// For each pattern, its first name and its number of names.
#[derive(Default)]
struct Groups<'a>(IndexMap<Vec<u8>, (&'a [u8], usize)>);

impl<'a> Groups<'a> {
    fn add(&mut self, pattern: &[u8], first: &'a [u8], count: usize) {
        // Names come in runs, so the latest pattern is tried before the table.
        let latest = self
            .0
            .len()
            .checked_sub(1)
            .filter(|&last| self.0.keys()[last] == pattern);
        match latest.or_else(|| self.0.get_index_of(pattern)) {
            Some(known) => self.0[known].1 += count,
            None if self.0.len() < COUNTED => _ = self.0.insert(pattern.to_vec(), (first, count)),
            None => {}
        }
    }
}

/// Writes `name` with `*` for what is between its outermost brackets or, if it has none, for each
/// run of numbers.
fn without_indices(name: &[u8], pattern: &mut Vec<u8>) {
    pattern.clear();
    let open = name.iter().position(|byte| b"([{".contains(byte));
    let close = name.iter().rposition(|byte| b")]}".contains(byte));
    if let Some((open, close)) = open.zip(close).filter(|(open, close)| open < close) {
        return pattern.extend(name[..=open].iter().chain(b"*").chain(&name[close..]));
    }
    for &byte in name {
        match (byte.is_ascii_digit(), &pattern[..]) {
            (false, _) => pattern.push(byte),
            (true, [.., b'*']) => {}
            (true, [.., b'*', b'_' | b',' | b'.' | b'#']) => _ = pattern.pop(),
            (true, _) => pattern.push(b'*'),
        }
    }
}

#[cfg(test)]
mod tests {
    fn patterns(names: &str) -> String {
        super::patterns(names.split(' ').map(str::as_bytes)).join(" ")
    }

    #[test]
    fn indices_are_starred_as_each_modelling_library_writes_them() {
        assert_eq!(patterns("capacity[0] capacity[north,2]"), "capacity[*]");
        assert_eq!(patterns("c_u_cap(1)_ c_u_cap(12)_"), "c_u_cap(*)_");
        assert_eq!(patterns("x_(0,_1) x_('a',_2)"), "x_(*)");
        assert_eq!(patterns("x_1_2 x_10_3 y1 y2 y3"), "y* x_*");
        assert_eq!(patterns("_C1 _C2"), "_C*");
    }

    #[test]
    fn words_after_one_stem_are_indices_but_two_families_stay_apart() {
        assert_eq!(
            patterns("max_load_paris max_load_rome budget"),
            "max_load_* budget"
        );
        assert_eq!(
            patterns("flow_in_1 flow_in_2 flow_out_1 flow_out_2"),
            "flow_in_* flow_out_*"
        );
        assert_eq!(patterns("x_a_1 x_a_2 x_b_1 x_b_2 x_c_1 x_d_1"), "x_*");
    }

    #[test]
    fn a_lone_name_is_kept_and_a_long_list_is_cut() {
        assert_eq!(patterns("capacity[3]"), "capacity[3]");
        assert_eq!(patterns("a b c d"), "a b c …");
        assert_eq!(patterns(" "), "");
    }
}
