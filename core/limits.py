"""The largest inputs the product accepts. docs/commands.md lists them for users."""

MAX_COUNT = 10_000_000  # of wins, of losses and of draws, each
MAX_GAMES_PER_RECORD = 100_000  # ordered games
MAX_TOTALS_PER_RECORD = 10_000  # rows of carried-over totals
MAX_RECORDS_PER_OWNER = 100
MAX_SERVER_RECORDS_PER_MEMBER = 10  # a manager may make any number, up to the server's limit
SERVER_RECORDS_KEPT_FOR_MANAGERS = 20
MAX_FILE_BYTES = 10 * 2**20
MAX_EXPANDED_BYTES = 100 * 2**20  # what a workbook or an archive may unpack to
MAX_TEXT_BYTES = 50 * 2**20  # in all the cells of an upload, however well it is compressed
MAX_TABLE_MEMORY = 230 * 2**20  # what those cells are reckoned to take in a worker
MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_KEPT_COLUMNS = 190  # in a record, so that its export fits in `MAX_COLUMNS`
MAX_SEASONS = 1_000  # started by hand, in a record
MAX_BUTTON_STATES = 500  # the latest of each user's
MAX_LIVE_GAMES = 1_000  # on one live card
MAX_RUN = 10_000  # a streak's length, and games ahead
MAX_NAME_LENGTH = 100  # the most that an autocomplete choice can hold
MAX_DETAIL_LENGTH = 200
MAX_TERMS_LENGTH = 500  # of `where` and `details`
MAX_NOTATION_LENGTH = 6_000  # the most that a slash command option can hold
PREVIEW_MINUTES = 60  # how long an import waits to be confirmed
SHARE_DAYS = 90  # how long a share lasts after its owner last used the bot in that server
GRACE_DAYS = 30  # how long a server's data is kept after the bot was removed from it
CARD_DAYS = 90  # how long a live card is kept after it was last scored, locked or posted
GAMES_AT_ONCE = 2_000  # in one step of a long job, which bounds its memory and its hold on the GIL
