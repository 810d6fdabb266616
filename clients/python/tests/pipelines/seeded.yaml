seed: 0
steps:
  - random_resized_crop: {size: 24}
  - random_horizontal_flip
output: {mean: [0.4, 0.5, 0.6], std: [0.2, 0.25, 0.3]}
