"""Shades of a chosen colour that can be read on light pages and on dark ones."""

import colorsys
from collections.abc import Iterator

USUAL_ACCENT = "#7d1f2b"
# Against the darkest ground of a light page and the palest of a dark one. WCAG asks for 4.5, and a badge tints its own.
LEAST_CONTRAST = 5.0
_LIGHT_GROUND, _DARK_GROUND = "#efe8da", "#2f2922"


def on_light(colour: str) -> str:
    """Return the colour, darkened no more than it must be."""
    shades = _shades(colour, towards=0)
    return next(shade for shade in shades if contrast(shade, _LIGHT_GROUND) >= LEAST_CONTRAST)


def on_dark(colour: str) -> str:
    """Return the colour, made pale enough for a dark page."""
    # On a dark ground a full colour glares, and thin letters need more contrast than the ratio says.
    shades = _shades(colour, towards=1, most_saturation=0.4)
    return next(shade for shade in shades if contrast(shade, _DARK_GROUND) >= LEAST_CONTRAST + 1)


def contrast(one: str, other: str) -> float:
    """Return WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (value / 255 for value in bytes.fromhex(colour[1:]))
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _shades(colour: str, *, towards: float, most_saturation: float = 1) -> Iterator[str]:
    """The same hue, step by step to a lightness of 0 or 1."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(value / 255 for value in bytes.fromhex(colour[1:])))
    for step in range(101):
        shares = colorsys.hls_to_rgb(
            hue, lightness + (towards - lightness) * step / 100, min(saturation, most_saturation)
        )
        yield "#" + bytes(round(255 * share) for share in shares).hex()
