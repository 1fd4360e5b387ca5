//! Faults and remarks.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::loops::find_loops;
use super::resolve::{Edge, Resolved, resolve};
use super::{BuildError, Draft, Fault, LONGEST_NAME, MOST_ITEMS, NodeBuilder, Remark};
use crate::Output;
use crate::graph::{Kind, Port};

/// The nodes with their links resolved, or else every fault.
pub(super) fn check(draft: &Draft) -> Result<Vec<Resolved>, BuildError> {
    if draft.left_out.is_some() || draft.items() > MOST_ITEMS {
        return Err(BuildError(vec![Fault::TooBig {
            node: draft.left_out.clone().unwrap_or_default(),
        }]));
    }
    let (mut faults, mut scopes) = (Vec::new(), HashSet::new());
    for (name, _) in &draft.scopes {
        if !scopes.insert(name) {
            faults.push(Fault::Duplicate { node: name.clone() });
        }
    }
    let resolved = resolve(draft, &mut faults);
    for (node, resolved) in draft.nodes.iter().zip(&resolved) {
        if let Err(problem) = check_settings(node, resolved) {
            faults.push(Fault::BadSetting { node: node.name.clone(), problem });
        }
    }
    find_loops(&draft.nodes, &resolved, &mut faults);
    let cells = draft.nodes.iter().zip(&resolved).filter_map(|(node, resolved)| {
        Some(u64::from(node.kind.twiddler()?.cells(resolved.wiring)))
    });
    if faults.is_empty() && cells.sum::<u64>() > 16 * MOST_ITEMS as u64 {
        faults.push(Fault::TooBig { node: String::new() });
    }
    if faults.is_empty() { Ok(resolved) } else { Err(BuildError(faults)) }
}

fn check_settings(
    node: &NodeBuilder,
    Resolved { wiring, marks, .. }: &Resolved,
) -> Result<(), String> {
    if node.name.len() > LONGEST_NAME {
        return Err(format!("its name is over the limit of {LONGEST_NAME} bytes"));
    }
    if !node.kind.spec().starts_from_bit && (marks.starts_on || marks.persistent) {
        let wish = if marks.starts_on { "start on" } else { "be persistent" };
        return Err(format!(
            "it cannot {wish}, as one bit does not hold its state; mark a switch or a once"
        ));
    }
    node.kind.twiddler().map_or(Ok(()), |twiddler| twiddler.check(*wiring))
}

pub(super) fn remarks(nodes: &[NodeBuilder], resolved: &[Resolved]) -> Vec<Remark> {
    let mut is_target = vec![false; nodes.len()];
    resolved
        .iter()
        .flat_map(|node| &node.edges)
        .for_each(|edge| is_target[edge.to] |= edge.port != Port::Reset);
    let is_source = |&index: &usize| {
        let (kind, Resolved { edges, marks, .. }) = (&nodes[index].kind, &resolved[index]);
        marks.driven_by_game
            || match kind {
                Kind::Switch => !is_target[index] && !edges.is_empty(),
                Kind::Group => false,
                Kind::Twiddler(logic) => {
                    logic.spec.takes_amounts || logic.spec.timers && marks.starts_on
                }
            }
    };
    let mut waiting: Vec<_> = (0..nodes.len()).filter(is_source).collect();
    let mut reached = vec![false; nodes.len()];
    while let Some(node) = waiting.pop() {
        if !core::mem::replace(&mut reached[node], true) {
            let starts = resolved[node]
                .edges
                .iter()
                .filter(|edge| matches!(edge.port, Port::Main | Port::Numbered(_)));
            waiting.extend(starts.map(|edge| edge.to));
        }
    }
    let unreached = nodes.iter().zip(reached).filter(|(_, reached)| !reached);
    let unreachable = unreached.map(|(node, _)| Remark::Unreachable { node: node.name.clone() });
    unreachable.chain(forgotten_switches(nodes, resolved)).collect()
}

fn forgotten_switches(
    nodes: &[NodeBuilder],
    resolved: &[Resolved],
) -> impl Iterator<Item = Remark> {
    let kept = nodes
        .iter()
        .zip(resolved)
        .filter(|(node, kept)| kept.marks.persistent && node.kind.spec().emits_its_bit);
    kept.flat_map(move |(source, kept)| {
        let forgets = |edge: &&Edge| {
            matches!((edge.output, &nodes[edge.to].kind), (Output::Target(_), Kind::Switch))
                && !resolved[edge.to].marks.persistent
                && edge.passage.only.is_none()
        };
        let remark = |edge: &Edge| Remark::Forgotten {
            node: nodes[edge.to].name.clone(),
            setter: source.name.clone(),
        };
        kept.edges.iter().filter(forgets).map(remark).collect::<Vec<_>>()
    })
}
