//! Tables of figures: rows of one height, with text that is painted at fixed columns.

use egui::scroll_area::ScrollBarVisibility::AlwaysVisible;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Rect, Response, ScrollArea, Sense, Stroke, Ui, pos2, vec2};

use crate::words::is_right_to_left;

pub const INK: Color32 = Color32::from_rgb(238, 230, 216);
pub const FAINT: Color32 = Color32::from_rgb(160, 149, 134);
pub const RULE: Color32 = Color32::from_rgb(62, 52, 44);
pub const GOOD: Color32 = Color32::from_rgb(110, 225, 150);
pub const BAD: Color32 = Color32::from_rgb(255, 120, 105);
pub const ACCENT: Color32 = Color32::from_rgb(226, 172, 84);
pub const LINE: Color32 = Color32::from_rgb(127, 190, 235);
const CURRENT: Color32 = Color32::from_rgb(84, 64, 38);
const POINTED: Color32 = Color32::from_rgb(54, 45, 38);

/// From `0xRRGGBB`.
pub fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// A size and a colour of text.
#[derive(Clone, Copy)]
pub struct Ink(pub f32, pub Color32);

pub const HEADING: Ink = Ink(11.5, FAINT);
pub const DETAIL: Ink = Ink(12.0, FAINT);
pub const BODY: Ink = Ink(14.0, INK);

/// One line of a table. Distances are from its start, or if negative from its end. `left` and
/// `right` change places in a language that is written from right to left.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub ui: &'a Ui,
    pub rect: Rect,
}

impl<'a> Line<'a> {
    /// Takes the whole width of a panel.
    pub fn add(ui: &'a mut Ui, height: f32) -> Self {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        Self { ui, rect }
    }

    /// Leaves room for a scroll bar, as the rows of a [`list`] do.
    pub fn above_list(ui: &'a mut Ui, height: f32) -> Self {
        let mut line = Self::add(ui, height);
        line.rect.max.x -= line.ui.spacing().scroll.allocated_width();
        line
    }

    /// A distance as one from the start.
    pub fn along(self, distance: f32) -> f32 {
        if distance < 0.0 { self.rect.width() + distance } else { distance }
    }

    pub fn x(self, distance: f32) -> f32 {
        if is_right_to_left() {
            self.rect.right() - self.along(distance)
        } else {
            self.rect.left() + self.along(distance)
        }
    }

    /// The part between two distances.
    pub fn span(self, distances: [f32; 2]) -> Rect {
        let [one, other] = distances.map(|distance| self.x(distance));
        Rect::from_x_y_ranges(one.min(other)..=one.max(other), self.rect.y_range())
    }

    /// Its upper part, of this height, and the rest.
    pub fn split(self, height: f32) -> [Self; 2] {
        let (upper, lower) = self.rect.split_top_bottom_at_y(self.rect.top() + height);
        [upper, lower].map(|rect| Self { rect, ..self })
    }

    /// Text from one distance, cut short at another. It returns the distance at which it ends.
    pub fn left(self, distances: [f32; 2], text: &str, ink: Ink) -> f32 {
        let [from, to] = distances.map(|distance| self.along(distance));
        from + self.paint(text, ink, to - from, |_| from)
    }

    /// Text that ends at a distance.
    pub fn right(self, to: f32, text: &str, ink: Ink) {
        self.paint(text, ink, f32::INFINITY, |width| self.along(to) - width);
    }

    /// The same, cut short where it would start before the first distance.
    pub fn right_within(self, distances: [f32; 2], text: &str, ink: Ink) {
        let [from, to] = distances.map(|distance| self.along(distance));
        self.paint(text, ink, to - from, |width| to - width);
    }

    /// Text in its middle.
    pub fn centre(self, text: &str, ink: Ink) {
        self.paint(text, ink, self.rect.width(), |width| (self.rect.width() - width) / 2.0);
    }

