//! A client of JSON over HTTP, and a browser to drive with it.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{Home, Owned, first_line, installed};

pub struct Client(pub ureq::Agent, String);

impl Client {
    pub fn new(url: &str) -> Self {
        Self(
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into(),
            url.into(),
        )
    }

    /// Without a body it is a GET. There is no answer if the server is gone.
    pub fn ask(&self, path: &str, body: Option<Value>) -> Option<(u16, Value)> {
        let url = format!("{}{path}", self.1);
        let mut response = match body {
            Some(body) => self.0.post(url).content_type("application/json").send(body.to_string()),
            None => self.0.get(url).call(),
        }
        .ok()?;
        Some((
            response.status().as_u16(),
            serde_json::from_str(&response.body_mut().read_to_string().ok()?).unwrap(),
        ))
    }

    pub fn post(&self, path: &str, body: Value) -> Option<Value> {
        self.ask(path, Some(body))
            .map(|(status, answer)| (assert_eq!(status, 200, "{answer}"), answer).1)
    }
}

/// Chromium, through its WebDriver.
pub struct Browser {
    pub session: Client,
    _driver: Owned,
}

impl Browser {
    pub fn open(home: &Home, url: &str) -> Option<Self> {
        let chromium = installed("chromium")?;
        let mut driver = Command::new(installed("chromedriver")?);
        let mut driver = Owned(
            driver
                .arg("--port=0")
                .env("HOME", home.file(""))
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let port = first_line(driver.0.stdout.as_mut(), "ChromeDriver was started")
            .replace(|letter: char| !letter.is_ascii_digit(), "");
        let mut session = Client::new(&format!("http://127.0.0.1:{port}/session"));
        let flags = "--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --disable-background-networking --force-prefers-reduced-motion --window-size=1200,900";
        let options = json!({ "goog:chromeOptions": { "binary": chromium, "args": flags.split(' ').collect::<Vec<_>>() } });
        let opened =
            session.post("", json!({ "capabilities": { "alwaysMatch": options } })).unwrap();
        session.1 += &format!("/{}", opened["value"]["sessionId"].as_str().unwrap());
        session.post("/url", json!({ "url": url }));
        Some(Self { session, _driver: driver })
    }

    pub fn value(&self, expression: &str) -> Value {
        let script = format!(
            "const $ = (selector) => document.querySelector(selector); return {expression}"
        );
        self.session.post("/execute/sync", json!({ "script": script, "args": [] })).unwrap()["value"].take()
    }

    pub fn click(&self, selector: &str) {
        let element = self.value(&format!("$({})", json!(selector)));
        let id = element.as_object().and_then(|element| element.values().next()?.as_str()).unwrap();
        self.session.post(&format!("/element/{id}/click"), json!({}));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.session.0.delete(&self.session.1).call();
    }
}
