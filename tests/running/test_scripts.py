import os
import subprocess
import sys

from drivers.servers import ROOT


def test_a_python3_that_does_not_run_is_passed_over(tmp_path):
    programs = {"python3": "exit 49", "python": f'exec "{sys.executable}" "$@"', "uv": "echo uv 0.9.0"}
    for name, line in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / name).chmod(0o700)
    script = 'root=$1; . "$root/scripts/environment.sh"; echo "$python $uv"'
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.defpath}"}
    found = subprocess.check_output(["sh", "-euc", script, "sh", ROOT], env=environment, text=True)
    assert found == f"python {tmp_path / 'uv'}\n"
