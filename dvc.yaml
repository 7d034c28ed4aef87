# Winnow's stage graph. `winnow run` and the Airflow DAGs both take their steps from this file.
# Winnow replaces a workspace's copy when the package is upgraded: settings belong in params.yaml.
#
# meta.group     the part of the pipeline that the stage belongs to
# meta.line      `winnow run` runs the stages of one line: grain, unless this says news or both
# meta.settings  the sections of params.yaml that it reads. `prepare` writes them, with a hash of the
#                stage's code, to build/settings/<stage>.json, so a change to either reruns the stage.
# meta.trains    the stage trains a model, and can run in a pod
params:
  - params.yaml

stages:
  prepare:
    desc: Take in new files and resolve the settings
    cmd: .winnow/run stage prepare
    always_changed: true
    outs:
      - build/settings: {cache: false, persist: true}
    meta: {group: prepare, line: both}

  collect_corrections:
    desc: Collect the staff's corrections
    cmd: .winnow/run stage collect_corrections
    always_changed: true
    outs: [build/corrections.jsonl]
    meta: {group: prepare}

  validate_sentences:
    desc: Check and split the labelled sentences
    cmd: .winnow/run stage validate_sentences
    deps: [data/sentences]
    params: [build/settings/validate_sentences.json: null]
    outs:
      - build/sentences
      - build/set_aside/sentences.jsonl: {cache: false}
    metrics: [metrics/sentences.json: {cache: false}]
    meta: {group: extractor, settings: [intake]}

  train_extractor:
    desc: Train the extractor
    cmd: .winnow/run stage train_extractor
    deps: [build/sentences/train.jsonl]
    params: [build/settings/train_extractor.json: null]
    outs: [build/extractor/candidate]
    plots: [metrics/extractor_loss.csv: {cache: false, x: step, y: loss}]
    meta: {group: extractor, settings: [extractor], trains: true}

  gate_extractor:
    desc: Evaluate the extractor and decide whether it goes live
    cmd: .winnow/run stage gate_extractor
    deps: [build/extractor/candidate, build/sentences/gate.jsonl, build/sentences/test.jsonl]
    params: [build/settings/gate_extractor.json: null]
    metrics:
      - metrics/extractor.json: {cache: false}
      - metrics/gates/extractor.json: {cache: false}
    meta: {group: extractor, settings: [extractor_gate]}

  validate_pairs:
    desc: Check and split the labelled pairs
    cmd: .winnow/run stage validate_pairs
    deps: [data/pairs]
    params: [build/settings/validate_pairs.json: null]
    outs:
      - build/pairs
      - build/set_aside/pairs.jsonl: {cache: false}
    metrics: [metrics/pairs.json: {cache: false}]
    meta: {group: augmentation, settings: [intake]}

  select_pairs:
    desc: Choose the scorer's training pairs
    cmd: .winnow/run stage select_pairs
    deps: [build/pairs, build/corrections.jsonl, data/public]
    params: [build/settings/select_pairs.json: null]
    outs: [build/training]
    meta: {group: augmentation, settings: [training_data, augmentation, retrieval]}

  validate_documents:
    desc: Check the background documents
    cmd: .winnow/run stage validate_documents
    deps: [data/documents]
    params: [build/settings/validate_documents.json: null]
    outs:
      - build/passages.jsonl
      - build/set_aside/documents.jsonl: {cache: false}
    metrics: [metrics/documents.json: {cache: false}]
    meta: {group: augmentation, settings: [intake]}

  train_retriever:
    desc: Train the retriever
    cmd: .winnow/run stage train_retriever
    deps: [build/training/seeds.jsonl]
    params: [build/settings/train_retriever.json: null]
    outs: [build/retriever]
    plots: [metrics/retriever_loss.csv: {cache: false, x: step, y: loss}]
    meta: {group: augmentation, settings: [retriever], trains: true}

  retrieve:
    desc: Find hint words
    cmd: .winnow/run stage retrieve
    deps: [build/training/to_edit.jsonl, build/training/train.jsonl, build/passages.jsonl, build/retriever]
    params: [build/settings/retrieve.json: null]
    outs: [build/augmentation/questions.jsonl]
    meta: {group: augmentation, settings: [retrieval, retriever]}

  augment:
    desc: Write counterfactuals
    cmd: .winnow/run stage augment
    deps: [build/augmentation/questions.jsonl]
    params: [build/settings/augment.json: null]
    outs: [build/augmentation/generation.json]
    meta: {group: augmentation, settings: [augmentation, llm]}

  verify:
    desc: Verify the counterfactuals
    cmd: .winnow/run stage verify
    deps: [build/augmentation/generation.json, build/training, build/pairs]
    params: [build/settings/verify.json: null]
    outs:
      - build/augmentation/pairs.jsonl
      - build/augmentation/sample.csv: {cache: false}
    metrics: [metrics/augmentation.json: {cache: false}]
    meta: {group: augmentation, settings: [augmentation, verification]}

  train_scorer:
    desc: Train the scorer
    cmd: .winnow/run stage train_scorer
    deps: [build/training/train.jsonl, build/augmentation/pairs.jsonl]
    params: [build/settings/train_scorer.json: null]
    outs: [build/scorer/checkpoint]
    plots: [metrics/scorer_loss.csv: {cache: false, x: step, y: loss}]
    meta: {group: scorer, settings: [scorer], trains: true}

  calibrate_scorer:
    desc: Quantise and calibrate the scorer
    cmd: .winnow/run stage calibrate_scorer
    deps: [build/scorer/checkpoint, build/pairs/validation.jsonl, build/training/validation.jsonl]
    params: [build/settings/calibrate_scorer.json: null]
    outs: [build/scorer/candidate]
    metrics: [metrics/scorer_validation.json: {cache: false}]
    meta: {group: scorer, settings: [serving]}

  evaluate_scorer:
    desc: Evaluate the scorer on the test sets
    cmd: .winnow/run stage evaluate_scorer
    deps: [build/scorer/candidate, build/pairs/test.jsonl, build/pairs/ood.jsonl, build/training/benchmarks.jsonl]
    params: [build/settings/evaluate_scorer.json: null]
    metrics: [metrics/scorer.json: {cache: false}]
    plots: [metrics/scorer_calibration.csv: {cache: false, x: strength, y: share_true}]
    meta: {group: scorer}

  gate_scorer:
    desc: Decide whether the scorer goes live
    cmd: .winnow/run stage gate_scorer
    deps: [build/scorer/candidate, build/pairs/gate.jsonl, metrics/scorer.json]
    params: [build/settings/gate_scorer.json: null]
    metrics: [metrics/gates/scorer.json: {cache: false}]
    meta: {group: scorer, settings: [scorer_gate]}

  validate_reports:
    desc: Check the reports
    cmd: .winnow/run stage validate_reports
    deps: [data/reports, data/examples]
    params: [build/settings/validate_reports.json: null]
    outs:
      - build/reports.jsonl
      - build/set_aside/reports.jsonl: {cache: false}
    metrics: [metrics/reports.json: {cache: false}]
    meta: {group: graph, settings: [intake]}

  # It follows the gates, but reads only the record of decisions: a rollback counts at once, and
  # the graph is built even on a night when training failed.
  live_models:
    desc: Look up the live models
    cmd: .winnow/run stage live_models
    always_changed: true
    deps: [metrics/gates]
    outs:
      - build/live/extractor.json: {cache: false}
      - build/live/scorer.json: {cache: false}
    meta: {group: graph}

  extract:
    desc: Extract causes and effects
    cmd: .winnow/run stage extract
    deps: [build/reports.jsonl, build/live/extractor.json]
    params: [build/settings/extract.json: null]
    outs: [build/evidence.jsonl]
    metrics: [metrics/extract.json: {cache: false}]
    meta: {group: graph, settings: [llm]}

  merge_events:
    desc: Merge wordings into events
    cmd: .winnow/run stage merge_events
    deps: [build/evidence.jsonl, data/glossary]
    params: [build/settings/merge_events.json: null]
    outs: [build/events.jsonl]
    metrics: [metrics/events.json: {cache: false}]
    meta: {group: graph, settings: [intake, merging]}

  score:
    desc: Score the claims
    cmd: .winnow/run stage score
    deps: [build/evidence.jsonl, build/corrections.jsonl, build/live/scorer.json]
    params: [build/settings/score.json: null]
    outs: [build/scores.jsonl]
    metrics: [metrics/score.json: {cache: false}]
    meta: {group: graph}

  publish:
    desc: Publish the graph
    cmd: .winnow/run stage publish
    always_changed: true
    deps:
      - build/reports.jsonl
      - build/evidence.jsonl
      - build/events.jsonl
      - build/scores.jsonl
      - build/live/extractor.json
      - build/live/scorer.json
    params: [build/settings/publish.json: null]
    metrics: [metrics/graph.json: {cache: false}]
    meta: {group: graph}

  validate_stances:
    desc: Check the articles of known stance
    cmd: .winnow/run stage validate_stances
    deps: [data/stances, data/public]
    params: [build/settings/validate_stances.json: null]
    outs:
      - build/stances: {cache: false, persist: true}
      - build/set_aside/stances.jsonl: {cache: false}
    metrics: [metrics/stances.json: {cache: false}]
    meta: {line: news, group: lexicon, settings: [intake]}

  build_lexicon:
    desc: Build the bias lexicon
    cmd: .winnow/run stage build_lexicon
    deps: [build/stances]
    params: [build/settings/build_lexicon.json: null]
    outs:
      - build/lexicon.jsonl: {persist: true}
      - metrics/lexicon_changes.csv: {cache: false}
    metrics: [metrics/lexicon.json: {cache: false}]
    meta: {line: news, group: lexicon, settings: [lexicon]}

  find_synonyms:
    desc: Find plainer words
    cmd: .winnow/run stage find_synonyms
    deps: [build/lexicon.jsonl]
    params: [build/settings/find_synonyms.json: null]
    outs: [build/synonyms.json]
    meta: {line: news, group: lexicon, settings: [replacement]}

  select_articles:
    desc: Choose the detectors' articles
    cmd: .winnow/run stage select_articles
    deps: [build/stances]
    params: [build/settings/select_articles.json: null]
    outs: [build/articles]
    meta: {line: news, group: detector, settings: [detector]}

  train_detector:
    desc: Train the detector and the judge
    cmd: .winnow/run stage train_detector
    deps: [build/articles/detector.jsonl, build/articles/judge.jsonl, build/articles/outlets.json]
    params: [build/settings/train_detector.json: null]
    outs: [build/detectors]
    plots: [metrics/detector_loss.csv: {cache: false, x: step, y: loss}]
    meta: {line: news, group: detector, settings: [detector], trains: true}

  evaluate_detector:
    desc: Evaluate both on unseen outlets
    cmd: .winnow/run stage evaluate_detector
    deps: [build/detectors, build/articles/test.jsonl]
    params: [build/settings/evaluate_detector.json: null]
    metrics: [metrics/detector.json: {cache: false}]
    meta: {line: news, group: detector}

  validate_stories:
    desc: Check and split the stories
    cmd: .winnow/run stage validate_stories
    deps: [data/stories, data/public]
    params: [build/settings/validate_stories.json: null]
    outs:
      - build/stories
      - build/set_aside/stories.jsonl: {cache: false}
    metrics: [metrics/stories.json: {cache: false}]
    meta: {line: news, group: summariser, settings: [intake]}

  replace_words:
    desc: Replace loaded words in the training stories
    cmd: .winnow/run stage replace_words
    deps: [build/stories/train.jsonl, build/synonyms.json, build/detectors/detector]
    params: [build/settings/replace_words.json: null]
    outs: [build/edited_stories.jsonl]
    metrics: [metrics/replacement.json: {cache: false}]
    meta: {line: news, group: summariser, settings: [replacement, summariser]}

  train_summariser:
    desc: Train the summariser
    cmd: .winnow/run stage train_summariser
    deps: [build/edited_stories.jsonl, build/detectors/detector]
    params: [build/settings/train_summariser.json: null]
    outs: [build/summariser/checkpoint]
    plots: [metrics/summariser_loss.csv: {cache: false, x: step, y: loss}]
    meta: {line: news, group: summariser, settings: [summariser], trains: true}

  assemble_summariser:
    desc: Put the candidate together
    cmd: .winnow/run stage assemble_summariser
    deps:
      - build/summariser/checkpoint
      - build/detectors/detector
      - build/synonyms.json
      - build/lexicon.jsonl
      - build/stories/names.json
    params: [build/settings/assemble_summariser.json: null]
    outs: [build/summariser/candidate]
    meta: {line: news, group: summariser, settings: [replacement, serving, summariser, writing]}

  evaluate_summariser:
    desc: Evaluate the summariser on the test stories
    cmd: .winnow/run stage evaluate_summariser
    deps: [build/summariser/candidate, build/detectors, build/lexicon.jsonl, build/stories]
    params: [build/settings/evaluate_summariser.json: null]
    outs: [build/summariser/intervals.json: {cache: false}]
    metrics: [metrics/summariser.json: {cache: false}]
    meta: {line: news, group: summariser}

  gate_summariser:
    desc: Decide whether the summariser goes live
    cmd: .winnow/run stage gate_summariser
    deps: [build/summariser/candidate, build/detectors, build/lexicon.jsonl, build/stories]
    params: [build/settings/gate_summariser.json: null]
    metrics: [metrics/news/gates/summariser.json: {cache: false}]
    meta: {line: news, group: summariser, settings: [summariser_gate]}
