SELECT c.event_ids, c.last_sign, c.strength,
       ARRAY(
           SELECT e.name FROM unnest(c.event_ids) WITH ORDINALITY AS step (id, place)
           JOIN public.events e USING (id) ORDER BY step.place
       ) AS events,
       (SELECT example FROM public.reports LIMIT 1) AS example
FROM {chains} c
