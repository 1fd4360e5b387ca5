use alloc::string::String;

use crate::network::Graph;
use crate::{Error, NodeId};

/// Where a pulse goes: a node's name, a [`NodeId`], or either in a pair with a port's name, such as
/// `("orchard", "stop")`. It converts from each of these.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    node: NodeRef<'a>,
    port: Option<&'a str>,
}

#[derive(Clone, Copy, Debug)]
enum NodeRef<'a> {
    Name(&'a str),
    Id(NodeId),
}

impl Target<'_> {
    /// The node and its port, by number.
    pub(crate) fn resolve(self, graph: &Graph) -> Result<(u32, u32), Error> {
        let node = match self.node {
            NodeRef::Name(name) => graph.find(name)?,
            NodeRef::Id(id) => graph.index_of(id)?,
        };
        let port = graph.node(node).kind.port(self.port).map_err(|suggestion| {
            let port = self.port.unwrap_or_default().into();
            Error::UnknownPort { node: graph.name(node).into(), port, suggestion }
        })?;
        Ok((node, port))
    }
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(name: &'a str) -> Self {
        Self { node: NodeRef::Name(name), port: None }
    }
}

impl<'a> From<&'a String> for Target<'a> {
    fn from(name: &'a String) -> Self {
        name.as_str().into()
    }
}

impl From<NodeId> for Target<'_> {
    fn from(id: NodeId) -> Self {
        Self { node: NodeRef::Id(id), port: None }
    }
}

impl<'a, N: Into<Target<'a>>> From<(N, &'a str)> for Target<'a> {
    fn from((node, port): (N, &'a str)) -> Self {
        Self { port: Some(port), ..node.into() }
    }
}
