import pickle
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.options import Genre, Language
from factcheck.sources.source import Source
from factcheck.text.document import read_document


def read(text, **options):
    document = read_document(Source(text), **options)
    return document.genre, [(s.speaker, s.location, s.text) for s in document.sentences]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("form", "timed"),
    [
        ("{name}: {text}\n", False),
        ("**{name}:** {text}\n\n", False),
        ("{name} (moderator): {text}\n", False),
        ("{name}:\n{text}\n\n", False),
        ("{name}: ({time})\n{text}\n\n", True),
        ("{name} ({time}):\n{text}\n\n", True),
        ("{name}  {time}\n{text}\n\n", True),
        ("{time} {name}\n{text}\n\n", True),
        ("[{time}] {name}: {text}\n", True),
    ],
)
def test_the_forms_of_a_transcript(form, timed, line_end):
    turns = [
        ("Ana del Río", "01:20", "I cut taxes."),
        ("Speaker 2", "01:31", "You raised them."),
        ("Ana del Río", "02:05", "That is false."),
    ]
    text = "".join(form.format(name=name, time=time, text=said) for name, time, said in turns)
    expected = [(name, time if timed else None, said) for name, time, said in turns]
    assert read(text.replace("\n", line_end)) == ("debate", expected)
    assert read(text.replace("Ana del", "Ana\xa0del")) == ("debate", expected)


def test_a_turn_goes_on_over_paragraphs_and_around_asides():
    text = (
        "RUIZ: We built 400 homes. (APPLAUSE) We will build more.\n\nRemember: rents fell.\n\n(LAUGHTER)\n\n"
        "LEE: Not in NATO (OTAN) towns. [crosstalk 00:01:02]\n\nRUIZ: Yes."
    )
    assert [(speaker, said) for speaker, _, said in read(text)[1]] == [
        ("RUIZ", "We built 400 homes."),
        ("RUIZ", "We will build more."),
        ("RUIZ", "Remember: rents fell."),
        ("LEE", "Not in NATO (OTAN) towns."),
        ("RUIZ", "Yes."),
    ]


@pytest.mark.parametrize("form", ["0:0{}\n{}\n", "[0:0{}.000 --> 0:09.000]  {}\n"])
def test_timed_lines_keep_their_sentences_whole(form):
    text = "".join(map(form.format, "037", ["we built four hundred", "homes last year. Rents", "fell by a tenth."]))
    assert read(text) == (
        "debate",
        [(None, "0:00", "we built four hundred homes last year."), (None, "0:03", "Rents fell by a tenth.")],
    )


@pytest.mark.parametrize(
    "text",
    [
        "The mill closed.\n\nNote: prices rose.\n\nIt was sold.\n\nUpdate: it reopened.\n\nNote: so did we.",
        "Note: prices rose in May.",
        "BACKGROUND: We studied mills.\n\nMETHODS: We counted them.\n\nRESULTS: Most closed.\n\nCONCLUSIONS: Few last.",
        "France: 68 million\nSpain: 48 million\nItaly: 59 million",
        "France: The population is 68 million.\nSpain: The population is 48 million.",
        "August 1914: It formed.\nMay 1915: It sailed.\nAugust 1914: It trained.\nMay 1915: It landed.",
        "The mill closed in 1950.\n\nIt was sold.\n\nIt is now a museum. Follow @harlowmill for news.",
        "Ana Ruiz 2:14:05\nBen Lee 2:15:40\nCai Wu 2:19:02",
        "09:00 Opening Remarks\n10:30 Coffee Break\n11:00 Annual Report",
        "Name, text and date were lost.\nThe mill, a ruin, closed.",
    ],
)
def test_articles_and_lists_are_documents_and_lose_nothing(text):
    genre, sentences = read(text)
    assert genre == "document"
    assert " ".join(said for _, _, said in sentences).split() == text.split()


TWEETS = ["Rents rose 12%. Nobody acted! #housing", "@ana The mill closed in 1950. Look it up.", "Good morning. Again."]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n"])
def test_a_tweet_is_one_unit(gap):
    assert read(gap.join(TWEETS)) == ("tweets", [(None, None, tweet) for tweet in TWEETS])


def test_a_stray_blank_line_does_not_glue_tweets_together():
    text = "\n".join(TWEETS) + "\n\n" + "\n".join(TWEETS)
    assert [said for _, _, said in read(text)[1]] == TWEETS * 2


def test_a_tweet_between_blank_lines_may_have_several_lines():
    tweets = ["Two facts:\nrents rose 12%\nwages fell #housing", TWEETS[1]]
    assert [said for _, _, said in read("\n\n".join(tweets))[1]] == tweets


def test_tweets_copied_from_the_site():
    text = (
        "Ana Ruiz\n@anaruiz\n·\n2h\nRents rose 12%.\n\nNobody acted.\n12\n40\n1.2K\n\n"
        "Acme Inc.\n@acme\n·\nMar 3\nReplying to\n@anaruiz\nWe built 400 homes\nShow more\n"
        "Ben Lee @benlee · 5 mar. 2024\nThank you @acme\n\n"
        "Cai Wu\n@caiwu\nThe mill closed.\n10:15 AM · Mar 6, 2024\n·\n3,400\nViews\n"
    )
    assert read(text) == (
        "tweets",
        [
            ("@anaruiz", "2h", "Rents rose 12%.\n\nNobody acted."),
            ("@acme", "Mar 3", "We built 400 homes"),
            ("@benlee", "5 mar. 2024", "Thank you @acme"),
            ("@caiwu", "Mar 6, 2024", "The mill closed."),
        ],
    )


