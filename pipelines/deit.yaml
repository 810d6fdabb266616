# DeiT's training recipe, with timm's rand-m9-mstd0.5-inc1. Its source configures a colour jitter
# too, but skips it under RandAugment.
#
# Departures:
# - The choice of MixUp or CutMix, its share and its rectangle are drawn for each sample, not once
#   for a batch. The partner is the sample before in the input record, not its opposite in the batch.
# - The erasing noise is clipped to what a pixel can hold, about two standard deviations.
# - The operations use torchvision's arithmetic and cubic filter, not Pillow's.
# - Repeating each sample three times stays with the trainer's sampler, and label smoothing (0.1)
#   with its loss.
steps:
  - random_resized_crop: {size: 224, interpolation: bicubic}
  - random_horizontal_flip
  - timm_rand_augment:
      magnitude: 9
      magnitude_std: 0.5
      increasing: true
      interpolation: bicubic
      fill: mean
  - random_erasing: {p: 0.25, scale: [0.02, 0.3333], ratio: [0.3, 3.3333], value: random}
  - random_choice:
      transforms:
        - mix_up: {alpha: 0.8}
        - cut_mix: {alpha: 1}

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
output: {dtype: uint8, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
