//! The textures that tiles share. Changed tiles are written straight to the GPU, since touching an
//! `Image` would upload all of it.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension, TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{ExtractSchedule, MainWorld, Render, RenderApp, RenderSystems};

use crate::app::timings::{Part, Timings};
use crate::picture::PATCH_SIDE;
use crate::picture::shade::Shades;

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];
/// The colour of each shade.
pub type Colours = [Rgba; 256];

/// The largest texture that WebGL2 promises.
const PAGE_SIDE: usize = 2048;
const SLOTS_ACROSS: usize = PAGE_SIDE / PATCH_SIDE;
const SLOTS_A_PAGE: usize = SLOTS_ACROSS * SLOTS_ACROSS;

pub fn upload_plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Uploads>()
        .add_systems(ExtractSchedule, collect_uploads)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
}

/// One tile's square on a page.
#[derive(Clone, Copy)]
pub struct Slot(usize);

/// The pages, and which of their slots are free.
#[derive(Resource, Default)]
pub struct Atlas {
    pages: Vec<Handle<Image>>,
    free: Vec<Slot>,
    uploads: Uploads,
}

/// Colours two texels with one lookup. The table is large, but a picture uses little of it.
pub struct Paint {
    pub colours: Colours,
    pairs: Box<[[Rgba; 2]; 1 << 16]>,
}

impl Paint {
    pub fn new(colours: Colours) -> Self {
        let pairs: Vec<_> = (0..1 << 16).map(|pair: usize| [colours[pair & 0xff], colours[pair >> 8]]).collect();
        Self { colours, pairs: pairs.try_into().expect("there is an entry for every pair") }
    }

    fn colour_in(&self, shades: &Shades, texels: &mut [Rgba]) {
        let eights = shades.0.as_flattened().as_chunks::<8>().0;
        for (texels, &eight) in texels.as_chunks_mut::<2>().0.as_chunks_mut::<4>().0.iter_mut().zip(eights) {
            let eight = u64::from_le_bytes(eight);
            *texels = [0, 16, 32, 48].map(|shift| self.pairs[usize::from((eight >> shift) as u16)]);
        }
    }
}

/// Tiles on their way to the GPU.
#[derive(Resource, Default)]
struct Uploads(Vec<Upload>);

/// Tiles travel as shades and are coloured one by one as they go up, so their texels never leave the cache.
struct Upload {
    page: AssetId<Image>,
    slot: Slot,
    shades: Arc<Shades>,
    paint: Arc<Paint>,
}

impl Slot {
    fn corner(self) -> UVec2 {
        UVec2::new((self.0 % SLOTS_ACROSS) as u32, (self.0 % SLOTS_A_PAGE / SLOTS_ACROSS) as u32) * PATCH_SIDE as u32
    }

    /// Keeps a page's sprites together in Bevy's sorting, and so in one batch.
    pub fn depth(self) -> f32 {
        (self.0 / SLOTS_A_PAGE) as f32 / 1000.0
    }
}

fn square(side: usize) -> Extent3d {
    Extent3d { width: side as u32, height: side as u32, depth_or_array_layers: 1 }
}

impl Atlas {
    pub fn claim(&mut self, images: &mut Assets<Image>) -> Slot {
        self.free.pop().unwrap_or_else(|| {
            let first = self.pages.len() * SLOTS_A_PAGE;
            let format = TextureFormat::Rgba8UnormSrgb;
            let page = Image::new_uninit(square(PAGE_SIDE), TextureDimension::D2, format, RenderAssetUsages::default());
            self.pages.push(images.add(page));
            self.free.extend((first + 1..first + SLOTS_A_PAGE).rev().map(Slot));
            Slot(first)
        })
    }

    pub fn release(&mut self, slot: Slot) {
        self.free.push(slot);
    }

    pub fn paint(&mut self, slot: Slot, shades: Arc<Shades>, paint: Arc<Paint>) {
        self.uploads.0.push(Upload { page: self.pages[slot.0 / SLOTS_A_PAGE].id(), slot, shades, paint });
    }

    /// How many tiles have been painted since this was last asked.
    #[cfg(test)]
    pub fn take_painted(&mut self) -> usize {
        std::mem::take(&mut self.uploads.0).len()
    }

    pub fn sprite(&self, slot: Slot) -> Sprite {
        let corner = slot.corner().as_vec2();
        let rect = Some(Rect::from_corners(corner, corner + PATCH_SIDE as f32));
        Sprite { image: self.pages[slot.0 / SLOTS_A_PAGE].clone(), rect, ..default() }
    }
}

fn collect_uploads(mut main_world: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    uploads.0.append(&mut main_world.resource_mut::<Atlas>().uploads.0);
}

fn upload(
    mut uploads: ResMut<Uploads>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
    timings: Res<Timings>,
    mut texels: Local<Vec<Rgba>>,
) {
    let layout = TexelCopyBufferLayout { bytes_per_row: Some(size_of::<[Rgba; PATCH_SIDE]>() as u32), ..default() };
    texels.resize(PATCH_SIDE * PATCH_SIDE, [0; 4]);
    // Those whose page has not yet reached the GPU wait for the next frame.
    let waits = |Upload { page, slot, shades, paint }: &Upload| {
        let Some(image) = images.get(*page) else { return true };
        paint.colour_in(shades, &mut texels);
        let origin = Origin3d { x: slot.corner().x, y: slot.corner().y, z: 0 };
        let target = TexelCopyTextureInfo { origin, ..image.texture.as_image_copy() };
        queue.write_texture(target, texels.as_flattened(), layout, square(PATCH_SIDE));
        false
    };
    timings.measure(Part::Upload, || uploads.0.retain(waits));
}
