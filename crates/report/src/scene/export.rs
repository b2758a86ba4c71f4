//! From SVG to a small PNG or a PDF, in the built-in font.

use std::error::Error;
use std::sync::{Arc, LazyLock};

use quantizr::{Image, Options, QuantizeResult};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, Tree, fontdb};
use svg2pdf::{ConversionOptions, PageOptions};

use super::font;

type File = Result<Vec<u8>, Box<dyn Error + Send + Sync>>;

/// Smoothing makes hundreds of blends along edges, and they would be most of the file's weight.
const COLORS: i32 = 64;

const INCHES_A_METRE: f64 = 100.0 / 2.54;

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(font::file())));
    fonts.set_sans_serif_family("DejaVu Sans");
    Arc::new(fonts)
});

pub(crate) fn parse(svg: &str) -> Result<Tree, usvg::Error> {
    Tree::from_str(svg, &usvg::Options { fontdb: FONTS.clone(), ..usvg::Options::default() })
}

/// One page so many inches wide, with the letters that it uses embedded.
pub(super) fn pdf(svg: &str, inches: f32, comment: &str) -> File {
    let tree = parse(svg)?;
    let page = PageOptions { dpi: tree.size().width() / inches };
    let file = svg2pdf::to_pdf(&tree, ConversionOptions::default(), page);
    let mut file = file.map_err(|error| error.to_string())?;
    // Objects are found by their offsets, so the comment goes after the last of them.
    let end = file.windows(9).rposition(|it| it == b"startxref").ok_or("the PDF has no end")?;
    file.splice(end..end, format!("% {comment}\n").into_bytes());
    Ok(file)
}

/// With `dots_an_inch`, a word processor places it at its size in print.
pub(super) fn png(
    svg: &str,
    (width, height): (u32, u32),
    dots_an_inch: Option<f64>,
    comment: &str,
) -> File {
    let tree = parse(svg)?;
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
    encoder.set_compression(png::Compression::Best);
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.set_pixel_dims(dots_an_inch.map(|dots| {
        let dots = (dots * INCHES_A_METRE).round() as u32;
        png::PixelDimensions { xppu: dots, yppu: dots, unit: png::Unit::Meter }
    }));
    encoder.add_text_chunk("Comment".to_owned(), comment.to_owned())?;
    encoder.write_header()?.write_image_data(&indices)?;
    Ok(file)
}
