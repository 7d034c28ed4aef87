-- The event that has these very words as a wording, or else the one that has their key.
SELECT event_id FROM public.event_wordings WHERE wording = %(text)s
UNION ALL
SELECT coalesce(e.merged_into, e.id)
FROM winnow.event_ids k
JOIN winnow.events e ON e.generation = (SELECT generation FROM winnow.live) AND e.id = k.event_id
WHERE k.key = %(key)s AND NOT EXISTS (SELECT FROM public.event_wordings WHERE wording = %(text)s)
