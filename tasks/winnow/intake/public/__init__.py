"""The public data sets that `winnow data get` takes in."""
