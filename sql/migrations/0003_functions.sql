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

-- The strongest chain of two steps or more from each event that leads to the given ones.
-- Every link in it promotes, and the work is bounded as in `chains`.
CREATE FUNCTION public.chains_to(to_ids bigint[], max_steps integer DEFAULT 4, max_chains integer DEFAULT 10)
RETURNS TABLE (event_ids bigint[], last_sign text, strength double precision)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $$
    WITH RECURSIVE walk (path, strength) AS (
        SELECT ARRAY[id], 1::double precision FROM (SELECT DISTINCT unnest(to_ids)) AS ends (id)
        UNION ALL (
            SELECT l.cause_id || w.path, w.strength * l.strength
            FROM walk w
            CROSS JOIN LATERAL (
                SELECT cause_id, strength
                FROM winnow.links
                WHERE generation = (SELECT generation FROM winnow.live) AND effect_id = w.path[1] AND sign = 'promotes'
                ORDER BY strength DESC NULLS LAST
                LIMIT CASE WHEN cardinality(w.path) = 1 THEN 200 ELSE 50 END
            ) l
            WHERE l.cause_id <> ALL (w.path) AND cardinality(w.path) <= least(max_steps, 8)
            ORDER BY 2 DESC NULLS LAST, 1
            LIMIT 200
        )
    )
    SELECT path, 'promotes', round(strength::numeric, 4)::double precision
    FROM (
        SELECT DISTINCT ON (path[1]) path, strength FROM walk WHERE cardinality(path) > 2
        ORDER BY path[1], strength DESC NULLS LAST, path
    ) found
    ORDER BY strength DESC NULLS LAST, cardinality(path), path
    LIMIT max_chains
$$;
REVOKE ALL ON FUNCTION public.chains_to FROM PUBLIC;
COMMENT ON FUNCTION public.chains_to IS '通向某事件的最强因果链。The strongest chains of two to max_steps links (8 at most) that lead to the given events.';

CREATE FUNCTION public.links_within(since date DEFAULT NULL, until date DEFAULT NULL, place text DEFAULT NULL, source text DEFAULT NULL)
RETURNS TABLE (
    cause_id bigint, cause text, effect_id bigint, effect text, sign text, strength double precision,
    reports integer, contrary_reports integer, first_seen date, last_seen date, example boolean
)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT l.cause_id, c.name, l.effect_id, e.name, l.sign, l.strength,
           l.reports, l.contrary_reports, l.first_seen, l.last_seen, l.example
    FROM winnow.count_links(since, until, place, source) l
    JOIN public.events c ON c.id = l.cause_id
    JOIN public.events e ON e.id = l.effect_id
    WHERE l.generation = (SELECT generation FROM winnow.live)
$$;
REVOKE ALL ON FUNCTION public.links_within FROM PUBLIC;
COMMENT ON FUNCTION public.links_within IS '按日期、地区、来源重新计数的因果关系。The links, counted again from the reports of a period, a province or region, and a source.';

-- Undated reports play no part.
CREATE FUNCTION public.trends(month date DEFAULT current_date, place text DEFAULT NULL, source text DEFAULT NULL)
RETURNS TABLE (cause_id bigint, effect_id bigint, sign text, trend text, reports integer, monthly_reports_before double precision)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT l.cause_id, l.effect_id, l.sign, CASE WHEN before.ever THEN 'rising' ELSE 'new' END,
           l.reports, round(before.monthly, 2)::double precision
    FROM date_trunc('month', month::timestamp) AS start
    CROSS JOIN winnow.count_links(start::date, (start + interval '1 month')::date - 1, place, source) l
    CROSS JOIN LATERAL (
        SELECT count(*) > 0 AS ever,
               count(DISTINCT r.id) FILTER (WHERE r.date >= start - interval '3 months') / 3.0 AS monthly
        FROM winnow.standing_mentions m
        JOIN winnow.reports_within(NULL, start::date - 1, place, source) r ON r.generation = m.generation AND r.id = m.report_id
        WHERE (m.generation, m.cause_id, m.effect_id, m.sign, m.kind) = (l.generation, l.cause_id, l.effect_id, l.sign, 'stated')
    ) before
    WHERE l.generation = (SELECT generation FROM winnow.live)
      AND (NOT before.ever OR l.reports >= greatest(2, 1.5 * before.monthly))
$$;
REVOKE ALL ON FUNCTION public.trends FROM PUBLIC;
COMMENT ON FUNCTION public.trends IS '某月新出现或增多的关系。Links first stated in a month (new), or stated by at least two reports and 1.5 times the mean of the three months before (rising).';
