"""What is seen is what is hit: no rank, foundation, control or message lies under another, or is cut."""

from pathlib import Path

WIDTHS = (320, 455, 660, 800, 1104, 1440)
HEIGHTS = (230, 375, 501, 650, 1024)
WINDOWS = [(width, height) for width in WIDTHS for height in HEIGHTS]
DEVICES = [(390, 664), (667, 375), (1280, 720)]

_SCRIPT = Path(__file__).with_suffix(".js").read_text()


def covered(page, words="", windows=WINDOWS, showing="#game"):
    """Every fault of the board at every size of window. `words`, and `showing`, must be on show in each.

    A window is a width and a height, and then "rows" for two rows laid out for the left hand.
    """
    page.set_viewport_size({"width": max(w[0] for w in windows), "height": max(w[1] for w in windows)})
    return page.evaluate(
        f"(given) => {{ {_SCRIPT}; return boardFaults(...given); }}", [windows, words, showing]
    )


def cut(page, selector, windows):
    """Every fault within a dialog, a menu or a header. These are sized by the real window."""
    faults = []
    for width, height in windows:
        page.set_viewport_size({"width": width, "height": height})
        found = page.evaluate(f"(given) => {{ {_SCRIPT}; return panelFaults(given); }}", selector)
        faults += [f"{width}x{height}: {fault}" for fault in found]
    return faults
