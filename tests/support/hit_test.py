"""What is seen is what is hit: no rank, foundation, control or message lies under another."""

WIDTHS = (320, 455, 660, 800, 1104, 1440)
HEIGHTS = (230, 375, 501, 650, 1024)
WINDOWS = [(width, height) for width in WIDTHS for height in HEIGHTS]

# The board fills the window and is laid out by container queries, so resizing its frame stands for
# resizing the window. That saves a round trip to the browser and a repaint for each size.
_FAULTS = """([windows, words]) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shown = (element) => element.checkVisibility({opacityProperty: true, visibilityProperty: true});
    const hits = (element, x, y) => element.contains(document.elementFromPoint(x, y));
    const name = (element) => (element.ariaLabel ?? element.textContent).trim().slice(0, 30);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const frame = document.querySelector("main");
    const ranks = all("[data-rank], .foundation > :last-child > b");
    // A rank's invisible line box stands out above its card, and would seem to cover the one beneath.
    for (const rank of ranks) rank.style.pointerEvents = "none";

    const faults = [];
    for (const [width, height] of windows) {
        Object.assign(frame.style, {width: `${width}px`, height: `${height}px`});
        const fault = (text) => faults.push(`${width}x${height}: ${text}`);
        const spots = all("#game :is(.pile, .foundation)");
        const controls = all("#game :is(a, button, input):not(.pile, .foundation)").filter(shown);
        const texts = all(".message, #connection, .facts, .counters").filter(shown);

        for (const rank of ranks) {
            const {x, y, width, height} = rank.getBoundingClientRect();
            if (!hits(rank.parentElement, x + width / 2, y + height / 2)) {
                fault(`${name(rank)} in ${name(rank.closest("button"))} is covered`);
            }
        }
        for (const target of [...spots, ...controls]) {
            const [{x, y, width, height}] = target.getClientRects();
            if (!hits(target, x + width / 2, y + height / 2)) fault(`${name(target)} is covered`);
        }
        // Words take no clicks, so a hit test alone would miss them.
        const parts = [...spots, ...controls, ...texts].map((each) => [each, each.getBoundingClientRect()]);
        const inner = (element, box) => {
            if (!element.matches(".message")) return box;
            const range = document.createRange();
            range.selectNodeContents(element);
            return element.querySelector(".button") ? box : range.getBoundingClientRect();
        };
        parts.forEach((part) => { part[1] = inner(...part); });
        for (const [index, [one, box]] of parts.entries()) {
            if (box.left < -1 || box.top < -1 || box.right > width + 1 || box.bottom > height + 1) {
                fault(`${name(one)} is off the screen`);
            }
            for (const [other, otherBox] of parts.slice(index + 1)) {
                const nested = one.contains(other) || other.contains(one);
                if (!nested && overlap(box, otherBox)) fault(`${name(other)} lies on ${name(one)}`);
            }
        }
        if (!parts.some(([each]) => each.innerText.includes(words))) fault(`"${words}" is not shown`);
    }
    frame.removeAttribute("style");
    return faults;
}"""


def covered(page, words="", windows=WINDOWS):
    """Every fault at every size of window. `words` must be on show in each."""
    page.set_viewport_size({"width": max(w for w, _ in windows), "height": max(h for _, h in windows)})
    return page.evaluate(_FAULTS, [windows, words])