    /// `start` gives the distance for a text of some width, and that width is returned.
    fn paint(
        self,
        text: &str,
        Ink(size, colour): Ink,
        room: f32,
        start: impl FnOnce(f32) -> f32,
    ) -> f32 {
        let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), colour);
        job.wrap = TextWrapping::truncate_at_width(room);
        let galley = self.ui.painter().layout_job(job);
        let size = galley.size();
        let start = start(size.x);
        let left = if is_right_to_left() {
            self.rect.right() - start - size.x
        } else {
            self.rect.left() + start
        };
        self.ui.painter().galley(pos2(left, self.rect.center().y - size.y / 2.0), galley, colour);
        size.x
    }

    /// A small checker.
    pub fn chip(self, at: f32, colour: Color32) {
        self.ui.painter().circle(
            pos2(self.x(at), self.rect.center().y),
            4.5,
            colour,
            Stroke::new(1.0, FAINT),
        );
    }

    /// A bar between two distances, filled to this share.
    pub fn bar(self, [from, to]: [f32; 2], share: f32, colour: Color32) {
        let end = egui::lerp(self.along(from)..=self.along(to), share.clamp(0.0, 1.0));
        let bar = self.span([from, end]).shrink2(vec2(0.0, self.rect.height() / 2.0 - 4.0));
        self.ui.painter().rect_filled(bar, 2.0, colour);
    }

    pub fn underline(self) {
        self.ui.painter().hline(
            self.rect.x_range(),
            self.rect.bottom() - 0.5,
            Stroke::new(1.0, RULE),
        );
    }
}

pub fn progress_bar(ui: &mut Ui, height: f32, share: f32) {
    let line = Line::add(ui, height);
    line.bar([0.0, -1.0], 1.0, RULE);
    line.bar([0.0, -1.0], share, ACCENT);
}

/// Whether the pointer is on it, or the Tab key has reached it.
pub fn is_pointed_at(response: &Response) -> bool {
    response.contains_pointer() || response.has_focus()
}

/// A row that can be clicked.
pub fn row(ui: &mut Ui, height: f32, is_current: bool) -> (Line<'_>, Response) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    if is_current || is_pointed_at(&response) {
        ui.painter().rect_filled(rect, 3.0, if is_current { CURRENT } else { POINTED });
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    (Line { ui, rect }, response)
}

/// A list of any length that fills its panel. It scrolls to the `current` row when that changes.
pub fn list(
    ui: &mut Ui,
    name: &str,
    count: usize,
    height: f32,
    current: Option<usize>,
    mut show: impl FnMut(&mut Ui, usize),
) {
    let id = ui.scope_id().with(name);
    let (shown, offset): (Option<usize>, f32) =
        ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut area = ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .scroll_bar_visibility(AlwaysVisible);
    if let Some(current) = current.filter(|_| current != shown) {
        // Its neighbours stay in sight, so that it is clear where a step leads.
        let top = (current as f32 - 1.0) * height;
        let bottom = (current as f32 + 2.0) * height - ui.available_height();
        let nearest = offset.max(bottom).min(top);
        let is_a_jump = (nearest - offset).abs() > 2.0 * height;
        let offset = if is_a_jump { top.midpoint(bottom) } else { nearest };
        area = area.vertical_scroll_offset(offset.max(0.0));
    }
    let offset = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let output = area.show_rows(ui, height, count, |ui, rows| {
            for index in rows {
                ui.push_id(index, |ui| show(ui, index));
            }
        });
        output.state.clamped_offset().y
    });
    ui.data_mut(|data| data.insert_temp(id, (current, offset.inner)));
}

/// Smaller controls, for a crowded panel.
pub fn compact(ui: &mut Ui) {
    let style = ui.style_mut();
    style.spacing.button_padding = vec2(6.0, 2.0);
    style.spacing.item_spacing = vec2(5.0, 4.0);
    style.spacing.interact_size = vec2(20.0, 22.0);
    for kind in [egui::TextStyle::Button, egui::TextStyle::Body] {
        style.text_styles.insert(kind, FontId::proportional(13.5));
    }
}

/// A number with its sign, and a minus that is as wide as a plus.
pub fn signed(number: f64, decimals: usize) -> String {
    format!("{number:+.decimals$}").replace('-', "−")
}
