//! A twiddler of your own: nine rotating panels carry power from the north-west corner.

use std::error::Error;

use gameplay_switches::{
    BuildError, Context, Input, Inputs, Network, Spec, Switchboard, Twiddler, Wiring,
};

bitflags::bitflags! {
    /// The sides of a panel that its wire reaches.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Sides: u8 {
        const N = 1;
        const E = 2;
        const S = 4;
        const W = 8;
    }
}

impl Sides {
    fn turned(self, quarters: u64) -> Self {
        let shifted = self.bits() << (quarters % 4);
        Self::from_bits_truncate(shifted | shifted >> 4)
    }
}

/// Three rows of three. Input `i` turns panel `i` clockwise, cell `i` counts its turns, and target `i` is on
/// while it has power.
#[derive(Debug, Hash)]
struct Panels([Sides; 9]);

impl Twiddler for Panels {
    fn spec(&self) -> Spec {
        Spec { ports: &["power"], inputs: Inputs::Numbered, takes_turns: true, ..Spec::new() }
    }

    fn cells(&self, _: Wiring) -> u32 {
        9
    }

    fn check(&self, wiring: Wiring) -> Result<(), String> {
        let fits = wiring.inputs == 9 && wiring.targets == 9;
        if fits { Ok(()) } else { Err("panels need nine inputs and nine targets".into()) }
    }

    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>) {
        match input {
            Input::Numbered(panel) => {
                let turns = &mut context.cells()[panel as usize];
                *turns = turns.wrapping_add(on.into());
            }
            _ => _ = context.set_on(on),
        }
        let sides = std::array::from_fn(|i| self.0[i].turned(context.cells()[i]));
        // Power is traced afresh from the source, so a ring cannot keep itself lit.
        let mut lit = [false; 9];
        if context.is_on() {
            flow(&sides, &mut lit, 0, Sides::W);
        }
        (0..).zip(lit).for_each(|(panel, lit)| context.emit_to(panel, lit));
    }
}

fn flow(sides: &[Sides; 9], lit: &mut [bool; 9], panel: usize, from: Sides) {
    if lit[panel] || !sides[panel].contains(from) {
        return;
    }
    lit[panel] = true;
    for side in sides[panel] {
        let next = match (side, panel / 3, panel % 3) {
            (Sides::N, 1.., _) => panel - 3,
            (Sides::E, _, ..2) => panel + 1,
            (Sides::S, ..2, _) => panel + 3,
            (Sides::W, _, 1..) => panel - 1,
            _ => continue,
        };
        flow(sides, lit, next, side.turned(2));
    }
}

/// Panels 1, 2, 5 and 4 are a ring. Two turns of panel 7 join the rest to it.
pub(crate) fn level() -> Result<Network, BuildError> {
    let (n, e, s, w) = (Sides::N, Sides::E, Sides::S, Sides::W);
    let panels = Panels([w | e, w | e | s, w | s, s, n | e | s, n | w, n | e, w | e | s, w]);
    let mut level = Network::builder();
    level.add("panels", panels).to((0..9).map(|i| format!("lamp {i}"))).driven_by_game();
    for i in 0..9 {
        level.group(format!("handle {i}")).to(["panels"]).driven_by_game();
        level.switch(format!("lamp {i}"));
    }
    level.build()
}

/// The lamps row by row, as in `"### .## ..."`.
pub(crate) fn lamps(board: &Switchboard, network: &Network) -> Result<String, Box<dyn Error>> {
    let mut rows = [const { String::new() }; 3];
    for i in 0..9 {
        rows[i / 3].push(if board.is_on(network, &format!("lamp {i}"))? { '#' } else { '.' });
    }
    Ok(rows.join(" "))
}

pub(crate) fn main() -> Result<(), Box<dyn Error>> {
    let network = level()?;
    let mut board = Switchboard::new(&network);
    board.send(&network, ("panels", "power"), true)?;
    println!("power on: {}", lamps(&board, &network)?);
    for handle in ["handle 7", "handle 7", "handle 0"] {
        board.send(&network, handle, true)?;
        println!("{handle}: {}", lamps(&board, &network)?);
    }
    Ok(())
}
