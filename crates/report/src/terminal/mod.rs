//! Results as text for a terminal.

mod audit;
mod difference;
mod failure;
mod grid;
mod screen;
mod single;
mod stress;
mod text;
mod theme;

use jurykit_engine::results::{Level, Notice};
use screen::Screen;
pub use text::harmless;
use text::{plain, styled};

use crate::{Document, wording};

impl Document {
    /// With ANSI styles, though it reads as well without. Only a line that must be copied whole,
    /// or that is part of a notice's quotation, is ever wider than `width`.
    pub fn text(&self, width: usize) -> String {
        let mut screen = Screen::new(width);
        match self {
            Self::Stress(stress) | Self::Shrink(stress) => screen.stress(stress),
            Self::Verify(verify) => screen.verify(verify),
            Self::Judge(judge) => screen.judge(judge),
            Self::Audit(audit) => screen.audit(audit),
            Self::Diff(diff) => screen.diff(diff),
            Self::Validate(validate) => screen.validate(validate),
            Self::Run(ran) => screen.ran(ran),
        }
        screen.finish()
    }
}

/// One notice with ANSI styles, not wrapped, and without a final newline.
pub fn notice(notice: &Notice) -> String {
    let mut screen = Screen::new(usize::MAX);
    screen.notices(std::slice::from_ref(notice));
    screen.finish().trim_end().to_owned()
}

impl Screen {
    /// A set-off block. Lines after a notice's first are quotations and commands, and stay whole.
    fn notices(&mut self, notices: &[Notice]) {
        self.gap();
        for Notice { level, problem, message, .. } in notices {
            let label = styled(theme::of_level(*level), format!("{}: ", wording::level(*level)));
            let about = if problem.is_empty() { String::new() } else { format!("{problem}: ") };
            let mut lines = message.trim_end().lines();
            self.paragraph(label + plain(about) + plain(lines.next().unwrap_or_default()));
            self.indented(|screen| lines.for_each(|line| screen.verbatim(plain(line))));
        }
        self.gap();
    }

    /// The last line of a command.
    fn conclusion(&mut self, level: Level, summary: &str) {
        self.gap();
        self.paragraph(theme::tick(level < Level::Finding) + styled(theme::BOLD, summary));
    }
}
