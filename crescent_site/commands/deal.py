"""`crescent deal N`"""

import argparse

from games.rules import RuleSet, deal, parse_deal_number, parse_rule_set


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "number",
        metavar="N",
        help="the deal number, 1 to 999,999,999, or a gentle deal's, from 1,000,000,001",
    )
    parser.add_argument("--rules", default=RuleSet.STANDARD, help="standard (the default) or classic")


def run(args: argparse.Namespace) -> int:
    print(deal(parse_deal_number(args.number), parse_rule_set(args.rules)))
    return 0
