# The paper's three stages on top of the built-in model, in minutes on two cores.
start: builtin
reconstruct:
  paraphraser: google/flan-t5-base
  prompt: "Paraphrase this in plain words: {text}"
  temperature: 1.0
  texts: 128
  epochs: 1
  learning_rate: 3.0e-4
# The styler's own encoder mixes topic with style, so no faithful rewrite gets as far as the paper asks.
transfer: {count: 32, away: 0.2, towards: 0.02}
distil: {epochs: 1, learning_rate: 2.0e-4}
