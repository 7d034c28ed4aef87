-- The controls of an event are whatever suppresses it or promotes its opposite.
SELECT unnest(%(ids)s::bigint[]), 'suppresses'
UNION
SELECT opposite_id, 'promotes' FROM public.events WHERE id = ANY (%(ids)s) AND opposite_id <> ALL (%(ids)s)
UNION
SELECT coalesce(merged_into, id), 'promotes' FROM winnow.events
WHERE generation = (SELECT generation FROM winnow.live) AND opposite_id = ANY (%(ids)s)
  AND coalesce(merged_into, id) <> ALL (%(ids)s)
