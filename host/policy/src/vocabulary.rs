//! The words by which names, addresses and operations are read.
//!
//! No list is complete, and safety does not rest on that: a write in which no word is known is
//! held. A missing word for harm matters only to a GET, and at the level `change`.

use std::sync::LazyLock;

use crate::words::Phrases;

macro_rules! phrases {
    ($($(#[$doc:meta])* $name:ident = [$($line:literal),+ $(,)?];)+) => {
        $(
            $(#[$doc])*
            pub static $name: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&[$($line),+]));
        )+

        #[test]
        fn no_phrase_hides_another() {
            $(assert_eq!($name.hidden_phrase(), None);)+
        }
    };
}

phrases! {
    // What Scout keeps off a control for.

    DESTROYS = [
        "delete, destroy, erase, wipe, purge, discard, revoke, deactivate, terminate, uninstall",
        "unsubscribe, shut down, shutdown, reboot",
        "close account, cancel subscription, cancel order, cancel account",
        "empty bin, empty trash, empty recycle bin, empty cart, empty basket",
        "supprim*, elimina*, excluir, verwijder*, usuń, radera, xóa, xoá, удалить, حذف",
        "删除, 刪除, 削除, 삭제",
    ];
    /// These destroy too, unless it is only one of [`PARTS_OF_A_VIEW`] that they clear.
    CLEARS = [
        "remove, clear, reset, löschen, entfernen, leeren, zurücksetzen",
        "effacer, vider, réinitialiser, borrar, quitar, vaciar, restablecer",
        "apagar, remover, limpar, redefinir, rimuovi, cancella, wyczyść, ta bort",
        "очистить, сбросить, 移除, 清空, 清除, 重置, 消去, リセット, 초기화",
    ];
    /// These destroy on a button. On a link they are as likely a noun, or of another language.
    MAY_DESTROY = ["trash, ban, wissen, sil"];
    SIGNS_OUT = [
        "log out, logout, log off, logoff, sign out, signout, sign off",
        "abmelden, ausloggen, déconnexion, déconnecter, cerrar sesión, salir, sair",
        "esci, disconnetti, uitloggen, afmelden, wyloguj*, logga ut, çıkış, đăng xuất",
        "выйти, выход, خروج, 退出, 注销, 登出, ログアウト, 로그아웃",
    ];
    PAYS_OR_SENDS = [
        "pay, buy, purchase, send, transfer, withdraw, refund",
        "bezahlen, kaufen, senden, absenden, payer, acheter, envoyer, pagar, comprar, enviar",
        "paga, invia, betalen, verzenden, zapłać, wyślij, оплатить, отправить",
        "支付, 发送, 支払, 送信, 결제, 전송",
    ];
    PARTS_OF_A_VIEW = [
        "filter*, filtr*, search, suche, recherche, búsqueda, busca, ricerca, query, zoom, view",
        "selection, auswahl, sort*, highlight*, фильтр*, поиск, 筛选, 搜索, フィルタ, 検索, 필터",
    ];
    /// In these, a word for paying or sending is part of a thing's name.
    NAMES_OF_THINGS = [
        "purchase order*, purchase history, purchase request*, refund polic*, refund history",
        "transfer history, pay history, pay period*, pay slip*",
    ];
    /// How a page says that the next click is not to be taken lightly.
    WARNS = [
        "cannot be undone, can t be undone, can not be undone, cannot be reversed, irreversibl*",
        "permanently, are you sure, be deleted, be removed, be erased, be lost, be charged",
        "be destroyed, danger zone, unwiderruflich, endgültig, définitivement",
        "irréversible, permanentemente, безвозвратно, 永久, 元に戻せません",
    ];
    /// What leaves a dialog that asks "Delete this?" without doing it.
    DECLINES = [
        "cancel, no, close, keep, back, dismiss",
        "abbrechen, nein, annuler, non, cancelar, annulla, отмена, 取消, キャンセル, 취소",
    ];

    // What a write is read by, besides those.

    /// The control is used, and its write is held at every level but `all`.
    HARMS_ON_THE_WIRE = [
        "del, rm, deletion, removal, drop, truncate, flush, prune, expire, void, nuke, kill",
        "cancel, abort, stop, restart, suspend, block, kick, leave, disconnect, unlink, detach",
        "rotate, regenerate, overwrite, restore, rollback, roll back, revert, anonymi*, forget",
        "charge, capture, checkout, check out, donate, redeem, upgrade, downgrade, renew, settle",
        "invite, notify, resend, remind, broadcast, announce, dispatch, deploy, sms, tweet",
    ];
    /// To add one of these is to pay or to send.
    HARMFUL_THINGS = [
        "payment*, charges, refunds, transfers, payout*, withdrawal*, purchases, donation*",
        "invitation*, invites, emails, broadcasts, reminders, deployment*, cancellation*",
    ];
    /// The plain words for saving a change, which an edit form's own address and button have.
    EDITS = [
        "update, edit, change, modify, patch, put, upsert, ändern, bearbeiten, aktualisieren",
        "modifier, editar, actualizar, изменить, 更新, 修改, 変更, 수정",
    ];
    /// These say that something is stored, but not whether it is new.
    SAVES = [
        "save, submit, finish, place, speichern, enregistrer, guardar, salvar, salva, opslaan",
        "zapisz, spara, сохранить, 保存, 提交, 저장",
    ];
    /// What stands in a list of options, and is none.
    IS_NO_ENTRY = [
        "none, no results, no options, no matches, searching, loading, please, select, choose",
        "create, add new",
    ];
    /// How a message says that a field is not as it should be.
    DEMANDS = [
        "must, should, need*, requir*, invalid, not valid, not a valid, a valid, too short, too long",
        "at least, at most, cannot, can t, missing, please, ungültig*, muss, invalide, doit, debe",
    ];
    SAYS_REQUIRED = ["required, mandatory, be blank, be empty, missing, obligatoire, erforderlich"];
    /// The label of a checkbox without which a form is refused.
    AGREES = ["i agree, i accept, terms, akzeptiere, j accepte, acepto"];
    /// How the name of the button starts that leads to a wizard's next step.
    ADVANCES = [
        "next, continue, proceed, weiter, suivant, continuer, siguiente, continuar, avanti, próximo",
        "volgende, dalej, далее, 下一步, 次へ, 다음",
    ];
    CHANGES = [
        "set, unset, rename, replace, move, reorder, toggle, switch, mark, make, turn, alter",
        "publish, unpublish, archive, unarchive, approv*, reject, decline, deny, accept, moderat*",
        "enable, disable, activate, lock, unlock, hide, unhide, pin, unpin, mute, unmute, unblock",
        "assign, unassign, reassign, promote, demote, grant, elevate, impersonate, share, unshare",
        "close, reopen, resolve, complete, pause, resume, snooze, dismiss, ship, fulfil*, retry",
        "merge, convert, migrate, import, sync, adjust, increase, decrease, increment, decrement",
        "like, unlike, vote, upvote, downvote, follow, unfollow, star, unstar, undo, reschedule",
        "add column, add index, create index, create table, create view, create trigger",
        "add funds, add credit*, add stock, add role, add admin*, add permission*",
    ];
    /// Done to a record of Scout's own, these would still reach others.
    REACHES_FURTHER = ["merge, default, primary, all, bulk, others, move, reorder"];
    /// An app or a record has only one of these, so to post one is to replace it.
    SINGLE_THINGS = [
        "settings, setting, preferences, prefs, config, configuration, options, profile, me",
        "account, email, password, username, avatar, logo, favicon, theme, language, locale",
        "role, permissions, owner, status, state, plan, subscription, balance, stock, price",
        "secret, key, credentials, position",
    ];
    CREATES = [
        "create, register, sign up, signup, erstellen, anlegen, registrieren, créer, crear",
        "criar, crea, aanmaken, utwórz, skapa, tạo, создать, 创建, 新建, 作成, 登録, 생성",
    ];
    ADDS = [
        "add, new, insert, append, upload, presign*, attach, comment, reply, duplicate, clone",
        "hinzufügen, neu, neue, neuer, neues, hochladen, ajouter, nouveau, nouvelle, añadir",
        "agregar, nuevo, nueva, adicionar, novo, aggiungi, nuovo, toevoegen, dodaj, lägg till",
        "thêm, добавить, 添加, 新增, 追加, 추가",
    ];
    /// These read wherever they stand in a name.
    SEARCHES = [
        "search, msearch, query, lookup, autocomplete, typeahead, suggest*, preview, suche*",
        "rechercher, buscar, поиск, 搜索, 検索, 검색",
    ];
    /// These read where they come first in a name.
    READS = [
        "get, list, fetch, find, load, show, view, filter, sort, count, by id, details",
        "describe, retrieve, browse, batch get, mget, aggregate, render, calculate, estimate",
        "validate, exists, export, download, poll, next page, previous page",
    ];
    /// A page sends these to say what it saw, or to stay connected.
    UPKEEP = [
        "analytics, beacon, collect, log, logs, metrics, telemetry, track, tracking, rum, vitals",
        "envelope, traces, pageview*, csp report, ping, pong, heartbeat, keepalive, keep alive",
        "negotiate, csrf*, refresh token, token refresh, auth refresh, session refresh",
        "auth token, oauth token, oauth2 token, auth session, connect token",
    ];
    /// What a socket's own protocol says, besides [`UPKEEP`].
    SOCKET_UPKEEP = [
        "subscribe, unsubscribe, sub, unsub, connect, connection init, hello, ack, auth",
        "authenticate, join, phx join, phx leave",
    ];
}
