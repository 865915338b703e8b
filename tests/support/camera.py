"""A phone whose camera sees what the test holds up: Chromium takes a video file in place of the device.

phone = camera.tabs.open(address, email, device=PHONE)
camera.show(cover_of(pdf_bytes))
open_scanner(phone, event.slug)
expect(phone.locator("#answer")).to_contain_text("Admitted")
"""

import pypdfium2
import pytest
from PIL import Image, ImageFilter, ImageOps

from tests.support.live import Tabs

WIDTH, HEIGHT = 1280, 720
TABLE = 110


def cover_of(pdf, page=0):
    """One page of a PDF, given as bytes or a path."""
    return pypdfium2.PdfDocument(pdf)[page].render(scale=1.5, grayscale=True).to_pil()


class Camera:
    def __init__(self, path):
        self.path, self.tabs = path, None
        path.touch()
        self.show(None)

    def show(self, picture):
        """Hold a picture up, a little crooked and out of focus, or with None take it away. It changes as it films."""
        frame = Image.new("L", (WIDTH, HEIGHT), TABLE)
        if picture:
            held = picture.convert("L").rotate(4, Image.Resampling.BICUBIC, expand=True, fillcolor=TABLE)
            frame = ImageOps.pad(held, frame.size, color=TABLE).filter(ImageFilter.GaussianBlur(0.4))
        header = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F5:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
        # In place, because Chromium keeps the file open and reads it again for each frame.
        with self.path.open("r+b") as video:
            video.write(header + frame.tobytes() + b"\x80" * (WIDTH * HEIGHT // 2))


@pytest.fixture
def camera(launch_chromium, tmp_path):
    """Every page opened by ``camera.tabs`` has this camera, and leave to use it."""
    made = Camera(tmp_path / "camera.y4m")
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    made.tabs = Tabs(launch_chromium(*fake, f"--use-file-for-fake-video-capture={made.path}"))
    yield made
    made.tabs.browser.close()
    assert made.tabs.faults == []


def open_scanner(page, slug, *, with_camera=True):
    """Open the door's page, and wait until it has its list and would survive a reload with no network."""
    page.goto(f"/events/{slug}/door/scan")
    page.locator("body.ready #readiness:not(:empty)").wait_for(state="attached")
    if with_camera:
        page.get_by_role("button", name="Start the camera").click()
    return page
