import re

import pytest
from driving import CLOSED, EXAMPLES, MARKUP, MILL
from playwright.sync_api import expect

from factcheck.options import MAX_FILE_BYTES

CLAIM = "Harlow Mill closed in 1950."


def test_each_example_gives_its_verdict(visit):
    user = visit("Verify")
    for example in EXAMPLES["verify"]:
        user.button(example["label"]).click()
        expect(user.find(".fc-claim")).to_have_text(example["claim"])
        expect(user.field("Claim")).to_have_value(example["claim"])
        user.expect_verdict(example["verdict"])


def test_the_verdict_comes_first_and_the_chart_shows_the_results_numbers(visit):
    user = visit("Verify")
    held = []
    user.page.route("**/page_stances", lambda route: held.append(route))
    user.verify(CLAIM, MILL)
    user.expect_verdict("refuted")
    chart = user.find(".fc-split .js-plotly-plot")
    assert chart.evaluate("chart => chart.data[3].x.every(share => share === 0)")

    held[0].continue_()
    user.settle()
    evidence = sorted(user.result()["evidence"], key=lambda row: row["start"])
    attention, retrieval, _, refuted, _ = chart.evaluate("chart => chart.data.map(trace => trace.x)")
    assert attention == [row["attention"] for row in evidence]
    assert retrieval == [row["retrieval"]["score"] for row in evidence]
    assert refuted == [row["stance"]["refuted"] for row in evidence]
    expect(user.find(".fc-sentence[data-number]")).to_have_text([row["text"] for row in evidence])
    expect(user.find(".fc-sentence[aria-current]")).to_have_text(CLOSED)


def test_a_bar_selects_its_sentence_and_a_sentence_its_bar(visit):
    user = visit("Verify")
    user.verify(CLAIM, MILL)
    user.expect_verdict("refuted")
    user.settle()
    user.click_point(user.find(".fc-split .subplot.x2y .point path").first)
    expect(user.find(".fc-sentence[aria-current]")).to_have_attribute("data-number", "1")

    user.find(".fc-sentence[data-number='2']").click()
    band = "chart => chart.layout.shapes[0].y0 < 1 && 1 < chart.layout.shapes[0].y1"
    user.page.wait_for_function(band, arg=user.find(".fc-split .js-plotly-plot").element_handle())


def test_switching_the_evidence_off_changes_the_verdict_and_can_be_undone(visit):
    user = visit("Verify")
    user.verify("The mill closed in 1974.", f"The mill stands by the river. {CLOSED}")
    user.expect_verdict("supported")
    user.button("Switch off").click()
    expect(user.find(".fc-change")).to_contain_text(re.compile("1 sentence switched off.*Supported.*→"))
    edited = user.result()
    assert edited["verdict"] != "supported"
    assert [(row["start"], row["attention"]) for row in edited["evidence"]] == [(0, pytest.approx(1))]
    expect(user.find(".fc-sentence[data-off]")).to_have_text(CLOSED)
    expect(user.find(".fc-split .fc-chart")).to_contain_text("→ off")

    user.button("Undo changes").click()
    user.expect_verdict("supported")


def test_a_long_source_opens_at_its_evidence_and_a_missed_sentence_can_be_added(visit):
    user = visit("Verify")
    filler = " ".join(f"Parcel 📦 number {n} was weighed on a Tuesday." for n in range(400))
    user.verify(CLAIM, f"{filler} Its looms went to Lisbon. {filler} {CLOSED}")
    user.expect_verdict("refuted")
    user.settle()
    user.find(".fc-text").scroll_into_view_if_needed()
    expect(user.find(".fc-sentence", CLOSED)).to_be_in_viewport()
    assert user.find(".fc-sentence").count() < 100

    user.field("Find in this source").fill("number 207 was")
    user.find(".fc-sentence[data-found]").last.click()
    user.button("Add to the sentences read").click()
    expect(user.find(".fc-change")).to_contain_text("1 sentence added")
    read = [row["text"] for row in user.result()["evidence"]]
    assert "Parcel 📦 number 207 was weighed on a Tuesday." in read


