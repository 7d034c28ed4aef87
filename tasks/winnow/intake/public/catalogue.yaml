# Public data sets, at pinned commits. The checksum is the SHA-256 of the files' own SHA-256 digests, sorted.
copa:
  credit: Roemmele, Bejan and Gordon 2011; Kavumba et al. 2019; Han and Wang 2021. No licence is stated.
  checksum: cd0d4a6afed4afb7d27fa0c312aa9407e01c86ae4e31de0a02ca7488a7578440
  sources:
  - repository: badbadcode/weakCOPA
    commit: e21636bf85f60a6f299c453db4ebcd55f7899965
    folder: data
    files: [copa-test.xml, BCOPA-CE.xml]
  - repository: Balanced-COPA/Balanced-COPA
    commit: 92c2ec6d792b3e43a741d4e94ceb731b25f9a719
    folder: ''
    files: [balanced-copa-dev-all.xml]
e-care:
  credit: Du et al. 2022. MIT licence.
  checksum: 7057ab3acd87a4d94c8159d1a0ecaa37da720073ad84653e2436380322869dca
  sources:
  - repository: Waste-Wood/e-CARE
    commit: c3b52648adcc919303a297a377811e24d703e197
    folder: dataset/Causal_Reasoning
    files: [train.jsonl]
xcopa-zh:
  credit: Ponti et al. 2020. CC BY 4.0.
  checksum: 53f66622bea16ac7a16f6df7831c171193e45e8c85a944483143f680bce3346d
  sources:
  - repository: cambridgeltl/xcopa
    commit: e2e9d7f105a758ee869cd13e0fe251ef93a29840
    folder: data/zh
    files: [val.zh.jsonl, test.zh.jsonl]
delta-causal:
  credit: Cui et al. 2024. MIT licence.
  checksum: 8f43a693941fd0619c4043343551af7e21b95aea2744f19ff2fb4d47c0d7004f
  sources:
  - repository: cui-shaobo/defeasibility-in-causality
    commit: ebfdbc8443146c287fb1b2629f1faac884889471
    folder: delta-causal-dataset
    files: [shuffled_train.csv, shuffled_val_extended.csv]
cec:
  credit: Semantic Intelligence Laboratory, Shanghai University. No licence is stated.
  checksum: d1bf3d8a87e190c804275347d8d35cb0885cffa20991b98884a95bebbc85246a
  sources:
  - repository: shijiebei2009/CEC-Corpus
    commit: 3779039d69e1cb0343ebe4364769136aeb13548a
    folder: ''
    files: [CEC/交通事故/*.xml, CEC/地震/*.xml, CEC/火灾/*.xml]
neus:
  credit: Lee et al. 2022, with summaries by AllSides.com; outputs by Lei et al. 2024 and Lei and Huang 2025.
  checksum: 10e80d993def720953ed5c27b1e7a1bf326c40ce66a3c3ca059e80dd9c273856
  extras: [stances_recovered.jsonl]
  sources:
  - repository: HLTCHKUST/framing-bias-metric
    commit: 1586f55a9011853224ca4d0cee164c46f6137557
    folder: data/naacl2022_lrc_roundup_random_order_probe
    files: [train.source, train.target, val.source, val.target, test.source, test.target]
  - repository: yuanyuanlei-nlp/polarity_calibration_naacl_2024
    commit: 919ce25cd89550ea2e7f1151c95456391a2669f6
    folder: generated_summary_NeuS
    files: [calibrated_summarizer_PoCa.txt, gpt_4.txt, lexrank.txt]
    into: outputs
  - repository: yuanyuanlei-nlp/multi_doc_summarization_acl_2025
    commit: 46d2b4cd64f81042f50273df826fceaa3b29fd8c
    folder: generated_summary_NeuS
    files: [neus.txt, llama_event_relation_graph.txt]
    into: outputs
# Its commit alone pins it. A local copy may be any part of it, as packed JSON lines.
baly:
  credit: Baly, Da San Martino, Glass and Nakov 2020, with ratings by AllSides.com. Apache-2.0 licence.
  checksum: null
  extras: [articles_*.jsonl.gz]
  sources:
  - repository: ramybaly/Article-Bias-Prediction
    commit: ced8111a720948e6a410e52031ace99c4e53f096
    folder: data
    files: [jsons/*.json, splits/media/test.tsv]
