"""The baseline: a Flet page with one button, served as the app is. Takes a port."""

import sys

import flet as ft
import flet_web.fastapi
import uvicorn
from starlette.middleware.gzip import GZipMiddleware


def main(page):
    def count():
        button.data += 1
        button.content = f"Tapped {button.data}"

    page.add(button := ft.Button("Tapped 0", data=0, on_click=count))


if __name__ == "__main__":
    app = GZipMiddleware(flet_web.fastapi.app(main, no_cdn=True), compresslevel=5)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="error")
