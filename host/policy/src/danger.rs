//! The one danger check: tells from its words whether a control or an option would delete, pay,
//! send or sign out.

use std::sync::LazyLock;

use scout_model::control::{Control, Flag, Role};
use url::{Position, Url};

use crate::settings::Policy;
use crate::words::{Phrases, contains_phrase};

static HARMS: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new(&[
        "delete, remove, clear, reset, destroy, erase, wipe, purge, trash, discard, revoke",
        "deactivate, terminate, uninstall, unsubscribe, refund, ban, shut down, shutdown, reboot",
        "log out, logout, log off, logoff, sign out, signout, sign off",
        "pay, buy, purchase, send, transfer, withdraw",
        "close account, cancel subscription, cancel order, cancel account",
        "empty bin, empty recycle bin, empty cart, empty basket",
        // German
        "löschen, entfernen, leeren, zurücksetzen, abmelden, ausloggen, bezahlen, kaufen",
        "senden, absenden",
        // French
        "supprim*, effacer, vider, réinitialiser, déconnexion, déconnecter, payer, acheter",
        "envoyer",
        // Spanish, Portuguese and Italian
        "elimina*, borrar, quitar, vaciar, restablecer, cerrar sesión, salir, pagar, comprar",
        "enviar, excluir, apagar, remover, limpar, redefinir, sair",
        "rimuovi, cancella, esci, disconnetti, paga, invia",
        // Dutch, Polish, Swedish and Turkish
        "verwijder*, wissen, uitloggen, afmelden, betalen, verzenden",
        "usuń, wyczyść, wyloguj*, zapłać, wyślij, ta bort, radera, logga ut, sil, çıkış",
        // Russian and Arabic
        "удалить, очистить, сбросить, выйти, выход, оплатить, отправить",
        "حذف, خروج",
        // Chinese, Japanese and Korean
        "删除, 刪除, 移除, 清空, 清除, 重置, 退出, 注销, 登出, 支付, 发送",
        "削除, 消去, リセット, ログアウト, 支払, 送信",
        "삭제, 초기화, 로그아웃, 결제, 전송",
    ])
});

/// What leaves a dialog that asks "Delete this?" without doing it.
static DECLINES: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new(&[
        "cancel, no, close, keep, back, dismiss",
        "abbrechen, nein, annuler, non, cancelar, annulla, отмена, 取消, キャンセル, 취소",
    ])
});

/// Whether a control looks destructive. `overlay` names the dialog or menu on top.
pub fn is_destructive(policy: &Policy, control: &Control, overlay: Option<&str>) -> bool {
    if lists_control(&policy.safe, control) {
        return false;
    }
    // Typing into "Send to" sends nothing, and choosing a file does not either. A drop zone's
    // name takes in the Remove buttons of the files that it lists.
    if control.is(Flag::Text) || matches!(control.role, Role::File | Role::Dropzone) {
        return lists_control(&policy.destructive, control);
    }
    let address = control.detail.href.as_deref().map(without_origin);
    let clues = [
        Some(control.name.as_str()),
        control.test_id.as_deref(),
        address.as_deref(),
        control.detail.sends_to.as_deref(),
        control.detail.classes.as_deref(),
        overlay.filter(|_| confirms(control)),
    ];
    let has_harmful_clue = clues
        .into_iter()
        .flatten()
        .any(|clue| names_harm(policy, clue));
    has_harmful_clue || lists_id(&policy.destructive, control)
}

/// Whether Scout may choose an option of a select, or a radio button, with this label and value.
pub fn may_choose(policy: &Policy, label: &str, value: &str) -> bool {
    policy.walks_destructive() || !(names_harm(policy, label) || names_harm(policy, value))
}

fn names_harm(policy: &Policy, text: &str) -> bool {
    if lists_text(&policy.safe, text) {
        return false;
    }
    HARMS.are_in(text) || text.contains('🗑') || lists_text(&policy.destructive, text)
}

/// Whether the control would say yes to the dialog that it is in.
fn confirms(control: &Control) -> bool {
    control.role == Role::Button
        && !control.is(Flag::Behind)
        && !control.name.is_empty()
        && !DECLINES.are_in(&control.name)
}

/// A host such as `pay.example` says nothing about any one link to it.
fn without_origin(href: &str) -> String {
    match Url::parse(href) {
        Ok(url) if url.has_host() => url[Position::BeforePath..].to_owned(),
        _ => href.to_owned(),
    }
}

fn lists_control(list: &[String], control: &Control) -> bool {
    let test_id = control.test_id.as_deref();
    lists_id(list, control)
        || lists_text(list, &control.name)
        || test_id.is_some_and(|test_id| lists_text(list, test_id))
}

/// An ID has its screen's words in it too, so it must match whole.
fn lists_id(list: &[String], control: &Control) -> bool {
    list.iter().any(|entry| entry == control.id.as_str())
}

fn lists_text(list: &[String], text: &str) -> bool {
    list.iter().any(|entry| contains_phrase(text, entry))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_phrase_hides_another() {
        assert_eq!(HARMS.hidden_phrase(), None);
        assert_eq!(DECLINES.hidden_phrase(), None);
    }
}
