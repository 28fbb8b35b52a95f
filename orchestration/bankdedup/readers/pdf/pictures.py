"""Open a photo, or the pages of a TIFF. This runs in a child process, and needs the extra `ocr`."""

import io
from collections.abc import Iterator

from PIL import Image, ImageOps, ImageSequence

from bankdedup.readers.pdf.lines import Page

LONG_SIDE_PIXELS = 2300  # About 200 to the inch.


def blank_pages(content: bytes) -> Iterator[Page]:
    return (Page([], is_picture=True) for _ in _frames(content))


def grey_pages(content: bytes) -> Iterator[Image.Image]:
    return map(_as_page, _frames(content))


def _frames(content: bytes) -> Iterator[Image.Image]:
    image = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "TIFF", "WEBP"])
    return ImageSequence.Iterator(image) if image.format == "TIFF" else iter([image])


def _as_page(frame: Image.Image) -> Image.Image:
    across, down = frame.info.get("dpi", (1, 1))
    stretch = float(across / down) if down and 1 < across / down < 4 else 1  # A fax's dots are taller than wide.
    page = ImageOps.exif_transpose(frame)
    if page.mode.startswith("I"):  # Sixteen bits.
        page = page.convert("I").point(lambda level: level / 256)
    if page.has_transparency_data:
        page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
    scale = LONG_SIDE_PIXELS / max(page.width, page.height * stretch)
    size = max(round(page.width * scale), 1), max(round(page.height * scale * stretch), 1)
    return page.convert("L").resize(size, Image.Resampling.LANCZOS)
