"""What `flet build apk` and `flet build ipa` start. On a computer, use run.py."""

from companion.host.native import run

run()
