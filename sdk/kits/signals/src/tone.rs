//! Tells from its words whether a message announces a success or a failure.

use crate::words::has_any;

/// What a message tells its reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Success,
    Failure,
    Neutral,
}

const FAILURE: &str = "\
    error* fail* invalid unable cannot can't couldn't didn't wasn't isn't doesn't don't won't not \
    unsupported reject* refus* denied forbidden wrong problem* sorry oops unsuccessful* unsaved \
    exceed* corrupt* damaged disallowed unavailable offline retry \
    fehler* fehlgeschlagen ungültig* nicht erreur* échec échoué* invalide impossible pas \
    fallo falló inválid* errore erro falha* fout mislukt niet ошибка не \
    失败 错误 失敗 エラー できません 실패 오류";

/// These words mean a failure unless an earlier sentence has announced success, as in "Uploaded.
/// Only you can see it."
const RESERVATION: &str = "too only must empty again nothing missing";

const SUCCESS: &str = "\
    success* succeeded saved created updated deleted sent submitted uploaded added placed \
    published imported confirmed thanks thank received \
    gespeichert erfolgreich erstellt gesendet succès enregistré* envoyé* éxito guardad* enviad* \
    sucesso salvo salvat* opgeslagen успешно сохранен* \
    成功 保存しました 已保存 完了しました 성공";

/// A text with more characters than this is content, not a message.
const LONGEST_MESSAGE: usize = 200;

/// The tone of a message. Any word of failure outweighs words of success, as in "not saved".
pub fn tone(text: &str) -> Tone {
    let text = text.to_lowercase().replace('’', "'");
    if text.chars().count() > LONGEST_MESSAGE {
        return Tone::Neutral;
    }
    if has_any(&text, FAILURE) {
        return Tone::Failure;
    }
    let first_sentence = text.split_inclusive(['.', '!']).next().unwrap_or_default();
    if has_any(first_sentence, SUCCESS) && !has_any(first_sentence, RESERVATION) {
        return Tone::Success;
    }
    if has_any(&text, RESERVATION) {
        return Tone::Failure;
    }
    if has_any(&text, SUCCESS) {
        return Tone::Success;
    }
    Tone::Neutral
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failure_outweighs_success_and_words_match_whole() {
        for (text, expected) in [
            ("Saved!", Tone::Success),
            ("Your changes were not saved", Tone::Failure),
            ("We couldn’t get that uploaded", Tone::Failure),
            ("Upload unsuccessful", Tone::Failure),
            ("Notes updated", Tone::Success),
            ("Upload complete: 1 imported, 0 errors", Tone::Success),
            ("Imported: 3, failed: 0", Tone::Success),
            ("0 imported, 1 error", Tone::Failure),
            ("Uploaded. Only you can see this photo.", Tone::Success),
            ("Only PDFs can be uploaded.", Tone::Failure),
            ("Saving…", Tone::Neutral),
            ("Present", Tone::Neutral),
            ("保存に失敗しました", Tone::Failure),
            ("Erfolgreich gespeichert", Tone::Success),
        ] {
            assert_eq!(tone(text), expected, "{text}");
        }
    }
}
