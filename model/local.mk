MODEL_SOURCES = \
	model/backend.c model/server.c model/shared_memory.c model/statement_statistics.c \
	model/wait_event.c \
	model/lock/condition_variable.c model/lock/latch.c model/lock/lwlock.c model/lock/spinlock.c \
	model/lock/wait_list.c \
	model/replication/standby.c model/replication/sync_rep.c model/replication/wal_sender.c \
	model/wal/all_locks.c model/wal/checkpointer.c model/wal/flush.c model/wal/full_page.c \
	model/wal/insert.c model/wal/insertion_locks.c model/wal/prev_link.c model/wal/reserve.c \
	model/wal/results.c model/wal/ring.c model/wal/segment.c model/wal/wal_writer.c \
	model/wal/write.c \
	model/xact/clog.c model/xact/group_update.c model/xact/lock_table.c model/xact/proc_array.c \
	model/xact/multi_xact.c model/xact/relation_lock.c model/xact/subtrans.c \
	model/xact/transaction.c model/xact/xid_lock.c \
	model/table/btree.c model/table/buffer.c model/table/extension.c model/table/heap.c \
	model/table/prune.c model/table/row.c model/table/row_choice.c model/table/row_lock.c \
	model/table/sequence.c

CORE_FILES += \
	model/steady/buffer_pool.c model/steady/clog_cache.c model/steady/rare_steps.c model/steady/table_use.c
