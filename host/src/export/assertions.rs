//! The lines of a test that assert what a rule expects.

use scout_model::evidence::{Evidence, Expectation, Markup};
use scout_model::step::FIRST_LOOK_MS;
use scout_model::way::{Locator, WayStep};
use serde_json::json;

use super::Refusal;
use super::actions::control_of;
use super::javascript::{
    escaped, is_request, literal_part, quoted, route_pattern, url_pattern, with_any_numbers,
};
use super::locators::locator_of;

/// The default asserts nothing.
#[derive(Default)]
pub struct Assertion {
    /// What it says, for the test's title.
    pub claim: String,
    /// These lines come before the last action, and the next take the place of that action's last line.
    pub before: Vec<String>,
    pub instead: Option<Vec<String>>,
    /// These come once the page has settled.
    pub after: Vec<String>,
    /// When to look at the page, if that is sooner than Scout's last look.
    pub look_ms: Option<u64>,
}

impl Assertion {
    fn new(claim: impl Into<String>, after: impl Into<String>) -> Self {
        Self {
            claim: claim.into(),
            after: vec![after.into()],
            ..Self::default()
        }
    }

    fn watching(self, before: impl Into<String>) -> Self {
        let before = vec![before.into()];
        Self { before, ..self }
    }
}

pub fn assertion_for(
    expectation: &Expectation,
    last: &WayStep,
    evidence: &Evidence,
) -> Result<Assertion, Refusal> {
    let element = || evidence.element.as_ref().ok_or(Refusal::NoElement);
    Ok(match expectation {
        Expectation::RequestSucceeds { request, without } => succeeds(request, without.as_deref()),
        Expectation::RequestDoesNotFail { request } => Assertion::new(
            format!("{request} does not fail"),
            "expect([...failures]).toEqual([]);",
        )
        .watching(watch_failures(request)),
        Expectation::RequestIsSentOnce { request } => is_sent_once(request, &control_of(last)?),
        Expectation::NothingIsThrown { text } => {
            let watch = "const errors = new Set();\npage.on('pageerror', (error) => errors.add(String(error)));";
            let text = text
                .as_deref()
                .map(|text| text.rsplit("Error: ").next().unwrap_or(text));
            Assertion::new("nothing is thrown", none_of_the_errors(text)).watching(watch)
        }
        Expectation::NothingIsLogged { text } => {
            let watch = "const errors = new Set();\npage.on('console', (message) => message.type() === 'error' && errors.add(message.text()));";
            Assertion::new("no error is logged", none_of_the_errors(Some(text))).watching(watch)
        }
        Expectation::TextIsAbsent { text } => Assertion::new(
            format!("the page does not say \"{text}\""),
            format!(
                "await expect(page.locator('body')).not.toContainText({}, {{ useInnerText: true }});",
                quoted(text)
            ),
        ),
        Expectation::FailureIsNotHidden { request, text } => failure_is_not_hidden(request, text),
        Expectation::NothingMatches { selector } => {
            nothing_matches(format!("nothing matches {selector}"), selector)
        }
        Expectation::NothingShows { selector } => Assertion::new(
            format!("no {selector} shows"),
            format!(
                "await expect(page.locator({}).filter({{ visible: true }})).toHaveCount(0);",
                quoted(selector)
            ),
        ),
        Expectation::TextIsKept { text } => is_kept(text),
        Expectation::PageHasText => Assertion::new(
            "the page is not blank",
            r"await expect(page.locator('body')).toHaveText(/\S/, { useInnerText: true });",
        ),
        Expectation::PageHasTitle => Assertion::new(
            "the page has a title",
            r"await expect(page).toHaveTitle(/\S/);",
        ),
        Expectation::PageFitsItsWidth => Assertion::new(
            "the page does not scroll sideways",
            "const overflow = await page.locator('html').evaluate((root) => root.scrollWidth - root.clientWidth);\nexpect(overflow).toBeLessThanOrEqual(1);",
        ),
        Expectation::ControlTakesClick => Assertion {
            claim: "nothing covers it".into(),
            instead: Some(vec![format!(
                "await {}.click({{ trial: true, timeout: 5000 }});",
                control_of(last)?
            )]),
            ..Assertion::default()
        },
        Expectation::ControlReacts => reacts(&control_of(last)?),
        Expectation::ControlHasName => {
            let Markup { selector, .. } = element()?;
            let check = format!(
                r"await expect(page.locator({})).toHaveAccessibleName(/\S/);",
                quoted(selector)
            );
            Assertion::new(format!("{selector} has a name"), check)
        }
        Expectation::LinkLeadsElsewhere => {
            let href = element()?.href.as_ref().ok_or(Refusal::NoElement)?;
            nothing_matches(
                format!("no link leads to {href}"),
                &format!("a[href={}]", json!(href)),
            )
        }
        Expectation::ControlShows { role, name } => {
            let control = Locator {
                position: Some(0),
                ..Locator::named(*role, name)
            };
            let check = format!("await expect({}).toBeVisible();", locator_of(&control));
            Assertion::new(format!("the {role} \"{name}\" is there"), check)
        }
        Expectation::ScreenIs { screen } => ends_on(screen),
        Expectation::Untestable { why } => return Err(Refusal::ByRule(why.clone())),
    })
}

