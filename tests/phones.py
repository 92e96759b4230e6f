import http.client
import json
import os
import queue
import shutil
import threading
from concurrent.futures import Future
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rig import WITH_PHONES, running

QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
]
expect.set_options(timeout=30_000)


class Table:
    """A kiosk whose loop runs on a thread, so that a test can wait on its web server."""

    def __init__(self, data):
        self._jobs, self._stop = queue.SimpleQueue(), False
        self._thread = threading.Thread(target=self._run, args=(data,))
        self._thread.start()

    def _run(self, data):
        with running(data, deck="AH 2H 9C 4D CJ", settings=WITH_PHONES, real_time=True) as rig:
            rig.until(lambda: rig.app.links.guest_link)
            while not self._stop:
                rig.step()
                if not self._jobs.empty():
                    job, future = self._jobs.get()
                    try:
                        future.set_result(job(rig))
                    except Exception as error:
                        future.set_exception(error)

    def do(self, job):
        self._jobs.put((job, future := Future()))
        return future.result(60)

    @property
    def links(self):
        return self.do(lambda rig: (rig.app.links.guest_link, rig.app.links.host_link))

    def close(self):
        self._stop = True
        self._thread.join()


@pytest.fixture
def table(data):
    table = Table(data)
    yield table
    table.close()


class Phone:
    def __init__(self, link, name):
        self.url, self.cookie = urlsplit(link), {"Cookie": f"phone={name}"}

    def open(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.url.netloc, timeout=30)
        headers = {**self.cookie, "Content-Type": "application/json", **headers}
        connection.request(method, path if path[:1] == "/" else self.url.path + path, body, headers)
        return connection.getresponse()

    def post(self, path, **body):
        with self.open("POST", path, json.dumps(body)) as reply:
            return reply.status, json.loads(reply.read())

    def view(self, folder=""):
        with self.open("GET", f"{folder}events") as stream:
            return json.loads(stream.readline().removeprefix(b"data: "))


@pytest.fixture
def phone():
    return Phone


@pytest.fixture
def open_page():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program and not os.environ.get("CI"):
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        errors = []

        def open_page(link, *, agrees=True, locale="fr-FR"):
            """In a language that the table lacks, a page follows the table's."""
            page = browser.new_context(
                viewport={"width": 360, "height": 740},
                is_mobile=True,
                has_touch=True,
                locale=locale,
            ).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("dialog", lambda asked: asked.accept("새 이름") if agrees else asked.dismiss())
            page.goto(link)
            return page

        yield open_page
        assert errors == []
