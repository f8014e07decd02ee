"""Turns the drawings into the pictures that the app shows. Flutter has no SVG filters, and paints a bitmap sooner."""

import base64
from pathlib import Path

import flet_web
from playwright.sync_api import sync_playwright

from tests.browser.harness import ROOT, launch

DRAWINGS = Path(__file__).with_name("drawings.svg")
PICTURES = ROOT / "companion/host/web/art"
FONT = Path(flet_web.__file__).parent / "web/assets/fonts/roboto.woff2"

_EACH_AS_WEBP = """async (source) => {
    const sheet = new DOMParser().parseFromString(source, "image/svg+xml").documentElement, made = {};
    for (const drawing of sheet.querySelectorAll("svg")) {
        drawing.prepend(...[...sheet.querySelectorAll(":scope > style, :scope > defs")].map((n) => n.cloneNode(true)));
        const image = new Image(), text = new XMLSerializer().serializeToString(drawing);
        image.src = URL.createObjectURL(new Blob([text], {type: "image/svg+xml"}));
        await image.decode();
        const canvas = Object.assign(document.createElement("canvas"), {width: image.width, height: image.height});
        canvas.getContext("2d").drawImage(image, 0, 0);
        made[drawing.id] = canvas.toDataURL("image/webp", 0.66).split(",")[1];
    }
    return made;
}"""

if __name__ == "__main__":
    # An SVG that is drawn as an image can fetch nothing, so the app's font goes inside it.
    packed = base64.b64encode(FONT.read_bytes()).decode()
    font = f"@font-face {{ font-family: Roboto; src: url(data:;base64,{packed}) }}"
    source = DRAWINGS.read_text("utf-8").replace("<style>", f"<style>{font}")
    with sync_playwright() as playwright:
        pictures = launch(playwright).new_page().evaluate(_EACH_AS_WEBP, source)
    for name, content in pictures.items():
        (PICTURES / f"{name}.webp").write_bytes(base64.b64decode(content))
