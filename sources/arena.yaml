# Rows are recognised by their shape, since the site's layout often changes.
name: Arena
match:
  - arena.ai/leaderboard
  - lmarena.ai
  - chat.lmsys.org
  - lmsys.org/blog
  - raw.githubusercontent.com/lmarena/arena-catalog/
rankRule: intervals
voters: visitors to the site, who compare two unnamed models on prompts of their own
names: [LMArena, LM Arena, LMSYS, LMSYS Arena, Chatbot Arena, LLM Arena, arena.ai, lmarena.ai, lmarena_ai, lmsysorg]
# Models that their makers call by another name than the board does.
aliases:
  Mistral Large 2: Mistral-Large-2407
  Kimi K2 Thinking: kimi-k2-thinking-turbo
settings:
  styleControl: [style control, style controlled, style ctrl, stylectrl, control for style, controlling for style]
boards:
  - board: text
    names: [Text Arena, text, chat, language]
    url: https://arena.ai/leaderboard/text
    match:
      - arena.ai/leaderboard/text
      - lmarena.ai/leaderboard/text
      - arena.ai/leaderboard/text/overall
      - lmarena.ai/leaderboard/text/overall
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-text-style-control.json
    settings: { styleControl: true }
    defaultFrom: 2025-05-16
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_style_control/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_style_control/full-00000-of-00001.parquet
  - board: text
    url: https://arena.ai/leaderboard/text/overall-no-style-control
    match:
      - arena.ai/leaderboard/text/overall-no-style-control
      - lmarena.ai/leaderboard/text/overall-no-style-control
      - lmarena.ai/
      - lmarena.ai/?leaderboard
      - chat.lmsys.org/*
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-text.json
    settings: { styleControl: false }
    defaultUntil: 2025-05-15
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text/full-00000-of-00001.parquet
  - board: code
    names: [Code Arena, WebDev Arena, WebDev, web development, code, coding]
    url: https://arena.ai/leaderboard/code
    match:
      - arena.ai/leaderboard/code
      - lmarena.ai/leaderboard/code
      - arena.ai/leaderboard/code/webdev
      - lmarena.ai/leaderboard/code/webdev
      - arena.ai/leaderboard/webdev
      - lmarena.ai/leaderboard/webdev
    secondary: true
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/webdev/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/webdev/full-00000-of-00001.parquet
  - board: vision
    names: [Vision Arena, Multimodal Arena, vision]
    url: https://arena.ai/leaderboard/vision
    match:
      - arena.ai/leaderboard/vision
      - lmarena.ai/leaderboard/vision
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-vision-style-control.json
    secondary: true
    settings: { styleControl: true }
    defaultFrom: 2025-05-16
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/vision_style_control/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/vision_style_control/full-00000-of-00001.parquet
  - board: vision
    url: https://arena.ai/leaderboard/vision/overall-no-style-control
    match:
      - arena.ai/leaderboard/vision/overall-no-style-control
      - lmarena.ai/leaderboard/vision/overall-no-style-control
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-vision.json
    secondary: true
    settings: { styleControl: false }
    defaultUntil: 2025-05-15
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/vision/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/vision/full-00000-of-00001.parquet
  # The data set has these two with style control as well. Which of each pair the site shows is not confirmed.
  - board: document
    names: [Document Arena, document, documents]
    url: https://arena.ai/leaderboard/document
    match:
      - arena.ai/leaderboard/document
      - lmarena.ai/leaderboard/document
    secondary: true
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/document/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/document/full-00000-of-00001.parquet
  - board: search
    names: [Search Arena]
    url: https://arena.ai/leaderboard/search
    match:
      - arena.ai/leaderboard/search
      - lmarena.ai/leaderboard/search
    secondary: true
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/search/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/search/full-00000-of-00001.parquet
  - board: text-to-image
    names: [Image Arena, text-to-image, T2I, image generation, image]
    url: https://arena.ai/leaderboard/text-to-image
    match:
      - arena.ai/leaderboard/text-to-image
      - lmarena.ai/leaderboard/text-to-image
      - raw.githubusercontent.com/lmarena/arena-catalog/*/leaderboard-image.json
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_to_image/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_to_image/full-00000-of-00001.parquet
  - board: image-edit
    names: [Image Edit Arena, Image Arena, image edit, image editing, editing, edit, edits, image]
    url: https://arena.ai/leaderboard/image-edit
    match:
      - arena.ai/leaderboard/image-edit
      - lmarena.ai/leaderboard/image-edit
    secondary: true
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/image_edit/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/image_edit/full-00000-of-00001.parquet
  - board: text-to-video
    names: [Video Arena, text-to-video, T2V, video generation, video]
    url: https://arena.ai/leaderboard/text-to-video
    match:
      - arena.ai/leaderboard/text-to-video
      - lmarena.ai/leaderboard/text-to-video
      - arena.ai/leaderboard/video/text-to-video
      - lmarena.ai/leaderboard/video/text-to-video
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_to_video/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/text_to_video/full-00000-of-00001.parquet
  - board: image-to-video
    names: [Video Arena, image-to-video, I2V, video]
    url: https://arena.ai/leaderboard/image-to-video
    match:
      - arena.ai/leaderboard/image-to-video
      - lmarena.ai/leaderboard/image-to-video
      - arena.ai/leaderboard/video/image-to-video
      - lmarena.ai/leaderboard/video/image-to-video
    secondary: true
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/image_to_video/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/image_to_video/full-00000-of-00001.parquet
  - board: video-edit
    names: [Video Edit Arena, Video Arena, video edit, video editing, video]
    url: https://arena.ai/leaderboard/video-edit
    match:
      - arena.ai/leaderboard/video-edit
      - lmarena.ai/leaderboard/video-edit
    secondary: true
    latest: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/video_edit/latest-00000-of-00001.parquet
    history: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main/video_edit/full-00000-of-00001.parquet
# The site's older files and its data set have different keys for one category.
categories:
  hard_6: [hard prompts, hard prompt, hard]
  hard_prompts: [hard prompt, hard]
  hard_english_6: [hard prompts english, hard english]
  if: [instruction following]
  long_user: [longer query, long query, longer queries, long queries]
  longer_query: [long query, longer queries, long queries]
  multiturn: [multi-turn, multi-turn conversations]
  coding: [code, programming]
  math: [maths, mathematics]
  creative_writing: [writing, creative]
  expert: [expert prompts]
  no_refusal: [exclude refusal]
  no_short: [exclude short]
  no_tie: [exclude ties]
  industry_business_and_management_and_financial_operations: [business, finance]
  industry_entertainment_and_sports_and_media: [entertainment]
  industry_legal_and_government: [legal]
  industry_life_and_physical_and_social_science: [science]
  industry_medicine_and_healthcare: [medicine, medical, healthcare]
  industry_software_and_it_services: [software]
