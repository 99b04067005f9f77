//! Tells from its words whether a control would delete, pay, send or sign out.

use std::sync::LazyLock;

use super::page::{Control, Flags};

// Whole words or phrases, after lower-casing. A trailing `*` matches any ending. Phrases in scripts that are written
// without spaces match anywhere.
const WORDS: &str = "delete,remove,clear,reset,destroy,erase,wipe,purge,trash,discard,revoke,deactivate,terminate,\
    uninstall,unsubscribe,refund,ban,log out,logout,log off,logoff,sign out,signout,sign off,pay,buy,purchase,send,\
    transfer,withdraw,shut down,shutdown,reboot,close account,cancel subscription,cancel order,cancel account,\
    empty bin,empty recycle bin,empty cart,empty basket,\
    löschen,entfernen,leeren,zurücksetzen,abmelden,ausloggen,bezahlen,kaufen,senden,absenden,\
    supprim*,effacer,vider,réinitialiser,déconnexion,déconnecter,payer,acheter,envoyer,\
    elimina*,borrar,quitar,vaciar,restablecer,cerrar sesión,salir,pagar,comprar,enviar,\
    excluir,apagar,remover,limpar,redefinir,sair,rimuovi,cancella,esci,disconnetti,paga,invia,\
    verwijder*,wissen,uitloggen,afmelden,betalen,verzenden,usuń,wyczyść,wyloguj*,zapłać,wyślij,ta bort,radera,logga ut,\
    sil,çıkış,удалить,очистить,сбросить,выйти,выход,оплатить,отправить,حذف,خروج,\
    删除,刪除,移除,清空,清除,重置,退出,注销,登出,支付,发送,削除,消去,リセット,ログアウト,支払,送信,삭제,초기화,로그아웃,결제,전송";
/// What leaves a dialog that asks "Delete this?" without doing it.
const DECLINING: &str = "cancel,no,close,keep,back,dismiss,abbrechen,nein,annuler,non,cancelar,annulla,отмена,取消,キャンセル,취소";

static HARMS: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(WORDS));
static DECLINES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(DECLINING));

/// The config's additions and exemptions.
#[derive(Debug, Clone, Copy)]
pub struct Danger<'a> {
    pub destructive: &'a [String],
    pub safe: &'a [String],
}

impl Danger<'_> {
    /// `overlay` names the dialog or menu on top.
    pub fn judge(&self, control: &Control, overlay: Option<&str>) -> bool {
        let detail = &control.detail;
        let names = [Some(control.name.as_str()), control.test_id.as_deref()];
        // An ID has its screen's words in it too, so it must match whole.
        let is_in = |list: &[String]| {
            list.contains(&control.id)
                || names
                    .into_iter()
                    .flatten()
                    .any(|name| is_listed(list, name))
        };
        if is_in(self.safe) {
            return false;
        }
        // Typing into "Send to" sends nothing, and choosing a file does not either. A drop zone's name takes in the
        // Remove buttons of the files that it lists.
        if control.is(Flags::TEXT) || matches!(control.role.as_str(), "file" | "dropzone") {
            return is_in(self.destructive);
        }
        let target = detail
            .href
            .as_deref()
            .map(|href| href.splitn(4, '/').last().unwrap_or(href));
        let clues = [
            names[0],
            names[1],
            target,
            detail.sends_to.as_deref(),
            detail.classes.as_deref(),
        ];
        let confirms = control.role == "button"
            && !control.is(Flags::BEHIND)
            && !control.name.is_empty()
            && !DECLINES.are_in(&control.name);
        clues
            .into_iter()
            .flatten()
            .chain(overlay.filter(|_| confirms))
            .any(|clue| self.names_harm(clue))
            || self.destructive.contains(&control.id)
    }

    /// For an option, or any other text.
    pub fn names_harm(&self, text: &str) -> bool {
        !is_listed(self.safe, text)
            && (HARMS.are_in(text) || text.contains('🗑') || is_listed(self.destructive, text))
    }
}

fn is_listed(list: &[String], text: &str) -> bool {
    list.iter().any(|entry| {
        entry == text || (!spaced(entry).trim().is_empty() && spaced(text).contains(&spaced(entry)))
    })
}

/// One of the lists above, with each phrase as it would stand in a [`spaced`] text.
struct Phrases(Vec<String>);

impl Phrases {
    fn new(list: &str) -> Self {
        let spell = |entry: &str| match entry.strip_suffix('*') {
            Some(stem) => format!(" {stem}"),
            None if entry.starts_with(|letter| letter >= '\u{3000}') => entry.to_owned(),
            None => format!(" {entry} "),
        };
        let mut phrases: Vec<String> = list.split(',').map(spell).collect();
        phrases.sort();
        Self(phrases)
    }

    /// No phrase starts with another, so only the last that sorts before the rest of the text can start it.
    fn are_in(&self, text: &str) -> bool {
        let text = spaced(text);
        text.match_indices(|letter| letter == ' ' || letter >= '\u{3000}')
            .any(|(at, _)| {
                let before = &self.0[..self.0.partition_point(|phrase| **phrase <= text[at..])];
                before
                    .last()
                    .is_some_and(|phrase| text[at..].starts_with(phrase))
            })
    }
}

/// ` delete user ` for `deleteUser` or `/delete_user`.
fn spaced(text: &str) -> String {
    let mut spaced = String::from(" ");
    let mut after_lower = false;
    for letter in text.chars() {
        if (!letter.is_alphanumeric() || (after_lower && letter.is_uppercase()))
            && !spaced.ends_with(' ')
        {
            spaced.push(' ');
        }
        spaced.extend(
            letter
                .to_lowercase()
                .filter(|lower| lower.is_alphanumeric()),
        );
        after_lower = letter.is_lowercase();
    }
    if spaced.ends_with(' ') {
        spaced
    } else {
        spaced + " "
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_safe_name_does_not_exempt_the_screen_that_it_also_names() {
        let control = Control {
            id: "/reset-password.button:delete".into(),
            name: "Delete".into(),
            ..Control::default()
        };
        let judge = |safe: &str| {
            Danger {
                destructive: &[],
                safe: &[safe.into()],
            }
            .judge(&control, None)
        };
        assert_eq!(
            ["Reset password", "Delete", &control.id].map(judge),
            [true, false, false]
        );
    }

    #[test]
    fn no_phrase_hides_another() {
        for Phrases(phrases) in [&*HARMS, &*DECLINES] {
            assert_eq!(
                phrases
                    .windows(2)
                    .find(|pair| pair[1].starts_with(&pair[0])),
                None
            );
        }
    }

    #[test]
    fn harm_is_told_by_whole_words() {
        let danger = Danger {
            destructive: &["archive".into()],
            safe: &["Clear filters".into()],
        };
        for text in [
            "Delete",
            "deleteUser",
            "/accounts/log-out/",
            "Konto löschen",
            "アカウントを削除",
            "Archive all",
            "delete_selected",
        ] {
            assert!(danger.names_harm(text), "{text}");
        }
        for text in [
            "Payments",
            "Sender",
            "Presets",
            "Deleted items",
            "Clear filters",
            "Nuclear",
            "Banner",
        ] {
            assert!(!danger.names_harm(text), "{text}");
        }
    }
}
