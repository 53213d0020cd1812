//! The sentences of a result. Every front end takes them from here, and gives only its own nouns.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::puzzle::budget::MoreMemory;
use crate::puzzle::error::{Hint, Remark, counted};
use crate::puzzle::{Fewest, Outcome, Plan, Proof, Puzzle};

pub use super::questions::{PLANS_NOT_COUNTED, large, number_of_plans, worst_case};

/// What a game calls its stones, their colours and its ends. Each noun takes an `s` in the plural.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Terms {
    /// Such as "light" or "dial".
    pub stone: String,
    /// Such as "position".
    pub color: String,
    /// An adjective for each colour, such as "unlit" and "lit". With none they go by number.
    pub names: Vec<String>,
    /// For each colour, a board that is all of it, such as "all off". With none they go by name.
    #[serde(default)]
    pub ends: Vec<String>,
    /// A goal that is a picture. With none it is "the target".
    #[serde(default)]
    pub target: Option<String>,
}

impl Terms {
    /// The usual words, with the symbols that the puzzle's author chose.
    pub fn of(puzzle: &Puzzle) -> Self {
        let colors = 0..puzzle.colors();
        Self {
            stone: "stone".into(),
            color: "colour".into(),
            names: colors.clone().map(|color| puzzle.color_name(color)).collect(),
            ends: colors.map(|color| puzzle.end_name(Some(color))).collect(),
            target: None,
        }
    }

    pub(super) fn name(&self, color: u8) -> String {
        let by_number = || format!("{} {color}", self.color);
        self.names.get(usize::from(color)).cloned().unwrap_or_else(by_number)
    }

    fn end(&self, goal: Option<u8>) -> String {
        let Some(color) = goal else {
            return self.target.clone().unwrap_or_else(|| "the target".into());
        };
        let by_name = || format!("all {}", self.name(color));
        self.ends.get(usize::from(color)).cloned().unwrap_or_else(by_name)
    }
}

/// All that the sentences need to know of a result. It has no grid, so it is cheap to pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Summary {
    /// The presses of the plan, if there is one.
    pub presses: Option<u64>,
    /// Its moves, if it is an order or moves count.
    pub moves: Option<u64>,
    /// Which of the two is its length.
    pub fewest: Fewest,
    /// No plan is shorter than this.
    pub lower_bound: u64,
    /// The colour that the plan ends on, or none for a target picture.
    pub goal: Option<u8>,
    /// Whether it is proven that no plan as short comes before this one.
    pub is_first: bool,
    /// About how long a proof would take, if any time would do.
    pub proof_seconds: Option<f64>,
    /// Whether it is only for lack of memory that a proof would take so long.
    #[serde(skip)]
    pub lacks_memory: bool,
    /// Whether it is proven that there is no plan.
    pub is_impossible: bool,
    /// Where that was shown by visiting the boards in reach, how many they are.
    pub states: Option<u64>,
    /// Whether the order of the presses matters.
    pub is_ordered: bool,
    /// Whether the game may have buttons that have not been seen yet.
    pub is_partial: bool,
}

impl Summary {
    /// The summary of an outcome of this puzzle.
    pub fn of(puzzle: &Puzzle, outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Optimal(plan) => Self::of_shortest(puzzle, plan),
            Outcome::Unproven(unproven) => Self {
                lower_bound: unproven.lower_bound(),
                is_first: false,
                proof_seconds: unproven.proof_seconds(),
                lacks_memory: unproven.more_memory().is_some(),
                ..Self::of_shortest(puzzle, &unproven.plan)
            },
            Outcome::Impossible(proof) => Self {
                is_first: true,
                is_impossible: true,
                states: match proof {
                    Proof::Exhaustion { states } => Some(*states),
                    Proof::Certificates(_) => None,
                },
                ..Self::unanswered(puzzle)
            },
            Outcome::Unknown => Self::unanswered(puzzle),
        }
    }

    /// The summary of a plan that is proven to be a shortest one of this puzzle.
    pub fn of_shortest(puzzle: &Puzzle, plan: &Plan) -> Self {
        Self {
            presses: Some(plan.presses()),
            moves: plan.stated_moves(),
            fewest: plan.fewest(),
            lower_bound: plan.length(),
            goal: plan.goal(),
            is_first: true,
            ..Self::unanswered(puzzle)
        }
    }

    fn unanswered(puzzle: &Puzzle) -> Self {
        Self {
            fewest: puzzle.fewest(),
            is_ordered: puzzle.is_ordered(),
            is_partial: puzzle.has_learnt_wiring(),
            ..Self::default()
        }
    }
}

