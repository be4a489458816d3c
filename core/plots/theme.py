"""The one look that every picture shares. Sizes are pixels, chosen to read at 300 px wide."""

WIDTH, HEIGHT = 960, 540
LEFT, RIGHT = 38, WIDTH - 38  # the margins
FLOOR = 88  # the height of the horizontal axis
HEADER_HEIGHT = 134
CEILING = HEIGHT - HEADER_HEIGHT  # the underside of the header
TOP = CEILING - 16  # of a vertical axis

BACKGROUND = "#232428"
GRID = "#3a3c42"
SHADE = "#314f61"
MUTED = "#a9abb3"
FAINT = "#5f6470"
TEXT = "#f4f5f7"
# Sky blue and orange from the Okabe–Ito palette, which colour-blind readers can tell apart.
ACCENT = "#56b4e9"
HIGHLIGHT = "#e69f00"
# The same two, thin enough to show through each other.
ACCENT_WASH = ACCENT + "48"
HIGHLIGHT_WASH = HIGHLIGHT + "40"

NUMBER_SIZE = 58
TITLE_SIZE = 38
LABEL_SIZE = 29
TO_BASELINE = 10  # from the middle of a label

BOLD_LINE = 5.5
THIN_LINE = 2.5
