"""Where each of the launcher's children starts: the launcher's process id, and then what to run.

That is `web HOST PORT PROCESSES LOG`, or a `crescent` command.
"""

import sys

from crescent_site.launcher.supervisor import exit_after, wait_for_end


def main(launcher: str, name: str, *arguments: str) -> int:
    exit_after(lambda: wait_for_end(int(launcher)))
    if name == "web":
        from crescent_site.launcher.web import serve

        host, port, processes, log_requests = arguments
        serve(host, int(port), int(processes), log_requests=log_requests == "True")
        return 0

    from crescent_site import cli

    return cli.main([name, *arguments])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
