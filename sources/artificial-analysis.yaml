# The rank rule is inferred from published ranges: the site does not document it.
name: Artificial Analysis
match:
  - artificialanalysis.ai/*leaderboard
  - artificialanalysis.ai/*arena
rankRule: ratings
voters: evaluators on Artificial Analysis, who compare two unnamed models' outputs for one prompt
names: [ArtificialAnlys, ArtificialAnalysis, AA]
boards:
  - board: text-to-image
    names: [Image Arena, text-to-image, T2I, image generation, image]
    url: https://artificialanalysis.ai/image/leaderboard/text-to-image
    match:
      - artificialanalysis.ai/text-to-image/arena*
  - board: image-edit
    names: [Image Editing Arena, Image Edit Arena, Image Arena, image edit, image editing, editing, edit, edits, image]
    url: https://artificialanalysis.ai/image/leaderboard/editing
    match:
      - artificialanalysis.ai/image/leaderboard/image-editing
    secondary: true
  - board: text-to-video
    names: [Video Arena, text-to-video, T2V, video generation, video]
    url: https://artificialanalysis.ai/video/leaderboard/text-to-video
    match:
      - artificialanalysis.ai/text-to-video/arena*
  - board: image-to-video
    names: [Video Arena, image-to-video, I2V, video]
    url: https://artificialanalysis.ai/video/leaderboard/image-to-video
    match:
      - artificialanalysis.ai/image-to-video/arena*
    secondary: true
  - board: text-to-speech
    names: [Speech Arena, TTS Arena, text-to-speech, TTS, speech, voice]
    url: https://artificialanalysis.ai/text-to-speech/leaderboard
    match:
      - artificialanalysis.ai/text-to-speech/arena*
      - artificialanalysis.ai/text-to-speech/leaderboard/provider-voice
