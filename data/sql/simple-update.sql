-- pgbench's simple-update (-N): tpcb without the updates of tellers and branches, so that
-- transactions seldom want the same row.

-- [initialize]
--init-steps=tgvp --scale=${scale}

-- [reset]
TRUNCATE pgbench_history;

-- [builtin]
simple-update
