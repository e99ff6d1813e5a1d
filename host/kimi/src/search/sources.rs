//! The pages that an answer cites.

use std::collections::HashMap;

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use url::Url;

use super::Source;

/// Markdown links and bare addresses in the order written. Code and images cite nothing.
pub(super) fn cited_in(markdown: &str) -> Vec<Source> {
    let mut found: Vec<Source> = Vec::new();
    let mut open_link = None;
    // Bare addresses are read from the source text, where Markdown has not taken their `_` and `*` for emphasis.
    let mut prose_from = 0;
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_FOOTNOTES).into_offset_iter() {
        if matches!(event, Event::Code(_) | Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_))) {
            found.extend(bare_addresses(markdown.get(prose_from..range.start).unwrap_or_default()));
            prose_from = prose_from.max(range.end);
        }
        match (event, &mut open_link) {
            (Event::Start(Tag::Link { dest_url, .. }), _) => {
                open_link = Some(Source { url: dest_url.into_string(), ..Source::default() });
            }
            (Event::Text(text) | Event::Code(text), Some(link)) => link.title += &text,
            (Event::SoftBreak | Event::HardBreak, Some(link)) => link.title.push(' '),
            (Event::End(TagEnd::Link), _) => found.extend(open_link.take().map(without_marker_title)),
            _ => {}
        }
    }
    found.extend(bare_addresses(&markdown[prose_from..]));
    distinct(found)
}

/// Each web page once, under the first title given to it, or else its host's name.
pub(super) fn distinct(found: impl IntoIterator<Item = Source>) -> Vec<Source> {
    let mut pages: Vec<(Url, Source)> = Vec::new();
    let mut places = HashMap::new();
    for mut source in found {
        let Ok(mut page) = Url::parse(&source.url) else { continue };
        if !matches!(page.scheme(), "http" | "https") {
            continue;
        }
        if source.url.contains(|letter: char| letter.is_whitespace() || letter.is_control()) {
            source.url = page.to_string();
        }
        // A fragment is a place in the same page, unless it is an application's route.
        if !page.fragment().is_some_and(|fragment| fragment.starts_with(['/', '!'])) {
            page.set_fragment(None);
        }
        let title = one_line(&std::mem::take(&mut source.title));
        let place = *places.entry(page.clone()).or_insert(pages.len());
        if place == pages.len() {
            pages.push((page, source));
        }
        if pages[place].1.title.is_empty() {
            pages[place].1.title = title;
        }
    }
    let titled = |(page, source): (Url, Source)| match page.host_str() {
        Some(host) if source.title.is_empty() => Source { title: host.to_owned(), ..source },
        _ => source,
    };
    pages.into_iter().map(titled).collect()
}

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A footnote's number, or the address again, is no title.
fn without_marker_title(mut link: Source) -> Source {
    let is_number = link.title.chars().all(|letter| letter.is_ascii_digit() || "[]^【】".contains(letter));
    if is_number || link.title == link.url {
        link.title.clear();
    }
    link
}

fn bare_addresses(prose: &str) -> Vec<Source> {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]);
    let spaced = space_out(&prose.replace("**", " "));
    finder
        .links(&spaced)
        .map(|link| Source { url: without_markers(link.as_str()).to_owned(), ..Source::default() })
        .collect()
}

/// Drops citation markers such as `[1]` and `[^2]` from an address's end.
fn without_markers(mut address: &str) -> &str {
    while let Some((before, marker)) = address.strip_suffix(']').and_then(|rest| rest.rsplit_once('['))
        && (marker.starts_with('^') || marker.parse::<u16>().is_ok())
    {
        address = before.trim_end_matches(['.', ',']);
    }
    address
}

