-- The techniques that a player has met.
CREATE TABLE techniques (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    -- The slug of its tips page.
    technique TEXT NOT NULL,
    -- Drills in a row with no help and no wrong move, now and at the most.
    run BIGINT NOT NULL,
    longest_run BIGINT NOT NULL,
    PRIMARY KEY (player, game, technique)
);