/// A result in words, at each length that a front end has room for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct Wording {
    /// In one sentence, with what is proven: "4 presses to all white, the proven minimum."
    pub headline: String,
    /// In full, on one or two lines, to stand below a drawing of the plan or the certificates.
    pub statement: String,
    /// In two or three words: "At most 5 presses".
    pub title: String,
    /// For a plan with presses, what is proven of its length: "Proven shortest."
    pub seal: Option<String>,
    /// One short sentence to follow the title: "Ends on all white."
    pub detail: String,
    /// What stands behind the title: the bound of an unproven plan, or why there is no plan.
    pub grounds: Option<String>,
    /// For a plan, the line above a list of its [`Presses`].
    pub heading: Option<String>,
}

impl Wording {
    /// The words for a result.
    pub fn new(summary: &Summary, terms: &Terms) -> Self {
        match summary.presses {
            Some(presses) => Self::of_plan(presses, summary, terms),
            None if summary.is_impossible => Self::of_proof(summary, terms),
            None => Self {
                headline: "Unknown: the search ended before a plan or a proof.".into(),
                statement: if summary.is_ordered {
                    "The answer is unknown: time or memory ran out before an order or a proof was found."
                } else {
                    "The answer is unknown: time ran out before a plan or a proof was found."
                }
                .into(),
                title: "No answer yet".into(),
                detail: "The search ended before a plan or a proof.".into(),
                ..Self::default()
            },
        }
    }

    fn of_plan(presses: u64, summary: &Summary, terms: &Terms) -> Self {
        let end = terms.end(summary.goal);
        let bound = summary.lower_bound;
        let numbers = Numbers { presses, moves: summary.moves, fewest: summary.fewest };
        let is_shortest = numbers.length() == bound;
        let length = numbers.to_string();
        let headline = if is_shortest {
            format!("{length} to {end}, the proven minimum.")
        } else {
            format!("{length} to {end}. The minimum is not proven, but is at least {bound}.")
        };

        let length = numbers.text(grouped);
        let so_far = if summary.is_partial { " so far" } else { "" };
        let seal = if is_shortest {
            format!("Proven shortest{so_far}.")
        } else {
            "Not proven shortest.".into()
        };
        let heading = format!(
            "{length}, ending on {end} ({}). In {} order:",
            seal.trim_end_matches('.').to_lowercase(),
            if summary.is_ordered { "this" } else { "any" }
        );
        let noun = summary.fewest.noun();
        let length = counted(grouped(numbers.length()), noun);
        let ends = match numbers.other() {
            Some((other, noun)) => {
                format!("{} in all. Ends on {end}.", counted(grouped(other), noun))
            }
            None => format!("Ends on {end}."),
        };
        let (title, detail) = match presses {
            0 => ("Already solved".into(), format!("The board is {end}.")),
            _ if is_shortest => (length, ends),
            _ => (format!("At most {length}"), ends),
        };
        let grounds = (!is_shortest).then(|| {
            let proof = summary.proof_seconds.map(proof_time).unwrap_or_default();
            format!("No plan has fewer than {}.{proof}", counted(grouped(bound), noun))
        });
        Self {
            headline,
            statement: plan_statement(numbers, &end, summary),
            title,
            seal: (presses > 0).then_some(seal),
            detail,
            grounds,
            heading: Some(heading),
        }
    }

