//! The smallest MCP client: JSON-RPC lines over a child's standard input and output.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::assertions::has;
use super::command::parse;

pub struct Client {
    pub child: Child,
    lines: std::io::Lines<BufReader<ChildStdout>>,
    /// Messages that came while another was awaited.
    unread: Vec<Value>,
    last_id: u64,
}

impl Client {
    pub fn start(command: Command) -> Self {
        let mut client = Self::without_handshake(command);
        client.handshake();
        client
    }

    pub fn without_handshake(mut command: Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Self {
            lines: BufReader::new(child.stdout.take().unwrap()).lines(),
            child,
            unread: Vec::new(),
            last_id: 0,
        }
    }

    /// Gives what the server says about itself.
    pub fn handshake(&mut self) -> Value {
        let hello = json!({
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": { "name": "test", "version": "1" },
        });
        let server = self.request("initialize", hello);
        self.notify("notifications/initialized", json!({}));
        server
    }

    pub fn write(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        let message = json!({ "jsonrpc": "2.0", "method": method, "params": params });
        self.write(&message.to_string());
    }

    pub fn cancel(&mut self, id: u64) {
        self.notify("notifications/cancelled", json!({ "requestId": id }));
    }

    fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let id = self.last_id;
        let message = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.write(&message.to_string());
        id
    }

    /// Every line on standard output must be a message.
    pub fn await_message(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(index);
            }
            let line = self.lines.next().expect("the server exited").unwrap();
            self.unread.push(parse(&line));
        }
    }

    pub fn result(&mut self, id: u64) -> Value {
        let message = self.await_message(|message| message["id"] == id);
        message
            .get("result")
            .unwrap_or_else(|| panic!("{message}"))
            .clone()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.result(id)
    }

    /// Starts a call without waiting for it, and gives the ID to pass to [`Self::result`].
    pub fn begin(&mut self, tool: &str, input: Value) -> u64 {
        self.send("tools/call", json!({ "name": tool, "arguments": input }))
    }

    /// Gives the whole result of a call that must succeed.
    #[track_caller]
    pub fn call(&mut self, tool: &str, input: Value) -> Value {
        let id = self.begin(tool, input);
        let result = self.result(id);
        assert_ne!(result["isError"], true, "{tool}: {}", text_of(&result));
        result
    }

    #[track_caller]
    pub fn text(&mut self, tool: &str, input: Value) -> String {
        text_of(&self.call(tool, input)).into()
    }

    /// Gives the structured content, which must say the same as the text.
    #[track_caller]
    pub fn data(&mut self, tool: &str, input: Value) -> Value {
        let mut result = self.call(tool, input);
        assert_eq!(parse(text_of(&result)), result["structuredContent"]);
        result["structuredContent"].take()
    }

    /// Gives the message of a call that must be refused.
    #[track_caller]
    pub fn refusal(&mut self, tool: &str, input: Value) -> String {
        let id = self.begin(tool, input);
        let result = self.result(id);
        assert_eq!(result["isError"], true, "{tool}: {}", text_of(&result));
        text_of(&result).into()
    }

    #[track_caller]
    pub fn refused(&mut self, tool: &str, input: Value, part: &str) {
        has(&self.refusal(tool, input), part);
    }

    /// Gives the message of a call to a tool that is not there, which MCP makes a protocol error.
    #[track_caller]
    pub fn call_unknown(&mut self, tool: &str) -> String {
        let id = self.begin(tool, json!({}));
        let message = self.await_message(|message| message["id"] == id);
        assert_eq!(message["error"]["code"], -32602, "{message}");
        message["error"]["message"].as_str().unwrap().into()
    }

    pub fn tools(&mut self) -> Value {
        self.request("tools/list", json!({}))["tools"].take()
    }

    #[track_caller]
    pub fn snapshot(&mut self) -> String {
        self.text("browser_snapshot", json!({}))
    }

    /// The number of the first control whose line in the snapshot has this text.
    #[track_caller]
    pub fn find(&mut self, part: &str) -> u64 {
        let snapshot = self.snapshot();
        let numbered = |line: &&str| line.starts_with('[') && line.contains(part);
        let Some(line) = snapshot.lines().find(numbered) else {
            panic!("{part} is not in:\n{snapshot}");
        };
        let (number, _) = line[1..].split_once(']').unwrap();
        number.parse().unwrap()
    }

    #[track_caller]
    pub fn go(&mut self, url: &str) -> String {
        self.text("browser_navigate", json!({ "url": url }))
    }

    #[track_caller]
    pub fn click(&mut self, part: &str) -> String {
        let index = self.find(part);
        self.text("browser_click", json!({ "index": index }))
    }

    #[track_caller]
    pub fn fill(&mut self, part: &str, text: &str) -> String {
        let index = self.find(part);
        self.text("browser_fill", json!({ "index": index, "text": text }))
    }

    #[track_caller]
    pub fn press(&mut self, key: &str) -> String {
        self.text("browser_press_key", json!({ "key": key }))
    }
}

fn text_of(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap_or_default()
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        _ = self.child.wait();
    }
}
