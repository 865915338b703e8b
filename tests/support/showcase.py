"""Showing Chromium a page that a test has already been given."""

import threading

import pytest
from werkzeug.serving import make_server
from werkzeug.wrappers import Response


class Showcase:
    """Serves one specimen at its own address. Whatever else the page asks for, the app answers."""

    def __init__(self, walker):
        self.walker, self.specimen = walker, None

    def __call__(self, environ, start_response):
        environ["HTTP_COOKIE"] = self.walker.credentials[self.specimen.visitor].get("Cookie", "")
        response = self.specimen.response
        if environ["PATH_INFO"] == response.request.path and "HTTP_HX_REQUEST" not in environ:
            return Response(response.data, headers=response.headers)(environ, start_response)
        return self.walker.app(environ, start_response)


@pytest.fixture
def showcase(walker):
    shown = Showcase(walker)
    server = make_server("127.0.0.1", 0, shown, threaded=True)
    threading.Thread(target=server.serve_forever).start()
    shown.address = f"http://127.0.0.1:{server.port}"
    yield shown
    server.shutdown()
