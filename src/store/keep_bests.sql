-- The end of an INSERT into results: a second result for a board only ever improves the first.
ON CONFLICT (player, game, board) DO UPDATE SET
    earned_at = CASE WHEN results.earned_at IS NULL OR excluded.earned_at < results.earned_at
                     THEN excluded.earned_at ELSE results.earned_at END,
    best_ms = CASE WHEN results.best_ms IS NULL OR excluded.best_ms < results.best_ms
                   THEN excluded.best_ms ELSE results.best_ms END,
    best_moves = CASE WHEN results.best_moves IS NULL OR excluded.best_moves < results.best_moves
                      THEN excluded.best_moves ELSE results.best_moves END
