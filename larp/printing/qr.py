"""QR codes, for paper and for pages."""

import itertools

import qrcode


def svg(text: str) -> str:
    """A QR code with its white margin, as an ``<svg>`` that fills whatever holds it. The text is in no attribute."""
    # Trying all eight masks costs eight times as much, and random tokens read as well with any.
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_M, mask_pattern=0)
    code.add_data(text, optimize=0)
    rows = code.get_matrix()
    bars = []
    for y, row in enumerate(rows):
        x = 0
        for dark, modules in itertools.groupby(row):
            width = len(list(modules))
            if dark:
                bars.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    side = len(rows)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges">'
        f'<path fill="#fff" d="M0 0h{side}v{side}H0z"/><path d="{"".join(bars)}"/></svg>'
    )
