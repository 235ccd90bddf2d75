//! Fits the guide's weights by gradient descent, so that short proofs get the highest promise.

use std::error::Error;

use cuatro_engine::Position;
use cuatro_engine::internal::choice;
use cuatro_engine::internal::guide::{NETWORKS, ROWS, WIDTH};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

type Row = [f32; WIDTH];

/// The output row comes after the features' rows.
const OUTPUT: usize = ROWS;
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.01;
const WEIGHT_DECAY: f32 = 0.3;
/// Weights are stored as signed bytes, in units of 1/`SCALE`.
const SCALE: f32 = 64.0;
/// How much extra weight long proofs get. They are rare among the samples, but a wrong choice in
/// them costs as large a share of the time.
const EMPHASIS: f32 = 0.4;
/// The last one in this many samples is kept aside, to report on.
const HELD_OUT: usize = 25;

struct Sample {
    context: Box<[u16]>,
    /// Each move's rows, and its merit: 1 for the shortest proof, 0 for none.
    moves: Box<[([u16; 7], f32)]>,
    weight: f32,
}

/// The weights that fit the samples in `text`, as the guide reads them.
pub fn run(text: &str, epochs: u32) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut samples: [Vec<Sample>; NETWORKS] = Default::default();
    for line in text.lines() {
        let mut words = line.split(' ');
        let position = Position::from_moves(words.next().ok_or("no moves")?)?;
        let target = words.next().ok_or("no target")?.parse()?;
        let mut costs = words.map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        for position in [position, position.mirrored()] {
            if let Some((network, sample)) = Sample::new(position, target, &costs) {
                samples[network].push(sample);
            }
            costs.reverse();
        }
    }
    let rows = samples.iter_mut().flat_map(|samples| fit(samples, epochs));
    Ok(rows.flatten().map(|weight| ((weight * SCALE).round() as i8).cast_unsigned()).collect())
}

impl Sample {
    fn new(position: Position, target: i32, costs: &[f32]) -> Option<(usize, Self)> {
        let choice = choice(position, target)?;
        let planes = choice.context.planes;
        let bits = (0..planes.len() * 64).filter(|bit| (planes[bit / 64] >> (bit % 64)) & 1 == 1);
        let context = bits.map(|bit| bit as u16).chain(choice.context.rows.map(|row| row as u16));
        let least = costs.iter().copied().filter(|&cost| cost > 0.0).reduce(f32::min)?;
        let merit = |&cost: &f32| if cost > 0.0 { (least / cost).powi(3) } else { 0.0 };
        let moves = choice
            .moves
            .iter()
            .zip(costs)
            .map(|((features, _), cost)| (features.0.map(|row| row as u16), merit(cost)));
        let weight = least.powf(EMPHASIS);
        let sample = Self { context: context.collect(), moves: moves.collect(), weight };
        Some((choice.context.network, sample))
    }

    /// Minus the logarithm of the merit that the network's choice earns. Adds its slope to `gradient`.
    fn loss(&self, rows: &[Row], gradient: &mut [Row]) -> f32 {
        let sum = |mut sum: Row, indices: &[u16]| {
            indices.iter().for_each(|&index| add(&mut sum, &rows[usize::from(index)], 1.0));
            sum
        };
        let context = sum([0.0; WIDTH], &self.context);
        let (mut hidden, mut odds) = ([[0.0; WIDTH]; 7], [0.0; 7]);
        for (index, (features, _)) in self.moves.iter().enumerate() {
            hidden[index] = sum(context, features).map(|unit| unit.max(0.0));
            let promise = dot(&hidden[index], &rows[OUTPUT]);
            odds[index] = promise.clamp(-35.0, 35.0).exp();
        }
        let total: f32 = odds.iter().sum();
        let earned: f32 = self.moves.iter().zip(odds).map(|((_, merit), odds)| merit * odds).sum();
        let mut shared = [0.0; WIDTH];
        for (index, (features, merit)) in self.moves.iter().enumerate() {
            let error = (odds[index] / total - merit * odds[index] / earned) * self.weight;
            add(&mut gradient[OUTPUT], &hidden[index], error);
            let active = |unit: usize| f32::from(hidden[index][unit] > 0.0);
            let slope: Row = std::array::from_fn(|unit| active(unit) * rows[OUTPUT][unit] * error);
            features.iter().for_each(|&row| add(&mut gradient[usize::from(row)], &slope, 1.0));
            add(&mut shared, &slope, 1.0);
        }
        self.context.iter().for_each(|&row| add(&mut gradient[usize::from(row)], &shared, 1.0));
        (total / earned).ln() * self.weight
    }
}

/// The sum is kept in eight parts, which vector instructions can add at once.
fn dot(a: &Row, b: &Row) -> f32 {
    let mut strands = [0.0; 8];
    (0..WIDTH).for_each(|unit| strands[unit % 8] += a[unit] * b[unit]);
    strands.iter().sum()
}

fn add(sum: &mut Row, term: &Row, times: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term * times);
}

/// One network's rows, by Adam with weight decay and a falling rate.
fn fit(samples: &mut [Sample], epochs: u32) -> Vec<Row> {
    let mut rng = StdRng::seed_from_u64(0);
    let mut rows = vec![[0.0; WIDTH]; ROWS + 1];
    rows.as_flattened_mut().fill_with(|| rng.random_range(-0.03..0.03));
    rows[OUTPUT] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
    let mut gradient = vec![[0.0; WIDTH]; ROWS + 1];
    let mut moments = vec![(0.0_f32, 0.0_f32); (ROWS + 1) * WIDTH];
    let (training, held_out) = samples.split_at_mut(samples.len() - samples.len() / HELD_OUT);
    let steps = epochs as usize * training.len().div_ceil(BATCH);
    let mut step = 0;
    for _ in 0..epochs {
        training.shuffle(&mut rng);
        for batch in training.chunks(BATCH) {
            gradient.fill([0.0; WIDTH]);
            for sample in batch {
                sample.loss(&rows, &mut gradient);
            }
            step += 1;
            let rate = LEARNING_RATE * (step as f32 / 200.0).min(1.0 - step as f32 / steps as f32);
            let weights = rows.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
            for ((weight, slope), (mean, square)) in weights.zip(&mut moments) {
                // The tiny terms keep unused rows clear of subnormal numbers, which are slow.
                *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
                *square = 0.995 * *square + 0.005 * slope * slope + 1e-12;
                let change = *mean / (square.sqrt() + 1e-2) + WEIGHT_DECAY * *weight;
                *weight = (*weight - rate * change).clamp(-127.0 / SCALE, 127.0 / SCALE);
            }
        }
    }
    let mut mean_loss = |samples: &[Sample]| {
        let loss: f32 = samples.iter().map(|sample| sample.loss(&rows, &mut gradient)).sum();
        loss / samples.iter().map(|sample| sample.weight).sum::<f32>()
    };
    let (seen, unseen) = (mean_loss(&training[..held_out.len()]), mean_loss(held_out));
    eprintln!("{} samples: loss {seen:.4}, held out {unseen:.4}", training.len());
    rows
}