def test_two_methods_stand_side_by_side(visit):
    user = visit("Verify")
    user.tab.get_by_text("Method and context").click()
    user.choose("Sentences to read (k)", re.compile(r"\b3$"))
    user.verify(CLAIM, MILL)
    user.tab.get_by_text("Compare with another method").click()
    for number, value in enumerate(["levenshtein", "paper", "1"]):
        user.find(".fc-controls select").nth(number).select_option(value)
    user.button("Compare").click()
    first, second = (user.find(".fc-comparison > div").nth(n) for n in (0, 1))
    expect(second.locator("h4")).to_have_text(re.compile("Levenshtein.*Paper.*k: 1"))
    expect(first.locator("tbody tr")).to_have_count(3)
    expect(second.locator("tbody tr")).to_have_count(1)


def test_the_comparison_and_the_downloads_follow_the_users_changes(visit):
    user = visit("Verify")
    user.verify(CLAIM, f"The mill stands by the river. {CLOSED}")
    user.expect_verdict("refuted")
    user.tab.get_by_text("Compare with another method").click()
    user.button("Compare").click()
    columns = user.find(".fc-comparison > div")
    expect(columns).to_contain_text([CLOSED, CLOSED])

    user.button("Switch off").click()
    expect(user.find(".fc-split .fc-status")).to_contain_text(["The verdict is now"])
    expect(user.find(".fc-note", "Both methods follow your changes")).to_be_visible()
    expect(columns.locator("tbody q")).to_have_text(["The mill stands by the river."] * 2)
    assert columns.first.locator(".fc-verdict").text_content() == user.find(".fc-verdict").first.text_content()
    edited = user.result()
    assert edited["verdict"] != edited["changes"]["original"]["verdict"] == "refuted"
    assert [row["text"] for row in edited["changes"]["switched_off"]] == [CLOSED]
    assert re.search(f"switched off.*{CLOSED}", user.download("Download report"), re.DOTALL | re.IGNORECASE)

    user.button("Undo changes").click()
    expect(columns).to_contain_text([CLOSED, CLOSED])
    assert "changes" not in user.result()


def test_a_result_is_out_of_date_while_the_form_differs_from_it(visit):
    user = visit("Verify")
    user.button("Refuted").click()
    user.expect_verdict("refuted")
    outdated = user.find(".fc-outdated")
    expect(outdated).to_be_hidden()
    user.button("Add another text").click()
    for label, before in [("Claim", CLAIM), ("Source", MILL), ("Another source", ""), ("Link", "")]:
        user.field(label).fill("Something else.")
        expect(outdated).to_be_visible()
        user.field(label).fill(before)
        expect(outdated).to_be_hidden()

    user.field("Claim").fill("Harlow Mill closed in 1974.")
    user.button("Check again").click()
    user.expect_verdict("supported")
    expect(outdated).to_be_hidden()
    user.upload("Add files", notes_txt="The mill has a café.")
    expect(outdated).to_be_visible()


def test_a_results_wikipedia_button_checks_the_claim_that_is_in_the_box(visit):
    user = visit("Verify")
    user.verify("Zanzibar exports cloves.")
    user.button("Search Wikipedia").wait_for()
    user.field("Claim").fill(CLAIM)
    user.button("Search Wikipedia").click()
    user.expect_verdict("refuted")
    expect(user.find(".fc-claim")).to_have_text(CLAIM)
    expect(user.find(".fc-outdated")).to_be_hidden()


def test_a_link_is_never_judged_as_text(visit, wiki, server):
    user = visit("Verify")
    user.button("Add another text").click()
    user.field("Another source").fill(f" <{wiki.url}/Harlow_Mill>\n")
    user.verify(CLAIM)
    user.expect_verdict("refuted")
    assert [source["url"] for source in user.result()["sources"]] == [f"{wiki.url}/Harlow_Mill"]

    user.verify(CLAIM, f"{server.url.removeprefix('http://')}/report")
    expect(user.find(".fc-error")).to_contain_text("public")
    expect(user.find(".fc-verdict")).to_have_count(0)


