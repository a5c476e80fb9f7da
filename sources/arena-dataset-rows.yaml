# The data set, 100 rows a request.
name: Arena's data set on Hugging Face
match: datasets-server.huggingface.co/rows?*dataset=lmarena-ai/leaderboard-dataset
rows: rows
paging: { offset: offset, length: length, size: 100, total: num_rows_total }
credit: Arena's leaderboard data set (lmarena-ai/leaderboard-dataset on Hugging Face), CC BY 4.0
rankRule: intervals
voters: visitors to Arena, who compare two unnamed models on prompts of their own
