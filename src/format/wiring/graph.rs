//! A graph as a list of edges. Each node is a stone and a button, which turns it and its neighbours.

use rustc_hash::FxHashMap;

use super::edges::{self, Label};
use crate::format::spec::{Builder, GoalSpec, PuzzleSpec, Reading, Settings, Step};
use crate::format::text::{Line, Source};
use crate::puzzle::bits::Bits;
use crate::puzzle::error::{Error, Hint, counted, quoted};
use crate::puzzle::limits::{self, MAX_BUTTONS};
use crate::puzzle::{Board, Grid, Size};

const MAX_LINES: u64 = 10_000_000;

/// The column headings that tools write above an edge list.
const HEADINGS: [[&str; 2]; 5] =
    [["source", "target"], ["from", "to"], ["node1", "node2"], ["src", "dst"], ["start", "end"]];

/// The nodes so far, in the order in which they were first seen.
#[derive(Default)]
struct Graph {
    labels: Vec<String>,
    index_of: FxHashMap<String, usize>,
    /// For each node, itself and its neighbours.
    turns: Vec<Bits>,
    /// The lines that could be something else if their nodes have no other edge, with their errors.
    doubts: Vec<([usize; 2], Error)>,
    /// The first line that is one label without quotes.
    lone_label: Option<Line>,
    /// How many lines have been added, and whether the first was a node alone.
    lines: u64,
    begins_with_node: bool,
    /// Whether the first line has cells, so that two words on a line could be one label.
    has_cells: bool,
}

/// Reads all of `source` as a graph. The `header` of the settings says whether its first line is
/// headings or counts, where that could also be an edge or a node.
pub(crate) fn read(source: &mut Source<'_>, settings: &Settings) -> Result<Reading, Error> {
    let is_dot = source.head_is(edges::opens_dot)? && source.take_line()?.is_some();
    let mut is_open = is_dot;
    // Only the rest of the file can tell what its first line is, so that is kept aside.
    let mut first = None;
    let mut graph = Graph::default();
    let mut line = Line::default();
    while source.next_line(&mut line)? {
        if line.number > MAX_LINES {
            let message = format!("too many lines: the limit is {MAX_LINES}");
            return Err(Error::limit(message).at(line.start()));
        }
        if is_open && line.trimmed() == "}" {
            is_open = false;
            continue;
        }
        let labels = edges::labels_in(&line)?;
        if labels.is_empty() {
            continue;
        }
        if is_dot && !(is_open && (labels.len() == 1 || line.trimmed().contains("--"))) {
            return Err(line.unexpected("`a -- b` or a node, inside the graph's braces"));
        }
        match first {
            None => (graph.has_cells, first) = (has_cells(&line), Some((line.clone(), labels))),
            Some(_) => graph.add(&labels, &line).map_err(|error| error.at(line.start()))?,
        }
    }
    let Some((line, labels)) = first.filter(|_| !is_open) else {
        let expected = if is_open { "`}`" } else { "two labels on each line" };
        return Err(Error::invalid(format!("the input ends, expected {expected}")).at(source.end()));
    };
    let header = if is_dot { Some(false) } else { settings.header };
    let seen_first = graph.settle_first_line(&line, &labels, header, source);
    // A first line such as `1-2` is in doubt for the same reason as the lines below it.
    graph.check_doubts()?;
    let seen_first = seen_first.map_err(|error| error.at(line.start()))?;
    if graph.labels.is_empty() {
        return Err(Error::invalid("the input ends, expected an edge").at(source.end()));
    }

    // The nodes are in numeric order if all labels are numbers, and otherwise as first seen.
    let mut order: Vec<usize> = (0..graph.labels.len()).collect();
    if graph.is_numbered() {
        order.sort_by_cached_key(|&node| graph.labels[node].parse::<i128>().ok());
    } else {
        order.sort_by_key(|node| seen_first.iter().position(|first| first == node).unwrap_or(2));
    }
    let mut place_of = vec![0; order.len()];
    (0..).zip(&order).for_each(|(place, &node)| place_of[node] = place);
    let turns = |node: usize| graph.turns[node].ones().map(|other| place_of[other]).collect();
    settings.on_graph(order.iter().map(|&node| (graph.labels[node].clone(), turns(node))))
}

