"""Colours as the browser works them out."""

# The contrast of pairs of CSS colours, as WCAG works it out.
CONTRASTS = """(pairs) => {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.forcedColorAdjust = "none";
    const luminance = (colour) => {
        probe.style.color = colour;
        const [red, green, blue] = getComputedStyle(probe).color.match(/[\\d.]+/g).map((part) => part / 255)
            .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    return pairs.map((pair) => pair.map(luminance)).map(([a, b]) => Math.max(a / b, b / a));
}"""


def too_faint(page, colours, grounds, least):
    pairs = [(colour, ground) for colour in colours for ground in grounds]
    ratios = page.evaluate(CONTRASTS, pairs)
    return {pair: ratio for pair, ratio in zip(pairs, ratios, strict=True) if ratio < least}


def variables(names):
    return [f"var(--{name})" for name in names.split()]


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)
