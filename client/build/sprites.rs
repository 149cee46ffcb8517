//! Turns the SVG files under `assets/sprites` into the constants of `paint::sprites`.
//!
//! usvg resolves styles, shapes and transforms, which leaves filled and stroked curves. What the
//! game cannot draw stops the build, with the file's name. docs/art.md gives the conventions.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{Group, Node, Paint, Stop, Transform, Tree};

const FOLDER: &str = "assets/sprites";
/// Grid steps from a picture's centre to its nearer edge, as in `paint::sprite`.
const GRID_RADIUS: f32 = 100.0;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn compile() {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut tables = Tables::default();
    for file in svg_files(Path::new(FOLDER)).expect("the sprites' folder can be read") {
        if let Err(error) = tables.add_file(&file) {
            println!("cargo::error={}: {error}", file.display());
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("sprites.rs"), tables.into_source()).expect("OUT_DIR can be written");
}

fn svg_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(svg_files(&path)?);
        } else if path.extension().is_some_and(|kind| kind == "svg") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// The source of each table, as it grows.
#[derive(Default)]
struct Tables {
    paints: Vec<String>,
    /// Every sprite's layers, in the form that `paint::sprite` describes.
    words: Vec<i16>,
    sprites: BTreeMap<String, String>,
    series: BTreeMap<String, Vec<String>>,
}

impl Tables {
    fn add_file(&mut self, file: &Path) -> Result<()> {
        let tree = Tree::from_data(&fs::read(file)?, &Default::default(), &Default::default())?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = 2.0 * GRID_RADIUS / width.min(height);
        let to_grid =
            Transform::from_translate(-width / 2.0, -height / 2.0).post_scale(scale, scale);
        let name = file.strip_prefix(FOLDER)?.with_extension("");
        let parts = parts(tree.root());
        for part in &parts {
            let sprite = self.add_sprite(part, to_grid)?;
            self.sprites.insert(constant(&name.join(part.id())), sprite);
        }
        if parts.is_empty() {
            let sprite = self.add_sprite(tree.root(), to_grid)?;
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            match name.parent() {
                Some(folder) if stem.starts_with(char::is_numeric) => {
                    self.series
                        .entry(constant(folder))
                        .or_default()
                        .push(sprite);
                }
                _ => drop(self.sprites.insert(constant(&name), sprite)),
            }
        }
        Ok(())
    }

    fn add_sprite(&mut self, group: &Group, to_grid: Transform) -> Result<String> {
        let start = self.words.len();
        self.add_group(group, to_grid, 1.0)?;
        let end = self.words.len();
        Ok(format!("Sprite {{ start: {start}, end: {end} }}"))
    }

    fn add_group(&mut self, group: &Group, to_grid: Transform, opacity: f32) -> Result<()> {
        if group.clip_path().is_some() || group.mask().is_some() || !group.filters().is_empty() {
            return Err("clips, masks and filters cannot be drawn".into());
        }
        let opacity = opacity * group.opacity().get();
        for node in group.children() {
            match node {
                Node::Group(inner) => self.add_group(inner, to_grid, opacity)?,
                Node::Path(path) if !path.is_visible() => {}
                Node::Path(path) => self.add_path(path, to_grid, opacity)?,
                _ => return Err("images and text cannot be drawn: use paths".into()),
            }
        }
        Ok(())
    }

    fn add_path(&mut self, path: &usvg::Path, to_grid: Transform, opacity: f32) -> Result<()> {
        let transform = to_grid.pre_concat(path.abs_transform());
        let mut paint = |paint, share: usvg::Opacity| {
            paint_source(paint, transform, opacity * share.get()).map(|source| self.paint(source))
        };
        let fill = path.fill().map(|fill| paint(fill.paint(), fill.opacity()));
        let stroke = path
            .stroke()
            .map(|line| paint(line.paint(), line.opacity()));
        let width = path.stroke().map_or(0.0, |line| line.width().get());
        let steps = steps(path, transform);
        self.words.extend([
            fill.transpose()?.unwrap_or(0),
            stroke.transpose()?.unwrap_or(0),
            (width * transform.get_scale().0).round() as i16,
            i16::try_from(steps.len())?,
        ]);
        self.words.extend(steps);
        Ok(())
    }

