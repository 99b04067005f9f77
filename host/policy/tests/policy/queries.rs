//! What a query says about a link.

use scout_policy::queries::{kind_of_link, routing_part, with_parameter};

use crate::build::url;

#[test]
fn only_a_word_that_chooses_the_page_is_part_of_a_screen() {
    for (address, expected) in [
        ("/index.php?page=orders&sort=date", "?page=orders"),
        (
            "/index.php?task=list&option=com_shop",
            "?option=com_shop&task=list",
        ),
        ("/settings?tab=billing", "?tab=billing"),
        ("/history?action=create", ""),
        ("/books?page=2", ""),
        ("/books?page=last", ""),
        ("/books?page=eyJpZCI6MTIzfQ9", ""),
        ("/books?view=a+b", ""),
    ] {
        assert_eq!(routing_part(&url(address)), expected, "{address}");
    }
}

#[test]
fn a_link_is_of_the_kind_of_the_parameters_that_it_sets_anew() {
    for (page, link, expected) in [
        ("/books", "/books?genre=1", Some("genre")),
        ("/books?genre=1", "/books?genre=1&sort=year", Some("sort")),
        ("/books?genre=1", "/books?genre=2", Some("genre")),
        ("/books?genre=1", "/books", None),
        ("/books?genre=1", "/films?genre=1", Some("genre")),
        ("/", "/books?sort=year&order=up", Some("order&sort")),
        ("/#/books", "/#/books?filter=new", Some("filter")),
        ("/", "/books?utm_source=home&next=/", None),
        ("/", "/?page=orders", None),
    ] {
        let kind = kind_of_link(&url(page), &url(link));
        assert_eq!(kind.as_deref(), expected, "{link} on {page}");
    }
}

#[test]
fn one_parameter_gets_another_value() {
    for (address, expected) in [
        ("/a?q=1&sort=up", "/a?q=%22%26&sort=up"),
        ("/a#/books?q=1", "/a#/books?q=%22%26"),
        ("/a", "/a"),
    ] {
        assert_eq!(with_parameter(&url(address), "q", "\"&"), url(expected));
    }
}
