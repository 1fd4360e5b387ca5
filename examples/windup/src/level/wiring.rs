//! Turns a map's object references into a switch network.

use std::collections::{HashMap, HashSet};

use gameplay_switches::{Await, Dial, Link, Network, NetworkBuilder};
use gameplay_tags::{Registry, Tag};

use super::logic::Wires;
use super::{Fault, Faults, Kind, Map, Object, Room, room_name};

impl Room {
    pub(crate) fn wire(map: Map, registry: &Registry) -> Result<Self, Faults> {
        let network = network(&map, registry)?;
        let node_of_object: Vec<_> =
            map.objects.iter().map(|object| network.node(&object.node_name()).ok()).collect();
        let (mut object_of_node, mut persistent) = (vec![0; network.nodes().len()], Vec::new());
        for (index, (object, node)) in map.objects.iter().zip(&node_of_object).enumerate() {
            let (Some(wires), &Some(node)) = (&object.wires, node) else { continue };
            object_of_node[node.index()] = index;
            persistent.extend(wires.persistent.then_some((object.id, node)));
        }
        let name = room_name(&map.file);
        let (taken, solved) = (format!("{name}/taken"), format!("{name}/solved"));
        Ok(Self { map, name, taken, solved, network, object_of_node, node_of_object, persistent })
    }

    /// What may be a mistake in the wiring, though the room can be played.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = Fault> {
        let remark = |remark: &_| Fault {
            room: self.map.file.clone(),
            object: None,
            problem: format!("{remark}"),
        };
        self.network.remarks().iter().map(remark)
    }
}

fn network(map: &Map, registry: &Registry) -> Result<Network<Tag>, Faults> {
    let wired = || map.objects.iter().filter_map(|object| Some((object, object.wires.as_ref()?)));
    let linked: HashSet<_> = wired().flat_map(|(object, wires)| wires.targets(object.id)).collect();
    let mut builder = Network::builder();
    Faults::gather(wired().map(|(object, wires)| {
        declare(&mut builder, object, wires, linked.contains(&object.id), map, registry)
            .map_err(|problem| Faults::of_object(&map.file, object.id, problem))
    }))?;
    builder.build().map_err(|error| {
        let ids: HashMap<_, _> =
            map.objects.iter().map(|object| (object.node_name(), object.id)).collect();
        let faults = error.faults().iter().map(|fault| Fault {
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
    wires: &Wires,
    is_linked: bool,
    map: &Map,
    registry: &Registry,
) -> Result<(), String> {
    let name = object.node_name();
    let node = match &object.kind {
        Kind::Logic(logic) => logic.declare(name, builder, registry)?,
        Kind::Wave { .. } => builder.add(name, Await),
        &Kind::Screw { degrees, unwinding } => {
            builder.add(name, Dial::to(degrees).unwinding(unwinding))
        }
        Kind::Trigger { .. } | Kind::Light => builder.switch(name).driven_by_game(),
        // With nothing to wait for, these are there from the start.
        Kind::Cog | Kind::Trap { .. } | Kind::Wasp { .. } | Kind::Skull if !is_linked => {
            builder.switch(name).starts_on().driven_by_game()
        }
        Kind::Lamp | Kind::Wire { .. } if !is_linked => builder.switch(name).driven_by_game(),
        _ => builder.switch(name),
    };
    for &(word, connect, id) in &wires.links {
        let other = map
            .object(id)
            .ok_or_else(|| format!("`{word}` links to object {id}, which does not exist"))?;
        if other.wires.is_none() {
            return Err(format!("`{word}` links to `{}`, which cannot be switched", other.name));
        }
        connect(node, Link::to(other.node_name()));
    }
    if wires.starts_on {
        node.starts_on();
    }
    if wires.persistent {
        node.persistent();
    }
    Ok(())
}

impl Object {
    /// Names in Tiled need not be unique, so the id is added.
    fn node_name(&self) -> String {
        format!("{} #{}", self.name, self.id)
    }
}
