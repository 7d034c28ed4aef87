-- The event's own wordings come before those that a merge brought in.
SELECT wording, uses
FROM winnow.wordings JOIN winnow.live USING (generation)
WHERE event_id = %(id)s
ORDER BY found_event_id = event_id DESC, uses DESC, wording
