//! A rider crosses a valley. Regions load ahead of her from a slow disk, and a tripwire catches her once.

use gameplay_rooms::{
    StreamEvent, StreamRegion, StreamRole, Streamer, TriggerShape, TriggerVolume, Triggers,
};

const SECONDS_TO_LOAD: u8 = 3;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut triggers, mut streamer) = (Triggers::new(), Streamer::new(StreamRole::Client));
    for (name, x, deadline) in [("farm", 0.0, 0.0), ("ford", 200.0, 4.0), ("fort", 400.0, 1.0)] {
        let approach = TriggerShape::circle([x, 0.0], 160.0);
        streamer.add_region(name, StreamRegion::new(approach).deadline(deadline))?;
    }
    let wire = TriggerShape::rect([333.0, 0.0], [0.01, 20.0]);
    triggers.add_volume("tripwire", TriggerVolume::new(wire).once())?;
    let rider = TriggerShape::circle([0.0, 0.0], 1.0);
    triggers.add_actor("rider", rider)?;
    streamer.add_pawn("rider", rider)?;

    let mut loading = Vec::new();
    for second in 0..14 {
        let place = [f32::from(second) * 30.0, 0.0];
        triggers.move_actor("rider", place)?;
        streamer.move_pawn("rider", place)?;
        while let Some(event) = triggers.next_event()? {
            println!("{second:2} s: {event:?}");
        }
        for (region, _) in loading.extract_if(.., |&mut (_, done)| done <= second) {
            streamer.loaded(region)?;
        }
        while let Some(event) = streamer.next_event()? {
            println!("{second:2} s: {event:?}");
            match event {
                StreamEvent::Load(region) => loading.push((region, second + SECONDS_TO_LOAD)),
                StreamEvent::FinishLoad(region) => {
                    loading.retain(|&(other, _)| other != region);
                    streamer.loaded(region)?;
                }
                StreamEvent::Unload(region) | StreamEvent::FinishUnload(region) => {
                    streamer.unloaded(region)?
                }
            }
        }
        streamer.advance(1.0);
    }
    Ok(())
}
