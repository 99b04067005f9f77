//! What a write is taken to do, from the request and the step together.

use scout_model::form::{Field, FieldKind};
use scout_model::network::{OutgoingRequest, ResourceKind};
use scout_model::write::WriteEffect::{Adds, Changes, Harms, Incidental, Reads, Resaves, Unknown};
use scout_policy::writes::Gesture;

use crate::build::{ControlBuilder, button, fetch, pairs, request};
use crate::gestures::*;

fn post(line: &str) -> OutgoingRequest {
    request(ResourceKind::Document, &format!("POST {line}"))
}

fn message(text: &str) -> OutgoingRequest {
    request(ResourceKind::WebSocket, &format!("WS /socket {text}"))
}

fn with_header(name: &str, value: &str, line: &str) -> OutgoingRequest {
    OutgoingRequest {
        headers: pairs(&[(name, value)]),
        ..fetch(line)
    }
}

fn graphql(document: &str) -> OutgoingRequest {
    fetch(&format!(
        "POST /graphql {}",
        serde_json::json!({ "query": document })
    ))
}

fn multipart(path: &str, name: &str, value: &str) -> OutgoingRequest {
    let part = format!("Content-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}");
    fetch(&format!("POST {path} --b\r\n{part}\r\n--b--\r\n"))
}

fn under(heading: &str, gesture: Gesture) -> Gesture {
    let heading = heading.into();
    Gesture { heading, ..gesture }
}

