-- Every table of Winnow's but those that belong to this one server, with the tables that it refers to.
SELECT t.relname,
       array(
           SELECT DISTINCT parent.relname::text
           FROM pg_constraint k JOIN pg_class parent ON parent.oid = k.confrelid
           WHERE k.conrelid = t.oid AND parent.oid <> t.oid
       )
FROM pg_class t
WHERE t.relnamespace = 'winnow'::regnamespace AND t.relkind = 'r' AND t.relname NOT IN ('migrations', 'reader_login')
ORDER BY 1
