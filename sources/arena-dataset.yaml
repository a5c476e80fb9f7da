# One board for each category and date. A config is a setting: `text` is the text board without style control.
name: Arena's data set on Hugging Face
match:
  - huggingface.co/datasets/lmarena-ai/leaderboard-dataset/
# Arena's terms forbid automated access to its pages.
insteadOf: [arena.ai/leaderboard, lmarena.ai/leaderboard]
credit: Arena's leaderboard data set (lmarena-ai/leaderboard-dataset on Hugging Face), CC BY 4.0
# Earlier dates were filled in afterwards, without the models that had been retired by then.
wholeFrom: 2026-04-02
rankRule: intervals
voters: visitors to Arena, who compare two unnamed models on prompts of their own
