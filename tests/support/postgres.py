"""A PostgreSQL server of the tests' own, which they can stop and start."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

from servers import free_port, program, running


class Postgres:
    def __init__(self, folder):
        self._folder = folder
        self._port = free_port()
        self._control = Path(program("pg_ctl")).resolve()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-o", "--username=intone --auth=trust --encoding=UTF8 --no-locale --no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -c fsync=off"
        self._run("start", "--log", f"{self._folder}/log", "-o", options)

    def stop(self):
        self._run("stop", "--mode", "immediate")

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        server = f"postgresql://intone@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    @contextmanager
    def pooled(self, url):
        """Gives the same database through a PgBouncer that lends its one session for a transaction at a time."""
        port = free_port()
        settings = Path(self._folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._port} user=intone\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
        )
        with running([program("pgbouncer"), "--quiet", settings], port, user=self._user):
            yield url.replace(f":{self._port}/", f":{port}/")

    def _run(self, *words):
        command = [self._control, "--pgdata", f"{self._folder}/data", "--silent", *words]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True)


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
