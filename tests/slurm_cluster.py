"""A real SLURM of one node, on loopback, with a pretend GPU. It needs no root and no service."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket,cred_expire=5
JobRequeue=0
EnforcePartLimits=ALL
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=3600
KillWait=2
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=64000 Gres=gpu:1
PartitionName=usual Nodes=ALL Default=YES MaxTime=2
PartitionName=cards Nodes=ALL MaxTime=2
"""


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)
    return result


def ask(environment, *command):
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout


@contextmanager
def cluster():
    """Yields the environment in which SLURM's commands reach it."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    for program in ("munged", "slurmctld", "slurmd", "sbatch"):
        assert shutil.which(program, path=path), f"no {program}: apt install slurm-wlm munge"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        _configure(folder, path)
        environment = os.environ | {
            "SLURM_CONF": str(folder / "slurm.conf"),
            "PATH": os.pathsep.join([str(folder / "bin"), path]),
        }

        def start(*command):
            daemon = subprocess.Popen(command, env=environment)
            stack.callback(daemon.wait)
            stack.callback(daemon.terminate)

        files = (f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed", "log"))
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        wait_for((folder / "munge.socket").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D")
        wait_for(lambda: "idle" in ask(environment, "sinfo"))
        stack.callback(wait_for, lambda: not ask(environment, "squeue", "--noheader"))
        stack.callback(ask, environment, "scancel", "--me")
        yield environment


def _configure(folder, path):
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        ports = [server.getsockname()[1] for server in (one, two)]
    host, user = socket.gethostname().partition(".")[0], getpass.getuser()
    text = CONFIGURATION.format(host=host, ports=ports, user=user, folder=folder)
    (folder / "slurm.conf").write_text(text)
    (folder / "gres.conf").write_text("Name=gpu File=/dev/null\n")  # any device node will do
    (folder / "munge.key").write_bytes(os.urandom(128))
    (folder / "munge.key").chmod(0o600)
    for name in ("state", "spool", "bin"):
        (folder / name).mkdir()
    # Inside a job the executor would call srun without SLURM_CONF, and srun would then ask DNS.
    (folder / "bin/srun").write_text("#!/bin/sh\necho srun cannot find the controller; exit 1\n")
    (folder / "bin/srun").chmod(0o755)
