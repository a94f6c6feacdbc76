//! The codes of human languages, and the English names that Polygon and CMS call them by.

#[rustfmt::skip]
const LANGUAGES: [(&str, &str); 42] = [
    ("afrikaans", "af"), ("arabic", "ar"), ("armenian", "hy"), ("azerbaijani", "az"),
    ("belarusian", "be"), ("bosnian", "bs"), ("bulgarian", "bg"), ("chinese", "zh"),
    ("croatian", "hr"), ("czech", "cs"), ("danish", "da"), ("dutch", "nl"), ("english", "en"),
    ("estonian", "et"), ("finnish", "fi"), ("french", "fr"), ("georgian", "ka"), ("german", "de"),
    ("hebrew", "he"), ("hungarian", "hu"), ("indonesian", "id"), ("italian", "it"),
    ("japanese", "ja"), ("kazakh", "kk"), ("korean", "ko"), ("latvian", "lv"), ("lithuanian", "lt"),
    ("malay", "ms"), ("persian", "fa"), ("polish", "pl"), ("portuguese", "pt"), ("romanian", "ro"),
    ("russian", "ru"), ("serbian", "sr"), ("slovak", "sk"), ("slovene", "sl"), ("spanish", "es"),
    ("swedish", "sv"), ("turkish", "tr"), ("ukrainian", "uk"), ("uzbek", "uz"), ("vietnamese", "vi"),
];

pub(crate) fn language_code(name: &str) -> Option<&'static str> {
    LANGUAGES.iter().find(|(known, _)| *known == name).map(|(_, code)| *code)
}

pub(crate) fn language_name(code: &str) -> Option<&'static str> {
    LANGUAGES.iter().find(|(_, known)| *known == code).map(|(name, _)| *name)
}
