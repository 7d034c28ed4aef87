-- Records a merge, or a split, whose new event takes a new id.
INSERT INTO winnow.corrections (action, event_id, event_name, wordings, other_id, other_name, other_wordings, category, pests, note, made_by)
VALUES (
    %(action)s, %(event_id)s, %(event_name)s, %(wordings)s, coalesce(%(other_id)s, nextval('winnow.next_event_id')),
    %(other_name)s, %(other_wordings)s, %(category)s, %(pests)s, %(note)s, %(by)s
)
RETURNING id