fn succeeds(request: &str, without: Option<&str>) -> Assertion {
    let watch = format!(
        "const answer = page.waitForResponse(\n  (response) => {},\n);",
        is_response(request)
    );
    let mut check =
        "const response = await answer;\nexpect(response.status()).toBeLessThan(400);".to_owned();
    if let Some(text) = without {
        // A redirect has no body, and in JSON the quotes of a message are escaped.
        let words = literal_part(text)
            .split(['"', '\\'])
            .max_by_key(|part| part.len());
        check += &format!(
            "\nif (response.ok()) expect(await response.text()).not.toContain({});",
            quoted(words.unwrap_or_default())
        );
    }
    Assertion::new(format!("{request} succeeds"), check).watching(watch)
}

fn watch_failures(request: &str) -> String {
    format!(
        "const failures = new Set();\n\
         page.on('requestfailed', (request) => {{\n  \
         if ({}) failures.add(request.url());\n\
         }});\n\
         page.on('response', (response) => {{\n  \
         if (response.status() >= 400 && {}) failures.add(response.url());\n\
         }});",
        is_request("request", request),
        is_response(request)
    )
}

fn is_response(request: &str) -> String {
    is_request("response.request()", request).replace("response.request().url()", "response.url()")
}

/// The first request is kept waiting until both clicks have landed, as on a slow network.
fn is_sent_once(request: &str, control: &str) -> Assertion {
    let (method, route) = request.split_once(' ').unwrap_or(("POST", request));
    let watch = format!(
        "const sent = new Set();\n\
         await page.route({}, async (route) => {{\n  \
         if (route.request().method() === {}) sent.add(route.request());\n  \
         await clicks;\n  \
         await route.fallback();\n\
         }});",
        url_pattern(route),
        quoted(method)
    );
    let instead = vec![
        format!("const clicks = {control}.dblclick({{ delay: 50 }});"),
        "await clicks;".into(),
    ];
    Assertion {
        instead: Some(instead),
        ..Assertion::new(
            format!("a double click sends {request} once"),
            "expect(sent.size).toBe(1);",
        )
        .watching(watch)
    }
}

fn none_of_the_errors(text: Option<&str>) -> String {
    match text.map(literal_part) {
        Some(words) if !words.is_empty() => format!(
            "expect([...errors].join('\\n')).not.toContain({});",
            quoted(words)
        ),
        _ => "expect([...errors]).toEqual([]);".into(),
    }
}

/// It looks only once, since a toast would go away by itself.
fn failure_is_not_hidden(request: &str, text: &str) -> Assertion {
    let check = format!(
        "const shown = await page.locator('body').innerText();\n\
         if (failures.size > 0) expect(shown).not.toMatch(/{}/);",
        with_any_numbers(text.trim_end_matches('…'))
    );
    let claim = format!("the page does not say \"{text}\" if {request} fails");
    Assertion {
        look_ms: Some(FIRST_LOOK_MS),
        ..Assertion::new(claim, check).watching(watch_failures(request))
    }
}

fn is_kept(text: &str) -> Assertion {
    let check = format!(
        "await page.goto(address);\n\
         await page.reload();\n\
         const fields = page.locator('input, textarea');\n\
         const values = () => fields.evaluateAll((all) => all.map((field) => Reflect.get(field, 'value')));\n\
         const shown = async () => [await page.locator('body').innerText(), ...(await values())].join();\n\
         await expect.poll(shown).toContain({});",
        quoted(text)
    );
    Assertion::new("what is saved is there after a reload", check)
        .watching("const address = page.url();")
}

fn nothing_matches(claim: String, selector: &str) -> Assertion {
    Assertion::new(
        claim,
        format!(
            "await expect(page.locator({})).toHaveCount(0);",
            quoted(selector)
        ),
    )
}

/// The pointer and the focus are on the control first, since those may change the page too.
fn reacts(control: &str) -> Assertion {
    let watch = format!(
        "await {control}.hover();\n\
         await {control}.focus();\n\
         const before = await page.content();\n\
         const reactions = new Set();\n\
         page.on('request', (request) => reactions.add(request));\n\
         page.on('popup', (popup) => reactions.add(popup));\n\
         page.on('dialog', (dialog) => reactions.add(dialog) && dialog.dismiss());"
    );
    let check = "await expect.poll(async () => reactions.size > 0 || (await page.content()) !== before).toBe(true);";
    Assertion::new("a click does something", check).watching(watch)
}

/// A screen's ID is all that a rule has of it: `/orders/:id`, `/#/active` or `/cart [Confirm]`.
fn ends_on(screen: &str) -> Assertion {
    let (route, overlay) = screen
        .split_once(" [")
        .map_or((screen, None), |(route, overlay)| (route, Some(overlay)));
    let (address, fragment) = route
        .split_once('#')
        .map_or((route, None), |(address, fragment)| {
            (address, Some(fragment))
        });
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let mut pattern = route_pattern(path);
    for pair in query.split_terminator('&') {
        pattern += &format!(r"(?=.*[?&]{}(&|#|$))", escaped(pair));
    }
    pattern += &match fragment {
        Some(fragment) => format!(r"(\?.*)?#!?{}(\?|$)", route_pattern(fragment)),
        None => r"(\?|#|$)".into(),
    };
    let mut check = format!(r"await expect(page).toHaveURL(/\/\/[^/]+{pattern}/);");
    if overlay.is_some() {
        check += "\nconst overlay = page.getByRole('dialog').or(page.getByRole('alertdialog')).or(page.getByRole('menu'));\nawait expect(overlay.first()).toBeVisible();";
    }
    Assertion::new(format!("it leads to {screen}"), check)
}
