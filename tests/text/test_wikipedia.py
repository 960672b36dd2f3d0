import json
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest

from factcheck import InputError, find_on_wikipedia
from factcheck.options import Language
from factcheck.sources.web import mediawiki as client
from factcheck.sources.web.terms import key_terms
from factcheck.sources.web.titles import Titles
from factcheck.text.document import read_document


@pytest.fixture
def mediawiki(monkeypatch):
    """A real MediaWiki with the articles in wiki/, which `.ci/run` starts."""
    port = os.environ.get("FACTCHECK_TEST_WIKI_PORT")
    if not port:
        pytest.skip("No MediaWiki: start one with `.ci/wiki FOLDER PORT`, and set FACTCHECK_TEST_WIKI_PORT.")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("FACTCHECK_CONTACT", "desk@example.com")  # for the higher limit
    monkeypatch.setenv("FACTCHECK_WIKI_API", f"http://127.0.0.1:{port}/{{language}}/api.php")


@pytest.fixture
def scripted(start_site, monkeypatch, request):
    """A server for the answers that a healthy wiki does not give. It repeats the last one."""
    site = start_site()
    path = f"/{request.node.originalname}"  # a wait that is asked for is remembered by endpoint
    monkeypatch.setenv("FACTCHECK_WIKI_API", site.url + path)

    def script(*answers):
        site.pages[path] = lambda _: answers[min(len(site.requests), len(answers)) - 1]
        return site

    return script


def answer(**fields):
    return 200, {}, json.dumps(fields).encode()


def test_a_false_claim_finds_the_article_that_refutes_it(mediawiki):
    article = find_on_wikipedia("Harlow Mill was demolished by Napoleon in 1950.")[0]
    assert article.name == "Harlow Mill"
    assert article.url.endswith("/en/index.php/Harlow_Mill")
    sentences = read_document(article).sentences
    assert (sentences[-1].location, sentences[-1].text) == ("§ Later use", "The building became a museum in 1988.")
    assert not any(around in article.text for around in ("1903", "[1]", "A history of the valley", "Other mills"))


@pytest.mark.parametrize(
    ("claim", "title"),
    [
        ("Harlow Mill closed in 1962.", "Harlow Mill"),
        ("Harlow Mill opened in 1871.", "Harlow Mill"),
        ("Harlow Mill in Ohio closed in 1903.", "Harlow Mill (Ohio)"),
        ("Harlow Mill railway station closed in 1959.", "Harlow Mill railway station"),
        ("The architect of Harlow Mill was Edith Crane.", "Harlow Mill"),  # in its infobox
        ("The Wend is 64 km long.", "River Wend"),  # by a redirect
    ],
)
def test_near_misses_do_not_make_a_true_claim_conflicting(mediawiki, checker, claim, title):
    articles = find_on_wikipedia(claim)
    assert [article.name for article in articles] == [title]
    assert checker.verify(claim, articles, reader="quick").verdict == "supported"


def test_an_article_keeps_its_tables(mediawiki):
    rows = [s.written for s in read_document(find_on_wikipedia("Harlow Mill")[0]).sentences if s.kind == "row"]
    assert any("1920" in row and "Looms" in row and "640" in row for row in rows)


@pytest.mark.parametrize(
    ("claim", "titled", "found", "chosen"),
    [
        ("US prices rose.", ["United States"], ["Economy of the United States", "United Kingdom"], [0, 1]),
        ("Titanic won 11 Oscars.", ["Titanic"], ["Titanic (1997 film)", "James Cameron"], [1, 2]),
        ("Obama signed a health care law.", ["Barack Obama"], ["Health care", "Affordable Care Act"], [1, 0, 2]),
        ("Harlow Mill closed.", ["Harlow Mill"], ["Harlow Mill (Ohio)", "Harlow Mill", "Harlow"], [0]),
    ],
)
def test_which_titles_are_read(claim, titled, found, chosen):
    votes = {title: 1 / rank for rank, title in enumerate(found, 1)}
    assert Titles(claim, Language.EN, titled).choose(votes) == [[*titled, *found][i] for i in chosen]


def test_each_article_is_read_whole(mediawiki):
    articles = {article.name: article.text for article in find_on_wikipedia("Harlow Mill dammed the River Wend.")}
    assert "museum" in articles["Harlow Mill"]
    assert "64 km" in articles["River Wend"]


