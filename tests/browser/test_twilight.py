from tests.browser.twilight_play import explore, resume


def test_probe_land_raze_undo_and_resume_after_a_restart(phone, server):
    explore(phone)
    phone.page.goto("about:blank")
    server.kill()
    resume(phone.open(server.start().url))
