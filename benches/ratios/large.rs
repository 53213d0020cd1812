//! Large boards from their text file to a plan, beside reading that file.

use turnover::format::{Symbols, write_board};

use crate::harness::{self, *};

pub fn run() {
    for side in [1000, 3000, 10_000] {
        let puzzle = solvable(side, &Default::default(), 1);
        let file =
            Scratch::new("large.txt", |file| write_board(file, &puzzle, &Symbols::default()));
        let words = ["solve", file.path(), "--format", "plan"];
        let plan = Scratch::text("large-plan.txt", &output(TURNOVER, &words));
        harness::run(TURNOVER, &["verify", file.path(), "--answer", plan.path()]);
        let [ours, md5] = race(
            5,
            [&mut || harness::run(TURNOVER, &words), &mut || {
                harness::run("md5sum", &[file.path()])
            }],
        );
        compare(&format!("{side}x{side}"), ours, "md5sum", md5);
        println!(
            "  {:.2} ns a stone, peak memory {:.1} MiB",
            ours * 1e9 / (side * side) as f64,
            peak_mib(&words)
        );
    }
}
