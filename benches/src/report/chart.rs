//! The chart: a panel of bars for each kind of work, each on its own linear scale.

use super::units::rate;

pub const DESCRIPTION: &str = "The speed of tilebase beside its peers and the physical limit";

const WIDTH: usize = 760;
const MARGIN: usize = 24;
const LINE: usize = 24;
const BAR_HEIGHT: usize = 16;
const BARS_LEFT: usize = 210;
const LONGEST_BAR: f64 = 430.0;
const GAP: usize = 8;

/// The chart brings its own background, since a page's theme need not be the system's.
const STYLE: &str = "\
text { font: 13px system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 14px; font-weight: 600 }
.note { font-size: 13px; font-weight: 400; fill: #59636e }
.card { fill: #ffffff; stroke: #d1d9e0 }
.tilebase { fill: #1f77e0 }
.peer { fill: #929ca7 }
.limit { fill: #e0a030 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 }
  .note { fill: #9ea7b1 }
  .card { fill: #0d1117; stroke: #3d444d }
}";

#[derive(Clone, Copy)]
pub enum Role {
    Tilebase,
    Peer,
    Limit,
}

impl Role {
    fn class(self) -> &'static str {
        match self {
            Self::Tilebase => "tilebase",
            Self::Peer => "peer",
            Self::Limit => "limit",
        }
    }
}

pub struct Panel {
    title: String,
    items: &'static str,
    bars: Vec<Bar>,
}

struct Bar {
    role: Role,
    label: String,
    seconds_each: f64,
}

impl Panel {
    /// `items` says what the bars count.
    pub fn new(title: impl Into<String>, items: &'static str) -> Self {
        Self { title: title.into(), items, bars: Vec::new() }
    }

    pub fn bar(mut self, role: Role, label: impl Into<String>, seconds_each: f64) -> Self {
        self.bars.push(Bar { role, label: label.into(), seconds_each });
        self
    }
}

pub fn draw(panels: &[Panel]) -> String {
    let mut canvas = Canvas { elements: Vec::new(), baseline: MARGIN + LINE / 2 };
    canvas.legend();
    panels.iter().for_each(|panel| canvas.panel(panel));
    let (height, elements) = (canvas.baseline + MARGIN, canvas.elements.join("\n"));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img">
<title>{DESCRIPTION}</title>
<style>
{STYLE}
</style>
<rect class="card" x="0.5" y="0.5" width="{}" height="{}" rx="8"/>
{elements}
</svg>
"#,
        WIDTH - 1,
        height - 1,
    )
}

/// Draws from the top down, a line at a time.
struct Canvas {
    elements: Vec<String>,
    baseline: usize,
}

impl Canvas {
    fn legend(&mut self) {
        self.text(MARGIN, r#"class="note""#, "Longer is faster");
        let keys = [
            (Role::Tilebase, "tilebase", BARS_LEFT),
            (Role::Peer, "peers and plain code", BARS_LEFT + 100),
            (Role::Limit, "the limit: only reading the data", BARS_LEFT + 285),
        ];
        for (role, meaning, left) in keys {
            self.labelled_bar(role, left, BAR_HEIGHT, meaning);
        }
    }

    fn panel(&mut self, Panel { title, items, bars }: &Panel) {
        self.baseline += LINE + 2 * GAP;
        let heading = format!(r#"{title}<tspan class="note" dx="{GAP}">{items} a second</tspan>"#);
        self.text(MARGIN, r#"class="title""#, &heading);

        let fastest = bars.iter().map(|bar| bar.seconds_each).fold(f64::INFINITY, f64::min);
        for bar in bars {
            self.baseline += LINE;
            self.text(BARS_LEFT - GAP, r#"text-anchor="end""#, &bar.label);
            let length = (LONGEST_BAR * fastest / bar.seconds_each).round().max(1.0) as usize;
            self.labelled_bar(bar.role, BARS_LEFT, length, &rate(bar.seconds_each));
        }
    }

    fn labelled_bar(&mut self, role: Role, left: usize, length: usize, label: &str) {
        let (class, top) = (role.class(), self.baseline - BAR_HEIGHT * 4 / 5);
        self.elements.push(format!(
            r#"<rect class="{class}" x="{left}" y="{top}" width="{length}" height="{BAR_HEIGHT}" rx="2"/>"#
        ));
        self.text(left + length + GAP, r#"text-anchor="start""#, label);
    }

    fn text(&mut self, x: usize, attributes: &str, content: &str) {
        let y = self.baseline;
        self.elements.push(format!(r#"<text x="{x}" y="{y}" {attributes}>{content}</text>"#));
    }
}