    fn of_proof(summary: &Summary, terms: &Terms) -> Self {
        let stone = &terms.stone;
        let (which, title, detail) = if summary.is_partial {
            let detail = "That holds for the buttons seen.".into();
            (" with the buttons seen so far", "Impossible so far", detail)
        } else {
            ("", "Impossible", format!("Check for a slip: one wrong {stone} is enough."))
        };
        let (headline, statement, grounds) = match summary.states {
            Some(states) => (
                format!(
                    "Impossible{which}: the goal is not among the {} in reach.",
                    counted(states, "board")
                ),
                format!("{}\nThe puzzle is impossible{which}.", exhausted(states)),
                exhausted(states),
            ),
            None => (
                format!("Impossible{which}: no presses reach the goal."),
                format!("The puzzle is impossible{which}: no presses reach the goal."),
                format!("A few {stone}s prove that no presses reach the goal."),
            ),
        };
        let grounds = Some(grounds);
        Self { headline, statement, title: title.into(), detail, grounds, ..Self::default() }
    }
}

/// How long a plan is.
#[derive(Clone, Copy)]
struct Numbers {
    presses: u64,
    moves: Option<u64>,
    fewest: Fewest,
}

impl Numbers {
    fn of(plan: &Plan) -> Self {
        Self { presses: plan.presses(), moves: plan.stated_moves(), fewest: plan.fewest() }
    }

    fn length(self) -> u64 {
        self.fewest.ranked(self.presses, self.moves.unwrap_or(self.presses)).0
    }

    /// The number that is not the length, with its noun, unless each move is one press.
    fn other(self) -> Option<(u64, &'static str)> {
        let moves = self.moves.filter(|&moves| moves != self.presses)?;
        Some(self.fewest.ranked((self.presses, "press"), (moves, "move")).1)
    }

    /// Such as "4 presses", "23 presses in 10 moves", or "9 moves (25 presses)".
    fn text(self, digits: fn(u64) -> String) -> String {
        let length = counted(digits(self.length()), self.fewest.noun());
        match (self.other().map(|(other, noun)| counted(digits(other), noun)), self.fewest) {
            (None, _) => length,
            (Some(moves), Fewest::Presses) => format!("{length} in {moves}"),
            (Some(presses), Fewest::Moves) => format!("{length} ({presses})"),
        }
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(|number| number.to_string()))
    }
}

fn plan_statement(numbers: Numbers, end: &str, summary: &Summary) -> String {
    let plan = match numbers.presses {
        0 => format!("0 presses: the board is already {end}."),
        _ => format!("{numbers}, ending on {end}."),
    };
    if summary.is_first {
        return format!("{plan} This is the proven minimum.");
    }
    if numbers.length() == summary.lower_bound {
        return format!(
            "{plan} No plan is shorter, though another as short may come first by the tie-break."
        );
    }
    let proof = match summary.proof_seconds {
        _ if summary.is_ordered => String::new(),
        Some(seconds) if !summary.lacks_memory => proof_time(seconds),
        _ => " A proof would need more memory than the search may use.".into(),
    };
    format!(
        "{plan} This is not proven to be the minimum.\nLower bound: every plan has at least {}.{proof}",
        counted(summary.lower_bound, summary.fewest.noun())
    )
}

/// A sentence to be joined to the one on a lower bound.
fn proof_time(seconds: f64) -> String {
    format!(" A proof would take {}.", duration(seconds))
}

/// What to tell someone whose search would come to a proof with more memory.
pub fn more_memory(more: MoreMemory) -> Remark {
    let MoreMemory { memory, seconds } = more;
    Remark {
        text: format!("With {memory} of memory, a proof would take {}", duration(seconds)),
        is_warning: false,
        hint: Some(Hint::Memory(memory.0 >> 20)),
    }
}

