//! What a training leaves besides its weights: the log, the page and the last words.

use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use tfe_ai::ntuple::Point;
use tfe_report::html::{self, CurvePoint, Training};

use super::training_log::TrainingLog;
use super::{Arguments, curve};
use crate::whole_file::WholeFile;
use crate::{exit, show};

/// As many as the charts have colours.
const TILES_DRAWN: usize = 6;

/// A training of either model, in words.
pub struct Ending<'a> {
    /// The name of the strategy that plays the weights.
    pub strategy: &'static str,
    pub partial: bool,
    pub checksum: &'a str,
    pub totals: String,
    pub points: &'a [Point],
    pub standing: Option<String>,
    pub network: String,
    pub legs: Vec<String>,
}

pub struct Outputs {
    page: Option<WholeFile>,
    log: Option<TrainingLog>,
}

impl Outputs {
    pub fn open(arguments: &Arguments, curve: &[Point]) -> Result<Self> {
        let page = arguments.show.report_file()?;
        let open_log = |path| TrainingLog::open(path, arguments.if_exists(), curve);
        Ok(Self { page, log: arguments.log.as_deref().map(open_log).transpose()? })
    }

    /// A log that fails is reported at the end, and costs no training.
    pub fn catch_up(&mut self, curve: &[Point]) {
        if let Some(log) = &mut self.log {
            log.catch_up(curve).ok();
        }
    }

    pub fn close(
        self,
        arguments: &Arguments,
        json: &impl Serialize,
        ending: &Ending,
    ) -> Result<ExitCode> {
        let logged = self.log.map_or(Ok(()), |mut log| log.catch_up(ending.points));
        let name = arguments.out.display().to_string();
        let shown = show::deliver(
            json,
            |_| ending.text(&name),
            |_| ending.page(&name),
            &arguments.show,
            self.page,
        );
        logged.and(shown).map(|()| exit::code(ending.partial))
    }
}

impl Ending<'_> {
    fn headline(&self) -> String {
        format!("{}{}", if self.partial { "PARTIAL, " } else { "" }, self.totals)
    }

    fn text(&self, name: &str) -> String {
        let spec = format!("{}:weights={name}", self.strategy);
        let (spec, checksum) = (shlex::try_quote(&spec).unwrap_or_default(), self.checksum);
        let mut lines = vec![self.headline()];
        lines.extend(self.standing.clone());
        lines.push(format!("saved, checksum {checksum}; try it with: tfe run --strategy {spec}"));
        lines.extend(self.partial.then(|| "finish the training with --resume".to_owned()));
        lines.join("\n")
    }

    fn page(&self, name: &str) -> String {
        let drawn = |point: &Point| CurvePoint::new(point.games, point.mean, point.reached.clone());
        let mut page = Training::default();
        page.name = name.to_owned();
        page.totals = self.headline();
        page.curve = self.points.iter().map(drawn).collect();
        page.tiles = curve::largest_tiles(self.points, TILES_DRAWN);
        page.standing.clone_from(&self.standing);
        page.network.clone_from(&self.network);
        page.legs.clone_from(&self.legs);
        html::training(&page)
    }
}
