//! Turning the names in links into numbers.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use gameplay_base::Suggestion;
use hashbrown::{HashMap, HashSet};

use super::{Draft, Fault, Link, Marks, NodeBuilder, Passage};
use crate::graph::Port;
use crate::{Inputs, Output, Spec, Wiring};

/// Each suggestion reads every name, so an unbounded number of them would take quadratic time.
const MOST_SUGGESTIONS: usize = 32;

/// A link, with nodes numbered as declared.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub output: Output,
    pub to: usize,
    pub port: Port,
    pub passage: Passage,
}

impl Edge {
    /// `source` is the spec of the node that it leaves.
    pub(super) fn carries_amounts(&self, source: &Spec) -> bool {
        source.amount_output.is_some_and(|name| self.output == Output::Named(name))
    }
}

/// A declared node, with all that was added to it elsewhere.
#[derive(Clone)]
pub(super) struct Resolved {
    pub edges: Vec<Edge>,
    pub wiring: Wiring,
    pub marks: Marks,
}

struct Resolver<'a> {
    draft: &'a Draft,
    by_name: HashMap<&'a str, usize>,
    nodes: Vec<Resolved>,
    faults: &'a mut Vec<Fault>,
}

pub(super) fn resolve(draft: &Draft, faults: &mut Vec<Fault>) -> Vec<Resolved> {
    let blank = Resolved {
        edges: Vec::new(),
        wiring: Wiring { inputs: 0, targets: 0 },
        marks: Marks::default(),
    };
    let (nodes, by_name) =
        (vec![blank; draft.nodes.len()], HashMap::with_capacity(draft.nodes.len()));
    let mut resolver = Resolver { draft, by_name, nodes, faults };
    let written = resolver.declarations();

    let mut unnumbered = Vec::new();
    for &(node, declaration) in &written {
        resolver.nodes[node].marks.add(declaration.marks);
        for (output, link) in &declaration.links {
            if let Some(to) = resolver.find(declaration, link) {
                unnumbered.extend(resolver.connect(node, output.as_deref(), to, link));
            } else {
                // It still counts, so that the node's own check finds no second fault.
                resolver.nodes[node].wiring.targets += u32::from(output.is_none());
            }
        }
    }
    let mut listed = Vec::new();
    for &(node, declaration) in &written {
        for link in &declaration.inputs {
            if let Some(from) = resolver.find(declaration, link) {
                listed.extend(resolver.connect(from, None, node, link));
            } else {
                resolver.nodes[node].wiring.inputs += 1;
            }
        }
    }
    let Resolver { mut nodes, faults, .. } = resolver;
    let ends = |&(from, edge): &(usize, usize)| (from, nodes[from].edges[edge].to);
    let as_inputs: HashSet<_> = listed.iter().map(ends).collect();
    for (from, to) in unnumbered.iter().map(ends).filter(|ends| as_inputs.contains(ends)) {
        let source = &draft.nodes[from].name;
        let problem =
            format!("`{source}` is among its inputs and also links to it; keep one of the two");
        faults.push(Fault::BadSetting { node: draft.nodes[to].name.clone(), problem });
    }
    for (from, edge) in listed.into_iter().chain(unnumbered) {
        let to = nodes[from].edges[edge].to;
        nodes[from].edges[edge].port = Port::Numbered(nodes[to].wiring.inputs);
        nodes[to].wiring.inputs += 1;
    }
    nodes
}

impl Marks {
    fn add(&mut self, more: Self) {
        self.starts_on |= more.starts_on;
        self.persistent |= more.persistent;
        self.driven_by_game |= more.driven_by_game;
    }
}

impl<'a> Resolver<'a> {
    /// Every declaration and extension, with the node that it is about.
    fn declarations(&mut self) -> Vec<(usize, &'a NodeBuilder)> {
        let mut written: Vec<_> = self.draft.nodes.iter().enumerate().collect();
        for &(index, node) in &written {
            if *self.by_name.entry(&node.name).or_insert(index) != index {
                self.faults.push(Fault::Duplicate { node: node.name.clone() });
            }
        }
        for extension in &self.draft.extensions {
            if let Some(&node) = self.by_name.get(extension.name.as_str()) {
                written.push((node, extension));
            } else {
                let suggestion = self.suggest(&extension.name, 0);
                self.faults
                    .push(Fault::UnknownExtension { node: extension.name.clone(), suggestion });
            }
        }
        written
    }

