//! The mean of games without their luck, which starts from a guess.

/// A guess counts as so many games, as it is seldom off by more than their mean would be.
const GAMES_IN_A_GUESS: f64 = 8.0;

/// Until games tell, one is taken to vary by this share of a plain game's variance, and this much more.
const SHARE_OF_PLAIN_VARIANCE: f64 = 0.1;
const LEAST_VARIANCE: f64 = 0.001;

/// A little wide for 95%, as the games that luck misjudges are few and far out.
const STANDARD_ERRORS: f64 = 2.2;

#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    games: f64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        (self.games, self.sum, self.squares) =
            (self.games + 1.0, self.sum + value, self.squares + value * value);
    }

    /// With half the width of its interval. The `guess` is as uncertain as the estimate of a `chance`.
    pub fn from(self, guess: f64, chance: f64) -> (f64, f64) {
        let games = self.games + GAMES_IN_A_GUESS;
        let mean = (self.sum + GAMES_IN_A_GUESS * guess) / games;
        let assumed = SHARE_OF_PLAIN_VARIANCE * chance * (1.0 - chance) + LEAST_VARIANCE;
        let of_games = self.squares - 2.0 * mean * self.sum + self.games * mean * mean;
        let of_guess = GAMES_IN_A_GUESS * (assumed + (guess - mean).powi(2));
        (mean, STANDARD_ERRORS * (of_games + of_guess).sqrt() / games)
    }
}
