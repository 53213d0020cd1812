//! The entry point of `cargo xtask`.

use std::process::ExitCode;

fn main() -> ExitCode {
    if !std::env::args().skip(1).eq(["web"]) {
        eprintln!("usage: cargo xtask web\n\nBuilds the page, as target/web/index.html.");
        return ExitCode::from(2);
    }
    match xtask::build_page() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
