# Every setting of a workspace. docs/settings.md explains each. Secrets come from the environment only.
# The sections below are profile `quick`. Another profile changes only the values that it lists.
profile: quick

intake:
  max_bad_share: 0.25
  max_file_megabytes: 100
  max_report_characters: 1000000

extractor:
  backbone: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  layers: 10
  tuned_layers: 3
  max_tokens: 192
  epochs: 1
  batch_size: 8
  learning_rate: 0.0002
  head_learning_rate: 0.003
  weight_decay: 0.01
  dropout: 0
  seed: 0
  head_width: 192
  threshold: 0.5

extractor_gate:
  floors: {f1: 0.55, precision: 0.55}
  ceilings: {}
  tolerance: 0.04
  max_decline: 0.05
  confidence: 0.9

training_data:
  own_pairs: true
  everyday_pairs: false
  public: []
  languages: [zh, en]
  written_edits: true
  max_pairs: null

augmentation:
  method: counterfactual
  pairs: unedited
  max_pairs: 1000

retrieval:
  method: tfidf
  passages: 5
  hints: 8

retriever:
  backbone: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  layers: null
  tuned_layers: 3
  max_tokens: 64
  epochs: 2
  batch_size: 16
  learning_rate: 0.0002
  head_learning_rate: 0.0002
  weight_decay: 0.01
  dropout: 0
  seed: 0

llm:
  model: null
  token_budget: 1000000
  concurrency: 8
  seconds: 60
  retries: 3
  temperature: 0.7
  max_reply_tokens: 400
  length_parameter: max_tokens
  response_format: json_object
  extracts: false

verification:
  judge: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  entailment: 0.8
  max_distance: 0.7

scorer:
  backbone: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  layers: null
  tuned_layers: 6
  max_tokens: 128
  epochs: 1
  batch_size: 8
  learning_rate: 0.0001
  head_learning_rate: 0.0001
  weight_decay: 0.01
  dropout: 0
  seed: 0
  margin: 2
  hinge_on: logit
  pointwise_weight: 0.5
  negatives: {edited_cause: 0.6, wrong_effect: 1, reversed: 0.5, unrelated: 0.7, opposite_sign: 0.06}
  pairs_per_epoch: {starter: 1850}

scorer_gate:
  floors:
    accuracy: 0.75
    accuracy/reversed: 0.8
    accuracy/edited_cause: 0.65
    accuracy/wrong_effect: 0.65
    accuracy/unrelated: 0.65
  ceilings: {calibration_error: 0.15}
  tolerance: 0.04
  max_decline: 0.05
  confidence: 0.9

merging:
  backbone: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  similarity: 0.8
  judge: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  entailment: 0.95

lexicon:
  min_count: 20
  min_outlets: 4
  min_pmi: 0.45
  starter_pins: true
  pin: {}
  ban: []

replacement:
  backbone: facebook/bart-base
  sentiment: distilbert/distilbert-base-uncased-finetuned-sst-2-english
  judge: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  word_vectors: embedding
  candidates: 5
  min_word_similarity: 0.55
  min_score: 0.6
  max_surprise: 4

detector:
  kind: linear
  backbone: facebook/bart-base
  max_articles: 40000
  penalty: 0.7
  layers: null
  tuned_layers: null
  max_tokens: 512
  epochs: 3
  batch_size: 16
  learning_rate: 0.00002
  head_learning_rate: 0.0005
  weight_decay: 0.01
  dropout: 0.1
  seed: 0

summariser:
  backbone: facebook/bart-base
  layers: null
  tuned_layers: 2
  max_tokens: 512
  epochs: 1
  batch_size: 6
  learning_rate: 0.00015
  head_learning_rate: 0.00015
  weight_decay: 0.01
  dropout: 0
  seed: 0
  max_summary_tokens: 144
  max_stories: 800
  shortlist: 4000
  shuffle: false
  replace_words: true
  tie_weight: 0.7
  tie_form: derived
  tie_share: 0.1
  bias_weight: 0.01

writing:
  method: consensus
  beams: 4
  length_penalty: 1
  min_tokens: 60
  drafts: 8
  temperature: 0.7
  agreement: 0.4
  neutrality: 0.3
  min_support: 0.85

summariser_gate:
  floors: {rouge: 0.2, encoder_spread: 0.3}
  ceilings: {unsupported: 0.1, polarity_rmse: 0.25}
  tolerance: 0.02
  max_decline: 0.03
  confidence: 0.9

serving:
  int8: true

database:
  query_seconds: 30

site:
  requests_per_minute: 600
  session_hours: 12

schedule:
  timezone: Asia/Shanghai
  graph: "0 1 * * *"
  training: "0 2 * * *"
  lexicon: "0 4 * * *"
  news: "0 5 * * *"
  stage_minutes: 120
  training_minutes: 360
  retries: 2

alerts:
  format: json

training:
  runner: local
  processes: null
  kubernetes:
    image: winnow-train:latest
    namespace: winnow
    connection: null
    service_account: winnow-trainer
    volume_claim: winnow-workspace
    volume_sub_path: null
    gpus: 1
    cpu: "4"
    memory: 16Gi
    shared_memory: 2Gi
    node_selector: {}
    tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
    secrets: []
    image_pull_secrets: []
    scheduling_minutes: 30

history:
  keep_runs: 400

profiles:
  quick: {}
  full:
    extractor: {layers: 11, tuned_layers: 6, epochs: 3, batch_size: 16, learning_rate: 0.00012}
    training_data:
      everyday_pairs: true
      public: [copa, e-care, xcopa-zh, delta-causal, cec]
    retrieval: {method: dense}
    scorer:
      tuned_layers: 9
      epochs: 2
      batch_size: 16
      learning_rate: 0.00007
      negatives: {edited_cause: 1, unrelated: 0.6}
      pairs_per_epoch: {starter: 100000, everyday: 3000, e-care: 2500, delta-causal: 300, cec: 400}
    summariser: {max_stories: null, tuned_layers: 3, epochs: 2}
    writing: {min_tokens: 40, drafts: 16, temperature: 0.8, agreement: 0.3, neutrality: 3}
  paper:
    training_data: {languages: [zh], written_edits: false}
    augmentation: {pairs: all, max_pairs: 100000}
    retrieval: {method: dense}
    retriever: {backbone: google-bert/bert-base-chinese, tuned_layers: null, epochs: 100, learning_rate: 0.00002, dropout: 0.1}
    verification: {judge: null, max_distance: 1}
    scorer:
      backbone: google-bert/bert-base-chinese
      tuned_layers: null
      max_tokens: 64
      epochs: 20
      batch_size: 32
      learning_rate: 0.00002
      head_learning_rate: 0.00002
      dropout: 0.1
      margin: 0.3
      hinge_on: score
      pointwise_weight: 0
      negatives: {edited_cause: 1, wrong_effect: 1, reversed: 0, unrelated: 0, opposite_sign: 0}
      pairs_per_epoch: {starter: 100000}
    lexicon: {min_outlets: 1, min_pmi: 0, starter_pins: false}
    replacement:
      backbone: facebook/bart-large
      judge: null
      word_vectors: encoder
      min_word_similarity: -1
      min_score: 0
      max_surprise: null
    detector: {kind: transformer, backbone: FacebookAI/roberta-base}
    summariser:
      backbone: facebook/bart-large
      tuned_layers: null
      epochs: 3
      batch_size: 16
      learning_rate: 0.00003
      dropout: 0.1
      max_stories: null
      shortlist: null
      shuffle: true
      tie_share: 1
      bias_weight: 0.3
    writing: {method: plain, min_tokens: 0}
