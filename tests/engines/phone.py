"""One browser window, driven as a person would: by taps on what is really on top."""

import time

from PIL import ImageGrab
from selenium.common.exceptions import JavascriptException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

PATIENCE = 90
_VISIBLE = """return [...document.querySelectorAll(arguments[0])]
  .filter((one) => one.getClientRects().length)"""
# The middle of the first match that nothing covers. Selectors are tried in order.
_TARGET = """for (const selector of arguments[0]) {
  for (const one of document.querySelectorAll(selector)) {
    if (arguments[1]) one.scrollIntoView({block: "center"});
    const box = one.getBoundingClientRect();
    const middle = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    if (box.width && one.contains(document.elementFromPoint(...middle))) return middle;
  }
}"""
_WATCH_FAULTS = """if (!window.faults) {
  window.faults = [];
  addEventListener("error", (fault) => faults.push(`${fault.message} in ${fault.filename}`));
  addEventListener("unhandledrejection", (fault) => faults.push(String(fault.reason)));
  addEventListener("securitypolicyviolation", (fault) => faults.push(fault.violatedDirective));
}
const state = document.documentElement.getAttribute("data-scripts");
return state && state !== "running" ? [state, ...faults] : faults;"""
_PLAY = ["[data-move=knock]", "[data-move]", "[data-action=next-deal]:not([aria-disabled])"]


class Phone:
    def __init__(self, driver, display=None):
        self.driver = driver
        self._display = display

    def open(self, url):
        self.driver.get(url)
        self.assert_no_fault()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def count(self, selector):
        return self.run(f"{_VISIBLE}.length", selector)

    def texts(self, selector):
        return self.run(f"{_VISIBLE}.map((one) => one.innerText)", selector)

    def wait_for(self, selector):
        self.until(lambda: self.count(selector), selector)

    def until(self, reached, what):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                self.assert_no_fault()
                if found := reached():
                    return found
            except JavascriptException as fault:
                if "unloaded" not in fault.msg:  # the page was being left
                    raise
            time.sleep(0.05)
        raise TimeoutError(f"Never saw {what} in:\n{self.texts('body')[0]}")

    def tap(self, selector):
        self._click(self.until(lambda: self.run(_TARGET, [selector], True), selector))

    def type(self, selector, text):
        self.wait_for(selector)
        field = self.driver.find_element(By.CSS_SELECTOR, selector)
        field.clear()
        field.send_keys(text)

    def screenshot(self, path):
        if not self._display:
            self.driver.save_screenshot(path)
            return
        # WebKitGTK's own screenshots can hang.
        window = self.driver.get_window_size()
        ImageGrab.grab((0, 0, window["width"], window["height"]), xdisplay=self._display).save(path)

    def assert_no_fault(self):
        faults = self.run(_WATCH_FAULTS)
        assert not faults, faults

    def _click(self, point):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*point).click()
        actions.perform()


def play_until(phones, selector):
    """Knocks and plays on all the phones, with no scrolling, until each shows `selector`."""
    deadline = time.monotonic() + 4 * PATIENCE
    waiting = list(phones)
    while waiting:
        assert time.monotonic() < deadline, [phone.texts("body") for phone in waiting]
        for phone in list(waiting):
            phone.assert_no_fault()
            target = phone.run(_TARGET, _PLAY, False)
            if phone.count(selector):
                waiting.remove(phone)
            elif target:
                phone._click(target)
        time.sleep(0.1)
