-- The strongest chain from the given events to each event that they reach.
--
-- A chain's strength is the product of its links'. Only its last link may suppress, because what an
-- event would have led to does not follow once it is held back. No chain visits an event twice.
-- Work is bounded: each step extends the 200 strongest chains so far by their 50 strongest links.
-- With `to_ids`, every link into those events is tried, and chains that reach one of their causes go first.
CREATE FUNCTION public.chains(from_ids bigint[], to_ids bigint[] DEFAULT NULL, max_steps integer DEFAULT 4, max_chains integer DEFAULT 10)
RETURNS TABLE (event_ids bigint[], last_sign text, strength double precision)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    WITH RECURSIVE
    arrivals AS MATERIALIZED (
        SELECT l.cause_id, l.effect_id, l.sign, l.strength
        FROM winnow.links l
        WHERE l.generation = (SELECT generation FROM winnow.live) AND l.effect_id = ANY (to_ids)
    ),
    walk (path, tip, sign, strength, near) AS (
        SELECT ARRAY[id], id, 'promotes', 1::double precision, true FROM (SELECT DISTINCT unnest(from_ids)) AS starts (id)
        UNION ALL (
            SELECT w.path || l.effect_id, l.effect_id, l.sign, w.strength * l.strength,
                   l.effect_id IN (SELECT cause_id FROM arrivals) AS near
            FROM walk w
            CROSS JOIN LATERAL (
                SELECT effect_id, sign, strength
                FROM winnow.links
                WHERE generation = (SELECT generation FROM winnow.live) AND cause_id = w.tip
                ORDER BY strength DESC NULLS LAST
                LIMIT CASE WHEN cardinality(w.path) = 1 THEN 5000 ELSE 50 END
            ) l
            WHERE w.sign = 'promotes' AND l.effect_id <> ALL (w.path) AND l.effect_id <> ALL (coalesce(to_ids, '{}'))
              AND cardinality(w.path) <= least(max_steps, 8) - (to_ids IS NOT NULL)::integer
            ORDER BY near DESC, 4 DESC NULLS LAST, 1
            LIMIT 200
        )
    ),
    found AS (
        (
            SELECT DISTINCT ON (tip, sign, cardinality(path) > 2) path, sign, strength
            FROM walk
            WHERE to_ids IS NULL AND cardinality(path) > 1
            ORDER BY tip, sign, cardinality(path) > 2, strength DESC NULLS LAST, path
        )
        UNION ALL
        SELECT w.path || a.effect_id, a.sign, w.strength * a.strength
        FROM walk w
        JOIN arrivals a ON a.cause_id = w.tip
        WHERE w.sign = 'promotes' AND a.effect_id <> ALL (w.path)
    )
    -- With no destination, single links come last: they are the events' plain effects.
    SELECT path, sign, round(strength::numeric, 4)::double precision
    FROM found
    ORDER BY to_ids IS NULL AND cardinality(path) = 2, strength DESC NULLS LAST, cardinality(path), path
    LIMIT max_chains
$$;
REVOKE ALL ON FUNCTION public.chains FROM PUBLIC;
COMMENT ON FUNCTION public.chains IS '最强的因果链。The strongest chains of up to max_steps links (8 at most) from, and optionally to, the given events.';
