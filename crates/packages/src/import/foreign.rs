//! The layouts that are known but not read. Taken for plain tests, they would lose their limits,
//! their checkers and their groups.

use super::draft::Draft;
use super::package::name;

/// The file that marks a layout, and whose layout it is.
const MARKS: [(&str, &str); 10] = [
    ("task.yaml.orig", "task-maker"),
    ("problem.json", "a TPS export"),
    ("info.toml", "Library Checker"),
    ("init.yml", "DMOJ"),
    ("config.yaml", "Hydro"),
    ("config.yml", "Sinol"),
    ("problem.cfg", "ejudge"),
    ("serve.cfg", "ejudge"),
    ("problem.conf", "UOJ"),
    ("meta.json", "Yandex.Contest"),
];

/// Reports the settings of any such layout as lost.
pub(super) fn report_layout(draft: &mut Draft) {
    for path in draft.package.below("") {
        if let Some((_, owner)) = MARKS.iter().find(|(mark, _)| *mark == name(path)) {
            draft.package.dismiss(path);
            let why = format!(
                "this is the layout of {owner}, whose limits, checker and groups jurykit cannot \
                 read"
            );
            draft.report.lose(path, why);
        }
    }
}
