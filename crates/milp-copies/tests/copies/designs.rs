//! Random regular graphs, Steiner triple systems and Latin squares.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::support::Random;

/// The edges of a simple graph in which each of `n` vertices has `degree` neighbours.
pub fn regular_graph(n: usize, degree: usize, random: &mut Random) -> Vec<Vec<usize>> {
    loop {
        let mut ends = Vec::from_iter((0..n * degree).map(|end| end / degree));
        ends.shuffle(random);
        let mut edges =
            Vec::from_iter(ends.chunks(2).map(|e| vec![e[0].min(e[1]), e[0].max(e[1])]));
        edges.sort();
        if edges.iter().all(|e| e[0] != e[1]) && edges.windows(2).all(|two| two[0] != two[1]) {
            return edges;
        }
    }
}

/// Triples that cover each `wanted` pair of `n` points once, by Stinson's hill climbing.
fn triples(
    n: usize,
    wanted: impl Fn(usize, usize) -> bool,
    random: &mut Random,
) -> Vec<Vec<usize>> {
    let mut third: Vec<Vec<Option<usize>>> = vec![vec![None; n]; n];
    let mut open = (0..n * n).filter(|pair| wanted(pair / n, pair % n)).count() / 6;
    let set = |third: &mut [Vec<Option<usize>>], [x, y, z]: [usize; 3], present: bool| {
        for [a, b, c] in [[x, y, z], [y, z, x], [z, x, y]] {
            (third[a][b], third[b][a]) = (present.then_some(c), present.then_some(c));
        }
    };
    while open > 0 {
        let x = random.random_range(0..n);
        let free = Vec::from_iter((0..n).filter(|&y| wanted(x, y) && third[x][y].is_none()));
        if let (Some(&y), Some(&z)) = (free.choose(random), free.choose(random))
            && wanted(y, z)
        {
            match third[y][z] {
                Some(old) => set(&mut third, [old, y, z], false),
                None => open -= 1,
            }
            set(&mut third, [x, y, z], true);
        }
    }
    let pairs = (0..n).flat_map(|x| (x + 1..n).map(move |y| (x, y)));
    pairs
        .filter_map(|(x, y)| third[x][y].filter(|&z| z > y).map(|z| vec![x, y, z]))
        .collect()
}

/// The triples of a Steiner system on `n` points.
pub fn steiner_triples(n: usize, random: &mut Random) -> Vec<Vec<usize>> {
    triples(n, |x, y| x != y, random)
}

/// The cells of a Latin square in each of its rows, in each of its columns, and with each symbol.
pub fn latin_lines(n: usize, random: &mut Random) -> Vec<Vec<usize>> {
    let mut lines = vec![Vec::new(); 3 * n];
    for (cell, triple) in triples(3 * n, |x, y| x / n != y / n, random)
        .into_iter()
        .enumerate()
    {
        triple.into_iter().for_each(|line| lines[line].push(cell));
    }
    lines
}

/// The ranks, files and diagonals of a chessboard.
pub fn queens_lines(n: usize) -> Vec<Vec<usize>> {
    let mut lines = vec![Vec::new(); 6 * n];
    for (cell, (i, j)) in (0..n * n).map(|cell| (cell / n, cell % n)).enumerate() {
        for line in [i, n + j, 2 * n + i + j, 5 * n + i - j] {
            lines[line].push(cell);
        }
    }
    lines.retain(|line| line.len() > 1);
    lines
}
