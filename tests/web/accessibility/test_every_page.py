"""Each kind of page, in Chromium, against WCAG 2.2 AA. A new route is covered as soon as it exists."""

from playwright.sync_api import expect

from larp.accounts.models import HOST
from larp.casting import roles
from larp.registration.codes import printed_short
from tests.support import casting, make, own_game
from tests.support.camera import open_scanner
from tests.support.door import code_of, guest
from tests.support.live import DESKTOP, PHONE, ROOT
from tests.support.specimens import ON_PHONES

AXE = ROOT / "node_modules/axe-core/axe.min.js"
EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Only colours change in the dark.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
# A page without its stylesheet would pass the colour rules.
IS_STYLED = "getComputedStyle(document.body).getPropertyValue('--paper') !== ''"
DEVICES = dict.fromkeys(ON_PHONES, PHONE) | {"organiser": DESKTOP}


def tab_with_axe(tabs, address, device):
    assert AXE.exists(), "axe-core is missing. Run: npm ci"
    page = tabs.open(address, device=device, service_workers="block")
    page.add_init_script(path=AXE)
    return page


def faults_on(page, device):
    page.emulate_media(color_scheme="light")
    faults = page.evaluate(VIOLATIONS, EVERY_RULE)
    page.emulate_media(color_scheme="dark")
    faults += [f"in the dark, {fault}" for fault in page.evaluate(VIOLATIONS, COLOUR_RULES)]
    if (width := page.evaluate("document.documentElement.scrollWidth")) > device["viewport"]["width"]:
        faults.append(f"scrolls sideways: {width} px wide")
    return faults


def test_no_kind_of_page_breaks_wcag_aa_in_light_or_dark_or_scrolls_sideways(specimens, showcase, tabs):
    pages = {visitor: tab_with_axe(tabs, showcase.address, device) for visitor, device in DEVICES.items()}
    assert len(specimens) > 150
    faults = []
    for specimen in specimens:
        showcase.specimen, page = specimen, pages[specimen.visitor]
        page.goto(specimen.response.request.path)
        if not page.evaluate(IS_STYLED):
            faults.append(f"{specimen}: has no stylesheet")
        faults += [f"{specimen}: {fault}" for fault in faults_on(page, DEVICES[specimen.visitor])]
    assert not faults, "\n".join(faults)


def test_nor_do_the_scanners_answers_and_tabs(app, browse):
    event = make.event()
    ready, held = (printed_short(code_of(guest(event, signed=signed))) for signed in (True, False))
    page = browse(make.staff(event, "door"), device=PHONE)
    page.add_init_script(path=AXE)
    open_scanner(page, event.slug, with_camera=False)
    for code, answer in ((held, "Held"), ("nonsense", "Not our code"), (ready, "Admitted")):
        page.get_by_label("Short code").fill(code)
        page.keyboard.press("Enter")
        expect(page.locator("#answer")).to_contain_text(answer)
        assert faults_on(page, PHONE) == [], answer
    for tab in ("People", "On site", "Phone"):
        page.locator("#tabs").get_by_role("button", name=tab).click()
        assert faults_on(page, PHONE) == [], tab


def test_nor_do_the_pages_that_only_a_game_with_no_rules_has(app, browse):
    event = own_game.one_off()
    roles.add_roles(HOST, event, [roles.RoleDetails("", "", False, "")])
    own_game.add_factions(event, "Upstairs")
    player = casting.player(event)
    character = casting.publish(event)[player].character
    page = browse(make.staff(event, "organiser", person=player.account), device=PHONE)
    page.add_init_script(path=AXE)
    for path in (f"/events/{event.slug}/roles/groups", f"/events/{event.slug}/close", f"/characters/{character.id}"):
        assert page.goto(path).status == 200
        assert faults_on(page, PHONE) == [], path


def test_the_check_finds_a_missing_label_a_faint_text_in_the_dark_and_a_wide_page(tabs):
    page = tab_with_axe(tabs, None, PHONE)
    page.goto(
        """data:text/html,<html lang="en"><title>Faulty</title><meta name="viewport" content="width=device-width">
        <style>body { background: white } @media (prefers-color-scheme: dark) { p { color: silver } }</style>
        <input><p style="width: 400px">Hard to read</p>"""
    )
    unlabelled, faint, wide = faults_on(page, PHONE)
    assert unlabelled.startswith("label at input")
    assert faint.startswith("in the dark, color-contrast at p")
    assert wide.startswith("scrolls sideways")
