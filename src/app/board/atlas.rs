//! The textures that tiles share. Changed tiles are written straight to the GPU, since touching an
//! `Image` would upload all of it.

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
use crate::picture::raster::{PATCH_SIDE, Rgba};

/// The largest texture that WebGL2 promises.
const PAGE_SIDE: usize = 2048;
const SLOTS_ACROSS: usize = PAGE_SIDE / PATCH_SIDE;
const SLOTS_A_PAGE: usize = SLOTS_ACROSS * SLOTS_ACROSS;

pub fn plugin(app: &mut App) {
    app.init_resource::<Atlas>()
        .sub_app_mut(RenderApp)
        .init_resource::<Uploads>()
        .add_systems(ExtractSchedule, collect_uploads)
        .add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
}

#[derive(Clone, Copy)]
pub struct Slot(usize);

#[derive(Resource, Default)]
pub struct Atlas {
    pages: Vec<Handle<Image>>,
    free: Vec<Slot>,
    uploads: Uploads,
}

#[derive(Resource, Default)]
struct Uploads {
    waiting: Vec<(AssetId<Image>, Slot, Vec<Rgba>)>,
    /// Buffers go back to be used again, since fresh memory costs more than the painting.
    spare: Vec<Vec<Rgba>>,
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
            let (first, format) = (self.pages.len() * SLOTS_A_PAGE, TextureFormat::Rgba8UnormSrgb);
            let page = Image::new_uninit(square(PAGE_SIDE), TextureDimension::D2, format, RenderAssetUsages::default());
            self.pages.push(images.add(page));
            self.free.extend((first + 1..first + SLOTS_A_PAGE).rev().map(Slot));
            Slot(first)
        })
    }

    pub fn release(&mut self, slot: Slot) {
        self.free.push(slot);
    }

    /// A buffer to fill, which then becomes the slot's picture.
    pub fn texels(&mut self, slot: Slot) -> &mut [Rgba] {
        let buffer = self.uploads.spare.pop().unwrap_or_else(|| vec![[0; 4]; PATCH_SIDE * PATCH_SIDE]);
        &mut self.uploads.waiting.push_mut((self.pages[slot.0 / SLOTS_A_PAGE].id(), slot, buffer)).2
    }

    pub fn sprite(&self, slot: Slot) -> Sprite {
        let corner = slot.corner().as_vec2();
        let rect = Some(Rect::from_corners(corner, corner + PATCH_SIDE as f32));
        Sprite { image: self.pages[slot.0 / SLOTS_A_PAGE].clone(), rect, ..default() }
    }
}

fn collect_uploads(mut main_world: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    let theirs = &mut main_world.resource_mut::<Atlas>().uploads;
    uploads.waiting.append(&mut theirs.waiting);
    theirs.spare.append(&mut uploads.spare);
}

fn upload(
    mut uploads: ResMut<Uploads>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
    timings: Res<Timings>,
) {
    let layout = TexelCopyBufferLayout { bytes_per_row: Some(size_of::<[Rgba; PATCH_SIDE]>() as u32), ..default() };
    timings.measure(Part::Upload, || {
        for (page, slot, texels) in std::mem::take(&mut uploads.waiting) {
            let Some(image) = images.get(page) else {
                uploads.waiting.push((page, slot, texels));
                continue;
            };
            let origin = Origin3d { x: slot.corner().x, y: slot.corner().y, z: 0 };
            let target = TexelCopyTextureInfo { origin, ..image.texture.as_image_copy() };
            queue.write_texture(target, texels.as_flattened(), layout, square(PATCH_SIDE));
            uploads.spare.push(texels);
        }
    });
}
