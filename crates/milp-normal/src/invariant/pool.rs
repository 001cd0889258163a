//! Families that also know how much their members differ in length.

use std::collections::BTreeMap;

use crate::Family;
use crate::family::kind::Kind;

/// Families in ascending order of their kinds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Families<K> {
    families: Vec<Family<K>>,
    /// For each, the sum of the squares of its members' lengths.
    squares: Vec<u64>,
}

impl<K> Default for Families<K> {
    fn default() -> Self {
        Self {
            families: Vec::new(),
            squares: Vec::new(),
        }
    }
}

impl<K: Kind> Families<K> {
    pub fn families(&self) -> &[Family<K>] {
        &self.families
    }

    pub fn spreads(&self) -> impl Iterator<Item = f64> {
        self.families
            .iter()
            .zip(&self.squares)
            .map(|(family, &squares)| {
                // In integers, so that equal lengths give exactly zero.
                let whole = u128::from(family.members) * u128::from(squares);
                let excess = whole.saturating_sub(u128::from(family.nonzeros).pow(2));
                (excess as f64 / whole as f64).sqrt()
            })
    }

    pub fn words(&self) -> impl Iterator<Item = u64> {
        let families = self.families.iter().zip(&self.squares);
        families.flat_map(|(family, &squares)| family.words().into_iter().chain([squares]))
    }
}

/// Refuses families that no model gives.
#[cfg(feature = "serde")]
impl<'de, K: Kind + serde::Deserialize<'de>> serde::Deserialize<'de> for Families<K> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(bound = "K: Kind + serde::Deserialize<'de>")]
        struct Fields<K> {
            #[serde(deserialize_with = "crate::family::checked")]
            families: Vec<Family<K>>,
            squares: Vec<u64>,
        }
        let Fields { families, squares } = Fields::deserialize(deserializer)?;
        let is_possible = |(family, &squares): (&Family<K>, &u64)| squares >= family.nonzeros;
        if families.len() != squares.len() || !families.iter().zip(&squares).all(is_possible) {
            return Err(serde::de::Error::custom(
                "the squared lengths do not fit the families",
            ));
        }
        Ok(Self { families, squares })
    }
}

/// Gathers members into families.
pub(super) struct Pool<K> {
    places: foldhash::HashMap<K, usize>,
    /// Members come in runs of one kind, or of two for equations, so the last two are tried first.
    recent: [usize; 2],
    unsorted: Families<K>,
}

impl<K> Default for Pool<K> {
    fn default() -> Self {
        Self {
            places: Default::default(),
            recent: [0; 2],
            unsorted: Families::default(),
        }
    }
}

impl<K: Kind> Pool<K> {
    #[inline]
    pub fn add(&mut self, kind: K, length: u64) {
        let Families { families, squares } = &mut self.unsorted;
        let is_its = |&place: &usize| {
            families
                .get(place)
                .is_some_and(|family| family.kind == kind)
        };
        let place = self.recent.into_iter().find(is_its).unwrap_or_else(|| {
            let place = *self.places.entry(kind).or_insert_with(|| {
                families.push(Family {
                    kind,
                    members: 0,
                    nonzeros: 0,
                });
                squares.push(0);
                squares.len() - 1
            });
            self.recent = [place, self.recent[0]];
            place
        });
        families[place].members += 1;
        families[place].nonzeros += length;
        squares[place] = squares[place].saturating_add(length.saturating_mul(length));
    }

    pub fn finish(self) -> Families<K> {
        let places: BTreeMap<K, usize> = self.places.into_iter().collect();
        let Families { families, squares } = self.unsorted;
        let (families, squares) = places
            .into_values()
            .map(|at| (families[at], squares[at]))
            .unzip();
        Families { families, squares }
    }
}
