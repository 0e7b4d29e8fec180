# Both models, from their public bases, on the bundled corpus, corrections and judgements.
base: google/flan-t5-small
rank: 64
pairs: {epochs: 2, learning_rate: 1.5e-3}
corrections: {epochs: 2, learning_rate: 1.0e-3, rehearsed_voices: 150}
reader: {epochs: 2, learning_rate: 6.0e-4}