/// Under a gesture that would let almost anything out.
#[test]
fn a_delete_is_seen_in_every_encoding_and_protocol() {
    let requests = [
        fetch("DELETE /notes/1"),
        fetch("POST /notes/1/delete"),
        fetch("POST /delete/notes/first"),
        fetch("POST /notes?/delete"),
        fetch("POST /notes?action=delete"),
        fetch("POST /notes _method=DELETE"),
        fetch("POST /notes choice=delete_selected"),
        fetch("POST /notes/add form-0-DELETE=on"),
        fetch(r#"POST /notes {"action":"remove"}"#),
        fetch(r#"POST /notes {"note":{"_destroy":true}}"#),
        fetch(r#"PATCH /notes/1 {"status":"deleted"}"#),
        fetch("POST /notes data=%7B%22op%22%3A%22delete%22%7D"),
        fetch("POST /soap <s:Body><DeleteNote><id>1</id></DeleteNote></s:Body>"),
        fetch("POST /query sql=DROP+TABLE+notes"),
        with_header("X-HTTP-Method-Override", "DELETE", "POST /notes"),
        multipart("/notes", "intent", "delete"),
        multipart("/notes", "_method", "delete"),
        multipart(
            "/graphql",
            "operations",
            r#"{"query":"mutation { deleteNote }"}"#,
        ),
        graphql("# query\nmutation Add { add: deleteNote(id: 1) { id } }"),
        graphql("query A { me } mutation B { note { delete(id: 1) } }"),
        fetch(r#"POST /graphql [{"query":"{ me }"},{"query":"mutation { deleteNote }"}]"#),
        fetch(r#"POST /graphql {"operationName":"DeleteNote","extensions":{}}"#),
        fetch("POST /graphql mutation { deleteNote(id: 1) }"),
        fetch(r#"POST /trpc/note.delete {"id":1}"#),
        fetch(r#"POST /api/note.create,note.remove?batch=1 {"0":{},"1":{}}"#),
        fetch(
            r#"POST /rpc [{"jsonrpc":"2.0","method":"note.list"},{"jsonrpc":"2.0","method":"note.delete"}]"#,
        ),
        fetch(r#"POST /rpc {"method":"call","params":{"method":"unlink"}}"#),
        fetch(r#"POST /socket.io/?EIO=4 42["note:delete",1]"#),
        message(r#"{"type":"deleteNote","id":1}"#),
        message(r#"42/notes,7["delete",1]"#),
        message(r#"["4","5","lv:a","event",{"type":"click","event":"delete"}]"#),
        message(r#"{"command":"message","data":"{\"action\":\"destroy\"}"}"#),
        message(r#"{"type":"subscribe","payload":{"query":"mutation { deleteNote }"}}"#),
        message("{\"type\":1,\"target\":\"DeleteNote\"}\u{1e}"),
        message("DELETE 1"),
    ];
    assert_effects(Harms, requests.map(|request| (blank_form("Add"), request)));
}

#[test]
fn paying_sending_and_signing_out_do_harm() {
    assert_effects(
        Harms,
        [
            (blank_form("Create"), post("/payments amount=scout")),
            (blank_form("Create"), post("/payments/new amount=scout")),
            (blank_form("Add"), post("/team/invitations email=scout")),
            (blank_form("Add"), graphql("mutation { createRefund }")),
            (press("Go"), post("/orders/3/cancel")),
            (press("Go"), post("/customers/drop/")),
            (press("Go"), post("/logout")),
            (press("Go"), post("/send/ann")),
            (press("Go"), fetch("GET /api/delete?id=3")),
            (follow("Go"), request(ResourceKind::Document, "GET /logout")),
        ],
    );
}

#[test]
fn the_step_may_speak_of_harm_where_the_wire_does_not() {
    let icon = button("").with(|detail| detail.icon = Some("DeleteIcon".into()));
    let chosen = Field {
        value: "3".into(),
        options: pairs(&[("Delete selected", "3")]),
        ..Field::new(0, FieldKind::Select)
    };
    assert_effects(
        Harms,
        [
            (click(&icon), fetch("POST /api/rows")),
            (press("Restart server"), fetch("PATCH /api/server")),
            (blank_form("Invite"), post("/members email=scout")),
            (
                submit("Go", vec![text("", "scout")], "This cannot be undone"),
                post("/projects n=scout"),
            ),
            (
                submit("Go", vec![text("", "scout"), chosen], ""),
                post("/rows n=scout&what=3"),
            ),
        ],
    );
}

#[test]
fn reads_that_travel_as_posts_are_reads() {
    assert_effects(
        Reads,
        [
            (press("Go"), graphql("{ deletedNotes { id } }")),
            (
                press("Go"),
                graphql("fragment F on Note { id } query Q { notes { ...F } }"),
            ),
            (
                press("Go"),
                fetch(r#"POST /graphql [{"query":"{ a }"},{"query":"query { b }"}]"#),
            ),
            (
                press("Go"),
                fetch(r#"POST /graphql {"operationName":"GetNotes"}"#),
            ),
            (
                press("Go"),
                fetch(r#"POST /rpc {"jsonrpc":"2.0","method":"note.list","id":1}"#),
            ),
            (
                press("Go"),
                fetch(r#"POST /trpc/note.byId?batch=1 {"0":{"json":{"id":1}}}"#),
            ),
            (
                press("Go"),
                fetch("POST /notes.Notes/ListPayments \u{0}\u{1}"),
            ),
            (
                press("Go"),
                fetch(r#"POST /notes/_search {"query":{"match":"a"}}"#),
            ),
            (press("Go"), fetch("POST /pages/3/edit/preview")),
            (press("Go"), fetch("POST /admin-ajax.php action=get_notes")),
            (press("Go"), fetch("GET /api/notes/3")),
            (press("Go"), request(ResourceKind::Script, "GET /delete.js")),
            (press("Go"), message("2")),
            (flip("Open"), fetch(r#"POST /api/search {"open":true}"#)),
            (form_as_loaded("Execute"), post("/notes/query sql=SELECT+1")),
            (load(), fetch("GET /api/clear-days")),
        ],
    );
}

#[test]
fn what_a_page_sends_by_itself_is_incidental() {
    let from_next_page = with_header(
        "Referer",
        "http://app.test:8080/next",
        "POST /api/dashboard",
    );
    assert_effects(
        Incidental,
        [
            (load(), fetch(r#"POST /api/dashboard {"id":3}"#)),
            (
                load(),
                with_header("Next-Action", "ab12", "POST /notes/3 []"),
            ),
            (load(), message(r#"{"protocol":"json"}"#)),
            (follow("Notes"), fetch("POST /api/notes {}")),
            (press("Open"), from_next_page),
            (press("Load more"), fetch(r#"POST /api/feed {"after":"a"}"#)),
            (
                press("2"),
                fetch(r#"POST /api/rows {"page":2,"pageSize":20}"#),
            ),
            (press("Go"), fetch(r#"POST /collect {"event":"click"}"#)),
            (press("Go"), fetch("POST /auth/refresh")),
            (press("Go"), message(r#"{"type":"ping"}"#)),
            (
                press("Go"),
                message(r#"[null,"9","phoenix","heartbeat",{}]"#),
            ),
        ],
    );
}

#[test]
fn an_addition_has_to_show_itself() {
    let uuid = "0b9e1f6a-3c52-4e0d-9a77-5d1c2b3a4f60";
    assert_effects(
        Adds,
        [
            (blank_form("Create"), post("/notes/new title=scout")),
            (blank_form("Submit"), post("/feedback text=scout")),
            (blank_form("OK"), post("/posts/3/comments text=scout")),
            (blank_form("Add comment"), post("/posts/3 text=scout")),
            (blank_form("Save"), post("/purchase-orders/new title=scout")),
            (
                blank_form("Save draft"),
                post("/pages/add/home/homepage/3/ title=scout"),
            ),
            (blank_form("Create account"), post("/account name=scout")),
            (blank_form("Request return"), fetch("POST /api/returns")),
            (blank_form("Save"), multipart("/guestbook", "text", "scout")),
            (
                blank_form("Save"),
                graphql(r#"mutation { note(title: "scout") { id } }"#),
            ),
            (
                blank_form("Save"),
                with_header("Next-Action", "ab12", r#"POST /todo ["scout"]"#),
            ),
            (
                blank_form("Save"),
                message(r#"42["note",{"title":"scout"}]"#),
            ),
            (
                blank_form("Add"),
                fetch(&format!(r#"PUT /notes/{uuid} {{"title":"scout"}}"#)),
            ),
            (form_as_loaded("Save"), post("/notes/add title=Ann")),
            (
                enter("What next?"),
                fetch(&format!(r#"POST /todos {{"id":"{uuid}","title":"scout"}}"#)),
            ),
            (
                press("Add to cart"),
                fetch(r#"POST /api/cart {"productId":3}"#),
            ),
            (under("New item", press("Save")), fetch("POST /api/area-a")),
            (press("Place order"), fetch("POST /api/orders {}")),
            (press(""), fetch("POST /trpc/note.create {}")),
            (upload("Receipt"), fetch("POST /api/receipt")),
            (
                upload("Receipt"),
                fetch("PUT https://store.test/a1?X-Amz-Signature=1"),
            ),
        ],
    );
}

#[test]
fn an_edit_form_may_be_saved_only_as_it_loaded() {
    assert_effects(
        Resaves,
        [
            (
                form_as_loaded("Save"),
                post("/customers/1 _method=patch&name=Ann"),
            ),
            (
                form_as_loaded("Update"),
                fetch(r#"PUT /api/profile {"name":"Ann"}"#),
            ),
            (
                form_as_loaded("Save and add another"),
                post("/customers/1/change/ name=Ann"),
            ),
        ],
    );
    let lines = Field {
        kind: FieldKind::Textarea,
        ..text("a\nb", "a\nb")
    };
    assert_effects(
        Changes,
        [
            (
                altered_form("Save"),
                post("/customers/1 name=Ann&phone=scout"),
            ),
            (
                altered_form("Save and add another"),
                post("/customer name=Ann&phone=scout"),
            ),
            (form_as_loaded("Save and publish"), post("/pages/3/edit")),
            (form_as_loaded("Save draft"), post("/pages/3/edit")),
            (submit("Save", vec![lines], ""), post("/notes/3")),
            (
                submit("Save", vec![text("10:30:15", "10:30:15")], ""),
                post("/notes/3"),
            ),
        ],
    );
}

#[test]
fn a_change_shows_on_the_wire_or_in_the_step() {
    assert_effects(
        Changes,
        [
            (press("Go"), fetch("PATCH /api/members/7")),
            (press("Yes"), post("/pages/3/unpublish/")),
            (press("Go"), graphql("mutation { archiveNote(id: 1) }")),
            (press("Make admin"), fetch("POST /api/admins")),
            (press("Approve"), fetch("POST /approvals/create")),
            (press("Go"), fetch("POST /members/7/role role=admin")),
            (press("New API key"), fetch("POST /api/tokens")),
            (press("Save"), fetch("POST /api/settings")),
            (flip("Two-factor"), fetch("POST /api/features")),
            (flip("Favourite"), fetch("POST /favourites/add")),
            (blank_form("Update email"), post("/contact email=scout")),
            (blank_form("Save"), post("/profile nickname=scout")),
            (blank_form("Save"), post("/edit/my-post title=scout")),
            (blank_form("Add"), post("/customers/add-column/ name=scout")),
            (blank_form("Create"), post("/create-table/ name=scout")),
            (
                under("Change address", blank_form("Save")),
                post("/home street=scout"),
            ),
            (
                under("New password", blank_form("Save")),
                post("/next p=scout"),
            ),
            (upload("Logo"), fetch("POST /api/upload")),
            (upload("Picture"), fetch("POST /api/avatar/upload")),
            (load(), fetch("POST /api/messages/mark-read")),
            (load(), fetch(r#"POST /api/settings {"seen":true}"#)),
        ],
    );
}

#[test]
fn in_doubt_a_write_is_unknown() {
    let after_a_press = Gesture {
        follows_action: true,
        ..load()
    };
    assert_effects(
        Unknown,
        [
            (press("Run payroll"), fetch("POST /api/payroll-runs")),
            (press("Save"), fetch("POST /api/save")),
            (press("Save"), fetch(r#"POST /api/customers {"id":1}"#)),
            (press("Add"), fetch("POST /groups/3")),
            (
                press("×"),
                with_header("Next-Action", "ab12", "POST /notes [3]"),
            ),
            (press("×"), post("/notes/list row=3")),
            (press("Go"), graphql("mutation { ...Hidden }")),
            (press("Go"), graphql("mutation { getRidOf(id: 1) }")),
            (press("Go"), message("\u{1}\u{2}")),
            (blank_form("Save"), post("/customers/1 phone=scout")),
            (blank_form("Save"), post("/customers id=1&phone=scout")),
            (blank_form("Go"), post("/products/3/restock count=scout")),
            (
                enter("Nickname"),
                fetch(r#"POST /api/nickname {"value":"scout"}"#),
            ),
            (load(), fetch("POST /api/messages/7/read")),
            (after_a_press, fetch(r#"POST /api/bye {"id":3}"#)),
        ],
    );
}
