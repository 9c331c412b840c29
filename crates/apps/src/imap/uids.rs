//! A set of UIDs as ranges, written as IMAP does: `1:5,8`.

use std::{fmt, num::ParseIntError};

use serde::{Deserialize, Serialize};

/// Ascending, and no two ranges touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Uids(Vec<(u32, u32)>);

impl Uids {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|(low, high)| u64::from(high - low) + 1).sum()
    }

    pub fn contains(&self, uid: u32) -> bool {
        self.0.get(self.0.partition_point(|&(_, high)| high < uid)).is_some_and(|&(low, _)| low <= uid)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u32> + '_ {
        self.0.iter().flat_map(|&(low, high)| low..=high)
    }

    pub fn highest(&self, count: usize) -> Self {
        self.iter().rev().take(count).collect()
    }

    pub fn only(&self, keep: impl Fn(u32) -> bool) -> Self {
        self.iter().filter(|&uid| keep(uid)).collect()
    }

    pub fn add(&mut self, other: &Self) {
        *self = Self::merged([self.0.as_slice(), &other.0].concat());
    }

    pub fn remove(&mut self, other: &Self) {
        let mut kept = Vec::new();
        'ranges: for &(mut low, high) in &self.0 {
            let start = other.0.partition_point(|&(_, end)| end < low);
            for &(from, to) in other.0.iter().skip(start).take_while(|&&(from, _)| from <= high) {
                if from > low {
                    kept.push((low, from - 1));
                }
                if to >= high {
                    continue 'ranges;
                }
                low = to + 1;
            }
            kept.push((low, high));
        }
        self.0 = kept;
    }

    fn merged(mut ranges: Vec<(u32, u32)>) -> Self {
        ranges.sort();
        ranges.dedup_by(|next, last| {
            let touches = next.0 <= last.1.saturating_add(1);
            if touches {
                last.1 = last.1.max(next.1);
            }
            touches
        });
        ranges.shrink_to_fit();
        Self(ranges)
    }
}

impl FromIterator<u32> for Uids {
    fn from_iter<I: IntoIterator<Item = u32>>(uids: I) -> Self {
        Self::merged(uids.into_iter().map(|uid| (uid, uid)).collect())
    }
}

impl fmt::Display for Uids {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, (low, high))| {
            let comma = if index == 0 { "" } else { "," };
            if low == high { write!(out, "{comma}{low}") } else { write!(out, "{comma}{low}:{high}") }
        })
    }
}

impl From<Uids> for String {
    fn from(uids: Uids) -> Self {
        uids.to_string()
    }
}

impl TryFrom<String> for Uids {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        let ranges = text.split_terminator(',').map(|range| {
            let (low, high) = range.split_once(':').unwrap_or((range, range));
            let (low, high): (u32, u32) = (low.parse()?, high.parse()?);
            Ok((low.min(high), low.max(high)))
        });
        ranges.collect::<Result<_, _>>().map(Self::merged)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::btree_set, prelude::*, test_runner::RngSeed};

    use super::Uids;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn behaves_as_a_plain_set(a in btree_set(u32::MAX - 40.., 0..30), b in btree_set(u32::MAX - 40.., 0..30)) {
            let (left, right): (Uids, Uids) = (a.iter().copied().collect(), b.iter().copied().collect());
            let (mut union, mut difference) = (left.clone(), left.clone());
            union.add(&right);
            difference.remove(&right);
            prop_assert_eq!(union, a.union(&b).copied().collect());
            prop_assert_eq!(difference, a.difference(&b).copied().collect());
            prop_assert_eq!(left.len(), a.len() as u64);
            prop_assert!(b.iter().all(|uid| left.contains(*uid) == a.contains(uid)));
            prop_assert_eq!(Uids::try_from(left.to_string()).unwrap(), left);
        }
    }
}
