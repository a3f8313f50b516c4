//! What the proof-number searches share. A position has two *costs*: guesses at the work that would prove it won, and lost.
//!
//! A search always works where a proof looks cheapest, and turns elsewhere once that is no longer so. It goes depth first,
//! with bounds on the costs that say when to come back up (Nagai's df-pn).

/// One losing option proves a win, so a win is guessed to be this much cheaper than a loss.
const WIN_DISCOUNT: f64 = 16.0;
/// An option is kept until it costs this much more than the next best, which spares much turning.
const PATIENCE: f64 = 1.25;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Costs {
    pub win: f64,
    pub loss: f64,
}

pub(crate) const WON: Costs = Costs { win: 0.0, loss: f64::INFINITY };
pub(crate) const LOST: Costs = Costs { win: f64::INFINITY, loss: 0.0 };
pub(crate) const UNBOUNDED: Costs = Costs { win: f64::INFINITY, loss: f64::INFINITY };

/// The costs of a position, and the option that is cheapest to prove lost.
pub(crate) struct Choice<T> {
    pub costs: Costs,
    pub best: Option<T>,
    /// What the next cheapest would cost.
    pub second_best: f64,
}

impl Costs {
    /// For a position that has not been searched.
    pub fn guessed(difficulty: f64) -> Self {
        Self { win: difficulty / WIN_DISCOUNT, loss: difficulty }
    }

    pub fn lesser(self) -> f64 {
        self.win.min(self.loss)
    }

    pub fn are_within(self, bounds: Self) -> bool {
        self.win < bounds.win && self.loss < bounds.loss
    }

    /// The bounds for the best option, where these are the costs of a position with those `bounds`.
    pub fn bounds_for(self, best: Self, second_best: f64, bounds: Self) -> Self {
        Self {
            win: bounds.loss - self.loss + best.win,
            loss: bounds.win.min(second_best * PATIENCE + 1.0),
        }
    }

    /// Rounding must not give a bound that has been reached already, or nothing would be done.
    pub fn beyond(self, reached: Self) -> Self {
        Self { win: self.win.max(reached.win * 1.0001), loss: self.loss.max(reached.loss * 1.0001) }
    }

    /// Sums over a graph with many paths could otherwise pass for the infinity of a proof.
    pub fn capped(self) -> Self {
        Self { win: self.win.min(1e100), loss: self.loss.min(1e100) }
    }
}

impl<T> Choice<T> {
    /// A win needs one option lost, and a loss needs all of them won.
    #[inline]
    pub fn among(options: impl Iterator<Item = (T, Costs)>) -> Self {
        let mut choice = Self { costs: LOST, best: None, second_best: f64::INFINITY };
        for (option, own) in options {
            choice.costs.loss += own.win;
            choice.second_best = choice.second_best.min(own.loss.max(choice.costs.win));
            if own.loss < choice.costs.win {
                (choice.costs.win, choice.best) = (own.loss, Some(option));
            }
        }
        choice
    }
}
