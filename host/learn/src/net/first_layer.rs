//! Sparse backpropagation, for the two layers of weights around the first layer's neurons.
//!
//! Few inputs are on, the positions of a lesson share most of them, and few of the neurons are
//! above zero. Nothing is spent on the rest.

use faer::Mat;
use pulp::{Arch, Simd, WithSimd};

use super::gradient::CHUNK;
use super::vector::{add_to, gather, list_live, spread};
use super::{FloatNet, Lesson, bias};

/// The memory of a pass over one chunk of lessons.
pub(super) struct FirstLayer {
    /// The live neurons of every position, one position after another, with their activations.
    live: Vec<(u16, f32)>,
    /// Where each position's end in `live`.
    ends: Vec<usize>,
    /// For each neuron, the positions in which it is live, with its activations and then its slopes.
    by_neuron: Vec<Vec<(u16, f32)>>,
    /// For each neuron, how many of its entries in `by_neuron` have been read.
    taken: Vec<usize>,
    shared: Vec<f32>,
    own: Vec<f32>,
    columns: Vec<(u16, f32)>,
}

impl FirstLayer {
    pub(super) fn new(net: &FloatNet) -> Self {
        let width = net.layers[0].nrows();
        Self {
            live: Vec::new(),
            ends: Vec::with_capacity(CHUNK),
            by_neuron: vec![Vec::new(); width],
            taken: vec![0; width],
            shared: vec![0.0; width],
            own: vec![0.0; width],
            columns: Vec::new(),
        }
    }

    /// Writes the second layer's sums, a column a position, and returns the number of positions.
    pub(super) fn forward<L: Lesson>(
        &mut self,
        net: &FloatNet,
        lessons: &[&L],
        sums: &mut Mat<f32>,
    ) -> usize {
        Arch::new().dispatch(Forward { memory: self, net, lessons, sums });
        self.ends.len()
    }

    /// Adds to the first two layers of `gradient`, given the second layer's `slopes`.
    pub(super) fn backward<L: Lesson>(
        &mut self,
        net: &FloatNet,
        lessons: &[&L],
        slopes: &Mat<f32>,
        toll: f32,
        gradient: &mut [Mat<f32>],
    ) {
        Arch::new().dispatch(Backward { memory: self, net, lessons, slopes, toll, gradient });
    }
}

struct Forward<'a, L> {
    memory: &'a mut FirstLayer,
    net: &'a FloatNet,
    lessons: &'a [&'a L],
    sums: &'a mut Mat<f32>,
}

impl<L: Lesson> WithSimd for Forward<'_, L> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let FirstLayer { live, ends, shared, own, columns, .. } = self.memory;
        let [first, second, ..] = &self.net.layers[..] else { unreachable!() };
        live.clear();
        ends.clear();
        for lesson in self.lessons {
            columns.clear();
            columns.extend(lesson.rows().map(|row| (row, 1.0)));
            gather(simd, shared, bias(first), first, columns);
            for position in 0..lesson.positions() {
                columns.clear();
                for &[out, into] in lesson.swaps(position) {
                    columns.extend([(out, -1.0), (into, 1.0)]);
                }
                gather(simd, own, shared, first, columns);
                let start = live.len();
                list_live(own, f32::INFINITY, live);
                let sums = &mut self.sums.col_as_slice_mut(ends.len())[..second.nrows()];
                gather(simd, sums, bias(second), second, &live[start..]);
                ends.push(live.len());
            }
        }
    }
}

struct Backward<'a, L> {
    memory: &'a mut FirstLayer,
    net: &'a FloatNet,
    lessons: &'a [&'a L],
    slopes: &'a Mat<f32>,
    toll: f32,
    gradient: &'a mut [Mat<f32>],
}

impl<L: Lesson> Backward<'_, L> {
    /// Takes one first-layer neuron at a time, so that its outgoing weights are read only once.
    #[inline(always)]
    fn second_layer(&mut self, simd: impl Simd) {
        let FirstLayer { live, ends, by_neuron, columns, .. } = self.memory;
        let gradient = &mut self.gradient[1];
        by_neuron.iter_mut().for_each(Vec::clear);
        let mut start = 0;
        for (position, &end) in ends.iter().enumerate() {
            for &(neuron, activation) in &live[start..end] {
                by_neuron[usize::from(neuron)].push((position as u16, activation));
            }
            start = end;
            add_to(
                gradient.col_as_slice_mut(by_neuron.len()),
                self.slopes.col_as_slice(position),
                1.0,
            );
        }
        for (neuron, positions) in by_neuron.iter_mut().enumerate() {
            columns.clone_from(positions);
            positions.iter_mut().for_each(|(_, slope)| *slope = self.toll);
            let weights = self.net.layers[1].col_as_slice(neuron);
            spread(
                simd,
                weights,
                gradient.col_as_slice_mut(neuron),
                self.slopes,
                columns,
                positions,
            );
        }
    }

    /// A row that a lesson's positions share gets the sum of their slopes, once.
    #[inline(always)]
    fn first_layer(&mut self) {
        let FirstLayer { live, ends, by_neuron, taken, shared, own, .. } = self.memory;
        let gradient = &mut self.gradient[0];
        let bias_row = self.net.encoding.inputs as u16;
        taken.fill(0);
        let mut ends = ends.iter();
        let mut start = 0;
        for lesson in self.lessons {
            shared.fill(0.0);
            for (position, &end) in (0..lesson.positions()).zip(&mut ends) {
                own.fill(0.0);
                for &(neuron, _) in &live[start..end] {
                    let neuron = usize::from(neuron);
                    own[neuron] = by_neuron[neuron][taken[neuron]].1;
                    taken[neuron] += 1;
                }
                start = end;
                add_to(shared, own, 1.0);
                for &[out, into] in lesson.swaps(position) {
                    add_to(gradient.col_as_slice_mut(out.into()), own, -1.0);
                    add_to(gradient.col_as_slice_mut(into.into()), own, 1.0);
                }
            }
            for row in lesson.rows().chain([bias_row]) {
                add_to(gradient.col_as_slice_mut(row.into()), shared, 1.0);
            }
        }
    }
}

impl<L: Lesson> WithSimd for Backward<'_, L> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        self.second_layer(simd);
        self.first_layer();
    }
}
