SELECT id, action, event_id, event_name AS event, other_id, other_name AS other, sign, note, made_by, made_at, undone_by, undone_at,
       CASE action WHEN 'split' THEN wordings WHEN 'misread' THEN sentences ELSE '{}' END AS texts
FROM winnow.corrections
WHERE (%(id)s IS NULL OR id = %(id)s) AND ARRAY[event_id, other_id] @> %(events)s::bigint[]
ORDER BY id DESC
LIMIT %(limit)s OFFSET %(offset)s