fn has_cells(line: &Line) -> bool {
    line.bytes.trim_ascii().iter().any(|byte| b",;\t".contains(byte))
}

impl Graph {
    /// Adds a node, or an edge with its two nodes.
    fn add(&mut self, labels: &[Label], line: &Line) -> Result<(), Error> {
        let known = self.labels.len();
        let one = self.node(&labels[0].text)?;
        let other = labels.get(1).map_or(Ok(one), |label| self.node(&label.text))?;
        self.turns[one].set(other, true);
        self.turns[other].set(one, true);
        self.begins_with_node |= self.lines == 0 && labels.len() == 1;
        self.lines += 1;
        if let [Label { is_quoted: false, .. }] = labels {
            self.lone_label.get_or_insert_with(|| line.clone());
        }
        if one.min(other) >= known
            && let Some(advice) = edges::other_reading(labels, self.has_cells && !has_cells(line))
        {
            let label = quoted(&labels[0].text);
            let message = format!("{label} could be a label or {advice}, or put it in quotes");
            self.doubts.push(([one, other], line.fault(message)));
        }
        Ok(())
    }

    fn node(&mut self, label: &str) -> Result<usize, Error> {
        if let Some(&index) = self.index_of.get(label) {
            return Ok(index);
        }
        let index = self.labels.len();
        limits::dense(2).check_count(index + 1, "nodes")?;
        self.labels.push(label.into());
        self.index_of.insert(label.into(), index);
        self.turns.push(Bits::from_ones(MAX_BUTTONS, [index]));
        Ok(index)
    }

    /// Takes the first line as the counts, as headings or as data. Returns the nodes on it.
    fn settle_first_line(
        &mut self,
        line: &Line,
        labels: &[Label],
        header: Option<bool>,
        source: &mut Source<'_>,
    ) -> Result<Vec<usize>, Error> {
        let text = line.shown();
        let is_new = |label: &Label| !self.index_of.contains_key(&label.text);
        let are_new = labels.iter().all(is_new);
        let numbers: Option<Vec<u64>> =
            labels.iter().map(|label| label.text.parse().ok()).collect();
        let is_heading = |pair: &[&str; 2]| {
            pair.iter().all(|name| labels.iter().any(|label| label.text.eq_ignore_ascii_case(name)))
        };
        // Whether it is a header, or `None` where it could be one and could be data.
        let is_header = match numbers.as_deref() {
            _ if header.is_some() => header,
            _ if are_new && HEADINGS.iter().any(is_heading) => (self.lines > 0).then_some(true),
            _ if self.lines == 0 && labels.get(1).is_none_or(|edges| edges.text != "0") => {
                Some(false)
            }
            // pandas heads its columns `0,1`.
            Some([0, 1]) if self.has_cells && is_new(&labels[0]) => None,
            Some(&[nodes, edges]) if edges == self.lines && self.first_number(nodes).is_some() => {
                is_new(&labels[1]).then_some(true)
            }
            // A count of the nodes that is also the last of them is the same graph either way.
            Some(&[nodes])
                if !are_new
                    && (nodes == self.labels.len() as u64
                        || nodes <= 1 && self.begins_with_node) =>
            {
                Some(false)
            }
            Some([_]) => None,
            Some(_) => (!are_new || self.is_numbered()).then_some(false),
            None => (!are_new && (!self.is_numbered() || labels.len() == 1)).then_some(false),
        };
        let counts = numbers.filter(|counts| *counts != [0, 1]);
        let Some(is_header) = is_header else {
            let kind = if counts.is_some() { "counts" } else { "a title or headings" };
            let data = if labels.len() == 1 { "a node" } else { "an edge" };
            return Err(Error::invalid(format!("{text} could be {kind}, or {data}"))
                .with_hint(Hint::Header));
        };
        if !is_header {
            self.add(labels, line)?;
            return Ok(labels.iter().map(|label| self.index_of[&label.text]).collect());
        }
        counts.as_ref().map_or(Ok(()), |counts| self.add_counted(counts))?;
        let fate = if counts.is_some() { "read as the counts" } else { "skipped as headings" };
        source.note(format!("line {} was {fate}: {text}", line.number));
        Ok(Vec::new())
    }