def test_a_slow_link_shows_progress_beside_its_button_and_can_be_stopped(visit, wiki):
    user = visit("Verify")
    user.field("Link").fill(f"{wiki.url}/slow")
    user.button("Add link").click()
    assert 0 <= user.gap("Add link", ".fc-busy") < 40
    user.button("Stop").click()
    expect(user.find(".fc-picker")).to_contain_text("Stopped.")
    expect(user.field("Link")).to_have_value(f"{wiki.url}/slow")

    user.field("Link").fill("")
    user.verify(CLAIM, f"{wiki.url}/slow")
    assert 0 <= user.gap("Check the claim", ".fc-busy") < 40
    user.button("Stop").click()
    expect(user.find(".fc-place", "Stopped.")).to_be_visible()

    user.field("Claim").fill("Zanzibar exports cloves.")
    user.button("Find sources on Wikipedia").click()
    assert 0 <= user.gap("Find sources on Wikipedia", ".fc-error") < 40


def test_an_example_starts_from_a_clean_form(visit, wiki):
    user = visit("Verify")
    user.tab.get_by_text("Method and context").click()
    user.choose("Language", "Spanish")
    user.field("Link").fill(f"{wiki.url}/slow")
    user.button("Add link").click()
    user.button("Refuted").click()
    user.expect_verdict("refuted")
    assert (user.result()["language"], len(user.result()["sources"])) == ("en", 1)
    expect(user.field("Language")).to_have_value("Detect")
    expect(user.field("Link")).to_have_value("")
    expect(user.find(".fc-picker .fc-status")).to_be_empty()
    expect(user.find(".fc-outdated")).to_be_hidden()

    user.button("↩ Put back what I had").click()
    expect(user.field("Language")).to_have_value("Spanish")


def test_a_spanish_phone_gets_spanish_and_targets_for_a_finger(visit):
    user = visit(locale="es-MX", has_touch=True, viewport={"width": 390, "height": 844})
    user.button("Refutada").click()
    expect(user.find(".fc-verdict h2")).to_have_text("Refutada")
    expect(user.field("Afirmación")).to_have_value(CLAIM)
    expect(user.page.locator(".fc-header")).to_contain_text("Descubre")
    expect(user.find(".fc-worthiness")).to_contain_text("no es una media")
    user.tab.get_by_text("Método y contexto").click()
    expect(user.field("Idioma")).to_have_value("Detectar")
    targets = user.find("button, summary, input").or_(user.page.get_by_role("tab")).filter(visible=True)
    assert targets.evaluate_all("all => all.filter(one => one.offsetHeight < 43).map(one => one.outerHTML)") == []

    user.upload("Añadir archivos", nada_txt="", tampoco_txt="")
    expect(user.find(".fc-error")).to_have_text("nada.txt está vacío. tampoco.txt está vacío.")


def test_bad_input_says_what_to_do_and_nothing_typed_is_lost(visit):
    user = visit("Verify")
    for claim, message in [("", "Type the statement"), ("?!", "Type the statement"), ("word " * 500, "Use Scan")]:
        user.verify(claim, MILL)
        expect(user.find(".fc-error")).to_contain_text(message)
        expect(user.field("Claim")).to_have_value(claim)
        expect(user.field("Source")).to_have_value(MILL)

    user.verify("Taxes rose by 4 percent last year.")
    expect(user.find(".fc-result")).to_contain_text("No verdict without a source")
    expect(user.find(".fc-worthiness")).to_contain_text("TF-IDF")
    expect(user.find(".fc-verdict")).to_have_count(0)

    user.button("Supported").click()
    user.button("↩ Put back what I had").click()
    expect(user.field("Claim")).to_have_value("Taxes rose by 4 percent last year.")


def test_markup_stays_text_in_the_page_its_charts_and_the_report(visit):
    user = visit("Verify")
    claim, source = f"The mill <b>closed</b> {MARKUP}", f"<b>Mill</b> closed {MARKUP}."
    user.field("Add files").set_input_files({"name": "<i>a.txt", "mimeType": "", "buffer": source.encode()})
    user.verify(claim)
    expect(user.find(".fc-claim")).to_have_text(claim)
    expect(user.find(".fc-split .fc-chart")).to_contain_text("<b>Mill</b>")
    user.settle()
    user.find(".fc-split .point path").first.hover(force=True)
    expect(user.find(".hovertext")).to_contain_text("<img")
    assert user.find("img, a, i").count() == 0
    assert user.page.evaluate("window.ran") is None

    result, report = user.result(), user.download("Download report")
    user.page.set_content(report)
    assert user.page.locator("img, a, i, script, link").count() == 0
    shown = user.page.locator("body").text_content()
    top = result["evidence"][0]
    for expected in [claim, "<i>a.txt", top["text"], f"{top['attention']:.0%}", "Lexicon", *result["models"].values()]:
        assert expected in shown


