use bridge_core::proof::Label;
use bridge_core::{Output, Route};
use serde_json::json;

use crate::bench::{BROWSER_SECRET, Bench, MINUTE, TOKEN, code, extension_origin, page};

fn secret(bench: &mut Bench, purpose: &str) -> String {
    let control = bench.agent("control", "control", 0);
    bench.request(control, json!({ "kind": "pair", "purpose": purpose, "name": "third" }))["secret"]
        .as_str()
        .unwrap()
        .to_owned()
}

/// `welcome`, or the refusal's code.
fn enter(bench: &mut Bench, route: Route, origin: Option<String>, secret: &str) -> String {
    let id = bench.provider(route, origin, secret, json!({}));
    bench.read(id, "refusal").first().map_or("welcome", code).to_owned()
}

#[test]
fn a_code_is_traded_once_for_a_secret_that_never_travels() {
    let mut bench = Bench::new();
    let typed = secret(&mut bench, "code");
    let racers = [(); 2].map(|()| bench.greet(Route::Provider, extension_origin(), &typed));
    for (id, transcript) in &racers {
        let proof = transcript.as_ref().unwrap().sign(&typed, Label::Peer);
        bench.send(
            *id,
            json!({ "type": "authenticate", "proof": proof, "provider": { "instance": "a", "name": "Edge" } }),
        );
    }
    assert_eq!(bench.read(racers[0].0, "welcome")[0]["paired"], true);
    assert_eq!(code(&bench.read(racers[1].0, "refusal")[0]), "permission_denied");

    let lasting = racers[0].1.as_ref().unwrap().sign(&typed, Label::Pairing);
    assert!(
        matches!(bench.outputs.last(), Some(Output::SavePairings(saved)) if saved.iter().any(|pairing| pairing.secret == lasting))
    );
    assert_eq!(enter(&mut bench, Route::Provider, extension_origin(), &lasting), "welcome");
}

#[test]
fn each_secret_opens_only_its_own_door() {
    let mut bench = Bench::new();
    let (third, nonce) = (secret(&mut bench, "provider"), secret(&mut bench, "nonce"));
    for (route, origin, secret) in [
        (Route::Agent, None, third.as_str()),
        (Route::Provider, extension_origin(), &third),
        (Route::Provider, None, &nonce),
        (Route::Provider, None, BROWSER_SECRET),
        (Route::Agent, None, BROWSER_SECRET),
        (Route::Provider, extension_origin(), TOKEN),
    ] {
        assert_eq!(enter(&mut bench, route, origin, secret), "permission_denied", "{secret} on {route:?}");
    }
    assert_eq!(enter(&mut bench, Route::Provider, None, &third), "welcome");
    bench.pass(30_000);
    assert_eq!(enter(&mut bench, Route::Provider, extension_origin(), &nonce), "permission_denied");
}

#[test]
fn guessing_locks_out_codes_for_a_minute_but_no_pairing() {
    let mut bench = Bench::new();
    let typed = secret(&mut bench, "code");
    for guess in 0..10 {
        assert_eq!(enter(&mut bench, Route::Provider, extension_origin(), &guess.to_string()), "permission_denied");
    }
    assert_eq!(enter(&mut bench, Route::Provider, extension_origin(), &typed), "limit_exceeded");
    assert_eq!(enter(&mut bench, Route::Provider, extension_origin(), BROWSER_SECRET), "welcome");
    bench.pass(MINUTE);
    assert_eq!(enter(&mut bench, Route::Provider, extension_origin(), &typed), "welcome");
}

#[test]
fn nothing_on_the_wire_widens_a_pages_access() {
    let mut bench = Bench::new();
    let agent = bench.agent("a", "mcp", 1);
    bench.browser(json!({ "pages": [page("tab", "open"), page("other", "scratch")] }));
    bench.provider(Route::Page, Some("http://localhost:1".into()), "", json!({ "pages": [page("liar", "open")] }));
    let web_page = bench.provider(
        Route::Page,
        Some("http://localhost:5173".into()),
        "",
        json!({ "pages": [page("built", "open")] }),
    );
    assert_eq!(bench.read(web_page, "agents")[0]["agents"][0]["folder"], "shop");

    let pages = bench.request(agent, json!({ "kind": "listPages" }))["pages"].take();
    assert_eq!((pages.as_array().unwrap().len(), &pages[0]["title"]), (1, &json!("built")));
    assert_eq!(bench.touch("a", pages[0]["id"].as_str()), "permission_denied");
    assert_eq!(code(&bench.request(agent, json!({ "kind": "reserve", "page": pages[0]["id"] }))), "permission_denied");
}
