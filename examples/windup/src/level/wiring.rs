//! Turns a map's object references into a switch network.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use gameplay_switches::{Chain, Link, Network, NetworkBuilder};
use gameplay_tags::{Registry, Tag};

use super::{Faults, Kind, Map, Object, Room};

impl Room {
    pub(crate) fn wire(map: Map, registry: &Registry) -> Result<Self, Faults> {
        let network = network(&map, registry)?;
        let linked: HashSet<_> = map.objects.iter().flat_map(Object::links).collect();
        let (mut switches, mut self_starters) = (HashMap::new(), Vec::new());
        for (index, object) in map.objects.iter().enumerate() {
            let Ok(node) = network.node(&object.node_name()) else { continue };
            switches.insert(node, index);
            let runs = matches!(object.kind, Kind::Trap { .. } | Kind::Wasp { .. });
            if runs && !linked.contains(&object.id) {
                self_starters.push(node);
            }
        }
        let name = Path::new(&map.file).file_stem().unwrap_or_default();
        let name = name.to_string_lossy().to_lowercase();
        Ok(Self { bank: format!("{name}/cogs"), name, map, network, switches, self_starters })
    }
}

fn network(map: &Map, registry: &Registry) -> Result<Network<Tag>, Faults> {
    let mut builder = Network::builder();
    Faults::gather(map.objects.iter().map(|object| {
        declare(&mut builder, object, map, registry)
            .map_err(|problem| Faults::of_object(&map.file, object.id, problem))
    }))?;
    builder.build().map_err(|error| {
        let ids: HashMap<_, _> =
            map.objects.iter().map(|object| (object.node_name(), object.id)).collect();
        let faults = error.faults().iter().map(|fault| super::Fault {
            room: map.file.clone(),
            object: ids.get(fault.node()).copied(),
            problem: fault.to_string(),
        });
        Faults(faults.collect())
    })
}

fn declare(
    builder: &mut NetworkBuilder<Tag>,
    object: &Object,
    map: &Map,
    registry: &Registry,
) -> Result<(), String> {
    let link = |&id: &u32| match map.index_of(id).map(|index| &map.objects[index]) {
        Some(target) if target.takes_links() => Ok(Link::to(target.node_name())),
        Some(target) => Err(format!("it links to `{}`, which cannot be switched", target.name)),
        None => Err(format!("it links to object {id}, which does not exist")),
    };
    let links = object.links().iter().map(link).collect::<Result<Vec<_>, _>>()?;
    let name = object.node_name();
    match &object.kind {
        Kind::Listener { tag, latch, .. } => {
            let tag = registry.tag(tag).map_err(|error| error.to_string())?;
            let links = links.into_iter().map(|link| if *latch { link.only_on() } else { link });
            builder.listener(name, tag).to(links);
        }
        Kind::Chain { seconds, .. } => _ = builder.add(name, Chain::every(*seconds)).to(links),
        _ if object.takes_links() => _ = builder.switch(name),
        _ => {}
    }
    Ok(())
}

impl Object {
    /// Names in Tiled need not be unique, so the id is added.
    fn node_name(&self) -> String {
        format!("{} #{}", self.name, self.id)
    }

    fn links(&self) -> &[u32] {
        match &self.kind {
            Kind::Listener { links, .. } | Kind::Chain { links, .. } => links,
            _ => &[],
        }
    }

    fn takes_links(&self) -> bool {
        use Kind::{Chain, Door, Lamp, Trap, Wasp, Wire};
        matches!(
            self.kind,
            Chain { .. } | Lamp | Wire { .. } | Door { .. } | Trap { .. } | Wasp { .. }
        )
    }
}
