-- Events in the order asked for. Links are counted up to 100, so that a hub costs no more than any other event.
SELECT e.id, e.name, e.category, e.pests, e.opposite_id,
       ARRAY(
           SELECT wording FROM winnow.wordings w
           WHERE w.generation = live.generation AND w.event_id = e.id AND w.wording <> e.name COLLATE "C"
           LIMIT 3
       ) AS other_wordings,
       (
           SELECT count(*) FROM (
               SELECT FROM winnow.links l WHERE l.generation = live.generation AND l.cause_id = e.id
               UNION ALL
               SELECT FROM winnow.links l WHERE l.generation = live.generation AND l.effect_id = e.id
               LIMIT 100
           ) some_links
       ) AS links
FROM unnest(%(ids)s::bigint[]) WITH ORDINALITY AS wanted (id, place)
CROSS JOIN winnow.live
JOIN winnow.events asked ON asked.generation = live.generation AND asked.id = wanted.id
JOIN public.events e ON e.id = coalesce(asked.merged_into, asked.id)
ORDER BY wanted.place
