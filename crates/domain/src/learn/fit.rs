//! Logistic regression over signals, in points.

use std::collections::BTreeMap;

use crate::signal::Signal;

/// The scale of the default points: this many make the odds of an answer about 2.7 times as high.
const POINTS_PER_LOG_ODDS: f64 = 3.5;
const MOST_ROUNDS: usize = 300;
const SETTLED: f64 = 1e-4;

/// A message or an item, and whether the owner wanted it.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub signals: Vec<Signal>,
    pub wanted: bool,
    /// How many plain examples it counts for.
    pub weight: u32,
}

/// The points that best explain `examples`, for each signal in them. `pull` draws each towards its `prior`, so that
/// thin evidence moves little.
pub fn points(examples: &[Example], prior: impl Fn(Signal) -> i32, pull: f64) -> BTreeMap<Signal, f64> {
    // Equal sets of signals are one row, with how many there were and how many were wanted.
    let mut rows: BTreeMap<&[Signal], (f64, f64)> = BTreeMap::new();
    for example in examples {
        let (all, wanted) = rows.entry(&example.signals).or_default();
        *all += f64::from(example.weight);
        *wanted += f64::from(example.weight * u32::from(example.wanted));
    }
    let centre = |signal| f64::from(prior(signal)) / POINTS_PER_LOG_ODDS;
    // `None` is the owner's general readiness to answer, which holds for every row.
    let mut weights: BTreeMap<Option<Signal>, f64> =
        rows.keys().copied().flatten().map(|&signal| (Some(signal), centre(signal))).chain([(None, 0.0)]).collect();
    let mut rows: Vec<_> = (rows.into_iter())
        .map(|(signals, counts)| (signals, counts, signals.iter().map(|&signal| centre(signal)).sum::<f64>()))
        .collect();

    for _ in 0..MOST_ROUNDS {
        let mut largest: f64 = 0.0;
        for (signal, weight) in &mut weights {
            let holds = |signals: &[Signal]| signal.is_none_or(|signal| signals.contains(&signal));
            let (mut slope, mut curve) =
                signal.map_or((0.0, SETTLED), |signal| (pull * (centre(signal) - *weight), pull));
            for (_, (all, wanted), log_odds) in rows.iter().filter(|row| holds(row.0)) {
                let chance = 1.0 / (1.0 + (-log_odds).exp());
                slope += wanted - all * chance;
                curve += all * chance * (1.0 - chance);
            }
            // Newton's step, which overshoots when far from the answer.
            let step = (slope / curve).clamp(-1.0, 1.0);
            *weight += step;
            rows.iter_mut().filter(|row| holds(row.0)).for_each(|row| row.2 += step);
            largest = largest.max(step.abs());
        }
        if largest < SETTLED {
            break;
        }
    }
    weights.into_iter().filter_map(|(signal, weight)| Some((signal?, weight * POINTS_PER_LOG_ODDS))).collect()
}
