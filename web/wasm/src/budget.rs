//! The browser's clock, and the way that progress reaches the page.

use std::time::Duration;

use serde::Serialize;
use turnover::Budget;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Defined by `web/src/core/worker.ts`.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub elapsed: f64,
    pub seconds_needed: Option<f64>,
    pub cases: u64,
}

impl Progress {
    pub fn report(&self) {
        report_progress(&serde_json::to_string(self).unwrap_or_default());
    }
}

pub fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

/// One thread for this many seconds, which may be infinite.
pub fn silent(seconds: f64) -> Budget {
    let limit = Duration::try_from_secs_f64(seconds).ok();
    Budget::default().with_threads(1).with_clock(clock).with_time_limit(limit)
}

pub fn reporting(seconds: f64) -> Budget {
    silent(seconds).with_progress(|progress| {
        let (elapsed, seconds_needed) = (progress.elapsed.as_secs_f64(), progress.seconds_needed);
        Progress { elapsed, seconds_needed, cases: 0 }.report();
    })
}
