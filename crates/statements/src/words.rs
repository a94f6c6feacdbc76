//! The words around a statement, in each language that has them.

use jurykit_problem::ContestDate;

/// In a phrase, `{}` stands for a number or a name.
pub(crate) struct Words {
    pub problem: &'static str,
    pub problems: &'static str,
    pub editorial: &'static str,
    pub page: &'static str,
    pub of_pages: &'static str,

    pub time_limit: &'static str,
    pub memory_limit: &'static str,
    pub mebibytes: &'static str,
    pub input_file: &'static str,
    pub output_file: &'static str,
    pub or_standard_input: &'static str,
    pub or_standard_output: &'static str,
    pub kind: &'static str,
    pub interactive: &'static str,
    pub passes: &'static str,
    pub output_only: &'static str,

    pub example: &'static str,
    pub examples: &'static str,
    pub sample_input: &'static str,
    pub sample_output: &'static str,
    pub jury_says: &'static str,
    pub solution_says: &'static str,
    pub pass: &'static str,

    pub subtask: &'static str,
    pub points: &'static str,
    pub constraints: &'static str,
    pub no_constraints: &'static str,
    pub required_subtasks: &'static str,
    pub scoring: &'static str,
    pub as_a_whole: &'static str,
    pub by_test: &'static str,

    decimal_point: &'static str,
    seconds: fn(u128) -> &'static str,
    /// As they are written after a day's number.
    months: &'static str,
    after_year: &'static str,
}

const ENGLISH: Words = Words {
    problem: "Problem",
    problems: "Problems",
    editorial: "Editorial",
    page: "Page",
    of_pages: "of",

    time_limit: "Time limit",
    memory_limit: "Memory limit",
    mebibytes: "{} MiB",
    input_file: "Input",
    output_file: "Output",
    or_standard_input: "{} or standard input",
    or_standard_output: "{} or standard output",
    kind: "Type",
    interactive: "interactive",
    passes: "up to {} runs on each test",
    output_only: "output only",

    example: "Example",
    examples: "Examples",
    sample_input: "Sample input {}",
    sample_output: "Sample output {}",
    jury_says: "Sample {}: the program reads",
    solution_says: "The program writes",
    pass: "Run {}",

    subtask: "Subtask",
    points: "Points",
    constraints: "Additional constraints",
    no_constraints: "No additional constraints",
    required_subtasks: "Required subtasks",
    scoring: "Scored",
    as_a_whole: "as a whole",
    by_test: "by test",

    decimal_point: ".",
    seconds: |millis| if millis == 1000 { "second" } else { "seconds" },
    months: "January February March April May June July August September October November December",
    after_year: "",
};

const RUSSIAN: Words = Words {
    problem: "Задача",
    problems: "Условия задач",
    editorial: "Разбор задач",
    page: "Страница",
    of_pages: "из",

    time_limit: "Ограничение по времени",
    memory_limit: "Ограничение по памяти",
    mebibytes: "{} МиБ",
    input_file: "Ввод",
    output_file: "Вывод",
    or_standard_input: "{} или стандартный ввод",
    or_standard_output: "{} или стандартный вывод",
    kind: "Тип задачи",
    interactive: "интерактивная",
    passes: "до {} запусков на каждом тесте",
    output_only: "с открытыми тестами",

    example: "Пример",
    examples: "Примеры",
    sample_input: "Ввод {}",
    sample_output: "Вывод {}",
    jury_says: "Пример {}: программа читает",
    solution_says: "Программа выводит",
    pass: "Запуск {}",

    subtask: "Подзадача",
    points: "Баллы",
    constraints: "Дополнительные ограничения",
    no_constraints: "Без дополнительных ограничений",
    required_subtasks: "Необходимые подзадачи",
    scoring: "Оценка",
    as_a_whole: "целиком",
    by_test: "по тестам",

    decimal_point: ",",
    seconds: russian_seconds,
    months: "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    after_year: " года",
};

fn russian_seconds(millis: u128) -> &'static str {
    let whole = millis / 1000;
    match (whole / 10 % 10, whole % 10) {
        _ if !millis.is_multiple_of(1000) => "секунды",
        (1, _) => "секунд",
        (_, 1) => "секунда",
        (_, 2..=4) => "секунды",
        _ => "секунд",
    }
}

/// The language in a code such as `pt-BR`.
pub(crate) fn without_region(language: &str) -> &str {
    language.split(['-', '_']).next().unwrap_or_default()
}

/// Puts a number or a name into a phrase.
pub(crate) fn phrase(words: &str, value: impl ToString) -> String {
    words.replace("{}", &value.to_string())
}

impl Words {
    /// A language that has none of its own gets the English ones.
    pub fn of(language: &str) -> &'static Words {
        if without_region(language) == "ru" { &RUSSIAN } else { &ENGLISH }
    }

    pub fn number(&self, number: f64) -> String {
        number.to_string().replace('.', self.decimal_point)
    }

    pub fn time(&self, millis: u128) -> String {
        format!("{} {}", self.number(millis as f64 / 1000.0), (self.seconds)(millis))
    }

    pub fn date(&self, date: &ContestDate, language: &str) -> String {
        match date {
            ContestDate::Text(texts) => texts.get(language).unwrap_or_default().to_owned(),
            ContestDate::Day(date) => {
                let month = self.months.split(' ').nth(usize::from(date.month) - 1);
                let month = month.unwrap_or_default();
                format!("{} {month} {}{}", date.day, date.year, self.after_year)
            }
        }
    }
}

#[test]
fn seconds_agree_with_their_number() {
    let limits = [500, 1000, 2000, 5000, 12_000, 21_000];
    assert_eq!(
        limits.map(|millis| RUSSIAN.time(millis)),
        ["0,5 секунды", "1 секунда", "2 секунды", "5 секунд", "12 секунд", "21 секунда"]
    );
    assert_eq!([1000, 1500].map(|millis| ENGLISH.time(millis)), ["1 second", "1.5 seconds"]);
}
