//! The smallest MCP client: JSON-RPC lines over a child's standard input and output.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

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
        client.request("initialize", json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } }));
        client.notify("notifications/initialized", json!({}));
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

    pub fn write(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.write(
            &json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params })
                .to_string(),
        );
        self.last_id
    }

    /// Every line on standard output must be a message.
    pub fn await_message(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(index);
            }
            self.unread.push(
                serde_json::from_str(&self.lines.next().expect("the server exited").unwrap())
                    .unwrap(),
            );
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

    pub fn begin(&mut self, tool: &str, input: Value) -> u64 {
        self.send("tools/call", json!({ "name": tool, "arguments": input }))
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, input: Value, is_refused: bool) -> Value {
        let id = self.begin(tool, input);
        let result = self.result(id);
        assert_eq!(
            result["isError"] == true,
            is_refused,
            "{tool}: {}",
            result["content"][0]["text"]
        );
        result
    }

    #[track_caller]
    pub fn text(&mut self, tool: &str, input: Value) -> String {
        self.call(tool, input, false)["content"][0]["text"]
            .as_str()
            .unwrap()
            .into()
    }

    /// The text and the structured content must say the same.
    #[track_caller]
    pub fn data(&mut self, tool: &str, input: Value) -> Value {
        let result = self.call(tool, input, false);
        assert_eq!(
            serde_json::from_str::<Value>(result["content"][0]["text"].as_str().unwrap()).unwrap(),
            result["structuredContent"]
        );
        result["structuredContent"].clone()
    }

    #[track_caller]
    pub fn refused(&mut self, tool: &str, input: Value, part: &str) {
        super::has(
            self.call(tool, input, true)["content"][0]["text"]
                .as_str()
                .unwrap(),
            part,
        );
    }

    pub fn tools(&mut self) -> Value {
        self.request("tools/list", json!({}))["tools"].take()
    }

    pub fn snapshot(&mut self) -> String {
        self.text("browser_snapshot", json!({}))
    }

    /// The number of the first control whose line has this text.
    #[track_caller]
    pub fn find(&mut self, part: &str) -> u64 {
        let snapshot = self.snapshot();
        let line = snapshot
            .lines()
            .find(|line| line.starts_with('[') && line.contains(part));
        line.unwrap_or_else(|| panic!("{part} is not in:\n{snapshot}"))[1..]
            .split(']')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, part: &str) -> String {
        let index = self.find(part);
        self.text("browser_click", json!({ "index": index }))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        _ = self.child.wait();
    }
}