/// Chinese puts no space around an address, so this adds the spaces that the link finder relies on.
fn space_out(prose: &str) -> String {
    #[derive(PartialEq)]
    enum Place {
        Prose,
        Host,
        Path,
    }
    let mut spaced = String::with_capacity(prose.len());
    let (mut place, mut previous, mut follows_han, mut slashes) = (Place::Prose, ' ', false, 0);
    for (index, letter) in prose.char_indices() {
        let letter = if is_wide_punctuation(letter) { ' ' } else { letter };
        if place == Place::Prose && ["http://", "https://"].iter().any(|scheme| prose[index..].starts_with(scheme)) {
            (place, follows_han, slashes) = (Place::Host, is_han(previous), 0);
            if previous.is_alphanumeric() {
                spaced.push(' ');
            }
        }
        // A path may hold Chinese, but a writer who runs prose into an address also runs on after it.
        let is_glued = previous.is_ascii_alphanumeric() && (place == Place::Host || follows_han);
        if letter.is_whitespace() {
            place = Place::Prose;
        } else if place != Place::Prose && is_han(letter) && (is_glued || ",;".contains(previous)) {
            place = Place::Prose;
            spaced.push(' ');
        } else if place == Place::Host && letter == '/' {
            slashes += 1;
            place = if slashes > 2 { Place::Path } else { Place::Host };
        }
        spaced.push(letter);
        previous = letter;
    }
    spaced
}

fn is_han(letter: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&letter)
}

fn is_wide_punctuation(letter: char) -> bool {
    matches!(letter, '\u{2014}'..='\u{2027}' | '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff65}')
        && !letter.is_alphanumeric()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn check(markdown: &str, expected: &[&str]) {
        let found: Vec<_> =
            cited_in(markdown).iter().map(|source| format!("{} {}", source.title, source.url)).collect();
        assert_eq!(found, expected, "{markdown}");
    }

    #[test]
    fn brackets_in_an_address_are_kept_and_those_around_it_are_not() {
        check("[Rust [lang]](https://a.example/Rust_(language)).", &["Rust [lang] https://a.example/Rust_(language)"]);
        check("(see https://a.example/Go_(game)).", &["a.example https://a.example/Go_(game)"]);
        check("https://a.example/?f[0]=x, then", &["a.example https://a.example/?f[0]=x"]);
        check("From https://a.example/x.[1][^2]", &["a.example https://a.example/x"]);
        check("[x](<https://a.example/a b>)", &["x https://a.example/a%20b"]);
    }

    #[test]
    fn chinese_prose_ends_an_address_and_a_chinese_path_does_not() {
        check(
            "见https://a.example/1，另见https://b.example/2。",
            &["a.example https://a.example/1", "b.example https://b.example/2"],
        );
        check("（来源：https://a.example/wiki/月之暗面）", &["a.example https://a.example/wiki/月之暗面"]);
        check("来源：https://a.example/item/Kimi助手；", &["a.example https://a.example/item/Kimi助手"]);
        check("访问https://a.example/x.html了解详情", &["a.example https://a.example/x.html"]);
        check("访问 https://a.example了解详情", &["a.example https://a.example"]);
        check(
            "“https://a.example/1”、《https://a.example/1》——https://a.example/1……",
            &["a.example https://a.example/1"],
        );
        check("据[新华网](https://a.example/1)报道。", &["新华网 https://a.example/1"]);
    }

    #[test]
    fn every_form_of_link_is_read_in_order() {
        check(
            "[**One** `1`][r], <https://b.example>, **https://c.example/__init__.py**[^1]\n\n\
             [r]: https://a.example/\n\n[^1]: https://d.example/\n\n|https://e.example/|x|",
            &[
                "One 1 https://a.example/",
                "b.example https://b.example",
                "c.example https://c.example/__init__.py",
                "d.example https://d.example/",
                "e.example https://e.example/",
            ],
        );
    }

    #[test]
    fn a_page_is_listed_once_under_its_first_real_title() {
        check(
            "[1](https://a.example) https://A.example/#top [Home](https://a.example/) [Two](https://a.example)",
            &["Home https://a.example"],
        );
        check(
            "[a](https://a.example/#/1) [b](https://a.example/#/2)",
            &["a https://a.example/#/1", "b https://a.example/#/2"],
        );
    }

    #[test]
    fn code_images_and_other_schemes_cite_nothing() {
        check(
            "`https://a.example` ![x](https://b.example/x.png) [y](javascript:y) [z](/z)\n```\nhttps://c.example\n```",
            &[],
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn any_text_gives_only_web_addresses(text in r"(https://a\.example/|[\[\]()<>!`*_ \n月。a#])*") {
            for source in cited_in(&text) {
                prop_assert!(source.url.starts_with("https://") && !source.url.contains(char::is_whitespace));
                prop_assert!(!source.title.is_empty());
            }
        }
    }
}
