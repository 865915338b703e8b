"""The two ways of hosting, each carried out on a ``Machine`` from the files in deploy/ and the manual."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import yaml

from tests.deploy.machine import SYSTEM_PATH
from tests.support.live import ROOT
from tests.support.manual import blocks_of, page_named

# Caddy signs this name's certificate itself.
DOMAIN = "localhost"
DEPLOY = ROOT / "deploy"
ANSWERS = f"curl --silent --fail --insecure https://{DOMAIN}/healthz"


def check_out(machine, revision):
    """Put a release, or with None the working tree, in /checkout."""
    shutil.rmtree(checkout := machine.path("/checkout"), ignore_errors=True)
    checkout.mkdir()
    files = f"git archive {revision}" if revision else "git ls-files -co --exclude-standard | tar -cT-"
    subprocess.run(f"{files} | tar -xC {checkout}", shell=True, check=True, cwd=ROOT)


def settings_in(text):
    return dict(word.split("=", 1) for word in shlex.split(text, comments=True))


class Compose:
    """Does what the Dockerfile and compose.yaml say, with Debian's programs in place of the images."""

    data, certificates = "/data", "/certificates/caddy"

    def __init__(self, machine):
        self.machine, self.image = machine, {"variables": {"PATH": SYSTEM_PATH}}
        typed = settings_in((DEPLOY / "env.example").read_text()) | {"DOMAIN": DOMAIN, "POSTGRES_PASSWORD": "a1b2c3"}
        text = (DEPLOY / "compose.yaml").read_text()
        text = re.sub(r"\$\{(\w+):([-?])(.*?)\}", lambda m: typed[m[1]] if m[2] == "?" else typed.get(m[1], m[3]), text)
        self.services = yaml.safe_load(text)["services"]
        for service in self.services.values():
            given = service.get("environment", {})
            service["environment"] = {name: str(value or "") for name, value in given.items()}

    def install(self):
        self.machine.run(
            f"echo 127.0.0.1 {' '.join(self.services)} >> /etc/hosts; ln -sf /usr/bin/python3 /usr/local/bin/python"
        )
        self._build("build", "app")
        self._up_postgres()
        self.machine.run("install -d -o redis /var/lib/redis-data")
        self._up("redis", user="redis", folder="/var/lib/redis-data")
        self.start()
        self.machine.run("install -d -o dramatis /certificates")
        caddy = f"caddy run --adapter caddyfile --config {self._copy_in(DEPLOY / 'Caddyfile')}"
        own = self.services["proxy"]["environment"] | {"XDG_DATA_HOME": "/certificates", "HOME": "/certificates"}
        self.machine.start("proxy", f"exec {caddy}", user=self.image["user"], variables=own, may_bind_ports=True)
        self.machine.wait_until("proxy", ANSWERS)

    def start(self):
        for name in ("web", "worker"):
            self._up(name, **self._as_service(name))

    def stop(self):
        assert [self.machine.stop(name) for name in ("worker", "web")] == [0, 0]

    def upgrade(self):
        self.stop()
        self._build("build")
        self.start()

    def empty(self):
        self.stop()
        self.machine.run("find /data -mindepth 1 -delete")
        self.machine.run("psql -h /tmp -U dramatis -c 'DROP SCHEMA public CASCADE; CREATE SCHEMA public'")
        self.start()

    def larp(self, arguments):
        return self.machine.run(f"larp {arguments}", **self._as_service("web"))

    def path(self, name):
        """Where a command puts a file of this name."""
        return self.machine.path(f"{self.image['folder']}/{name}")

    def _build(self, *stages):
        self.machine.run("rm -rf /source /opt/dramatis; mkdir /source")
        stage = None
        for line in (DEPLOY / "Dockerfile").read_text().replace("\\\n", "").splitlines():
            step, _, rest = line.partition(" ")
            if step == "FROM":
                stage = rest.split()[-1]
            elif stage in stages:
                self._step(step, rest)

    def _step(self, step, rest):
        if step == "RUN":
            self.machine.run(rest, online=True)
        elif (step, rest) == ("COPY", ". /source"):
            sent = re.findall(r"^!(.+)", (DEPLOY / "Dockerfile.dockerignore").read_text(), re.MULTILINE)
            self.machine.run(f"cp -r --parents {' '.join(sent)} /source", folder="/checkout")
        elif step == "ENV":
            self.image["variables"] |= settings_in(rest.replace("$PATH", SYSTEM_PATH))
        elif step in ("USER", "WORKDIR"):
            self.image[{"USER": "user", "WORKDIR": "folder"}[step]] = rest.partition(":")[0]
        elif step == "CMD":
            self.services["web"].setdefault("command", yaml.safe_load(rest))
        else:
            assert step in ("", "#", "EXPOSE") or rest.startswith("--from=build"), f"Teach the test {step} {rest}"

    def _as_service(self, name):
        return self.image | {"variables": self.image["variables"] | self.services[name]["environment"]}

    def _up(self, name, *more, **how):
        service = self.services[name]
        self.machine.start(name, f"exec {shlex.join([*service['command'], *more])}", **how)
        kind, *check = service["healthcheck"]["test"]
        self.machine.wait_until(name, shlex.join(check) if kind == "CMD" else check[0], **how)

    def _up_postgres(self):
        given = self.services["postgres"]["environment"]
        user, programs = given["POSTGRES_USER"], max(Path("/usr/lib/postgresql").glob("*/bin"))
        how = {
            "user": "postgres",
            "variables": {"PATH": f"{programs}:{SYSTEM_PATH}", "PGDATA": "/var/lib/postgresql/data"},
        }
        self.machine.run(f"echo {given['POSTGRES_PASSWORD']} > /tmp/password", **how)
        self.machine.run(f"initdb -U {user} -E UTF8 --pwfile /tmp/password --auth-host scram-sha-256 --no-sync", **how)
        self._up("postgres", "-k", "/tmp", **how)
        self.machine.run(f"createdb -h /tmp -U {user} {user}", **how)

    def _copy_in(self, file):
        shutil.copyfile(file, self.machine.path(f"/etc/caddy/{file.name}"))
        return f"/etc/caddy/{file.name}"


