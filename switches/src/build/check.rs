use alloc::vec;
use alloc::vec::Vec;

use gameplay_base::{Suggestion, Time};
use hashbrown::HashMap;

use super::{BuildError, Fault, Link, NodeBuilder};

/// Each suggestion reads every name, so an unbounded number of them would take quadratic time.
const MOST_SUGGESTIONS: usize = 32;

/// Where a link ends, with the node numbered as declared.
#[derive(Clone, Copy)]
pub(super) struct LinkEnd {
    pub node: usize,
    pub port: u32,
}

/// The end of each link of each node, or else every fault.
pub(super) fn resolve(nodes: &[NodeBuilder]) -> Result<Vec<Vec<LinkEnd>>, BuildError> {
    let mut by_name = HashMap::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        by_name.entry(node.name.as_str()).or_insert(index);
    }

    let mut faults = Vec::new();
    let mut ends = vec![Vec::new(); nodes.len()];
    let mut at_once = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        if by_name[node.name.as_str()] != index {
            faults.push(Fault::Duplicate { node: node.name.clone() });
        }
        if let Some(problem) = node.kind.problem(node.starts_on) {
            faults.push(Fault::BadSetting { node: node.name.clone(), problem: problem.into() });
        }
        for (position, link) in node.links.iter().enumerate() {
            match find_end(nodes, &by_name, node, link, faults.len() < MOST_SUGGESTIONS) {
                Ok(end) => {
                    ends[index].push(end);
                    if link.delay == Time::ZERO
                        && node.kind.fires_at_once(position)
                        && nodes[end.node].kind.passes_on(end.port)
                    {
                        at_once[index].push(end.node);
                    }
                }
                Err(fault) => faults.push(fault),
            }
        }
    }
    find_loops(nodes, &at_once, &mut faults);
    if faults.is_empty() { Ok(ends) } else { Err(BuildError(faults)) }
}

fn find_end(
    nodes: &[NodeBuilder],
    by_name: &HashMap<&str, usize>,
    from: &NodeBuilder,
    link: &Link,
    suggest: bool,
) -> Result<LinkEnd, Fault> {
    let &node = by_name.get(link.target.as_str()).ok_or_else(|| {
        let known = if suggest { nodes } else { &[] };
        Fault::UnknownTarget {
            node: from.name.clone(),
            target: link.target.clone(),
            suggestion: Suggestion::nearest(&link.target, known.iter().map(|node| &*node.name)),
        }
    })?;
    let port =
        nodes[node].kind.port(link.port.as_deref()).map_err(|suggestion| Fault::UnknownPort {
            node: from.name.clone(),
            target: link.target.clone(),
            port: link.port.clone().unwrap_or_default(),
            suggestion,
        })?;
    Ok(LinkEnd { node, port })
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    OnPath { depth: usize },
    Done,
}

/// A depth-first search. The loops that it reports share no node, which keeps the report linear in size.
fn find_loops(nodes: &[NodeBuilder], at_once: &[Vec<usize>], faults: &mut Vec<Fault>) {
    let mut visits = vec![Visit::Unseen; nodes.len()];
    let mut path = Vec::new();
    for root in 0..nodes.len() {
        if visits[root] != Visit::Unseen {
            continue;
        }
        visits[root] = Visit::OnPath { depth: 0 };
        path.push((root, at_once[root].iter()));
        while let Some((node, targets)) = path.last_mut() {
            let Some(&target) = targets.next() else {
                visits[*node] = Visit::Done;
                path.pop();
                continue;
            };
            match visits[target] {
                Visit::Unseen => {
                    visits[target] = Visit::OnPath { depth: path.len() };
                    path.push((target, at_once[target].iter()));
                }
                Visit::OnPath { depth } => {
                    let name = |node: usize| nodes[node].name.clone();
                    let through = path[depth + 1..].iter().map(|(node, _)| name(*node)).collect();
                    faults.push(Fault::Loop { node: name(target), through });
                    path.drain(depth..).for_each(|(node, _)| visits[node] = Visit::Done);
                }
                Visit::Done => {}
            }
        }
    }
}
