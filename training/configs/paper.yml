# The TinyStyler paper's sizes and thresholds, for GPUs. Bring the text with --logs.
# The paper tunes all of t5-v1_1-large at 1e-5. This tunes a wide adapter on Flan-T5 of the same shape.
base: google/flan-t5-large
rank: 256
style_encoder: AnnaWegmann/Style-Embedding
reconstruct:
  paraphraser: tuner007/pegasus_paraphrase
  temperature: 1.5
  texts: 8000000
  epochs: 2
  learning_rate: 1.0e-4
transfer: {count: 160000, candidates: 5, meaning: 0.7, similarity: 0.7, away: 0.9, towards: 0.3}
distil: {epochs: 4, learning_rate: 1.0e-4}
corrections: {epochs: 2, learning_rate: 1.0e-4, rehearsed_voices: 150}
