//! A disk in memory that can fail at any step, and knows what a power cut could leave.

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cell::{RefCell, RefMut};
use core::ops::Range;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::disk::Disk;

/// Clones are the same disk.
#[derive(Clone, Default)]
pub(super) struct Simulated(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    nodes: Vec<Node>,
    lasting: Names,
    unsynced: Vec<Edit>,
    steps: Vec<String>,
    failing: Range<usize>,
}

type Names = BTreeMap<PathBuf, usize>;

/// A file, or a folder, which has no bytes.
#[derive(Clone, Default)]
struct Node {
    bytes: Vec<u8>,
    synced: Vec<u8>,
}

/// A creation, a removal or, with both, a rename. It lasts whole or not at all.
struct Edit {
    unlink: Option<PathBuf>,
    link: Option<(PathBuf, usize)>,
}

impl Edit {
    fn apply(&self, names: &mut Names) {
        self.unlink.iter().for_each(|path| _ = names.remove(path));
        names.extend(self.link.clone());
    }

    fn folder(&self) -> Option<&Path> {
        self.unlink.as_ref().or(self.link.as_ref().map(|(path, _)| path))?.parent()
    }
}

/// What can become of bytes that were not synced: dropped, cut short, zeroed, holed or kept.
const FATES: [fn(&Node) -> Vec<u8>; 5] = [
    |node| node.synced.clone(),
    |node| node.bytes[..node.bytes.len() / 2].into(),
    |node| vec![0; node.bytes.len()],
    |node| node.bytes.iter().zip(0..).map(|(&byte, at)| byte * u8::from(at / 16 != 1)).collect(),
    |node| node.bytes.clone(),
];

impl State {
    /// The names, given the unsynced edits whose bits are in `kept`.
    fn names(&self, kept: u32) -> Names {
        let mut names = self.lasting.clone();
        let edits = self.unsynced.iter().zip(0..).filter(|(_, at)| kept >> at & 1 != 0);
        edits.for_each(|(edit, _)| edit.apply(&mut names));
        let all = names.clone();
        names.retain(|path, _| path.ancestors().all(|up| is_root(up) || all.contains_key(up)));
        names
    }

    fn find(&self, path: &Path) -> io::Result<usize> {
        self.names(u32::MAX).get(path).copied().ok_or(ErrorKind::NotFound.into())
    }

    fn require(&self, path: &Path) -> io::Result<()> {
        if is_root(path) { Ok(()) } else { self.find(path).map(drop) }
    }

    fn open(&mut self, path: &Path) -> io::Result<usize> {
        self.require(path.parent().unwrap())?;
        Ok(self.find(path).unwrap_or_else(|_| {
            let node = self.nodes.len();
            self.nodes.push(Node::default());
            self.unsynced.push(Edit { unlink: None, link: Some((path.into(), node)) });
            node
        }))
    }
}

fn is_root(path: &Path) -> bool {
    path.parent().is_none()
}

impl Simulated {
    /// Has these steps fail, counting from now.
    pub(super) fn fail(&self, failing: Range<usize>) {
        let mut state = self.0.borrow_mut();
        (state.failing, state.steps) = (failing, Vec::new());
    }

    pub(super) fn steps(&self) -> Vec<String> {
        self.0.borrow().steps.clone()
    }

    /// Every disk that a power cut could leave now: any subset of the unsynced edits, with each fate.
    /// The last has lost nothing.
    pub(super) fn power_cuts(&self) -> Vec<Self> {
        let state = self.0.borrow();
        let is_synced = |node: &Node| node.bytes == node.synced;
        let fates = if state.nodes.iter().all(is_synced) { &FATES[..1] } else { &FATES };
        let cut = |kept, fate: fn(&Node) -> Vec<u8>| {
            let left = |node: &Node| if is_synced(node) { node.bytes.clone() } else { fate(node) };
            let nodes = state.nodes.iter().map(left);
            let nodes = nodes.map(|bytes| Node { synced: bytes.clone(), bytes }).collect();
            Self(Rc::new(State { nodes, lasting: state.names(kept), ..State::default() }.into()))
        };
        let subsets = 0..1 << state.unsynced.len();
        subsets.flat_map(|kept| fates.iter().map(move |&fate| cut(kept, fate))).collect()
    }

    fn step(&self, verb: &str, path: &Path) -> io::Result<RefMut<'_, State>> {
        let mut state = self.0.borrow_mut();
        let fails = state.failing.contains(&state.steps.len());
        state.steps.push(format!("{verb} {}", path.display()));
        if fails { Err(ErrorKind::StorageFull.into()) } else { Ok(state) }
    }
}

impl Disk for Simulated {
    type File = (PathBuf, usize);
    type Lock = ();

    fn exists(&self, path: &Path) -> bool {
        self.0.borrow().require(path).is_ok()
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.step("make", path)?.open(path).map(drop)
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        let state = &mut *self.step("sync", path)?;
        state.require(path)?;
        let edits = state.unsynced.extract_if(.., |edit| edit.folder() == Some(path));
        edits.for_each(|edit| edit.apply(&mut state.lasting));
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names = self.step("list", folder)?.names(u32::MAX);
        let inside = names.keys().filter(|path| path.parent() == Some(folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_str()?.into())).collect())
    }

    fn lock(&self, path: &Path) -> io::Result<()> {
        self.step("lock", path)?.open(path).map(drop)
    }

    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let state = self.step("read", path)?;
        Ok(state.nodes[state.find(path)?].bytes.iter().copied().take(most_bytes).collect())
    }

    fn create(&self, path: &Path) -> io::Result<Self::File> {
        let mut state = self.step("create", path)?;
        let node = state.open(path)?;
        state.nodes[node].bytes.clear();
        Ok((path.into(), node))
    }

    /// A failure leaves half of the bytes written.
    fn append(&self, (path, node): &mut Self::File, bytes: &[u8]) -> io::Result<()> {
        let (first, second) = bytes.split_at(bytes.len() / 2);
        self.0.borrow_mut().nodes[*node].bytes.extend(first);
        self.step("append", path).map(|mut state| state.nodes[*node].bytes.extend(second))
    }

    fn sync_and_close(&self, (path, node): Self::File) -> io::Result<()> {
        let node = &mut self.step("sync", &path)?.nodes[node];
        node.synced.clone_from(&node.bytes);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.step("rename to", to)?;
        let link = Some((to.into(), state.find(from)?));
        state.unsynced.push(Edit { unlink: Some(from.into()), link });
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.step("remove", path)?;
        state.find(path)?;
        state.unsynced.push(Edit { unlink: Some(path.into()), link: None });
        Ok(())
    }
}
