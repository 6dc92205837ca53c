"""A record packed into URL-safe text, so that its replay has an address although nothing is stored."""

import zlib

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from games.rules import MAX_RECORD_BYTES, NotationError, Record, format_moves, parse_record

MOST_LINKED_MOVES = 1_000
"""A longer record would outgrow the 2,000 characters that every proxy and chat program lets through."""


def pack(record: Record) -> str:
    start = record.deal or str(record.position).replace(" ", "_")
    text = f"{record.rules} {start} {format_moves(record.moves)}"
    return urlsafe_base64_encode(zlib.compress(text.encode(), level=9))


def unpack(packed: str) -> Record:
    """Whether the moves are legal is still for `Record.final_position` to say."""
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(urlsafe_base64_decode(packed), MAX_RECORD_BYTES).decode("ascii")
        rules, start, moves = text.split(" ", 2)
        whole = inflater.eof
    except (ValueError, zlib.error):
        whole = False
    if not whole:
        raise NotationError(
            _("This link is damaged or cut short. Ask for it again, or open the record itself.")
        )
    origin = f"Position: {start.replace('_', ' ')}" if "_" in start else f"Deal: {start}"
    return parse_record(f"Crescent 1\nRules: {rules}\n{origin}\nMoves: {moves}")


def unpacked_size(packed: str) -> int:
    """The bytes that `unpack` would have to read."""
    try:
        return len(zlib.decompressobj().decompress(urlsafe_base64_decode(packed), MAX_RECORD_BYTES))
    except (ValueError, zlib.error):
        return 0
