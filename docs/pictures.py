"""Take the manual's pictures again, from a new demo: python docs/pictures.py. It needs Chromium."""

import contextlib
import io
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, expect, sync_playwright

IMAGES = Path(__file__).parent / "images"
LARP = [sys.executable, "-m", "larp"]
EVENT = "/events/ides-of-march"
DESKTOP = {"viewport": {"width": 1400, "height": 760}}
PHONE = {"viewport": {"width": 375, "height": 620}, "device_scale_factor": 1.5, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update"]
EDGE = "#b9b0a4"


def save(picture: Image.Image, name: str) -> None:
    framed = ImageOps.expand(picture.convert("RGB"), 1, EDGE)
    framed.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def shoot(page: Page, name: str, start_at: str | None = None) -> None:
    if start_at:
        page.locator(start_at).first.evaluate("part => scrollBy(0, part.getBoundingClientRect().top - 12)")
    save(Image.open(io.BytesIO(page.screenshot(animations="disabled"))), name)


@contextlib.contextmanager
def serving_the_demo() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen([*LARP, "demo", "--port", str(port)], stdout=subprocess.PIPE, text=True)
    try:
        next(line for line in server.stdout if line.startswith("Dramatis is at"))
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def signed_in(browser: Browser, address: str, who: str, device: dict[str, object]) -> Page:
    email = f"{who}@example.org"
    logins = json.loads(Path(os.environ["LARP_DATA_DIR"], "demo-logins.json").read_text())
    page = browser.new_context(base_url=address, **device).new_page()
    page.set_default_timeout(120_000)
    page.goto("/account/sign-in")
    page.get_by_label("Mail address").fill(email)
    page.get_by_label("Password").fill(logins[email])
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("/")
    return page


def visitor(browser: Browser, address: str) -> None:
    """An event's public page, on a wide screen and beside it on a phone."""
    height, gap, shots = 860, 24, []
    for width, scheme in ((1200, "light"), (390, "dark")):
        page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
        page.goto(f"{address}/events/saturnalia", wait_until="networkidle")
        shots.append(ImageOps.expand(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), 1, EDGE))
    wide, phone = shots
    both = Image.new("RGB", (wide.width + gap + phone.width, wide.height), "white")
    both.paste(wide)
    both.paste(phone, (wide.width + gap, 0))
    # The cover's sky would show bands in a palette.
    both.save(IMAGES / "event.jpg", quality=65, optimize=True, progressive=True)


def organiser(page: Page) -> None:
    page.goto(f"{EVENT}/dashboard")
    shoot(page, "dashboard")


def caster(page: Page) -> None:
    page.set_viewport_size({"width": 1400, "height": 1000})
    page.goto(f"{EVENT}/casting")
    page.goto(page.locator("main a[href*='/drafts/']").first.get_attribute("href"))
    shoot(page, "casting")


def player(page: Page) -> str:
    """Gives the ticket's short code."""
    page.goto(f"{EVENT}/me/limits")
    shoot(page, "limits", ".topic")
    page.goto(f"{EVENT}/me")
    shoot(page, "ticket", "#ticket")
    code = page.locator(".short-code").inner_text()
    page.goto("/characters")
    page.goto(page.locator("main a[href^='/characters/']").first.get_attribute("href") + "/spend")
    for skill in ("Stunts", "Crime"):
        page.get_by_label("Search them all").fill(skill)
        page.get_by_role("button", name=f"Add {skill}").first.click()
        expect(page.locator("#verdict")).to_contain_text(skill)
    shoot(page, "spend", "#basket")
    return code


def door(page: Page, code: str) -> None:
    page.goto(f"{EVENT}/door/scan")
    expect(page.locator("#link")).to_have_text("Online")
    page.get_by_label("Short code").fill(code)
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("Admitted")
    shoot(page, "door-admitted")
    page.get_by_role("button", name="Skip the packet").click()
    page.get_by_role("button", name="People").click()
    page.locator("#matches li", has_text="Held").first.get_by_role("button").click()
    page.get_by_role("button", name="Check in").click()
    expect(page.locator("#answer")).to_contain_text("Held")
    shoot(page, "door-held")


def packet(folder: Path) -> None:
    file = folder / "packets.pdf"
    subprocess.run([*LARP, "packets", "--event", "ides-of-march", "--out", file], check=True)
    with pypdfium2.PdfDocument(file) as pdf:
        cover, sheet = (ImageOps.expand(pdf[n].render(scale=1).to_pil(), (0, 0, n == 0, 0), EDGE) for n in (0, 2))
    spread = Image.new("RGB", (cover.width + sheet.width, cover.height))
    spread.paste(cover)
    spread.paste(sheet, (cover.width, 0))
    save(spread, "packet")


def main() -> None:
    expect.set_options(timeout=120_000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name in [name for name in os.environ if name.startswith(("LARP_", "DATABASE_URL", "REDIS_URL"))]:
            del os.environ[name]
        os.environ["LARP_DATA_DIR"] = folder
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"), args=QUIET
        )
        with serving_the_demo() as address:
            # First, since the door asks for a packet only once it is printed.
            packet(Path(folder))
            visitor(browser, address)
            organiser(signed_in(browser, address, "organiser", DESKTOP))
            caster(signed_in(browser, address, "caster", DESKTOP))
            code = player(signed_in(browser, address, "player", PHONE))
            door(signed_in(browser, address, "door", PHONE), code)


if __name__ == "__main__":
    main()
