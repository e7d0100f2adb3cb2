-- Only BIGINT and TEXT, which SQLite and PostgreSQL read alike.
-- Moments are milliseconds since the Unix epoch.

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    created_at BIGINT NOT NULL
);

CREATE TABLE sessions (
    -- A hash of the cookie's value, so that a copy of the database lets nobody in.
    id TEXT PRIMARY KEY,
    data TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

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
