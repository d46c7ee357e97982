"""Put a notebook's pictures into a page itself, at a size that a class of pages can bear."""

import base64
import io
from contextlib import suppress

_LARGEST_FILE = 400_000
_LONGEST_SIDE = 2000


def address(kind: str, data: bytes) -> str:
    """Return a data address for a picture. One that is large, as a phone's are, is scaled down."""
    if len(data) > _LARGEST_FILE:
        from PIL import Image, ImageOps  # slow to import, and seldom needed

        with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            photo = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
            photo.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            paper, smaller = Image.new("RGB", photo.size, "white"), io.BytesIO()
            paper.paste(photo, mask=photo)
            paper.save(smaller, "JPEG", quality=80)
            if smaller.tell() < len(data):
                kind, data = "image/jpeg", smaller.getvalue()
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
