"""A throwaway copy of this machine, with its own files, users, processes and network."""

import ctypes
import os
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.servers import eventually, program

SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
BOOT = """
mount -t tmpfs tmpfs "$0" && cd "$0" && mkdir upper work root
mount -t overlay overlay -o lowerdir=/,upperdir=upper,workdir=work root
mount --rbind /dev root/dev && mount -t tmpfs tmpfs root/dev/shm && mount -t proc proc root/proc
ip link set lo up && touch root/throwaway
exec chroot root sh -c 'echo up; while :; do sleep 1; done'
"""


class Machine:
    def __init__(self, folder):
        namespaces = [program("unshare", "util-linux"), "--mount", "--net", "--pid", "--fork", "--kill-child"]
        program("ip", "iproute2")
        self._logs = folder
        (disk := folder / "disk").mkdir()
        self._holder = subprocess.Popen([*namespaces, "sh", "-ec", BOOT, disk], stdout=subprocess.PIPE, text=True)
        if self._holder.stdout.readline() != "up\n":
            pytest.skip("It takes root, with namespaces and overlayfs.")
        self._init = Path(f"/proc/{self._holder.pid}/task/{self._holder.pid}/children").read_text().strip()
        self._started = {}
        # Before anything is installed or deleted.
        self.run("test -e /throwaway")

    def path(self, inside):
        return Path(f"/proc/{self._init}/root{inside}")

    def run(self, script, *, online=False, check=True, **how):
        """What a shell script prints. Only one that is ``online`` has a network, to install packages."""
        done = subprocess.run(**self._command(script, online, **how), capture_output=True, text=True)
        assert not check or done.returncode == 0, f"{script}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
        return done.stdout if check else done.returncode

    def start(self, name, script, **how):
        with (self._logs / name).open("a") as log:
            command = self._command(f"echo $$ > /dev/shm/{name}.pid; {script}", False, **how)
            self._started[name] = subprocess.Popen(**command, stdout=log, stderr=log)

    def stop(self, name):
        """Ask it to stop, as systemd and Docker do, and give its exit status."""
        self.run(f"kill -TERM $(cat /dev/shm/{name}.pid); rm /dev/shm/{name}.pid")
        return self._started.pop(name).wait(60)

    def log(self, name):
        return (self._logs / name).read_text()

    def wait_until(self, name, script, **how):
        eventually(lambda: self._started[name].poll() is not None or self.run(script, check=False, **how) == 0)
        assert self._started[name].poll() is None, self.log(name)

    def connect(self, address, timeout=None, source_address=None):
        """``socket.create_connection``, from inside."""

        def from_inside():
            with Path(f"/proc/{self._init}/ns/net").open() as network:
                assert ctypes.CDLL(None).setns(network.fileno(), 0) == 0
            return socket.create_connection(address, timeout)

        # The thread stays in that network, so it must be one that ends.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(from_inside).result()

    def switch_off(self):
        self._holder.kill()
        for process in [self._holder, *self._started.values()]:
            process.wait()

    def _command(self, script, online, *, user=None, variables=None, folder="/", may_bind_ports=False, cage=()):
        enter = [
            "nsenter",
            "--target",
            self._init,
            "--mount",
            "--pid",
            "--root",
            "--wd",
            *([] if online else ["--net"]),
        ]
        if user:
            kept = "-all,+net_bind_service" if may_bind_ports else "-all"
            cage = [*cage, "setpriv", "--reuid", user, "--regid", user, "--clear-groups", "--no-new-privs"]
            cage += ["--bounding-set", kept, "--inh-caps", kept, "--ambient-caps", kept]
        # Installing needs this machine's own way to its package registries.
        environment = {**os.environ, "PATH": f"{SYSTEM_PATH}:{os.environ['PATH']}"} if online else {"PATH": SYSTEM_PATH}
        environment.pop("PYTHONPATH", None)
        return {"args": [*enter, *cage, "sh", "-ec", f"cd {folder}; {script}"], "env": environment | (variables or {})}
