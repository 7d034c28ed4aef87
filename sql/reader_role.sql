-- Run after the migrations, and safe to run again.
--
-- winnow_reader may read the staff views and nothing else. Grant it to each person's login.
-- Winnow's own queries log in as a member of it, so they have no greater role to switch back to.
DO $$
DECLARE
    login text := left('winnow_query_' || current_database(), 63);
    secret text := gen_random_uuid();
    item record;
BEGIN
    IF to_regrole('winnow_reader') IS NULL THEN
        CREATE ROLE winnow_reader NOLOGIN;
    END IF;
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = login) THEN
        EXECUTE format('CREATE ROLE %I LOGIN IN ROLE winnow_reader', login);
    END IF;
    EXECUTE format('ALTER ROLE %I PASSWORD %L', login, secret);
    EXECUTE format('ALTER ROLE %I SET default_transaction_read_only = on', login);
    DELETE FROM winnow.reader_login;
    INSERT INTO winnow.reader_login VALUES (login, secret);

    GRANT USAGE ON SCHEMA public TO winnow_reader;
    -- Ours are the public views and functions that are built on the winnow schema.
    FOR item IN
        SELECT DISTINCT view_name FROM information_schema.view_table_usage
        WHERE view_schema = 'public' AND table_schema = 'winnow'
    LOOP
        EXECUTE format('GRANT SELECT ON public.%I TO winnow_reader', item.view_name);
    END LOOP;
    FOR item IN
        SELECT oid::regprocedure AS name FROM pg_proc
        WHERE pronamespace = 'public'::regnamespace AND prosrc LIKE '%winnow.%' AND provolatile <> 'v'
    LOOP
        EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO winnow_reader', item.name);
    END LOOP;
END
$$;
