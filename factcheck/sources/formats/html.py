"""The text of HTML, with a blank line between blocks."""

import re
import warnings

from lxml import etree, html

from factcheck.errors import InputError
from factcheck.text.abbreviations import word_set
from factcheck.text.content import check_length

MAX_TAGS = 300_000

# HTML's names, and trafilatura's own.
_BLOCKS = word_set(
    "p div section article header h1 h2 h3 h4 h5 h6 ul ol li dt dd pre blockquote figcaption table caption tr br hr "
    "head list item quote row lb"
)
_ROWS = word_set("tr row")
_CELLS = word_set("td th cell")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # lxml cannot hold these
_FURNITURE = (
    "//nav | //footer[not(ancestor::blockquote)] | //body/header[not(.//h1)] | //aside[not(ancestor::article)]"
    " | //*[@role='navigation' or @role='contentinfo']"
    " | //ul[li[3]][not(.//text()[normalize-space()][not(ancestor::a)])]"  # a list of nothing but links
)
_FURNITURE_NAMES = re.compile(r"(?:^|\s)(?:site-)?(?:nav|navbar|menu|sidebar|footer|breadcrumbs?|cookies?)\b", re.I)
_SHORT_PAGE = 600  # characters. trafilatura needs more text than this to tell an article from the rest.
_LONGEST_ROW = 1_000  # characters. A longer row is a page's layout, not data.


def article_text(page: str, name: str) -> str:
    """A page's main text, without its navigation, comments and notices."""
    if page.count("<") > MAX_TAGS:
        raise InputError(f"{name} has more HTML tags than the limit of {MAX_TAGS:,}.")
    tree = parse(page)
    try:
        for element in tree.xpath(_FURNITURE):
            element.drop_tree()
        check_length(length := _length(tree), name)  # before the slow step
        return (length > _SHORT_PAGE and _extracted_text(tree)) or _whole_text(tree)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{name} is damaged: it holds control characters.") from error


def _extracted_text(tree: html.HtmlElement) -> str:
    warnings.filterwarnings("ignore", "SOCKS support")  # from trafilatura's downloader, which is not used
    import trafilatura  # slow to import, and Markdown does not need it

    # It would drop captions, and all but the first of a run of articles, such as a live blog's posts.
    for element in tree.xpath("//figure | //figcaption | //article[../article[2]]"):
        element.tag = "p" if element.tag == "figcaption" else "div"
    article = trafilatura.bare_extraction(tree, include_comments=False, favor_recall=True)
    return block_text(article.body) if article else ""  # type: ignore[union-attr]


def _whole_text(tree: html.HtmlElement) -> str:
    for element in tree.xpath("//body//*[@class or @id][not(.//main or .//article or .//h1)]"):
        if _FURNITURE_NAMES.search(f"{element.get('class')} {element.get('id')}"):
            element.drop_tree()
    text = "".join(map(block_text, tree.xpath("(//main)[1]") or tree.xpath("body")))
    return re.sub(r"(?<!\n)\n(?!\n)", " ", text)


def _length(element: etree._Element) -> int:
    return len(element.xpath("normalize-space()"))


def parse(page: str) -> html.HtmlElement:
    # As bytes, because lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    tree = html.document_fromstring(f"{_CONTROL.sub(' ', page)}<p></p>".encode(), parser)
    etree.strip_elements(tree, "script", "style", "template", with_tail=False)
    return tree


def block_text(root: etree._Element) -> str:
    blocks: list[list[str]] = [[]]
    row = None  # a table's row stays on one line, whatever its cells hold
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts = event == "start"
        if row is None and (element.tag in _BLOCKS or element.tag in _CELLS):
            blocks.append([])
            if starts and element.tag in _ROWS and len(element) > 1 and _length(element) <= _LONGEST_ROW:
                row = element
        elif element is row:
            blocks.append([])
            row = None
        elif element.tag in _BLOCKS or element.tag in _CELLS:
            blocks[-1].append(" | " if element.tag in _CELLS and starts else " ")
        text = (element.text if starts else element.tail) or ""
        blocks[-1].append(text if row is None else text.replace("\n", " "))
    lines = (re.sub(r"[^\S\n]+", " ", "".join(block)).strip(" \n|") for block in blocks)
    return "\n\n".join(re.sub(r" ?\n ?", "\n", line) for line in lines if line)