class PlainServer:
    """Types the manual's commands. In systemd's place, it starts the unit's command as the unit says."""

    data, certificates = "/var/lib/dramatis", "/var/lib/caddy/.local/share/caddy"

    def __init__(self, machine):
        self.machine = machine

    def install(self):
        # Today's deploy files, whichever release the code is.
        shutil.copytree(DEPLOY, self.machine.path("/checkout/deploy"), dirs_exist_ok=True)
        [block] = (each.text for each in blocks_of(page_named("hosting.md")) if "systemctl enable" in each.text)
        for line in filter(None, block.replace("larp.example.org", DOMAIN).splitlines()):
            if line.startswith("nano /etc/dramatis.env"):
                self.machine.run(f"sed -i s/larp.example.org/{DOMAIN}/ /etc/dramatis.env")
            elif line == "systemctl enable --now dramatis@serve":
                self.machine.run("systemd-analyze verify --man=no dramatis@serve.service")
                self.start()
            elif line == "systemctl reload caddy":
                how = {"user": "caddy", "variables": {"HOME": "/var/lib/caddy"}, "may_bind_ports": True}
                self.machine.start("proxy", "exec caddy run --config /etc/caddy/Caddyfile", **how)
            elif not line.startswith("journalctl"):
                self.machine.run(line, online=True, folder="/checkout")
        self.machine.wait_until("proxy", ANSWERS)

    def start(self):
        unit = dict(
            re.findall(
                r"^(\w+)=(.*)", self.machine.path("/etc/systemd/system/dramatis@.service").read_text(), re.MULTILINE
            )
        )
        state, user = f"/var/lib/{unit['StateDirectory']}", unit["User"]
        self.machine.run(f"install -d -o {user} -g {user} -m {unit['StateDirectoryMode']} {state}")
        assert (unit["ProtectSystem"], unit["PrivateTmp"]) == ("strict", "yes")
        protect = f"mount --bind {state} {state}; mount -t tmpfs tmpfs /tmp; mount -o remount,bind,ro /"
        self.machine.start(
            "web",
            f"umask {unit['UMask']}; exec {unit['ExecStart'].replace('%i', 'serve')}",
            user=user,
            variables=settings_in(self.machine.path(unit["EnvironmentFile"]).read_text()),
            cage=["unshare", "--mount", "sh", "-ec", f'{protect}; exec "$@"', "sh"],
        )
        self.machine.wait_until("web", "curl --silent --fail http://127.0.0.1:8000/healthz")

    def upgrade(self):
        assert self.machine.stop("web") == 0
        self.machine.run("/opt/dramatis/bin/pip install .", online=True, folder="/checkout")
        self.start()

    def empty(self):
        assert self.machine.stop("web") == 0
        self.machine.run("rm -r /var/lib/dramatis")
        self.start()

    def larp(self, arguments):
        return self.machine.run(f"larp {arguments}")

    def path(self, name):
        return self.machine.path(f"/var/lib/dramatis/{name}")
