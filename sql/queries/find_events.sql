-- The events that a person's words name, best first: by a wording or a key (exact), by glossary terms under
-- any alias (by_terms), or by containing every word.
WITH exact AS (
    SELECT event_id FROM public.event_wordings WHERE wording = %(text)s
    UNION
    SELECT coalesce(e.merged_into, e.id)
    FROM winnow.event_ids k
    JOIN winnow.events e ON e.generation = (SELECT generation FROM winnow.live) AND e.id = k.event_id
    WHERE k.key = %(key)s AND NOT EXISTS (SELECT FROM public.event_wordings WHERE wording = %(text)s)
),
found AS (
    SELECT event_id, true AS exact, true AS by_terms, 0 AS uses FROM exact
    UNION ALL
    SELECT event_id, false, terms @> %(terms)s::text[], uses
    FROM winnow.wordings
    WHERE generation = (SELECT generation FROM winnow.live)
      AND (terms @> %(terms)s::text[]
           OR winnow.bigrams(spelling) @> winnow.bigrams(%(spelling)s) AND spelling LIKE ALL (%(patterns)s))
)
SELECT event_id, bool_or(exact) AS exact, bool_or(by_terms) AS by_terms
FROM found
GROUP BY event_id
ORDER BY 2 DESC, 3 DESC, sum(uses) DESC, event_id
LIMIT %(limit)s OFFSET %(offset)s
