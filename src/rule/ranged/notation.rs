//! The spellings of Larger than Life: Golly's, Kellie Evans's, HROT's lists, and Catagolue's.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use super::shape::{Shape, hexadecimal};
use super::{CountSet, Ranged, RangedError, Thresholds};

type Intervals = Vec<RangeInclusive<u32>>;

/// A rule string taken apart.
struct Fields<'a> {
    range: u32,
    states: u32,
    /// Whether a cell counts itself. HROT leaves it out.
    middle: Option<u32>,
    survival: Intervals,
    birth: Intervals,
    shape: &'a str,
    state_weights: Option<&'a str>,
}

fn number(text: &str) -> Option<u32> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u32::MAX))
}

/// Such as `7`, `7-12` or `7..12`.
fn interval(text: &str) -> Option<RangeInclusive<u32>> {
    let (from, to) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
    Some(number(from)?..=number(to)?)
}

/// A field that begins with `letter`, and the intervals that follow it.
fn list<'a>(letter: char, fields: &mut Peekable<impl Iterator<Item = &'a str>>) -> Option<Intervals> {
    let first = fields.next()?.strip_prefix(letter)?;
    let mut intervals = if first.is_empty() { Vec::new() } else { vec![interval(first)?] };
    while let Some(field) = fields.next_if(|field| field.starts_with(|first: char| first.is_ascii_digit())) {
        intervals.push(interval(field)?);
    }
    Some(intervals)
}

impl<'a> Fields<'a> {
    /// Five numbers: the range, births from and to, and survivals from and to.
    fn of_evans(text: &str) -> Option<Self> {
        let numbers: Vec<u32> = text.split(',').take(6).map(number).collect::<Option<_>>()?;
        let [range, birth_from, birth_to, survival_from, survival_to] = numbers[..] else { return None };
        let [birth, survival] = [birth_from..=birth_to, survival_from..=survival_to].map(|interval| vec![interval]);
        Some(Self { range, states: 0, middle: Some(1), survival, birth, shape: "M", state_weights: None })
    }

    /// Such as `R5B34T45S34T58`, or with a bit for each count from 1 up, `R2B0000C0S0001F0Z`. `G4` before it gives states.
    fn of_catagolue(text: &str) -> Option<Self> {
        let (states, rest) = text.split_once('R')?;
        let states = if states.is_empty() { 0 } else { number(states.strip_prefix('G')?)? };
        let (range, rest) = rest.split_once('B')?;
        let range = number(range)?;
        let (birth, survival) = rest.split_once('S')?;
        let from_to = |text: &str| text.split_once('T').and_then(|(from, to)| Some(vec![number(from)?..=number(to)?]));
        let bits = |digits: &str| {
            let digits = hexadecimal(digits)
                .ok()
                .filter(|digits| digits.len() as u64 == u64::from(range) * (u64::from(range) + 1))?;
            let bits = digits.into_iter().rev().flat_map(|digit| [1, 2, 4, 8].map(|bit| digit & bit != 0));
            Some((1..).zip(bits).filter_map(|(count, is_set)| is_set.then_some(count..=count)).collect::<Intervals>())
        };
        let (middle, birth, survival) = match (from_to(birth), survival.strip_suffix('Z')) {
            (Some(birth), _) => (Some(1), birth, from_to(survival)?),
            (None, Some(survival)) => (None, bits(birth)?, [bits(survival)?, vec![0..=0]].concat()),
            (None, None) => (None, bits(birth)?, bits(survival)?),
        };
        Some(Self { range, states, middle, survival, birth, shape: "M", state_weights: None })
    }

    fn of_lettered(text: &'a str) -> Option<Self> {
        let mut fields = text.split(',').peekable();
        let mut numbered = |letter| fields.next_if(|field| field.starts_with(letter)).map(|field| number(&field[1..]));
        let range = numbered('R')??;
        let states = numbered('C')??;
        let middle = match numbered('M') {
            Some(middle) => Some(middle.filter(|&middle| middle <= 1)?),
            None => None,
        };
        let survival = list('S', &mut fields)?;
        let birth = list('B', &mut fields)?;
        let shape = fields.next().map_or(Some("M"), |field| field.strip_prefix('N'))?;
        let state_weights = fields.next_if(|_| shape.starts_with('W'));
        let is_whole = fields.next().is_none() && (middle.is_none() || (survival.len() == 1 && birth.len() == 1));
        is_whole.then_some(Self { range, states, middle, survival, birth, shape, state_weights })
    }

