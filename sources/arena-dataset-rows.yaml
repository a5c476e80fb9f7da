# One board for each category and date. The /rows and /filter addresses give 100 rows a request.
name: Arena's data set on Hugging Face
match:
  - datasets-server.huggingface.co/rows?*dataset=lmarena-ai/leaderboard-dataset
  - datasets-server.huggingface.co/filter?*dataset=lmarena-ai/leaderboard-dataset
rows: rows
paging: { offset: offset, length: length, size: 100, total: num_rows_total }
rankRule: intervals
voters: visitors to Arena, who compare two unnamed models on prompts of their own
