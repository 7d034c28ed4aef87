"""PostgreSQL: the private server, connections and migrations."""
