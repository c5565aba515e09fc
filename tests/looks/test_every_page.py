"""Opens pages in Chromium, which must find no breach of WCAG 2.1 AA, no sideways scrolling and no error.

`make looks` gives every page all four looks. To keep CI short, it otherwise gives one each to the most varied pages.
"""

import os
import re
from itertools import cycle

from axe_playwright_python.base import AXE_SCRIPT

from tests.access import table
from tests.looks.pages import addresses_of

LOOKS = [("light", 1280), ("dark", 390), ("dark", 1280), ("light", 390)]
EVERY_LOOK = bool(os.environ.get("EVERY_LOOK"))
PAGES_IN_CI = 30
PAGES = table.ENTRANCE | table.PAGES | table.ADMIN_SITE | {"api:reference": table.API["api:reference"]}

SETTLED = "() => !document.querySelector('.htmx-request, #reference:not(:has(.opblock-tag))')"
# Without transitions, or a colour would be read on its way from one theme to the other.
PREPARATION = f"""window.prepare = () => {{
  const still = new CSSStyleSheet();
  still.replaceSync("* {{ transition: none !important; }}");
  document.adoptedStyleSheets = [still];
  {AXE_SCRIPT}
}}"""
FAULTS = """async () => {
  const { violations } = await axe.run({
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], resultTypes: ["violations"], preload: false,
  });
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.any[0]?.message ?? ""}`));
  const beyond = document.documentElement.scrollWidth - innerWidth;
  return beyond > 0 ? [...faults, `scrolls ${beyond} px sideways`] : faults;
}"""


def pages_for(client, addresses):
    """The CSS classes of each page, by path and session. No redirect is followed, as it may lead to another site."""
    session = client.cookies["sessionid"].value if "sessionid" in client.cookies else ""
    found = {}
    for _, path in addresses:
        response = client.get(path)
        if response.status_code == 200 and not response.streaming and b"<html" in response.content[:200]:
            found[path, session] = set(" ".join(re.findall(r'class="([^"]*)"', response.text)).split())
    return found


def most_varied(pages):
    """Each next one is the page with the most classes that none before it had."""
    unseen = dict(pages)
    for _ in range(PAGES_IN_CI):
        chosen = max(unseen, key=lambda page: len(unseen[page]))
        shown = unseen.pop(chosen)
        unseen = {page: classes - shown for page, classes in unseen.items()}
        yield chosen


def faults_in(browser, site, visits):
    faults = []
    # Not the `page` fixture, whose watch on requests turns the cache off. The CSP reports an outside request here.
    page = browser.new_page(reduced_motion="reduce")
    page.set_default_timeout(120_000)
    page.add_init_script(PREPARATION)
    page.on("pageerror", lambda error: faults.append(f"{page.url} {error}"))
    page.on("console", lambda said: said.type == "error" and faults.append(f"{page.url} {said.text}"))
    for (path, session), looks in visits:
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page.goto(site + path)
        page.wait_for_function(SETTLED)
        page.evaluate("prepare()")
        for theme, width in looks:
            page.emulate_media(color_scheme=theme)
            page.set_viewport_size({"width": width, "height": 800})
            faults += [f"{path} ({theme}, {width}) {fault}" for fault in page.evaluate(FAULTS)]
    return faults


def test_pages_are_accessible_and_fit_in_both_themes_and_widths(live_server, tenant, owner, client, browser):
    pages = pages_for(owner, addresses_of(tenant, PAGES)) | pages_for(client, addresses_of(tenant, table.ENTRANCE))
    assert len(pages) > 100
    if EVERY_LOOK:
        visits = [(page, LOOKS) for page in pages]
    else:
        visits = [(page, [look]) for page, look in zip(most_varied(pages), cycle(LOOKS))]
    faults = faults_in(browser, live_server.url, visits)
    assert not faults, "\n".join(faults)
