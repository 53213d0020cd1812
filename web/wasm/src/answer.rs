//! An outcome as the page draws it: flat lists, and each certificate with its reason.

use serde::Serialize;
use turnover::format::reason;
use turnover::{Outcome, Puzzle};

use crate::setup::cells;

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Answer {
    Optimal(Plan),
    Unproven(Plan),
    Impossible { certificates: Vec<Certificate> },
    Unknown,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    presses: u64,
    lower_bound: u64,
    goal: Option<u8>,
    counts: Vec<u8>,
    proof_seconds: Option<f64>,
}

#[derive(Serialize)]
pub struct Certificate {
    goal: Option<u8>,
    weights: Vec<u8>,
    reason: String,
}

impl Answer {
    pub fn new(puzzle: &Puzzle, outcome: &Outcome) -> Self {
        let describe = |plan: &turnover::Plan, lower_bound, proof_seconds| Plan {
            presses: plan.presses(),
            lower_bound,
            goal: plan.goal(),
            counts: cells(plan.counts()),
            proof_seconds,
        };
        let explain = |certificate: &turnover::Certificate| Certificate {
            goal: certificate.goal(),
            weights: cells(certificate.weights()),
            reason: reason(puzzle, certificate),
        };
        match outcome {
            Outcome::Optimal(plan) => Self::Optimal(describe(plan, plan.presses(), Some(0.0))),
            Outcome::Unproven(open) => {
                Self::Unproven(describe(open.plan(), open.lower_bound(), open.proof_seconds()))
            }
            Outcome::Impossible(certificates) => {
                Self::Impossible { certificates: certificates.iter().map(explain).collect() }
            }
            _ => Self::Unknown,
        }
    }
}
