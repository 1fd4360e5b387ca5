//! Redraws `assets/rooms/tiles.png`, the picture that Tiled shows, from `assets/art/tiles.txt`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rooms/tiles.png");
    std::fs::write(path, windup::tileset().to_png()?)?;
    println!("wrote {path}");
    Ok(())
}
