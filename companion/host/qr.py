"""An address as a QR code on a screen."""


def png(address: str) -> str:
    """In base 64."""
    import segno

    return segno.make(address, error="m").png_data_uri(scale=8, border=3).partition(",")[2]
