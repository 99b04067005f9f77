//! The links of a page are taken with one load of it, and each still shows all that it does.

use crate::harness::*;

const TREES: [&str; 5] = ["/ash", "/elm", "/fir", "/oak", "/yew"];

/// An index of five links, with this script added. `/oak` redirects if `has_moved`.
fn trees(script: &'static str, has_moved: bool) -> Project {
    let index = std::fs::read_to_string(app_file("rehearsal/index.html")).unwrap();
    let index = format!("{index}<script>{script}</script>");
    Project::with_backend("rehearsal", move |request| {
        match request.line.strip_prefix("GET ")? {
            "/" => Some(answer(200, &[("content-type", "text/html")], &index)),
            "/oak" if has_moved => Some(answer(302, &[("location", "/tree")], "")),
            path => TREES.contains(&path).then(|| page("rehearsal/tree.html")),
        }
    })
}

fn destinations(project: &Project) -> Vec<String> {
    let run = parse(&project.read(".scout/run.json"));
    strings(&run["edges"], "to")
}

#[test]
fn each_link_arrives_with_the_state_of_its_page_which_is_loaded_once() {
    let project = trees("", false);
    assert_eq!(project.findings(), NONE);
    assert_eq!(destinations(&project), TREES);

    let lines = project.site.lines("GET /");
    let loads = lines.iter().filter(|line| *line == "GET /");
    assert_eq!(loads.count(), 2, "one finds the links, and one takes them");
    assert_eq!(project.site.lines("GET /api"), ["GET /api/seen?trees"; 5]);
    for tree in TREES {
        let request = &project.site.received(&format!("GET {tree}"))[0];
        assert_eq!(request.cookie, "season=spring");
        assert_eq!(request.header("referer"), project.site.url("/"));
    }
}

#[test]
fn what_a_listener_does_at_one_link_is_still_judged() {
    let throws = "onclick = ({ target }) => { if (target.text === 'Oak') target.no.such }";
    let result = trees(throws, false).check(&[]);
    let [finding] = list(&result["findings"]) else {
        panic!("{result}")
    };
    has(&finding["message"].to_string(), "Uncaught TypeError");
    has(&finding["steps"].to_string(), "Oak");
    assert_eq!(result["flaky"], json!([]));
}

#[test]
fn a_link_that_a_listener_or_the_server_turns_aside_leads_where_it_really_does() {
    let turns = "onclick = (click) => {
      if (click.target.text === 'Fir') click.preventDefault(), location.assign('/ash');
    }";
    let project = trees(turns, true);
    assert_eq!(project.findings(), NONE);
    assert_eq!(
        destinations(&project),
        ["/ash", "/elm", "/ash", "/tree", "/yew"]
    );
}
