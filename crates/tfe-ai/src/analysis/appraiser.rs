//! The expert's values for many afterstates.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tfe::grid::{Grid, Rules};
use tfe::strategy::StrategyError;

use crate::arena::Arena;
use crate::models::expert::risk::{DISCOUNT, LOST};
use crate::models::expert::{Weights, fingerprint};
use crate::players::expert::built_in_for;
use crate::search::downgrade;
use crate::search::expert::{Care, Choice, Playout};
use crate::{Spec, SpecError};

/// So many boards go to the network at once.
const BATCH: usize = 256;

/// Gives the *risk* of afterstates: the chance of losing within the next few hundred moves, in
/// which a loss counts less the further off it is. The expert's value of a move is 1 less that.
///
/// ```
/// use tfe::grid::{Grid, Rules};
/// use tfe_ai::expert::Appraiser;
///
/// let boards = [Grid::from_hex("1100000000000000")?, Grid::from_hex("edc29ab187654320")?];
/// let risks = Appraiser::new(None, Rules::default())?.risks(&boards, 1, &false.into())?;
/// assert!(risks[0] < 0.001 && risks[1] > 0.01);
/// # Ok::<(), tfe::strategy::StrategyError>(())
/// ```
pub struct Appraiser {
    weights: Arc<Weights>,
    arena: Arena,
}

impl Appraiser {
    /// By the weights of `expert:weights=FILE`, or else by the built-in ones.
    pub fn new(expert: Option<&Spec>, rules: Rules) -> Result<Self, SpecError> {
        let weights = match expert {
            Some(spec) => {
                let weights = spec.clone().under(rules)?.spec.expert_weights();
                weights.ok_or_else(|| format!("{spec} names no weights of the expert"))
            }
            None => built_in_for(rules).map_err(|cause| format!("the expert {cause}")),
        };
        let weights = weights.map_err(SpecError)?;
        Ok(Self { weights, arena: Arena::of(rules).expect("the expert plays these rules") })
    }

    /// Tells these weights from others.
    pub fn fingerprint(&self) -> String {
        fingerprint(self.weights.checksum)
    }

    /// With an `effort` of 1 these are the network's own estimates. With more, the board after each
    /// new tile is searched as `expert:effort=` does, until `cancelled` is set.
    pub fn risks(
        &self,
        afterstates: &[Grid],
        effort: u64,
        cancelled: &AtomicBool,
    ) -> Result<Vec<f32>, StrategyError> {
        let (network, arena) = (&self.weights.network, &self.arena);
        let (mut risks, mut packed) = (vec![0.0; afterstates.len()], Vec::new());
        let mut playout = Playout::new(network, arena);
        let batch = if effort > 1 { 1 } else { BATCH };
        for (grids, risks) in afterstates.chunks(batch).zip(risks.chunks_mut(batch)) {
            if cancelled.load(Ordering::Relaxed) {
                return Err("cancelled".into());
            }
            packed.clear();
            for &grid in grids {
                if grid.size() != arena.rules.size {
                    arena.rules.check(grid)?;
                }
                packed.push(downgrade(arena.board_of(grid)));
            }
            network.risks(&packed, risks);
            if effort > 1 && arena.room_on(packed[0].into()) > 0 {
                risks[0] = 0.0;
                for (board, chance) in arena.outcomes(packed[0].into()) {
                    let best = Choice::safest(playout.choices(board, Care::playing(effort))?);
                    risks[0] += DISCOUNT * chance as f32 * best.map_or(LOST, |best| best.risk);
                }
            }
        }
        Ok(risks)
    }
}
