# Rows are recognised by their shape, since the site's layout often changes.
name: Arena
match:
  - arena.ai/leaderboard
  - lmarena.ai
  - chat.lmsys.org
  - raw.githubusercontent.com/lmarena/arena-catalog/
rankRule: intervals
voters: visitors to the site, who compare two unnamed models on prompts of their own
names: [LMArena, LM Arena, LMSYS, LMSYS Arena, Chatbot Arena, LLM Arena, arena.ai, lmarena.ai, lmarena_ai, lmsysorg]
settings:
  styleControl: [style control, style controlled, style ctrl, stylectrl]
boards:
  - board: text
    names: [Text Arena, text, chat]
    url: https://arena.ai/leaderboard/text
    match:
      - "*arena.ai/leaderboard/text"
      - "*arena.ai/leaderboard/text/overall"
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-text-style-control.json
    settings: { styleControl: true }
    defaultFrom: 2025-05-22 # The change came in late May 2025; its exact day is not known.
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_style_control/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_style_control/full-00000-of-00001.parquet
  - board: text
    url: https://arena.ai/leaderboard/text/overall-no-style-control
    match:
      - "*arena.ai/leaderboard/text/overall-no-style-control"
      - lmarena.ai/
      - lmarena.ai/?leaderboard
      - chat.lmsys.org/*
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-text.json
    settings: { styleControl: false }
    defaultUntil: 2025-05-21
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text/full-00000-of-00001.parquet
  - board: code
    names: [Code Arena, WebDev Arena, WebDev, Web Dev]
    url: https://arena.ai/leaderboard/code
    match:
      - "*arena.ai/leaderboard/code"
      - "*arena.ai/leaderboard/code/webdev"
      - "*arena.ai/leaderboard/webdev"
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/webdev/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/webdev/full-00000-of-00001.parquet
  - board: vision
    names: [Vision Arena, vision, Multimodal Arena]
    url: https://arena.ai/leaderboard/vision
    match:
      - "*arena.ai/leaderboard/vision"
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-vision*.json
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/vision_style_control/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/vision_style_control/full-00000-of-00001.parquet
  - board: document
    names: [Document Arena, document]
    url: https://arena.ai/leaderboard/document
    match:
      - "*arena.ai/leaderboard/document"
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/document/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/document/full-00000-of-00001.parquet
  - board: search
    names: [Search Arena]
    url: https://arena.ai/leaderboard/search
    match:
      - "*arena.ai/leaderboard/search"
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/search/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/search/full-00000-of-00001.parquet
  - board: text-to-image
    names: [Image Arena, text-to-image, T2I, image generation, image]
    url: https://arena.ai/leaderboard/text-to-image
    match:
      - "*arena.ai/leaderboard/text-to-image"
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-image.json
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_to_image/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_to_image/full-00000-of-00001.parquet
  - board: image-edit
    names: [Image Edit Arena, image edit, image editing, editing]
    url: https://arena.ai/leaderboard/image-edit
    match:
      - "*arena.ai/leaderboard/image-edit"
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/image_edit/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/image_edit/full-00000-of-00001.parquet
  - board: text-to-video
    names: [Video Arena, text-to-video, T2V, video generation, video]
    url: https://arena.ai/leaderboard/text-to-video
    match:
      - "*arena.ai/leaderboard/text-to-video"
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_to_video/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_to_video/full-00000-of-00001.parquet
  - board: image-to-video
    names: [Video Arena, image-to-video, I2V]
    url: https://arena.ai/leaderboard/image-to-video
    match:
      - "*arena.ai/leaderboard/image-to-video"
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/image_to_video/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/image_to_video/full-00000-of-00001.parquet
categories:
  hard_6: [hard prompts, hard prompt, hard]
  hard_english_6: [hard prompts english, hard english]
  if: [instruction following]
  long_user: [longer query, long query, longer queries, long queries]
  multiturn: [multi-turn, multiturn]
  coding: [coding, code, programming]
  math: [math, maths, mathematics]
  creative_writing: [creative writing, writing]
  expert: [expert, expert prompts]
  no_refusal: [exclude refusal]
  no_short: [exclude short]
  no_tie: [exclude ties]
