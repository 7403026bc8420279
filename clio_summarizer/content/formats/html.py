"""HTML as the text that a reader sees, under its title, with headings marked as in Markdown."""

from selectolax.lexbor import LexborHTMLParser

from clio_summarizer.content.formats import markdown
from clio_summarizer.content.formats.text import decoded
from clio_summarizer.content.outcome import Content, document
from clio_summarizer.content.source import Source

_UNSEEN = "script, style, template, noscript, svg, [hidden]"
_NAVIGATION = (
    "nav, [role=navigation], [role=search], [role=menu], [role=menubar], a.headerlink, a.anchor-link,"
    " a.skip-link, :is(div, ul, ol, table, header):is(.nav, .navbar, .navigation, .navheader, .navfooter,"
    " .breadcrumb, .breadcrumbs, #nav, #navbar, #navigation):not(:has(main, article, h1, p))"
)
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_BLOCKS = (
    f"{_HEADINGS}, p, div, li, dt, dd, tr, br, hr, pre, blockquote, section, article, aside, header, footer,"
    " main, figcaption, caption, option, summary, address"
)
_BREAK = "\u2029"
_LONGEST_HEADING = 300  # a longer one is a tag that was never closed


def read(source: Source) -> Content | None:
    if (markup := decoded(source)) is None:
        return None
    return document("HTML", visible(markup))


def visible(markup: str) -> str:
    page = LexborHTMLParser(markup)
    for selector in (_UNSEEN, _NAVIGATION):
        for unwanted in reversed(dict.fromkeys(page.css(selector))):
            unwanted.decompose()
    titles = [each.text() for each in page.css("title")]
    page.strip_tags(["title"])
    for block in page.css(_BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    for cell in page.css("td, th"):
        cell.insert_after(" ")
    for heading in reversed(page.css(_HEADINGS)):
        if len(words := " ".join(heading.text().split())) <= _LONGEST_HEADING:
            heading.replace_with(markdown.heading(words, int(str(heading.tag)[1])))
    blocks = (" ".join(block.split()) for block in (page.root.text() if page.root else "").split(_BREAK))
    return markdown.titled(titles[0] if titles else "", blocks)
