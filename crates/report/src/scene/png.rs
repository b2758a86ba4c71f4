//! From SVG to a small PNG, in the built-in font.

use std::error::Error;

use quantizr::{Image, Options, QuantizeResult};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, FontdbResolver, Resolvers, Tree, fontdb};

use super::font;

/// Smoothing makes hundreds of blends along edges, and they would be most of the file's weight.
const COLORS: i32 = 64;

pub(super) fn encode(
    svg: &str,
    (width, height): (u32, u32),
    comment: &str,
) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
    let font = FontdbResolver::new(fonts);
    let resolvers = Resolvers { font: &font, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let mut pixmap = Pixmap::new(width, height).ok_or("the figure has no area")?;
    pixmap.fill(Color::WHITE);
    let zoom = width as f32 / tree.size().width();
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());

    let image = Image::new(pixmap.data(), width as usize, height as usize)?;
    let (mut options, mut indices) = (Options::default(), vec![0; pixmap.pixels().len()]);
    options.set_max_colors(COLORS)?;
    let mut reduced = QuantizeResult::quantize(&image, &options);
    reduced.set_dithering_level(0.0)?;
    reduced.remap_image(&image, &mut indices)?;
    let palette = reduced.get_palette();
    let colors = palette.entries[..palette.count as usize].iter().flat_map(|c| [c.r, c.g, c.b]);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(colors));
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk("Comment".to_owned(), comment.to_owned())?;
    encoder.write_header()?.write_image_data(&indices)?;
    Ok(file)
}

fn fonts() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(std::sync::Arc::new(font::file())));
    fonts.set_sans_serif_family("DejaVu Sans");
    fonts
}
