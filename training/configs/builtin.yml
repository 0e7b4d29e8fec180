# Both models, from their public bases, on the bundled corpus and judgements.
base: google/flan-t5-base
rank: 24
pairs: {epochs: 3, learning_rate: 1.5e-3}
reader: {epochs: 2, learning_rate: 6.0e-4}
