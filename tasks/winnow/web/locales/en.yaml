# The site's English. zh.yaml has the same keys, less those for the singular (.one).
site: Stored-grain pest graph
nav: Main menu
nav.home: Home
nav.links: Links
nav.trends: Trends
nav.score: Score
nav.upload: Upload
nav.corrections: Corrections
nav.neutralize: Neutral news
title.neutralize: Neutral news summary
title.home: Best attested links
title.search: Find an event
title.event: Event
title.wordings: Wordings
title.links: All links
title.link: Evidence
title.report: Report
title.trends: New and rising
title.score: Score two events
title.corrections: Corrections
role.reader: reader
role.editor: editor
sign_in: Sign in
sign_in.name: Name
sign_in.password: Password
sign_in.failed: The name or the password is wrong.
sign_in.help: The administrator gives out accounts and new passwords.
sign_out: Sign out
yes: yes
no: no
none: None.
comma: "; "
also: "Also written: {wordings}"
undated: Undated
published: Published {at}
done.saved: Saved, and in effect at once. It can be undone under Corrections, lower on this page.
done.undone: Undone.
error.title: That did not work
error.back: Go back
page.previous: Previous
page.next: Next
page.number: Page {number}
example.title: Examples.
example.tag: example
example.notice: These reports are model-written and are not real evidence. They leave when the first real report is added.
strength.meaning: Strength (0 to 1) is the model's belief that the claim is true. It is not the size of an effect, how often it happens, or how well a treatment works.
strength.checked: The scorer was checked on {data}.
strength.no_model: No scorer has passed its gate yet, so there are no strengths.
strength.none: Unscored
count.reports: "{count} reports"
count.reports.one: 1 report
count.contrary: "{count} against"
count.forecast: "{count} forecast"
count.links: "{count} links"
count.links.one: 1 link
count.uses: ×{count}
home.question: What causes it, what follows, and what stops it?
home.lead: The answers come from reports, and each shows its source sentence.
home.reports: reports
home.examples: example reports
home.events: events
home.links: links
home.best: Best attested links
home.empty: The graph has no links yet. Add reports, then have the administrator run the pipeline (winnow run).
search.hint: A pest or an event, such as maize weevil
search.go: Search
search.choose: Choose an event to see its causes, effects and controls.
search.pest: All links about {pest}
search.no_links: No links
search.nothing: Nothing matches “{words}”. Try fewer words, such as the name of the pest.
event.opposite: "Opposite: "
event.edit: Merge or split
event.causes: What leads to it, strongest first.
event.effects: What it promotes or suppresses, strongest first.
event.controls: What holds it back, best attested first. Contrary reports count against.
event.none: No report states any.
event.none_filtered: Nothing passes the filters. Widen or clear them.
event.all: Show all
event.chains: Up to four steps, whose strengths are multiplied. Steps may come from different reports; each arrow opens its evidence.
event.chains_unfiltered: The filters do not apply to chains.
event.unlinked: These only forecast or deny something that no report states, so they make no link.
graph.title: Graph
graph.described: A graph of the links that are listed below.
graph.legend: Wider is stronger. A box opens its event, and a line its evidence. Only the leading links are drawn.
graph.opposite: opposite
graph.larger: Zoom in
graph.smaller: Zoom out
graph.fit: Fit
link.evidence: Evidence
link.report: Whole report
link.rejected: An editor rejected this link, so it is out of the graph. Undoing that brings it back.
link.not_stated: No report states this link now, so it is not in the graph.
link.unscored: A claim that an editor turned round has not been scored.
judge.title: Is this link right?
judge.confirm: It is right
judge.confirm_means: Marks it as confirmed.
judge.reject: The claim is false
judge.reject_means: It stays out, whichever report states it.
judge.reverse: It is the wrong way round
judge.reverse_means: "It should be: {effect} {sign} {cause}."
judge.misread: The sentences do not say this
judge.misread_means: They were misread. Only the present ones are dropped.
judge.sentence: Misread
judge.note: Note (optional)
judge.save: Save
judge.can_undo: It can be undone.
wordings.back: Back to the event
wordings.lead: These are taken for one event.
wordings.split_lead: Tick any that mean something else.
wordings.split: Split into a new event
wordings.merge_title: Merge into another event
wordings.merge_lead: If another event is the same thing, find and choose it. Its name is kept.
wordings.other: The other event
wordings.merge: Merge into the chosen event
report.claims: Claims found in this report
history.lead: Corrections take effect at once and survive every rebuild. Verdicts on a claim itself also go into the next training.
history.none: None yet. A link is corrected on its evidence page.
history.merge: “{event}” into “{other}”
history.split: “{other}” out of “{event}”
history.note: "Note: {note}"
history.undo: Undo
history.undone: Undone by {by}, {at}
trends.heading: New and rising in {iso}
trends.latest: This month has no report yet, so this is the last month that has.
trends.dated: Only dated reports count. More reports may mean more reporting, not more pests.
trends.undated: "Undated reports left out: {count}."
trends.rising: At least 2 reports in the month, and 1.5 times the mean of the three months before.
trends.new: No earlier report states these.
trends.before: "{mean} a month before"
score.lead: Write any two events to see how far the model believes that the first promotes or suppresses the second.
score.cause_hint: "such as: the roof leaks"
score.effect_hint: "such as: the grain gets wet"
score.go: Score
score.wait: Working; the first takes longest…
score.reversed: "The other way round:"
score.no_evidence: "This is the model's judgement alone: no report was consulted."
news.lead: Paste two or more English articles on one story, best from different sides. You get one neutral headline and summary, and see each word that was changed.
news.no_model: "There is no live summariser yet, so nothing can be summarised. To train one, the administrator runs:"
news.refused: No summary was written; your text is kept below.
news.article: Article {number}
news.title: Title
news.text: Text
news.stance: Stance of the outlet (optional)
news.guess: Not known; guess it
news.go: Write the summary
news.wait: Writing; the first takes longest…
news.add: Add an article
news.limit: 2 to {most} articles. Empty boxes are ignored.
news.result: Neutral headline and summary
news.check: Machine-written. Check it against the articles before you use it.
news.changes: The articles, with each changed word
news.legend: The old word is struck out, and the new one stands beside it. The summary was written from the changed articles. Each polarity is that of the article as you pasted it.
news.count: "{count} changes"
news.count.one: 1 change
news.unchanged: No word changed
news.given: "Stance given: {stance}"
news.guessed: "Stance guessed: {stance}"
news.polarity: Polarity
news.rough: A rough guide, from wording alone.
news.edit: Edit the articles
news.again: New story
news.meaning: What polarity means
news.tip_scale: Polarity runs from 0 (left) through 0.5 (center) to 1 (right). It comes from a weak detector, by default a word count, that compares the text with US news from left, center and right outlets. It is often wrong, and the subject alone can move it.
news.tip_not: It does not say whether a text is true or fair, or what its author believes. A value near 0.5 does not prove a text neutral, and outside US politics it means little.
news.tip_guess: A stance that you leave out is guessed by the same detector. Three articles are taken to be one of each stance where they can be, so a guess may disagree with the polarity. Give the stance if you know it.
news.tip_summary: The summary and the changes are machine-written. They can drop or distort a fact, so check them against the articles.
news.tip_english: Only English is read.
news.checked: The summariser was checked on {data}.
stance.left: left
stance.center: center
stance.right: right
upload.lead: Files are checked at once. Their reports join the graph at the next run, usually at night.
upload.choose: Choose files
upload.limit: "Up to {megabytes} MB in all: {suffixes}"
upload.go: Upload and check
upload.wait: Checking…
upload.editors: Only editors can upload. Ask the administrator.
upload.how: Preparing a file
upload.tip_table: A table has one report in each row. It needs a text column, and may have date, region and source.
upload.tip_document: A Word, PDF or text file is one report. A scan needs OCR first.
upload.tip_twice: A report that is sent twice counts once.
upload.template: Download an Excel template
upload.template_name: reports
upload.added: "Reports taken in: {count}. They join the graph at the next run."
upload.known: This file was added before, so nothing changed.
upload.refused: "The file was not added:"
upload.set_aside: "Rows left out: {count}. Mend them and upload the whole file again."
upload.first: Only the first {count} are shown.
upload.place: Where
upload.reason: What is wrong
export: Export to Excel
export.example: " (examples)"
export.cut: Only the first {count:,} rows are here. Narrow the filters, or use winnow export.
filter.title: Filters
filter.on: on
filter.any: Any
filter.pest: Pest
filter.region: Region
filter.region_hint: Province or city
filter.since: From
filter.until: To
filter.source: Source
filter.category: Category
filter.min_strength: Least strength
filter.order: Order
filter.month: Month
filter.apply: Apply
filter.clear: Clear
filter.recounts: Reports are counted again. A province includes its cities.
order.reports: Best attested
order.strength: Strongest
order.recent: Latest
table.causes: Causes
table.effects: Effects
table.controls: Controls
table.chains_to: Chains that lead to it
table.chains_from: Chains that follow from it
table.unlinked: Forecasts and denials
table.links: Links
table.events: Events
table.wordings: Wordings
table.evidence: Evidence
table.report: Report
table.trends: Trends
table.score: Score
table.corrections: Corrections
table.notes: Notes
column.id: Id
column.name: Name
column.category: Category
column.pests: Pests
column.other_wordings: Some other wordings
column.wording: Wording
column.uses: Uses
column.cause: Cause
column.effect: Effect
column.sign: Sign
column.strength: Strength
column.reversed_strength: Strength when reversed
column.reports: Reports
column.contrary_reports: Contrary reports
column.forecast_reports: Forecasts
column.first_seen: First seen
column.last_seen: Last seen
column.sentence: Sentence
column.text: Text
column.date: Date
column.region: Region
column.source: Source
column.kind: Kind
column.verdict: Verdict
column.confirmed: Confirmed
column.example: Example
column.events: Chain
column.last_sign: Sign of the last step
column.trend: Trend
column.monthly_reports_before: Monthly reports before
column.action: Action
column.event: Event
column.other: Other event
column.texts: Texts
column.note: Note
column.made_by: Made by
column.made_at: Made at
column.undone_by: Undone by
column.undone_at: Undone at
value.promotes: promotes
value.suppresses: suppresses
value.condition: condition
value.development: development
value.loss: loss
value.control: control
value.stated: stated
value.forecast: forecast
value.contrary: contrary
value.confirmed: confirmed
value.rejected: rejected
value.misread: misread
value.confirm: confirmed
value.reject: rejected
value.reverse: reversed
value.merge: merged
value.split: split
value.new: New
value.rising: Rising
