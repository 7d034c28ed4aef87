# The rows of the causal-strength paper's Tables 4 to 6, as changes to profile `paper`.
# `paper` holds its published accuracies. Its own corpus is not public, so ours in Tables 5 and 6 do not compare.
# ALBERT reads no Chinese, so those two tables use the BERT of profile `paper` throughout.

# With --light, every row starts from these changes. A few hundred pairs teach BERT next to nothing, so the rows that
# name no backbone take the workspace's own, and the row "No augmentation" is their baseline.
light:
  scorer: {tuned_layers: 4, epochs: 1, batch_size: 8, learning_rate: 0.0001, head_learning_rate: 0.0001, dropout: 0}
  retriever: {tuned_layers: 2, epochs: 1, learning_rate: 0.0002, dropout: 0}

tables:
  4:
    title: COPA and BCOPA-CE
    columns: [copa, bcopa-ce]
    settings:
      training_data: {own_pairs: false, public: [copa], languages: [en]}
      retriever: {backbone: google-bert/bert-base-uncased}
      scorer: {backbone: albert/albert-base-v2}
    rows:
      PMI: {paper: [58.3, 49.8], settings: null}
      BERT: {paper: [76.6, 51.7], settings: {augmentation: {method: none}, scorer: {backbone: google-bert/bert-base-uncased}}}
      ALBERT:
        paper: [80.3, 56.2]
        settings: {augmentation: {method: none}, scorer: {backbone: albert/albert-base-v2, learning_rate: 0.00002}}
      No augmentation: &plain {paper: null, only_light: true, settings: {augmentation: {method: none}}}
      NA: {paper: [81.5, 55.7], settings: &na {augmentation: {method: paraphrase}, retrieval: {method: none}}}
      CA: {paper: [80.6, 59.2], settings: &ca {retrieval: {method: keywords}}}
      CDA-ECS: {paper: [80.5, 60.6], settings: {}}
      Written edits: {paper: null, settings: &written {augmentation: {method: none}, training_data: {written_edits: true}}}
  5:
    title: Grain pairs in Chinese, in and out of distribution
    columns: [test, ood]
    settings: {}
    rows:
      PMI: {paper: [68.3, 61.9], settings: null}
      BERT: {paper: [75.2, 67.1], settings: {augmentation: {method: none}, scorer: {backbone: google-bert/bert-base-chinese}}}
      No augmentation: *plain
      NA: {paper: [81.0, 70.6], settings: *na}
      CA: {paper: [80.3, 73.2], settings: *ca}
      CDA-ECS: {paper: [80.6, 75.6], settings: {}}
      Written edits: {paper: null, settings: *written}
  6:
    title: Ablations
    columns: [test, ood]
    settings: {}
    rows:
      CDA-ECS: {paper: [80.3, 75.6], settings: {}}
      No retriever: {paper: [79.8, 74.1], settings: {retrieval: {method: none}}}
      TF-IDF: {paper: [79.5, 73.7], settings: {retrieval: {method: tfidf}}}
