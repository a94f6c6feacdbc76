//! The codes of the human languages that packages name in English.

#[rustfmt::skip]
const LANGUAGES: [(&str, &str); 36] = [
    ("arabic", "ar"), ("armenian", "hy"), ("azerbaijani", "az"), ("belarusian", "be"),
    ("bulgarian", "bg"), ("chinese", "zh"), ("croatian", "hr"), ("czech", "cs"), ("danish", "da"),
    ("dutch", "nl"), ("english", "en"), ("estonian", "et"), ("finnish", "fi"), ("french", "fr"),
    ("georgian", "ka"), ("german", "de"), ("hebrew", "he"), ("hungarian", "hu"),
    ("indonesian", "id"), ("italian", "it"), ("japanese", "ja"), ("kazakh", "kk"), ("korean", "ko"),
    ("latvian", "lv"), ("lithuanian", "lt"), ("persian", "fa"), ("polish", "pl"),
    ("portuguese", "pt"), ("romanian", "ro"), ("russian", "ru"), ("spanish", "es"),
    ("swedish", "sv"), ("turkish", "tr"), ("ukrainian", "uk"), ("uzbek", "uz"), ("vietnamese", "vi"),
];

pub fn language_code(name: &str) -> Option<&'static str> {
    LANGUAGES.iter().find(|(english, _)| *english == name).map(|(_, code)| *code)
}
