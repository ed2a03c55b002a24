//! An animated GIF that starts at the present generation, or ends there.

use super::frame_source::FrameSource;
use super::{ExportError, Picture};
use crate::engine::Settings;
use crate::format::MAX_BYTES;
use crate::job::Pace;

pub async fn encode(picture: &Picture, settings: Settings, pace: &Pace) -> Result<Vec<u8>, ExportError> {
    const PIXELS_AT_ONCE: usize = 1 << 16;
    let mut frame_source = FrameSource::for_animation(picture, settings, pace).await?;
    let mut frames = Vec::new();
    let mut palette = Vec::new();
    let mut bytes = 0;
    for frame in 0..frame_source.frames {
        let image = frame_source.draw(pace).await.flattened();
        let buffer = compressed(image.pixels.chunks(PIXELS_AT_ONCE), pace).await?;
        bytes += buffer.len();
        if bytes > MAX_BYTES {
            return Err(ExportError::TooManyBytes);
        }
        let [width, height] = image.size.map(|side| side as u16);
        let delay = picture.options.delay_of(frame, frame_source.frames);
        frames.push(gif::Frame { width, height, delay, buffer: buffer.into(), ..gif::Frame::default() });
        palette = image.palette.as_flattened().into();
        frame_source.advance(pace).await?;
    }
    if picture.options.is_backward {
        frames.reverse();
    }
    let (width, height) = frames.first().map(|frame| (frame.width, frame.height)).unwrap_or_default();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for frame in frames {
        encoder.write_lzw_pre_encoded_frame(&frame)?;
        pace.yield_if_due().await;
    }
    Ok(encoder.into_inner()?)
}

/// Compresses a GIF frame's pixels with LZW. The gif crate would compress a whole frame without yielding.
async fn compressed(bands: impl Iterator<Item = &[u8]>, pace: &Pace) -> Result<Vec<u8>, ExportError> {
    const BITS_A_PIXEL: u8 = 8;
    let mut encoder = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, BITS_A_PIXEL);
    let mut bytes = vec![BITS_A_PIXEL];
    // The `into_vec` of weezl 0.1 never returns from input that is not the last.
    let mut piece = vec![0; 1 << 12];
    for band in bands {
        let mut rest = band;
        while !rest.is_empty() {
            let done = encoder.encode_bytes(rest, &mut piece);
            done.status?;
            bytes.extend(&piece[..done.consumed_out]);
            rest = &rest[done.consumed_in..];
        }
        pace.yield_if_due().await;
    }
    encoder.into_vec(&mut bytes).encode_all(&[]).status?;
    Ok(bytes)
}
