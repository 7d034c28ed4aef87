# The rows of the news paper's Tables 5 and 7, as changes to the workspace's summariser.
# `paper` holds its RMSE, MAE, ROUGE-1, ROUGE-2 and ROUGE-L. Its detector is not public, so the first two do not compare.
5:
  title: Ablations
  rows:
    Baseline: {paper: [0.2172, 0.1666, 39.09, 18.93, 29.73], replace_words: false, tie_weight: 0, bias_weight: 0}
    + CI: {paper: [0.1935, 0.1468, 42.35, 19.75, 32.65], tie_weight: 0, bias_weight: 0}
    + CI + CR: {paper: [0.1825, 0.1368, 43.90, 20.80, 32.98], bias_weight: 0}
    Full: {paper: [0.1718, 0.1298, 44.50, 21.30, 33.75]}
    Full, eq. 22 as printed: {tie_form: printed}
7:
  title: The weights α and β
  rows:
    "0.1 : 0.9": {paper: [0.1760, 0.1344, 44.20, 20.98, 33.48], tie_weight: 0.1, bias_weight: 0.9}
    "0.3 : 0.7": {paper: [0.1754, 0.1366, 43.73, 20.86, 33.43], tie_weight: 0.3, bias_weight: 0.7}
    "0.5 : 0.5": {paper: [0.1736, 0.1317, 44.15, 21.02, 33.18], tie_weight: 0.5, bias_weight: 0.5}
    "0.7 : 0.3": {paper: [0.1718, 0.1298, 44.50, 21.30, 33.75]}
    "0.9 : 0.1": {paper: [0.1772, 0.1451, 43.22, 20.42, 32.88], tie_weight: 0.9, bias_weight: 0.1}