    /// Looks in the scope where the link is written, and then in each around it.
    fn find(&mut self, declaration: &NodeBuilder, link: &Link) -> Option<usize> {
        let (mut scope, target) = (declaration.scope, &link.target);
        while scope != 0 {
            let (name, parent) = &self.draft.scopes[scope as usize];
            if let Some(&node) = self.by_name.get(&*format!("{name}/{target}")) {
                return Some(node);
            }
            scope = *parent;
        }
        let found = self.by_name.get(target.as_str()).copied();
        if found.is_none() {
            let (node, suggestion) =
                (declaration.name.clone(), self.suggest(target, declaration.scope));
            self.faults.push(Fault::UnknownTarget { node, target: target.clone(), suggestion });
        }
        found
    }

    fn suggest(&self, name: &str, scope: u32) -> Suggestion {
        let known = if self.faults.len() < MOST_SUGGESTIONS { &*self.draft.nodes } else { &[] };
        let outer = |&scope: &u32| (scope != 0).then(|| self.draft.scopes[scope as usize].1);
        let prefix = |scope| format!("{}/", self.draft.scopes[scope as usize].0);
        let prefixes: Vec<_> = core::iter::successors(Some(scope), outer).map(prefix).collect();
        let as_written = known.iter().map(|NodeBuilder { name, .. }| {
            prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
        });
        Suggestion::nearest(name, as_written)
    }

    /// Adds an edge, and says where it is if it still needs an input's number.
    fn connect(
        &mut self,
        from: usize,
        output: Option<&str>,
        to: usize,
        link: &Link,
    ) -> Option<(usize, usize)> {
        let edge =
            self.edge(from, output, to, link).map_err(|fault| self.faults.push(fault)).ok()?;
        let source = &mut self.nodes[from];
        source.wiring.targets += u32::from(output.is_none());
        source.edges.push(edge);
        let [from_spec, to_spec] = [from, to].map(|node| self.draft.nodes[node].kind.spec());
        let is_input = edge.port == Port::Main && !edge.carries_amounts(from_spec);
        (is_input && to_spec.inputs != Inputs::Merged).then_some((from, source.edges.len() - 1))
    }

    fn edge(
        &self,
        from: usize,
        output: Option<&str>,
        to: usize,
        link: &Link,
    ) -> Result<Edge, Fault> {
        let (source, target) = (&self.draft.nodes[from], &self.draft.nodes[to]);
        let (node, outputs) = (|| source.name.clone(), source.kind.spec().outputs);
        let output = match output {
            None => Output::Target(self.nodes[from].wiring.targets),
            Some(name) => {
                Output::Named(outputs.iter().find(|known| **known == name).ok_or_else(|| {
                    let suggestion = Suggestion::nearest(name, outputs.iter().copied());
                    Fault::UnknownOutput { node: node(), output: name.into(), suggestion }
                })?)
            }
        };
        let port = match &link.port {
            None => Port::Main,
            Some(port) => target.kind.port(port).map_err(|suggestion| Fault::UnknownPort {
                node: node(),
                target: target.name.clone(),
                port: port.clone(),
                suggestion,
            })?,
        };
        let edge = Edge { output, to, port, passage: link.passage };
        let problem = match (edge.carries_amounts(source.kind.spec()), edge.passage.scale) {
            (true, _) if port != Port::Main || !target.kind.spec().takes_amounts => {
                "carries amounts, which only a switch or a dial takes, at its main port"
            }
            (true, Some(scale)) if !f32::from_bits(scale).is_finite() => {
                "has a scale that is infinite or NaN"
            }
            (false, Some(_)) => "is scaled, but carries pulses; scale a dial's `turned` links",
            _ => return Ok(edge),
        };
        Err(Fault::BadSetting {
            node: node(),
            problem: format!("its link to `{}` {problem}", target.name),
        })
    }
}