def test_files_are_named_in_the_evidence_and_never_stored(visit, server):
    user = visit("Verify")
    captions = f"1\n00:01:05,000 --> 00:01:09,000\n{CLOSED}\n"
    user.upload("Add files", talk_srt=captions, photo_png=b"\x89PNG", notes_md="# Notes\n\nThe mill closed in 1950.")
    expect(user.find(".fc-error")).to_contain_text(re.compile("photo.png .* cannot be read"))
    user.verify("The mill closed in 1950.")
    user.expect_verdict("conflicting")
    expect(user.find("details", "talk.srt")).to_contain_text(re.compile("Refuted.*01:05", re.DOTALL))
    expect(user.find("details", "notes.md").locator("summary")).to_contain_text("Supported")
    assert not [path for path in server.disk.rglob("*") if path.is_file() and b"closed in" in path.read_bytes()]


def test_a_file_over_the_limit_is_refused_before_it_is_sent(visit, tmp_path):
    user = visit("Verify")
    (tmp_path / "big.txt").write_bytes(b"a" * (MAX_FILE_BYTES + 1))
    user.field("Add files").set_input_files(tmp_path / "big.txt")
    expect(user.find(".fc-error")).to_contain_text("big.txt is over the limit of 25 MB")
    assert user.calls() == []


def test_a_link_to_a_private_address_is_refused_and_kept(visit, server):
    user = visit("Verify")
    user.field("Link").fill(server.url)
    user.verify(CLAIM, MILL)
    expect(user.find(".fc-picker .fc-error")).to_contain_text("public")
    expect(user.find(".fc-error", "Correct it or clear it")).to_be_visible()
    expect(user.field("Link")).to_have_value(server.url)


def test_a_link_is_read_from_its_field_or_from_the_source_box(visit, wiki):
    user = visit("Verify")
    user.field("Link").fill(f"{wiki.url}/Harlow_Mill")
    user.verify(CLAIM, f"{wiki.url}/Harlow_Mill")
    user.expect_verdict("refuted")
    assert [source["url"] for source in user.result()["sources"]] == [f"{wiki.url}/Harlow_Mill"] * 2
    expect(user.field("Link")).to_have_value("")


def test_wikipedia_is_asked_only_on_request_and_is_cited(visit, wiki):
    user = visit("Verify")
    wiki.asked.clear()
    user.verify(CLAIM)
    expect(user.find(".fc-result")).to_contain_text("No verdict without a source")
    assert wiki.asked == []

    user.button("Find sources on Wikipedia").click()
    user.expect_verdict("refuted")
    expect(user.find("summary a")).to_have_attribute("href", f"{wiki.url}/Harlow_Mill")

    user.field("Claim").fill("Zanzibar exports cloves.")
    user.button("Find sources on Wikipedia").click()
    expect(user.find(".fc-error")).to_contain_text("no article")


def test_every_tab_fits_a_phone_in_the_dark(visit):
    user = visit("Verify", viewport={"width": 390, "height": 844}, color_scheme="dark")
    user.button("Conflicting sources").click()
    expect(user.find(".fc-verdict")).to_be_in_viewport()
    user.button("Send to Annotate").click()
    for tab, button in [("Verify", None), ("Scan", "A debate, with a source"), ("Batch", None), ("Annotate", None)]:
        user.open(tab)
        if button:
            user.button(button).click()
            user.find(".fc-split .main-svg").first.wait_for()
        user.find(".fc-card").first.wait_for()
        assert user.page.evaluate("document.documentElement.scrollWidth") == 390
        assert user.find(".fc-card").evaluate_all("cards => cards.every(card => card.scrollWidth < 390)")
    assert user.page.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(236, 238, 242)"
