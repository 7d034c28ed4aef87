-- The events that a person's words name: those with that wording or key, or else all that contain the words.
WITH exact AS (
    SELECT event_id FROM public.event_wordings WHERE wording = %(text)s
    UNION
    SELECT e.id FROM winnow.event_ids k JOIN public.events e ON e.id = k.event_id WHERE k.key = %(key)s
)
SELECT event_id FROM exact
UNION
SELECT event_id FROM public.event_wordings
WHERE NOT EXISTS (SELECT FROM exact) AND strpos(lower(wording), lower(%(text)s)) > 0
UNION
SELECT id FROM public.events
WHERE NOT EXISTS (SELECT FROM exact) AND %(pest)s = ANY (pests)
