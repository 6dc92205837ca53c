"""`crescent verify FILE`"""

import argparse

from crescent_site.commands.options import add_record_argument, read_record


def configure(parser: argparse.ArgumentParser) -> None:
    add_record_argument(parser)


def run(args: argparse.Namespace) -> int:
    print(read_record(args.file).final_position())
    return 0
