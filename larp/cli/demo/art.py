"""The demo's pictures, drawn here: Roman landscapes in flat colour, like a travel poster."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from larp.foundation.pictures import encode

WIDTH, HEIGHT = 1600, 720
# Drawn larger and then reduced, since Pillow draws no smooth edges.
SCALE = 2


class Palette(NamedTuple):
    zenith: str
    sky: str
    horizon: str
    sun: str
    # From the farthest to the nearest.
    land: tuple[str, str, str, str]


DAWN = Palette("#4a1f3a", "#c4553f", "#f9c97c", "#fff0c9", ("#cf7a58", "#9c4642", "#5f2432", "#2b1220"))
NIGHT = Palette("#0c1430", "#27406f", "#8aa0bd", "#f4efd9", ("#566f98", "#354a74", "#1d2a4d", "#0b1126"))
SPRING = Palette("#5fa3b0", "#bfdcc8", "#fdf0cc", "#fffdf2", ("#b4cba4", "#7fa67f", "#47785c", "#1f4638"))
DUSK = Palette("#241a4a", "#7b4483", "#f2a679", "#ffe7b8", ("#a5628a", "#733f74", "#43265a", "#1c1230"))
NOON = Palette("#d9985b", "#f1c98b", "#fcecc8", "#fffaf0", ("#ddb07c", "#bd7e52", "#87492f", "#43231c"))


class Canvas:
    def __init__(self, image: Image.Image) -> None:
        self.image, self._pen = image, ImageDraw.Draw(image)

    def box(self, left: float, top: float, width: float, height: float, colour: str) -> None:
        self._pen.rectangle([SCALE * each for each in (left, top, left + width, top + height)], colour)

    def oval(self, x: float, y: float, across: float, down: float, colour: str) -> None:
        self._pen.ellipse([SCALE * each for each in (x - across, y - down, x + across, y + down)], colour)

    def shape(self, points: list[tuple[float, float]], colour: str) -> None:
        self._pen.polygon([(SCALE * x, SCALE * y) for x, y in points], colour)

    def as_upload(self) -> bytes:
        return encode(self.image.reduce(SCALE), "JPEG", quality=97, subsampling=0)


def landscape(palette: Palette, seed: int, *, stars: int = 0, flowers: int = 0) -> bytes:
    """Return a JPEG of hills with an aqueduct and a temple. An odd seed turns it round."""
    chance = random.Random(seed)
    shades = Image.linear_gradient("L").resize((1, SCALE * HEIGHT))
    sky = ImageOps.colorize(shades, palette.zenith, palette.horizon, palette.sky, midpoint=85, whitepoint=165)
    canvas = Canvas(sky.resize((SCALE * WIDTH, SCALE * HEIGHT), Image.Resampling.NEAREST))
    for _star in range(stars):
        size = chance.uniform(0.7, 1.9)
        canvas.oval(chance.uniform(0, WIDTH), chance.uniform(0, 300), size, size, palette.sun)
    sun = chance.uniform(85, 125)
    canvas.oval(chance.uniform(560, 1000), chance.uniform(250, 320), sun, sun, palette.sun)
    far, middle, near, nearest = palette.land
    _hills(canvas, far, _ridge(chance, 430, 26))
    for left in range(-20, 900, 58):
        _arch(canvas, left, 384, 58, 190, middle)
    _hills(canvas, middle, _ridge(chance, 520, 14))
    slope = _ridge(chance, 590, 10)

    def hill(x: float) -> float:
        return slope(x) - 170 * math.exp(-(((x - 1120) / 330) ** 4))

    _hills(canvas, near, hill)
    _temple(canvas, 1120, hill(1120) + 8, near)
    for x in (880, 912, 1325, 1362, 1392):
        _cypress(canvas, x, hill(x) + 10, chance.uniform(85, 140), near)
    ground = _ridge(chance, 665, 16)
    _hills(canvas, nearest, ground)
    _pine(canvas, chance, 250, ground(250) + 10, nearest)
    for x in (70, 1500, 1550):
        _cypress(canvas, x, ground(x) + 20, chance.uniform(230, 330), nearest)
    for _flower in range(flowers):
        x, size = chance.randrange(WIDTH), chance.uniform(1.5, 4.5)
        y = min(hill(x), ground(x)) + 14 + chance.uniform(0, 200)
        canvas.oval(x, y, size, size * 0.8, chance.choice(("#e8604c", "#f6c9c4", "#fbe9a8")))
    if seed % 2:
        canvas.image = ImageOps.mirror(canvas.image)
    return canvas.as_upload()


def wreath(colour: str) -> bytes:
    """Return a JPEG of a laurel wreath on this colour, for a logo."""
    canvas = Canvas(Image.new("RGB", (SCALE * 320, SCALE * 320), colour))
    for side in (-1, 1):
        for step in range(8):
            turn = 0.16 + step * 0.32
            x, y = 160 + side * 98 * math.sin(turn), 162 + 98 * math.cos(turn)
            for lean in (-0.75, 0.35):
                along, up = side * math.cos(turn + lean), -math.sin(turn + lean)
                edge = [(4.4 * t, way * 8 * math.sin(t * math.pi / 10)) for way in (1, -1) for t in range(11)[::way]]
                canvas.shape([(x + a * along - b * up, y + a * up + b * along) for a, b in edge], "#f0d9a4")
    return canvas.as_upload()


def _ridge(chance: random.Random, level: float, swell: float) -> Callable[[float], float]:
    first, second = chance.uniform(0, 6), chance.uniform(0, 6)
    return lambda x: level + swell * (math.sin(x / 210 + first) + 0.4 * math.sin(x / 83 + second))


def _hills(canvas: Canvas, colour: str, ridge: Callable[[float], float]) -> None:
    canvas.shape([(0, HEIGHT), *((x, ridge(x)) for x in range(0, WIDTH + 1, 8)), (WIDTH, HEIGHT)], colour)


def _arch(canvas: Canvas, left: float, top: float, width: float, height: float, colour: str) -> None:
    radius, right, foot = width * 0.35, left + width, top + height
    middle, spring = left + width / 2, top + 16 + radius
    turns = (step * math.pi / 12 for step in range(13))
    curve = [(middle + radius * math.cos(turn), spring - radius * math.sin(turn)) for turn in turns]
    outline = [(left, foot), (left, top), (right, top), (right, foot)]
    canvas.shape([*outline, (middle + radius, foot), *curve, (middle - radius, foot)], colour)


def _temple(canvas: Canvas, x: float, ground: float, colour: str) -> None:
    for step in range(3):
        canvas.box(x - 150 + 9 * step, ground - 9 * (step + 1), 300 - 18 * step, 40, colour)
    top = ground - 140
    for column in range(6):
        left = x - 117 + column * 44
        canvas.shape([(left - 1, ground), (left + 1, top), (left + 13, top), (left + 15, ground)], colour)
        canvas.box(left - 4, top, 22, 6, colour)
    canvas.box(x - 126, top - 17, 252, 17, colour)
    canvas.shape([(x - 140, top - 17), (x, top - 68), (x + 140, top - 17)], colour)


def _cypress(canvas: Canvas, x: float, ground: float, height: float, colour: str) -> None:
    edge = [(height * 0.095 * math.sin(math.pi * (0.2 + step / 20)) ** 0.8, step / 16) for step in range(16)]
    sides = [[(x + way * out, ground - height * up) for out, up in edge] for way in (-1, 1)]
    canvas.shape([*sides[0], (x, ground - height), *reversed(sides[1])], colour)


def _pine(canvas: Canvas, chance: random.Random, x: float, ground: float, colour: str) -> None:
    fork, crown = ground - 300, ground - 420
    canvas.shape([(x - 12, ground), (x + 12, fork), (x + 26, fork), (x + 12, ground)], colour)
    for reach in (-85, -20, 55, 115):
        canvas.shape([(x + 12, fork + 8), (x + reach, crown), (x + reach + 7, crown), (x + 25, fork + 14)], colour)
    for _tuft in range(70):
        out = chance.uniform(-1, 1)
        rise = chance.uniform(0, 58) * (1 - out * out)
        canvas.oval(x + 18 + 150 * out, crown - rise, chance.uniform(20, 36), chance.uniform(11, 18), colour)
