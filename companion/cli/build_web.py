"""`companion build-web`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import Json


def build_web(
    out: Annotated[Path, typer.Option(metavar="DIR", help="An empty folder, or an earlier build.")] = Path("build/web"),
    base_url: Annotated[
        str | None, typer.Option(metavar="/PATH/", help="Where the site will be served. Default: it works anywhere.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write the offline app: a static site that a phone can install."""
    from companion.host.offline.site import build

    site = build(out, base_url)
    size = sum(map(len, site.files.values()))
    if as_json:
        facts = {"out": str(out), "version": site.version, "files": len(site.files), "bytes": size}
        print(json.dumps({**facts, "fallback_fonts": sorted(set(site.fallback.values()))}))
        return
    print(f"Wrote build {site.version} to {out}: {len(site.files)} files, {size / 1e6:.0f} MB.")
    if not {"notocoloremoji", "notosanssc"} <= set(site.fallback):
        print("Emoji or Chinese, Japanese and Korean names will show as boxes: no free font for them is installed.")
    print("Put the folder on any https host, open its address on a phone and add it to the home screen.")
