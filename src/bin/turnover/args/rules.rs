//! The flags that every command shares: the rules, the symbols and the budget.

use std::io::Read;
use std::time::Duration;

use clap::Args;
use turnover::format::{Reader, Symbols};
use turnover::{Game, Goal, Press, Rules};

use crate::exit::Failure;
use crate::terminal::{Session, notes_about};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Rules and goal of turn-over, lights-out, lights-out-2000, mini-lights-out, merlin or
    /// alien-tiles; other flags override them [default: turn-over]
    #[arg(long, value_name = "NAME")]
    game: Option<Game>,
    /// End on any one colour, or on this one [default: any]
    #[arg(long, value_name = "any|white|black|N")]
    goal: Option<Goal>,
    /// End on this picture: rows joined by `/`, with `?` where any colour will do
    #[arg(long, value_name = "ROWS", conflicts_with = "goal", allow_hyphen_values = true)]
    target: Option<String>,
    /// 1 marks a stone that turns but cannot be pressed
    #[arg(long, value_name = "ROWS")]
    locked: Option<String>,
    /// plus, x, king, knight, row-column, merlin, or an odd-sized stencil such as 010/101/010 [default: plus]
    #[arg(long, value_name = "NAME|ROWS")]
    press: Option<Press>,
    /// Opposite edges join
    #[arg(long)]
    wrap: bool,
    /// The number of colours, 2 to 255 [default: 2]
    #[arg(long, value_name = "K", alias = "colours", value_parser = clap::value_parser!(u8).range(2..=255))]
    colors: Option<u8>,
    /// The board's characters in colour order, such as '#O'
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    symbols: Option<Symbols>,
    /// For each search
    #[arg(long, value_name = "SECONDS|none", default_value = "10", value_parser = parse_time_limit, help_heading = "Search")]
    time_limit: TimeLimit,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Search")]
    threads: Option<u32>,
}

#[derive(Clone, Copy)]
struct TimeLimit(Option<Duration>);

fn parse_time_limit(text: &str) -> Result<TimeLimit, &'static str> {
    match text.parse::<f64>() {
        _ if text.eq_ignore_ascii_case("none") => Ok(TimeLimit(None)),
        Ok(seconds) if seconds >= 0.0 => Ok(TimeLimit(Duration::try_from_secs_f64(seconds).ok())),
        _ => Err("expected a number of seconds, or `none`"),
    }
}

impl RuleArgs {
    pub fn rules(&self) -> Result<Rules, Failure> {
        let mut rules = self.game.map_or_else(Rules::default, Rules::new);
        if let Some(colors) = self.colors {
            rules = rules.with_colors(colors);
        }
        if let Some(press) = &self.press {
            rules = rules.with_press(press.clone());
        }
        if self.wrap {
            rules = rules.with_wrap(true);
        }
        if let Some(goal) = &self.goal {
            rules = rules.with_goal(goal.clone());
        }
        if let Some(rows) = &self.target {
            let mut reader = self.set_up(Reader::inline(rows), &rules);
            let target = reader.target().map_err(Failure::about("--target"))?;
            notes_about("--target", reader.notes());
            rules = rules.with_goal(target);
        }
        if let Some(rows) = &self.locked {
            rules = rules
                .with_locked(Reader::inline(rows).locked().map_err(Failure::about("--locked"))?);
        }
        Ok(rules)
    }

    pub fn set_up<R: Read>(&self, reader: Reader<R>, rules: &Rules) -> Reader<R> {
        reader.with_rules(rules).with_symbols(self.symbols.clone().unwrap_or_default())
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some() || self.target.is_some()
    }

    /// The symbols for a board that was not read from anywhere: those given, or else `usual`.
    pub fn symbols_or(&self, usual: Symbols, rules: &Rules) -> Result<Symbols, Failure> {
        let Some(symbols) = &self.symbols else { return Ok(usual) };
        symbols.check(rules.colors())?;
        Ok(symbols.clone())
    }

    pub fn session(&self) -> Session {
        Session::start(self.time_limit.0, self.threads.map_or(0, |threads| threads as usize))
    }
}
