"""What the evidence view draws of a result."""

from driving import CLOSED, MILL
from playwright.sync_api import expect

ANNUAL = """# Harlow Mill Trust: annual report

Published 4 March 2024

## Visitors

Visitors by season

| Season | 2022 | 2023 |
| --- | --- | --- |
| Spring | 8,200 | 9,100 |
| Summer 🌞 | 14,000 | 21,000 |
| Autumn | | 6,500 |

The café reopened.
"""


def test_a_source_keeps_its_headings_date_and_table_and_a_row_can_be_switched_off(visit):
    user = visit("Verify")
    user.verify("The mill had 9,100 visitors in spring 2023.", ANNUAL)
    expect(user.find(".fc-grid th")).to_have_text(["Season", "2022", "2023"])
    expect(user.find(".fc-grid tbody tr").last.locator("td")).to_have_text(["Autumn", "", "6,500"])
    expect(user.find("[data-kind=title]")).to_have_text("Harlow Mill Trust: annual report")
    expect(user.find("summary time")).to_have_text("Mar 4, 2024")
    assert not set("#|") & set(user.find(".fc-text").text_content())

    spring = user.find("tr[data-number]", "Spring")
    spring.click()
    user.button("Switch off").click()
    expect(spring).to_have_attribute("data-off", "true")


def test_the_deciding_source_is_named_and_comes_first_and_the_rest_share_a_line(visit):
    user = visit("Verify")
    others = {f"pets{n}_txt": f"Cats sleep for {n} hours a day. Dogs like long walks." for n in range(30)}
    user.upload("Add files", **others, talk_srt=f"1\n00:01:05,000 --> 00:01:09,000\n{CLOSED}\n")
    user.verify("The mill closed in 1950.")
    user.expect_verdict("refuted")
    expect(user.find(".fc-evidence summary").first).to_contain_text("talk.srt")
    expect(user.find(".fc-unread > summary")).to_contain_text("Nothing on this claim in 30 sources")
    expect(user.find(".fc-evidence summary", "pets29.txt")).to_be_hidden()
    user.button("talk.srt, 00:01:05").click()
    expect(user.find(".fc-sentence", CLOSED)).to_be_focused()

    user.find(".fc-unread > summary").click()
    user.find(".fc-unread .fc-fold > summary", "pets7.txt").click()
    user.find(".fc-sentence", "Cats sleep").click()
    user.button("Add to the sentences read").click()
    expect(user.find(".fc-unread > summary")).to_contain_text("29 sources")
    expect(user.find(".fc-sentence[data-number]", "Cats sleep")).to_be_visible()


def test_a_claim_backed_in_part_says_so_and_marks_the_rest(visit):
    user = visit("Verify")
    claim = "Harlow Mill 🏭 was built in 1841, and it was designed by a Scottish architect."
    user.verify(claim, MILL)
    expect(user.find(".fc-verdict h2")).to_have_text("Partly supported")
    expect(user.find(".fc-claim")).to_have_text(claim)
    expect(user.find(".fc-claim mark")).to_have_text([span["text"] for span in user.result()["spans"]])
    expect(user.find(".fc-claim mark", "Scottish")).to_have_css("text-decoration-style", "dotted")


def test_a_calculation_links_its_figures_to_their_cells(visit):
    user = visit("Verify")
    user.verify("Summer visitors rose by 80% between 2022 and 2023.", ANNUAL)
    expect(user.find(".fc-sum")).to_contain_text("= 50%")
    expect(user.find(".fc-claim mark", "80")).to_have_css("text-decoration-style", "wavy")
    expect(user.find(".fc-faults")).to_contain_text("The source has “50%”")
    user.button("14,000").click()
    expect(user.find("tr[aria-current] mark")).to_have_text("14,000")


def test_a_changed_quote_is_shown_word_by_word_with_its_speaker(visit):
    user = visit("Verify")
    debate = "HOST: And the library?\n\nOKAFOR: We will try to keep every branch open next year.\n\nHOST: Thank you."
    user.verify("Okafor said: “We will keep every library open next year.”", debate)
    expect(user.find(".fc-quotes del")).to_have_text(["library"])
    expect(user.find(".fc-quotes ins")).to_have_text(["try to", "branch"])
    expect(user.find(".fc-quotes")).to_contain_text("Said by OKAFOR")
    user.find(".fc-quotes button").click()
    expect(user.find(".fc-text mark")).to_contain_text("We will try to keep")


def test_a_near_tie_says_which_way_it_leans(visit):
    user = visit("Verify")
    tie = {"supported": 0.05, "refuted": 0.5, "not_enough_evidence": 0.45}
    finding = {"verdict": "not_enough_evidence", "leaning": "refuted", "probabilities": tie, "deciding": []}
    draw = """async finding =>
        (await import('/gradio_api/page/js/evidence/verdict.js')).verdictCard(finding).textContent"""
    assert "leans towards refuted" in user.page.evaluate(draw, finding)