    /// Whether the labels so far count from 0 or from 1, if they all fit so many `nodes`.
    fn first_number(&self, nodes: u64) -> Option<u64> {
        let first = u64::from(!self.index_of.contains_key("0"));
        let fits = |label: &String| {
            label.parse().is_ok_and(|node: u64| {
                node < nodes.saturating_add(first) && node.to_string() == *label
            })
        };
        (nodes > 0 && self.labels.iter().all(fits)).then_some(first)
    }

    /// Adds the nodes that `counts` promise and no edge has. One number counts the nodes, or else
    /// the edges.
    fn add_counted(&mut self, counts: &[u64]) -> Result<(), Error> {
        let (nodes, seen, lines) = (counts[0], self.labels.len() as u64, self.lines);
        let (edges, first) = (counts.get(1).copied(), self.first_number(nodes));
        let counts_edges = edges.is_none() && nodes == lines;
        let fits = edges.is_none_or(|edges| edges == lines);
        if fits && nodes == seen || counts_edges && first.is_none() {
            return Ok(());
        }
        let Some(first) = first.filter(|_| fits && !counts_edges) else {
            let (seen, lines) = (counted(seen, "node"), counted(lines, "edge"));
            let message = format!("these are not the counts of the {seen} and {lines} below");
            return Err(Error::invalid(message));
        };
        (first..nodes.saturating_add(first))
            .try_for_each(|node| self.node(&node.to_string()).map(drop))
    }

    /// Fails on the first line that is in doubt, and whose nodes have no edge to any other.
    fn check_doubts(&self) -> Result<(), Error> {
        // Such lines as `AB`, or the rows of an adjacency matrix, would be nodes with no edge.
        let is_joined_up = |(label, turns): (&String, &Bits)| {
            let is_pair = label.len() == 2 && label.bytes().all(|c| c.is_ascii_alphabetic());
            (is_pair || label.len() > 1 && label.bytes().all(|c| b"01".contains(&c)))
                && turns.ones().count() == 1
        };
        if let Some(line) = &self.lone_label
            && self.labels.len() > 1
            && self.labels.iter().zip(&self.turns).all(is_joined_up)
        {
            return Err(line.unexpected("an edge, since no line is one: write each as two labels with a space between, or put all labels in quotes"));
        }
        let is_apart = |nodes: &[usize; 2]| {
            nodes.iter().all(|&node| self.turns[node].ones().all(|other| nodes.contains(&other)))
        };
        let errors =
            self.doubts.iter().filter(|(nodes, _)| is_apart(nodes)).map(|(_, error)| error);
        errors
            .min_by_key(|error| error.place().map(|place| place.line))
            .cloned()
            .map_or(Ok(()), Err)
    }

    fn is_numbered(&self) -> bool {
        self.labels.iter().all(|label| label.parse::<i128>().is_ok())
    }
}

impl Settings {
    /// The puzzle on a graph, from each node's name and the indices of its neighbours. The nodes have
    /// the colours of the `board`, or are all black, and the goal is white unless one was set.
    pub(crate) fn on_graph(
        &self,
        nodes: impl ExactSizeIterator<Item = (String, Vec<usize>)>,
    ) -> Result<Reading, Error> {
        let (count, mut labels, mut buttons) = (nodes.len(), Vec::new(), Vec::new());
        limits::dense(2).check_count(count, "nodes")?;
        if count == 0 {
            return Err(Error::invalid("the graph is empty: a puzzle needs at least one node"));
        }
        for (node, (name, others)) in nodes.enumerate() {
            if let Some(other) = others.iter().find(|&&other| other >= count) {
                return Err(Error::invalid(format!("the graph has no node with index {other}")));
            }
            limits::check_name(&name)?;
            labels.push(name);
            let turns = Bits::from_ones(count, others.into_iter().chain([node]));
            buttons.push(turns.ones().map(|stone| Step { stone: stone as u16, by: 1 }).collect());
        }
        let black = || Board::from(Grid::uniform(Size::row(count), 1)).into();
        let mut spec = PuzzleSpec::default();
        spec.names = Some(labels.iter().cloned().map(Some).collect());
        (spec.labels, spec.buttons) = (Some(labels), Some(buttons));
        (spec.colors, spec.goal) = (self.spec.colors.clone(), Some(GoalSpec::White));
        Builder::new(spec, self)?.buttons("board", self.spec.board.clone().unwrap_or_else(black))
    }
}
