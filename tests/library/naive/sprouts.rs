//! Sprouts on a whole drawing: every spot has its number, and only dead spots are left out.

/// The boundaries of each region, as the spots on a walk along them, and the lines at each spot.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Drawing {
    regions: Vec<Vec<Vec<usize>>>,
    lines: Vec<u8>,
}

impl Drawing {
    pub fn new(spots: usize) -> Self {
        Self { regions: vec![(0..spots).map(|spot| vec![spot]).collect()], lines: vec![0; spots] }
    }

    /// Without this, three spots have too many drawings to keep.
    fn tidied(mut self) -> Self {
        for region in &mut self.regions {
            for boundary in region.iter_mut() {
                boundary.retain(|&spot| self.lines[spot] < 3);
            }
            region.retain(|boundary| !boundary.is_empty());
            region.sort();
        }
        self.regions.retain(|region| !region.is_empty());
        self.regions.sort();
        self
    }

    pub fn options(&self) -> Vec<Self> {
        let new = self.lines.len();
        let mut options = Vec::new();
        for (number, region) in self.regions.iter().enumerate() {
            let ends: Vec<_> = (0..region.len())
                .flat_map(|b| (0..region[b].len()).map(move |at| (b, at)))
                .collect();
            for (index, &(b, i)) in ends.iter().enumerate() {
                for &(c, j) in &ends[index..] {
                    let mut lines = self.lines.clone();
                    lines[region[b][i]] += 1;
                    lines[region[c][j]] += 1;
                    lines.push(2);
                    if lines.iter().any(|&count| count > 3) {
                        continue;
                    }
                    // From a spot all the way round to it again, unless it is alone.
                    let round = |spots: &[usize], at: usize| match spots.len() {
                        1 if self.lines[spots[0]] == 0 => spots.to_vec(),
                        _ => [&spots[at..], &spots[..=at]].concat(),
                    };
                    let others: Vec<_> = (0..region.len())
                        .filter(|&other| other != b && other != c)
                        .map(|other| region[other].clone())
                        .collect();
                    let mut add = |pieces: Vec<Vec<Vec<usize>>>| {
                        let regions =
                            [&self.regions[..number], &pieces, &self.regions[number + 1..]]
                                .concat();
                        options.push(Self { regions, lines: lines.clone() }.tidied());
                    };
                    if b != c {
                        let joined =
                            [round(&region[b], i), vec![new], round(&region[c], j), vec![new]]
                                .concat();
                        add(vec![[others, vec![joined]].concat()]);
                        continue;
                    }
                    let spots = &region[b];
                    let back =
                        if i == j { round(spots, i) } else { [&spots[j..], &spots[..=i]].concat() };
                    for inside in 0..1 << others.len() {
                        let side = |bit: usize, walk: &[usize]| {
                            let kept = (0..others.len()).filter(|other| inside >> other & 1 == bit);
                            kept.map(|other| others[other].clone())
                                .chain([[walk, &[new]].concat()])
                                .collect()
                        };
                        add(vec![side(1, &spots[i..=j]), side(0, &back)]);
                    }
                }
            }
        }
        options
    }
}
