"""The offline app: a static site that runs this package in the browser. `docs/offline.md` describes it."""
