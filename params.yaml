# Every setting of a workspace. docs/settings.md explains each. Secrets come from the environment only.
# The sections below are profile `quick`. Another profile changes only the values that it lists.
profile: quick

intake:
  max_bad_share: 0.25
  max_file_megabytes: 100
  max_report_characters: 1000000

extractor:
  backbone: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  layers: 8
  tuned_layers: 0
  max_tokens: 192
  epochs: 5
  batch_size: 16
  learning_rate: 0.0001
  head_learning_rate: 0.003
  weight_decay: 0.01
  dropout: 0
  seed: 0
  head_width: 192
  threshold: 0.6

extractor_gate:
  floors: {f1: 0.55, precision: 0.55}
  ceilings: {}
  tolerance: 0.04
  max_decline: 0.05
  confidence: 0.9

scorer:
  backbone: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  layers: null
  tuned_layers: 6
  max_tokens: 128
  epochs: 0.85
  batch_size: 8
  learning_rate: 0.0001
  head_learning_rate: 0.0001
  weight_decay: 0.01
  dropout: 0
  seed: 0
  margin: 2
  hinge_on: logit
  pointwise_weight: 0.5
  negatives: {edited_cause: 1, wrong_effect: 1, reversed: 0.35, unrelated: 0.4, opposite_sign: 0.08}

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
  entailment: 0.8

database:
  query_seconds: 30

site:
  requests_per_minute: 600
  session_hours: 12

schedule:
  timezone: Asia/Shanghai
  graph: "0 1 * * *"
  training: "0 2 * * *"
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
  full: {}
  paper: {}
