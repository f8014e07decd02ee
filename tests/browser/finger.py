"""A phone that is really touched.

A click on the accessibility tree goes straight to its button, so it would miss a layer that lies in a finger's way.
"""

from tests.browser.harness import Phone


class Finger(Phone):
    def wake(self):
        self.page.add_style_tag(content="flt-semantics-host * { pointer-events: none !important; }")
        return super().wake()

    def _centre(self, locator):
        """Once it has stopped moving."""
        last = None
        while (box := locator.bounding_box()) != last or box is None:
            last = box
            self.page.wait_for_timeout(100)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, locator):
        self.page.touchscreen.tap(*self._centre(locator))
        self.taps += 1

    def tap(self, *names):
        for name in names:
            self.touch(self.button(name))

    def type(self, label, words):
        self.touch(self.page.get_by_role("textbox", name=label))
        self.page.wait_for_timeout(700)
        self.page.keyboard.type(words, delay=30)

    def drag(self, start, right=0, down=0):
        """From a button's centre, resting at the end so that nothing flies on."""
        x, y = self._centre(self.button(start))
        screen = self.context.new_cdp_session(self.page)
        for step in range(9):
            point = {"x": x + right * step / 8, "y": y + down * step / 8}
            screen.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
            )
        self.page.wait_for_timeout(300)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
