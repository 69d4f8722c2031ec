//! `tfe train --model expert`

use std::process::ExitCode;

use anyhow::Result;
use tfe_ai::expert::{History, Leg, Settings, Training};
use tfe_ai::ntuple::Point;

use super::{Arguments, Ending, Outputs, curve, with_remedy};
use crate::numbers::whole;

/// The chances are learned last, in about this share of the whole time.
const CHANCES_SHARE: f64 = 0.1;

pub fn train(arguments: &Arguments) -> Result<ExitCode> {
    let mut settings = Settings::default();
    (settings.budget, settings.seed) = (arguments.budget(), arguments.seed);
    (settings.threads, settings.checkpoint) = (arguments.threads, arguments.checkpoint);
    (settings.size, settings.spawns) = (arguments.size, arguments.spawns);
    let training = Training::new(&arguments.out, arguments.if_exists(), settings);
    let training = training.map_err(with_remedy)?;
    let mut outputs = Outputs::open(arguments, &training.history().curve)?;
    let mut watcher = arguments.announce(training.rules(), &plan(training.history()))?;
    let trained = training.run(|history| {
        outputs.catch_up(&history.curve);
        let leg = history.legs.last().expect("a training has a leg");
        let share = (1.0 - CHANCES_SHARE) * leg.spent().min(1.0) + CHANCES_SHARE * leg.chances;
        watcher.show_or_log(share, || match history.curve.last() {
            _ if leg.spent() >= 1.0 => "learning the chances".to_owned(),
            Some(point) => standing(point),
            None => format!("{} episodes", whole(history.games)),
        })
    })?;
    drop(watcher);
    let History { games, moves, seconds, legs, curve: points, .. } = &trained.history;
    let ending = Ending {
        strategy: "expert",
        partial: trained.partial,
        checksum: &trained.checksum,
        totals: curve::totals(&format!("{} episodes", whole(*games)), *moves, *seconds),
        points,
        standing: points.last().map(standing),
        network: "The expert's network. It trains on episodes, which are short parts of games, \
                  and each point of the curve is of whole games with no search."
            .to_owned(),
        legs: legs.iter().map(leg).collect(),
    };
    outputs.close(arguments, &trained, &ending)
}

fn plan(history: &History) -> String {
    let start = match history.games {
        0 => "starting a new network".to_owned(),
        games => format!("continuing after {} episodes", whole(games)),
    };
    format!("{}\n{start}", history.legs.last().map(leg).unwrap_or_default())
}

fn leg(Leg { budget, seed, .. }: &Leg) -> String {
    format!("the expert for {}, seed {seed}", curve::budget(*budget, "episodes"))
}

fn standing(point: &Point) -> String {
    let (episodes, sample) = (whole(point.games), point.sample);
    format!("after {episodes} episodes, {sample} games with no search: {}", curve::strength(point))
}
