-- The events of the commonest wordings that meet a condition. For a common word, an index gives them in order.
SELECT event_id
FROM winnow.wordings
WHERE generation = (SELECT generation FROM winnow.live) AND {condition}
ORDER BY uses DESC, event_id
LIMIT %(limit)s
