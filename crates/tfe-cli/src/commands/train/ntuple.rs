//! `tfe train` of an n-tuple network.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use tfe::FourChance;
use tfe_ai::ntuple::{History, Leg, Method, Recipe, Settings, Training};

use super::{Arguments, Ending, Outputs, curve, with_remedy};
use crate::numbers::whole;
use crate::options;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Options of n-tuple networks")]
pub struct NtupleOptions {
    /// 4x6, 8x6, 4x5, 5x4, or patterns of cells such as 0123,4567 [default: 4x6, or four that suit the size]
    #[arg(long, value_name = "NAME")]
    net: Option<String>,
    /// Tile values at which a further set of tables takes over, such as 16384,24576; --resume can add later ones
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    stages: Option<Vec<u32>>,
    /// How each weight's step is sized [default: tc]
    #[arg(long, value_enum)]
    method: Option<MethodChoice>,
    /// The learning rate [default: 1 for tc, 0.1 for td]
    #[arg(long, value_name = "A")]
    alpha: Option<f32>,
    /// The lambda of TD(lambda) [default: 0.5 for tc, 0 for td]
    #[arg(long, value_name = "L")]
    lambda: Option<f32>,
    /// The last share of the training, over which the rate falls to 0 [default: 0.15 for tc, 0 for td]
    #[arg(long, value_name = "SHARE")]
    decay: Option<f32>,
    /// Shares of the training at each of which the rate falls to a tenth, such as 0.5,0.75
    #[arg(long, value_name = "SHARES", value_delimiter = ',')]
    steps: Option<Vec<f32>>,
    /// The value of every board at the start, which makes the player explore [default: 0]
    #[arg(long, value_name = "POINTS")]
    optimism: Option<f32>,
    /// How often to take a lost game up again from its middle [default: 10 for tc, 0 for td]
    #[arg(long, value_name = "N")]
    restarts: Option<u32>,
    /// The chance that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", value_parser = options::four_chance)]
    four_chance: Option<FourChance>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MethodChoice {
    /// One rate for all weights
    Td,
    /// Temporal coherence: a rate for each weight, in three times the memory
    Tc,
}

pub fn train(arguments: &Arguments) -> Result<ExitCode> {
    let training = Training::new(&arguments.out, arguments.if_exists(), settings(arguments));
    let training = training.map_err(with_remedy)?;
    let mut outputs = Outputs::open(arguments, &training.history().curve)?;
    let mut watcher = arguments.announce(training.rules(), &plan(&training, &arguments.ntuple))?;
    let trained = training.run(|history| {
        outputs.catch_up(&history.curve);
        watcher.show(history.legs.last().map_or(0.0, Leg::spent), || {
            let standing = history.curve.last().map(curve::standing);
            (format!("{} games", whole(history.games)), standing.unwrap_or_default())
        })
    })?;
    drop(watcher);
    let History { games, moves, seconds, legs, curve: points, .. } = &trained.history;
    let ending = Ending {
        strategy: "ntuple",
        partial: trained.partial,
        checksum: &trained.checksum,
        totals: curve::totals(&format!("{} games", whole(*games)), *moves, *seconds),
        points,
        standing: points.last().map(curve::standing),
        network: curve::network(&trained.patterns.replace(',', ", "), &trained.stages),
        legs: legs.iter().map(curve::leg).collect(),
    };
    outputs.close(arguments, &trained, &ending)
}

fn settings(arguments: &Arguments) -> Settings {
    let (own, mut settings) = (&arguments.ntuple, Settings::default());
    settings.patterns.clone_from(&own.net);
    settings.steps.clone_from(&own.steps);
    (settings.size, settings.spawns) = (arguments.size, arguments.spawns);
    settings.stages.clone_from(&own.stages);
    settings.method = own.method.map(|method| match method {
        MethodChoice::Td => Method::Td,
        MethodChoice::Tc => Method::Tc,
    });
    (settings.alpha, settings.lambda, settings.decay) = (own.alpha, own.lambda, own.decay);
    (settings.optimism, settings.restarts) = (own.optimism, own.restarts);
    settings.four_chance = own.four_chance;
    (settings.budget, settings.seed) = (arguments.budget(), arguments.seed);
    (settings.threads, settings.checkpoint) = (arguments.threads, arguments.checkpoint);
    settings
}

/// Names the omitted flags that do not come from the file, as its values were for another method.
fn change_of_method(given: &NtupleOptions, history: &History) -> Option<String> {
    let [.., Leg { recipe: before, .. }, Leg { recipe: now, games: 0, .. }] = &history.legs[..]
    else {
        return None;
    };
    let values =
        |recipe: &Recipe| [recipe.alpha, recipe.lambda, recipe.decay, recipe.restarts as f32];
    let omitted = [
        ("alpha", given.alpha.is_none()),
        ("lambda", given.lambda.is_none()),
        ("decay", given.decay.is_none()),
        ("restarts", given.restarts.is_none()),
    ];
    let changes = omitted.into_iter().zip(values(before).into_iter().zip(values(now)));
    let changes = changes.filter(|&((_, is_omitted), (before, now))| is_omitted && before != now);
    let words = Vec::from_iter(
        changes.map(|((flag, _), (before, now))| format!("--{flag} from {before} to {now}")),
    );
    (!words.is_empty()).then(|| {
        format!("the new method brings its own defaults, which change {}", words.join(", "))
    })
}

fn plan(training: &Training, given: &NtupleOptions) -> String {
    let (shape, history) = (training.shape(), training.history());
    let mut lines = vec![format!(
        "{}: {} MB of memory, and as much on disk",
        curve::network(&shape.to_string(), shape.stages()),
        whole(training.memory().div_ceil(1_000_000))
    )];
    lines.extend(history.legs.last().map(curve::leg));
    lines.extend(change_of_method(given, history));
    lines.push(match history.games {
        0 => "starting a new network".to_owned(),
        games => format!("continuing after {} games", whole(games)),
    });
    lines.join("\n")
}
