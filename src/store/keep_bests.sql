-- The end of an INSERT into results: a second result for a board only ever improves the first.
-- A best under a second is one that format 1 stored, and gives way to any real one.
ON CONFLICT (player, game, board) DO UPDATE SET
    earned_at = CASE WHEN results.earned_at IS NULL OR excluded.earned_at < results.earned_at
                     THEN excluded.earned_at ELSE results.earned_at END,
    best_ms = CASE WHEN excluded.best_ms >= 1000
                        AND (COALESCE(results.best_ms, 0) < 1000 OR excluded.best_ms < results.best_ms)
                   THEN excluded.best_ms ELSE results.best_ms END,
    best_moves = CASE WHEN results.best_moves IS NULL OR excluded.best_moves < results.best_moves
                      THEN excluded.best_moves ELSE results.best_moves END
