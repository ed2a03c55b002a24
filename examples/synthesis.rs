//! Makes an animated GIF of the gliders that build an object: `cargo run --example synthesis -- xs6_696 beehive.gif`

use vivarium::Solution;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [object, picture] = &arguments[..] else { return Err("give an apgcode or RLE, and the name of a GIF".into()) };
    let Solution::Found(gliders, generations) = vivarium::read(object.as_bytes())?[0].recipe()? else {
        return Err("no recipe is known".into());
    };
    std::fs::write(picture, gliders.render(picture)?)?;
    println!("{} cells of gliders build it in {generations} generations", gliders.population());
    Ok(())
}