/// A number with a comma before each group of three digits, for the eye and not for a script.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// The presses of a plan, to be listed for a player. A button has the name that its game gives it.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Presses {
    /// For each row of a grid, how often each of its stones is pressed.
    Rows(Vec<Vec<u8>>),
    /// Each button, and how often it is pressed.
    Buttons(Vec<(String, u32)>),
    /// The same in turn, where order matters.
    Moves(Vec<(String, u32)>),
}

impl Presses {
    /// A line for each row, button or move that has a press, such as "Row 2: columns 2, 4".
    pub fn lines(&self) -> Vec<String> {
        let line = |(name, count): &(String, u32)| match count {
            1 => name.clone(),
            _ => format!("{name}, {}", times(*count)),
        };
        match self {
            Self::Rows(rows) => (1..).zip(rows).filter_map(|(at, row)| row_line(at, row)).collect(),
            Self::Buttons(all) => all.iter().filter(|(_, count)| *count > 0).map(line).collect(),
            Self::Moves(all) => {
                (1..).zip(all).map(|(turn, each)| format!("{turn}. {}", line(each))).collect()
            }
        }
    }
}

fn row_line(number: usize, counts: &[u8]) -> Option<String> {
    let named = |(column, &count): (usize, &u8)| match count {
        0 => None,
        1 => Some(column.to_string()),
        _ => Some(format!("{column} ({})", times(count.into()))),
    };
    let columns: Vec<String> = (1..).zip(counts).filter_map(named).collect();
    let noun = if columns.len() == 1 { "column" } else { "columns" };
    (!columns.is_empty()).then(|| format!("Row {number}: {noun} {}", columns.join(", ")))
}

/// How often a button is pressed, where that is more than once.
fn times(count: u32) -> String {
    if count == 2 { "twice".into() } else { format!("{count} times") }
}

/// Why a puzzle with this many boards in reach is impossible.
fn exhausted(states: u64) -> String {
    match states {
        1 => "No press that is allowed changes the start.".into(),
        _ => format!(
            "The presses that are allowed reach {states} boards, and none of them meets the goal."
        ),
    }
}

/// An estimate of a time, to two digits.
pub fn duration(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    let units =
        [(YEAR, "year"), (86_400.0, "day"), (3600.0, "hour"), (60.0, "minute"), (1.0, "second")];
    match units.iter().find(|unit| seconds >= 1.5 * unit.0) {
        _ if seconds > 1e6 * YEAR => "over a million years".into(),
        Some((length, unit)) => {
            let units = seconds / length;
            let coarseness = 10_f64.powf((units.log10().floor() - 1.0).max(0.0));
            format!("about {}", counted(((units / coarseness).round() * coarseness) as u64, unit))
        }
        None => "about a second".into(),
    }
}

fn noun_for(plan: &Plan) -> &'static str {
    if plan.order().is_some() { "order" } else { "plan" }
}

/// What a replay has shown, and on a second line whether the minimum `is_confirmed`, where the
/// answer claims one.
pub(super) fn plan_checked(plan: &Plan, terms: &Terms, is_confirmed: Option<bool>) -> String {
    let what = noun_for(plan);
    let minimum = match is_confirmed {
        Some(true) => "The minimum is confirmed: solving again proves that none is shorter.".into(),
        Some(false) => {
            "The minimum is not confirmed: solving again found none shorter, but ended before a proof."
                .into()
        }
        None => format!(
            "This checks that the {what} works and has the stated length, not that it is the shortest."
        ),
    };
    let length = Numbers::of(plan);
    format!("The {what} works: {length}, ending on {}.\n{minimum}", terms.end(plan.goal()))
}

