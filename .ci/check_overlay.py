"""Run by check-install: the installed `shoritsu serve` must have every file, and take a hotkey."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

SHORITSU = Path(sys.executable).with_name("shoritsu")


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.read()


with socket.create_server(("127.0.0.1", 0)) as free:
    os.environ["SHORITSU_WEB_PORT"] = port = str(free.getsockname()[1])
subprocess.check_output([SHORITSU, "live", "start", "--json"])
links = json.loads(subprocess.check_output([SHORITSU, "live", "overlay", "--json"]))

with subprocess.Popen([SHORITSU, "serve"], stdout=subprocess.PIPE) as server:
    try:
        server.stdout.readline()  # it speaks once it is listening
        pages = {"view.html": links["view"], "panel.html": links["panel"]}
        for source in Path(sys.argv[1]).iterdir():
            if source.name == "launcher.html":
                assert links["view"].encode() in fetch(f"{links['view']}/file")
            else:
                url = pages.get(source.name, f"http://127.0.0.1:{port}/static/{source.name}")
                assert fetch(url) == source.read_bytes(), source.name
        assert json.loads(fetch(links["win"]))["session"]["wins"] == 1
    finally:
        server.terminate()
print("The overlay is served whole.")