def test_a_pasted_export_of_tweets():
    text = 'id,username,text\n1,ana,"Rents rose, again. Why?"\n2,ben,The mill closed.\n'
    assert read(text) == ("tweets", [("ana", None, "Rents rose, again. Why?"), ("ben", None, "The mill closed.")])


SRT = """1
00:00:01,000 --> 00:00:03,000
Ana Ruiz: We built <i>400</i>

2
00:00:03,000 --> 00:00:05,000
homes last year. [Applause]

3
00:00:05,000 --> 00:00:06,000
LEE: The true number is
250
"""
VTT = """WEBVTT

NOTE made by hand

intro
00:01.000 --> 00:03.000 align:start
<v Ana Ruiz>rents<00:00:01.500><c> fell</c>

00:03.000 --> 00:03.010
<v Ana Ruiz>rents fell
\x20

00:03.010 --> 00:05.000
<v Ana Ruiz>rents fell
in parks &amp; ports

00:05.000 --> 00:06.000
<v Lee>Never.</v>
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            SRT,
            [("Ana Ruiz", "00:00:01", "We built 400 homes last year."), ("LEE", "00:00:05", "The true number is 250")],
        ),
        (VTT, [("Ana Ruiz", "00:01", "rents fell in parks & ports"), ("Lee", "00:05", "Never.")]),
    ],
)
def test_captions_read_the_same_pasted_or_from_a_file(text, expected):
    assert read(text) == read(text.replace("\n", "\r\n")) == ("debate", expected)
    source = Source.from_bytes(text.encode(), "talk.srt")
    sentences = read_document(source).sentences
    assert [(s.speaker, s.location, source.text[s.start : s.end]) for s in sentences] == expected


@pytest.mark.parametrize("sign", [">> ", "&gt;&gt; ", "- "])
def test_an_unnamed_new_voice_is_not_put_down_to_the_last_speaker(sign):
    text = f"00:01,000 --> 00:02,000\n{sign}RUIZ: Rents fell.\n{sign}They rose.\n"
    assert read(text)[1] == [("RUIZ", "00:01", "Rents fell."), (None, "00:01", "They rose.")]


def test_offsets_into_pasted_captions_run_from_the_first_word_to_the_last():
    first, second = read_document(Source(SRT)).sentences
    assert (first.start, first.end) == (SRT.index("We built"), SRT.index(" [Applause]"))
    assert SRT[second.start : second.end] == "The true number is\n250"


def test_a_given_genre_and_language_are_used():
    document = read_document(Source("Die Mühle wurde geschlossen. Leider."), language=Language.ES, genre=Genre.TWEETS)
    assert (document.language, document.genre, len(document.sentences)) == ("es", "tweets", 1)
    assert pickle.loads(pickle.dumps(document)) == document


def test_reading_can_stop_early():
    assert read("It opened. It closed. It burned.", most=2)[1] == [
        (None, None, "It opened."),
        (None, None, "It closed."),
    ]


LINES = [
    *("RUIZ: ", "Ana Ruiz: (01:20)", "00:01:30 Ben Lee", "0:03", "(APPLAUSE)", "Note: ", ">> ", "<v Lee>", "&amp;"),
    *("Ana", "@ana", "·", "2h", "12", "#tag", "id,text", '"', ",", "We won.", "rents fell", "00:01.000 --> 00:02.000"),
    *("\n", "\n", "\n", "\n\n", "\r\n", " "),
]
MESS = st.lists(st.sampled_from(LINES) | st.text(max_size=3), max_size=40).map("".join)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.sampled_from(["", "WEBVTT\n\n", "id,text\n", "Ana\n@ana\n"]), MESS, st.sampled_from([None, *Genre]))
def test_any_text_gives_ordered_units_at_true_offsets(opening, mess, genre):
    text = opening + mess
    sentences = read_document(Source(text), language=Language.EN, genre=genre).sentences
    assert all(0 <= s.start < s.end <= len(text) and s.text == s.text.strip() for s in sentences)
    assert all(a.end <= b.start for a, b in pairwise(sentences))
    if "-->" not in text and "0:03" not in text:
        assert all(s.text == text[s.start : s.end] for s in sentences)


SPEECH = st.lists(
    st.sampled_from(["We cut taxes by 3.5%.", "Why?", "Dr. Lee said so: it fell."]), min_size=1, max_size=3
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["RUIZ", "MR. LEE", "Ana del Río"]), SPEECH), min_size=1, max_size=8))
def test_every_sentence_of_a_debate_keeps_its_speaker(turns):
    text = "\n\n".join(f"{name}: {' (APPLAUSE) '.join(said)}" for name, said in turns)
    assert read(text, genre=Genre.DEBATE)[1] == [(name, None, one) for name, said in turns for one in said]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(TWEETS), min_size=1, max_size=8), st.sampled_from(["\n", "\n\n"]))
def test_every_copied_tweet_keeps_its_author(tweets, gap):
    text = gap.join(f"User {i}\n@user{i}\n·\n{i + 1}h\n{tweet}\n{i}" for i, tweet in enumerate(tweets))
    assert read(text) == ("tweets", [(f"@user{i}", f"{i + 1}h", tweet) for i, tweet in enumerate(tweets)])
