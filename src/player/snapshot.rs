//! How a player hands its world to the full program, for the work that the small one leaves out: links, files and names.
//!
//! A snapshot is a line of JSON and then the pattern's nodes. It is never stored.

use serde::{Deserialize, Serialize};

use crate::analysis::describe_at;
use crate::format::{self, About, Document, Format, NodeTable, NodeWriter};
use crate::job::{Pace, at_once};
use crate::number::{parse_stored, shortened};
use crate::pattern::Point;
use crate::rule::Rule;
use crate::sandbox::{Camera, write_link};
use crate::world::World;

const MAX_NAME_CHARS: usize = 90;

#[derive(Serialize, Deserialize)]
struct Header {
    rule: String,
    definition: Option<String>,
    generation: String,
    odd_phase: bool,
    about: About,
    camera: Camera,
    centre: Point,
    root: u32,
}

/// What is to be made of a snapshot.
#[derive(Clone, Copy)]
pub enum Product {
    /// The fragment of a link.
    Link,
    Macrocell,
    /// Of what the camera looks at.
    Name,
}

pub fn write(world: &World, about: &About, camera: Camera) -> Vec<u8> {
    let mut nodes = Vec::new();
    let root = at_once(async |pace| NodeWriter::new(&mut nodes).add(&world.cells, pace).await);
    let header = Header {
        rule: world.rule.to_string(),
        definition: world.rule.definition().map(String::from),
        generation: world.generation.to_string(),
        odd_phase: world.odd_phase,
        about: about.clone(),
        camera,
        centre: world.cells.centre().clone(),
        root,
    };
    let mut bytes = serde_json::to_vec(&header).expect("the header is plain data");
    bytes.push(b'\n');
    bytes.append(&mut nodes);
    bytes
}

/// `None` if the world is too large for a link or a file, or the object has no name.
pub async fn make(product: Product, snapshot: &[u8], pace: &Pace) -> Option<String> {
    let end = snapshot.iter().position(|&byte| byte == b'\n')?;
    let header: Header = serde_json::from_slice(&snapshot[..end]).ok()?;
    let world = World {
        cells: NodeTable::read(&snapshot[end + 1..], pace).await.ok()?.pattern(header.root, header.centre).ok()?,
        rule: Rule::restored(&header.rule, header.definition.as_deref()).ok()?,
        generation: parse_stored(&header.generation).ok()?,
        odd_phase: header.odd_phase,
    };
    let document = Document { world, about: header.about };
    match product {
        Product::Link => write_link(&document, &header.camera, pace).await.ok(),
        Product::Macrocell => {
            String::from_utf8(format::write(&[document], Format::Macrocell.into(), pace).await.ok()?.bytes).ok()
        }
        Product::Name => {
            let (name, _) = describe_at(&document.world, &header.camera.centre, pace).await?;
            Some(shortened(&name, MAX_NAME_CHARS).to_string())
        }
    }
}