/// What counting the shortest plans again has shown, where it found no other number.
pub(super) fn count_checked(is_confirmed: bool) -> &'static str {
    if is_confirmed {
        "The number of shortest plans is confirmed: counting again gives the same."
    } else {
        "The number of shortest plans is not confirmed: time or memory ran out before they were counted."
    }
}

/// The fault of an answer whose number of shortest plans is not this `count`.
pub(super) fn another_count(count: &str) -> String {
    format!(
        "the plan is a shortest one, but the number of those is {count}, not what the answer says"
    )
}

/// The fault of a plan that is called the shortest, where a `shorter` one was found.
pub(super) fn not_the_shortest(plan: &Plan, shorter: &Plan) -> String {
    let shorter = Numbers::of(shorter);
    let shorter =
        shorter.other().map_or_else(|| shorter.length().to_string(), |_| shorter.to_string());
    format!(
        "the {} works and is called the shortest, but it has {}, and there is one of {shorter}",
        noun_for(plan),
        Numbers::of(plan)
    )
}

/// What the check of a proof of impossibility has shown.
pub(super) fn proof_checked(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Impossible(Proof::Exhaustion { states }) => {
            format!("The count holds: the puzzle is impossible. {}", exhausted(*states))
        }
        Outcome::Impossible(_) => "The certificates hold: the puzzle is impossible.".into(),
        _ => "The count is not checked: time or memory ran out before every board in reach was visited."
            .into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_lights(summary: Summary) -> Wording {
        let terms = r#"{"stone":"light","color":"colour","names":[],"ends":["all off","all on"]}"#;
        Wording::new(&summary, &serde_json::from_str(terms).unwrap())
    }

    fn plan(presses: u64, lower_bound: u64) -> Summary {
        Summary { presses: Some(presses), lower_bound, goal: Some(0), ..Summary::default() }
    }

    #[test]
    fn a_plan_is_called_shortest_only_where_it_meets_its_bound() {
        let proven = of_lights(plan(1, 1));
        assert_eq!((&*proven.title, &*proven.detail), ("1 press", "Ends on all off."));
        assert_eq!((proven.seal.as_deref(), proven.grounds), (Some("Proven shortest."), None));

        let open = of_lights(Summary { proof_seconds: Some(7200.0), ..plan(7012, 998) });
        assert_eq!(open.title, "At most 7,012 presses");
        assert_eq!(
            open.heading.unwrap(),
            "7,012 presses, ending on all off (not proven shortest). In any order:"
        );
        assert_eq!(
            open.grounds.unwrap(),
            "No plan has fewer than 998 presses. A proof would take about 2 hours."
        );
    }

    #[test]
    fn a_proof_holds_only_so_far_where_buttons_are_unseen() {
        let partial = of_lights(Summary { is_partial: true, is_ordered: true, ..plan(3, 3) });
        assert_eq!(
            partial.heading.unwrap(),
            "3 presses, ending on all off (proven shortest so far). In this order:"
        );
        let impossible = Summary { is_impossible: true, ..Summary::default() };
        assert_eq!(of_lights(impossible).detail, "Check for a slip: one wrong light is enough.");
        assert_eq!(
            of_lights(Summary { is_partial: true, ..impossible }).title,
            "Impossible so far"
        );
    }

    #[test]
    fn presses_are_listed_by_row_by_button_or_in_turn() {
        let rows = Presses::Rows(vec![vec![0, 1], vec![0, 0], vec![2, 3]]);
        assert_eq!(rows.lines(), ["Row 1: column 2", "Row 3: columns 1 (twice), 2 (3 times)"]);
        let named = |all: &[(&str, u32)]| all.iter().map(|&(name, n)| (name.into(), n)).collect();
        assert_eq!(Presses::Buttons(named(&[("A", 0), ("B", 2)])).lines(), ["B, twice"]);
        assert_eq!(Presses::Moves(named(&[("B", 1), ("A", 4)])).lines(), ["1. B", "2. A, 4 times"]);
    }
}
