"""`clio_cte_iowarp`: a pool that keeps its blobs in a running IOWarp."""
