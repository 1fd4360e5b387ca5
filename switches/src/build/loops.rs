//! Finding loops that a pulse could go round with no time passing.

use alloc::vec;
use alloc::vec::Vec;

use gameplay_base::Time;

use super::resolve::Resolved;
use super::{Fault, NodeBuilder};
use crate::graph::{Kind, Port};

/// A vertex is a node that emits on, or one that emits off. So a loop whose pulse is dropped is no loop.
fn vertex(node: usize, on: bool) -> usize {
    2 * node + usize::from(on)
}

/// What can emit in the same instant as each vertex, and because of it.
fn followers(nodes: &[NodeBuilder], resolved: &[Resolved], from: usize) -> Vec<usize> {
    let (source, on, mut followers) = (&nodes[from / 2].kind, from % 2 == 1, Vec::new());
    for edge in &resolved[from / 2].edges {
        let wiring = resolved[from / 2].wiring;
        let fires = source.twiddler().is_none_or(|it| it.fires_at_once(edge.output, on, wiring));
        if !fires || edge.passage.delay > Time::ZERO || edge.passage.only == Some(!on) {
            continue;
        }
        let (target, on) = (&nodes[edge.to].kind, on != edge.passage.invert);
        let amount = edge.carries_amounts(source.spec());
        match target {
            Kind::Switch if amount => {}
            Kind::Switch | Kind::Group => followers.push(vertex(edge.to, on)),
            Kind::Twiddler(logic) => {
                let reacts = || logic.twiddler.reacts_at_once(target.input(edge.port), on);
                if amount || edge.port != Port::Reset && reacts() {
                    followers.extend([vertex(edge.to, true), vertex(edge.to, false)]);
                }
            }
        }
    }
    followers
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    OnPath { depth: usize },
    Done,
}

/// A depth-first search. The loops that it reports share no node, which keeps the report linear in size.
pub(super) fn find_loops(nodes: &[NodeBuilder], resolved: &[Resolved], faults: &mut Vec<Fault>) {
    let mut visits = vec![Visit::Unseen; 2 * nodes.len()];
    let mut path = Vec::new();
    for root in 0..visits.len() {
        let mut next = Some(root);
        loop {
            match next.map(|vertex| (vertex, visits[vertex])) {
                Some((vertex, Visit::Unseen)) => {
                    visits[vertex] = Visit::OnPath { depth: path.len() };
                    path.push((vertex, followers(nodes, resolved, vertex).into_iter()));
                }
                Some((vertex, Visit::OnPath { depth })) => {
                    let others = path[depth + 1..].iter().map(|(other, _)| other / 2);
                    // A loop that inverts passes each node twice.
                    let through = others.take_while(|&other| other != vertex / 2);
                    let through = through.map(|other| nodes[other].name.clone()).collect();
                    faults.push(Fault::Loop { node: nodes[vertex / 2].name.clone(), through });
                    for (vertex, _) in path.drain(depth..) {
                        visits[vertex / 2 * 2..][..2].fill(Visit::Done);
                    }
                }
                Some((_, Visit::Done)) => {}
                None => path.pop().into_iter().for_each(|(vertex, _)| visits[vertex] = Visit::Done),
            }
            let Some((_, followers)) = path.last_mut() else { break };
            next = followers.next();
        }
    }
}
