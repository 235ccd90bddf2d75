//! The board's shapes as SVG.

use std::collections::BTreeMap;

use crate::{
    Game, Size,
    look::{self, CELL, Layout},
    shape::{Colour, Outline, Shape},
};

/// The game's last position. `title` is what a screen reader says, and may be any text.
pub fn svg(game: &Game, size: Size, title: &str) -> String {
    let (layout, ply) = (Layout::new(game, size), game.discs.len());
    let mut writer = Writer::default();
    let mut body = writer.shapes(look::frame(game).into_iter().chain(look::numbers(game)));
    let mut ids = BTreeMap::new();
    for (corner, hole) in look::holes(game, ply) {
        let next = ids.len();
        let id = ids.entry(hole).or_insert_with(|| {
            let shapes = writer.shapes(hole.shapes());
            writer.definitions += &format!("<g id=\"hole{next}\">{shapes}</g>");
            next
        });
        let [x, y] = corner.map(|cells| cells as f32 * CELL);
        body += &format!("<use href=\"#hole{id}\" x=\"{x}\" y=\"{y}\"/>");
    }
    body += &writer.shapes(look::links(game, ply));

    let Layout { width, height, origin: [left, top], .. } = layout;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\"><title>{}</title><defs>{}</defs>\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\
         <g transform=\"translate({left} {top}) scale({})\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">{body}</g></svg>\n",
        escape(title),
        writer.definitions,
        hex(look::PAPER),
        layout.scale(),
    )
}

#[derive(Default)]
struct Writer {
    definitions: String,
    gradients: usize,
}

impl Writer {
    fn shapes(&mut self, shapes: impl IntoIterator<Item = Shape>) -> String {
        shapes.into_iter().map(|shape| self.shape(shape)).collect()
    }

    fn shape(&mut self, Shape { outline, colours, opacity }: Shape) -> String {
        let paint = self.paint(colours);
        let fill = format!("fill=\"{paint}\"");
        let stroke =
            |width| format!("fill=\"none\" stroke=\"{paint}\" stroke-width=\"{width:.1}\"");
        let circle =
            |[x, y]: [f32; 2], radius| format!("circle cx=\"{x}\" cy=\"{y}\" r=\"{radius:.1}\"");
        let element = match outline {
            Outline::Circle { centre, radius } => format!("{} {fill}", circle(centre, radius)),
            Outline::Ring { centre, radius, width } => {
                format!("{} {}", circle(centre, radius), stroke(width))
            }
            Outline::Plate { from: [x, y], to, corner } => {
                let size = format!("width=\"{}\" height=\"{}\"", to[0] - x, to[1] - y);
                format!("rect x=\"{x}\" y=\"{y}\" {size} rx=\"{corner}\" {fill}")
            }
            Outline::Line { points, width } => {
                let points: Vec<_> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
                format!("polyline points=\"{}\" {}", points.join(" "), stroke(width))
            }
        };
        if opacity < 1.0 {
            format!("<{element} opacity=\"{opacity}\"/>")
        } else {
            format!("<{element}/>")
        }
    }

    fn paint(&mut self, colours: [Colour; 2]) -> String {
        let [top, bottom] = colours.map(hex);
        if top == bottom {
            return top;
        }
        self.gradients += 1;
        let id = format!("shading{}", self.gradients);
        self.definitions += &format!(
            "<linearGradient id=\"{id}\" x2=\"0\" y2=\"1\"><stop stop-color=\"{top}\"/>\
             <stop offset=\"1\" stop-color=\"{bottom}\"/></linearGradient>"
        );
        format!("url(#{id})")
    }
}

fn hex(colour: Colour) -> String {
    let [red, green, blue] = colour.map(|channel| channel as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Escapes text for XML, which has no way to write most control characters, U+FFFE or U+FFFF.
fn escape(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