def test_a_spanish_claim_searches_the_spanish_edition(mediawiki):
    [article] = find_on_wikipedia("El Molino de Valdeolmo fue derribado en 1950.")
    assert article.text.endswith("cerró en 1971.")


def test_a_claim_with_no_name_is_found_by_its_terms(mediawiki):
    assert find_on_wikipedia("Most lighthouses are run by hamsters.")[0].name == "Lighthouse"
    assert find_on_wikipedia("Zebras purr quietly.") == []


@pytest.mark.parametrize(
    ("claim", "names", "terms"),
    [
        ("The U.S. bought Alaska in March 1867.", ["US", "Alaska"], ["bought"]),
        ("Apollo 11 took the Statue of Liberty's torch.", ["Apollo 11", "Statue of Liberty"], ["torch", "took"]),
        ('it is insource:/mill/ -closed "1950"', [], ["insource", "closed", "mill"]),
    ],
)
def test_key_terms(claim, names, terms):
    assert key_terms(claim, Language.EN) == (names, terms)


def test_requests_name_the_tool_and_are_repeated_when_the_wiki_is_busy(scripted, monkeypatch):
    monkeypatch.setenv("FACTCHECK_CONTACT", "desk@example.com")
    site = scripted((429, {"Retry-After": "0"}, b""), answer(query={"search": []}))
    assert find_on_wikipedia("Harlow Mill closed in 1950.") == []
    first, second = site.requests[:2]
    assert first.path == second.path
    assert parse_qs(urlsplit(first.path).query)["srsearch"] == ["harlow mill closed"]
    assert first.headers["User-Agent"].startswith("factcheck/")
    assert "desk@example.com" in first.headers["User-Agent"]


def test_lookups_share_the_limit(start_site, monkeypatch):
    period, arrivals, refused = 1.0, [], []

    def limited(request):
        """Ten requests a period, for every edition together. A search finds five articles of its own."""
        arrivals.append(time.monotonic())
        if len(arrivals) > 10 and arrivals[-1] - arrivals[-11] < period:
            refused.append(request.path)
            return 429, {}, b""
        asked = parse_qs(urlsplit(request.path).query)
        if "page" in asked:
            return answer(parse={"text": f"<p>This is {asked['page'][0]}.</p>"})
        return answer(query={"search": [{"title": f"{asked['titles'][0]}x{n}"} for n in range(5)]})

    site = start_site()
    site.pages = {"/en": limited, "/es": limited}
    monkeypatch.setenv("FACTCHECK_WIKI_API", site.url + "/{language}")
    monkeypatch.delenv("FACTCHECK_CONTACT", raising=False)
    monkeypatch.setattr(client, "PERIOD_SECONDS", period)
    claims = [f"Town{n} flooded." for n in range(6)]
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(find_on_wikipedia, claims, ["en", "es"] * 3))
    assert [[article.text.splitlines()[-1] for article in articles] for articles in found] == [
        [f"This is Town{n}x{rank}." for rank in range(3)] for n in range(6)
    ]
    assert (len(arrivals), refused) == (4 * len(claims), [])
    assert find_on_wikipedia(claims[0], "en") == found[0]
    assert len(arrivals) == 4 * len(claims) + 1  # only the search is made again


def test_a_wait_is_said(scripted, caplog):
    scripted((429, {"Retry-After": "1"}, b""), answer(query={"search": []}))
    assert find_on_wikipedia("Harlow Mill closed.") == []
    assert "Wikipedia limits how often it is asked. Waiting 1 s." in caplog.text


def test_a_long_wait_is_reported_and_kept_to(scripted):
    site = scripted((429, {"Retry-After": "600"}, b""))
    for _ in range(2):
        with pytest.raises(InputError, match=r"Try again in \d+ seconds"):
            find_on_wikipedia("Harlow Mill closed.")
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (answer(error={"code": "readapidenied", "info": "You need read permission."}), "read permission"),
        ((200, {}, b"<html>Sign in</html>"), "did not answer as Wikipedia does"),
    ],
)
def test_errors_are_passed_on(scripted, page, reason):
    scripted(page)
    with pytest.raises(InputError, match=reason):
        find_on_wikipedia("Harlow Mill closed.")


def test_offline(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("FACTCHECK_WIKI_API", f"http://127.0.0.1:{closed.getsockname()[1]}/api.php")
        with pytest.raises(InputError, match="Could not reach Wikipedia"):
            find_on_wikipedia("Harlow Mill closed.")
