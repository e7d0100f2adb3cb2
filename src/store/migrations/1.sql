-- Only BIGINT and TEXT, which SQLite and PostgreSQL read alike.
-- Moments are milliseconds since the Unix epoch.

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    created_at BIGINT NOT NULL,
    recovery_hash TEXT UNIQUE,
    -- For the daily quota.
    publishing_day BIGINT NOT NULL DEFAULT 0,
    published_that_day BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE sessions (
    -- A hash of the cookie's value, so that a copy of the database lets nobody in.
    id TEXT PRIMARY KEY,
    player BIGINT NOT NULL,
    data TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);
CREATE INDEX sessions_by_player ON sessions (player);

CREATE TABLE attempts (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    -- The puzzle's code, with a suffix for a practice position.
    board TEXT NOT NULL,
    -- Raised by every write, for compare-and-swap.
    version BIGINT NOT NULL,
    state TEXT NOT NULL,
    -- What a list of games needs, so that it need not open each one.
    path TEXT NOT NULL,
    title TEXT NOT NULL,
    in_progress BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (player, game, board)
);

-- Attempts that could not be read, set aside before a new one took their place.
CREATE TABLE unreadable_attempts (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    version BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (player, game, board, version)
);

CREATE TABLE results (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    -- Size and grade.
    class TEXT NOT NULL,
    first_at BIGINT NOT NULL,
    first_ms BIGINT NOT NULL,
    first_moves BIGINT NOT NULL,
    -- 1 if the first solve sets no best.
    first_assisted BIGINT NOT NULL,
    -- The first solve without the solution shown.
    earned_at BIGINT,
    best_ms BIGINT,
    best_moves BIGINT,
    PRIMARY KEY (player, game, board)
);

CREATE TABLE dailies (
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    code TEXT NOT NULL,
    PRIMARY KEY (game, day)
);
CREATE INDEX dailies_by_code ON dailies (game, code);

-- A puzzle of a player's making: its draft and, once it is published, its place in the gallery.
CREATE TABLE works (
    id TEXT PRIMARY KEY,
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    -- Raised by every change of the draft, for compare-and-swap.
    version BIGINT NOT NULL,
    draft TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    -- The latest published edition; empty while it is only a draft.
    edition TEXT NOT NULL DEFAULT '',
    title TEXT NOT NULL DEFAULT '',
    author TEXT NOT NULL DEFAULT '',
    class TEXT NOT NULL DEFAULT '',
    grade TEXT NOT NULL DEFAULT '',
    has_several_solutions BIGINT NOT NULL DEFAULT 0,
    listed BIGINT NOT NULL DEFAULT 0,
    solves BIGINT NOT NULL DEFAULT 0,
    published_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX works_by_player ON works (player);
CREATE INDEX works_by_date ON works (listed, published_at);
CREATE INDEX works_by_solves ON works (listed, solves);

-- A version of a work that can be played. It never changes, so no game in progress is disturbed.
CREATE TABLE editions (
    -- It stands in URLs where a puzzle's code would.
    id TEXT PRIMARY KEY,
    work TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    -- 1 if it was made only for its author to try.
    is_trial BIGINT NOT NULL
);
CREATE INDEX editions_by_work ON editions (work);

CREATE TABLE reports (
    id TEXT PRIMARY KEY,
    work TEXT NOT NULL,
    reason TEXT NOT NULL,
    reported_at BIGINT NOT NULL
);
CREATE INDEX reports_by_work ON reports (work);
