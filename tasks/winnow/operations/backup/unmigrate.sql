-- Takes a database that holds no data back to before its first migration.
DO $$
DECLARE
    routine regprocedure;
BEGIN
    FOR routine IN SELECT oid FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND prosrc LIKE '%winnow.%' LOOP
        EXECUTE format('DROP ROUTINE IF EXISTS %s CASCADE', routine);
    END LOOP;
END
$$;
ALTER SCHEMA winnow RENAME TO winnow_unused;
CREATE SCHEMA winnow;
ALTER TABLE winnow_unused.migrations SET SCHEMA winnow;
DELETE FROM winnow.migrations;
DROP SCHEMA winnow_unused CASCADE;