    /// A paint's number, counted from 1.
    fn paint(&mut self, source: String) -> i16 {
        let known = self.paints.iter().position(|other| *other == source);
        let index = known.unwrap_or_else(|| {
            self.paints.push(source);
            self.paints.len() - 1
        });
        index as i16 + 1
    }

    fn into_source(self) -> String {
        let mut source = format!(
            "pub(super) static PAINTS: &[Paint] = &[{}];\npub(super) static WORDS: &[i16] = &{:?};\n",
            self.paints.join(",\n"),
            self.words
        );
        for (name, sprite) in self.sprites {
            source += &format!("pub const {name}: Sprite = {sprite};\n");
        }
        for (name, sprites) in self.series {
            let (count, list) = (sprites.len(), sprites.join(", "));
            source += &format!("pub const {name}: [Sprite; {count}] = [{list}];\n");
        }
        source
    }
}

/// The parts that move separately, if the file holds nothing but named groups.
fn parts(group: &Group) -> Vec<&Group> {
    match group.children() {
        // usvg wraps the whole picture in a group for its view box.
        [Node::Group(only)] if only.id().is_empty() => parts(only),
        children => {
            let named = children.iter().map(|node| match node {
                Node::Group(part) if !part.id().is_empty() => Some(&**part),
                _ => None,
            });
            named.collect::<Option<_>>().unwrap_or_default()
        }
    }
}

fn constant(name: &Path) -> String {
    let name = name.to_string_lossy().to_uppercase();
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

fn on_grid(mut point: Point, transform: Transform) -> [i16; 2] {
    transform.map_point(&mut point);
    [point.x.round() as i16, point.y.round() as i16]
}

/// Each segment as its count of points, with 0 for a move, and then each point's offset from the
/// last. Small offsets compress well.
fn steps(path: &usvg::Path, transform: Transform) -> Vec<i16> {
    let (mut steps, mut pen, mut start) = (Vec::new(), [0, 0], Point::zero());
    for segment in path.data().segments() {
        let (verb, points) = match segment {
            PathSegment::MoveTo(point) => {
                start = point;
                (0, vec![point])
            }
            PathSegment::LineTo(end) => (1, vec![end]),
            PathSegment::QuadTo(control, end) => (2, vec![control, end]),
            PathSegment::CubicTo(first, second, end) => (3, vec![first, second, end]),
            PathSegment::Close if on_grid(start, transform) == pen => continue,
            PathSegment::Close => (1, vec![start]),
        };
        steps.push(verb);
        for point in points {
            let [x, y] = on_grid(point, transform);
            steps.extend([x - pen[0], y - pen[1]]);
            pen = [x, y];
        }
    }
    steps
}

fn paint_source(paint: &Paint, transform: Transform, opacity: f32) -> Result<String> {
    let rgba = |color: usvg::Color, share: f32| {
        let alpha = (opacity * share * 255.0).round() as u8;
        [color.red, color.green, color.blue, alpha]
    };
    let gradient = |kind: &str, stops: &[Stop], own: Transform, from: Point, to: Point| {
        let [first, last] = stops else {
            return Err("a gradient must have two stops".into());
        };
        let [from, to] = [from, to].map(|point| on_grid(point, transform.pre_concat(own)));
        let colors = [first, last].map(|stop| rgba(stop.color(), stop.opacity().get()));
        let offsets = [first, last].map(|stop| (stop.offset().get() * 100.0).round() as u8);
        Ok(format!(
            "Paint::gradient(Spread::{kind}, {colors:?}, {offsets:?}, {from:?}, {to:?})"
        ))
    };
    match paint {
        Paint::Color(color) => Ok(format!("Paint::flat({:?})", rgba(*color, 1.0))),
        Paint::LinearGradient(linear) => {
            let from = Point::from_xy(linear.x1(), linear.y1());
            let to = Point::from_xy(linear.x2(), linear.y2());
            gradient("Linear", linear.stops(), linear.transform(), from, to)
        }
        Paint::RadialGradient(radial) => {
            let centre = Point::from_xy(radial.cx(), radial.cy());
            let rim = Point::from_xy(radial.cx() + radial.r().get(), radial.cy());
            gradient("Radial", radial.stops(), radial.transform(), centre, rim)
        }
        Paint::Pattern(_) => Err("patterns cannot be drawn".into()),
    }
}