    fn spelling(&self, shape: &Shape, counts: &Thresholds) -> String {
        let Self { range, states, .. } = self;
        let spelled = |counts: &CountSet| {
            let intervals = counts.intervals().iter().map(|interval| match (interval.start(), interval.end()) {
                (from, to) if self.middle.is_some() => format!("{from}..{to}"),
                (from, to) if from == to => from.to_string(),
                (from, to) => format!("{from}-{to}"),
            });
            intervals.collect::<Vec<_>>().join(",")
        };
        let mut fields = vec![format!("R{range},C{states}")];
        fields.extend(self.middle.map(|middle| format!("M{middle}")));
        fields.push(format!("S{},B{}", spelled(&counts.survival), spelled(&counts.birth)));
        if self.middle.is_some() || shape.spelling != "M" {
            fields.push(format!("N{}", shape.spelling));
        }
        fields.extend(self.state_weights.map(str::to_lowercase));
        fields.join(",")
    }

    fn state_weights(&self, states: usize) -> Result<[u8; 256], RangedError> {
        let digits = hexadecimal(self.state_weights.unwrap_or("01"))?;
        if self.state_weights.is_some() && (digits.len() != states || digits[0] != 0) {
            return Err(RangedError::StateWeights(states));
        }
        Ok(std::array::from_fn(|state| digits.get(state).map_or(0, |&digit| digit as u8)))
    }

    /// Golly 4 and later refuse `S0` with `M1`. This is the same rule without that pair.
    fn without_survival_at_0(mut self, shape: &Shape, size: u32) -> Self {
        let [survival, birth] = [&self.survival[0], &self.birth[0]].map(RangeInclusive::clone);
        let up_to_size = |counts: RangeInclusive<u32>| *counts.start()..=size.min(*counts.end());
        if shape.is_weighted() {
            // The weights alone say whether a cell counts itself, so M1 only allowed a count that cannot be reached.
            self.survival = vec![up_to_size(survival)];
        } else if *survival.end() > 0 {
            // A live cell that counts itself never counts 0.
            self.survival = vec![1..=*survival.end()];
            return self;
        } else {
            self.survival.clear();
        }
        self.birth = Vec::from_iter(Some(up_to_size(birth)).filter(|counts| !counts.is_empty()));
        // Only HROT's lists can be empty.
        self.middle = (!self.survival.is_empty() && !self.birth.is_empty()).then_some(0);
        self
    }

    fn rule(self) -> Result<Ranged, RangedError> {
        let states = self.states.max(2) as usize;
        if states > 256 {
            return Err(RangedError::States);
        }
        let mut shape = Shape::parse(self.shape, self.range.into())?;
        let state_weights = self.state_weights(states)?;
        let size = shape.size() * u32::from(state_weights.into_iter().fold(0, u8::max));
        let most = size + self.middle.unwrap_or(0);
        // What a cell counts when all are alive.
        let mut full = size;
        if self.middle == Some(1) && !shape.is_weighted() {
            shape.add_middle();
            full += 1;
        }
        for interval in self.survival.iter().chain(&self.birth) {
            let (from, to) = interval.clone().into_inner();
            if from > to {
                return Err(RangedError::Reversed(from, to));
            }
            if to > most {
                return Err(RangedError::CountTooHigh { count: to, most });
            }
        }
        if self.middle == Some(1) && self.survival[0].contains(&0) {
            return self.without_survival_at_0(&shape, size).rule();
        }
        let counts =
            Thresholds { birth: CountSet::new(self.birth.clone()), survival: CountSet::new(self.survival.clone()) };
        if counts.birth.contains(0) && states > 2 {
            return Err(RangedError::BirthFromNothing);
        }
        let flashes = counts.birth.contains(0) && !counts.survival.contains(full.into());
        let spelling = self.spelling(&shape, &counts);
        Ok(Ranged { spelling, states, shape, state_weights, phases: counts.stored(full, most), flashes })
    }
}

impl Ranged {
    /// Takes text from `squeezed`. `None` unless it begins like one of these rules.
    pub(in crate::rule) fn parse(text: &str) -> Option<Result<Self, RangedError>> {
        let text = text.to_uppercase();
        let fields = match text.split_once(',') {
            Some((first, _)) => {
                number(first.strip_prefix('R').unwrap_or(first))?;
                Fields::of_evans(&text).or_else(|| Fields::of_lettered(&text))
            }
            None => Some(Fields::of_catagolue(&text)?),
        };
        let rule = fields.ok_or(RangedError::Form).and_then(|fields| fields.rule());
        Some(rule.and_then(|rule| {
            if rule.spelling.len() > super::MAX_SPELLING { Err(RangedError::TooLong) } else { Ok(rule) }
        }))
    }
}
